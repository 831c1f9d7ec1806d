//! A game's text as a gettext PO file, and a game in another language from one.
//! `docs/translating.md` describes both.

mod apply;
mod checks;
mod export;
mod po;
mod spelling;
mod vocabulary;

use std::collections::BTreeMap;

use daventry_analysis::Analysis;
use daventry_formats::commands::{Action, Operand, Operands};

pub use apply::{Translated, translate};
pub use export::{Exported, export};

/// The `msgctxt` of all but messages, which have none unless a translator names their resource.
const TITLE: &str = "title";
const INTERPRETER: &str = "interpreter";
const ITEM: &str = "item";
const WORDS: &str = "words";

/// A command that takes a message, with its operands.
type Use = (Action, Operands);

/// The commands that are known to take each of a logic's messages.
fn uses(analysis: &Analysis, logic: u8) -> BTreeMap<u8, Vec<Use>> {
    let mut uses = BTreeMap::<u8, Vec<Use>>::new();
    for statement in analysis.statements_of(logic) {
        if let Some(message) = statement.named(Operand::Message).and_then(|value| value.only()) {
            uses.entry(message).or_default().extend(statement.action());
        }
    }
    uses
}

/// Sierra's interpreter refuses a game whose id is not the one that it knows.
fn is_game_id(uses: &[Use]) -> bool {
    uses.iter().any(|&(action, _)| action == Action::SetGameId)
}
