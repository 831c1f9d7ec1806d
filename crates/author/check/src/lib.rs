//! Finds mistakes in an AGI game without running it. `docs/checking.md` lists the rules.
//!
//! The rules are questions put to `daventry_analysis`. An editor keeps a [`Checker`], and pays only
//! for the logic that changed. Nothing here knows files.

mod allow;
mod checker;
mod rule;
mod rules;

pub use allow::is_allowed;
pub use checker::{Checker, Report};
pub use rule::Rule;
pub use rules::place_of_word;
