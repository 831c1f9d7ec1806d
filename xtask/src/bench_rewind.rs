//! An hour of restless play: the memory that its history takes, and the time to reach a tick of it.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use daventry_drive::survival::commands;
use daventry_engine::{Input, InputFocus, Key, Machine, Outcome, TICKS_PER_SECOND};
use daventry_formats::Direction;
use daventry_player::{Player, Record};

use crate::cpu::{own_time, percentiles};
use crate::memory;

const HOUR: u32 = 3600 * TICKS_PER_SECOND;
const SEEKS: u32 = 500;
const MOST_MEMORY: f64 = 32.0;
const LONGEST_SEEK: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
pub struct Args {
    game: PathBuf,
}

/// Spreads consecutive numbers evenly.
pub fn scatter(number: u32) -> u32 {
    number.wrapping_mul(0x9E37_79B9) >> 8
}

/// For each half second: it closes a window, turns, or types something that the room answers.
pub fn restless_input(machine: &Machine, turn: u32) -> Vec<Input> {
    let chance = scatter(turn);
    let keys = match chance % 8 {
        _ if machine.input_focus() == InputFocus::Confirmation => vec![Key::ESCAPE],
        _ if !machine.player_steers() => vec![Key::ENTER],
        0 | 1 => vec![Key::towards(Direction::from_number((chance / 8 % 8) as u8 + 1))],
        2 => {
            let phrases = commands(machine);
            let phrase = phrases.get(chance as usize / 8 % phrases.len().max(1));
            let letters = phrase.into_iter().flat_map(|phrase| phrase.bytes().take(18));
            letters.map(Key::character).chain([Key::ENTER]).collect()
        }
        _ => Vec::new(),
    };
    keys.iter().flat_map(|&key| [Input::Press(key), Input::Release(key)]).collect()
}

fn play(player: &mut Player, record: &mut Record) -> u32 {
    let mut now = 0;
    for turn in 0.. {
        if now >= HOUR {
            break;
        }
        restless_input(player.machine(), turn).into_iter().for_each(|input| player.input(input));
        (0..TICKS_PER_SECOND / 2).for_each(|_| player.tick(record));
        now += TICKS_PER_SECOND / 2;
        // As a player would after a death. The history is then shorter, so the hour is made up.
        let is_over = *player.machine().outcome() != Outcome::Running;
        let is_stuck = turn % 600 == 599 && turn < 40_000 && !player.machine().player_steers();
        if is_over || is_stuck && record.rooms.len() > 3 {
            now = player.seek(now.saturating_sub(scatter(turn) % (240 * TICKS_PER_SECOND)));
        }
    }
    now
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let game = daventry_host::open(&args.game, None)?;
    let mut record = Record::new(game.code_page);
    let mut player = Player::new(game, 1).with_history();
    let before = memory::peak_mib(std::process::id())?;
    let end = play(&mut player, &mut record);

    let mut times = Vec::new();
    for number in 0..SEEKS {
        let start = own_time()?;
        player.seek(scatter(number) % end);
        times.push(own_time()? - start);
    }
    let [median, slowest] = percentiles(times, [50, 100])?;
    let memory = memory::peak_mib(std::process::id())? - before;
    println!("An hour in {} rooms: peak memory grew by {memory:.1} MiB", record.rooms.len());
    println!("{SEEKS} seeks: median {median:.2?}, slowest {slowest:.2?}");
    ensure!(memory <= MOST_MEMORY && slowest <= LONGEST_SEEK, "the limits are 32 MiB and 50 ms");
    Ok(())
}
