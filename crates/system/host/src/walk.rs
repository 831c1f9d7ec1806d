//! The one walk over a folder.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use daventry_loader::{Files, LARGEST_FILE};
use walkdir::WalkDir;

/// A walk that meets more than this, as of a whole disk, goes less deep.
const MOST_FILES: usize = 50_000;

/// The length of each file, and when it last changed.
pub type Stamps = BTreeMap<String, (u64, Option<SystemTime>)>;

/// The files under a folder, without hidden ones, by their paths with `/` between folders.
#[derive(Debug, Clone, Default)]
pub struct Folder {
    /// Where each really is, since a name that is not Unicode cannot be spelled.
    paths: BTreeMap<String, PathBuf>,
}

impl Folder {
    /// Goes down through `deepest` folders and follows links. What cannot be read below is left out.
    pub fn walk(root: &Path, deepest: usize) -> io::Result<Self> {
        fs::read_dir(root)?;
        let walk = WalkDir::new(root).min_depth(1).max_depth(deepest + 1).follow_links(true);
        let entries: Vec<_> = walk
            .into_iter()
            .filter_entry(|entry| is_shown(entry.file_name()))
            .take(MOST_FILES)
            .collect();
        if entries.len() == MOST_FILES && deepest > 0 {
            return Self::walk(root, deepest / 2);
        }
        let files = entries.into_iter().flatten().filter(|entry| entry.file_type().is_file());
        let named =
            files.filter_map(|file| Some((path_within(root, file.path())?, file.into_path())));
        Ok(Self { paths: named.collect() })
    }

    /// A file and those beside it, and its name among them. The file counts even if it is hidden.
    pub(crate) fn around(file: &Path) -> (Self, String) {
        let mut folder = Self::walk(&file.with_file_name("."), 0).unwrap_or_default();
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        folder.paths.insert(name.clone(), file.into());
        (folder, name)
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.paths.values().map(PathBuf::as_path)
    }

    pub fn stamps(&self) -> Stamps {
        let stamps = self.paths.iter().filter_map(|(name, path)| {
            let about = path.metadata().ok()?;
            Some((name.clone(), (about.len(), about.modified().ok())))
        });
        stamps.collect()
    }

    pub(crate) fn retain(&mut self, keeps: impl Fn(&str) -> bool) {
        self.paths.retain(|name, _| keeps(name));
    }
}

impl Files for Folder {
    fn names(&self) -> Vec<String> {
        self.paths.keys().cloned().collect()
    }

    fn open(&mut self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(File::open(self.paths.get(name).ok_or(io::ErrorKind::NotFound)?)?))
    }

    fn length(&mut self, name: &str) -> io::Result<u64> {
        Ok(self.paths.get(name).ok_or(io::ErrorKind::NotFound)?.metadata()?.len())
    }
}

/// A file of a project, or `None` if there is none.
pub fn read_file(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match read_limited(path, LARGEST_FILE) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map(Some),
    }
}

/// The limit is a whole number of MiB.
pub fn read_limited(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)? > limit {
        return Err(io::Error::other(format!("it is larger than {} MiB", limit >> 20)));
    }
    Ok(bytes)
}

/// A path as a workspace spells it: from `root`, with `/` between folders on every system.
pub fn path_within(root: &Path, path: &Path) -> Option<String> {
    let parts: Vec<_> =
        path.strip_prefix(root).ok()?.iter().map(|it| it.to_string_lossy()).collect();
    Some(parts.join("/"))
}

/// The names of a folder's own files and folders. There are none if it cannot be read.
pub(crate) fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name().to_string_lossy().into()).collect()
}

/// A folder's own files and folders, without the hidden ones, in no order.
pub fn shown_paths(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.flatten();
    Ok(entries.filter(|entry| is_shown(&entry.file_name())).map(|entry| entry.path()).collect())
}

fn is_shown(name: &OsStr) -> bool {
    !name.as_encoded_bytes().starts_with(b".")
}

/// In any case.
pub fn has_extension(path: impl AsRef<Path>, wanted: &str) -> bool {
    path.as_ref().extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_walk_leaves_out_what_is_hidden_or_too_deep() {
        let scratch = tempfile::Builder::new().prefix(".hidden").tempdir().unwrap();
        for name in ["a", ".swap", "b/c", "b/d/e", ".git/f"] {
            crate::write_file(&scratch.path().join(name), b"x").unwrap();
        }
        #[cfg(unix)]
        std::os::unix::fs::symlink(scratch.path(), scratch.path().join("loop")).unwrap();
        assert_eq!(Folder::walk(scratch.path(), 1).unwrap().names(), ["a", "b/c"]);
        assert!(Folder::walk(&scratch.path().join("absent"), 1).is_err());
    }
}
