//! Commands, conditions and operands as text.

use daventry_formats::Var;
use daventry_formats::bytecode::{Clause, Condition};
use daventry_formats::commands::{Action, Operand, Test};

use super::listing::end_of;
use super::messages::Form;
use super::writer::Writer;
use crate::reserved;
use crate::syntax::marker_prefix;
use crate::text::escape;

/// Conditions and messages that would run past this column go on in the next line.
const WIDTH: usize = 100;
/// However deep the indentation, a line takes this much of a message.
const NARROWEST_TEXT: usize = 48;

impl Writer<'_> {
    pub(super) fn action(&mut self, action: Action, bytes: &[u8]) {
        use Action::*;
        let (before, operator) = match action {
            Increment => ("", "++"),
            Decrement => ("", "--"),
            AssignN | AssignV => ("", " = "),
            AddN | AddV => ("", " += "),
            SubN | SubV => ("", " -= "),
            MulN | MulV => ("", " *= "),
            DivN | DivV => ("", " /= "),
            LIndirectN | LIndirectV => ("*", " = "),
            RIndirect => ("", " = *"),
            SetTextAttribute => return self.colours(action, bytes),
            _ => return self.call(action.name(), self.environment.dialect.operands(action), bytes),
        };
        self.out.push_str(before);
        self.infix(action.operands(), bytes, operator, action == AssignN);
    }

    /// With `named`, a number is written by its name as a value of the variable, if it has one.
    fn infix(&mut self, operands: &[Operand], bytes: &[u8], operator: &str, named: bool) {
        self.operand(Operand::Var, bytes[0]);
        self.out.push_str(operator);
        match bytes.get(1) {
            Some(&byte) if named => self.named(reserved::values_of(Var(bytes[0])), "", byte),
            Some(&byte) => self.operand(operands[1], byte),
            None => {}
        }
    }

    fn colours(&mut self, action: Action, bytes: &[u8]) {
        self.out.push_str(action.name());
        for (before, &colour) in ["(", ", "].iter().zip(bytes) {
            self.out.push_str(before);
            self.named(reserved::COLOURS, "", colour);
        }
        self.out.push(')');
    }

    fn call(&mut self, name: &str, operands: &[Operand], bytes: &[u8]) {
        self.out.push_str(name);
        self.out.push('(');
        for (index, (&operand, &byte)) in operands.iter().zip(bytes).enumerate() {
            self.out.push_str(if index == 0 { "" } else { ", " });
            self.operand(operand, byte);
        }
        self.out.push(')');
    }

    fn operand(&mut self, operand: Operand, byte: u8) {
        match operand {
            Operand::Message => match self.forms[usize::from(byte)] {
                Form::Literal | Form::Pinned => return self.message_text(byte),
                _ => {}
            },
            Operand::Item => {
                if let Some(name) = self.environment.name_of_item(byte) {
                    return self.quoted(name);
                }
            }
            Operand::Word => {
                self.out.push('w');
                return self.number(usize::from(byte) + usize::from(self.environment.first_word));
            }
            _ => {}
        }
        self.named(reserved::names_of(operand), marker_prefix(operand), byte);
    }

    fn named(&mut self, names: &[&str], prefix: &str, byte: u8) {
        match names.get(usize::from(byte)).filter(|_| !self.environment.hides_reserved_names) {
            Some(name) => self.out.push_str(name),
            None => {
                self.out.push_str(prefix);
                self.number(byte.into());
            }
        }
    }

    fn quoted(&mut self, text: &str) {
        self.out.push('"');
        escape(text, self.environment.code_page, &mut self.out);
        self.out.push('"');
    }

    /// A long text is cut after a space or a line break, into strings on lines of their own.
    pub(super) fn message_text(&mut self, message: u8) {
        let mut rest = self.logic.message(message).unwrap_or_default();
        loop {
            let room = WIDTH.saturating_sub(self.column() + "\"\");".len()).max(NARROWEST_TEXT);
            let (piece, after) = rest.split_at(cut(rest, room));
            self.quoted(&self.environment.code_page.decode(piece));
            if after.is_empty() {
                return;
            }
            self.continue_line(0);
            rest = after;
        }
    }

    fn column(&self) -> usize {
        self.out.len() - self.line_start
    }

    /// On one line if that fits, and else with one test to a line.
    pub(super) fn condition(&mut self, clauses: &[Clause<'_>]) {
        let start = self.out.len();
        self.clauses(clauses, false);
        if self.column() + " {".len() > WIDTH {
            self.out.truncate(start);
            self.clauses(clauses, true);
        }
    }

    fn clauses(&mut self, clauses: &[Clause<'_>], broken: bool) {
        self.out.push_str("if (");
        let mut previous_end = 0;
        for (index, clause) in clauses.iter().enumerate() {
            let grouped = matches!(clause, Clause::AnyOf(_));
            self.join(index, " &&", broken.then_some(0));
            self.out.push_str(if grouped { "(" } else { "" });
            for (index, condition) in clause.conditions().iter().enumerate() {
                self.join(index, " ||", broken.then_some(1));
                self.test(condition, self.listing.negations(condition, previous_end));
                previous_end = end_of(condition);
            }
            self.out.push_str(if grouped { ")" } else { "" });
        }
        self.out.push(')');
    }

    fn join(&mut self, index: usize, operator: &str, next_line: Option<usize>) {
        if index > 0 {
            self.out.push_str(operator);
            match next_line {
                Some(extra) => self.continue_line(extra),
                None => self.out.push(' '),
            }
        }
    }

    fn test(&mut self, condition: &Condition<'_>, negations: usize) {
        let Condition { test, operands: bytes, .. } = *condition;
        let operators: &[&str] = match test {
            Test::EqualN | Test::EqualV => &[" == ", " != "],
            Test::LessN | Test::LessV => &[" < ", " >= "],
            Test::GreaterN | Test::GreaterV => &[" > ", " <= "],
            _ => &[],
        };
        if let Some(operator) = operators.get(negations) {
            return self.infix(test.operands(), bytes, operator, test == Test::EqualN);
        }
        self.out.extend(std::iter::repeat_n('!', negations));
        match test {
            Test::IsSet => self.operand(Operand::Flag, bytes[0]),
            Test::Said => self.said(condition),
            _ => self.call(test.name(), test.operands(), bytes),
        }
    }

    fn said(&mut self, condition: &Condition<'_>) {
        self.out.push_str("said(");
        for (index, group) in condition.groups().enumerate() {
            self.out.push_str(if index == 0 { "" } else { ", " });
            match self.environment.word_for(group, index == 0) {
                Some(word) => self.quoted(word),
                None => self.number(group.0.into()),
            }
        }
        self.out.push(')');
    }
}

/// How much of the text goes on a line with this much room.
fn cut(text: &[u8], room: usize) -> usize {
    if text.len() <= room {
        return text.len();
    }
    let last = |wanted: u8| text[..room].iter().rposition(|&byte| byte == wanted);
    last(b'\n').or_else(|| last(b' ')).map_or(room, |at| at + 1)
}
