use std::borrow::Cow;

use yore::code_pages::{CP437, CP866, CP1252};

/// The repeating XOR key over messages and the OBJECT file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TextKey(pub [u8; 11]);

impl TextKey {
    pub const SIERRA: Self = Self(*b"Avis Durgan");
    /// The key of games made with the AGDS tools.
    pub const AGDS: Self = Self(*b"Alex Simkin");

    /// Encrypts or decrypts: the two are the same.
    pub fn apply(self, data: &mut [u8]) {
        data.iter_mut().zip(self.0.iter().cycle()).for_each(|(byte, key)| *byte ^= key);
    }
}

/// What the bytes above 127 in a game's text stand for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum CodePage {
    #[default]
    Dos437,
    Dos866,
    Windows1252,
}

impl CodePage {
    pub const ALL: [Self; 3] = [Self::Dos437, Self::Dos866, Self::Windows1252];

    pub const fn number(self) -> u16 {
        match self {
            Self::Dos437 => 437,
            Self::Dos866 => 866,
            Self::Windows1252 => 1252,
        }
    }

    pub fn from_number(number: u16) -> Option<Self> {
        Self::ALL.into_iter().find(|page| page.number() == number)
    }

    /// Every byte has a character of its own, so [`Self::encode`] gives the same bytes back.
    pub fn decode(self, text: &[u8]) -> Cow<'_, str> {
        match self {
            Self::Dos437 => CP437.decode(text),
            Self::Dos866 => CP866.decode(text),
            Self::Windows1252 => CP1252.decode(text),
        }
    }

    pub fn encode_char(self, character: char) -> Option<u8> {
        let mut buffer = [0; 4];
        let text = character.encode_utf8(&mut buffer);
        let bytes = match self {
            Self::Dos437 => CP437.encode(text),
            Self::Dos866 => CP866.encode(text),
            Self::Windows1252 => CP1252.encode(text),
        };
        bytes.ok()?.first().copied()
    }

    /// Fails with the first character that this code page lacks.
    pub fn encode(self, text: &str) -> Result<Vec<u8>, char> {
        text.chars().map(|character| self.encode_char(character).ok_or(character)).collect()
    }
}

/// Such as `1 word` or `3 words`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_survives_each_code_page() {
        let bytes: Vec<u8> = (0..=255).collect();
        for page in CodePage::ALL {
            assert_eq!(page.encode(&page.decode(&bytes)).as_ref(), Ok(&bytes), "{page:?}");
        }
    }

    #[test]
    fn a_missing_character_is_named() {
        assert_eq!(CodePage::Dos437.encode("café ж"), Err('ж'));
    }
}
