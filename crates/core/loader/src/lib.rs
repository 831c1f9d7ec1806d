//! From a set of named files, or a zip, to a game: finding it, its profile, its extensions and
//! its identity. Nothing here touches the file system.

mod detect;
mod error;
mod extract;
mod files;
mod find;
mod game;
mod identity;
mod load;
mod manifest;
mod platform;
mod ports;
mod profile;
mod records;
mod repairs;
mod titles;
mod usage;

pub use detect::Extensions;
pub use error::{LoadError, ResourceError};
pub use extract::extract;
pub use files::{Archive, Files, LARGEST_FILE, MemoryFiles};
pub use find::{describe_foreign, game_folders};
pub use game::{Game, Picture};
pub use identity::{Identity, Kinship, fingerprint};
pub use load::{dos_slot, load};
pub use manifest::Manifest;
pub use platform::{Platform, UnknownPlatform};
pub use profile::{Envelope, InputLimit, ManyLoops, MenuOpening, Profile, UnknownProfile};
pub use repairs::{Change, Remedy, Repair};
