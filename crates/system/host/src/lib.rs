//! The disk: opening games and projects, and writing files without loss.

mod disks;
mod open;
mod output;
mod project;
mod walk;
mod watcher;

pub use disks::first_disks;
pub use open::{OpenError, open, open_to_play, open_with, open_with_sources};
pub use output::*;
pub use project::{Project, add_gitignore};
pub use walk::{Folder, Stamps, has_extension, path_within, read_file, read_limited, shown_paths};
pub use watcher::{WatchError, Watcher};
