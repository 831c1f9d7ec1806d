//! The grammar of names, arguments and calls.

use super::lossless::{Command, NodeKind, Parameter, Role};
use super::parser::{Parsed, Parser};
use super::{Argument, Call, Kind};
use crate::Language;

impl<'a> Parser<'a, '_> {
    pub fn name(&mut self, role: Role, what: &str) -> Parsed<Argument<'a>> {
        self.expecting(role);
        self.expect(Kind::Word, what).map(Argument::from)
    }

    pub fn argument(&mut self, role: Role, what: &str) -> Parsed<Argument<'a>> {
        self.expecting(role);
        let first = self.next.span;
        match self.next.kind {
            Kind::Word => return Some(self.advance().into()),
            Kind::Ampersand => {
                self.advance();
                let name = self.name(role, "a name or marker after `&`")?;
                return Some(Argument { pointer: true, span: first.to(name.span), ..name });
            }
            Kind::If | Kind::Else | Kind::Goto if self.is_sierra() && self.is_in_list() => {
                return Some(self.advance().into());
            }
            Kind::Text if self.is_sierra() => _ = self.advance(),
            Kind::Text => while self.eat(Kind::Text) {},
            Kind::Minus => {
                self.advance();
                let digits = self.next.text.bytes().all(|byte| byte.is_ascii_digit());
                if !self.at(Kind::Word) || !digits || self.next.span.start != first.end {
                    return self.expected("a number straight after `-`");
                }
                self.advance();
            }
            _ => return self.expected(what),
        }
        let span = first.to(self.previous.span);
        (!self.previous.unclosed).then(|| Argument {
            text: &self.text[span.range()],
            pointer: false,
            span,
        })
    }

    fn is_in_list(&self) -> bool {
        matches!(self.previous.kind, Kind::OpenParen | Kind::Comma)
    }

    /// Sierra's compiler knew no difference between `,` and `;`.
    pub fn eat_separator(&mut self) -> bool {
        self.eat(Kind::Comma) || (self.is_sierra() && self.eat(Kind::Semicolon))
    }

    /// The arguments in parentheses after a command's name.
    pub fn call(&mut self, name: Argument<'a>) -> Parsed<Call<'a>> {
        self.recast(Role::Command);
        let command = match self.language {
            _ if !self.is_recording() => None,
            Language::Fan => Command::named(name.text),
            Language::Sierra => Command::usually_declared_as(name.text),
        };
        let role = |index| Role::Argument(Parameter { command, index });
        self.node(NodeKind::Call, name.span, |parser| {
            parser.expect(Kind::OpenParen, "`(`")?;
            let mut arguments = Vec::new();
            if !parser.at(Kind::CloseParen) {
                arguments.push(parser.argument(role(0), "an argument or `)`")?);
                while parser.eat_separator() {
                    arguments.push(parser.argument(role(arguments.len()), "an argument")?);
                }
            }
            let close = parser.expect(Kind::CloseParen, "`,` or `)`")?;
            Some(Call { name, arguments, span: name.span.to(close.span) })
        })
    }
}
