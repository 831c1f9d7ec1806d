//! How a typed line becomes word groups, and how `said` compares them.

use std::ops::Range;

use crate::letters;
use crate::words::{Group, Vocabulary};

/// The parser stops after this many words that count.
pub const MOST_WORDS: usize = 10;
const SEPARATORS: &[u8] = b" ,.?!();:[]{}";
const DROPPED: &[u8] = b"'`-\"";
/// What French and Italian leave of a short word before a vowel.
const ELIDED: &str =
    "c d j l m n qu s t jusqu lorsqu puisqu all dall dell nell sull quell quest un";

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
    /// Parses a line of UTF-8 as the interpreter does: the longest known phrase wins at each word.
    ///
    /// A word that Sierra's parser would not know is looked up again without its accents, and
    /// without an elided word before it, as in `l'arbre`.
    pub fn parse(line: &[u8], vocabulary: &Vocabulary) -> Self {
        let (text, apostrophes) = normalise(line);
        let lower = text.to_ascii_lowercase();
        let (mut tokens, mut start, mut counted) = (Vec::new(), 0, 0);
        while start < lower.len() && counted < MOST_WORDS {
            let token = known_at(&lower, start, vocabulary)
                .or_else(|| {
                    known_at(&lower, after_elision(&lower, start, &apostrophes)?, vocabulary)
                })
                .unwrap_or_else(|| unlisted_at(&lower, start));
            let group = token.group;
            start = token.span.end + 1;
            tokens.push(token);
            match group {
                None => break,
                Some(Group::IGNORED) => {}
                Some(_) => counted += 1,
            }
        }
        Self { text: text.into(), tokens }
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

/// The text of a [`Sentence`], and the places in it where an apostrophe was dropped.
fn normalise(line: &[u8]) -> (String, Vec<usize>) {
    let (mut text, mut apostrophes, mut is_after_word) = (String::new(), Vec::new(), false);
    for character in String::from_utf8_lossy(line).chars() {
        let plain = if character.is_ascii() || character.is_alphabetic() {
            None
        } else {
            letters::plain(&character.to_string()).chars().next()
        };
        match u8::try_from(plain.unwrap_or(character)) {
            Ok(b'\'') if !is_after_word => apostrophes.push(text.len()),
            Ok(byte) if DROPPED.contains(&byte) => {}
            Ok(byte) if SEPARATORS.contains(&byte) => is_after_word = !text.is_empty(),
            _ => {
                if std::mem::take(&mut is_after_word) {
                    text.push(' ');
                }
                text.push(character);
            }
        }
    }
    (text, apostrophes)
}

fn word_ends(text: &str, start: usize) -> impl DoubleEndedIterator<Item = usize> {
    (start + 1..=text.len()).filter(|&end| text.as_bytes().get(end).is_none_or(|&b| b == b' '))
}

fn known_at(text: &str, start: usize, vocabulary: &Vocabulary) -> Option<Token> {
    word_ends(text, start).rev().find_map(|end| {
        let group = match &text[start..end] {
            ascii if ascii.is_ascii() => vocabulary.group_of(ascii.as_bytes()),
            other => vocabulary.group_of(letters::plain(other).as_bytes()),
        };
        Some(Token { span: start..end, group: Some(group?) })
    })
}

fn unlisted_at(text: &str, start: usize) -> Token {
    let span = start..word_ends(text, start).next().unwrap_or(text.len());
    let is_article = matches!(&text[span.clone()], "a" | "i" | "à");
    Token { span, group: is_article.then_some(Group::IGNORED) }
}

/// Whether the parser passes over these letters before an apostrophe and a vowel.
pub fn is_elided(letters: &str) -> bool {
    ELIDED.split(' ').any(|word| word == letters)
}

/// Where the word begins that an elided one leans on.
fn after_elision(text: &str, start: usize, apostrophes: &[usize]) -> Option<usize> {
    let apostrophe = *apostrophes.iter().find(|&&at| at > start)?;
    let is_before_vowel =
        || letters::plain(&text[apostrophe..]).starts_with(['a', 'e', 'h', 'i', 'o', 'u']);
    (is_elided(&text[start..apostrophe]) && is_before_vowel()).then_some(apostrophe)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::Word;

    fn groups(line: &str) -> Vec<Option<u16>> {
        let words = [("the", 0), ("pick", 3), ("pick up", 4), ("door", 5), ("dont", 6)];
        let foreign = [("l", 7), ("epee", 8), ("epee dor", 9), ("sasseoir", 10), ("дверь", 11)];
        let words = words.into_iter().chain(foreign);
        let words = words.map(|(text, group)| Word { text: text.into(), group: Group(group) });
        let sentence = Sentence::parse(line.as_bytes(), &Vocabulary::new(words.collect()));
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
    fn accents_and_capitals_make_no_difference() {
        assert_eq!(groups("¿ÉPÉE à «ДВЕРЬ»?"), [Some(8), Some(11)]);
    }

    #[test]
    fn an_elided_word_is_passed_over() {
        assert_eq!(groups("pick l'épée, L’épée d'or"), [Some(3), Some(8), Some(9)]);
        assert_eq!(groups("s'asseoir"), [Some(10)]);
        for line in ["lepee", "l'door", "x'epee", "l'arbre"] {
            assert_eq!(groups(line), [None], "{line}");
        }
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
