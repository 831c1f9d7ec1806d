//! From each gain of points in a walkthrough, does the solver find a next one?

use std::fmt::Write;

use daventry_engine::Machine;
use daventry_formats::Var;
use daventry_solver::{Options, Solver};
use rayon::prelude::*;

use crate::walkthroughs::{self, Played};

/// How many cycles are played between looks at the score.
const SLICE: u64 = 500;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    walkthroughs: walkthroughs::Args,
    /// For each gain
    #[arg(long, default_value_t = 30_000)]
    cycles: u64,
    /// For the solver's chance
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (mut found, mut all) = (0, 0);
    for played in args.walkthroughs.played()? {
        let played = played?;
        let (name, gains) = (played.name.clone(), played.gains.len());
        let misses = misses(played, args);
        let mut text = format!("{name}: {} of {gains} next gains", gains - misses.len());
        misses.iter().for_each(|miss| _ = write!(text, "\n  {miss}"));
        println!("{text}");
        (found, all) = (found + gains - misses.len(), all + gains);
    }
    println!("{found} of {all} next gains, in {} cycles each", args.cycles);
    Ok(())
}

/// A line for each.
fn misses(Played { text, analysis, gains, .. }: Played, args: &Args) -> Vec<String> {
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
    gains.into_par_iter().filter_map(miss).collect()
}

/// What follows the `+` in the first line like `until score 4  # +3 bows` that is above a score.
fn next_gain(walkthrough: &str, score: u8) -> Option<&str> {
    walkthrough.lines().find_map(|line| {
        let (step, gain) = line.split_once("# +")?;
        (step.split_whitespace().last()?.parse::<u8>().ok()? > score).then_some(gain)
    })
}
