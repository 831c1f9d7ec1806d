//! The numbering of messages: a literal takes the lowest number that has the same text, or else
//! the first that is free.

use std::collections::HashMap;

use daventry_formats::commands::Operand;

use super::Compiler;
use super::values::Value;
use crate::Language;
use crate::source::Span;
use crate::syntax::Argument;

#[derive(Default)]
pub(super) struct Messages {
    /// Message 1 comes first.
    table: Vec<Option<Vec<u8>>>,
    lowest: HashMap<Vec<u8>, u8>,
    /// Every place before this one in the table is taken.
    taken: usize,
    declared_at: HashMap<u8, Span>,
    /// Uses such as `m7` of a number that has no `#message`.
    undeclared_uses: Vec<(u8, Span)>,
}

impl Messages {
    pub fn into_table(self) -> Vec<Option<Vec<u8>>> {
        self.table
    }

    pub fn note_use(&mut self, number: u8, span: Span) {
        if !self.declared_at.contains_key(&number) {
            self.undeclared_uses.push((number, span));
        }
    }

    fn text(&self, number: u8) -> Option<&[u8]> {
        self.table.get(usize::from(number.checked_sub(1)?))?.as_deref()
    }

    fn put(&mut self, number: u8, text: &[u8]) {
        let place = usize::from(number - 1);
        self.table.resize(self.table.len().max(place + 1), None);
        self.table[place] = Some(text.into());
        let lowest = self.lowest.entry(text.into()).or_insert(number);
        *lowest = number.min(*lowest);
    }

    fn number_for(&mut self, text: &[u8]) -> Option<u8> {
        if let Some(&number) = self.lowest.get(text) {
            return Some(number);
        }
        self.taken += self.table[self.taken..].iter().take_while(|slot| slot.is_some()).count();
        let number = u8::try_from(self.taken + 1).ok()?;
        self.put(number, text);
        Some(number)
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn declare_message(&mut self, number: Argument<'a>, text: Argument<'a>) {
        const NUMBER: &str = "a message number from 1 to 255";
        let byte = self.value(number, NUMBER).and_then(|value| match value {
            Value::Numbered(Operand::Number | Operand::Message, n @ 1..=255) => Some(n as u8),
            other => self.mismatch(number, other, NUMBER),
        });
        let read = self.value(text, "a string").and_then(|value| match value {
            Value::Text(strings) => self.read_text(strings, text.span),
            other => self.mismatch(text, other, "a string"),
        });
        let (Some(byte), Some(())) = (byte, read) else { return };
        match self.messages.declared_at.insert(byte, number.span) {
            None => self.messages.put(byte, &self.text),
            Some(_) if self.messages.text(byte) == Some(&self.text) => {}
            Some(earlier) => {
                let place = self.reporter.place(earlier);
                (self.reporter.error(number.span, format!("message {byte} has two texts")))
                    .help(format!("the other is at {place}"));
            }
        }
    }

    pub(super) fn literal_message(&mut self, strings: &str, span: Span) -> Option<u8> {
        self.read_text(strings, span)?;
        let number = self.messages.number_for(&self.text);
        if number.is_none() {
            (self.reporter.error(span, "a logic can have 255 messages, and this is one more"))
                .help("remove a `#message` that is not used, or move some code to another logic");
        }
        number
    }

    pub(super) fn check_numbered_messages(&mut self) {
        let lead = if self.language == Language::Sierra { '%' } else { '#' };
        for &(number, span) in &self.messages.undeclared_uses {
            let message = format!("there is no `{lead}message {number}`");
            let warning = self.reporter.warning(span, message);
            match self.messages.text(number) {
                Some(_) => warning.label("text written elsewhere has been given this number"),
                None => warning.label("this message has no text"),
            };
        }
    }
}
