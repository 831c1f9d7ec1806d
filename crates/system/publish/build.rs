//! Embeds the browser player in a release build, if the toolchain can compile it. Any other build
//! goes on without it, so that Rust and a C compiler are always enough.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const TARGET: &str = "wasm32-unknown-unknown";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let is_wanted = env::var("PROFILE").is_ok_and(|profile| profile == "release") && has_target();
    if !(is_wanted && build_player(&out)) {
        fs::write(out.join("player.js"), "")?;
        fs::write(out.join("player.wasm.gz"), "")?;
    }
    Ok(())
}

fn tool(name: &str) -> Command {
    Command::new(env::var_os(name).unwrap_or_else(|| name.to_lowercase().into()))
}

fn has_target() -> bool {
    let asked = tool("RUSTC").args(["--print", "target-libdir", "--target", TARGET]).output();
    let printed = asked.map(|output| output.stdout).unwrap_or_default();
    let libraries = PathBuf::from(String::from_utf8_lossy(&printed).trim());
    // `rustup target add` changes this folder, and the next build notices.
    if let Some(all_targets) = libraries.ancestors().nth(2).filter(|folder| folder.is_dir()) {
        println!("cargo::rerun-if-changed={}", all_targets.display());
    }
    libraries.is_dir()
}

fn build_player(out: &Path) -> bool {
    let mut cargo = tool("CARGO");
    // These describe the outer build, which is for another target.
    for name in ["CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER"] {
        cargo.env_remove(name);
    }
    cargo.args(["run", "--quiet", "--locked", "--manifest-path", "../../web/builder/Cargo.toml"]);
    let run = cargo.arg("--target-dir").arg(out.join("target")).arg("--").arg(out).output();
    let complaint = match run {
        Ok(run) if run.status.success() => {
            watch_sources(&out.join("target").join(TARGET).join("web/daventry_web.d"));
            return true;
        }
        Ok(run) => String::from_utf8_lossy(&run.stderr).into_owned(),
        Err(error) => error.to_string(),
    };
    println!("cargo::warning=the browser player did not build, so `daventry web` will not work:");
    complaint.lines().for_each(|line| println!("cargo::warning={line}"));
    // A file that is missing counts as changed, so the next build tries again.
    println!("cargo::rerun-if-changed={}", out.join("missing").display());
    false
}

/// Takes cargo's list of what the player was compiled from, which is in Make's syntax.
fn watch_sources(list: &Path) {
    let list = fs::read_to_string(list).unwrap_or_default().replace("\\ ", "\0");
    let others = ["../../web/builder/src", "../../../Cargo.lock", "../../../Cargo.toml"];
    for path in list.split_whitespace().skip(1).chain(others) {
        println!("cargo::rerun-if-changed={}", path.replace('\0', " "));
    }
}
