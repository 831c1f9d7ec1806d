//! Sierra's tokens, and what the text of a number, a word or a string stands for.

use crate::syntax::Kind;
use crate::syntax::lexer::{line_length, symbol};
use crate::text::inside_quotes;

/// Every other character that can be seen may be part of a name.
const SYMBOLS: &str = "!&()+,-:;<=>@{|}[\"";

/// The token that `text` begins with, and its length.
pub(in crate::syntax) fn scan(text: &str, closed: &mut bool) -> (Kind, usize) {
    match text.as_bytes() {
        [] | [0x1A, ..] => (Kind::End, 0),
        bytes @ [b'"', ..] => (Kind::Text, string_length(bytes, closed)),
        bytes @ [b'[', ..] => (Kind::LineComment, line_length(bytes)),
        [b'@', b'=', ..] => (Kind::StoreAssign, 2),
        [b'=', b'@', ..] => (Kind::LoadAssign, 2),
        [b'-', b'0'..=b'9', ..] => (Kind::Word, 1 + word_length(&text[1..])),
        // Sierra's compiler read `!=` as two tokens.
        [b'!', ..] => match text[1..].trim_start_matches([' ', '\t']).strip_prefix('=') {
            Some(rest) => (Kind::NotEqual, text.len() - rest.len()),
            None => (Kind::Not, 1),
        },
        bytes => match (word_length(text), symbol(bytes)) {
            (0, None | Some((Kind::Ampersand | Kind::Minus, _))) => {
                (Kind::Stray, text.ceil_char_boundary(1))
            }
            (0, Some(found)) => found,
            (length, _) => (word_kind(&text[..length]), length),
        },
    }
}

fn word_length(text: &str) -> usize {
    let ends = |it: char| {
        it.is_whitespace() || it.is_control() || it == '\u{FEFF}' || SYMBOLS.contains(it)
    };
    text.find(ends).unwrap_or(text.len())
}

fn word_kind(word: &str) -> Kind {
    match (word, word.strip_prefix(['%', '#'])) {
        ("if", _) => Kind::If,
        ("else", _) => Kind::Else,
        ("goto", _) => Kind::Goto,
        (_, Some("define" | "var" | "flag" | "object" | "view")) => Kind::Define,
        (_, Some("action" | "test")) => Kind::Prototype,
        (_, Some("include")) => Kind::Include,
        (_, Some("message")) => Kind::Message,
        (_, Some("tokens")) => Kind::Tokens,
        _ => Kind::Word,
    }
}

/// A string goes on over line breaks.
fn string_length(bytes: &[u8], closed: &mut bool) -> usize {
    let mut at = 1;
    loop {
        at += match bytes[at..] {
            [b'"', ..] => return at + 1,
            [] => {
                *closed = false;
                return at;
            }
            [b'\\', b'"' | b'\\', ..] => 2,
            _ => 1,
        }
    }
}

/// The sign and digits that a word begins with. Sierra's compiler overlooked what follows them.
pub(crate) fn number(word: &str) -> Option<&str> {
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let rest = unsigned.trim_start_matches(|it: char| it.is_ascii_digit());
    (rest.len() < unsigned.len()).then(|| &word[..word.len() - rest.len()])
}

/// An argument of `said` as the vocabulary has it.
pub(crate) fn word_of(argument: &str) -> String {
    argument.replace('$', " ").to_lowercase()
}

/// A string as the fan syntax has it, with `line_break` where the source went on in the next line.
pub(crate) fn fan_string(string: &str, line_break: &str) -> String {
    let mut out = String::from('"');
    let text = inside_quotes(string).replace("\r\n", "\n");
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        let is_escaped = character == '\\';
        match if is_escaped { characters.next() } else { Some(character) } {
            Some('\n' | '\r') if is_escaped => out.extend(["\\n", line_break]),
            Some('\n' | '\r') => out.push_str(line_break),
            Some(escaped @ ('n' | '"' | '\\')) if is_escaped => out.extend(['\\', escaped]),
            other => out.extend(other),
        }
    }
    out + "\""
}
