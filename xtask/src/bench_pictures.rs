//! Pictures drawn per CPU second, on both screens, from cleared ones.

use std::path::PathBuf;

use daventry_workload::Pictures;

use crate::{corpus, cpu};

#[derive(clap::Args)]
pub struct Args {
    /// A folder of games, zipped or not
    games: PathBuf,
    /// How often to draw them all
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let games = corpus::games(&args.games)?;
    let pictures = Pictures::of(&games);
    let [slowest, median, fastest] = cpu::percentiles(pictures.draw(args.rounds)?, [0, 50, 100])?;
    println!("{} pictures of {} games, {} rounds", pictures.count(), games.len(), args.rounds);
    println!("{median:.0} pictures per CPU second (median; {slowest:.0} to {fastest:.0})");
    Ok(())
}
