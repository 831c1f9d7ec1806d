//! Source. The first byte chooses LOGIC text, bytecode to decompile, or another file of a project.

use std::sync::LazyLock;

use daventry_formats::Kind;
use daventry_formats::logic::Logic;
use daventry_loader::{MemoryFiles, load};
use daventry_logic::{Environment, NoIncludes, SourceFile, compile, decompile, format};
use daventry_workspace::build;

use crate::{Samples, pick, starter_project};

const SOURCE: u8 = 0;
const BYTECODE: u8 = 1;
const PROJECT: u8 = 2;

const PROJECT_FILES: [&str; 7] = [
    "daventry.toml",
    "items.txt",
    "words.txt",
    "logics/names.lgh",
    "pictures/001-orchard.pic",
    "sounds/001-chime.snd",
    "views/001-apple.view",
];

static ENVIRONMENT: LazyLock<Environment> = LazyLock::new(|| {
    let game = daventry_bundled::game().unwrap();
    Environment::new(&game.vocabulary, &game.inventory, game.profile.dialect, game.code_page)
});

/// Hardly any logic, so that the time goes to the file under test.
static SMALL_PROJECT: LazyLock<MemoryFiles> = LazyLock::new(|| {
    let mut files = starter_project();
    files.retain(|name, _| name == PROJECT_FILES[0]);
    files.insert("logics/000.lgc".into(), b"#include \"names.lgh\"\nreturn();".into());
    files.insert("logics/names.lgh".into(), Vec::new());
    files
});

pub fn check(input: &[u8]) {
    match input {
        [SOURCE, text @ ..] => logic_source(&String::from_utf8_lossy(text)),
        [BYTECODE, code @ ..] => comes_back(&Logic { code: code.into(), messages: Vec::new() }),
        [PROJECT, file, data @ ..] => project_file(pick(&PROJECT_FILES, *file), data),
        _ => {}
    }
}

/// There is a logic exactly when there is no error.
fn compiled(text: &str) -> Option<Logic> {
    let compiled = compile(&SourceFile::new("fuzz.lgc", text), &ENVIRONMENT, &NoIncludes);
    assert_eq!(compiled.logic.is_none(), compiled.diagnostics.iter().any(|each| each.is_error()));
    if let Some(last) = compiled.diagnostics.last() {
        last.render(false);
    }
    compiled.logic
}

/// Formatting keeps the meaning, and has nothing to do a second time.
fn logic_source(text: &str) {
    let formatted = |text: &str| format(&SourceFile::new("fuzz.lgc", text)).ok();
    let logic = compiled(text);
    if let Some(tidy) = formatted(text) {
        assert_eq!(compiled(&tidy), logic);
        assert_eq!(formatted(&tidy), Some(tidy));
    }
    logic.iter().for_each(comes_back);
}

fn comes_back(logic: &Logic) {
    let Ok(text) = decompile(1, logic, &ENVIRONMENT) else { return };
    let again = compiled(&text).unwrap_or_else(|| panic!("this does not compile:\n{text}"));
    assert_eq!(again.code, logic.code, "{text}");
    assert!(again.numbered_messages().eq(logic.numbered_messages()), "{text}");
}

/// A project that builds gives a sound game.
fn project_file(name: &str, data: &[u8]) {
    let mut files = SMALL_PROJECT.clone();
    files.insert(name.into(), data.into());
    if let Ok(mut built) = build(&files, "") {
        let game = load(&mut built.files, "", None).unwrap();
        assert_eq!(game.problems(), [""; 0]);
        assert_eq!(game.content_problems(), []);
    }
}

pub fn seeds(samples: &Samples) -> Vec<Vec<u8>> {
    let sources = samples.with_extension("lgc").chain(samples.with_extension("lgh"));
    let mut seeds: Vec<_> = sources.map(|text| [&[SOURCE], text].concat()).collect();
    for game in &samples.games {
        let numbers = game.readable(Kind::Logic).take(4);
        for logic in numbers.filter_map(|number| game.logic(number).ok()) {
            seeds.push([&[BYTECODE], &logic.code[..]].concat());
            let text = decompile(1, logic, &ENVIRONMENT);
            seeds.extend(text.map(|text| [&[SOURCE], text.as_bytes()].concat()));
        }
    }
    for (file, name) in (0..).zip(PROJECT_FILES) {
        let (_, extension) = name.rsplit_once('.').unwrap();
        let alike = samples.with_extension(extension);
        seeds.extend(alike.map(|data| [&[PROJECT, file], data].concat()));
    }
    seeds
}
