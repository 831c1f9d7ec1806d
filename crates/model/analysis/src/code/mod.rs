//! One logic as statements, each with its guard, its effects and the values of its variables.

mod counted;
mod guards;
mod statement;

use std::ops::Range;
use std::sync::Arc;

use daventry_formats::DecodeError;
use daventry_formats::bytecode::{self, Operation};
use daventry_formats::commands::{Action, Dialect, Operands, Test, padded};
use daventry_formats::logic::Logic;

use crate::flow::{self, State, Visitor};
use crate::{Effect, Value};
pub use statement::{Branch, Condition, Form, Site, Statement};

pub struct Code {
    pub number: u8,
    /// In the order of the bytecode. The last is a `return` that stands for running off the end.
    statements: Vec<Statement>,
    /// For each offset, the index of the statement that begins there.
    indexes: Vec<Option<u16>>,
    /// The indexes in reverse postorder: each comes after all that lead to it, but for loops.
    pub(crate) order: Vec<u16>,
    /// For each statement, whether a loop comes back to it.
    pub(crate) loop_heads: Vec<bool>,
    /// For each statement, the last one that runs on every way to it.
    dominators: Vec<Option<u16>>,
    /// From number 1.
    pub(crate) messages: Vec<Option<Vec<u8>>>,
}

impl Code {
    /// For one logic by itself. [`crate::Analysis`] has those of a whole game.
    pub fn of(number: u8, logic: &Logic, dialect: Dialect) -> Self {
        // Offsets have 16 bits, and one more index is needed for the end.
        let bytes = &logic.code[..logic.code.len().min(usize::from(u16::MAX) - 1)];
        let instructions = bytecode::reachable(bytes, dialect);
        let mut indexes = vec![None; bytes.len() + 1];
        for (index, &offset) in (0..).zip(instructions.keys().chain([&bytes.len()])) {
            indexes[offset] = Some(index);
        }
        let end = instructions.len() as u16;
        let index_at = |offset: usize| indexes[offset].unwrap_or(end);
        let (mut statements, unguarded) = (Vec::new(), Arc::<[Branch]>::default());
        let mut add = |offset: usize, form: Form, next: u16| {
            let effects = match form {
                Form::Action(action, operands) => Effect::all_of(action, operands),
                _ => Vec::new(),
            };
            statements.push(Statement {
                site: Site { logic: number, index: statements.len() as u16 },
                offset: offset as u16,
                form,
                next,
                guard: Arc::clone(&unguarded),
                is_live: false,
                effects,
                vars: Vec::new(),
            });
        };
        for (offset, instruction) in instructions {
            match instruction.map(|it| (it.operation, index_at(it.end))) {
                Ok((Operation::Action(action, operands), next)) => {
                    add(offset, Form::Action(action, padded(operands)), next);
                }
                Ok((Operation::Goto(target), _)) => add(offset, Form::Goto, index_at(target)),
                Ok((Operation::If { clauses, otherwise }, next)) => {
                    let clauses = clauses.iter().map(|it| it.conditions().iter().map(condition));
                    let clauses = clauses.map(Vec::from_iter).collect();
                    add(offset, Form::If { clauses, otherwise: index_at(otherwise) }, next);
                }
                Err(error) => add(offset, Form::Damaged(error), end),
            }
        }
        add(bytes.len(), Form::Action(Action::Return, Operands::default()), end);

        let (order, loop_heads, dominators) = Default::default();
        let messages = logic.messages.clone();
        let mut code =
            Self { number, statements, indexes, order, loop_heads, dominators, messages };
        code.find_guards();
        let mut values = Values(vec![None; code.statements.len()]);
        flow::run(&code, State::default(), &mut values);
        for (statement, vars) in code.statements.iter_mut().zip(values.0) {
            (statement.is_live, statement.vars) = (vars.is_some(), vars.unwrap_or_default());
        }
        code.bound_pointers();
        code
    }

    pub fn statements(&self) -> &[Statement] {
        &self.statements
    }

    pub fn live(&self) -> impl DoubleEndedIterator<Item = &Statement> + Clone {
        self.statements.iter().filter(|statement| statement.is_live)
    }

