//! The first half of a build: all but compiling the logics, so that an edit of one can skip it.

use std::collections::BTreeMap;
use std::mem::discriminant;
use std::sync::Arc;

use daventry_formats::ResourceId;
use daventry_formats::inventory::Inventory;
use daventry_formats::words::{EXTENDED_FILE, Vocabulary};
use daventry_logic::{Environment, SourceFile};

use crate::Unlinked;
use crate::foreign::Foreign;
use crate::layout::{OBJECT, WORDS};

pub(crate) struct Plan {
    /// What needs no compiler. Errors are among its warnings.
    pub game: Unlinked,
    pub vocabulary: Vocabulary,
    pub inventory: Inventory,
    pub environment: Arc<Environment>,
    /// What the environment's own names were made from.
    pub names: Vec<String>,
    /// The path of each resource that has a file of its own.
    pub paths: BTreeMap<ResourceId, String>,
    /// The path of each logic that is to be compiled.
    pub logics: BTreeMap<u8, String>,
    pub words: Option<SourceFile>,
    pub items: Option<SourceFile>,
    pub foreign: Option<Foreign>,
}

impl Plan {
    /// Whether one text gives the same logic under both.
    pub fn compiles_like(&self, other: &Self) -> bool {
        let (game, theirs) = (&self.game, &other.game);
        let has_same_tool = match (&self.foreign, &other.foreign) {
            (None, None) => true,
            // Whether a source is a leftover depends on the volumes.
            (Some(one), Some(other)) => {
                discriminant(&one.tool) == discriminant(&other.tool)
                    && game.resources == theirs.resources
            }
            (Some(_), None) | (None, Some(_)) => false,
        };
        has_same_tool
            && (&game.settings, &self.names) == (&theirs.settings, &other.names)
            && [WORDS, EXTENDED_FILE, OBJECT]
                .iter()
                .all(|&it| game.loose_files.get(it) == theirs.loose_files.get(it))
    }

    pub fn is_like(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || (&self.game, &self.paths, &self.words) == (&other.game, &other.paths, &other.words)
    }
}
