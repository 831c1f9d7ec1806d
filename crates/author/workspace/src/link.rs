//! A game between its sources and its files: where every kind of project ends up.

use std::collections::BTreeMap;

use daventry_formats::container::{Record, Storage};
use daventry_formats::encode::{self, Storing};
use daventry_formats::{Kind, ResourceId, TextKey};
use daventry_loader::{Game, Manifest, MemoryFiles, load};

use crate::{BuildError, Diagnostic, Settings};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unlinked {
    pub settings: Settings,
    /// Each resource's bytes. A logic's messages are in clear.
    pub resources: BTreeMap<ResourceId, Vec<u8>>,
    /// WORDS.TOK, OBJECT and whatever else lies beside the volumes.
    pub loose_files: MemoryFiles,
    pub warnings: Vec<Diagnostic>,
}

/// A game's files, ready to load or to write.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Linked {
    pub files: MemoryFiles,
    pub warnings: Vec<Diagnostic>,
}

impl Linked {
    pub fn load(&mut self) -> Result<Game, BuildError> {
        Ok(load(&mut self.files, "", None).map_err(Diagnostic::error)?)
    }
}

pub(crate) fn in_clear(kind: Kind, record: &Record, key: TextKey) -> Vec<u8> {
    let mut data = record.data.clone();
    if kind == Kind::Logic && record.storage != Storage::Lzw {
        encode::crypt_messages(&mut data, key);
    }
    data
}

impl Unlinked {
    /// All that can be read of a game. What cannot is named in the warnings.
    pub fn from_game(game: &Game) -> Self {
        let resources = game
            .resource_ids()
            .filter_map(|id| Some((id, in_clear(id.kind, game.record(id).ok()?, game.key))));
        Self {
            settings: Settings::of(game),
            resources: resources.collect(),
            loose_files: game.loose_files.clone(),
            warnings: game.problems().into_iter().map(Diagnostic::warning).collect(),
        }
    }

    /// Packs the resources into volumes, and adds the manifest.
    pub fn link(self) -> Result<Linked, BuildError> {
        let Self { settings, resources, loose_files: mut files, warnings } = self;
        let storing =
            Storing { container: settings.container, prefix: &settings.prefix, key: settings.key };
        files.extend(encode::volumes(&resources, storing).map_err(Diagnostic::error)?);
        files.insert(Manifest::FILE.into(), settings.manifest().encode());
        Ok(Linked { files, warnings })
    }
}
