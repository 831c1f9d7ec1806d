//! A project as files in memory, and all that is made from them. `docs/projects.md` has the formats.
//!
//! A [`Workspace`] holds the files, unsaved text included, and gives a [`Build`] of them at the cost
//! of what has changed. Everything that it has to say is a [`Diagnostic`]. Nothing here knows the
//! disk, threads or clocks.
//!
//! ```
//! use daventry_workspace::{Workspace, new_project};
//!
//! let mut workspace = Workspace::new(new_project("Moat"), "");
//! workspace.set_text("logics/002.lgc", Some("new.room(9); return();"));
//! assert_eq!(workspace.check(None).diagnostics[0].rule, Some("absent-room"));
//! ```

mod build;
mod check;
mod compilation;
mod error;
mod files;
mod foreign;
mod format;
mod layout;
mod link;
mod native;
mod plan;
mod room;
mod settings;
mod template;
pub mod text;
pub mod translate;
mod unpack;
mod workspace;

pub use build::Build;
pub use daventry_check::Report;
pub use daventry_logic::Diagnostic;
pub use error::BuildError;
pub use format::Formatting;
pub use layout::{
    ProjectKind, is_container_file, is_source_folder, project_folders, resource_files,
    resource_name,
};
pub use link::{Linked, Unlinked};
pub use room::{SHARED_NAMES, room_logic};
pub use settings::{Ending, Settings};
pub use template::new_project;
pub use unpack::{Unpacked, unpack};
pub use workspace::{Runner, Workspace, build};
