//! AGI's file formats: bytes to typed resources. Nothing here knows files or screens.
//!
//! Game data is untrusted, so every decoder returns a [`DecodeError`] instead of panicking, and
//! none allocates without bound. Text stays in the game's own bytes; [`CodePage`] converts it.

mod area;
pub mod bytecode;
mod code_page;
pub mod commands;
pub mod container;
pub mod encode;
mod error;
mod interpreter_text;
pub mod inventory;
pub mod letters;
pub mod logic;
pub mod message;
pub mod parser;
pub mod picture;
mod reader;
mod resource;
pub mod sound;
mod text;
mod text_file;
pub mod tune;
mod values;
pub mod view;
pub mod words;
pub mod wrapping;

pub use area::{Area, Point};
pub use code_page::{CodePage, UnknownCodePage};
pub use error::DecodeError;
pub use interpreter_text::{InterpreterText, InterpreterTexts};
pub use resource::{Kind, ResourceId};
pub use text::{TextKey, counted};
pub use text_file::{NotText, decode_text};
pub use values::{Direction, EGO, Flag, USUAL_HORIZON, Var};
