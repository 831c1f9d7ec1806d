//! The CPU time of `explore`, beside that of an earlier commit.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, ensure};

use crate::baseline::{Baseline, RELEASE};
use crate::{command, corpus, cpu};

#[derive(clap::Args)]
pub struct Args {
    /// A folder of games, zipped or not
    games: PathBuf,
    /// For each game
    #[arg(long, default_value_t = 20_000_000)]
    cycles: u64,
    /// The commit to compare with
    #[arg(long, default_value = RELEASE)]
    commit: String,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let programs = Baseline::export(&args.commit)?.build("daventry")?;
    println!("| Game | {} | Now |\n| --- | --- | --- |", args.commit);
    let mut times = [Vec::new(), Vec::new()];
    for game in corpus::paths(&args.games)? {
        print!("| {} |", game.file_stem().unwrap_or_default().display());
        for (program, times) in programs.0.iter().zip(&mut times) {
            let (scratch, before) = (tempfile::tempdir()?, cpu::children_time()?);
            let mut explore = Command::new(program);
            explore.arg("explore").arg(&game).arg("-o").arg(scratch.path().join("report"));
            explore.args(["--json", "--seed", "1", "--cycles", &args.cycles.to_string()]);
            let report: serde_json::Value = serde_json::from_str(&command::read(&mut explore)?)?;
            let score = report["best"]["score"].as_u64().context("the report has no score")?;
            let time = (cpu::children_time()? - before).as_secs_f64();
            print!(" {time:.0} s, {score} points |");
            times.push(time);
        }
        println!();
    }
    let [earlier, now] = times.map(cpu::median);
    let (earlier, now) = (earlier?, now?);
    println!("| Median | {earlier:.0} s | {now:.0} s |");
    ensure!(now <= earlier, "the target is no more CPU time than {} takes", args.commit);
    Ok(())
}
