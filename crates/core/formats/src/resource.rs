use std::fmt;

use serde::{Deserialize, Serialize};

/// The four kinds of resource, in the order of a version 3 directory.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(tag = "is", rename_all = "lowercase")]
pub enum Kind {
    Logic,
    Picture,
    View,
    Sound,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Logic, Self::Picture, Self::View, Self::Sound];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Logic => "logic",
            Self::Picture => "picture",
            Self::View => "view",
            Self::Sound => "sound",
        }
    }

    /// The file that lists resources of this kind in a version 2 game.
    pub const fn directory_file(self) -> &'static str {
        match self {
            Self::Logic => "LOGDIR",
            Self::Picture => "PICDIR",
            Self::View => "VIEWDIR",
            Self::Sound => "SNDDIR",
        }
    }

    pub const fn id(self, number: u8) -> ResourceId {
        ResourceId { kind: self, number }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ResourceId {
    pub kind: Kind,
    pub number: u8,
}

impl fmt::Display for ResourceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind.name(), self.number)
    }
}
