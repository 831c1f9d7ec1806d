use std::path::{Path, PathBuf};

use anyhow::bail;
use daventry_host::write_file;
use daventry_publish::{GameFiles, WebPlayer, WebPlayerError};

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write
    #[arg(short, long, value_name = "DIR", default_value = "target/site")]
    output: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    for (name, file) in daventry_publish::site(&player()?, Some(&bundled_game()?)) {
        write_file(&args.output.join(name), &file)?;
    }
    println!("wrote {}", args.output.display());
    Ok(())
}

pub fn crates() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates")
}

pub fn bundled_game() -> anyhow::Result<GameFiles> {
    Ok(GameFiles::open(&crates().join("bundled/game"), None)?)
}

pub fn player() -> anyhow::Result<WebPlayer> {
    match WebPlayer::find() {
        Err(WebPlayerError::NotBuilt) => {
            bail!("run `rustup target add wasm32-unknown-unknown`, and then `cargo xtask` again")
        }
        found => Ok(found?),
    }
}
