//! A folder laid out as Sierra's were, which `docs/sierra-syntax.md` describes.

mod items;
mod words;

use daventry_formats::inventory::Inventory;
use daventry_formats::words::Vocabulary;
use daventry_logic::{Diagnostic, Language};

use super::Tool;
use super::assets::Assets;
use super::sources::number_between;
use crate::files::ProjectFiles;
use crate::layout::{OBJECT, WORDS};

/// Every game has it.
pub(super) const FIRST_SOURCE: &str = "SRC/RM0.CG";

pub(super) fn is_source(path: &str) -> bool {
    number_between("src/rm", path, ".cg").is_some()
}

/// Reads the words and the items. Their text counts before the files that Sierra's tools made from it.
pub(super) fn read_lists(
    files: &ProjectFiles,
    tool: &Tool,
    assets: &mut Assets,
) -> Result<(), Diagnostic> {
    let find = |name: &str| files.find(name).or_else(|| files.find(&format!("SRC/{name}")));
    let text = |name| find(name).filter(|_| tool.language() == Language::Sierra);
    let settings = assets.game.settings.clone();

    if let Some(path) = text("WORDS.TXT") {
        let vocabulary = words::read(&files.source(path)?, &mut assets.game.warnings);
        assets.set_words(files, path, vocabulary)?;
    } else {
        let path = find(WORDS).ok_or_else(|| missing(files, tool, WORDS, "WORDS.TXT"))?;
        let vocabulary = Vocabulary::decode(files.bytes(path)?);
        assets.set_words(files, path, vocabulary.map_err(|error| files.error(path, error))?)?;
    }

    if let Some(path) = text("OBJECT.TXT") {
        let source = files.source(path)?;
        let inventory = items::read(&source, settings.code_page, &mut assets.game.warnings);
        assets.set_items(files, path, inventory)
    } else {
        let path = find(OBJECT).ok_or_else(|| missing(files, tool, OBJECT, "OBJECT.TXT"))?;
        let inventory = Inventory::decode(files.bytes(path)?, settings.key);
        assets.set_items(files, path, inventory.map_err(|error| files.error(path, error))?)
    }
}

fn missing(files: &ProjectFiles, tool: &Tool, made: &str, text: &str) -> Diagnostic {
    let (volume, made) = (files.shown("VOL.0"), files.shown(made));
    Diagnostic::error(match tool.language() {
        Language::Sierra => format!("there is no {made}, and no {text} to make it from"),
        Language::Fan => format!(
            "there is no {volume}, and no {made}: the project needs the game's own files, which \
             hold its words, items, pictures, views and sounds"
        ),
    })
}
