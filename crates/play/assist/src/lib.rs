//! Help for the player. It reads a running game, and acts on it only through ordinary input, so it
//! never changes the rules and whatever it does can be replayed.

mod completer;
mod deeds;
mod guide;
pub mod map;
pub mod menus;

pub use completer::Completer;
pub use guide::adviser::{Advice, Adviser, LocalAdviser, Reply, Request};
pub use guide::{Guide, Hint, Met, PointsLeft, Question, State, USUAL_BUDGET, points_remark};
