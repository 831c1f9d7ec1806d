//! What an editor needs to know of source text. All of it works on broken source.

pub use crate::compile::{Definition, Meaning, Scope, noun};
pub use crate::syntax::lossless::{
    Class, Command, Lexeme, Node, NodeKind, Parameter, Role, Syntax,
};
pub use crate::text::quoted;
