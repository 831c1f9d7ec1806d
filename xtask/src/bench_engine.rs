//! What a cycle, a snapshot and a save cost in real games, and how the cost of play grows.

use std::hint::black_box;
use std::path::PathBuf;

use anyhow::ensure;
use daventry_engine::TICKS_PER_SECOND;
use daventry_loader::Game;
use daventry_workload::RandomPlay;

use crate::memory::resident_kib;
use crate::{corpus, cpu};

/// Cycles per CPU second, in the median game.
const TARGET: f64 = 200_000.0;
/// What ten times the play may cost, allowing for noise.
const MOST_TIME_RATIO: f64 = 12.0;
const MOST_GROWTH_KIB: u64 = 256;

#[derive(clap::Args)]
pub struct Args {
    /// A folder of games, zipped or not
    games: PathBuf,
    /// Hours of game time in the shorter run of the bundled game
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=1000))]
    hours: u32,
}

/// CPU seconds for one of each.
struct Costs {
    cycle: f64,
    snapshot: f64,
    going_back: f64,
    save: f64,
    restore: f64,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    // First, so that memory freed by the other games cannot hide any growth.
    let is_steady = growth(args.hours)?;

    let games = corpus::games(&args.games)?;
    let count = games.len();
    let costs = games.into_iter().filter_map(|game| measure(game).transpose());
    let costs = costs.collect::<anyhow::Result<Vec<_>>>()?;
    ensure!(!costs.is_empty(), "{} has no game that plays for an hour", args.games.display());
    println!(
        "\n{} of {count} games played for an hour; the others quit or met a fault",
        costs.len()
    );
    println!("{:32} {:>9} {:>9} {:>9}", "microseconds", "10%", "median", "90%");
    let row = |name: &str, cost: fn(&Costs) -> f64| {
        let seconds = cpu::percentiles(costs.iter().map(cost), [10, 50, 90])?;
        let [low, median, high] = seconds.map(|seconds| seconds * 1e6);
        println!("{name:32} {low:9.2} {median:9.2} {high:9.2}");
        anyhow::Ok(seconds[1])
    };
    let rate = 1.0 / row("a cycle", |costs| costs.cycle)?;
    row("a snapshot", |costs| costs.snapshot)?;
    row("a cycle from a snapshot", |costs| costs.going_back)?;
    row("a save", |costs| costs.save)?;
    row("a restore", |costs| costs.restore)?;
    println!("{rate:.0} cycles per CPU second in the median game");
    ensure!(rate >= TARGET, "the target is {TARGET} cycles per CPU second");
    ensure!(is_steady, "ten times the play should take ten times the time and no more memory");
    Ok(())
}

/// Plays the bundled game on and on, and says whether its costs stayed in proportion.
fn growth(hours: u32) -> anyhow::Result<bool> {
    let mut play = RandomPlay::new(daventry_bundled::game()?)?;
    let start = cpu::own_time()?;
    println!("{:>6} {:>10} {:>12} {:>13}", "hours", "cycles", "CPU seconds", "resident KiB");
    let mut stage = |more: u32, total: u32| {
        for _ in 0..more {
            ensure!(play.one_hour()?.is_some(), "the bundled game ended");
        }
        let (seconds, kib) = ((cpu::own_time()? - start).as_secs_f64(), resident_kib()?);
        println!("{total:6} {:10} {seconds:12.3} {kib:13}", play.player.machine().cycles());
        Ok((seconds, kib))
    };
    let (short, long) = (stage(hours, hours)?, stage(9 * hours, 10 * hours)?);
    let (ratio, grown) = (long.0 / short.0, long.1.saturating_sub(short.1));
    println!("ten times the play took {ratio:.1} times the time and {grown} KiB more memory");
    Ok(ratio <= MOST_TIME_RATIO && grown <= MOST_GROWTH_KIB)
}

/// `None` for a game that ends within the hour.
fn measure(game: Game) -> anyhow::Result<Option<Costs>> {
    let mut play = RandomPlay::new(game)?;
    let Some(rate) = play.one_hour()? else { return Ok(None) };
    let mut player = play.player;
    let (snapshot, file) = (player.machine().clone(), player.save());
    player.restore(&file)?;
    let one_cycle = || {
        let mut machine = snapshot.clone();
        // A window may be open, and then no cycle comes.
        for _ in 0..TICKS_PER_SECOND {
            machine.tick(&mut ());
            if machine.cycles() > snapshot.cycles() {
                break;
            }
        }
        machine
    };
    Ok(Some(Costs {
        cycle: 1.0 / rate,
        snapshot: cost_of(2000, || snapshot.clone())?,
        going_back: cost_of(500, one_cycle)?,
        save: cost_of(5, || player.save())?,
        restore: cost_of(5, || player.restore(&file))?,
    }))
}

fn cost_of<T>(times: u32, mut work: impl FnMut() -> T) -> anyhow::Result<f64> {
    let start = cpu::own_time()?;
    (0..times).for_each(|_| drop(black_box(work())));
    Ok((cpu::own_time()? - start).as_secs_f64() / f64::from(times))
}
