//! A program as an earlier commit builds it, beside the same program of the checkout.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::{command, cpu};

/// Version 0.1.0.
pub const RELEASE: &str = "f6122df";

/// A commit's files, in the target folder. What was built from them is kept for the next run.
pub struct Baseline(PathBuf);

impl Baseline {
    pub fn export(commit: &str) -> anyhow::Result<Self> {
        let git = || command::new("git");
        let hash = command::read(git().args(["rev-parse", "--verify", &format!("{commit}^0")]))
            .with_context(|| format!("this clone has no commit {commit}"))?;
        let folder = command::target_dir().join("baseline").join(hash.trim());
        let archive = tempfile::NamedTempFile::new()?.into_temp_path();
        command::run(git().args(["archive", "--format=tar", hash.trim(), "-o"]).arg(&archive))?;
        fs::create_dir_all(&folder)?;
        tar::Archive::new(File::open(&archive)?).unpack(&folder)?;
        Ok(Self(folder))
    }

    /// Gives the commit a crate of the checkout. That takes the place of `xtask`, which is a member
    /// of every commit's workspace.
    pub fn add_crate(&self, source: &Path) -> anyhow::Result<()> {
        let place = self.0.join("xtask");
        fs::remove_dir_all(&place)?;
        for entry in walkdir::WalkDir::new(source) {
            let entry = entry?;
            if entry.file_type().is_file() {
                let copy = place.join(entry.path().strip_prefix(source)?);
                daventry_host::write_file(&copy, &fs::read(entry.path())?)?;
            }
        }
        Ok(())
    }

    /// Builds the program of a package of the same name in both, each with its own release profile.
    pub fn build(&self, package: &str) -> anyhow::Result<Programs> {
        let build = |root: &Path, target: PathBuf| {
            let mut cargo = command::cargo();
            cargo.current_dir(root).env("CARGO_TARGET_DIR", &target);
            command::run(cargo.args(["build", "--release", "--package", package]))?;
            anyhow::Ok(target.join(format!("release/{package}{EXE_SUFFIX}")))
        };
        let earlier = build(&self.0, self.0.join("target"))?;
        Ok(Programs([earlier, build(command::root(), command::target_dir())?]))
    }
}

/// The baseline's, and the checkout's.
pub struct Programs(pub [PathBuf; 2]);

impl Programs {
    /// Runs the two by turns, so that both meet the same load on the machine, and gives each one's
    /// median of the figures that `read` finds in what it prints. `None` if a run has no figure.
    pub fn compare(
        &self,
        arguments: &[&OsStr],
        rounds: u16,
        read: impl Fn(&str) -> Option<f64>,
    ) -> anyhow::Result<Option<[f64; 2]>> {
        let mut figures = [Vec::new(), Vec::new()];
        for _ in 0..rounds {
            for (program, figures) in self.0.iter().zip(&mut figures) {
                let printed = command::read(std::process::Command::new(program).args(arguments))?;
                let Some(figure) = read(&printed) else { return Ok(None) };
                figures.push(figure);
            }
        }
        let [earlier, now] = figures.map(cpu::median);
        Ok(Some([earlier?, now?]))
    }
}
