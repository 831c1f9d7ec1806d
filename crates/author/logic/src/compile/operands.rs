//! Values to the bytes of operands, with the checks of kind and range.

use daventry_formats::commands::Operand;
use daventry_formats::letters;
use daventry_formats::words::Group;

use super::Compiler;
use super::values::{Value, expectation, noun};
use crate::Language;
use crate::source::Span;
use crate::syntax::{Argument, marker_prefix};
use crate::text::quoted;

/// Some interpreters have fewer, which `check` knows.
const STRINGS: u8 = 24;
const WORD: &str = "a word in quotes";

impl<'a> Compiler<'a> {
    /// After an error the byte is 0, as the code will be thrown away.
    pub(super) fn operand(&mut self, argument: Argument<'a>, wanted: Operand) -> u8 {
        let value = self.value(argument, expectation(wanted));
        value.and_then(|value| self.byte(argument, value, wanted)).unwrap_or(0)
    }

    pub(super) fn byte(
        &mut self,
        argument: Argument<'a>,
        value: Value<'a>,
        wanted: Operand,
    ) -> Option<u8> {
        let wanted = if let Operand::Resource(_) = wanted { Operand::Number } else { wanted };
        let span = argument.span;
        match (value, wanted) {
            (Value::Numbered(found, number), _) if found == wanted => {
                let byte = self.fit(number, found, span)?;
                if found != Operand::Number && self.language.literal(argument.text).is_none() {
                    self.named.push((found, byte, span));
                }
                Some(byte)
            }
            (Value::Text(strings), Operand::Message) => self.literal_message(strings, span),
            (Value::Text(strings), Operand::Item) => self.item_named(strings, span),
            _ => self.mismatch(argument, value, expectation(wanted)),
        }
    }

    fn fit(&mut self, mut number: i32, operand: Operand, span: Span) -> Option<u8> {
        // Sierra's compiler kept the low byte, and its authors wrote -1 for 255.
        if self.language == Language::Sierra {
            if !(-128..=255).contains(&number) {
                self.reporter.warning(span, format!("{number} is stored as {}", number as u8));
            }
            number &= 0xFF;
        }
        if let (Operand::Number, -128..0) = (operand, number) {
            self.reporter.warning(span, format!("{number} is stored as {}", number as u8));
            return Some(number as u8);
        }
        let first = if operand == Operand::Word { self.environment.first_word.into() } else { 0 };
        let Ok(byte) = u8::try_from(number - first) else {
            let prefix = marker_prefix(operand);
            let message = format!("this {} is out of range", noun(operand));
            let range = format!("expected {prefix}{first} to {prefix}{}", first + 255);
            self.reporter.error(span, message).label(range);
            return None;
        };
        let items = self.environment.item_names.len();
        match operand {
            Operand::Message => self.messages.note_use(byte, span),
            Operand::String if byte >= STRINGS => {
                let message = format!("there is no s{byte}: the interpreter has {STRINGS} strings");
                self.reporter.warning(span, message);
            }
            Operand::Item if usize::from(byte) >= items => {
                let message = format!("there is no i{byte}: the game has {items} items");
                self.reporter.warning(span, message);
            }
            _ => {}
        }
        Some(byte)
    }

    fn item_named(&mut self, strings: &str, span: Span) -> Option<u8> {
        self.read_text(strings, span)?;
        let items = &self.environment.items;
        let name = self.environment.code_page.decode(&self.text);
        let item = items.any_case(&name).copied();
        if item.is_none() {
            let near = self.reporter.near_miss(&name, items.names()).map(quoted);
            self.absentees += 1;
            self.slips += usize::from(is_slip(&name, near.as_deref()));
            (self.reporter.error(span, format!("the game has no item {}", quoted(&name))))
                .label("expected the name of an item")
                .suggest(near);
        }
        item
    }

    /// An argument of `said`.
    pub(super) fn word_group(&mut self, argument: Argument<'a>) -> Option<Group> {
        let span = argument.span;
        match self.value(argument, WORD)? {
            Value::Text(strings) => self.group_named(strings, span),
            // No word stands for this group, and no vocabulary gives it another number.
            Value::Numbered(Operand::Number, 0) => Some(Group::IGNORED),
            Value::Numbered(Operand::Number, number) => {
                let group = u16::try_from(number).ok().map(Group);
                match group {
                    Some(_) => (self.reporter)
                        .warning(span, format!("word group {number} is given by number"))
                        .label("a word in quotes would survive a change of the vocabulary"),
                    None => (self.reporter.error(span, "this word group is out of range"))
                        .label("expected 0 to 65535"),
                };
                group
            }
            other => self.mismatch(argument, other, WORD),
        }
    }

    fn group_named(&mut self, strings: &str, span: Span) -> Option<Group> {
        self.read_text(strings, span)?;
        let word = self.environment.code_page.decode(&self.text).into_owned();
        let group = self.known_group(&word, span);
        if group.is_none() {
            let near = self.near_word(&word);
            self.absentees += 1;
            self.slips += usize::from(is_slip(&word, near.as_deref()));
            (self.reporter.error(span, format!("the vocabulary has no word {}", quoted(&word))))
                .help("add it to the game's words")
                .suggest(near);
        }
        group
    }

    /// As the source would spell it. A word that the parser drops is never what was meant.
    pub(super) fn near_word(&self, word: &str) -> Option<String> {
        let usable = self.environment.words.iter().filter(|(_, it)| it.group != Group::IGNORED);
        let near = self.reporter.near_miss(word, usable.map(|(word, _)| word.as_str()))?;
        Some(self.language.spell_word(near))
    }

    pub(super) fn known_group(&mut self, word: &str, span: Span) -> Option<Group> {
        let words = &self.environment.words;
        let meaning = words.get(word).or_else(|| words.get(&letters::plain(word)))?;
        if meaning.ambiguous {
            (self.reporter.warning(span, format!("{} is in two word groups", quoted(word))))
                .label(format!("taken as group {}, as the parser takes it", meaning.group.0));
        } else if meaning.group == Group::IGNORED {
            (self.reporter.warning(span, format!("the parser drops {}", quoted(word))))
                .label("so here it matches only an unknown word");
        }
        Some(meaning.group)
    }
}

/// Short words are all near one another, so a near miss says nothing about them.
fn is_slip(name: &str, near_miss: Option<&str>) -> bool {
    near_miss.is_some() && name.len() > 2
}
