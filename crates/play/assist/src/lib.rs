//! Help for the player. It reads a running game, and acts on it only through ordinary input, so it
//! never changes the rules and whatever it does can be replayed.

mod completer;
mod hints;

pub use completer::Completer;
pub use hints::{HintLevel, hints};
