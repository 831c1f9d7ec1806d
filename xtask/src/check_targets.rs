//! Checks that the programs compile for Windows and macOS. Nothing is linked, so any system can.

use crate::{command, toolchain};

const TARGETS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];
const PROGRAMS: [&str; 3] = ["daventry", "daventry-studio", "daventry-launcher"];

pub fn run() -> anyhow::Result<()> {
    for (target, cargo) in TARGETS.map(|target| (target, toolchain::cargo_for(target))) {
        let mut cargo = cargo?;
        cargo.args(["check", "--locked", "--target", target]);
        // A folder of its own, since the compiler may be another.
        cargo.arg("--target-dir").arg(command::target_dir().join("check-targets"));
        command::run(cargo.args(PROGRAMS.map(|name| format!("--package={name}"))))?;
    }
    Ok(())
}
