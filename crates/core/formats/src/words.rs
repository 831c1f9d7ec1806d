//! WORDS.TOK: the words that the parser knows, each in a group of synonyms.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::parser::Sentence;
use crate::{CodePage, DecodeError, letters};

/// Bytes of the index: a big-endian offset for each letter.
pub const INDEX_LENGTH: usize = 52;
/// A word's letters are stored XORed with this.
pub const LETTER_MASK: u8 = 0x7F;
/// Set on the last stored letter of a word.
pub const END_BIT: u8 = 0x80;
/// The index has 16-bit offsets, so no valid file is much longer than this.
const LARGEST_FILE: usize = 128 << 10;
/// For words in other alphabets: a line of comment, then lines of a word, a zero and its group.
pub const EXTENDED_FILE: &str = "WORDS.TOK.EXTENDED";
const LARGEST_EXTENDED_FILE: usize = 1 << 20;

/// The number that synonyms share.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Group(pub u16);

impl Group {
    /// Words that the parser drops.
    pub const IGNORED: Self = Self(0);
    /// In `said`, matches any one word.
    pub const ANY_WORD: Self = Self(1);
    /// In `said`, matches whatever is left.
    pub const REST_OF_LINE: Self = Self(9999);

    /// Whether it stands for words that the parser keeps, and is no wildcard.
    pub fn is_plain(self) -> bool {
        ![Self::IGNORED, Self::ANY_WORD, Self::REST_OF_LINE].contains(&self)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Word {
    /// ASCII, or else [plain](letters::plain) letters of another alphabet. It may hold spaces, even at either end.
    pub text: String,
    pub group: Group,
}

/// A word as it lies in the file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StoredWord {
    pub word: Word,
    /// The count of letters shared with the word before, the other letters, then the group.
    pub bytes: Range<usize>,
}

/// Walks the file from its first word. The index is not used: in many games it is wrong.
pub fn stored_words(file: &[u8]) -> impl Iterator<Item = StoredWord> {
    // AGI Studio for Linux and macOS writes the first word over the last byte of the index.
    let overlaps = file.starts_with(&[0, INDEX_LENGTH as u8 - 1]);
    let (mut start, mut text) = (INDEX_LENGTH - usize::from(overlaps), String::new());
    std::iter::from_fn(move || {
        let (&shared, rest) = file.get(start..)?.split_first()?;
        let (letters, rest) = rest.split_at(rest.iter().position(|byte| byte & END_BIT != 0)? + 1);
        let group = Group(u16::from_be_bytes(*rest.first_chunk()?));
        text.truncate(shared.into());
        text.extend(letters.iter().map(|byte| char::from((byte ^ LETTER_MASK) & !END_BIT)));
        let bytes = start..start + 1 + letters.len() + 2;
        start = bytes.end;
        Some(StoredWord { word: Word { text: text.clone(), group }, bytes })
    })
}

/// Whether the file ends inside a word, or before a place that its index names.
pub fn is_cut(file: &[u8]) -> bool {
    let Some((index, _)) = file.split_at_checked(INDEX_LENGTH) else { return true };
    let end = stored_words(file).last().map_or(INDEX_LENGTH, |last| last.bytes.end);
    // Old ways of copying a file pad it with Ctrl-Z.
    file[end..].iter().any(|byte| !matches!(byte, 0 | 0x1A))
        || index.as_chunks().0.iter().any(|&offset| usize::from(u16::from_be_bytes(offset)) >= end)
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Vocabulary {
    words: Vec<Word>,
    /// Indexes into `words`, sorted by text and then by place in the file.
    sorted: Vec<usize>,
}

impl Vocabulary {
    pub fn new(words: Vec<Word>) -> Self {
        let mut sorted: Vec<usize> = (0..words.len()).collect();
        sorted.sort_by_key(|&index| &words[index].text);
        Self { words, sorted }
    }

    pub fn decode(file: &[u8]) -> Result<Self, DecodeError> {
        if file.len() < INDEX_LENGTH {
            return Err(DecodeError::new(file.len(), "the file ends inside its index"));
        }
        if file.len() > LARGEST_FILE {
            return Err(DecodeError::new(LARGEST_FILE, "the file goes on past its limit"));
        }
        Ok(Self::new(stored_words(file).map(|stored| stored.word).collect()))
    }

    /// With the words of an [`EXTENDED_FILE`], which count before its own.
    pub fn extended(&self, file: &[u8], page: CodePage) -> Result<Self, DecodeError> {
        if file.len() > LARGEST_EXTENDED_FILE {
            return Err(DecodeError::new(LARGEST_EXTENDED_FILE, "the file goes on past its limit"));
        }
        let (mut words, mut offset) = (Vec::new(), 0);
        for line in file.split(|&byte| byte == b'\n') {
            let entry = page.decode(line);
            match entry.split_once('\0').map(|(text, group)| (text, group.trim().parse())) {
                Some((text, Ok(group))) => {
                    words.extend(as_listed(text).map(|text| Word { text, group: Group(group) }));
                }
                None if offset == 0 || entry.trim().is_empty() => {}
                _ => return Err(DecodeError::new(offset, "a line is not a word and its group")),
            }
            offset += line.len() + 1;
        }
        let mut seen = BTreeSet::new();
        words.extend_from_slice(&self.words);
        words.retain(|word| seen.insert((word.text.clone(), word.group)));
        Ok(Self::new(words))
    }

    /// In file order, duplicates included.
    pub fn words(&self) -> &[Word] {
        &self.words
    }

    /// The group of exactly this text. Of a word listed twice, the earlier entry counts, as it does
    /// in Sierra's interpreter.
    pub fn group_of(&self, text: &[u8]) -> Option<Group> {
        let first = self.sorted.partition_point(|&index| self.words[index].text.as_bytes() < text);
        let word = &self.words[*self.sorted.get(first)?];
        (word.text.as_bytes() == text).then_some(word.group)
    }
}

/// A word as a vocabulary must list it, so that typing it finds it. `None` if no word is left, or
/// if signs stand among the letters of another alphabet.
pub fn as_listed(word: &str) -> Option<String> {
    let typed = Sentence::parse(letters::plain(word).as_bytes(), &Vocabulary::default()).text;
    let text = String::from_utf8(typed).ok().filter(|text| !text.is_empty())?;
    (text.is_ascii() || text.chars().all(|it| it.is_alphanumeric() || it == ' ')).then_some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_share_prefixes_and_end_on_the_high_bit() {
        let mut file = vec![0; INDEX_LENGTH];
        file.extend([0, b'a' ^ 0x7F, b'x' ^ 0xFF, 0, 7]);
        file.extend([2, b'e' ^ 0xFF, 0x27, 0x2E, 0]);
        let vocabulary = Vocabulary::decode(&file).unwrap();
        assert_eq!(vocabulary.words().len(), 2);
        assert_eq!(vocabulary.group_of(b"ax"), Some(Group(7)));
        assert_eq!(vocabulary.group_of(b"axe"), Some(Group(10030)));
        assert_eq!(vocabulary.group_of(b"a"), None);
    }

    #[test]
    fn the_first_word_may_overlap_the_index() {
        let mut file = vec![0; INDEX_LENGTH - 1];
        file[1] = 51;
        file.extend([0, b'a' ^ 0xFF, 0, 0, 1, b'x' ^ 0xFF, 0, 7]);
        assert_eq!(Vocabulary::decode(&file).unwrap().group_of(b"ax"), Some(Group(7)));
    }

    #[test]
    fn an_extended_file_adds_words_in_the_games_code_page() {
        let own = Vocabulary::new(vec![Word { text: "ax".into(), group: Group(7) }]);
        let extend = |file: &[u8]| own.extended(file, CodePage::Windows1251);
        let both = extend(b"A comment\r\n\xC4\xE0\x009\r\nax\x007\r\n").unwrap();
        assert_eq!(both.words().len(), 2);
        assert_eq!(both.group_of("да".as_bytes()), Some(Group(9)));
        assert!(extend(b"A comment\nax 7\n").is_err());
    }

    #[test]
    fn a_placeholder_file_is_refused() {
        assert!(Vocabulary::decode(b"*****\x1a").is_err());
    }
}
