//! A game's own files, apart from whatever lies around them.

use std::io::{self, Read};

use crate::load::INTERPRETER_FILES;
use crate::{Disks, Files, Game, LoadError, Manifest, MemoryFiles, Profile, load};

/// Keeps a copy of each file that is read.
struct Copying<'a> {
    files: &'a mut dyn Files,
    copies: MemoryFiles,
}

impl Files for Copying<'_> {
    fn names(&self) -> Vec<String> {
        self.files.names()
    }

    fn open(&mut self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        self.files.open(name)
    }

    fn disks(&self) -> Option<&Disks> {
        self.files.disks()
    }

    fn read(&mut self, path: &str) -> Result<Vec<u8>, LoadError> {
        let data = self.files.read(path)?;
        let name = path.rsplit('/').next().unwrap_or(path);
        self.copies.insert(name.to_ascii_uppercase(), data.clone());
        Ok(data)
    }
}

/// Like [`load`], and also gives the fewest files that load as the same game. Sierra's interpreter
/// is not among them: a manifest has the profile and the title instead.
pub fn extract(
    files: &mut dyn Files,
    name: &str,
    profile: Option<Profile>,
) -> Result<(Game, MemoryFiles), LoadError> {
    let mut copying = Copying { files, copies: MemoryFiles::new() };
    let game = load(&mut copying, name, profile)?;
    let mut copies = copying.copies;
    copies.retain(|name, _| !INTERPRETER_FILES.contains(&name.as_str()));
    let manifest = copies.get(Manifest::FILE).map(|file| Manifest::decode(file)).transpose()?;
    let manifest = Manifest {
        title: Some(game.title.clone()),
        profile: Some(game.profile.name.into()),
        ..manifest.unwrap_or_default()
    };
    copies.insert(Manifest::FILE.into(), manifest.encode());
    Ok((game, copies))
}
