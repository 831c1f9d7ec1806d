//! The loader's one walk over a game's bytecode. `analysis` stands on the loader, so it cannot be asked.

use std::ops::RangeInclusive;

use daventry_formats::bytecode::{self, Operation};
use daventry_formats::commands::{Action, Dialect, Operand};
use daventry_formats::logic::Logic;

/// Where AGI Mouse leaves the button, x and y.
const MOUSE_VARS: RangeInclusive<u8> = 27..=29;

/// The reachable actions of one logic with their operands, in the order that they lie in.
pub(crate) struct Actions<'a> {
    pub(crate) logic: &'a Logic,
    pub(crate) list: Vec<(Action, &'a [u8])>,
}

/// What the reachable code of all logics contains, as one dialect reads it.
pub(crate) struct Survey<'a> {
    dialect: Dialect,
    pub(crate) logics: Vec<Actions<'a>>,
    pub(crate) uses_mouse_vars: bool,
    pub(crate) has_errors: bool,
}

impl<'a> Survey<'a> {
    pub(crate) fn of(logics: impl IntoIterator<Item = &'a Logic>, dialect: Dialect) -> Self {
        let mut survey =
            Self { dialect, logics: Vec::new(), uses_mouse_vars: false, has_errors: false };
        for logic in logics {
            let mut list = Vec::new();
            for instruction in bytecode::reachable(&logic.code, dialect).into_values() {
                let Ok(instruction) = instruction else {
                    survey.has_errors = true;
                    continue;
                };
                for condition in instruction.conditions() {
                    survey.note_operands(condition.test.operands(), condition.operands);
                }
                if let Operation::Action(action, operands) = instruction.operation {
                    survey.note_operands(action.operands(), operands);
                    list.push((action, operands));
                }
            }
            survey.logics.push(Actions { logic, list });
        }
        survey
    }

    /// The code is walked again only for a dialect that reads it differently.
    pub(crate) fn reread(&mut self, dialect: Dialect) -> &Self {
        if dialect.ending_at(0) != self.dialect.ending_at(0) {
            *self = Self::of(self.logics.iter().map(|it| it.logic), dialect);
        }
        self
    }

    fn note_operands(&mut self, kinds: &[Operand], values: &[u8]) {
        let is_mouse_var = |(&kind, value)| kind == Operand::Var && MOUSE_VARS.contains(value);
        self.uses_mouse_vars |= kinds.iter().zip(values).any(is_mouse_var);
    }

    pub(crate) fn actions(&self) -> impl Iterator<Item = (Action, &'a [u8])> {
        self.logics.iter().flat_map(|logic| logic.list.iter().copied())
    }

    pub(crate) fn uses(&self, wanted: Action) -> bool {
        self.actions().any(|(action, _)| action == wanted)
    }

    /// What the logics give to `set.game.id`.
    pub(crate) fn game_ids(&self) -> impl Iterator<Item = &'a str> {
        self.logics.iter().flat_map(|&Actions { logic, ref list }| {
            let ids = list.iter().filter(|(action, _)| *action == Action::SetGameId);
            ids.filter_map(move |(_, operands)| str::from_utf8(logic.message(operands[0])?).ok())
        })
    }
}
