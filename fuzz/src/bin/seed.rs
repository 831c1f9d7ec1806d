//! `seed CORPUS FOLDER...` starts each target's corpus from the games, sources, scripts and saves
//! under the folders.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use daventry_fuzz::{Samples, compiler, decoders, disks, engine, save, script};
use daventry_loader::fingerprint;
// The instrumented crates call into libFuzzer.
use libfuzzer_sys as _;

/// Longer inputs run slowly and find no more.
const LONGEST_SEED: usize = 8 << 10;

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths = std::env::args_os().skip(1).map(PathBuf::from);
    let corpus = paths.next().ok_or("usage: seed CORPUS FOLDER...")?;
    let mut samples = Samples::default();
    for path in paths {
        gather(&path, &mut samples)?;
    }
    for (target, seeds) in [
        ("decoders", decoders::seeds(&samples)),
        ("disks", disks::seeds(&samples)),
        ("compiler", compiler::seeds(&samples)),
        ("script", script::seeds(&samples)),
        ("engine", engine::seeds(&samples)),
        ("save", save::seeds(&samples)),
    ] {
        let folder = corpus.join(target);
        fs::create_dir_all(&folder)?;
        for seed in seeds.iter().filter(|seed| seed.len() <= LONGEST_SEED) {
            fs::write(folder.join(format!("seed-{:016x}", fingerprint(seed))), seed)?;
        }
    }
    Ok(())
}

fn gather(path: &Path, samples: &mut Samples) -> Result<(), Box<dyn Error>> {
    let unreadable = |error| format!("cannot read {}: {error}", path.display());
    let is_game = path.extension() == Some("zip".as_ref())
        || ["WORDS.TOK", "daventry.toml"].iter().any(|name| path.join(name).is_file());
    if is_game {
        samples.games.extend(daventry_host::open(path, None));
    }
    if !path.is_dir() {
        samples.files.push((path.into(), fs::read(path).map_err(unreadable)?));
        return Ok(());
    }
    fs::read_dir(path).map_err(unreadable)?.try_for_each(|entry| gather(&entry?.path(), samples))
}
