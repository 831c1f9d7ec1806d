//! From a set of named files, a zip or disk images to a game: finding it, its profile, its
//! extensions and its identity. Nothing here touches the file system.

mod detect;
mod disks;
mod error;
mod extract;
mod files;
mod find;
mod game;
mod identity;
mod language;
mod load;
mod manifest;
mod platform;
mod ports;
mod profile;
mod records;
mod repairs;
mod survey;
mod titles;
mod usage;

pub use daventry_disk::{DiskError, HEAD_LENGTH, LARGEST_IMAGE};
pub use detect::Extensions;
pub use disks::{DiskGame, DiskImage, Disks, is_game_disk, may_be_disk_image, mount, mount_named};
pub use error::{LoadError, ResourceError};
pub use extract::extract;
pub use files::{Archive, Files, LARGEST_FILE, MemoryFiles, Within};
pub use find::{describe_foreign, game_folders};
pub use game::{Game, Picture};
pub use identity::{BuildMatch, Identity, fingerprint};
pub use load::{dos_slot, load};
pub use manifest::{Ending, Manifest};
pub use platform::{Platform, UnknownPlatform};
pub use profile::{Envelope, InputLimit, ManyLoops, MenuOpening, Profile, UnknownProfile};
pub use repairs::{Change, Repair, Workaround};
