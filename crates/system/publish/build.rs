//! Chooses the folder with the browser player that is to be embedded: the one that `cargo xtask`
//! names, or the one in a packaged crate. A plain build of a checkout has neither, on any machine.

use std::env;
use std::path::PathBuf;

const VARIABLE: &str = "DAVENTRY_EMBED_PLAYER";

fn main() {
    println!("cargo::rerun-if-env-changed={VARIABLE}");
    let path = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let packaged = path("CARGO_MANIFEST_DIR").map(|root| root.join("player"));
    let player = path(VARIABLE).or(packaged.filter(|folder| folder.is_dir()));
    if let Some(folder) = &player {
        if !(folder.is_absolute() && folder.is_dir()) {
            println!("cargo::error={VARIABLE} is not a folder's whole path: {}", folder.display());
        }
        println!("cargo::rerun-if-changed={}", folder.display());
    }
    let folder = player.unwrap_or_else(|| {
        let empty = path("OUT_DIR").expect("cargo sets OUT_DIR").join("empty");
        std::fs::create_dir_all(&empty).expect("OUT_DIR can be written");
        empty
    });
    println!("cargo::rustc-env=EMBEDDED_PLAYER={}", folder.display());
}
