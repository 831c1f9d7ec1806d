use std::fmt::Write;

use daventry_engine::{Outcome, TICKS_PER_SECOND};
use daventry_loader::{Game, fingerprint};
use daventry_player::{DEFAULT_SEED, Player, Record, Script};

use crate::cpu;

const KEYS: [&str; 7] = ["left", "right", "up", "down", "enter", "enter", "space"];
/// These, and the words that mean the same, are never typed.
const ENDS_PLAY: [&str; 5] = ["quit", "exit", "restart", "restore", "save"];

/// A player who walks about, closes windows and types pairs of the game's own words.
pub struct RandomPlay {
    pub player: Player,
    record: Record,
    hour: Script,
}

impl RandomPlay {
    pub fn new(game: Game) -> anyhow::Result<Self> {
        let hour = Script::parse(random_steps(&game)?.as_bytes())?;
        let record = Record::new(game.code_page);
        Ok(Self { player: Player::new(game, DEFAULT_SEED), record, hour })
    }

    /// Gives the cycles per CPU second, or `None` if the game ends.
    pub fn one_hour(&mut self) -> anyhow::Result<Option<f64>> {
        let (start, before) = (cpu::thread_time()?, self.player.machine().cycles());
        self.hour.play(&mut self.player, &mut self.record)?;
        let (seconds, machine) =
            ((cpu::thread_time()? - start).as_secs_f64(), self.player.machine());
        let cycles = machine.cycles().saturating_sub(before).max(1);
        Ok((*machine.outcome() == Outcome::Running).then_some(cycles as f64 / seconds))
    }
}

fn random_steps(game: &Game) -> anyhow::Result<String> {
    let vocabulary = &game.vocabulary;
    let avoided = ENDS_PLAY.map(|word| vocabulary.group_of(word.as_bytes()));
    let words = vocabulary.words().iter().filter(|word| !avoided.contains(&Some(word.group)));
    let words: Vec<_> = words.map(|word| word.text.as_str()).chain(["look"]).collect();
    let mut draws = 0_u64;
    let mut below = |limit: usize| {
        draws += 1;
        fingerprint(&draws.to_le_bytes()) as usize % limit
    };
    let (mut steps, mut ticks) = (String::new(), 0);
    while ticks < 3600 * TICKS_PER_SECOND as usize {
        if below(5) == 0 {
            let line = [words[below(words.len())], words[below(words.len())]].join(" ");
            writeln!(steps, "type {}", line.replace(char::is_control, ""))?;
            ticks += line.len() + 1;
        } else {
            writeln!(steps, "key {}", KEYS[below(KEYS.len())])?;
        }
        let pause = 10 + below(230);
        writeln!(steps, "wait {pause}t")?;
        ticks += pause;
    }
    Ok(steps)
}