    /// The first place that can be reached and is not code.
    pub fn damage(&self) -> Option<(u16, &DecodeError)> {
        self.live().find_map(|statement| match &statement.form {
            Form::Damaged(error) => Some((statement.offset, error)),
            _ => None,
        })
    }

    #[inline]
    pub fn at_offset(&self, offset: u16) -> Option<&Statement> {
        Some(&self[(*self.indexes.get(usize::from(offset))?)?])
    }

    /// Also for the offset of one of the tests of an `if`.
    pub fn containing(&self, offset: u16) -> Option<&Statement> {
        self.statements[..self.statements.partition_point(|it| it.offset <= offset)].last()
    }

    /// The indexes of the statements that an `if` skips when it does not hold.
    pub fn body(&self, statement: &Statement) -> Range<u16> {
        match statement.form {
            Form::If { otherwise, .. } => statement.next..otherwise.max(statement.next),
            _ => 0..0,
        }
    }

    /// The statements that run on every way to this one, the last first.
    pub fn dominators(&self, statement: &Statement) -> impl Iterator<Item = &Statement> + use<'_> {
        let above = |index: &u16| self.dominators[usize::from(*index)];
        std::iter::successors(above(&statement.site.index), above).map(|index| &self[index])
    }

    /// The branches that are taken on every way to a statement, the last first.
    pub fn branches_to<'a>(&'a self, statement: &'a Statement) -> impl Iterator<Item = Branch> {
        let mut at = Some(statement);
        std::iter::from_fn(move || {
            loop {
                let statement = at?;
                if let [branch] = *statement.guard {
                    at = Some(&self[branch.site.index]);
                    return Some(branch);
                }
                at = self.dominators(statement).next().filter(|_| !statement.guard.is_empty());
            }
        })
    }

    /// The nearest statement of some kind before this one, if it is sure to be the last of its kind
    /// that ran.
    pub fn last_before(
        &self,
        statement: &Statement,
        is_of_kind: impl Fn(&Statement) -> bool,
    ) -> Option<&Statement> {
        let index = usize::from(statement.site.index);
        let found = self.statements[..index].iter().rposition(is_of_kind)?;
        let is_sure = !self.loop_heads[found + 1..=index].contains(&true)
            && self.dominators(statement).any(|it| usize::from(it.site.index) == found);
        is_sure.then(|| &self.statements[found])
    }

    /// The stretches of statements that a jump back repeats.
    pub fn loops(&self) -> impl Iterator<Item = Range<u16>> {
        self.statements.iter().flat_map(|statement| {
            let targets = statement.successors().into_iter().flatten();
            targets.map(|target| target..statement.site.index).filter(|it| !it.is_empty())
        })
    }

    /// Whether a command belongs to the menus and not to the story: saving, speed, help and the like.
    pub fn is_housekeeping(&self, command: &Statement) -> bool {
        use Action::{Pause, Quit, RestartGame, RestoreGame, SaveGame};
        let mut actions = self[self.body(command)].iter().filter_map(Statement::action);
        let is_short = actions.clone().count() <= 3;
        (self.number == 0 && command.controllers().next().is_some())
            || is_short
                && actions
                    .any(|it| matches!(it.0, SaveGame | RestoreGame | RestartGame | Quit | Pause))
    }
}

impl std::ops::Index<u16> for Code {
    type Output = Statement;

    #[inline]
    fn index(&self, index: u16) -> &Statement {
        &self.statements[usize::from(index)]
    }
}

impl std::ops::Index<Range<u16>> for Code {
    type Output = [Statement];

    fn index(&self, Range { start, end }: Range<u16>) -> &[Statement] {
        &self.statements[usize::from(start)..usize::from(end)]
    }
}

fn condition(condition: &bytecode::Condition<'_>) -> Condition {
    let bytecode::Condition { offset, negated, test, operands } = *condition;
    let phrase = if test == Test::Said { condition.groups().collect() } else { Box::default() };
    Condition { offset: offset as u16, negated, test, operands: padded(operands), phrase }
}

/// For each statement that is reached, what is known of its variables.
struct Values(Vec<Option<Vec<(u8, Value)>>>);

impl Visitor for Values {
    fn visit(&mut self, statement: &Statement, state: &State) {
        self.0[usize::from(statement.site.index)] = Some(state.known_to(statement).collect());
    }
}
