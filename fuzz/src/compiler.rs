//! Source. The first byte chooses LOGIC text in either syntax, bytecode to decompile, or another file of a project.

use std::sync::LazyLock;

use daventry_formats::Kind;
use daventry_formats::logic::Logic;
use daventry_loader::{MemoryFiles, load};
use daventry_logic::{Conversion, Environment, NoIncludes, SourceFile, compile, decompile, format};
use daventry_workspace::build;

use crate::{Samples, pick, starter_project};

const SOURCE: u8 = 0;
const BYTECODE: u8 = 1;
const PROJECT: u8 = 2;
const SIERRA_SOURCE: u8 = 3;
const FOREIGN_PROJECT: u8 = 4;

/// Declares the commands, so that what follows it may compile.
const SIERRA_HEAD: &str = include_str!("../../crates/author/logic/tests/cases/sysdefs.cg");
const SIERRA_SAMPLES: [&str; 2] = [
    include_str!("../../crates/author/logic/tests/cases/room.cg"),
    include_str!("../../crates/author/logic/tests/cases/slips.cg"),
];

/// The files of Sierra's, agikit's and WinAGI 1's projects that have readers of their own.
const FOREIGN_PROJECTS: [&[(&str, &str)]; 3] = [
    &[
        ("SRC/RM0.CG", "%test said(WORDLIST) 14 if (said(see)) {}"),
        ("WORDS.TXT", ".d look 2 [ a comment\n.s see look\n.i the"),
        ("OBJECT.TXT", ".numani 16\n.obj 1, \"a \\\"key\\\"\", 255"),
    ],
    &[
        ("agikit-project.json", r#"{"agiVersion": {"major": 2, "minor": 936}}"#),
        ("src/words.txt", "2: look \"look at\""),
        ("src/object.json", r#"{"maxAnimatedObjects": 16, "objects": []}"#),
        (
            "src/pic/1.agipic",
            r#"{"commands": [{"type": "Fill", "startPositions": [{"x": 1, "y": 2}]}]}"#,
        ),
    ],
    &[("a.wag", "\0\0\0\x01\0xWINAGI v1.0     ")],
];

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
        [SIERRA_SOURCE, text @ ..] => sierra_source(&String::from_utf8_lossy(text)),
        [FOREIGN_PROJECT, kind, file, data @ ..] => {
            let project = pick(&FOREIGN_PROJECTS, *kind);
            let mut files: MemoryFiles =
                project.iter().map(|&(name, text)| (name.into(), text.into())).collect();
            files.insert(pick(project, *file).0.into(), data.into());
            _ = build(&files, "");
        }
        _ => {}
    }
}

/// There is a logic exactly when there is no error.
fn compiled(text: &str) -> Option<Logic> {
    logic_of(&SourceFile::new("fuzz.lgc", text))
}

fn logic_of(source: &SourceFile) -> Option<Logic> {
    let compiled = compile(source, &ENVIRONMENT, &NoIncludes);
    assert_eq!(compiled.logic.is_none(), compiled.diagnostics.iter().any(|each| each.is_error()));
    if let Some(last) = compiled.diagnostics.last() {
        last.render(false);
    }
    compiled.logic
}

/// Formatting keeps the meaning, and has nothing to do a second time.
fn tidied(source: &SourceFile) -> Option<Logic> {
    let logic = logic_of(source);
    if let Ok(tidy) = format(source) {
        assert_eq!(logic_of(&source.with_text(&tidy)), logic);
        assert_eq!(format(&source.with_text(&tidy)), Ok(tidy));
    }
    logic
}

fn logic_source(text: &str) {
    tidied(&SourceFile::new("fuzz.lgc", text)).iter().for_each(comes_back);
}

/// A declaration may give a command operands that it does not have, so a conversion may fail to
/// compile. `unpack` checks for that.
fn sierra_source(text: &str) {
    let sources = [SourceFile::new("fuzz.cg", [SIERRA_HEAD, text].concat())];
    if tidied(&sources[0]).is_some() {
        let conversion = Conversion::new(&sources, &ENVIRONMENT, &NoIncludes);
        compiled(&conversion.text(&sources[0], |_| None).unwrap());
    }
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
    seeds.extend(SIERRA_SAMPLES.map(|text| [&[SIERRA_SOURCE], text.as_bytes()].concat()));
    for (kind, project) in (0..).zip(FOREIGN_PROJECTS) {
        let files = (0..).zip(project);
        seeds.extend(
            files.map(|(file, (_, text))| {
                [&[FOREIGN_PROJECT, kind, file], text.as_bytes()].concat()
            }),
        );
    }
    for (file, name) in (0..).zip(PROJECT_FILES) {
        let (_, extension) = name.rsplit_once('.').unwrap();
        let alike = samples.with_extension(extension);
        seeds.extend(alike.map(|data| [&[PROJECT, file], data].concat()));
    }
    seeds
}
