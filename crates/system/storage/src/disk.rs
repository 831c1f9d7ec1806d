use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use daventry_player::{LARGEST_SAVE, Store};

/// A store whose keys are paths in a folder.
pub struct DiskStore(PathBuf);

impl DiskStore {
    pub fn new(data_folder: &Path) -> Self {
        Self(data_folder.into())
    }
}

impl Store for DiskStore {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let paths = match daventry_host::shown_paths(&self.0.join(folder)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            paths => paths?,
        };
        let key = |path: &PathBuf| {
            let name = path.file_name()?.to_str()?;
            Some(format!("{folder}{name}{}", if path.is_dir() { "/" } else { "" }))
        };
        let mut keys: Vec<_> = paths.iter().filter_map(key).collect();
        keys.sort();
        Ok(keys)
    }

    fn read(&self, key: &str) -> io::Result<Vec<u8>> {
        let mut data = Vec::new();
        File::open(self.0.join(key))?.take(LARGEST_SAVE as u64 + 1).read_to_end(&mut data)?;
        if data.len() > LARGEST_SAVE {
            return Err(io::Error::other(format!("it is larger than {} MiB", LARGEST_SAVE >> 20)));
        }
        Ok(data)
    }

    fn write(&self, key: &str, data: &[u8]) -> io::Result<()> {
        daventry_host::write_file(&self.0.join(key), data).map_err(io::Error::other)
    }

    /// Waiting for the disk each second would make play stutter. A kill loses nothing without it.
    fn append(&self, key: &str, data: &[u8]) -> io::Result<()> {
        File::options().append(true).open(self.0.join(key))?.write_all(data)
    }

    fn remove(&self, key: &str) -> io::Result<()> {
        fs::remove_file(self.0.join(key))
    }
}

/// Writes `captures/NAME-001.png`, or the next number that is free, and gives its path.
pub fn keep_capture(data_folder: &Path, name: &str, data: &[u8]) -> io::Result<PathBuf> {
    let folder = data_folder.join("captures");
    // Sierra's interpreter finds a save only by its very name.
    let path = |number: u32| match name.rsplit_once('.') {
        Some((stem, extension)) if extension.parse::<u8>().is_err() => {
            folder.join(format!("{stem}-{number:03}.{extension}"))
        }
        _ => folder.join(format!("dos-{number:03}")).join(name),
    };
    let free = (1..).map(path).find(|path| !path.exists()).unwrap_or_default();
    daventry_host::write_file(&free, data).map_err(io::Error::other)?;
    Ok(free)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_killed_write_left_behind_is_no_key() {
        let scratch = tempfile::tempdir().unwrap();
        let store = DiskStore::new(scratch.path());
        store.write("saves/moat/01.save", b"whole").unwrap();
        fs::write(scratch.path().join("saves/moat/.daventry-x7Yq"), "half").unwrap();
        assert_eq!(store.list("saves/").unwrap(), ["saves/moat/"]);
        assert_eq!(store.list("saves/moat/").unwrap(), ["saves/moat/01.save"]);
        assert_eq!(store.read("saves/moat/01.save").unwrap(), b"whole");
    }

    #[test]
    fn a_capture_replaces_no_other() {
        let scratch = tempfile::tempdir().unwrap();
        let keep = |name| keep_capture(scratch.path(), name, b"").unwrap();
        assert!(
            keep("moat.png").ends_with("moat-001.png")
                && keep("moat.png").ends_with("moat-002.png")
        );
        assert!(keep("KQ1SG.1").ends_with("dos-001/KQ1SG.1"));
    }
}
