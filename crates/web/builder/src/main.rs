//! `daventry-web-builder FOLDER [--quick]` compiles the player and its worker to WebAssembly and writes
//! them, with their bindings and types, to FOLDER. `--quick` is for working on them: larger, but incremental.

use std::env;
use std::fs::{self, File};
use std::io::Write;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, bail, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;
use zopfli::{Format, Options};

const TARGET: &str = "wasm32-unknown-unknown";
/// The name that each goes by in FOLDER, and its package.
const MODULES: [(&str, &str); 2] = [("player", "daventry-web"), ("worker", "daventry-web-worker")];

fn main() -> anyhow::Result<()> {
    let words: Vec<_> = env::args_os().skip(1).collect();
    let (folder, quick) = match words.as_slice() {
        [folder] => (Path::new(folder), false),
        [folder, flag] if flag == "--quick" => (Path::new(folder), true),
        _ => bail!("usage: daventry-web-builder FOLDER [--quick]"),
    };
    let compiled = compile(quick)?;
    for (name, package) in MODULES {
        let wasm = compiled.join(package.replace('-', "_")).with_extension("wasm");
        bind(&wasm, folder, name, quick)?;
    }
    Ok(())
}

fn bind(compiled: &Path, folder: &Path, name: &str, quick: bool) -> anyhow::Result<()> {
    Bindgen::new()
        .input_path(compiled)
        .out_name(name)
        .no_modules(true)?
        .typescript(true)
        .remove_name_section(!quick)
        .remove_producers_section(true)
        .generate(folder)?;
    let wasm = fs::read(folder.join(format!("{name}_bg.wasm")))?;
    let file = File::create(folder.join(format!("{name}.wasm.gz")))?;
    if quick {
        let mut packed = GzEncoder::new(file, Compression::fast());
        packed.write_all(&wasm)?;
        return Ok(packed.try_finish()?);
    }
    // Zopfli's gzip is 5% smaller than zlib's best, and further iterations add little.
    let options = Options { iteration_count: NonZero::<u64>::MIN, ..Options::default() };
    Ok(zopfli::compress(options, Format::Gzip, &wasm[..], file)?)
}

/// Gives the folder that the modules are in.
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
        .args(MODULES.map(|(_, package)| format!("--package={package}")))
        .env("CARGO_ENCODED_RUSTFLAGS", hide_home())
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "the player did not compile; it needs `rustup target add {TARGET}`");
    Ok(target_dir.join(TARGET).join(folder))
}

/// The paths of dependencies end up in the player, and so in pages that are published.
fn hide_home() -> String {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(env::home_dir);
    home.map(|home| format!("--remap-path-prefix={}=", home.display())).unwrap_or_default()
}
