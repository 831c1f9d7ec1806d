//! Runs statements on memory alone, with no machine. What chance, the player or the screen would
//! decide is left unknown.

use crate::{Cell, Condition, Effect, Form, Statement, Value};

/// By [`Cell::index`].
pub(crate) struct Memory([Option<u8>; Cell::COUNT]);

impl Memory {
    pub fn filled(value: Option<u8>) -> Self {
        Self([value; Cell::COUNT])
    }

    pub fn get(&self, cell: Cell) -> Option<u8> {
        self.0[cell.index()]
    }

    pub fn set(&mut self, cell: Cell, value: u8) {
        self.0[cell.index()] = Some(value);
    }

    pub fn var(&self, var: u8) -> Value {
        self.get(Cell::Var(var)).map_or(Value::stored_in(var), Value::exactly)
    }

    /// Gives the index of the next statement. `guess` is asked about tests that memory does not decide.
    pub fn run(
        &mut self,
        statement: &Statement,
        guess: impl Fn(&Condition) -> Option<bool>,
    ) -> Option<u16> {
        let Form::If { clauses, otherwise } = &statement.form else {
            statement.effects().iter().for_each(|&effect| self.store(effect));
            return Some(statement.next);
        };
        for clause in clauses {
            let mut passes = false;
            for condition in clause {
                passes = passes || self.holds(condition).or_else(|| guess(condition))?;
            }
            if !passes {
                return Some(*otherwise);
            }
        }
        Some(statement.next)
    }

    fn holds(&self, condition: &Condition) -> Option<bool> {
        let (cell, values) = condition.requirement(|var| self.var(var))?;
        Some(values.contains(self.get(cell)?))
    }

    fn store(&mut self, effect: Effect) {
        let is_known = std::cell::Cell::new(true);
        let read = |cell| {
            is_known.update(|it| it && self.get(cell).is_some());
            self.get(cell).unwrap_or(0)
        };
        let cell = effect.target.resolve(read);
        if is_known.get() {
            self.0[cell.index()] = effect.result(read).filter(|_| is_known.get());
        }
    }
}
