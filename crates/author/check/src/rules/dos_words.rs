//! Words that Daventry finds and Sierra's interpreter does not, because of how it searches WORDS.TOK.

use std::collections::BTreeMap;

use daventry_formats::words::{StoredWord, Word, stored_words};

/// How many words a finding quotes.
const MOST_QUOTED: usize = 3;
/// No longer file fits the interpreter's memory, and searching one for each word would be slow.
const LARGEST_FILE: usize = 56 << 10;

/// For each lot of `wanted` words that are lost: the first of them, and what to say.
pub(super) fn lost(file: &[u8], wanted: impl Fn(&Word) -> bool) -> Vec<(String, String)> {
    let entries: Vec<_> = stored_words(file).take_while(|_| file.len() <= LARGEST_FILE).collect();
    let mut lost = BTreeMap::<Option<u8>, Vec<&str>>::new();
    for StoredWord { word, .. } in &entries {
        let letter = word.text.bytes().next().filter(u8::is_ascii_lowercase);
        let is_found = |letter| finds(file, &entries, letter, word.text.as_bytes());
        // The parser knows these two without the file.
        let is_article = matches!((word.text.as_str(), word.group.0), ("a" | "i", 0));
        if !letter.is_some_and(is_found) && !is_article && wanted(word) {
            lost.entry(letter).or_default().push(&word.text);
        }
    }
    let describe = |(letter, words): (Option<u8>, Vec<&str>)| {
        let quoted: Vec<_> = words.iter().take(MOST_QUOTED).map(|it| format!("{it:?}")).collect();
        let more = match words.len().saturating_sub(MOST_QUOTED) {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        let why = match letter {
            Some(_) => "the file or its index is out of order",
            None => "it looks up only words that begin with a letter",
        };
        let list = quoted.join(", ");
        (words[0].into(), format!("Sierra's interpreter does not find {list}{more}: {why}"))
    };
    lost.into_iter().map(describe).collect()
}

/// The search starts where the index points. It compares only the entries that share as many letters
/// with the one before as have matched so far, and gives up at one that shares fewer.
fn finds(file: &[u8], entries: &[StoredWord], letter: u8, word: &[u8]) -> bool {
    let slot = file.as_chunks().0.get(usize::from(letter - b'a'));
    let start = slot.map_or(0, |&slot| usize::from(u16::from_be_bytes(slot)));
    let Ok(first) = entries.binary_search_by_key(&start, |entry| entry.bytes.start) else {
        return false;
    };
    let mut matched = 0;
    for entry in &entries[first..] {
        let (shared, text) = (usize::from(file[entry.bytes.start]), entry.word.text.as_bytes());
        if shared < matched {
            break;
        }
        if shared == matched {
            let pairs = text.iter().zip(word).skip(shared);
            matched += pairs.take_while(|(stored, typed)| stored == typed).count();
            if matched == word.len() && matched == text.len() {
                return true;
            }
        }
    }
    false
}
