//! `words.txt`: a group of synonyms a line.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use daventry_formats::CodePage;
use daventry_formats::words::{Group, Vocabulary, Word, as_listed};
use daventry_logic::{Diagnostic, SourceFile, quote};

use super::lines::Grammar;
use super::tokens::{Parsed, Statement, fault, read_statements};

pub(crate) const FILE: &str = "words.txt";
const HEADER: &str = "# A line is a group of synonyms. The parser drops the words of group 0.\n";

pub(crate) fn words_text(vocabulary: &Vocabulary) -> String {
    // Of a word listed twice the earlier entry counts, so the others go to the end of the file.
    let mut lines = BTreeMap::<(bool, Group), Vec<String>>::new();
    for Word { text, group } in vocabulary.words() {
        let is_outranked = vocabulary.group_of(text.as_bytes()) != Some(*group);
        lines.entry((is_outranked, *group)).or_default().push(word_code(text));
    }
    let mut file = String::from(HEADER);
    for ((_, Group(number)), texts) in lines {
        _ = writeln!(file, "{number}: {}", texts.join(", "));
    }
    file
}

/// A word as the file has it.
pub fn word_code(text: &str) -> String {
    let is_plain = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'.' | b'-' | b'\'');
    if !text.is_ascii()
        || text.split(' ').all(|part| !part.is_empty() && part.bytes().all(is_plain))
    {
        text.into()
    } else {
        quote(text.as_bytes(), CodePage::Dos437)
    }
}

pub(crate) fn read(source: &SourceFile, problems: &mut Vec<Diagnostic>) -> Vocabulary {
    let mut lines = Vec::new();
    let mut seen = BTreeSet::new();
    problems.extend(read_statements(source, Grammar::Lines, |line| {
        let number = match line.ahead() {
            [_, ":", ..] => Some(line.number("a group", 0..=u16::MAX)?),
            _ => None,
        };
        if number.is_some() {
            line.next();
        }
        let mut texts = Vec::new();
        while let Some(first) = line.peek() {
            if !line.take(",") {
                let text = word(line)?;
                if !seen.insert(text.clone()) {
                    line.warn(first, format!("{text:?} is listed twice; the earlier entry counts"));
                }
                texts.push(text);
            }
        }
        lines.push((number, texts));
        Ok(())
    }));
    let taken: BTreeSet<u16> = lines.iter().filter_map(|line| line.0).collect();
    // Long before these run out, the words are too many for WORDS.TOK.
    let mut free =
        (2..=u16::MAX).filter(|n| !taken.contains(n) && Group(*n) != Group::REST_OF_LINE);
    let words = lines.into_iter().flat_map(|(number, texts)| {
        let group = Group(number.or_else(|| free.next()).unwrap_or(u16::MAX));
        texts.into_iter().map(move |text| Word { text, group })
    });
    Vocabulary::new(words.collect())
}

/// Quoted text as it is, or else all up to the next comma in lower case and without accents.
fn word<'a>(line: &mut Statement<'a>) -> Parsed<'a, String> {
    let mut text = String::new();
    if line.peek().is_some_and(|token| token.starts_with('"')) {
        text = String::from_utf8_lossy(&line.quoted(CodePage::Dos437)?).into();
    } else {
        while let Some(part) = line.peek().filter(|&token| token != ",") {
            if part == ":" || part.contains(['"', ';']) || part.contains(char::is_control) {
                return fault(
                    part,
                    "expected a comma between words; a word like this needs quotes",
                );
            }
            line.next();
            text.extend([if text.is_empty() { "" } else { " " }, &part.to_ascii_lowercase()]);
        }
        if !text.is_ascii() {
            let why = "a word in this alphabet can have only letters, digits and spaces";
            return as_listed(&text).map_or_else(|| fault(line.last(), why), Ok);
        }
    }
    if text.is_empty() || !text.is_ascii() {
        return fault(line.last(), "a word in quotes is one or more ASCII characters");
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::super::tokens::sample;
    use super::*;

    fn listed(vocabulary: &Vocabulary) -> Vec<(&str, u16)> {
        vocabulary.words().iter().map(|word| (word.text.as_str(), word.group.0)).collect()
    }

    #[test]
    fn lines_without_a_number_get_a_free_one() {
        let found = sample("Look,  look  at, # seeing\n2:get\n\" a,b\", 7", read).unwrap();
        assert_eq!(
            listed(&found),
            [("look", 3), ("look at", 3), ("get", 2), (" a,b", 4), ("7", 4)]
        );
    }

    #[test]
    fn the_entry_that_counts_stays_first() {
        let given = sample("9: on, \"A#\"\n3: on, upon", read).unwrap();
        let found = sample(&words_text(&given), read).unwrap();
        assert_eq!(listed(&found), [("upon", 3), ("on", 9), ("A#", 9), ("on", 3)]);
    }

    #[test]
    fn faults_name_their_line() {
        let error = |text| sample(text, read).unwrap_err();
        assert_eq!(error("a\n70000: b"), "sample:2: expected a group from 0 to 65535");
        assert!(error("\n\n\"café\"").starts_with("sample:3: a word in quotes is"));
        assert!(error("да/нет").starts_with("sample:1: a word in this alphabet"));
    }

    #[test]
    fn words_lose_their_accents_and_keep_their_alphabet() {
        let found = sample("2: Crème brûlée, Ёлка", read).unwrap();
        assert_eq!(listed(&found), [("creme brulee", 2), ("елка", 2)]);
        assert_eq!(sample(&words_text(&found), read), Ok(found));
    }
}
