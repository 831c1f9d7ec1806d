//! The code for statements: shorthand, blocks and jumps.

use daventry_formats::bytecode::GOTO;
use daventry_formats::commands::{Action, Operand};

use super::Compiler;
use super::values::Value;
use crate::Language;
use crate::syntax::{Argument, Arithmetic, Arm, Block, Jump, Statement};

const NUMBER_OR_VARIABLE: &str = "a number or a variable";
/// A longer definition is not tried as the name of a label.
const LONGEST_ALIAS: usize = 255;

impl<'a> Compiler<'a> {
    pub(super) fn block(&mut self, block: &Block<'a>) {
        block.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Statement<'a>) {
        if let Some(span) = statement.command_span() {
            self.mark(span);
        }
        match *statement {
            Statement::Define { .. } | Statement::Message { .. } | Statement::Empty => return,
            Statement::Skipped(ref body) => {
                let exit = self.open_jump(GOTO);
                self.block(body);
                self.close_jump(exit, self.code.len());
            }
            Statement::Include { ref body, .. } => return self.block(body),
            Statement::Action(ref call) => return self.action(call),
            Statement::Label(name) => self.label(name),
            Statement::Goto(jump) => {
                let place = self.open_jump(GOTO);
                self.jumps.push((place, jump));
            }
            Statement::Unless { keyword, ref clauses, jump } => {
                let place = self.conditions(keyword, clauses);
                self.jumps.push((place, jump));
            }
            Statement::If { ref arms, ref otherwise } => self.conditional(arms, otherwise.as_ref()),
            Statement::Step { target, up } => {
                let action = if up { Action::Increment } else { Action::Decrement };
                let variable = self.operand(target, Operand::Var);
                self.code.extend([action.opcode(), variable]);
            }
            Statement::Assign { target, value } => _ = self.assign(target, value),
            Statement::Calculate { target, left, operator, right } => {
                self.calculate(target, left, operator, right);
            }
            Statement::Store { pointer, value } => {
                let pointer = self.operand(pointer, Operand::Var);
                let opcodes = [Action::LIndirectN, Action::LIndirectV].map(Action::opcode);
                self.with_number_or_variable(opcodes, pointer, value);
            }
            Statement::Load { target, pointer } => {
                let [target, pointer] = [target, pointer].map(|it| self.operand(it, Operand::Var));
                self.code.extend([Action::RIndirect.opcode(), target, pointer]);
            }
        }
        self.ends_cleanly = matches!(statement, Statement::Goto(_));
    }

    /// Writes the first opcode if the argument is a number and the second if it is a variable.
    pub(super) fn with_number_or_variable(
        &mut self,
        opcodes: [u8; 2],
        variable: u8,
        argument: Argument<'a>,
    ) -> Option<(Operand, u8)> {
        let value = match self.value(argument, NUMBER_OR_VARIABLE)? {
            // Sierra's syntax has no `&`, and its sources compare variables with objects.
            Value::Numbered(Operand::Object | Operand::Resource(_), number)
                if self.language == Language::Sierra =>
            {
                Value::Numbered(Operand::Number, number)
            }
            value => value,
        };
        let mut forms = [Operand::Number, Operand::Var].into_iter().zip(opcodes);
        let Some((operand, opcode)) = forms.find(|&(operand, _)| value.is(operand)) else {
            return self.mismatch(argument, value, NUMBER_OR_VARIABLE);
        };
        let byte = self.byte(argument, value, operand)?;
        self.code.extend([opcode, variable, byte]);
        Some((operand, byte))
    }

    fn assign(&mut self, target: Argument<'a>, value: Argument<'a>) -> Option<()> {
        const TARGET: &str = "a variable, a flag or a string";
        let place = self.value(target, TARGET)?;
        if place.is(Operand::Var) {
            let variable = self.byte(target, place, Operand::Var).unwrap_or(0);
            let opcodes = [Action::AssignN, Action::AssignV].map(Action::opcode);
            self.with_number_or_variable(opcodes, variable, value);
        } else if place.is(Operand::String) {
            let string = self.byte(target, place, Operand::String).unwrap_or(0);
            let message = self.operand(value, Operand::Message);
            self.code.extend([Action::SetString.opcode(), string, message]);
        } else if place.is(Operand::Flag) {
            let flag = self.byte(target, place, Operand::Flag).unwrap_or(0);
            let action = match value.text.to_ascii_lowercase().as_str() {
                "true" => Action::Set,
                "false" => Action::Reset,
                _ => {
                    (self.reporter.error(value.span, "a flag can only be `true` or `false`"))
                        .label("expected `true` or `false`");
                    return None;
                }
            };
            self.code.extend([action.opcode(), flag]);
        } else {
            return self.mismatch(target, place, TARGET);
        }
        Some(())
    }

