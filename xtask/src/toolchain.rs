//! Finding a Rust that can compile for another target.

use std::env;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::Context;

use crate::command;

pub const WASM: &str = "wasm32-unknown-unknown";
const CONDA_RUST: &str = "1.96";

/// The usual cargo, if it has the target or rustup can add it. Otherwise conda-forge's, which is
/// kept in the target folder.
pub fn cargo_for(target: &str) -> anyhow::Result<Command> {
    let libraries = ["--print", "target-libdir", "--target", target];
    if Path::new(command::read(command::new("rustc").args(libraries))?.trim()).is_dir() {
        return Ok(command::cargo());
    }
    let prefix = command::target_dir().join("toolchain");
    if !prefix.join("lib/rustlib").join(target).is_dir() {
        let mut rustup = command::new("rustup");
        rustup.args(["target", "add", target]).stderr(Stdio::null());
        if rustup.status().is_ok_and(|status| status.success()) {
            return Ok(command::cargo());
        }
        eprintln!("rustup cannot add {target}, so Rust {CONDA_RUST} is taken from conda-forge");
        install_from_conda(&prefix, target).with_context(|| {
            format!("Rust's target {target} is missing; `rustup target add {target}` must succeed")
        })?;
    }
    let (bin, path) = (prefix.join("bin"), env::var_os("PATH").unwrap_or_default());
    let mut cargo = command::new(bin.join("cargo"));
    cargo.env("CARGO", bin.join("cargo")).env("CARGO_TARGET_DIR", command::target_dir());
    cargo.env("PATH", env::join_paths([bin].into_iter().chain(env::split_paths(&path)))?);
    Ok(cargo)
}

fn install_from_conda(prefix: &Path, target: &str) -> anyhow::Result<()> {
    let mut micromamba = command::new("micromamba");
    micromamba.arg(if prefix.join("conda-meta").is_dir() { "install" } else { "create" });
    micromamba.args(["--quiet", "--yes", "--channel", "conda-forge", "--prefix"]).arg(prefix);
    micromamba.args([format!("rust={CONDA_RUST}"), format!("rust-std-{target}={CONDA_RUST}")]);
    command::run(&mut micromamba)
}
