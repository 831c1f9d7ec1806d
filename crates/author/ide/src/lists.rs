//! Words and items: adding them, and giving them other names.

use daventry_check::place_of_word;
use daventry_formats::commands::Operand;
use daventry_logic::SourceFile;
use daventry_logic::editing::{Meaning, quoted};
use daventry_workspace::Build;
use daventry_workspace::text::{place_of_item, read_words, word_code};

use crate::respell::respell;
use crate::{Edit, scripts};

const NO_LIST: &str = "this project has no list of them as text";

/// The edits to each `said` that has this very word, and to the tests that type it. Its synonyms stay.
pub fn word_edits(build: &Build, old: &str, new: &str) -> Vec<Edit> {
    let mut edits = respell(build, &quoted(new), |scope, terms, index| {
        let is_old = |meaning| matches!(meaning, Meaning::Text(it) if it.eq_ignore_ascii_case(old));
        terms[index].is_in_said() && scope.meaning(terms[index].text).is_some_and(is_old)
    });
    edits.extend(scripts::word_edits(build, old, new));
    edits
}

/// The edits to each command and test that has an item by its name.
pub fn item_edits(build: &Build, item: u8, new: &str) -> Result<Vec<Edit>, String> {
    let mut edits = respell(build, &quoted(new), |scope, terms, index| {
        let is_item =
            |meaning| matches!(meaning, Meaning::Text(it) if scope.item(&it) == Some(item));
        terms[index].operand() == Some(Operand::Item)
            && scope.meaning(terms[index].text).is_some_and(is_item)
    });
    if let Some(old) = build.inventory().items.get(usize::from(item)) {
        edits.extend(scripts::item_edits(
            build,
            &build.settings().code_page.decode(&old.name),
            new,
        ));
    }
    // Of items with one name, logics can have only the first.
    match item_named(build, new).filter(|&other| other != usize::from(item) && new != "?") {
        Some(other) => Err(format!("item {other} has that name already")),
        None if new == "?" && !edits.is_empty() => Err("logics use this item by its name".into()),
        None => Ok(edits),
    }
}

fn item_named(build: &Build, name: &str) -> Option<usize> {
    let page = build.settings().code_page;
    let mut items = build.inventory().items.iter();
    items.position(|item| page.decode(&item.name).to_lowercase() == name.to_lowercase())
}

/// A word that the vocabulary can take and lacks, as its file would have it.
fn new_word(build: &Build, word: &str) -> Result<String, String> {
    if build.vocabulary().group_of(word.as_bytes()).is_some() {
        return Err(format!("the vocabulary has {} already", quoted(word)));
    }
    let code = if word.is_ascii() { word_code(word) } else { quoted(word) };
    match read_words(&SourceFile::new("", &code)) {
        Ok(_) => Ok(code),
        Err(error) => Err(error.errors().map(|it| it.message.as_str()).collect()),
    }
}

fn new_item(build: &Build, name: &str) -> Result<String, String> {
    let page = build.settings().code_page;
    match page.encode(name) {
        Ok(bytes) if bytes.is_empty() => Err("an item needs a name".into()),
        Ok(bytes) => Ok(daventry_logic::quote(&bytes, page)),
        Err(character) => Err(format!("code page {} has no {character:?}", page.number())),
    }
}

pub(crate) fn rename_word(build: &Build, old: &str, new: &str) -> Result<Vec<Edit>, String> {
    let (old, new) = (old.to_lowercase(), new.to_lowercase());
    let place = place_of_word(&old, build.words().ok_or(NO_LIST)?);
    let place = place.ok_or_else(|| format!("the vocabulary has no word {}", quoted(&old)))?;
    let mut edits = vec![Edit { place, text: new_word(build, &new)? }];
    edits.extend(word_edits(build, &old, &new));
    Ok(edits)
}

pub(crate) fn rename_item(build: &Build, item: u8, new: &str) -> Result<Vec<Edit>, String> {
    let place = place_of_item(build.items().ok_or(NO_LIST)?, build.settings().code_page, item);
    let place = place.ok_or_else(|| format!("the game has no item {item}"))?;
    let mut edits = vec![Edit { place, text: new_item(build, new)? }];
    edits.extend(item_edits(build, item, new)?);
    Ok(edits)
}

/// As a group of its own. `None` if it is there, or cannot be.
pub(crate) fn add_word(build: &Build, word: &str) -> Option<Edit> {
    let code = new_word(build, &word.to_lowercase()).ok()?;
    Some(Edit::lines_before(build.words()?, usize::MAX, &code))
}

/// `None` if it is there, or cannot be.
pub(crate) fn add_item(build: &Build, name: &str) -> Option<Edit> {
    let number = u8::try_from(build.inventory().items.len()).ok()?;
    let code = new_item(build, name).ok().filter(|_| item_named(build, name).is_none())?;
    Some(Edit::lines_before(build.items()?, usize::MAX, &format!("{number} {code}")))
}
