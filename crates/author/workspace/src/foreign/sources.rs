//! Which file is the source of which logic.

use std::collections::{BTreeMap, BTreeSet};

use daventry_formats::Kind;
use daventry_formats::logic::Logic;
use daventry_loader::{Game, game_folders};
use daventry_logic::Diagnostic;

use super::wag::Wag;
use crate::files::ProjectFiles;

/// Where sources are looked for, in this order.
const FOLDERS: [&str; 3] = ["src/", "source/", ""];

pub(super) fn is_wag(path: &str) -> bool {
    path.to_ascii_lowercase().ends_with(".wag") && !path.starts_with('.')
}

/// Whether a folder, whose entries have these names, is a project. `list` gives those of one of them.
pub(crate) fn is_project(names: &[String], list: impl Fn(&str) -> Vec<String>) -> bool {
    let holds_source = |name: &String| {
        FOLDERS.contains(&format!("{}/", name.to_ascii_lowercase()).as_str())
            && list(name).iter().any(|file| numbered(file, "").is_some())
    };
    let has_sources =
        || names.iter().any(|name| numbered(name, "").is_some() || holds_source(name));
    names.iter().any(|name| is_wag(name)) || (!game_folders(names).is_empty() && has_sources())
}

/// The number in `logic.007`, `logic7.txt` or `logic7.lgc`, and which of these forms it is.
fn numbered(path: &str, folder: &str) -> Option<(u8, usize)> {
    let path = path.to_ascii_lowercase();
    let rest = path.strip_prefix(&folder.to_ascii_lowercase())?.strip_prefix("logic")?;
    let forms = [rest.strip_prefix('.'), rest.strip_suffix(".txt"), rest.strip_suffix(".lgc")];
    let number = |digits: &str| digits.parse().ok().filter(|_| !digits.starts_with('+'));
    forms.into_iter().enumerate().find_map(|(form, digits)| Some((number(digits?)?, form)))
}

/// The folder of the sources, as the start of a path.
pub(super) fn folder(files: &ProjectFiles, wag: Option<&Wag>) -> String {
    if let Some(stated) = wag.and_then(|wag| wag.get("resdir")) {
        let parts = stated.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
        return parts.flat_map(|part| [part, "/"]).collect();
    }
    let holds_sources = |folder: &&str| files.paths().any(|path| numbered(path, folder).is_some());
    FOLDERS.into_iter().find(holds_sources).unwrap_or(FOLDERS[0]).into()
}

/// The path of each logic that has a source.
pub(super) fn find(
    files: &ProjectFiles,
    folder: &str,
    wag: Option<&Wag>,
    game: &Game,
    problems: &mut Vec<Diagnostic>,
) -> BTreeMap<u8, String> {
    let mut sources = BTreeMap::new();
    for (number, paths) in candidates(files, folder, wag, game) {
        let texts: Vec<&str> =
            paths.into_iter().filter(|path| may_be_source(files, path)).collect();
        if let [used, other, ..] = texts[..] {
            let (used, other) = (files.shown(used), files.shown(other));
            problems.push(Diagnostic::warning(format!("logic {number} is {used}, not {other}")));
        }
        sources.extend(texts.first().map(|&path| (number, path.into())));
    }
    let absent = game.listed(Kind::Logic).filter(|number| !sources.contains_key(number));
    let absent: Vec<_> = absent.map(|number| number.to_string()).collect();
    if !absent.is_empty() {
        let (folder, absent) = (files.shown(folder), absent.join(", "));
        let message =
            format!("logics with no source in {folder} are taken from the volumes: {absent}");
        problems.push(Diagnostic::warning(message));
    }
    sources
}

/// The files that may hold each logic, the likeliest first.
fn candidates<'f>(
    files: &'f ProjectFiles,
    folder: &str,
    wag: Option<&Wag>,
    game: &Game,
) -> BTreeMap<u8, Vec<&'f str>> {
    // AGI Studio for Linux saves a `logic7.txt` that it has opened as `logic.007`.
    let mut by_number: Vec<_> =
        files.paths().filter_map(|path| Some((numbered(path, folder)?, path))).collect();
    by_number.sort();
    let mut found = BTreeMap::<u8, Vec<&str>>::new();
    by_number
        .into_iter()
        .for_each(|((number, _), path)| found.entry(number).or_default().push(path));
    let Some(wag) = wag else { return found };

    // WinAGI leaves the source behind when a logic is removed from the game.
    let named = wag.ids.keys().filter(|id| id.kind == Kind::Logic).map(|id| id.number);
    let numbers: BTreeSet<u8> = named.chain(game.listed(Kind::Logic)).collect();
    let stated = wag.get("sourcefileext").map(|extension| extension.trim_start_matches('.'));
    let by_id = |number: u8| {
        let id = wag.id_of(Kind::Logic.id(number));
        let mut extensions = stated.into_iter().chain(["lgc", "txt"]);
        extensions.find_map(|extension| files.find(&format!("{folder}{id}.{extension}")))
    };
    let paths = |number| match by_id(number) {
        Some(path) => (number, vec![path]),
        None => (number, found.remove(&number).unwrap_or_default()),
    };
    numbers.into_iter().map(paths).collect()
}

/// Not if it is empty, nor a compiled logic, which AGI Studio exports under such a name. Compiling
/// reports a file that cannot be read.
fn may_be_source(files: &ProjectFiles, path: &str) -> bool {
    !files.bytes(path).is_ok_and(is_compiled)
        && !files.source(path).is_ok_and(|source| source.text().trim().is_empty())
}

fn is_compiled(file: &[u8]) -> bool {
    let is_utf16 = matches!(file, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    !is_utf16 && Logic::decode(file, None).is_ok_and(|logic| logic.code.last() == Some(&0))
}
