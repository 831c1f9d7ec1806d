#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "the samples are files")]

//! What the tests share. Each test file uses a part of it.
#![allow(dead_code)]

use std::fs::{self, File};
use std::path::Path;

use daventry_formats::CodePage;
use daventry_formats::commands::Dialect;
use daventry_formats::inventory::{Inventory, Item};
use daventry_formats::logic::Logic;
use daventry_formats::words::{Group, Vocabulary, Word};
use daventry_loader::{Archive, Game, MemoryFiles, load};
use daventry_logic::{Compiled, Environment, NoIncludes, SourceFile, compile};

/// A few words and items, with a word in two groups and two items of one name.
pub fn environment() -> Environment {
    let words = [("a", 0), ("examine", 2), ("look", 2), ("tree", 3), ("on", 4), ("on", 5)];
    let words = words.map(|(text, group)| Word { text: text.into(), group: Group(group) });
    let items = ["?", "Brass Key", "lamp", "lamp"].map(|name| Item { name: name.into(), room: 0 });
    let inventory = Inventory { items: items.into(), ..Inventory::default() };
    let vocabulary = Vocabulary::new(words.into());
    Environment::new(&vocabulary, &inventory, Dialect::default(), CodePage::Dos437)
}

pub fn attempt(text: &str) -> Compiled {
    compile(&SourceFile::new("test.lgc", text), &environment(), &NoIncludes)
}

pub fn logic_of(compiled: Compiled) -> Logic {
    let report: Vec<_> = compiled.diagnostics.iter().map(ToString::to_string).collect();
    compiled.logic.unwrap_or_else(|| panic!("{}", report.join("\n")))
}

/// Numbers past the last message that has a text are not kept, as nothing can tell them apart.
pub fn trimmed(logic: &Logic) -> Logic {
    let count = logic.messages.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    Logic { code: logic.code.clone(), messages: logic.messages[..count].into() }
}

pub fn game_in_folder(folder: &Path) -> Game {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mut files: MemoryFiles = entries
        .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap()))
        .collect();
    load(&mut files, "game", None).unwrap()
}

pub fn game_in_zip(zip: &Path) -> Game {
    load(&mut Archive::new(File::open(zip).unwrap()).unwrap(), "game", None).unwrap()
}

/// Compares a file of this crate's with what it should hold, or with `DAVENTRY_REFRESH` writes it.
#[track_caller]
pub fn assert_fresh(path: &str, expected: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("DAVENTRY_REFRESH").is_some() {
        fs::write(&file, expected).unwrap();
    }
    let present = fs::read_to_string(file).unwrap_or_default().replace("\r\n", "\n");
    assert!(present == expected, "{path} is stale; DAVENTRY_REFRESH=1 makes it:\n{expected}");
}
