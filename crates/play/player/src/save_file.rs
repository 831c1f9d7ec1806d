//! A save: the machine's state, with what tells whose it is.

use daventry_engine::BadState;
use daventry_loader::Identity;
use serde::{Deserialize, Serialize};

use crate::container::Container;

const SAVE: Container = Container { signature: b"Daventry save\x1a", format: 1 };
/// Both as a file and expanded. A real save expands to about 80 KiB.
pub const LARGEST_SAVE: usize = 4 << 20;

/// Why a file cannot be restored.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    #[error("it is not a Daventry save")]
    NotASave,
    #[error("it is in format {0}, which needs a newer Daventry")]
    Newer(u8),
    #[error("it is damaged or cut short")]
    Damaged,
    #[error("it cannot be read: {0}")]
    Unreadable(String),
    #[error("it is a save of another game, \"{0}\"")]
    OtherGame(String),
    #[error(transparent)]
    State(#[from] BadState),
    /// Why a save of Sierra's interpreter does not fit.
    #[error("{0}")]
    Dos(String),
}

/// The field names are the format's keys.
#[derive(Serialize, Deserialize)]
pub(crate) struct SaveFile {
    /// What the player called it.
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) id: Option<String>,
    pub(crate) build: u64,
    pub(crate) art: Vec<u64>,
    #[serde(with = "serde_bytes")]
    pub(crate) state: Vec<u8>,
    /// The slots of a player that keeps them in memory, each a save of its own.
    #[serde(with = "slots")]
    pub(crate) slots: Vec<(u8, Vec<u8>)>,
    /// In milliseconds since 1970, or zero if no clock was at hand.
    #[serde(default)]
    pub(crate) saved_at: u64,
    /// Ticks of play that led here.
    #[serde(default)]
    pub(crate) played: u64,
    /// The slot of the game's own Save that it is in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) slot: Option<u8>,
}

/// Each file is a byte string, not a list of numbers.
mod slots {
    use serde::{Deserialize, Deserializer, Serializer};
    use serde_bytes::{ByteBuf, Bytes};

    pub fn serialize<S: Serializer>(slots: &[(u8, Vec<u8>)], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(slots.iter().map(|(number, file)| (number, Bytes::new(file))))
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Vec<(u8, Vec<u8>)>, D::Error> {
        let slots = Vec::<(u8, ByteBuf)>::deserialize(from)?;
        Ok(slots.into_iter().map(|(number, file)| (number, file.into_vec())).collect())
    }
}

impl SaveFile {
    pub(crate) fn identity(&self) -> Identity {
        Identity { id: self.id.clone(), build: self.build, art: self.art.iter().copied().collect() }
    }

    pub(crate) fn encode(&self) -> Vec<u8> {
        SAVE.encode(self)
    }

    pub(crate) fn decode(file: &[u8]) -> Result<Self, SaveError> {
        SAVE.decode(file)
    }
}
