//! Fitting a translator's Unicode into a code page.

use daventry_formats::CodePage;
use daventry_formats::letters::{is_combining, plain_punctuation};

/// The bytes, with `?` for each character that the code page lacks, and the first of those.
pub(super) fn encode(text: &str, page: CodePage) -> (Vec<u8>, Option<char>) {
    let (mut bytes, mut lacking) = (Vec::with_capacity(text.len()), None);
    // Each cell holds one character, so there is no room for Hebrew's vowel points.
    let is_point = |it: char| is_combining(it) && it >= '\u{590}';
    for character in text.chars().filter(|&it| !is_point(it) && !is_direction_mark(it)) {
        match page.encode_char(character).ok_or_else(|| plain_punctuation(character)) {
            Ok(byte) => bytes.push(byte),
            Err(Some(plain)) => bytes.extend(plain.bytes()),
            Err(None) => {
                bytes.push(b'?');
                lacking.get_or_insert(character);
            }
        }
    }
    (bytes, lacking)
}

fn is_direction_mark(character: char) -> bool {
    matches!(character, '\u{200e}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn punctuation_is_made_plain_only_where_it_must_be() {
        assert_eq!(encode("«l’é…»", CodePage::Dos437), (b"\xael'\x82...\xaf".into(), None));
        assert_eq!(encode("’ł", CodePage::Windows1252), (b"\x92?".into(), Some('ł')));
    }

    #[test]
    fn hebrew_loses_its_points_and_marks() {
        assert_eq!(encode("\u{200f}שָׁם", CodePage::Windows1255), (b"\xF9\xED".into(), None));
    }
}
