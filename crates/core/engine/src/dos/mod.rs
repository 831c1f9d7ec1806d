//! The saves of Sierra's DOS interpreter, whose files are named `SG.1` to `SG.12`.
//!
//! A save is a copy of some of that interpreter's memory, in five blocks. It has no screen: restoring
//! plays again the *script*, a list of what the room loaded and drew.

mod beside;
mod export;
mod file;
mod globals;
mod import;
mod items;
mod logics;
mod matching;
mod objects;
mod opening;
mod script;
mod transfer;

pub use beside::{SaveBeside, saves_beside};
pub use export::{export, file_name};
pub use file::is_save;
pub use import::{differences, import};
pub(crate) use script::ScriptEntry;

use daventry_formats::ResourceId;

/// Why a file cannot be restored.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("it is not a save of Sierra's DOS interpreter")]
    NotASave,
    #[error(
        "it was written by an interpreter other than Sierra's for DOS: its first block has \
         {0} bytes, which no known version's has"
    )]
    OtherInterpreter(usize),
    /// With the name of the block.
    #[error("it is cut short in its {0}")]
    CutShort(&'static str),
    #[error("it is damaged in its {0}")]
    Damaged(&'static str),
    /// With what shows that.
    #[error("it is a save of another game: {0}")]
    OtherGame(String),
    #[error("it is a save of another game or build: its room needs {0}, which this one lacks")]
    Lacking(ResourceId),
}

/// Why a moment of a game cannot be put into Sierra's format.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ExportError {
    #[error("this copy of the game is not for DOS")]
    OtherPlatform,
    #[error("the game has ended")]
    Ended,
    #[error(
        "logic {0} is part of the way through, which Sierra's format cannot hold; \
         close any window and save again"
    )]
    InLogic(u8),
    #[error("the text screen is showing, which Sierra's format cannot hold")]
    TextScreen,
    #[error("the room has a picture of 256 colours, which Sierra's format cannot hold")]
    Bitmap,
    #[error("the room has loaded and drawn more than the {0} entries of the game's script.size")]
    ScriptFull(usize),
    #[error("object {0} is on the screen, and past the last that OBJECT allows")]
    TooManyObjects(u8),
    #[error("string {slot} has text, and this version's saves have room for only {room} strings")]
    TooManyStrings { slot: u8, room: u8 },
    #[error("the game has no OBJECT file that Sierra's DOS interpreter can read")]
    NoItems,
}
