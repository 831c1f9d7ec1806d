//! How a typed line becomes word groups, and how `said` compares them.

use std::ops::Range;

use crate::words::{Group, Vocabulary};

/// The parser stops after this many words that count.
pub const MOST_WORDS: usize = 10;
const SEPARATORS: &[u8] = b" ,.?!();:[]{}";
const DROPPED: &[u8] = b"'`-\"";

/// A word or phrase of a sentence.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token {
    /// The token's place in [`Sentence::text`].
    pub span: Range<usize>,
    /// `None` for a word that the game does not know, which ends the parse.
    pub group: Option<Group>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sentence {
    /// The line with its punctuation gone and single spaces between words.
    pub text: Vec<u8>,
    /// Ignored words are here too.
    pub tokens: Vec<Token>,
}

impl Sentence {
    /// Parses as the interpreter does: the longest known phrase wins at each word.
    pub fn parse(line: &[u8], vocabulary: &Vocabulary) -> Self {
        let text = normalise(line);
        let lower = text.to_ascii_lowercase();
        let (mut tokens, mut start, mut counted) = (Vec::new(), 0, 0);
        while start < lower.len() && counted < MOST_WORDS {
            let token = token_at(&lower, start, vocabulary);
            let group = token.group;
            start = token.span.end + 1;
            tokens.push(token);
            match group {
                None => break,
                Some(Group::IGNORED) => {}
                Some(_) => counted += 1,
            }
        }
        Self { text, tokens }
    }

    /// The tokens that scripts see: all but the ignored ones.
    pub fn words(&self) -> impl Iterator<Item = &Token> {
        self.tokens.iter().filter(|token| token.group != Some(Group::IGNORED))
    }
}

/// Whether `said(pattern)` holds for these groups. An unknown word stands as group 0.
pub fn matches(pattern: &[Group], typed: &[Group]) -> bool {
    let mut typed = typed.iter();
    for &wanted in pattern {
        if wanted == Group::REST_OF_LINE {
            return true;
        }
        if !typed.next().is_some_and(|&group| wanted == group || wanted == Group::ANY_WORD) {
            return false;
        }
    }
    typed.next().is_none()
}

fn normalise(line: &[u8]) -> Vec<u8> {
    let kept: Vec<u8> = line.iter().copied().filter(|byte| !DROPPED.contains(byte)).collect();
    let words = kept.split(|byte| SEPARATORS.contains(byte)).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(&b' ')
}

fn token_at(text: &[u8], start: usize, vocabulary: &Vocabulary) -> Token {
    let mut word_ends =
        (start + 1..=text.len()).filter(|&end| text.get(end).is_none_or(|&b| b == b' '));
    let known = word_ends.clone().rev().find_map(|end| {
        let group = vocabulary.group_of(&text[start..end])?;
        Some(Token { span: start..end, group: Some(group) })
    });
    known.unwrap_or_else(|| {
        let span = start..word_ends.next().unwrap_or(text.len());
        let article = matches!(&text[span.clone()], b"a" | b"i");
        Token { span, group: article.then_some(Group::IGNORED) }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::Word;

    fn groups(line: &str) -> Vec<Option<u16>> {
        let words = [("the", 0), ("pick", 3), ("pick up", 4), ("door", 5), ("dont", 6)];
        let words = words.map(|(text, group)| Word { text: text.into(), group: Group(group) });
        let sentence = Sentence::parse(line.as_bytes(), &Vocabulary::new(words.into()));
        sentence.words().map(|token| token.group.map(|group| group.0)).collect()
    }

    #[test]
    fn the_longest_phrase_wins() {
        assert_eq!(groups("I PICK  up, the door!"), [Some(4), Some(5)]);
        assert_eq!(groups("don't pick a door"), [Some(6), Some(3), Some(5)]);
    }

    #[test]
    fn an_unknown_word_ends_the_parse() {
        assert_eq!(groups("pick upon door"), [Some(3), None]);
    }

    #[test]
    fn rest_of_line_matches_nothing_too() {
        let (look, door) = (Group(2), Group(5));
        assert!(matches(&[look, Group::REST_OF_LINE], &[look]));
        assert!(matches(&[Group::ANY_WORD, door], &[look, door]));
        assert!(!matches(&[look, Group::ANY_WORD], &[look]));
        assert!(!matches(&[look], &[look, door]));
    }
}
