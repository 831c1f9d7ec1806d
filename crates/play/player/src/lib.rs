//! What surrounds the machine for a person, in any front end.
//!
//! A [`Player`] is a machine with saves and a history, which [`Script`]s play. A [`Session`] is a
//! player with all that a window or a page offers: rewind, assists, settings and panels.

mod caption;
mod container;
mod edition;
mod history;
mod map_folder;
mod order;
mod panel;
mod picture;
mod player;
mod playthrough;
mod save_file;
mod save_folder;
mod session;
mod settings;
mod slots;
mod store;

pub use caption::caption;
pub use daventry_drive::{Record, Script, ScriptError, Unmet, seconds_to_ticks};
pub use edition::{check_playable, edition_name};
pub use panel::{Intent, Panel, Row, time_ago};
pub use picture::{Picture, title_frame};
pub use player::{DEFAULT_SEED, Player};
pub use save_file::{LARGEST_SAVE, SaveError};
pub use session::{
    ButtonKind, Command, Event, GameButton, Line, PadButton, Presentation, Session, Timeline,
};
pub use settings::{Assist, Binding, Choice};
pub use slots::{MemorySlots, SlotStore};
pub use store::{MemoryStore, Store, entries_of, file_stem};
