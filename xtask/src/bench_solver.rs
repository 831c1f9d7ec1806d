//! From each gain of points in a walkthrough, does the solver find a next one?

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use daventry_analysis::Analysis;
use daventry_drive::{Playable, Record, Script};
use daventry_engine::{Attention, Input, Machine, Observer};
use daventry_formats::Var;
use daventry_player::{DEFAULT_SEED, Player};
use daventry_solver::{Options, Solver};
use rayon::prelude::*;

/// How many cycles are played between looks at the score.
const SLICE: u64 = 500;

#[derive(clap::Args)]
pub struct Args {
    /// The folder that has the game NAME for each walkthrough NAME.play
    games: PathBuf,
    #[arg(long, value_name = "DIR", default_value = "walkthroughs/sierra")]
    walkthroughs: PathBuf,
    /// The names of the games, with commas
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    only: Vec<String>,
    /// For each gain
    #[arg(long, default_value_t = 30_000)]
    cycles: u64,
    /// For the solver's chance
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

/// Keeps the first quiet moment of the game, and the first after each new best score.
struct Recorder {
    player: Player,
    peak: u8,
    is_due: bool,
    moments: Vec<Machine>,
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
        self.is_due |= machine.var(Var::SCORE) > self.peak;
        self.peak = self.peak.max(machine.var(Var::SCORE));
        let is_quiet = machine.attention() == Attention::Game
            && machine.is_between_cycles()
            && !machine.has_unread_input()
            && machine.typed().is_empty();
        if self.is_due && is_quiet {
            self.is_due = false;
            self.moments.push(machine.clone());
        }
    }

    fn load(&mut self, save: &[u8]) -> Result<(), String> {
        Playable::load(&mut self.player, save)
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let name_of = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut paths = crate::corpus::paths(&args.walkthroughs)?;
    paths.retain(|path| path.extension().is_some_and(|it| it == "play"));
    for name in &args.only {
        ensure!(paths.iter().any(|path| name_of(path) == *name), "{name} has no walkthrough");
    }
    paths.retain(|path| args.only.is_empty() || args.only.contains(&name_of(path)));
    let (mut found, mut all) = (0, 0);
    for path in paths {
        let name = name_of(&path);
        let (gains, misses) = measure(&name, &path, args).context(name.clone())?;
        let mut text = format!("{name}: {} of {gains} next gains", gains - misses.len());
        misses.iter().for_each(|miss| _ = write!(text, "\n  {miss}"));
        println!("{text}");
        (found, all) = (found + gains - misses.len(), all + gains);
    }
    println!("{found} of {all} next gains, in {} cycles each", args.cycles);
    Ok(())
}

/// Gives how many gains were tried for, and a line for each that was missed.
fn measure(name: &str, walkthrough: &Path, args: &Args) -> anyhow::Result<(usize, Vec<String>)> {
    let text = std::fs::read_to_string(walkthrough)?;
    let script = Script::parse(text.as_bytes())?;
    let game = daventry_host::open(&args.games.join(name), script.profile())?;
    let (analysis, mut record) = (Arc::new(Analysis::of(&game)), Record::new(game.code_page));
    let player = Player::new(game, script.seed().unwrap_or(DEFAULT_SEED));
    let mut recorder = Recorder { player, peak: 0, is_due: true, moments: Vec::new() };
    script.play(&mut recorder, &mut record)?;
    let Recorder { mut moments, peak, .. } = recorder;
    moments.retain(|moment| moment.var(Var::SCORE) < peak);

    let options =
        Options { seed: args.seed, budget: args.cycles, ending: None, wants_coverage: false };
    let miss = |moment: Machine| {
        let [score, room] = [Var::SCORE, Var::ROOM].map(|var| moment.var(var));
        let mut solver = Solver::new(&analysis, moment, options);
        loop {
            let progress = solver.step(SLICE);
            if progress.score > score {
                return None;
            } else if progress.is_finished {
                let gain = next_gain(&text, score).unwrap_or("?");
                return Some(format!("from {score} points in room {room}: +{gain}"));
            }
        }
    };
    Ok((moments.len(), moments.into_par_iter().filter_map(miss).collect()))
}

/// What follows the `+` in the first line like `until score 4  # +3 bows` that is above a score.
fn next_gain(walkthrough: &str, score: u8) -> Option<&str> {
    walkthrough.lines().find_map(|line| {
        let (step, gain) = line.split_once("# +")?;
        (step.split_whitespace().last()?.parse::<u8>().ok()? > score).then_some(gain)
    })
}
