//! Goes through a logic once, taking both ways of each test, and keeps track of the variables.

use std::rc::Rc;

use daventry_formats::commands::{Action, Test};
use daventry_formats::{Flag, Var};

use crate::{Cell, Code, Condition, Form, Statement, Target, Unknown, Value};

/// What holds at one place, whichever way it was reached. Cheap to copy: most branches change nothing.
#[derive(Debug, Clone, Default)]
pub(crate) struct State {
    /// By number.
    vars: Rc<Vec<(u8, Value)>>,
    /// This is a game's first cycle, and not that after a restart.
    pub is_opening: bool,
}

pub(crate) trait Visitor {
    fn visit(&mut self, statement: &Statement, state: &State);

    /// Gives the state after a call.
    fn call(&mut self, _call: &Statement, state: State) -> State {
        state.doubted()
    }
}

/// Gives the state at the logic's end, if it has one.
pub(crate) fn run(code: &Code, state: State, visitor: &mut impl Visitor) -> Option<State> {
    let mut waiting = vec![None; code.statements().len()];
    let mut end = None;
    waiting[0] = Some(state);
    for &index in &code.order {
        let statement = &code[index];
        let mut state = waiting[usize::from(index)].take();
        if code.loop_heads[usize::from(index)] {
            // A loop with several ways in may be entered by its jump back alone.
            let state_here = state.or_else(|| statement.guard.is_empty().then(State::default));
            state = state_here.map(|state| state.doubted());
        }
        let Some(state) = state else { continue };
        visitor.visit(statement, &state);
        let ways = match &statement.form {
            Form::Action(Action::Return, _) => {
                end = State::join(end, Some(state));
                continue;
            }
            Form::Action(Action::NewRoom | Action::NewRoomV, _) | Form::Damaged(_) => continue,
            Form::Action(Action::Call | Action::CallV, _) => {
                [Some(visitor.call(statement, state)), None]
            }
            Form::Action(Action::SetScanStart | Action::RestoreGame, _) => {
                [Some(state.doubted()), None]
            }
            Form::Action(..) | Form::Goto => [Some(state.after(statement)), None],
            Form::If { clauses, .. } => state.branch(clauses),
        };
        for (next, state) in statement.successors().into_iter().zip(ways) {
            if let Some(next) = next.map(|next| &mut waiting[usize::from(next)]) {
                *next = State::join(next.take(), state);
            }
        }
    }
    end
}

impl State {
    pub fn var(&self, var: u8) -> Value {
        let found = self.vars.binary_search_by_key(&var, |known| known.0);
        found.map_or(Value::stored_in(var), |at| self.vars[at].1)
    }

    /// Those of the variables that a statement reads of which something is known.
    pub fn known_to(&self, statement: &Statement) -> impl Iterator<Item = (u8, Value)> {
        let values = statement.vars_read().map(|var| (var, self.var(var)));
        values.filter(|&(var, value)| value != Value::stored_in(var))
    }

    pub fn set(&mut self, var: u8, value: Value) {
        // The interpreter changes its own while a window is open, or a key is awaited.
        let is_volatile = Cell::Var(var).is_reserved() && Var(var) != Var::ROOM;
        let value = if is_volatile && value.unknown.is_none() { value.doubted(var) } else { value };
        if self.var(var) != value {
            let vars = Rc::make_mut(&mut self.vars);
            match vars.binary_search_by_key(&var, |known| known.0) {
                Ok(at) => vars[at].1 = value,
                Err(at) => vars.insert(at, (var, value)),
            }
        }
    }

    /// For after code that was not followed. Any variable but the room may have changed.
    pub fn doubted(&self) -> Self {
        let doubted = self.vars.iter().map(|&(var, value)| match Var(var) {
            Var::ROOM => (var, value),
            _ => (var, value.doubted(var)),
        });
        self.with_vars(doubted)
    }

    fn with_vars(&self, vars: impl Iterator<Item = (u8, Value)>) -> Self {
        let vars = vars.filter(|&(var, value)| value != Value::stored_in(var));
        Self { vars: Rc::new(vars.collect()), is_opening: self.is_opening }
    }

    /// What holds on both of two ways to one place. `None` is a way that cannot be taken.
    fn join(one: Option<Self>, other: Option<Self>) -> Option<Self> {
        let (Some(one), Some(other)) = (&one, &other) else { return one.or(other) };
        if Rc::ptr_eq(&one.vars, &other.vars) {
            return Some(one.clone());
        }
        let vars: crate::ByteSet =
            one.vars.iter().chain(&*other.vars).map(|known| known.0).collect();
        Some(one.with_vars(vars.iter().map(|var| (var, one.var(var).join(other.var(var), var)))))
    }

    fn after(mut self, statement: &Statement) -> Self {
        for &effect in statement.effects() {
            let value = Value::stored_by(effect, |var| self.var(var));
            match effect.target {
                Target::Cell(Cell::Var(var)) => self.set(var, value),
                Target::Through { kind: Cell::Var(_), .. } => self = self.doubted(),
                _ => {}
            }
        }
        self
    }

    /// The state if an `if` holds, and if it does not.
    fn branch(self, clauses: &[Vec<Condition>]) -> [Option<Self>; 2] {
        let (mut holding, mut failing) = (Some(self), None);
        for clause in clauses {
            let mut untried = holding.take();
            for condition in clause {
                let Some(state) = untried else { break };
                let [holds, fails] = state.test(condition);
                (holding, untried) = (Self::join(holding, holds), fails);
            }
            failing = Self::join(failing, untried);
        }
        [holding, failing]
    }

    fn test(self, condition: &Condition) -> [Option<Self>; 2] {
        let is_restart =
            condition.test == Test::IsSet && Flag(condition.operands[0]) == Flag::RESTARTED;
        if condition.test == Test::ReturnFalse || (is_restart && self.is_opening) {
            return if condition.negated { [Some(self), None] } else { [None, Some(self)] };
        }
        let Some((Cell::Var(var), passing)) = condition.requirement(|var| self.var(var)) else {
            return [Some(self.clone()), Some(self)];
        };
        let value = self.var(var);
        [passing, !passing].map(|numbers| {
            let narrowed = match (value.unknown, numbers.only()) {
                (None, _) if !value.numbers.meets(numbers) => return None,
                (None, _) => value.narrowed(numbers),
                // A number that is typed stays marked as such, whatever it is found to be.
                (Some(Unknown::Answer), _) | (_, None) => value,
                (_, Some(number)) => Value::found_by_test(number),
            };
            let mut state = self.clone();
            state.set(var, narrowed);
            Some(state)
        })
    }
}
