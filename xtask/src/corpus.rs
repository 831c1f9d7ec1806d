use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use daventry_loader::Game;

/// The zips or game folders in a folder, by name.
pub fn paths(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

pub fn games(folder: &Path) -> anyhow::Result<Vec<Game>> {
    paths(folder)?.iter().map(|path| Ok(daventry_host::open(path, None)?)).collect()
}
