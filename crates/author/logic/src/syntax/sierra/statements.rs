//! The grammar of Sierra's statements, with the slips that its compiler let through.

use crate::Language;
use crate::syntax::lossless::Role;
use crate::syntax::parser::{Parsed, Parser};
use crate::syntax::statements::OPERAND;
use crate::syntax::{Argument, Arithmetic, Jump, Kind, Lexer, Statement};

impl<'a> Parser<'a, '_> {
    pub(in crate::syntax) fn sierra_statement(&mut self) -> Parsed<Statement<'a>> {
        let statement = match self.next.kind {
            Kind::If => return self.conditional(),
            Kind::Else => return self.stray_else(),
            Kind::Define => return self.definition(),
            Kind::Prototype => return self.prototype(),
            Kind::Include | Kind::Message => return self.directive(),
            Kind::Tokens => return self.tokens(),
            Kind::Colon => return self.label(),
            Kind::Semicolon | Kind::Comma => {
                self.advance();
                return Some(Statement::Empty);
            }
            Kind::OpenBrace | Kind::OpenParen | Kind::CloseParen => {
                let stray = self.advance();
                (self
                    .reporter
                    .warning(stray.span, format!("this `{}` is one too many", stray.text)))
                .label("passed over, as by Sierra's compiler");
                return Some(Statement::Empty);
            }
            Kind::Goto => {
                self.advance();
                Statement::Goto(Jump { label: self.name(Role::Jump, "a label")?, skip: 0 })
            }
            Kind::Increment | Kind::Decrement => {
                let up = self.advance().kind == Kind::Increment;
                Statement::Step { target: self.name(Role::Value, "a variable")?, up }
            }
            Kind::Word => {
                let first = self.advance().into();
                self.after_word(first)?
            }
            _ => return self.not_a_statement(),
        };
        _ = self.eat(Kind::Semicolon) || self.eat(Kind::Comma);
        Some(statement)
    }

    fn after_word(&mut self, target: Argument<'a>) -> Parsed<Statement<'a>> {
        let calculate =
            |operator, right| Statement::Calculate { target, left: None, operator, right };
        let operator = self.next.kind;
        Some(match operator {
            Kind::OpenParen => Statement::Action(self.call(target)?),
            Kind::Assign => Statement::Assign { target, value: self.after_operator()? },
            Kind::PlusAssign => calculate(Arithmetic::Add, self.after_operator()?),
            Kind::MinusAssign => calculate(Arithmetic::Subtract, self.after_operator()?),
            Kind::StoreAssign => {
                Statement::Store { pointer: target, value: self.after_operator()? }
            }
            Kind::LoadAssign => Statement::Load { target, pointer: self.after_operator()? },
            _ if self.is_jumped_to(target.text) => {
                self.recast(Role::Label);
                let message = format!("the label `{}` has no `:` before it", target.text);
                self.reporter.warning(target.span, message);
                Statement::Label(target)
            }
            _ => return self.lone_word(target),
        })
    }

    fn after_operator(&mut self) -> Parsed<Argument<'a>> {
        self.advance();
        self.name(Role::Value, OPERAND)
    }

    /// Whether a `goto` of this file names the word.
    fn is_jumped_to(&mut self, word: &str) -> bool {
        let targets = self.jump_targets.get_or_insert_with(|| {
            let code = Lexer::in_language(self.text, 0, Language::Sierra);
            let code = code.filter(|token| !token.kind.is_comment());
            let pairs = code.clone().zip(code.skip(1));
            pairs.filter(|(first, _)| first.kind == Kind::Goto).map(|(_, it)| it.text).collect()
        });
        targets.contains(word)
    }

    fn label(&mut self) -> Parsed<Statement<'a>> {
        let colon = self.advance();
        if self.at(Kind::Word) && !self.next.starts_line {
            return self.name(Role::Label, "a label").map(Statement::Label);
        }
        self.reporter.warning(colon.span, "this `:` has no label after it on its line");
        Some(Statement::Empty)
    }

    fn stray_else(&mut self) -> Parsed<Statement<'a>> {
        let keyword = self.advance();
        (self.reporter.warning(keyword.span, "this `else` follows no `if` block"))
            .label("its block is jumped over, as by Sierra's compiler");
        Some(Statement::Skipped(self.block()?))
    }
}
