//! Text to tokens. Only white space is left out, and nothing is allocated.

use super::sierra;
use crate::Language;
use crate::source::Span;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A name, a marker such as `v3`, or a number.
    Word,
    /// A string in quotes.
    Text,
    If,
    Else,
    Goto,
    /// Sierra's `%var`, `%flag`, `%object` and `%view` too.
    Define,
    Include,
    Message,
    /// Sierra's `%action` or `%test`.
    Prototype,
    /// Sierra's `%tokens`.
    Tokens,
    OpenParen,
    CloseParen,
    OpenBrace,
    CloseBrace,
    Comma,
    Semicolon,
    Colon,
    Not,
    And,
    Or,
    Ampersand,
    Assign,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Plus,
    Minus,
    Star,
    Slash,
    PlusAssign,
    MinusAssign,
    StarAssign,
    SlashAssign,
    /// Sierra's `@=`.
    StoreAssign,
    /// Sierra's `=@`.
    LoadAssign,
    Increment,
    Decrement,
    LineComment,
    BlockComment,
    /// A character that has no place in the language.
    Stray,
    End,
}

impl Kind {
    pub fn is_comment(self) -> bool {
        matches!(self, Self::LineComment | Self::BlockComment)
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Span,
    /// A line break lies between this token and the one before.
    pub starts_line: bool,
    /// A string or block comment that never closes.
    pub unclosed: bool,
}

#[derive(Clone)]
pub(crate) struct Lexer<'a> {
    text: &'a str,
    at: usize,
    file: u32,
    language: Language,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, file: u32) -> Self {
        Self::in_language(text, file, Language::Fan)
    }

    pub fn in_language(text: &'a str, file: u32, language: Language) -> Self {
        Self { text, at: 0, file, language }
    }

    /// The next token, which after the last is `End` for ever.
    pub fn token(&mut self) -> Token<'a> {
        let starts_line = self.skip_space();
        let rest = &self.text[self.at..];
        let mut closed = true;
        let (kind, length) = match self.language {
            Language::Fan => scan(rest, &mut closed),
            Language::Sierra => sierra::scan(rest, &mut closed),
        };
        let span = Span { file: self.file, start: self.at as u32, end: (self.at + length) as u32 };
        self.at += length;
        Token { kind, text: &rest[..length], span, starts_line, unclosed: !closed }
    }

    /// Tells whether a line began.
    fn skip_space(&mut self) -> bool {
        let mut new_line = self.at == 0;
        loop {
            self.at += match self.text.as_bytes().get(self.at) {
                Some(b' ' | b'\t' | 0x0B | 0x0C) => 1,
                Some(b'\n' | b'\r') => {
                    new_line = true;
                    1
                }
                Some(0x80..) => match self.text[self.at..].chars().next() {
                    Some(space) if space.is_whitespace() || space == '\u{FEFF}' => space.len_utf8(),
                    _ => return new_line,
                },
                _ => return new_line,
            }
        }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        Some(self.token()).filter(|token| token.kind != Kind::End)
    }
}

/// The token that `rest` begins with, and its length.
fn scan(rest: &str, closed: &mut bool) -> (Kind, usize) {
    match rest.as_bytes() {
        // DOS editors end a file with Ctrl-Z.
        [] | [0x1A, ..] => (Kind::End, 0),
        [b'"', ..] => (Kind::Text, string_length(rest.as_bytes(), closed)),
        [b'[', ..] | [b'/', b'/', ..] => (Kind::LineComment, line_length(rest.as_bytes())),
        [b'/', b'*', ..] => (Kind::BlockComment, comment_length(rest.as_bytes(), closed)),
        bytes => match word_length(rest) {
            0 => symbol(bytes).unwrap_or((Kind::Stray, rest.ceil_char_boundary(1))),
            length => (word_kind(&rest[..length]), length),
        },
    }
}

fn word_length(text: &str) -> usize {
    let is_part = |&(at, character): &(usize, char)| match character {
        '_' | '.' | '#' | '$' | '%' | '@' | '\'' | '?' => true,
        // WinAGI allows it in the name of a resource.
        '!' => at > 0 && !text[at..].starts_with("!="),
        _ => character.is_alphanumeric(),
    };
    text.char_indices().find(|each| !is_part(each)).map_or(text.len(), |(at, _)| at)
}

fn word_kind(word: &str) -> Kind {
    const KEYWORDS: [(&str, Kind); 6] = [
        ("if", Kind::If),
        ("else", Kind::Else),
        ("goto", Kind::Goto),
        ("#define", Kind::Define),
        ("#include", Kind::Include),
        ("#message", Kind::Message),
    ];
    let keyword = KEYWORDS.iter().find(|(keyword, _)| word.eq_ignore_ascii_case(keyword));
    keyword.map_or(Kind::Word, |&(_, kind)| kind)
}

pub(super) fn symbol(bytes: &[u8]) -> Option<(Kind, usize)> {
    Some(match bytes {
        [b'&', b'&', ..] => (Kind::And, 2),
        [b'|', b'|', ..] => (Kind::Or, 2),
        [b'=', b'=', ..] => (Kind::Equal, 2),
        [b'!', b'=', ..] | [b'<', b'>', ..] => (Kind::NotEqual, 2),
        [b'<', b'=', ..] | [b'=', b'<', ..] => (Kind::LessOrEqual, 2),
        [b'>', b'=', ..] | [b'=', b'>', ..] => (Kind::GreaterOrEqual, 2),
        [b'+', b'=', ..] => (Kind::PlusAssign, 2),
        [b'-', b'=', ..] => (Kind::MinusAssign, 2),
        [b'*', b'=', ..] => (Kind::StarAssign, 2),
        [b'/', b'=', ..] => (Kind::SlashAssign, 2),
        [b'+', b'+', ..] => (Kind::Increment, 2),
        [b'-', b'-', ..] => (Kind::Decrement, 2),
        [b'(', ..] => (Kind::OpenParen, 1),
        [b')', ..] => (Kind::CloseParen, 1),
        [b'{', ..] => (Kind::OpenBrace, 1),
        [b'}', ..] => (Kind::CloseBrace, 1),
        [b',', ..] => (Kind::Comma, 1),
        [b';', ..] => (Kind::Semicolon, 1),
        [b':', ..] => (Kind::Colon, 1),
        [b'!', ..] => (Kind::Not, 1),
        [b'&', ..] => (Kind::Ampersand, 1),
        [b'=', ..] => (Kind::Assign, 1),
        [b'<', ..] => (Kind::Less, 1),
        [b'>', ..] => (Kind::Greater, 1),
        [b'+', ..] => (Kind::Plus, 1),
        [b'-', ..] => (Kind::Minus, 1),
        [b'*', ..] => (Kind::Star, 1),
        [b'/', ..] => (Kind::Slash, 1),
        _ => return None,
    })
}

pub(super) fn line_length(bytes: &[u8]) -> usize {
    bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(bytes.len())
}

fn string_length(bytes: &[u8], closed: &mut bool) -> usize {
    let mut at = 1;
    loop {
        at += match bytes[at..] {
            [b'"', ..] => return at + 1,
            [] | [b'\n' | b'\r', ..] => {
                *closed = false;
                return at;
            }
            [b'\\', b'"' | b'\\', ..] => 2,
            _ => 1,
        }
    }
}

/// Block comments nest, as they do in AGI Studio.
fn comment_length(bytes: &[u8], closed: &mut bool) -> usize {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 {
        (at, depth) = match bytes[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            [_, ..] => (at + 1, depth),
            [] => {
                *closed = false;
                break;
            }
        }
    }
    at
}
