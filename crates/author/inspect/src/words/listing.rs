//! The vocabulary by group, whole or in part.

use std::collections::{BTreeMap, BTreeSet};

use daventry_formats::counted;
use daventry_formats::words::{Group, Word};
use serde_json::{Value, json};

use super::concordance::{Phrase, meaning};
use super::{Answer, Concordance};
use crate::prose::{joined, numbered};
use crate::table::Table;

/// The most phrases that one cell of a spreadsheet lists. Excel's cells end at 32,767 characters.
const MOST_PHRASES_IN_CELL: usize = 500;

/// Which groups to list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Query {
    All,
    /// The groups of this word.
    Word(String),
    /// The groups with a word that starts so.
    Prefix(String),
    Group(u16),
    /// The groups that no logic tests.
    Unused,
}

/// A group and its uses.
struct Entry<'a> {
    group: Group,
    words: &'a [String],
    phrases: Vec<(&'a Phrase, &'a BTreeSet<u8>)>,
    logics: BTreeSet<u8>,
}

impl Entry<'_> {
    fn is_unused(&self) -> bool {
        self.phrases.is_empty() && meaning(self.group).is_none()
    }
}

impl Concordance {
    /// JSON and CSV always have the phrases; the text has them `with_phrases`.
    pub fn list(&self, query: &Query, with_phrases: bool) -> Answer {
        let mut entries = self.entries();
        let is_wanted = self.filter(query);
        let words: Vec<&Word> =
            self.vocabulary.words().iter().filter(|word| is_wanted(word)).collect();
        let found: BTreeSet<Group> = words.iter().map(|word| word.group).collect();
        entries.retain(|group, _| {
            found.contains(group) || [Query::All, Query::Group(group.0)].contains(query)
        });
        let failure = self.failure(query, entries.is_empty());
        let mut lines: Vec<String> =
            entries.values().map(|entry| self.entry_text(entry, with_phrases)).collect();
        lines.extend(self.summary(query, words.len(), &entries).filter(|_| failure.is_none()));
        let groups: Vec<Value> = entries.values().map(|entry| self.entry_json(entry)).collect();
        let pairs = words.iter().map(|word| json!({"word": word.text, "group": word.group.0}));
        Answer {
            text: lines.join("\n"),
            json: json!({"words": pairs.collect::<Vec<_>>(), "groups": groups}),
            csv: self.table(&words, &entries).to_csv(),
            failure,
        }
    }

    pub(super) fn filter(&self, query: &Query) -> impl Fn(&Word) -> bool {
        let entries = self.entries();
        move |word| match query {
            Query::All => true,
            Query::Word(text) => word.text.trim().eq_ignore_ascii_case(text.trim()),
            Query::Prefix(start) => {
                word.text.to_ascii_lowercase().starts_with(&start.to_ascii_lowercase())
            }
            Query::Group(number) => word.group.0 == *number,
            Query::Unused => self.phrases.is_some() && entries[&word.group].is_unused(),
        }
    }

