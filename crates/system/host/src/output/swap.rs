//! Replacing several files of a folder at one instant.
//!
//! A hidden folder gets the new files, copies of the old ones, and a link `current` to the old.
//! Each file becomes a link through `current`, which changes nothing for a reader. One rename then
//! turns `current` to the new files, and they take the places of their links.
//!
//! Where there are no links, the copies are named `undo` while the files are replaced one by one.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use daventry_loader::MemoryFiles;

use super::file::replace;
use crate::walk::names_in;

const WORK: &str = ".daventry-build";
const UNDO: &str = "undo";

/// Where the whole game is, if a build without links is under way in `folder` or was killed there.
pub(crate) fn last_whole_build(folder: &Path) -> Option<PathBuf> {
    Some(folder.join(WORK).join(UNDO)).filter(|undo| undo.is_dir())
}

pub(super) struct Swap<'a> {
    folder: &'a Path,
    work: PathBuf,
    link: fn(&Path, &Path) -> io::Result<()>,
    /// Called at each moment at which a reader may see a change.
    observe: &'a dyn Fn(),
}

#[cfg(unix)]
fn link(target: &Path, place: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, place)
}

/// Windows keeps links for administrators.
#[cfg(not(unix))]
fn link(_: &Path, _: &Path) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

impl<'a> Swap<'a> {
    pub(super) fn new(folder: &'a Path) -> Self {
        Self { folder, work: folder.join(WORK), link, observe: &|| () }
    }

    /// The `old` files go and the `new` ones come, or nothing changes.
    pub(super) fn replace(&self, old: &[String], new: &MemoryFiles) -> io::Result<()> {
        let replaced = self.commit(old, new);
        replaced.and(self.settle())
    }

    fn commit(&self, old: &[String], new: &MemoryFiles) -> io::Result<()> {
        let [before, after, current, undo] =
            ["old", "new", "current", UNDO].map(|name| self.work.join(name));
        fs::create_dir_all(&before)?;
        for name in old {
            replace(&before.join(name), &fs::read(self.folder.join(name))?, true)?;
        }
        for (name, data) in new {
            replace(&after.join(name), data, !old.is_empty())?;
        }
        if (self.link)(Path::new("old"), &current).is_ok() {
            for name in old.iter().chain(new.keys().filter(|name| !old.contains(name))) {
                self.relink(&Path::new(WORK).join("current").join(name), &self.folder.join(name))?;
            }
            return self.relink(Path::new("new"), &current);
        }
        self.done(fs::rename(&before, &undo))?;
        old.iter().try_for_each(|name| self.done(fs::remove_file(self.folder.join(name))))?;
        for (name, data) in new {
            self.done(replace(&self.folder.join(name), data, true))?;
        }
        self.done(fs::rename(&undo, &before))
    }

    /// Leaves plain files and no hidden folder, wherever a swap stopped.
    pub(super) fn settle(&self) -> io::Result<()> {
        if !self.work.exists() {
            return Ok(());
        }
        if let Some(undo) = last_whole_build(self.folder) {
            for name in names_in(&self.work.join("new")) {
                if !undo.join(&name).exists() {
                    _ = self.done(fs::remove_file(self.folder.join(name)));
                }
            }
            for name in names_in(&undo) {
                let (place, data) = (self.folder.join(&name), fs::read(undo.join(&name))?);
                if !fs::read(&place).is_ok_and(|there| there == data) {
                    self.done(replace(&place, &data, true))?;
                }
            }
            self.done(fs::rename(undo, self.work.join("old")))?;
        }
        for place in names_in(self.folder).iter().map(|name| self.folder.join(name)) {
            if let Some(target) = place.read_link().ok().filter(|it| it.starts_with(WORK)) {
                self.done(match fs::rename(self.folder.join(target), &place) {
                    Err(error) if error.kind() == ErrorKind::NotFound => fs::remove_file(&place),
                    moved => moved,
                })?;
            }
        }
        self.done(fs::remove_dir_all(&self.work))
    }

    fn relink(&self, target: &Path, place: &Path) -> io::Result<()> {
        let fresh = self.work.join("link");
        (self.link)(target, &fresh)?;
        self.done(fs::rename(fresh, place))
    }

    fn done(&self, step: io::Result<()>) -> io::Result<()> {
        (self.observe)();
        step
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

    use super::*;

    fn files(content: &str, names: &[&str]) -> MemoryFiles {
        names.iter().map(|&name| (name.into(), content.into())).collect()
    }

    fn read(folder: &Path) -> MemoryFiles {
        let read = |name: String| Some((name.clone(), fs::read(folder.join(name)).ok()?));
        names_in(folder).into_iter().filter(|name| name != "SG.1").filter_map(read).collect()
    }

    #[test]
    fn a_swap_that_dies_after_any_step_leaves_the_old_files_or_the_new() {
        let old = files("old", &["GRDIR", "GRVOL.0", "OBJECT", "WORDS.TOK"]);
        let new = files("new", &["LOGDIR", "OBJECT", "VOL.0", "WORDS.TOK"]);
        let no_link: fn(&Path, &Path) -> io::Result<()> = |_, _| Err(ErrorKind::Unsupported.into());
        for link in [link, no_link] {
            let mut outcomes = Vec::new();
            for last_step in 1.. {
                let scratch = tempfile::tempdir().unwrap();
                let folder = scratch.path();
                fs::write(folder.join("SG.1"), "a save").unwrap();
                Swap::new(folder).replace(&[], &old).unwrap();
                let steps = Cell::new(0);
                let observe = || {
                    if steps.replace(steps.get() + 1) + 1 == last_step {
                        resume_unwind(Box::new(()));
                    }
                };
                let swap = Swap { link, observe: &observe, ..Swap::new(folder) };
                let names = Vec::from_iter(old.keys().cloned());
                let ended = catch_unwind(AssertUnwindSafe(|| swap.replace(&names, &new).unwrap()));

                let seen = read(&last_whole_build(folder).unwrap_or(folder.into()));
                assert!(seen == old || seen == new, "after step {last_step}: {seen:?}");
                Swap::new(folder).settle().unwrap();
                assert_eq!(read(folder), seen);
                assert_eq!(names_in(folder).len(), seen.len() + 1);
                assert!(seen.keys().all(|name| !folder.join(name).is_symlink()));
                outcomes.push(seen == new);
                if ended.is_ok() {
                    break;
                }
            }
            assert!(outcomes.is_sorted() && !outcomes[0] && outcomes.last() == Some(&true));
        }
    }
}
