//! The code for the conditions of an `if`.

use daventry_formats::bytecode::{IF, NOT, OR};
use daventry_formats::commands::{Operand, Test};

use super::Compiler;
use crate::source::Span;
use crate::syntax::{Argument, Check, Clause, Condition, Kind};

impl<'a> Compiler<'a> {
    /// Gives the place of the distance to jump when the conditions fail.
    pub(super) fn conditions(&mut self, keyword: Span, clauses: &[Clause<'a>]) -> usize {
        self.mark(keyword);
        self.code.push(IF);
        for clause in clauses {
            match clause {
                Clause::One(condition) => self.condition(condition),
                Clause::AnyOf(conditions) => {
                    self.code.push(OR);
                    conditions.iter().for_each(|condition| self.condition(condition));
                    self.code.push(OR);
                }
            }
        }
        self.open_jump(IF)
    }

    fn condition(&mut self, condition: &Condition<'a>) {
        self.code.extend(std::iter::repeat_n(NOT, condition.negations));
        if let Check::Compare { operator, .. } = condition.check
            && matches!(operator, Kind::NotEqual | Kind::LessOrEqual | Kind::GreaterOrEqual)
        {
            self.code.push(NOT);
        }
        self.mark(condition.check.span());
        match condition.check {
            Check::Test(ref call) => self.test(call),
            Check::Compare { left, operator, right } => self.comparison(left, operator, right),
            Check::Truth(argument) => _ = self.truth(argument),
        }
    }

    fn comparison(&mut self, left: Argument<'a>, operator: Kind, right: Argument<'a>) {
        let tests = match operator {
            Kind::Less | Kind::GreaterOrEqual => [Test::LessN, Test::LessV],
            Kind::Greater | Kind::LessOrEqual => [Test::GreaterN, Test::GreaterV],
            _ => [Test::EqualN, Test::EqualV],
        };
        let variable = self.operand(left, Operand::Var);
        self.with_number_or_variable(tests.map(Test::opcode), variable, right);
    }

    fn truth(&mut self, argument: Argument<'a>) -> Option<()> {
        const EXPECTED: &str = "a test, a flag or a variable";
        let value = self.value(argument, EXPECTED)?;
        if value.is(Operand::Flag) {
            let flag = self.byte(argument, value, Operand::Flag)?;
            self.code.extend([Test::IsSet.opcode(), flag]);
        } else if value.is(Operand::Var) {
            let variable = self.byte(argument, value, Operand::Var)?;
            self.code.extend([Test::GreaterN.opcode(), variable, 0]);
        } else {
            return self.mismatch(argument, value, EXPECTED);
        }
        Some(())
    }
}
