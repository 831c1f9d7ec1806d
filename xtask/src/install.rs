//! `cargo install` for both programs, with the browser player in them.

use std::ffi::OsString;

use anyhow::Context;

use crate::command;
use crate::player::Player;

#[derive(clap::Args)]
pub struct Args {
    /// For `cargo install`, such as --root DIR
    #[arg(allow_hyphen_values = true)]
    options: Vec<OsString>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let player = Player::get().context(
        "cannot build the browser player; `cargo install --path crates/cli` installs without it",
    )?;
    for package in ["crates/cli", "crates/studio"] {
        let mut cargo = player.embedding_cargo();
        command::run(cargo.args(["install", "--locked", "--path", package]).args(&args.options))?;
    }
    Ok(())
}
