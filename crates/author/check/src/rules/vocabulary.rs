//! The vocabulary's own faults, and what can be typed with it.

use daventry_analysis::Words;
use daventry_formats::parser::Sentence;
use daventry_formats::words::{Group, Vocabulary, Word};
use daventry_loader::Game;
use daventry_logic::{Address, Diagnostic, Environment, Place, SourceFile};

use super::dos_words;
use crate::Rule;

pub(crate) struct CheckedWords {
    words: Words,
    environment: Environment,
    pub(super) faults: Vec<Diagnostic>,
}

impl CheckedWords {
    pub fn new(game: &Game, source: Option<&SourceFile>) -> Self {
        let vocabulary = &game.vocabulary;
        let (words, mut faults) = (Words::new(vocabulary), Vec::new());
        let mut fault = |rule, text: &str, message| {
            let place = source.and_then(|source| place_of_word(text, source));
            faults.push(Rule::finding(rule, Address::Word(text.into()), place, message));
        };
        for word in vocabulary.words() {
            if let Some((rule, message)) = trouble_with(word, vocabulary) {
                fault(rule, &word.text, message);
            }
        }
        let file = game.loose_files.get("WORDS.TOK").map_or(&[][..], Vec::as_slice);
        let is_typable = |word: &Word| words.group_of(&word.text) == Some(word.group);
        for (first, message) in dos_words::lost(file, is_typable) {
            fault(Rule::DosWord, &first, message);
        }
        let environment = Environment::for_decompiling(game);
        Self { words, environment, faults }
    }

    /// As in source text: `said("look", "tree")`.
    pub fn spell(&self, groups: &[Group]) -> String {
        let word = |(index, &group)| match self.environment.word_for(group, index == 0) {
            Some(word) => format!("{word:?}"),
            None => group.0.to_string(),
        };
        format!("said({})", groups.iter().enumerate().map(word).collect::<Vec<_>>().join(", "))
    }

    /// What the parser makes of a phrase that is typed just as it is written.
    pub fn as_parsed(&self, groups: &[Group], vocabulary: &Vocabulary) -> Vec<Group> {
        let mut parsed: Vec<Group> = Vec::new();
        for &group in groups.iter().filter(|&&group| group != Group::IGNORED) {
            let joined = parsed.last().and_then(|&last| self.joined(last, group));
            parsed.pop_if(|_| joined.is_some());
            let whole = joined.and_then(|text| vocabulary.group_of(text.as_bytes()));
            parsed.extend(Some(whole.unwrap_or(group)).filter(|&it| it != Group::IGNORED));
        }
        parsed
    }

    pub fn why_untypable(&self, group: Group, vocabulary: &Vocabulary) -> Option<String> {
        if !group.is_plain() || self.words.synonyms(group).next().is_some() {
            None
        } else if vocabulary.words().iter().any(|word| word.group == group) {
            Some(format!("no word that can be typed gives group {}", group.0))
        } else {
            Some(format!("the vocabulary has no word in group {}", group.0))
        }
    }

    /// An entry that swallows a word of each group, if that happens whichever words are chosen.
    pub fn joined(&self, first: Group, second: Group) -> Option<String> {
        if [first, second].contains(&Group::ANY_WORD) {
            return None;
        }
        let texts = |group| self.words.synonyms(group).map(|index| &self.words.entries[index].text);
        let mut pairs =
            texts(first).flat_map(|one| texts(second).map(move |other| format!("{one} {other}")));
        let example = pairs.next().filter(|pair| self.words.find(pair).is_some())?;
        pairs.all(|pair| self.words.find(&pair).is_some()).then_some(example)
    }
}

fn trouble_with(Word { text, group }: &Word, vocabulary: &Vocabulary) -> Option<(Rule, String)> {
    let typed = Sentence::parse(text.as_bytes(), vocabulary);
    let as_parsed = String::from_utf8_lossy(&typed.text).to_ascii_lowercase();
    if as_parsed == *text {
        let found = vocabulary.group_of(text.as_bytes()).filter(|found| found != group)?.0;
        let message =
            format!("{text:?} is in groups {found} and {}; the parser gives {found}", group.0);
        return Some((Rule::DuplicateWord, message));
    }
    // What is typed may come to the same by other entries, as "dont" stands in for "don't".
    let groups: Vec<_> = typed.words().map(|token| token.group).collect();
    let is_harmless = match *group {
        Group::ANY_WORD | Group::REST_OF_LINE => true,
        Group::IGNORED => groups.is_empty(),
        _ => groups == [Some(*group)],
    };
    let message = format!("{text:?} is never found: the parser looks it up as {as_parsed:?}");
    (!is_harmless).then_some((Rule::UntypableWord, message))
}

/// The last entry of `words.txt` with this text.
pub fn place_of_word(word: &str, source: &SourceFile) -> Option<Place> {
    let (text, quoted) = (source.text(), format!("{word:?}"));
    let ends_entry = |it: char| matches!(it, ',' | ':' | '\n' | '#');
    let is_whole_entry = |&(start, _): &(usize, &str)| {
        let (before, after) = (&text[..start], &text[start + word.len()..]);
        let before = before.trim_end_matches([' ', '\t']).chars().next_back();
        let after = after.trim_start_matches([' ', '\t']).chars().next();
        before.is_none_or(|it| ends_entry(it) && it != '#')
            && after.is_none_or(|it| ends_entry(it) && it != ':')
    };
    let lower = text.to_ascii_lowercase();
    let plain = lower.rmatch_indices(word).find(is_whole_entry);
    let (start, entry) = plain.max(text.rmatch_indices(&quoted).next())?;
    Some(Place { source: source.clone(), span: start..start + entry.len() })
}
