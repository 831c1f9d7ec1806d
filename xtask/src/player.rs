//! Building the browser player, and programs that hold it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::Context;
use daventry_host::{has_extension, write_file};
use daventry_publish::WebPlayer;

use crate::{command, toolchain};

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write
    folder: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    build(&std::path::absolute(&args.folder)?)
}

fn build(folder: &Path) -> anyhow::Result<()> {
    let mut cargo = toolchain::cargo_for(toolchain::WASM)?;
    cargo.args(["run", "--locked", "--manifest-path", "crates/web/builder/Cargo.toml"]);
    cargo.arg("--target-dir").arg(command::target_dir().join("web-player"));
    command::run(cargo.arg("--").arg(folder))
}

/// A folder with only the files that are shipped.
pub struct Player {
    pub folder: PathBuf,
}

impl Player {
    /// Builds it, unless `DAVENTRY_WEB_PLAYER` names one.
    pub fn get() -> anyhow::Result<Self> {
        let scratch = tempfile::tempdir()?;
        let built = match env::var_os("DAVENTRY_WEB_PLAYER").filter(|folder| !folder.is_empty()) {
            Some(folder) => {
                eprintln!("The browser player is the one in {}", folder.display());
                folder.into()
            }
            None => build(scratch.path()).map(|()| scratch.path().to_owned())?,
        };
        WebPlayer::read(&built)?;
        let files = shipped_files(&built)?;
        let folder = command::target_dir().join("web-player/shipped");
        // Or cargo would link every program again.
        if !shipped_files(&folder).is_ok_and(|earlier| earlier == files) {
            crate::dist::empty_folder(&folder)?;
            for (name, data) in files {
                write_file(&folder.join(name), &data)?;
            }
        }
        Ok(Self { folder })
    }

    pub fn files(&self) -> anyhow::Result<Vec<(PathBuf, Vec<u8>)>> {
        shipped_files(&self.folder)
    }

    pub fn open(&self) -> anyhow::Result<WebPlayer> {
        Ok(WebPlayer::read(&self.folder)?)
    }

    /// A cargo whose builds hold this player.
    pub fn embedding_cargo(&self) -> Command {
        let mut cargo = command::cargo();
        cargo.env("DAVENTRY_EMBED_PLAYER", &self.folder);
        cargo
    }
}

/// The builder also leaves types and uncompressed modules.
fn shipped_files(folder: &Path) -> anyhow::Result<Vec<(PathBuf, Vec<u8>)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| folder.display().to_string())? {
        let name = PathBuf::from(entry?.file_name());
        if has_extension(&name, "js") || has_extension(&name, "gz") {
            let data = fs::read(folder.join(&name))?;
            files.push((name, data));
        }
    }
    files.sort();
    Ok(files)
}
