//! Cycles and pictures a CPU second, beside those of an earlier commit.

use std::ffi::OsStr;
use std::path::PathBuf;

use anyhow::{Context, ensure};

use crate::baseline::{Baseline, RELEASE};
use crate::{command, corpus, cpu};

/// How many times the release's rates ours must be.
const CYCLES_TARGET: f64 = 1.6;
const PICTURES_TARGET: f64 = 1.7;

#[derive(clap::Args)]
pub struct Args {
    /// Folders of games, zipped or not
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// The commit to compare with. Only the release has targets
    #[arg(long, default_value = RELEASE)]
    commit: String,
    /// How often to run each build; the median counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let folders = args.folders.iter().map(|folder| Ok((folder.display(), corpus::paths(folder)?)));
    let folders = folders.collect::<anyhow::Result<Vec<_>>>()?;
    let baseline = Baseline::export(&args.commit)?;
    baseline.add_crate(&command::root().join("xtask/workload"))?;
    let programs = baseline.build("daventry-workload")?;
    let compare = |work: &str, games: &[PathBuf]| {
        let arguments = [OsStr::new(work)].into_iter().chain(games.iter().map(|it| it.as_os_str()));
        programs.compare(&Vec::from_iter(arguments), args.rounds, |rate| rate.trim().parse().ok())
    };

    println!("| A CPU second does | {} | Now | Ratio |\n| --- | --- | --- | --- |", args.commit);
    let mut is_fast = true;
    for (name, games) in folders {
        let rates = games.chunks(1).filter_map(|game| compare("cycles", game).transpose());
        let rates = rates.collect::<anyhow::Result<Vec<_>>>()?;
        ensure!(!rates.is_empty(), "{name} has no game that plays for an hour");
        let [earlier, now] = [0, 1].map(|build| cpu::median(rates.iter().map(|it| it[build])));
        let ratios = rates.iter().map(|[earlier, now]| now / earlier);
        let [least, ratio, most] = cpu::percentiles(ratios, [0, 50, 100])?;
        let what = format!("Cycles in {} of the {} games in {name}", rates.len(), games.len());
        println!(
            "| {what} | {:.0} | {:.0} | {ratio:.2} ({least:.2} to {most:.2}) |",
            earlier?, now?
        );

        let [earlier, now] = compare("pictures", &games)?.context("no rate was printed")?;
        println!("| Pictures in {name} | {earlier:.0} | {now:.0} | {:.2} |", now / earlier);
        is_fast &= ratio >= CYCLES_TARGET && now / earlier >= PICTURES_TARGET;
    }
    ensure!(
        is_fast || args.commit != RELEASE,
        "the targets are {CYCLES_TARGET} times the cycles and {PICTURES_TARGET} times the pictures"
    );
    Ok(())
}
