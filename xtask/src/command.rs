//! Running other programs in the checkout.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

use anyhow::{anyhow, ensure};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace")
}

pub fn target_dir() -> PathBuf {
    let named = env::var_os("CARGO_TARGET_DIR").and_then(|path| std::path::absolute(path).ok());
    named.unwrap_or_else(|| root().join("target"))
}

pub fn new(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root());
    command
}

pub fn cargo() -> Command {
    let mut cargo = new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.env("CARGO_TARGET_DIR", target_dir());
    cargo
}

/// With the workspace's packages installed.
pub fn npm() -> anyhow::Result<Command> {
    let npm = || new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    if !root().join("node_modules").is_dir() {
        run(npm().args(["ci", "--no-audit", "--no-fund"]))?;
    }
    Ok(npm())
}

/// Paths from the root, with `/` between their parts.
pub fn tracked_files(paths: &[&str]) -> anyhow::Result<Vec<String>> {
    let list = read(new("git").args(["ls-files", "-z", "--"]).args(paths))?;
    Ok(list.split_terminator('\0').map(String::from).collect())
}

pub fn run(command: &mut Command) -> anyhow::Result<()> {
    read(command.stdout(Stdio::inherit())).map(drop)
}

/// Gives what the command prints. Its errors go to ours.
pub fn read(command: &mut Command) -> anyhow::Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output().map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => anyhow!("{program} is needed, and is not on the PATH"),
        _ => anyhow!("cannot run {program}: {error}"),
    })?;
    let arguments = Vec::from_iter(command.get_args().map(OsStr::to_string_lossy)).join(" ");
    ensure!(output.status.success(), "`{program} {arguments}` ended with {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}
