//! Debugs a running AGI game. Nothing here knows windows, files or clocks.
//!
//! A [`Program`] is a build of a project that is ready to run. [`swap`] moves a running game over to
//! a new one, and a [`Debugger`] runs one line by line, forwards or backwards.

mod debugger;
mod names;
mod opening;
mod program;
mod recording;
mod replay;
mod swap;

pub use debugger::{Call, Debugger, Edit, EditError, Step, Stop, Watch, follow_line};
pub use program::{Program, SourceLine};
pub use recording::Recording;
pub use replay::Replay;
pub use swap::{has_same_logics, swap};
