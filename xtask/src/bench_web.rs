//! Writes the pages, and has `crates/web/page/bench.js` measure them. Needs Node and Chromium.

use std::fs;
use std::process::Command;

use anyhow::{Context, ensure};

use crate::site;

#[derive(clap::Args)]
pub struct Args {
    /// How many times to load the page
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u32).range(1..))]
    loads: u32,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (player, scratch) = (site::player()?, tempfile::tempdir()?);
    let (bare, game) = (scratch.path().join("bare"), scratch.path().join("game.html"));
    for (name, file) in daventry_publish::site(&player, None) {
        daventry_host::write_file(&bare.join(name), &file)?;
    }
    fs::write(&game, site::bundled_game()?.page(&player))?;

    let page = site::crates().join("web/page");
    let succeeds = |command: &mut Command| {
        let status = command.current_dir(&page).status();
        anyhow::Ok(status.context("cannot run Node or npm")?.success())
    };
    if !site::crates().join("../node_modules").is_dir() {
        ensure!(
            succeeds(Command::new("npm").args(["ci", "--silent", "--prefix", "../../.."]))?,
            "`npm ci` failed"
        );
    }
    let mut bench = Command::new("node");
    bench.arg("bench.js").arg(bare).arg(game).arg(args.loads.to_string());
    ensure!(succeeds(&mut bench)?, "the player missed a target, or could not be measured");
    Ok(())
}
