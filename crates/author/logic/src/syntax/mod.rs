//! From text to tokens to a tree. Broken source still gives a tree, of what could be read.

mod arguments;
mod conditions;
mod lexer;
pub(crate) mod lossless;
mod parser;
pub(crate) mod sierra;
mod statements;
mod tree;

use daventry_formats::commands::Operand;

pub(crate) use lexer::{Kind, Lexer, Token};
pub(crate) use parser::{DEEPEST, parse, parse_losslessly};
pub(crate) use tree::*;

/// Whether `#define` can give this text a meaning.
pub fn is_name(text: &str) -> bool {
    crate::Language::Fan.is_name(text)
}

/// The letter before the number in `v3`, `f5` and the like.
pub(crate) const fn marker_prefix(operand: Operand) -> &'static str {
    match operand {
        Operand::Number | Operand::Resource(_) => "",
        Operand::Var => "v",
        Operand::Flag => "f",
        Operand::Message => "m",
        Operand::Object => "o",
        Operand::Item => "i",
        Operand::String => "s",
        Operand::Word => "w",
        Operand::Controller => "c",
    }
}

/// Reads a number, or a marker such as `v3`. The value may be too large for any operand.
pub(crate) fn marker(text: &str) -> Option<(Operand, i32)> {
    let (&first, rest) = text.as_bytes().split_first()?;
    let (operand, digits, sign) = match first.to_ascii_lowercase() {
        b'0'..=b'9' => (Operand::Number, text.as_bytes(), 1),
        b'-' => (Operand::Number, rest, -1),
        b'v' => (Operand::Var, rest, 1),
        b'f' => (Operand::Flag, rest, 1),
        b'm' => (Operand::Message, rest, 1),
        b'o' => (Operand::Object, rest, 1),
        b'i' => (Operand::Item, rest, 1),
        b's' => (Operand::String, rest, 1),
        b'w' => (Operand::Word, rest, 1),
        b'c' => (Operand::Controller, rest, 1),
        _ => return None,
    };
    let value = digits.iter().try_fold(0_i32, |value, digit| {
        let digit = char::from(*digit).to_digit(10)?;
        Some(value.saturating_mul(10).saturating_add(digit as i32))
    })?;
    (!digits.is_empty()).then_some((operand, sign * value))
}
