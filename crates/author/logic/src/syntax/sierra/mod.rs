//! Sierra's syntax, which `docs/sierra-syntax.md` describes. Blocks, conditions and calls are parsed
//! as in the fan syntax, and give the same tree.

mod directives;
mod statements;
mod tokens;

pub(super) use tokens::scan;
pub(crate) use tokens::{fan_string, number, word_of};
