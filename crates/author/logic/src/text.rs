//! Between text in quotes and a game's bytes.

use std::fmt::Write;

use daventry_formats::{CodePage, decode_text};

use crate::syntax::{Kind, Lexer};

const ACCENTS: std::ops::RangeInclusive<char> = '\u{300}'..='\u{36F}';

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flaw {
    NotInCodePage(char),
    /// A zero byte would end the message.
    Zero,
    BadHex,
    /// The backslash is dropped and the character kept.
    UnknownEscape(char),
}

/// Appends the bytes of one or more strings in quotes, and gives the worst flaw in them.
pub(crate) fn unquote(
    strings: &str,
    code_page: CodePage,
    spaced: bool,
    bytes: &mut Vec<u8>,
) -> Option<Flaw> {
    // An editor's text may have an accent apart from its letter, which a file's never has.
    let has_loose_accent = !strings.is_ascii() && strings.contains(|it| ACCENTS.contains(&it));
    let joined = has_loose_accent.then(|| decode_text(strings.as_bytes(), None).ok()).flatten();
    let strings = joined.as_deref().unwrap_or(strings);
    let mut flaw = None;
    for string in Lexer::new(strings, 0).filter(|token| token.kind == Kind::Text) {
        if spaced && !matches!(bytes.last(), None | Some(b' ' | b'\n')) {
            bytes.push(b' ');
        }
        let mut rest = inside_quotes(string.text);
        loop {
            let plain = rest.bytes().position(|byte| matches!(byte, b'\\' | 0 | 0x80..));
            let (plain, special) = rest.split_at(plain.unwrap_or(rest.len()));
            bytes.extend_from_slice(plain.as_bytes());
            let mut characters = special.chars();
            let byte = match (characters.next(), characters.clone().next()) {
                (None, _) => break,
                (Some('\\'), Some(escaped)) => {
                    characters.next();
                    unescape(escaped, &mut characters, code_page, &mut flaw)
                }
                (Some(character), _) => encode(character, code_page),
            };
            match byte {
                Ok(0) => return Some(Flaw::Zero),
                Ok(byte) => bytes.push(byte),
                Err(fatal) => return Some(fatal),
            }
            rest = characters.as_str();
        }
    }
    flaw
}

fn unescape(
    escaped: char,
    rest: &mut std::str::Chars<'_>,
    code_page: CodePage,
    flaw: &mut Option<Flaw>,
) -> Result<u8, Flaw> {
    match escaped {
        'n' | 'N' => Ok(b'\n'),
        '"' | '\\' => Ok(escaped as u8),
        'x' => {
            let mut digit = || rest.next().and_then(|digit| digit.to_digit(16)).ok_or(Flaw::BadHex);
            Ok((digit()? * 16 + digit()?) as u8)
        }
        _ => {
            flaw.get_or_insert(Flaw::UnknownEscape(escaped));
            encode(escaped, code_page)
        }
    }
}

fn encode(character: char, code_page: CodePage) -> Result<u8, Flaw> {
    code_page.encode_char(character).ok_or(Flaw::NotInCodePage(character))
}

/// The lexer has reported a missing closing quote.
pub(crate) fn inside_quotes(string: &str) -> &str {
    let rest = string.strip_prefix('"').unwrap_or(string);
    rest.strip_suffix('"').unwrap_or(rest)
}

/// Appends text as it is written between quotes. What cannot be seen is written as its byte.
pub(crate) fn escape(text: &str, code_page: CodePage, out: &mut String) {
    let mut rest = text;
    while let Some(at) = rest.bytes().position(|b| matches!(b, ..b' ' | b'"' | b'\\' | 0x7F..)) {
        out.push_str(&rest[..at]);
        let mut characters = rest[at..].chars();
        match characters.next().unwrap_or_default() {
            '\n' => out.push_str("\\n"),
            quoted @ ('"' | '\\') => out.extend(['\\', quoted]),
            other => {
                let hidden = other.is_control() || other.is_whitespace() || other == '\u{AD}';
                match hidden.then(|| code_page.encode_char(other)).flatten() {
                    Some(byte) => _ = write!(out, "\\x{byte:02X}"),
                    None => out.push(other),
                }
            }
        }
        rest = characters.as_str();
    }
    out.push_str(rest);
}

/// A game's bytes between quotes, in a form that [`read_quoted`] gives back.
pub fn quote(bytes: &[u8], code_page: CodePage) -> String {
    let mut out = String::from('"');
    escape(&code_page.decode(bytes), code_page, &mut out);
    out + "\""
}

/// One string, for the formats that forgive no flaw.
pub fn read_quoted(string: &str, code_page: CodePage) -> Result<Vec<u8>, String> {
    let (token, mut bytes) = (Lexer::new(string, 0).token(), Vec::new());
    Err(match unquote(token.text, code_page, false, &mut bytes) {
        _ if token.kind != Kind::Text => "expected text in \"quotes\"".into(),
        _ if token.unclosed => "this text has no closing quote".into(),
        None => return Ok(bytes),
        Some(Flaw::NotInCodePage(it)) => format!("code page {} has no {it:?}", code_page.number()),
        Some(Flaw::Zero) => "text cannot hold a zero byte".into(),
        Some(Flaw::BadHex | Flaw::UnknownEscape(_)) => {
            r#"the escapes are \", \\, \n and \x7f"#.into()
        }
    })
}

/// Text in quotes, for any code page.
pub fn quoted(text: &str) -> String {
    let mut out = String::from('"');
    for piece in text.split_inclusive(|character: char| !character.is_ascii()) {
        let ascii = piece.trim_end_matches(|character: char| !character.is_ascii());
        escape(ascii, CodePage::default(), &mut out);
        out.push_str(&piece[ascii.len()..]);
    }
    out + "\""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_survives_quoting() {
        let bytes: Vec<u8> = (1..=255).collect();
        for code_page in CodePage::ALL {
            let source = quote(&bytes, code_page);
            assert!(!source.contains(char::is_control));
            assert_eq!(read_quoted(&source, code_page).as_ref(), Ok(&bytes));
        }
    }
}
