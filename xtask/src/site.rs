use std::path::PathBuf;

use daventry_host::write_file;
use daventry_loader::MemoryFiles;
use daventry_publish::{GameFiles, WebPlayer};

use crate::command;
use crate::player::Player;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write
    #[arg(short, long, value_name = "DIR", default_value = "target/site")]
    output: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    for (name, file) in files(&Player::get()?)? {
        write_file(&args.output.join(name), &file)?;
    }
    println!("wrote {}", args.output.display());
    Ok(())
}

pub fn files(player: &Player) -> anyhow::Result<MemoryFiles> {
    Ok(daventry_publish::site(&player.open()?, Some(&bundled_game()?)))
}

pub fn crates() -> PathBuf {
    command::root().join("crates")
}

pub fn bundled_game() -> anyhow::Result<GameFiles> {
    Ok(GameFiles::open(&crates().join("bundled/game"), None)?)
}

pub fn player() -> anyhow::Result<WebPlayer> {
    Player::get()?.open()
}
