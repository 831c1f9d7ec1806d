//! From the bytes of a file that a person saved to its text.

use std::borrow::Cow;

use crate::CodePage;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {}: {}", self.line(), Self::CAUSE)]
pub struct NotText {
    /// With U+FFFD for what could not be read, so only fit for showing.
    pub lossy: String,
    /// Of the first such character, or of a zero.
    pub offset: usize,
}

impl NotText {
    pub const CAUSE: &str = "the file is not in UTF-8, and its encoding cannot be told; \
                             save it as UTF-8";

    /// From 1.
    pub fn line(&self) -> usize {
        1 + self.lossy[..self.offset].matches('\n').count()
    }
}

/// Reads UTF-8, or UTF-16 with a byte order mark. Anything else is read only in a code page that the
/// file's format has `declared`, since a wrong guess would garble it without a sign.
///
/// Lines end in `\n`, a closing Ctrl-Z is dropped, and an accent that was stored apart joins its letter.
pub fn decode_text(file: &[u8], declared: Option<CodePage>) -> Result<String, NotText> {
    let (text, is_whole) = match (unicode(file), declared) {
        ((_, false), Some(page)) if !has_byte_order_mark(file) => (page.decode(file), true),
        (decoded, _) => decoded,
    };
    let mut text = join_accents(text.trim_end_matches(['\x1a', '\0']));
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    // UTF-16 without its mark passes for UTF-8 that is full of zeros.
    if is_whole && !text.contains('\0') {
        return Ok(text);
    }
    let offset = text.find([char::REPLACEMENT_CHARACTER, '\0']).unwrap_or(0);
    Err(NotText { lossy: text, offset })
}

fn has_byte_order_mark(file: &[u8]) -> bool {
    matches!(file, [0xEF, 0xBB, 0xBF, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
}

/// The text, and whether all of it could be read.
#[cfg(not(target_family = "wasm"))]
fn unicode(file: &[u8]) -> (Cow<'_, str>, bool) {
    let (text, _, had_errors) = encoding_rs::UTF_8.decode(file);
    (text, !had_errors)
}

/// The library's tables would weigh down the browser player, which so refuses UTF-16.
#[cfg(target_family = "wasm")]
fn unicode(file: &[u8]) -> (Cow<'_, str>, bool) {
    let text = String::from_utf8_lossy(file.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(file));
    let is_whole = matches!(text, Cow::Borrowed(_));
    (text, is_whole)
}

fn join_accents(text: &str) -> String {
    #[cfg(not(target_family = "wasm"))]
    if !text.is_ascii() && !unicode_normalization::is_nfc(text) {
        return unicode_normalization::UnicodeNormalization::nfc(text).collect();
    }
    text.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unicode_reads_the_same_however_it_was_saved() {
        let files: [&[u8]; 5] = [
            b"ae\xCC\x81\nb",
            b"a\xC3\xA9\rb",
            b"\xEF\xBB\xBFa\xC3\xA9\r\nb\x1a",
            b"\xFF\xFEa\0\xE9\0\n\0b\0",
            b"\xFE\xFF\0a\0\xE9\0\n\0b",
        ];
        for declared in [None, Some(CodePage::Dos866)] {
            assert_eq!(files.map(|file| decode_text(file, declared).unwrap()), ["aé\nb"; 5]);
        }
    }

    #[test]
    fn a_code_page_is_followed_and_never_guessed() {
        let file = b"a\r\ncaf\xE9";
        assert_eq!(decode_text(file, Some(CodePage::Windows1252)).unwrap(), "a\ncafé");
        assert_eq!(decode_text(file, Some(CodePage::Dos866)).unwrap(), "a\ncafщ");
        assert_eq!(decode_text(file, None).unwrap_err().line(), 2);
    }

    #[test]
    fn damaged_or_unmarked_unicode_is_refused_even_with_a_code_page() {
        for file in [&b"\xEF\xBB\xBFcaf\xE9"[..], b"a\0b\0c\0"] {
            assert!(decode_text(file, Some(CodePage::Dos437)).is_err());
        }
    }
}