    fn entries(&self) -> BTreeMap<Group, Entry<'_>> {
        let entry = |(&group, words)| {
            let words = Vec::as_slice(words);
            (group, Entry { group, words, phrases: Vec::new(), logics: BTreeSet::new() })
        };
        let mut entries: BTreeMap<_, _> = self.groups.iter().map(entry).collect();
        for (phrase, logics) in self.tests() {
            for group in BTreeSet::from_iter(phrase) {
                entries.entry(*group).and_modify(|entry| {
                    entry.phrases.push((phrase, logics));
                    entry.logics.extend(logics);
                });
            }
        }
        entries
    }

    pub(super) fn failure(&self, query: &Query, is_empty: bool) -> Option<String> {
        match query {
            Query::Unused if self.phrases.is_none() => {
                Some("only a game's logics can tell which words are unused; name the game".into())
            }
            Query::Word(word) if is_empty => Some(format!("the vocabulary has no word {word:?}")),
            Query::Prefix(start) if is_empty => Some(format!("no word starts with {start:?}")),
            Query::Group(group) if is_empty => Some(format!("there is no group {group}")),
            _ => None,
        }
    }

    fn summary(
        &self,
        query: &Query,
        words: usize,
        entries: &BTreeMap<Group, Entry<'_>>,
    ) -> Option<String> {
        let groups = entries.values().filter(|entry| !entry.words.is_empty()).count();
        let total = format!("{} in {}", counted(words, "word"), counted(groups, "group"));
        let unused = entries.values().filter(|entry| entry.is_unused()).count();
        let gap = if entries.is_empty() { "" } else { "\n" };
        match query {
            Query::All if self.phrases.is_none() => Some(format!("{gap}{total}")),
            Query::All => Some(format!("{gap}{total}; {} never tested", counted(unused, "group"))),
            Query::Unused => Some(format!("{gap}{total} that no logic tests")),
            _ => None,
        }
    }

    fn entry_text(&self, entry: &Entry<'_>, with_phrases: bool) -> String {
        let words = match entry.words {
            [] => "(no words)".into(),
            words => joined(words.iter().map(|word| shown(word)), ", "),
        };
        let note = match (meaning(entry.group), entry.logics.len()) {
            (Some(meaning), _) => format!("  [{meaning}]"),
            _ if self.phrases.is_none() => String::new(),
            (_, 0) => "  [never tested]".into(),
            _ if with_phrases => String::new(),
            (_, 1..=6) => format!("  [{}]", numbered("logic", entry.logics.iter().copied())),
            (_, many) => format!("  [{many} logics]"),
        };
        let mut text = format!("{:>5}  {words}{note}", entry.group.0);
        if with_phrases {
            text.push_str(&self.phrase_lines(&entry.phrases, 9));
        }
        text
    }

    /// Each after a line break, in alphabetical order, with the logics in a column.
    pub(super) fn phrase_lines(&self, tests: &[(&Phrase, &BTreeSet<u8>)], indent: usize) -> String {
        let mut tests: Vec<_> =
            tests.iter().map(|(phrase, logics)| (self.spell(phrase), *logics)).collect();
        tests.sort();
        let width = tests.iter().map(|(text, _)| text.len()).max().unwrap_or(0).min(40);
        let line = |(text, logics): &(String, &BTreeSet<u8>)| {
            let logics = numbered("logic", logics.iter().copied());
            format!("\n{:indent$}{text:width$}  {logics}", "")
        };
        tests.iter().map(line).collect()
    }

    fn entry_json(&self, entry: &Entry<'_>) -> Value {
        let phrases = entry.phrases.iter().map(|(phrase, logics)| self.test_json(phrase, logics));
        let is_known = self.phrases.is_some();
        json!({
            "group": entry.group.0,
            "words": entry.words,
            "meaning": meaning(entry.group),
            "logics": is_known.then_some(&entry.logics),
            "phrases": is_known.then(|| phrases.collect::<Vec<_>>()),
        })
    }

    fn table(&self, words: &[&Word], entries: &BTreeMap<Group, Entry<'_>>) -> Table<5> {
        let row = |word: &&Word| {
            let Entry { phrases, logics, .. } = &entries[&word.group];
            let listed = phrases.iter().take(MOST_PHRASES_IN_CELL);
            let more = (phrases.len() > MOST_PHRASES_IN_CELL).then(|| "...".into());
            [
                word.text.clone(),
                word.group.0.to_string(),
                meaning(word.group).unwrap_or_default().into(),
                joined(logics, " "),
                joined(listed.map(|(phrase, _)| self.spell(phrase)).chain(more), " | "),
            ]
        };
        let mut words = words.to_vec();
        words.sort_by_key(|word| word.group);
        let rows = words.iter().map(row).collect();
        Table { heading: ["word", "group", "meaning", "logics", "phrases"], rows }
    }
}

/// In quotes, if the list round it would hide where it starts and ends.
fn shown(word: &str) -> String {
    let is_plain = word.trim() == word && !word.contains(|c: char| c == ',' || c.is_control());
    if is_plain { word.into() } else { format!("{word:?}") }
}
