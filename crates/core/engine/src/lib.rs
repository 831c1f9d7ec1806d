//! The AGI interpreter as a plain value.
//!
//! A [`Machine`] gets 60 Hz ticks, [`Input`] and a seed, and nothing else. It never blocks: a
//! message window, a menu and a prompt are states, and the call stack is data. So it can be
//! cloned or saved after any tick, and the same inputs always give the same state.

mod cartridge;
mod debugging;
mod direction;
pub mod dos;
mod formatter;
mod host;
mod input;
mod machine;
pub mod monitor;
mod pointing;
mod program;
mod run;
mod save;
mod screen;
mod sight;
mod sound;
mod state;
mod text;

pub use cartridge::Cartridge;
pub use daventry_audio::TICKS_PER_SECOND;
pub use host::{Fault, Observer, Outcome, Request, SLOT_COUNT, Shown, Slot, Warning};
pub use input::{Button, Input, Key};
pub use machine::Machine;
pub use pointing::{Aim, DialogItem};
pub use run::{EmptyRoom, Footwork, Stride};
pub use save::BadState;
pub use screen::Frame;
pub use sight::{Attention, Field, ObjectView};
