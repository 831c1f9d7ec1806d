//! The grammar of what stands between the parentheses of an `if`.

use super::lossless::Role;
use super::parser::{Parsed, Parser};
use super::{Check, Clause, Condition, Kind};

const SHAPE: &str = "tests are joined by `&&`, and alternatives stand in one pair of parentheses: \
                     `a && (b || c)`";

impl<'a> Parser<'a, '_> {
    /// After an error, the parser stands at the block of the `if`, if that can be found.
    pub(super) fn conditions(&mut self) -> Parsed<Vec<Clause<'a>>> {
        let clauses = self.clauses();
        let ends = [Kind::OpenBrace, Kind::CloseBrace, Kind::Semicolon, Kind::If, Kind::End];
        while clauses.is_none() && !ends.contains(&self.next.kind) {
            self.advance();
        }
        clauses
    }

    fn clauses(&mut self) -> Parsed<Vec<Clause<'a>>> {
        self.expect(Kind::OpenParen, "`(`")?;
        let mut clauses = Vec::new();
        if self.eat(Kind::CloseParen) {
            self.reporter.warning(self.previous.span, "an `if` with no test always holds");
            return Some(clauses);
        }
        loop {
            let clause = match self.eat(Kind::OpenParen) {
                true => self.group()?,
                false => Clause::One(self.condition()?),
            };
            if clauses.is_empty() && self.at(Kind::Or) {
                let first = match clause {
                    Clause::One(condition) => vec![condition],
                    Clause::AnyOf(conditions) => conditions,
                };
                return Some(vec![self.alternatives(first)?]);
            }
            clauses.push(clause);
            if !self.eat(Kind::And) {
                self.close("`&&` or `)`")?;
                return Some(clauses);
            }
        }
    }

    fn group(&mut self) -> Parsed<Clause<'a>> {
        if self.eat(Kind::CloseParen) {
            self.reporter.warning(self.previous.span, "there is no test in these parentheses");
            return Some(Clause::AnyOf(Vec::new()));
        }
        let first = self.condition()?;
        self.alternatives(vec![first])
    }

    /// Reads up to and with the closing parenthesis.
    fn alternatives(&mut self, mut conditions: Vec<Condition<'a>>) -> Parsed<Clause<'a>> {
        while self.eat(Kind::Or) {
            conditions.push(self.condition()?);
        }
        self.close("`||` or `)`")?;
        Some(Clause::AnyOf(conditions))
    }

    fn close(&mut self, what: &str) -> Parsed<()> {
        if self.at(Kind::And) || self.at(Kind::Or) {
            self.report_expected(what).help(SHAPE);
            return None;
        }
        self.expect(Kind::CloseParen, what).map(drop)
    }

    /// One test, which agikit's authors often put in parentheses of its own.
    fn condition(&mut self) -> Parsed<Condition<'a>> {
        let (mut negations, mut parentheses) = (0, 0);
        while self.at(Kind::Not) || self.at(Kind::OpenParen) {
            match self.advance().kind {
                Kind::Not => negations += 1,
                _ => parentheses += 1,
            }
        }
        let check = self.check()?;
        if !(0..parentheses).all(|_| self.eat(Kind::CloseParen)) {
            let help = "`!` goes before one test: `!a && !b` says `!(a || b)`";
            self.report_expected("`)`").help(if negations > 0 { help } else { SHAPE });
            return None;
        }
        Some(Condition { negations, check })
    }

    fn check(&mut self) -> Parsed<Check<'a>> {
        let left = self.name(Role::Test, "a test")?;
        Some(match self.next.kind {
            Kind::OpenParen => Check::Test(self.call(left)?),
            operator @ (Kind::Equal
            | Kind::NotEqual
            | Kind::Less
            | Kind::LessOrEqual
            | Kind::Greater
            | Kind::GreaterOrEqual) => {
                self.advance();
                Check::Compare {
                    left,
                    operator,
                    right: self.argument(Role::Value, "a number or a variable")?,
                }
            }
            Kind::Assign => {
                self.report_expected("`==`").help("`=` assigns, and `==` compares");
                return None;
            }
            _ => Check::Truth(left),
        })
    }
}
