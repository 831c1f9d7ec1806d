//! A game's vocabulary, and what its logics do with it.

mod concordance;
mod explain;
mod listing;
mod sentence;

pub(crate) use concordance::meaning;
pub use concordance::{Concordance, Unreadable};
pub use explain::explain;
pub use listing::Query;

/// One answer in each of the forms that it can be asked for.
#[derive(Debug, Clone)]
pub struct Answer {
    pub text: String,
    pub json: serde_json::Value,
    pub csv: String,
    /// Why nothing was found, if something was looked for.
    pub failure: Option<String>,
}
