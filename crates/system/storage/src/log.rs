use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Where a game's `log()` commands write: `logs/TITLE.log`.
pub struct LogFile(PathBuf);

impl LogFile {
    pub fn new(data_folder: &Path, title: &str) -> Self {
        Self(data_folder.join("logs").join(daventry_player::file_stem(title) + ".log"))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn append(&self, entry: &[u8]) -> io::Result<()> {
        self.0.parent().into_iter().try_for_each(fs::create_dir_all)?;
        OpenOptions::new().create(true).append(true).open(&self.0)?.write_all(entry)
    }
}
