//! Unsaved work, kept in the user's data folder until it is saved or given up.
//!
//! Each studio locks one of a project's numbered files. A lock ends with its process, so a file that
//! has none was left by a crash.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use daventry_host::write_file;
use daventry_loader::fingerprint;
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;
/// How many studios may have one project open.
const MOST_STUDIOS: usize = 32;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    /// The fingerprint of the file that the edits began from.
    pub base: Option<u64>,
    pub text: String,
}

/// By their paths in the project.
pub type Drafts = BTreeMap<String, Draft>;

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    /// For a person who looks into the file.
    project: String,
    files: Drafts,
}

pub struct Recovery {
    file: PathBuf,
    project: String,
    kept: Drafts,
    /// Another studio that crashed has left work too.
    pub has_more: bool,
    _lock: File,
}

impl Recovery {
    /// Takes a file that a crash has left, or else an unused one.
    pub fn claim(home: &Path, project: &Path) -> io::Result<Self> {
        let name = fingerprint(project.as_os_str().as_encoded_bytes());
        let folder = home.join("unsaved");
        fs::create_dir_all(&folder)?;
        let files = (0..MOST_STUDIOS).map(|number| match number {
            0 => folder.join(format!("{name:016x}.json")),
            _ => folder.join(format!("{name:016x}-{number}.json")),
        });
        let (left, unused): (Vec<_>, Vec<_>) = files.partition(|file| file.exists());
        for file in left.iter().chain(&unused) {
            let Some(_lock) = lock(file)? else { continue };
            let has_more =
                left.iter().any(|other| other != file && matches!(lock(other), Ok(Some(_))));
            let (file, project) = (file.clone(), project.to_string_lossy().into());
            return Ok(Self { file, project, kept: Drafts::new(), has_more, _lock });
        }
        Err(io::Error::other(format!("{MOST_STUDIOS} studios have this project open")))
    }

    /// A file that cannot be read is set aside, so that it is not written over.
    pub fn load(&mut self) -> Result<Drafts, String> {
        let Ok(bytes) = fs::read(&self.file) else { return Ok(Drafts::new()) };
        self.kept = decode(&bytes).map_err(|cause| {
            let aside = self.file.with_extension(format!("{:x}.unread", fingerprint(&bytes)));
            let place = fs::rename(&self.file, &aside).map_or(&self.file, |()| &aside);
            format!("Unsaved work cannot be restored: {cause}. It is in {}.", place.display())
        })?;
        Ok(self.kept.clone())
    }

    pub fn keep(&mut self, files: Drafts) -> Result<(), String> {
        if files == self.kept {
            return Ok(());
        }
        let stored = Stored { format: FORMAT, project: self.project.clone(), files };
        if stored.files.is_empty() {
            match fs::remove_file(&self.file) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    return Err(format!("cannot remove {}: {error}", self.file.display()));
                }
                _ => {}
            }
        } else {
            let json = serde_json::to_vec_pretty(&stored).map_err(|error| error.to_string())?;
            write_file(&self.file, &json).map_err(|error| error.to_string())?;
        }
        self.kept = stored.files;
        Ok(())
    }
}

/// `None` while another studio holds it. The file itself is replaced by each write, so cannot be locked.
fn lock(file: &Path) -> io::Result<Option<File>> {
    let lock = File::options()
        .create(true)
        .truncate(false)
        .write(true)
        .open(file.with_extension("lock"))?;
    match lock.try_lock() {
        Ok(()) => Ok(Some(lock)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

fn decode(bytes: &[u8]) -> Result<Drafts, String> {
    let stored: Stored = serde_json::from_slice(bytes).map_err(|error| error.to_string())?;
    match stored.format {
        FORMAT => Ok(stored.files),
        other => Err(format!("its format, {other}, is from a later version of the studio")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn claim(home: &tempfile::TempDir) -> Recovery {
        Recovery::claim(home.path(), Path::new("/moat")).unwrap()
    }

    fn drafts(text: &str) -> Drafts {
        [("words.txt".into(), Draft { base: Some(u64::MAX), text: text.into() })].into()
    }

    #[test]
    fn format_1_is_found_and_read() {
        let sample = br#"{"format": 1, "project": "/moat",
            "files": {"words.txt": {"base": 18446744073709551615, "text": "look\n"}}}"#;
        let home = tempfile::tempdir().unwrap();
        let name = format!("unsaved/{:016x}.json", fingerprint(b"/moat"));
        write_file(&home.path().join(name), sample).unwrap();
        assert_eq!(claim(&home).load(), Ok(drafts("look\n")));
    }

    #[test]
    fn two_studios_keep_their_own_work_and_both_are_restored() {
        let home = tempfile::tempdir().unwrap();
        let mut first = claim(&home);
        first.keep(drafts("first")).unwrap();
        let mut second = claim(&home);
        assert_eq!((second.load(), second.has_more), (Ok(Drafts::new()), false));
        second.keep(drafts("second")).unwrap();
        drop((first, second));

        let mut next = claim(&home);
        assert_eq!((next.load(), next.has_more), (Ok(drafts("first")), true));
        next.keep(Drafts::new()).unwrap();
        drop(next);
        let mut last = claim(&home);
        assert_eq!((last.load(), last.has_more), (Ok(drafts("second")), false));
    }

    #[test]
    fn a_file_that_cannot_be_read_is_set_aside() {
        let home = tempfile::tempdir().unwrap();
        let mut recovery = claim(&home);
        let later = br#"{"format": 2, "project": "", "files": {}}"#;
        write_file(&recovery.file, later).unwrap();
        assert!(recovery.load().unwrap_err().contains("later version"));
        let aside = recovery.file.with_extension(format!("{:x}.unread", fingerprint(later)));
        assert!(!recovery.file.exists() && aside.exists());
    }
}
