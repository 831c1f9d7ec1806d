//! The moments along the walkthroughs that benchmarks start from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use daventry_analysis::Analysis;
use daventry_drive::{Playable, Record, Script};
use daventry_engine::{Input, InputFocus, Machine, Observer};
use daventry_formats::Var;
use daventry_player::{DEFAULT_SEED, Player};

#[derive(clap::Args)]
pub struct Args {
    /// The folder that has the game NAME for each walkthrough NAME.play
    games: PathBuf,
    #[arg(long, value_name = "DIR", default_value = "walkthroughs/sierra")]
    walkthroughs: PathBuf,
    /// The names of the games, with commas
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    only: Vec<String>,
}

/// A walkthrough that has been played.
pub struct Played {
    pub name: String,
    pub text: String,
    pub analysis: Arc<Analysis>,
    /// The first quiet moment, and the first after each new best score but the last.
    pub gains: Vec<Machine>,
    /// The first moment in each room at which the player steers ego.
    pub arrivals: Vec<Machine>,
}

impl Args {
    pub fn played(&self) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Played>>> {
        let mut paths = crate::corpus::paths(&self.walkthroughs)?;
        paths.retain(|path| path.extension().is_some_and(|it| it == "play"));
        for name in &self.only {
            ensure!(paths.iter().any(|path| name_of(path) == *name), "{name} has no walkthrough");
        }
        paths.retain(|path| self.only.is_empty() || self.only.contains(&name_of(path)));
        Ok(paths.into_iter().map(|path| self.play(&path).context(name_of(&path))))
    }

    fn play(&self, walkthrough: &Path) -> anyhow::Result<Played> {
        let (name, text) = (name_of(walkthrough), std::fs::read_to_string(walkthrough)?);
        let script = Script::parse(text.as_bytes())?;
        let game = daventry_host::open(&self.games.join(&name), script.profile())?;
        let (analysis, mut record) = (Arc::new(Analysis::of(&game)), Record::new(game.code_page));
        let player = Player::new(game, script.seed().unwrap_or(DEFAULT_SEED));
        let (gains, arrivals) = Default::default();
        let mut recorder = Recorder { player, peak: 0, has_gained: true, gains, arrivals };
        script.play(&mut recorder, &mut record)?;
        let Recorder { mut gains, arrivals, peak, .. } = recorder;
        gains.retain(|moment| moment.var(Var::SCORE) < peak);
        Ok(Played { name, text, analysis, gains, arrivals })
    }
}

fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

struct Recorder {
    player: Player,
    peak: u8,
    has_gained: bool,
    gains: Vec<Machine>,
    arrivals: Vec<Machine>,
}

impl Playable for Recorder {
    fn machine(&self) -> &Machine {
        self.player.machine()
    }

    fn input(&mut self, input: Input) {
        Playable::input(&mut self.player, input);
    }

    fn tick(&mut self, observer: &mut dyn Observer) {
        Playable::tick(&mut self.player, observer);
        let machine = self.player.machine();
        self.has_gained |= machine.var(Var::SCORE) > self.peak;
        self.peak = self.peak.max(machine.var(Var::SCORE));
        let is_quiet = machine.input_focus() == InputFocus::Game
            && machine.is_between_cycles()
            && !machine.has_unread_input()
            && machine.typed().is_empty();
        if !is_quiet {
            return;
        }
        if std::mem::take(&mut self.has_gained) {
            self.gains.push(machine.clone());
        }
        let is_elsewhere = |earlier: &Machine| earlier.var(Var::ROOM) != machine.var(Var::ROOM);
        if machine.player_steers() && self.arrivals.iter().all(is_elsewhere) {
            self.arrivals.push(machine.clone());
        }
    }

    fn load(&mut self, save: &[u8]) -> Result<(), String> {
        Playable::load(&mut self.player, save)
    }
}
