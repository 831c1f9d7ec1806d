//! The grammar of the directives that only Sierra's syntax has.

use daventry_formats::bytecode::OR;
use daventry_formats::commands::Operand;

use crate::syntax::lossless::Role;
use crate::syntax::parser::{Parsed, Parser};
use crate::syntax::{Argument, Declared, Kind, Prototype, Statement, Type};

const TYPES: [(&str, Type); 9] = [
    ("NUM", Type::Of(Operand::Number)),
    ("FLAG", Type::Of(Operand::Flag)),
    ("VAR", Type::Of(Operand::Var)),
    ("VIEW", Type::Of(Declared::VIEW)),
    ("OBJECT", Type::Of(Operand::Object)),
    ("MSGNUM", Type::Of(Operand::Message)),
    ("WORDLIST", Type::Words),
    ("WORD", Type::Word),
    ("ANY", Type::Any),
];

impl<'a> Parser<'a, '_> {
    /// `%define`, `%var`, `%flag`, `%object` or `%view`.
    pub(super) fn definition(&mut self) -> Parsed<Statement<'a>> {
        let declared = match &self.advance().text[1..] {
            "var" => Declared::Typed(Operand::Var),
            "flag" => Declared::Typed(Operand::Flag),
            "object" => Declared::Typed(Operand::Object),
            "view" => Declared::Typed(Declared::VIEW),
            _ => Declared::Alias,
        };
        self.on_same_line("a name")?;
        let name = self.name(Role::NewName, "a name")?;
        if !self.at(Kind::Text) {
            self.on_same_line("a value")?;
        }
        let value = match self.next.kind {
            _ if declared != Declared::Alias => self.name(Role::DirectiveValue, "a number")?,
            Kind::Word | Kind::Text => self.argument(Role::DirectiveValue, "a value")?,
            _ => {
                (self.report_expected("a number, a name or a string"))
                    .help("a name cannot stand for a keyword or a symbol; write that out");
                return None;
            }
        };
        Some(Statement::Define { name, value, declared })
    }

    /// `%action` or `%test`. The value is all that follows the name.
    pub(super) fn prototype(&mut self) -> Parsed<Statement<'a>> {
        let is_test = self.advance().text.ends_with("test");
        let name = self.name(Role::NewName, "the name of a command")?;
        let open = self.expect(Kind::OpenParen, "`(`")?;
        let mut parameters = Vec::new();
        if !self.at(Kind::CloseParen) {
            parameters.push(self.parameter()?);
            while self.eat_separator() {
                parameters.push(self.parameter()?);
            }
        }
        let close = self.expect(Kind::CloseParen, "`,` or `)`")?;
        if parameters.contains(&Type::Words) && (parameters.len() > 1 || !is_test) {
            self.reporter.error(open.span.to(close.span), "`WORDLIST` stands alone, in a `%test`");
        }
        // The bytes from there on are those of `if`, `goto`, `!` and `||`.
        let Some(opcode) = self.next.text.parse().ok().filter(|&opcode| opcode < OR) else {
            return self.expected(&format!("the command's number, from 0 to {}", OR - 1));
        };
        let span = open.span.to(self.advance().span);
        let value = Argument { text: &self.text[span.range()], pointer: false, span };
        let declared = Declared::Command(Prototype { is_test, opcode, parameters });
        Some(Statement::Define { name, value, declared })
    }

    fn parameter(&mut self) -> Parsed<Type> {
        let Some(&(_, found)) = TYPES.iter().find(|(name, _)| *name == self.next.text) else {
            let names = TYPES.map(|(name, _)| name).join(", ");
            self.report_expected("a type").help(format!("the types are {names}"));
            return None;
        };
        self.advance();
        Some(found)
    }

    /// A game has one vocabulary, so the file that this names is not read.
    pub(super) fn tokens(&mut self) -> Parsed<Statement<'a>> {
        self.advance();
        self.expect(Kind::Text, "a file name in quotes")?;
        Some(Statement::Empty)
    }
}
