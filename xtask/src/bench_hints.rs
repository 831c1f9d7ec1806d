//! From each gain of points in a walkthrough: is there a hint, how soon, and is it sound?

use std::time::Duration;

use daventry_analysis::ByteSet;
use daventry_assist::{Completer, Guide, Met, Question};
use daventry_drive::survival::can_live;
use daventry_drive::{Drive, Driver};
use daventry_engine::Machine;
use daventry_formats::Var;

use crate::cpu;
use crate::walkthroughs::{self, Played};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    walkthroughs: walkthroughs::Args,
    /// Ask at every Nth gain
    #[arg(long, value_name = "N", default_value = "1")]
    every: std::num::NonZeroUsize,
    /// The most for each question
    #[arg(long, default_value_t = daventry_assist::USUAL_BUDGET)]
    cycles: u64,
}

#[derive(Default)]
struct Tally {
    times: Vec<Duration>,
    hints: usize,
    /// Hints that end in a death, or without what they promise.
    unsound: usize,
    /// The walkthrough wins from every moment, so each "no" is wrong.
    false_alarms: usize,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut tally = Tally::default();
    for played in args.walkthroughs.played()? {
        let (played, asked, hints) = (played?, tally.times.len(), tally.hints);
        for moment in played.gains.iter().step_by(args.every.get()) {
            ask(&played, moment, args.cycles, &mut tally)?;
        }
        println!(
            "{}: {} hints at {} moments",
            played.name,
            tally.hints - hints,
            tally.times.len() - asked
        );
    }
    let Tally { times, hints, unsound, false_alarms } = tally;
    println!(
        "{hints} hints at {} moments; {unsound} unsound; {false_alarms} wrongly called lost",
        times.len()
    );
    println!("thinking: {}", cpu::spread(times)?);
    Ok(())
}

fn ask(played: &Played, moment: &Machine, cycles: u64, tally: &mut Tally) -> anyhow::Result<()> {
    let (words, before) = (Completer::new(moment.game()), cpu::thread_time()?);
    let mut guide = Guide::new(&played.analysis, moment, cycles);
    while guide.think(Question::WhatNext, cycles).is_some() {}
    let hint = guide.hints(Met { words: &words, rooms: ByteSet::NONE }, 1).pop();
    tally.times.push(cpu::thread_time()? - before);
    let [room, score] = [Var::ROOM, Var::SCORE].map(|var| moment.var(var));
    if guide.is_winnable() == Some(false) {
        println!("  called lost, with {score} points in room {room}");
        tally.false_alarms += 1;
    }
    let Some(hint) = hint else { return Ok(()) };
    let mut driver = Driver::new(moment.clone(), ());
    let is_played = hint.steps.into_iter().all(|step| driver.take(step).is_ok());
    let has_gained = driver.machine.var(Var::SCORE) == score.wrapping_add(hint.points);
    if !(is_played && has_gained && (hint.wins || can_live(&driver.machine))) {
        println!("  unsound, with {score} points in room {room}: {}", hint.answer);
        tally.unsound += 1;
    }
    tally.hints += 1;
    Ok(())
}
