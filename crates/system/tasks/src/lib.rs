//! The jobs that the command and the studio share, each a few calls to the layers below.
//!
//! Nothing here prints or asks. An error that is a [`daventry_workspace::BuildError`] has places to show.

mod build;
mod explore;
mod import;
mod interpreter;
mod manuals;
mod publish;
mod sources;

pub use build::{Written, write_game};
pub use explore::{USUAL_CYCLES, explore};
pub use import::{import_file, picture_data, view_files};
pub use interpreter::Interpreter;
pub use manuals::ManualArgs;
pub use publish::{Published, publish};
pub use sources::Sources;

pub const LARGEST_PO_FILE: usize = 64 << 20;
