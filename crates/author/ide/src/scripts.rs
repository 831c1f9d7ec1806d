//! The uses of names, items and words in a project's tests, and in the ending that its settings name.

use daventry_workspace::{Build, Ending};

use crate::Edit;

/// `find` is given the words of each line, and gives the first and the last of each run to replace.
fn edits(build: &Build, text: &str, find: impl Fn(&[&str]) -> Vec<(usize, usize)>) -> Vec<Edit> {
    let paths = build.paths().filter(|path| path.to_ascii_lowercase().ends_with(".play"));
    let mut edits = Vec::new();
    for source in paths.filter_map(|path| build.source(path)) {
        for line in source.text().lines() {
            let words: Vec<_> = line.split_whitespace().collect();
            for (first, last) in find(&words) {
                let mut edit = Edit::of_slice(&source, words[first], text);
                edit.place.span.end = Edit::of_slice(&source, words[last], text).place.span.end;
                edits.push(edit);
            }
        }
    }
    edits.retain(|edit| edit.place.text() != text);
    edits
}

fn is_among(word: &str, choices: &[&str]) -> bool {
    choices.iter().any(|choice| choice.eq_ignore_ascii_case(word))
}

/// The indexes of the words that follow one of these subjects of a condition or a `set`.
fn operands(words: &[&str], subjects: &[&str]) -> std::ops::Range<usize> {
    let at = 1 + usize::from(words.get(1).is_some_and(|it| is_among(it, &["not"])));
    if words.len() <= at
        || !is_among(words[0], &["expect", "until", "set"])
        || !is_among(words[at], subjects)
    {
        return 0..0;
    }
    let is_after = |word: &&str| word.starts_with('#') || is_among(word, &["within"]);
    at + 1..words.iter().position(is_after).unwrap_or(words.len())
}

/// The settings have been read, so the line with this key and value is the ending's.
fn ending_edit(build: &Build, ending: &Ending, new: &str) -> Option<Edit> {
    let source = build
        .source("daventry.toml")
        .filter(|_| build.settings().ending.as_ref() == Some(ending))?;
    let (key, old) = match ending {
        Ending::Flag(name) => ("flag", name.clone()),
        Ending::Room(room) => ("room", room.to_string()),
    };
    let value = source.text().lines().find_map(|line| {
        let (before, after) = line.split('#').next()?.rsplit_once('=')?;
        let start = after.find(&old).filter(|_| before.trim_end().ends_with(key))?;
        Some(&after[start..start + old.len()])
    });
    Some(Edit::of_slice(&source, value?, new))
}

pub(crate) fn name_edits(build: &Build, old: &str, new: &str) -> Vec<Edit> {
    let mut found = edits(build, new, |words| {
        let operands = operands(words, &["room", "score", "var", "flag", "ego"]);
        operands
            .filter(|&at| words[at].to_lowercase() == old.to_lowercase())
            .map(|at| (at, at))
            .collect()
    });
    found.extend(ending_edit(build, &Ending::Flag(old.into()), new));
    found
}

pub(crate) fn room_edits(build: &Build, old: u8, new: u8) -> Vec<Edit> {
    let mut found = edits(build, &new.to_string(), |words| {
        let only = operands(words, &["room"]).take(1);
        only.filter(|&at| words[at].parse() == Ok(old)).map(|at| (at, at)).collect()
    });
    found.extend(ending_edit(build, &Ending::Room(old), &new.to_string()));
    found
}

pub(crate) fn item_edits(build: &Build, old: &str, new: &str) -> Vec<Edit> {
    edits(build, new, |words| {
        let name = operands(words, &["has"]);
        let is_old =
            words[name.clone()].join(" ").trim_matches('"').to_lowercase() == old.to_lowercase();
        if is_old && !name.is_empty() { vec![(name.start, name.end - 1)] } else { Vec::new() }
    })
}

/// The parser takes the longest entry that fits, so a word inside another entry is not a use.
pub(crate) fn word_edits(build: &Build, old: &str, new: &str) -> Vec<Edit> {
    edits(build, new, |words| {
        let (mut found, mut at) = (Vec::new(), 1);
        while at < words.len() && is_among(words[0], &["type", "do"]) {
            let phrase = |end: usize| words[at..end].join(" ").to_lowercase();
            let is_entry =
                |&end: &usize| build.vocabulary().group_of(phrase(end).as_bytes()).is_some();
            let end = (at + 1..=words.len()).rev().find(is_entry).unwrap_or(at + 1);
            if phrase(end).eq_ignore_ascii_case(old) {
                found.push((at, end - 1));
            }
            at = end;
        }
        found
    })
}
