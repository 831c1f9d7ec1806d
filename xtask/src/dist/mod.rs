//! Everything that a release holds, for the system that this runs on.

mod crates;
mod deb;
mod files;
mod layout;
mod notices;

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::Context;
use clap::ValueEnum;
use daventry_host::write_file;

use crate::player::Player;
use crate::{command, site};
use files::Files;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

#[derive(clap::Args)]
pub struct Args {
    /// Make only these
    parts: Vec<Part>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// The archive, and on Linux the .deb
    Programs,
    /// The static site
    Site,
    /// The VS Code extension
    Extension,
    /// The packaged crates
    Crates,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let wants = |part| args.parts.is_empty() || args.parts.contains(&part);
    let dist = command::target_dir().join("dist");
    if args.parts.is_empty() {
        empty_folder(&dist)?;
    }
    // The quickest first, so that a missing tool is reported before the long builds.
    let date = command::read(command::new("git").args(["log", "-1", "--format=%ct"]))?;
    let date = date.trim().parse()?;
    if wants(Part::Extension) {
        extension(&dist).context("cannot package the VS Code extension")?;
    }
    if [Part::Site, Part::Crates, Part::Programs].into_iter().any(wants) {
        let player = Player::get().context("cannot build the browser player")?;
        if wants(Part::Site) {
            let mut files = notices::files()?;
            site::files(&player)?.into_iter().for_each(|(name, data)| files.add(name, data));
            write_file(&dist.join(format!("daventry-{VERSION}-site.zip")), &files.zip()?)?;
        }
        if wants(Part::Crates) {
            crates::package(&player, &dist.join("crates")).context("cannot package the crates")?;
        }
        if wants(Part::Programs) {
            programs(&player, date, &dist)?;
        }
    }
    println!("wrote {}", dist.display());
    Ok(())
}

fn programs(player: &Player, date: u64, dist: &Path) -> anyhow::Result<()> {
    let (programs, documents) = (layout::programs(player)?, layout::documents()?);
    if OS == "linux" {
        let (name, package) = deb::package(&programs, &documents, date)?;
        write_file(&dist.join(name), &package)?;
    }
    let name = format!("daventry-{VERSION}-{ARCH}-{OS}");
    let mut all = Files::default();
    all.add_below(&name, &programs);
    all.add_below(&name, &documents);
    let (extension, archive) =
        if OS == "windows" { ("zip", all.zip()?) } else { ("tar.gz", all.tar_gz(date)?) };
    Ok(write_file(&dist.join(format!("{name}.{extension}")), &archive)?)
}

fn extension(dist: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(dist)?;
    let mut npm = command::npm()?;
    npm.args(["run", "package", "--workspace", "editors/vscode", "--", "--out"]);
    command::run(npm.arg(dist))
}

pub fn empty_folder(folder: &Path) -> anyhow::Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => fs::create_dir_all(folder),
    }
    .with_context(|| format!("cannot empty {}", folder.display()))
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// What `cargo metadata` says of a package.
#[derive(serde::Deserialize)]
struct Package {
    name: String,
    version: String,
    license: Option<String>,
    authors: Vec<String>,
    repository: Option<String>,
    manifest_path: PathBuf,
    /// `None` for those of the workspace.
    source: Option<String>,
    /// The registries that it is kept to, if it is.
    publish: Option<Vec<String>>,
}

impl Package {
    fn list(option: &str) -> anyhow::Result<Vec<Self>> {
        let arguments = ["metadata", "--locked", "--format-version=1", option];
        let mut metadata: serde_json::Value =
            serde_json::from_str(&command::read(command::cargo().args(arguments))?)?;
        Ok(serde_json::from_value(metadata["packages"].take())?)
    }

    fn folder(&self) -> &Path {
        self.manifest_path.parent().expect("a manifest lies in a folder")
    }
}
