//! `daventry-web-builder FOLDER [--quick]` compiles the player to WebAssembly and writes it, with
//! its bindings and their types, to FOLDER. `--quick` is for working on it: larger, but incremental.

use std::env;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, bail, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

fn main() -> anyhow::Result<()> {
    let words: Vec<_> = env::args_os().skip(1).collect();
    let (folder, quick) = match words.as_slice() {
        [folder] => (Path::new(folder), false),
        [folder, flag] if flag == "--quick" => (Path::new(folder), true),
        _ => bail!("usage: daventry-web-builder FOLDER [--quick]"),
    };
    Bindgen::new()
        .input_path(compile(quick)?)
        .out_name("player")
        .no_modules(true)?
        .typescript(true)
        .remove_name_section(!quick)
        .remove_producers_section(true)
        .generate(folder)?;
    let wasm = folder.join("player_bg.wasm");
    if !quick {
        optimise(&wasm)?;
    }
    let level = if quick { Compression::fast() } else { Compression::best() };
    let mut packed = GzEncoder::new(File::create(folder.join("player.wasm.gz"))?, level);
    packed.write_all(&fs::read(wasm)?)?;
    Ok(packed.try_finish()?)
}

/// Where Binaryen is installed, and new enough to read the file.
fn optimise(wasm: &Path) -> io::Result<()> {
    let smaller = wasm.with_extension("small");
    let run = Command::new("wasm-opt").arg("-Oz").arg(wasm).arg("-o").arg(&smaller).output();
    if run.is_ok_and(|run| run.status.success()) {
        return fs::rename(smaller, wasm);
    }
    eprintln!("Binaryen's wasm-opt did not run, so the player is a little larger");
    Ok(())
}

fn compile(quick: bool) -> anyhow::Result<PathBuf> {
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("no folder above")?;
    // The builder lies in TARGET_DIR/debug. Any outer build holds the lock on the workspace's own.
    let program = env::current_exe()?;
    let target_dir = program.ancestors().nth(2).context("no target folder")?;
    let (profile, folder) = if quick { ("dev", "debug") } else { ("web", "web") };
    let status = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .current_dir(web)
        .args(["build", "--lib", "--target", TARGET, "--profile", profile, "--target-dir"])
        .arg(target_dir)
        .env("CARGO_ENCODED_RUSTFLAGS", hide_home())
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "the player did not compile; it needs `rustup target add {TARGET}`");
    Ok(target_dir.join(TARGET).join(folder).join("daventry_web.wasm"))
}

/// The paths of dependencies end up in the player, and so in pages that are published.
fn hide_home() -> String {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(env::home_dir);
    home.map(|home| format!("--remap-path-prefix={}=", home.display())).unwrap_or_default()
}
