//! All of another tool's game that needs no compiler.

use std::collections::BTreeMap;

use daventry_formats::inventory::Inventory;
use daventry_formats::words::Vocabulary;
use daventry_formats::{ResourceId, encode};
use daventry_loader::Game;
use daventry_logic::Diagnostic;

use crate::files::ProjectFiles;
use crate::layout::{OBJECT, WORDS};
use crate::{Settings, Unlinked};

pub(super) struct Assets {
    /// Errors are among its warnings.
    pub game: Unlinked,
    pub vocabulary: Vocabulary,
    pub inventory: Inventory,
    /// The path of each resource that is taken from a file of its own.
    pub paths: BTreeMap<ResourceId, String>,
}

impl Assets {
    pub fn new(settings: Settings) -> Self {
        let (resources, loose_files, warnings, vocabulary, inventory, paths) = Default::default();
        let game = Unlinked { settings, resources, loose_files, warnings };
        Self { game, vocabulary, inventory, paths }
    }

    pub fn of_volumes(game: &Game) -> Self {
        let (vocabulary, inventory) = (game.vocabulary.clone(), game.inventory.clone());
        Self { game: Unlinked::from_game(game), vocabulary, inventory, paths: BTreeMap::new() }
    }

    pub fn add(&mut self, id: ResourceId, path: &str, data: Result<Vec<u8>, Diagnostic>) {
        match data {
            Ok(data) => _ = self.game.resources.insert(id, data),
            Err(problem) => self.game.warnings.push(problem),
        }
        self.paths.insert(id, path.into());
    }

    /// `path` is the file that the words were read from.
    pub fn set_words(
        &mut self,
        files: &ProjectFiles,
        path: &str,
        vocabulary: Vocabulary,
    ) -> Result<(), Diagnostic> {
        let file = encode::words(vocabulary.words()).map_err(|error| files.error(path, error))?;
        self.game.loose_files.insert(WORDS.into(), file);
        self.vocabulary = vocabulary;
        Ok(())
    }

    pub fn set_items(
        &mut self,
        files: &ProjectFiles,
        path: &str,
        inventory: Inventory,
    ) -> Result<(), Diagnostic> {
        let file = encode::inventory(&inventory, self.game.settings.key);
        self.game.loose_files.insert(OBJECT.into(), file.map_err(|it| files.error(path, it))?);
        self.inventory = inventory;
        Ok(())
    }
}
