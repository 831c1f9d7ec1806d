//! Lines, blocks and labels, laid out as the formatter would.

use std::ops::Range;

use daventry_formats::DecodeError;
use daventry_formats::bytecode::Operation;
use daventry_formats::commands::{Action, Operand};
use daventry_formats::logic::Logic;

use super::listing::Listing;
use super::messages::{Form, Plan};
use super::problem;
use super::shape::Shape;
use crate::Environment;
use crate::format::{CONTINUATION, INDENT};
use crate::source::LARGEST_SOURCE;

pub(super) struct Writer<'a> {
    pub logic: &'a Logic,
    pub listing: &'a Listing<'a>,
    shape: &'a Shape,
    pub forms: [Form; 256],
    pub environment: &'a Environment,
    pub out: String,
    /// Where in `out` the present line starts.
    pub line_start: usize,
    depth: usize,
}

pub(super) fn write(
    logic: &Logic,
    listing: &Listing<'_>,
    shape: &Shape,
    Plan(forms): Plan,
    environment: &Environment,
) -> Result<String, DecodeError> {
    let out = String::with_capacity(4 * logic.stored_size());
    let mut writer =
        Writer { logic, listing, shape, forms, environment, out, line_start: 0, depth: 0 };
    let end = listing.operations.len();
    writer.block(0..end);
    writer.label(end);
    writer.declarations(Form::Pinned, "// These keep their numbers.\n");
    writer.declarations(Form::Unused, "// No command above names these.\n");
    if writer.out.len() > LARGEST_SOURCE {
        return Err(problem(0, "more repeated text than a source file may hold"));
    }
    if writer.out.ends_with("\n\n") {
        writer.out.pop();
    }
    Ok(writer.out)
}

impl Writer<'_> {
    fn block(&mut self, block: Range<usize>) {
        let mut at = block.start;
        while at < block.end && self.out.len() <= LARGEST_SOURCE {
            self.label(at);
            match self.listing.operations[at] {
                Operation::If { .. } if self.shape.structured[at] => {
                    at = self.conditional(at);
                    continue;
                }
                Operation::If { ref clauses, otherwise } => {
                    self.begin_line();
                    self.condition(clauses);
                    self.out.push_str(" else ");
                    self.goto(otherwise, self.listing.skips[at]);
                }
                Operation::Goto(target) => {
                    self.begin_line();
                    self.goto(target, self.listing.skips[at]);
                }
                Operation::Action(action, bytes) => {
                    self.declare_operands(action, bytes);
                    self.begin_line();
                    self.action(action, bytes);
                    self.out.push_str(";\n");
                }
            }
            at += 1;
        }
    }

    /// Writes an `if` with all its `else`s, and gives the index of what follows them.
    fn conditional(&mut self, mut at: usize) -> usize {
        self.paragraph();
        self.begin_line();
        let end = self.end_of_conditional(at);
        while let Operation::If { ref clauses, otherwise } = self.listing.operations[at] {
            self.condition(clauses);
            if !self.has_else(at, otherwise) {
                self.braced(at + 1..otherwise, false);
                break;
            }
            self.braced(at + 1..otherwise - 1, true);
            self.out.push_str(" else");
            let chains = otherwise < end
                && self.shape.labels[otherwise] == 0
                && self.end_of_conditional(otherwise) == end;
            if !chains {
                self.braced(otherwise..end, false);
                break;
            }
            self.out.push(' ');
            at = otherwise;
        }
        self.out.push('\n');
        self.paragraph();
        end
    }

    fn has_else(&self, at: usize, otherwise: usize) -> bool {
        self.shape.else_of[otherwise - 1] == Some(at)
    }

    /// Gives `at` itself if no `if` with a block is there.
    fn end_of_conditional(&self, at: usize) -> usize {
        match self.listing.operations[at] {
            Operation::If { otherwise, .. } if self.shape.structured[at] => {
                match self.listing.operations[otherwise - 1] {
                    Operation::Goto(end) if self.has_else(at, otherwise) => end,
                    _ => otherwise,
                }
            }
            _ => at,
        }
    }

    /// A label on the jump behind an `else` has to stand at the end of the block before it.
    fn braced(&mut self, block: Range<usize>, before_else: bool) {
        self.out.push_str(" {\n");
        self.depth += 1;
        self.block(block.clone());
        if before_else {
            self.label(block.end);
        }
        self.depth -= 1;
        self.begin_line();
        self.out.push('}');
    }

    fn label(&mut self, at: usize) {
        if self.shape.labels[at] != 0 {
            self.paragraph();
            self.indent(INDENT * self.depth.saturating_sub(1));
            self.out.push_str("Label");
            self.number(self.shape.labels[at]);
            self.out.push_str(":\n");
        }
    }

    fn goto(&mut self, target: usize, skip: usize) {
        self.out.push_str("goto(Label");
        self.number(self.shape.labels[target]);
        if skip == 0 {
            return self.out.push_str(");\n");
        }
        self.out.push_str(" + ");
        self.number(skip);
        self.out.push_str("); // Into the middle of a command.\n");
    }

    fn declare_operands(&mut self, action: Action, bytes: &[u8]) {
        for (&operand, &message) in action.operands().iter().zip(bytes) {
            if operand == Operand::Message && self.forms[usize::from(message)] == Form::Declared {
                self.forms[usize::from(message)] = Form::Number;
                self.declaration(message);
            }
        }
    }

    fn declarations(&mut self, form: Form, heading: &str) {
        if self.forms.contains(&form) {
            self.paragraph();
            self.out.push_str(heading);
            for message in 1..=u8::MAX {
                if self.forms[usize::from(message)] == form {
                    self.declaration(message);
                }
            }
        }
    }

    fn declaration(&mut self, message: u8) {
        self.begin_line();
        self.out.push_str("#message ");
        self.number(message.into());
        self.out.push(' ');
        self.message_text(message);
        self.out.push('\n');
    }

    /// Blank lines set apart the outermost blocks.
    fn paragraph(&mut self) {
        let apart = self.out.is_empty() || self.out.ends_with("\n\n") || self.out.ends_with(":\n");
        if self.depth == 0 && !apart {
            self.out.push('\n');
        }
    }

    fn begin_line(&mut self) {
        self.indent(INDENT * self.depth);
    }

    /// Goes on with a statement on the next line.
    pub fn continue_line(&mut self, extra: usize) {
        self.out.push('\n');
        self.indent(INDENT * self.depth + CONTINUATION + extra);
    }

    fn indent(&mut self, width: usize) {
        self.line_start = self.out.len();
        self.out.extend(std::iter::repeat_n(' ', width));
    }

    /// Several times as fast as `write!`, and numbers are much of the text.
    pub fn number(&mut self, number: usize) {
        if number >= 10 {
            self.number(number / 10);
        }
        self.out.push(char::from(b'0' + (number % 10) as u8));
    }
}
