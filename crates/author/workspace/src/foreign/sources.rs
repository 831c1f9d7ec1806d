//! Which file is the source of which logic.

use std::collections::{BTreeMap, BTreeSet};

use daventry_formats::Kind;
use daventry_formats::logic::Logic;
use daventry_loader::Game;
use daventry_logic::{Diagnostic, Language};

use super::{Tool, agikit};
use crate::files::ProjectFiles;
use crate::layout::under;

/// Where sources are looked for, in this order.
const FOLDERS: [&str; 3] = ["src/", "source/", ""];

/// Whether a folder, whose entries have these names, holds sources. `list` gives those of one of them.
pub(super) fn are_among(names: &[String], list: impl Fn(&str) -> Vec<String>) -> bool {
    let holds_source = |name: &String| {
        FOLDERS.contains(&format!("{}/", name.to_ascii_lowercase()).as_str())
            && list(name).iter().any(|file| numbered(file, "").is_some())
    };
    names.iter().any(|name| numbered(name, "").is_some() || holds_source(name))
}

/// The number in `logic.007`, `logic7.txt` or `logic7.lgc`, and which of these forms it is.
fn numbered(path: &str, folder: &str) -> Option<(u8, usize)> {
    let file = under(folder, path)?;
    let mut forms = [("logic.", ""), ("logic", ".txt"), ("logic", ".lgc")].into_iter().enumerate();
    forms.find_map(|(form, (start, end))| Some((number_between(start, file, end)?, form)))
}

/// The number of a resource, in a path that has only `start` before it and `end` after, in any case.
pub(super) fn number_between(start: &str, path: &str, end: &str) -> Option<u8> {
    let rest = under(start, path)?;
    let (digits, after) = rest.split_at_checked(rest.len().checked_sub(end.len())?)?;
    digits.parse().ok().filter(|_| after.eq_ignore_ascii_case(end) && !digits.starts_with('+'))
}

/// The folder of the sources, as the start of a path.
pub(super) fn folder(files: &ProjectFiles, tool: &Tool) -> String {
    match tool {
        Tool::Agikit => return agikit::LOGICS.into(),
        Tool::Sierra => return "SRC/".into(),
        Tool::WinAgi(_) | Tool::AgiStudio => {}
    }
    if let Some(stated) = tool.wag().and_then(|wag| wag.get("resdir")) {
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
    tool: &Tool,
    volumes: Option<&Game>,
    problems: &mut Vec<Diagnostic>,
) -> BTreeMap<u8, String> {
    let mut sources = BTreeMap::new();
    for (number, paths) in candidates(files, folder, tool, volumes) {
        let texts: Vec<&str> = paths
            .into_iter()
            .filter(|path| may_be_source(files, path, volumes.is_some()))
            .collect();
        if let [used, other, ..] = texts[..] {
            let (used, other) = (files.shown(used), files.shown(other));
            problems.push(Diagnostic::warning(format!("logic {number} is {used}, not {other}")));
        }
        sources.extend(texts.first().map(|&path| (number, path.into())));
    }
    let stored = volumes.into_iter().flat_map(|game| game.listed(Kind::Logic));
    let absent = stored.filter(|number| !sources.contains_key(number));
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
    tool: &Tool,
    volumes: Option<&Game>,
) -> BTreeMap<u8, Vec<&'f str>> {
    // AGI Studio for Linux saves a `logic7.txt` that it has opened as `logic.007`.
    let number = |path| match files.language {
        Language::Fan => numbered(path, folder),
        Language::Sierra => Some((number_between("rm", under(folder, path)?, ".cg")?, 0)),
    };
    let mut by_number: Vec<_> =
        files.paths().filter_map(|path| Some((number(path)?, path))).collect();
    by_number.sort();
    let mut found = BTreeMap::<u8, Vec<&str>>::new();
    by_number
        .into_iter()
        .for_each(|((number, _), path)| found.entry(number).or_default().push(path));
    let Some(wag) = tool.wag() else { return found };

    // WinAGI leaves the source behind when a logic is removed from the game.
    let named = wag.ids.keys().filter(|id| id.kind == Kind::Logic).map(|id| id.number);
    let numbers: BTreeSet<u8> = match volumes {
        Some(game) => named.chain(game.listed(Kind::Logic)).collect(),
        None => (0..=u8::MAX).collect(),
    };
    let stated = wag.get("sourcefileext").map(|extension| extension.trim_start_matches('.'));
    let by_id = |number: u8| {
        let id = wag.id_of(Kind::Logic.id(number));
        let mut extensions = stated.into_iter().chain(["lgc", "cg", "txt"]);
        extensions.find_map(|extension| files.find(&format!("{folder}{id}.{extension}")))
    };
    let paths = |number| match by_id(number) {
        Some(path) => (number, vec![path]),
        None => (number, found.remove(&number).unwrap_or_default()),
    };
    numbers.into_iter().map(paths).collect()
}

/// Not if it is a compiled logic, which AGI Studio exports under such a name, nor if it is empty and
/// volumes can stand in. Compiling reports a file that cannot be read.
fn may_be_source(files: &ProjectFiles, path: &str, has_volumes: bool) -> bool {
    let is_empty = || files.source(path).is_ok_and(|source| source.text().trim().is_empty());
    !(files.bytes(path).is_ok_and(is_compiled) || (has_volumes && is_empty()))
}

pub(super) fn is_compiled(file: &[u8]) -> bool {
    let is_utf16 = matches!(file, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    !is_utf16 && Logic::decode(file, None).is_ok_and(|logic| logic.code.last() == Some(&0))
}
