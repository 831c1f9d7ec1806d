//! Daventry's files in the user's data folder. A game's own folder is never written to.

mod disk;
mod library;
mod log;

use std::io;
use std::path::PathBuf;

pub use disk::{DiskStore, keep_capture};
use etcetera::BaseStrategy;
pub use library::{Library, Location, Response};
pub use log::LogFile;

/// `DAVENTRY_HOME` if that is set, or else `daventry` in the system's usual place for data.
pub fn data_folder() -> io::Result<PathBuf> {
    if let Some(folder) = std::env::var_os("DAVENTRY_HOME").filter(|folder| !folder.is_empty()) {
        return Ok(folder.into());
    }
    let system = etcetera::base_strategy::choose_native_strategy();
    let system = system.map_err(|_| {
        io::Error::other("there is no home folder; set DAVENTRY_HOME to a folder for saves")
    })?;
    Ok(system.data_dir().join("daventry"))
}
