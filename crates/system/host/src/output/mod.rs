//! Writing files. [`Outputs`] is for paths that a user names, and [`write_file`] for the program's own.

mod file;
mod folder;
mod game;
mod protected;
mod rule;
mod seal;
mod swap;

pub use file::{WriteError, write_file};
pub use folder::OutputFolder;
pub use rule::{EarlierSave, Format, OutputError, Outputs};
pub(crate) use swap::last_whole_build;
