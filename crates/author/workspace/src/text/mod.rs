//! The text formats of pictures, views, sounds, words and items, a file at a time.

pub(crate) mod items;
pub mod lines;
pub(crate) mod picture;
pub(crate) mod sheet;
pub(crate) mod sound;
mod tokens;
pub(crate) mod view;
pub(crate) mod words;

use daventry_formats::CodePage;
use daventry_formats::inventory::Item;
use daventry_formats::sound::Sound;
use daventry_formats::view::View;
use daventry_formats::words::Vocabulary;
use daventry_logic::{Diagnostic, SourceFile};

pub use self::items::{item_code, place_of_item};
pub use self::picture::{PictureStatement, enclosed_area, inside_of, picture_text};
pub use self::sound::{NAMED_KEYS, NOTES_ON_A_LINE, NoteText, find_notes, sound_text};
pub use self::view::{SheetTooLarge, ViewSource, view_source};
pub use self::words::word_code;
use crate::{BuildError, Settings};

fn checked<T>(read: impl FnOnce(&mut Vec<Diagnostic>) -> T) -> Result<T, BuildError> {
    let mut problems = Vec::new();
    let value = read(&mut problems);
    BuildError::check(problems).and(Ok(value))
}

/// `name` is the project's title if it states none.
pub fn read_settings(source: &SourceFile, name: &str) -> Result<Settings, BuildError> {
    Ok(crate::settings::read(source, name)?.0)
}

/// A picture's bytes, and what each statement built.
pub fn read_picture(source: &SourceFile) -> Result<(Vec<u8>, Vec<PictureStatement>), BuildError> {
    checked(|problems| picture::read_by_statement(source, problems))
}

pub fn read_view(
    source: &SourceFile,
    sheet: Option<&[u8]>,
    page: CodePage,
) -> Result<View, BuildError> {
    checked(|problems| view::read(source, sheet, page, problems))
}

pub fn read_sound(source: &SourceFile) -> Result<Sound, BuildError> {
    checked(|problems| sound::read(source, problems))
}

pub fn read_words(source: &SourceFile) -> Result<Vocabulary, BuildError> {
    checked(|problems| words::read(source, problems))
}

pub fn read_items(source: &SourceFile, page: CodePage) -> Result<Vec<Item>, BuildError> {
    checked(|problems| items::read(source, page, problems))
}
