//! The grammar of statements and directives.

use daventry_formats::commands::Action;

use super::lossless::Role;
use super::parser::{Parsed, Parser, describe};
use super::{Argument, Arithmetic, Arm, Declared, Jump, Kind, Statement};

pub(super) const OPERAND: &str = "a number or a variable";

impl<'a> Parser<'a, '_> {
    pub(super) fn statement(&mut self) -> Parsed<Statement<'a>> {
        let statement = match self.next.kind {
            Kind::If => return self.conditional(),
            Kind::Define | Kind::Include | Kind::Message => return self.directive(),
            Kind::Colon => {
                self.advance();
                return Some(Statement::Label(self.name(Role::Label, "a label after `:`")?));
            }
            Kind::Word => {
                let first = self.advance().into();
                if !self.next.starts_line && self.at(Kind::Colon) {
                    self.recast(Role::Label);
                    self.advance();
                    return Some(Statement::Label(first));
                }
                self.action_or_assignment(first)?
            }
            Kind::Goto => Statement::Goto(self.goto()?),
            Kind::Increment | Kind::Decrement => {
                let up = self.advance().kind == Kind::Increment;
                Statement::Step { target: self.name(Role::Value, "a variable")?, up }
            }
            Kind::Star => {
                self.advance();
                let pointer = self.name(Role::Value, "a variable after `*`")?;
                self.expect(Kind::Assign, "`=`")?;
                Statement::Store { pointer, value: self.argument(Role::Value, OPERAND)? }
            }
            _ => return self.not_a_statement(),
        };
        self.end_statement();
        Some(statement)
    }

    pub(super) fn not_a_statement(&mut self) -> Parsed<Statement<'a>> {
        let token = self.next;
        match token.kind {
            Kind::Semicolon => self.reporter.warning(token.span, "this `;` ends no command"),
            Kind::Else => self.reporter.error(token.span, "this `else` follows no `if` block"),
            _ => (self.reporter)
                .error(token.span, format!("expected a command, found {}", describe(token)))
                .label("expected a command, an `if` or a label"),
        };
        None
    }

    /// A statement that lacks only its `;` is kept, so that its other faults are found too.
    fn end_statement(&mut self) {
        if self.eat(Kind::Semicolon) {
            return;
        }
        let calculates = arithmetic(self.next.kind).is_some() && !self.next.starts_line;
        let error = self.report_expected("`;`");
        if calculates {
            error.help("a statement does one step of arithmetic, so write one for each step");
        }
        while !self.next.starts_line && !matches!(self.next.kind, Kind::CloseBrace | Kind::End) {
            if self.at(Kind::OpenBrace) || self.advance().kind == Kind::Semicolon {
                break;
            }
        }
    }

    fn goto(&mut self) -> Parsed<Jump<'a>> {
        self.expect(Kind::Goto, "`goto`")?;
        let parenthesised = self.eat(Kind::OpenParen);
        let label = self.name(Role::Jump, "a label")?;
        let mut skip = 0;
        if parenthesised && self.eat(Kind::Plus) {
            let Ok(bytes) = self.next.text.parse() else {
                return self.expected("a count of bytes");
            };
            self.advance();
            skip = bytes;
        }
        if parenthesised {
            self.expect(Kind::CloseParen, "`)`")?;
        }
        Some(Jump { label, skip })
    }

    fn action_or_assignment(&mut self, target: Argument<'a>) -> Parsed<Statement<'a>> {
        let operator = match self.next.kind {
            Kind::OpenParen => return self.call(target).map(Statement::Action),
            Kind::Assign => return self.assignment(target),
            Kind::Increment | Kind::Decrement => {
                return Some(Statement::Step {
                    target,
                    up: self.advance().kind == Kind::Increment,
                });
            }
            Kind::PlusAssign => Arithmetic::Add,
            Kind::MinusAssign => Arithmetic::Subtract,
            Kind::StarAssign => Arithmetic::Multiply,
            Kind::SlashAssign => Arithmetic::Divide,
            _ => return self.lone_word(target),
        };
        self.advance();
        Some(Statement::Calculate {
            target,
            left: None,
            operator,
            right: self.argument(Role::Value, OPERAND)?,
        })
    }

    pub(super) fn lone_word(&mut self, word: Argument<'a>) -> Parsed<Statement<'a>> {
        if word.text.starts_with(['#', '%']) {
            let known = self.language.directives();
            let near = self.reporter.near_miss(word.text, known.iter().copied());
            let (others, last) = (known[..known.len() - 1].join("`, `"), known[known.len() - 1]);
            (self.reporter.error(word.span, format!("unknown directive `{}`", word.text)))
                .label(format!("expected `{others}` or `{last}`"))
                .suggest(near);
        } else if self.at(Kind::Equal) {
            self.report_expected("`=`").help("`==` compares inside an `if`, and `=` assigns");
        } else if Action::from_name(word.text).is_some() {
            let help = format!("even with no arguments, it is written `{}();`", word.text);
            self.report_expected("`(`").help(help);
        } else if self.is_sierra() {
            self.report_expected("`(` or `=`");
        } else {
            self.report_expected("`(`, `=` or `:`");
        }
        None
    }

    fn assignment(&mut self, target: Argument<'a>) -> Parsed<Statement<'a>> {
        self.advance();
        if self.eat(Kind::Star) {
            return Some(Statement::Load {
                target,
                pointer: self.name(Role::Value, "a variable after `*`")?,
            });
        }
        let value = self.argument(Role::Value, "a value")?;
        let Some(operator) = arithmetic(self.next.kind) else {
            return Some(Statement::Assign { target, value });
        };
        self.advance();
        let right = self.argument(Role::Value, OPERAND)?;
        Some(Statement::Calculate { target, left: Some(value), operator, right })
    }

    pub(super) fn conditional(&mut self) -> Parsed<Statement<'a>> {
        let mut arms = Vec::new();
        loop {
            let keyword = self.advance().span;
            let clauses = self.conditions();
            if arms.is_empty() && !self.is_sierra() && self.eat(Kind::Else) {
                let jump = self.goto()?;
                self.end_statement();
                return Some(Statement::Unless { keyword, clauses: clauses?, jump });
            }
            if clauses.is_none() && !self.at(Kind::OpenBrace) {
                return None;
            }
            let body = self.block().unwrap_or_default();
            arms.push(Arm { keyword, clauses: clauses.unwrap_or_default(), body });
            if !self.eat(Kind::Else) {
                return Some(Statement::If { arms, otherwise: None });
            }
            if !self.at(Kind::If) {
                return Some(Statement::If { arms, otherwise: self.block() });
            }
        }
    }

    pub(super) fn directive(&mut self) -> Parsed<Statement<'a>> {
        Some(match self.advance().kind {
            Kind::Define => {
                self.on_same_line("a name")?;
                let name = self.name(Role::NewName, "a name")?;
                if !self.at(Kind::Text) {
                    self.on_same_line("a value")?;
                }
                Statement::Define {
                    name,
                    value: self.argument(Role::DirectiveValue, "a number, a marker or a string")?,
                    declared: Declared::Alias,
                }
            }
            Kind::Message => {
                let number = self.name(Role::MessageNumber, "a message number")?;
                if !self.at(Kind::Text) {
                    self.on_same_line("a string")?;
                }
                Statement::Message {
                    number,
                    text: self.argument(Role::DirectiveValue, "a string")?,
                }
            }
            _ => {
                self.expecting(Role::Path);
                let path = self.expect(Kind::Text, "a file name in quotes")?.into();
                Statement::Include { path, body: Vec::new() }
            }
        })
    }

    pub(super) fn on_same_line(&mut self, what: &str) -> Parsed<()> {
        if self.next.starts_line { self.expected(what) } else { Some(()) }
    }
}

fn arithmetic(kind: Kind) -> Option<Arithmetic> {
    match kind {
        Kind::Plus => Some(Arithmetic::Add),
        Kind::Minus => Some(Arithmetic::Subtract),
        Kind::Star => Some(Arithmetic::Multiply),
        Kind::Slash => Some(Arithmetic::Divide),
        _ => None,
    }
}
