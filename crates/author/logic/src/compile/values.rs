//! What an argument stands for, once its name has been followed.

use daventry_formats::commands::Operand;

use super::Compiler;
use crate::Language;
use crate::environment::Defined;
use crate::source::Span;
use crate::syntax::{Argument, Declared, marker_prefix};
use crate::text::{Flaw, unquote};

/// A name that reaches no value in this many steps is taken to go round in a circle.
pub(super) const LONGEST_CHAIN: usize = 32;
/// Without this, a long text used many times by name would take hours to refuse.
const LARGEST_EXPANSION: usize = 32 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Value<'a> {
    /// A number, or a marker such as `v3`. It may be out of range.
    Numbered(Operand, i32),
    /// Strings, still in their quotes.
    Text(&'a str),
}

impl Value<'_> {
    pub fn is(self, wanted: Operand) -> bool {
        matches!(self, Self::Numbered(operand, _) if operand == wanted)
    }

    fn describe(self) -> String {
        match self {
            Self::Numbered(Operand::Number, number) => format!("the number {number}"),
            Self::Numbered(operand, n) => {
                format!("{} {}{n}", noun(operand), marker_prefix(operand))
            }
            Self::Text(_) => "text in quotes".into(),
        }
    }
}

impl<'a> Compiler<'a> {
    /// The text of a name's value, and what an `&` or a declaration makes of its number.
    pub(super) fn definition(&self, name: &str) -> Option<(&'a str, Option<Operand>)> {
        Some(match self.environment.resolve(self.language, &self.defines, name)? {
            Defined::Own(it) if matches!(it.declared, Declared::Command(_)) => return None,
            Defined::Own(it) => (it.value.text, it.declared.cast(it.value.pointer)),
            Defined::Shared(_, text) => without_ampersand(text),
        })
    }

    /// `None` when an error has been reported. `expected` says what would fit here.
    pub(super) fn value(&mut self, argument: Argument<'a>, expected: &str) -> Option<Value<'a>> {
        let (mut text, mut cast) = (argument.text, argument.pointer.then_some(Operand::Number));
        for _ in 0..LONGEST_CHAIN {
            if let Some((operand, number)) = self.language.literal(text) {
                return Some(Value::Numbered(cast.unwrap_or(operand), number));
            }
            if text.starts_with('"') {
                return match cast {
                    None => Some(Value::Text(text)),
                    Some(Operand::Number) => {
                        self.mismatch(argument, Value::Text(text), "a marker after `&`")
                    }
                    Some(_) => self.mismatch(argument, Value::Text(text), "a name for a number"),
                };
            }
            let Some((next, inner_cast)) = self.definition(text) else {
                return self.unknown_name(argument, text, expected);
            };
            (text, cast) = (next, cast.or(inner_cast));
            self.expanded = self.expanded.saturating_add(text.len());
            if self.expanded > LARGEST_EXPANSION {
                let message =
                    format!("names stand for over {} MB of text", LARGEST_EXPANSION >> 20);
                self.reporter.error(argument.span, message);
                return None;
            }
        }
        let message = format!("the definition of `{}` goes round in a circle", argument.text);
        self.reporter.error(argument.span, message);
        None
    }

    fn unknown_name<T>(&mut self, argument: Argument<'a>, name: &str, expected: &str) -> Option<T> {
        if self.defines.exact(name).is_some() {
            self.reporter.error(argument.span, format!("expected {expected}, found a command"));
            return None;
        }
        let shared = self.environment.defines.names().filter(|_| self.language == Language::Fan);
        let known = self.defines.names().chain(shared);
        let near = self.reporter.near_miss(name, known.filter(|known| *known != argument.text));
        let message = match argument.text {
            same if same == name => format!("unknown name `{name}`"),
            alias => format!("`{alias}` stands for the unknown name `{name}`"),
        };
        let error = self.reporter.error(argument.span, message);
        error.label(format!("expected {expected}")).suggest(near);
        if argument.text != name {
            // The slip is in the definition, which may be in another file.
            error.replacement = None;
        }
        None
    }

    pub(super) fn mismatch<T>(
        &mut self,
        argument: Argument<'a>,
        found: Value<'a>,
        expected: &str,
    ) -> Option<T> {
        let message = format!("expected {expected}, found {}", found.describe());
        self.reporter.error(argument.span, message).label(format!("expected {expected}"));
        None
    }

    /// Puts the bytes of strings in quotes into `self.text`.
    pub(super) fn read_text(&mut self, strings: &str, span: Span) -> Option<()> {
        self.text.clear();
        let code_page = self.environment.code_page;
        let strings = self.language.strings(strings);
        let message =
            match unquote(&strings, code_page, self.environment.spaces_strings, &mut self.text) {
                None => return Some(()),
                Some(Flaw::UnknownEscape(escaped)) => {
                    (self.reporter.warning(span, format!("`\\{escaped}` is no escape")))
                        .label("the backslash is dropped")
                        .help(
                            "the escapes are `\\n`, `\\\"`, `\\\\` and `\\x` with two hex digits",
                        );
                    return Some(());
                }
                Some(Flaw::NotInCodePage(character)) => format!(
                    "`{character}` (U+{:04X}) is not in the game's code page, {}",
                    u32::from(character),
                    code_page.number()
                ),
                Some(Flaw::Zero) => "text cannot hold a zero byte".into(),
                Some(Flaw::BadHex) => "expected two hex digits after `\\x`".into(),
            };
        self.reporter.error(span, message);
        None
    }
}

pub(super) fn without_ampersand(value: &str) -> (&str, Option<Operand>) {
    let target = value.strip_prefix('&');
    target.map_or((value, None), |target| (target.trim_start(), Some(Operand::Number)))
}

/// What an operand is called, such as "variable".
pub const fn noun(operand: Operand) -> &'static str {
    match operand {
        Operand::Number => "number",
        Operand::Resource(kind) => kind.name(),
        Operand::Var => "variable",
        Operand::Flag => "flag",
        Operand::Message => "message",
        Operand::Object => "object",
        Operand::Item => "item",
        Operand::String => "string",
        Operand::Word => "word",
        Operand::Controller => "controller",
    }
}

/// As it follows "expected".
pub(super) const fn expectation(operand: Operand) -> &'static str {
    match operand {
        Operand::Number | Operand::Resource(_) => "a number",
        Operand::Var => "a variable",
        Operand::Flag => "a flag",
        Operand::Message => "a message",
        Operand::Object => "a screen object",
        Operand::Item => "an item",
        Operand::String => "a string such as s1",
        Operand::Word => "a typed word such as w1",
        Operand::Controller => "a controller",
    }
}
