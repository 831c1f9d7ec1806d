//! What the bytes above 127 in a game's text stand for.

use std::borrow::Cow;
use std::str::FromStr;

use yore::code_pages::*;

use crate::letters;

/// Where the bytes go that a code page leaves unassigned: into Unicode's area for private use.
const UNASSIGNED: u32 = 0xF700;

macro_rules! code_pages {
    ($($(#[$mark:meta])? $variant:ident $number:literal $table:ident,)*) => {
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
        pub enum CodePage {
            $($(#[$mark])? $variant,)*
        }

        impl CodePage {
            /// In the order in which a translation tries them.
            pub const ALL: [Self; [$($number),*].len()] = [$(Self::$variant),*];

            pub const fn number(self) -> u16 {
                [$($number),*][self as usize]
            }

            fn assigned(self, byte: u8) -> Option<char> {
                match self {
                    Self::Dos858 if byte == 0xD5 => Some('€'),
                    $(Self::$variant => $table.decode_byte(byte).into(),)*
                }
            }
        }
    };
}

code_pages! {
    #[default] Dos437 437 CP437,
    Dos866 866 CP866,
    Windows1252 1252 CP1252,
    Windows1250 1250 CP1250,
    Windows1251 1251 CP1251,
    Windows1253 1253 CP1253,
    Windows1254 1254 CP1254,
    Windows1255 1255 CP1255,
    Windows1257 1257 CP1257,
    Dos737 737 CP737,
    Dos850 850 CP850,
    Dos852 852 CP852,
    Dos855 855 CP855,
    Dos857 857 CP857,
    Dos858 858 CP850,
    Dos860 860 CP860,
    Dos861 861 CP861,
    Dos862 862 CP862,
    Dos863 863 CP863,
    Dos865 865 CP865,
    Dos869 869 CP869,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("code page {0} is not known; there are {known}", known = known_numbers())]
pub struct UnknownCodePage(String);

fn known_numbers() -> String {
    let mut numbers = CodePage::ALL.map(CodePage::number);
    numbers.sort_unstable();
    numbers.map(|number| number.to_string()).join(", ")
}

impl FromStr for CodePage {
    type Err = UnknownCodePage;

    fn from_str(number: &str) -> Result<Self, UnknownCodePage> {
        let page = number.parse().ok().and_then(Self::from_number);
        page.ok_or_else(|| UnknownCodePage(number.escape_debug().to_string()))
    }
}

impl CodePage {
    pub fn from_number(number: u16) -> Option<Self> {
        Self::ALL.into_iter().find(|page| page.number() == number)
    }

    pub fn character(self, byte: u8) -> char {
        let unassigned = || char::from_u32(UNASSIGNED + u32::from(byte));
        self.assigned(byte).or_else(unassigned).unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    /// Whether a byte stands for anything that can be shown.
    pub fn is_assigned(self, byte: u8) -> bool {
        self.assigned(byte).is_some_and(|character| !character.is_control())
    }

    pub fn is_hebrew(self, byte: u8) -> bool {
        ('א'..='ת').contains(&self.character(byte))
    }

    /// Every byte has a character of its own, so [`Self::encode`] gives the same bytes back.
    pub fn decode(self, text: &[u8]) -> Cow<'_, str> {
        if text.is_ascii() {
            return String::from_utf8_lossy(text);
        }
        text.iter().map(|&byte| self.character(byte)).collect()
    }

    pub fn encode_char(self, character: char) -> Option<u8> {
        if character.is_ascii() {
            return Some(character as u8);
        }
        (128..=u8::MAX).find(|&byte| self.character(byte) == character)
    }

    /// Fails with the first character that this code page lacks.
    pub fn encode(self, text: &str) -> Result<Vec<u8>, char> {
        text.chars().map(|character| self.encode_char(character).ok_or(character)).collect()
    }

    /// With `?` for each character that this code page lacks.
    pub fn encode_lossy(self, text: &str) -> Vec<u8> {
        text.chars().map(|character| self.encode_char(character).unwrap_or(b'?')).collect()
    }

    /// What a typed character gives the game. Where this code page lacks it, that is its plain form.
    pub fn key_for(self, character: char) -> Option<u8> {
        self.encode_char(character).or_else(|| {
            let plain = letters::plain(character.encode_utf8(&mut [0; 4]));
            self.encode_char(plain.parse().ok()?)
        })
    }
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
    fn one_byte_is_many_letters() {
        let letters = [437, 850, 858, 852, 1251, 1253]
            .map(|number| CodePage::from_number(number).unwrap().character(0xD5));
        assert_eq!(letters, ['╒', 'ı', '€', 'Ň', 'Х', 'Υ']);
    }

    #[test]
    fn a_missing_character_is_named() {
        assert_eq!(CodePage::Dos437.encode("café ж"), Err('ж'));
    }

    #[test]
    fn a_key_that_the_code_page_lacks_gives_its_plain_form() {
        let keys = ['é', 'ã', '’', 'ж'].map(|key| CodePage::Dos437.key_for(key));
        assert_eq!(keys, [Some(0x82), Some(b'a'), Some(b'\''), None]);
    }
}
