//! A line that is being typed, cut up as the game's parser would cut it.

use std::ops::Range;

use daventry_formats::parser::Sentence;
use daventry_formats::words::{Group, Vocabulary};

/// No input line is nearly as long. What lies beyond is not looked at.
pub(super) const LONGEST_LINE: usize = 160;

pub(super) struct Word {
    /// In characters of the line.
    pub range: Range<usize>,
    /// In lower case, without what the parser drops.
    pub text: String,
}

pub(super) struct Line<'a> {
    text: &'a str,
    pub words: Vec<Word>,
    /// Nothing has been typed after the last word, so it may yet grow.
    pub is_open: bool,
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut line = Self { text, words: Vec::new(), is_open: false };
        for (at, character) in text.chars().take(LONGEST_LINE).enumerate() {
            // The parser is asked what it makes of the character, so its rules stand in one place.
            let between = format!("x{character}x");
            let parsed = Sentence::parse(between.as_bytes(), &Vocabulary::default()).text;
            let letter = character.to_ascii_lowercase();
            match (&parsed[..], line.words.last_mut().filter(|_| line.is_open)) {
                (b"x x", _) => line.is_open = false,
                (b"xx", _) => {}
                (_, Some(word)) => {
                    word.text.push(letter);
                    word.range.end = at + 1;
                }
                (_, None) => {
                    line.words.push(Word { range: at..at + 1, text: letter.into() });
                    line.is_open = true;
                }
            }
        }
        line
    }

    /// These words, with single spaces between them.
    pub fn joined(&self, words: Range<usize>) -> String {
        let words = self.words[words].iter().map(|word| word.text.as_str());
        words.collect::<Vec<_>>().join(" ")
    }

    /// All from this word on, as the beginning of an entry of the vocabulary.
    pub fn tail(&self, from: usize) -> String {
        self.joined(from..self.words.len()) + if self.is_open { "" } else { " " }
    }

    /// The line as it was typed, between two counts of characters.
    pub fn slice(&self, range: Range<usize>) -> String {
        self.text.chars().take(range.end).skip(range.start).collect()
    }

    /// Parses the first so many words, going on after unknown ones. Gives the first word of each
    /// token, with its group.
    pub fn tokens(&self, count: usize, vocabulary: &Vocabulary) -> Vec<(usize, Option<Group>)> {
        let (mut tokens, mut next) = (Vec::new(), 0);
        while next < count {
            let typed = self.slice(self.words[next].range.start..self.words[count - 1].range.end);
            let sentence = Sentence::parse(typed.as_bytes(), vocabulary);
            for token in &sentence.tokens {
                tokens.push((next, token.group));
                next += sentence.text[token.span.clone()].split(|&byte| byte == b' ').count();
            }
        }
        tokens
    }

    /// What `said` would see of the first so many words, if they are all known.
    pub fn groups(&self, count: usize, vocabulary: &Vocabulary) -> Option<Vec<Group>> {
        let groups = self.tokens(count, vocabulary).into_iter().map(|(_, group)| group);
        groups.filter(|&group| group != Some(Group::IGNORED)).collect()
    }
}
