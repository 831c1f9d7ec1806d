//! The Borrowed Light, the game that comes with Daventry. Its source is the project in `game/`.

use daventry_loader::{Game, MemoryFiles};
use daventry_workspace::{BuildError, Linked};
use include_dir::{Dir, include_dir};

static PROJECT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/game");

/// Only a change to the game's source can cause this.
#[derive(Debug, thiserror::Error)]
#[error("cannot build the bundled game: {0}")]
pub struct Error(BuildError);

/// Builds the game in memory, from the source that is embedded in this crate.
pub fn game() -> Result<Game, Error> {
    build()?.load().map_err(Error)
}

fn build() -> Result<Linked, Error> {
    let mut files = MemoryFiles::new();
    gather(&PROJECT, &mut files);
    daventry_workspace::build(&files, "").map_err(Error)
}

fn gather(folder: &Dir<'_>, files: &mut MemoryFiles) {
    for file in folder.files() {
        files.insert(file.path().to_string_lossy().replace('\\', "/"), file.contents().into());
    }
    folder.dirs().for_each(|inner| gather(inner, files));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_game_builds_without_warnings() {
        let warnings = build().unwrap().warnings;
        assert!(warnings.is_empty(), "{warnings:#?}");
        assert_eq!(game().unwrap().problems(), Vec::<String>::new());
    }
}
