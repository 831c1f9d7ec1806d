//! The AGI interpreter as a plain value.
//!
//! A [`Machine`] gets 60 Hz ticks, [`Input`] and a seed, and nothing else. It never blocks: a
//! message window, a menu and a prompt are states, and the call stack is data. So it can be
//! cloned or saved after any tick, and the same inputs always give the same state.

mod debugging;
mod direction;
pub mod dos;
mod formatter;
mod host;
mod input;
mod machine;
pub mod monitor;
mod pointing;
mod prepared;
mod program;
mod queries;
mod run;
mod save;
mod screen;
mod sound;
mod state;
mod text;

pub use daventry_audio::TICKS_PER_SECOND;
pub use host::{Fault, Observer, Outcome, Request, SLOT_COUNT, Shown, Slot, Warning};
pub use input::{Button, Input, Key};
pub use machine::Machine;
pub use pointing::{DialogItem, PointerKeys};
pub use prepared::PreparedGame;
pub use queries::{Field, InputFocus, ObjectView};
pub use run::{EmptyRoom, WalkRules, WalkStep};
pub use save::BadState;
pub use screen::Frame;
