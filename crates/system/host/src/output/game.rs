//! Writing a built game into a folder.

use std::fs::{self, File};
use std::path::Path;

use daventry_loader::{Manifest, MemoryFiles};

use super::file::at;
use super::protected::{Contents, Protection};
use super::rule::real_path;
use super::swap::Swap;
use super::{Format, OutputError, Outputs};
use crate::walk::names_in;

impl Outputs {
    /// Replaces an earlier build of the same game, and no other game. Other files, such as saves, stay.
    pub fn write_game(&self, path: &Path, files: &MemoryFiles) -> Result<(), OutputError> {
        let folder = self.folder(path)?;
        let real = real_path(path)?;
        // Two builds take turns, where a folder can be locked.
        let _lock = File::open(&real).inspect(|folder| _ = folder.lock());
        let swap = Swap::new(&real);
        swap.settle().map_err(at(path))?;

        let present = names_in(&real);
        let (old, new) =
            (Contents::of(&present), Contents::of(&Vec::from_iter(files.keys().cloned())));
        let is_rebuild = holds_earlier_build(&real, files);
        if old.has_game && self.protected.reads_game_in(&real) {
            return Err(Protection::Input.refuse(path));
        } else if old.has_game && !is_rebuild {
            return Err(OutputError::Protected { path: path.into(), why: "holds another game" });
        }
        let (data, copied): (MemoryFiles, MemoryFiles) =
            files.clone().into_iter().partition(|(name, _)| new.is_game_file(name));
        let is_replaced = |name: &&String| {
            old.is_container_file(name) || data.keys().any(|ours| ours.eq_ignore_ascii_case(name))
        };
        let replaced = Vec::from_iter(present.iter().filter(is_replaced).cloned());
        for name in replaced.iter().filter(|_| !is_rebuild) {
            self.judge(&path.join(name), Format::Other, data.get(name).map(Vec::as_slice), None)?;
        }
        copied.iter().try_for_each(|(name, file)| folder.check(name, Some(file)))?;

        swap.replace(&replaced, &data).map_err(at(path))?;
        copied.iter().try_for_each(|(name, file)| folder.write(name, file))?;
        Ok(folder.finish()?)
    }
}

fn holds_earlier_build(folder: &Path, files: &MemoryFiles) -> bool {
    let earlier = fs::read(folder.join(Manifest::FILE)).ok();
    let manifest = |file: Option<&Vec<u8>>| Manifest::decode(file?).ok();
    match (manifest(earlier.as_ref()), manifest(files.get(Manifest::FILE))) {
        (Some(earlier), Some(ours)) => {
            earlier.id.map_or(earlier.title == ours.title, |id| Some(id) == ours.id)
        }
        _ => false,
    }
}
