//! The fuzz targets. Each module has a `check`, which panics when an input shows a fault, and the
//! `seeds` that start its corpus.

pub mod compiler;
pub mod decoders;
pub mod disks;
mod edits;
pub mod engine;
mod parts;
pub mod save;
pub mod script;

use std::path::PathBuf;

use daventry_loader::{Game, MemoryFiles, Profile};

/// What seeds are made from.
#[derive(Default)]
pub struct Samples {
    pub games: Vec<Game>,
    /// Sources, scripts and saves.
    pub files: Vec<(PathBuf, Vec<u8>)>,
}

impl Samples {
    fn with_extension<'a>(&'a self, extension: &'a str) -> impl Iterator<Item = &'a [u8]> {
        let files = self.files.iter();
        let chosen = files.filter(move |(path, _)| path.extension() == Some(extension.as_ref()));
        chosen.map(|(_, data)| data.as_slice())
    }
}

/// One of several choices, whatever the byte.
fn pick<T: Copy>(choices: &[T], byte: u8) -> T {
    choices[usize::from(byte) % choices.len()]
}

fn profile(byte: u8) -> Profile {
    pick(&Profile::names().collect::<Vec<_>>(), byte).parse().unwrap()
}

/// The byte for which [`profile`] gives the game's.
fn profile_byte(game: &Game) -> u8 {
    Profile::names().position(|name| name == game.profile.name).unwrap_or(0) as u8
}

/// What `daventry new` writes.
fn starter_project() -> MemoryFiles {
    daventry_workspace::new_project("Fuzz")
}

fn starter_game() -> MemoryFiles {
    daventry_workspace::build(&starter_project(), "").unwrap().files
}
