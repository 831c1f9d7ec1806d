//! A folder of outputs. Not every format has a place for a seal, so one hidden index has the hashes.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use daventry_loader::MemoryFiles;

use super::file::{WriteError, at, write_file};
use super::protected::{Protection, SETTINGS};
use super::rule::{Action, real_path};
use super::{Format, OutputError, Outputs, seal};
use crate::Project;
use crate::walk::names_in;

const INDEX: &str = ".daventry-outputs";
/// Each later line is a hash, a space and a name.
const HEADING: &str = "Daventry may replace these files while they are unchanged (format 1)\n";

/// Names are paths from the folder, with `/` between their parts.
pub struct OutputFolder<'a> {
    outputs: &'a Outputs,
    path: PathBuf,
    earlier: BTreeMap<String, u64>,
    written: Mutex<BTreeMap<String, u64>>,
}

impl Outputs {
    /// Makes the folder, and sure that it can be written.
    pub fn folder(&self, path: &Path) -> Result<OutputFolder<'_>, OutputError> {
        let real = real_path(path)?;
        if Project::at(&real).is_some() || self.protected.by_place(&real.join(INDEX)).is_some() {
            return Err(Protection::Source.refuse(path));
        }
        let index = fs::read_to_string(real.join(INDEX)).unwrap_or_default();
        let lines = index.strip_prefix(HEADING.trim_end());
        if lines.is_none() {
            self.judge(&path.join(INDEX), Format::Other, None, None)?;
        }
        let entry = |line: &str| {
            let (hash, name) = line.split_once(' ')?;
            Some((name.into(), u64::from_str_radix(hash, 16).ok()?))
        };
        let earlier = lines.unwrap_or_default().lines().filter_map(entry).collect();
        fs::create_dir_all(&real).and_then(|()| tempfile::tempfile_in(&real)).map_err(at(path))?;
        let path = if path.is_dir() { path.into() } else { real };
        Ok(OutputFolder { outputs: self, path, earlier, written: Mutex::default() })
    }

    /// A folder that holds a project is left as it is, which is no error if it has these very files.
    pub fn write_project(&self, folder: &Path, files: &MemoryFiles) -> Result<(), OutputError> {
        let real = real_path(folder)?;
        let contents = self.protected.contents(&real);
        let differs = |(name, data): &(&String, &Vec<u8>)| {
            !fs::read(real.join(name)).is_ok_and(|there| there == **data)
        };
        if contents.has_game && self.protected.reads_game_in(&real) {
            return Err(Protection::Input.refuse(folder));
        } else if Project::at(&real).is_some() {
            let why = "holds a project already";
            let refusal = OutputError::Protected { path: folder.into(), why };
            return files.iter().find(differs).map_or(Ok(()), |_| Err(refusal));
        } else if contents.has_game && !self.force {
            return Err(OutputError::InTheWay { path: folder.into(), why: "holds a game" });
        }
        let judge = |(name, data): (&String, &Vec<u8>)| {
            self.judge(&folder.join(name), Format::Other, Some(data), None)
        };
        let actions: Vec<_> = files.iter().map(judge).collect::<Result<_, _>>()?;
        // The settings make it a project. Until then, a run that was cut short can be repeated.
        let mut writes = Vec::from_iter(files.iter().zip(actions));
        writes.sort_by_key(|((name, _), _)| *name == SETTINGS);
        for ((name, data), action) in writes {
            action.carry_out(data).map_err(at(&folder.join(name)))?;
        }
        Ok(())
    }
}

impl OutputFolder<'_> {
    /// What one of its subfolders holds.
    pub fn names_in(&self, subfolder: &str) -> Vec<String> {
        let names = names_in(&self.path.join(subfolder));
        names.iter().map(|name| format!("{subfolder}/{name}")).collect()
    }

    fn judge(&self, name: &str, new: Option<&[u8]>) -> Result<Action, OutputError> {
        let listed = self.earlier.get(name).copied();
        self.outputs.judge(&self.path.join(name), Format::Other, new, listed)
    }

    /// Without the `new` content, it also refuses a file that would have come out the same.
    pub fn check(&self, name: &str, new: Option<&[u8]>) -> Result<(), OutputError> {
        self.judge(name, new).map(drop)
    }

    pub fn write(&self, name: &str, data: &[u8]) -> Result<(), OutputError> {
        self.judge(name, Some(data))?.carry_out(data).map_err(at(&self.path.join(name)))?;
        let hash = seal::hash(self.outputs.command, data);
        self.written.lock().unwrap_or_else(PoisonError::into_inner).insert(name.into(), hash);
        Ok(())
    }

    /// Removes those of `names` that the command wrote before, but not now, if they are unchanged.
    pub fn remove_stale(&mut self, names: &[String]) {
        let written = self.written.get_mut().unwrap_or_else(PoisonError::into_inner);
        for name in names.iter().filter(|name| !written.contains_key(*name)) {
            let path = self.path.join(name);
            let hash = fs::read(&path).map(|file| seal::hash(self.outputs.command, &file));
            if hash.is_ok_and(|hash| self.earlier.get(name) == Some(&hash)) {
                // One that is left does no harm.
                _ = fs::remove_file(path);
            }
        }
    }

    /// Writes the index.
    pub fn finish(self) -> Result<(), WriteError> {
        let mut written = self.written.into_inner().unwrap_or_else(PoisonError::into_inner);
        if written.is_empty() {
            return Ok(());
        }
        let mut all = self.earlier;
        all.retain(|name, _| self.path.join(name).exists());
        all.append(&mut written);
        let lines = all.iter().map(|(name, hash)| format!("{hash:016x} {name}\n"));
        let index = String::from_iter([HEADING.into()].into_iter().chain(lines));
        write_file(&self.path.join(INDEX), index.as_bytes())
    }
}