    /// `a = b + c` is `a = b; a += c;`.
    fn calculate(
        &mut self,
        target: Argument<'a>,
        left: Option<Argument<'a>>,
        operator: Arithmetic,
        right: Argument<'a>,
    ) {
        let variable = self.operand(target, Operand::Var);
        let itself = Some((Operand::Var, variable));
        let start = self.code.len();
        let assign = [Action::AssignN, Action::AssignV].map(Action::opcode);
        if left.and_then(|left| self.with_number_or_variable(assign, variable, left)) == itself {
            self.code.truncate(start);
        }
        let overwritten = self.code.len() > start;
        if overwritten {
            self.mark(target.span.to(right.span));
        }
        let actions = match operator {
            Arithmetic::Add => [Action::AddN, Action::AddV],
            Arithmetic::Subtract => [Action::SubN, Action::SubV],
            Arithmetic::Multiply => [Action::MulN, Action::MulV],
            Arithmetic::Divide => [Action::DivN, Action::DivV],
        };
        let operand = self.with_number_or_variable(actions.map(Action::opcode), variable, right);
        if overwritten && operand == itself {
            (self.reporter.error(right.span, "this variable is overwritten before it is read"))
                .help("`a = b + c` means `a = b; a += c;`, so `c` cannot be `a`");
        }
    }

    fn conditional(&mut self, arms: &[Arm<'a>], otherwise: Option<&Block<'a>>) {
        let mut exits = Vec::new();
        for (index, arm) in arms.iter().enumerate() {
            let skip = self.conditions(arm.keyword, &arm.clauses);
            self.block(&arm.body);
            if index + 1 < arms.len() || otherwise.is_some() {
                exits.push(self.open_jump(GOTO));
            }
            self.close_jump(skip, self.code.len());
        }
        if let Some(block) = otherwise {
            self.block(block);
        }
        for exit in exits {
            self.close_jump(exit, self.code.len());
        }
    }

    /// Writes the opcode, and gives the place of the distance that follows it.
    pub(super) fn open_jump(&mut self, opcode: u8) -> usize {
        self.code.extend([opcode, 0, 0]);
        self.code.len() - 2
    }

    fn close_jump(&mut self, place: usize, target: usize) {
        let distance = target.wrapping_sub(place + 2) as u16;
        self.code[place..place + 2].copy_from_slice(&distance.to_le_bytes());
    }

    fn label(&mut self, name: Argument<'a>) {
        match self.labels.exact(name.text) {
            None => self.labels.insert(name.text, (self.code.len(), name.span)),
            Some(&(_, earlier)) => {
                let place = self.reporter.place(earlier);
                (self.reporter.error(name.span, format!("there are two labels `{}`", name.text)))
                    .help(format!("the other is at {place}"));
            }
        }
    }

    /// Points every `goto` at its label, which a defined name may stand for.
    pub(super) fn link(&mut self) {
        for (place, Jump { label, skip }) in std::mem::take(&mut self.jumps) {
            let alias = self.definition(label.text).filter(|(name, _)| name.len() <= LONGEST_ALIAS);
            let aliased = || self.labels.any_case(alias?.0);
            match self.labels.any_case(label.text).or_else(aliased) {
                Some(&(target, _)) if target + usize::from(skip) <= self.code.len() => {
                    self.close_jump(place, target + usize::from(skip));
                }
                Some(_) => _ = self.reporter.error(label.span, "this jump leads out of the logic"),
                None => {
                    let near = self.reporter.near_miss(label.text, self.labels.names());
                    (self.reporter.error(label.span, format!("unknown label `{}`", label.text)))
                        .label("expected a label of this logic")
                        .suggest(near);
                }
            }
        }
    }
}
