//! Which logics call which, and which may be entered as rooms, whatever the room.

use daventry_formats::Kind;
use daventry_formats::commands::{Action, Operand};

use crate::{Analysis, ByteSet, Code, Unknown, Value};

pub struct Calls {
    /// For each logic, the numbers that its `new.room` commands may be given.
    entered: Vec<ByteSet>,
    /// For each logic: itself, and all that a call of it may run. That of the room is left out.
    runs: Vec<ByteSet>,
    /// The logics that some logic calls by their numbers.
    called: ByteSet,
}

impl Calls {
    pub(crate) fn of(analysis: &Analysis) -> Self {
        let named_by = |action| {
            let named = |logic| {
                let statements = analysis.code(logic).into_iter().flat_map(Code::live);
                let values = statements.filter(|it| it.is(action)).filter_map(|it| it.resource());
                values.map(|(_, value)| analysis.possible(value).numbers).collect()
            };
            (0..=u8::MAX).map(named).collect::<Vec<ByteSet>>()
        };
        let callees = named_by(Action::Call);
        let runs = |logic| ByteSet::one(logic).closure(|it| callees[usize::from(it)]);
        Self {
            entered: named_by(Action::NewRoom),
            runs: (0..=u8::MAX).map(runs).collect(),
            // A computed call is nearly always that of the room, by another name.
            called: callees.iter().copied().filter(|&it| it != ByteSet::ALL).collect(),
        }
    }

    /// A logic, and all that a call of it may run, but for that of the room.
    pub fn runs(&self, logic: u8) -> ByteSet {
        self.runs[usize::from(logic)]
    }

    /// Nothing calls it, so it can run only as the logic of its own room.
    pub fn is_only_a_room(&self, logic: u8) -> bool {
        logic != 0 && !self.called.contains(logic)
    }

    /// The logics that may run in the same visit to a room as this one.
    pub fn companions(&self, logic: u8) -> ByteSet {
        if self.runs(0).contains(logic) {
            return ByteSet::ALL;
        }
        self.runs(0) | self.runs.iter().copied().filter(|runs| runs.contains(logic)).collect()
    }

    /// The logics that some chain of calls and exits leads to.
    pub fn reachable(&self) -> ByteSet {
        ByteSet::one(0).closure(|logic| self.runs(logic) | self.entered[usize::from(logic)])
    }
}

impl Analysis {
    /// As [`Self::possible`] for a value in a logic, with the rooms spelt out.
    pub fn numbers(&self, logic: u8, value: Value) -> ByteSet {
        let (calls, possible) = (self.calls(), self.possible(value));
        if value.unknown == Some(Unknown::Room) && calls.is_only_a_room(logic) {
            value.numbers | ByteSet::one(logic)
        } else if possible.or_a_room {
            possible.numbers | calls.entered.iter().copied().collect()
        } else {
            possible.numbers
        }
    }

    /// The numbers that the logic itself shows a value to have, and no guess.
    pub fn evident(&self, logic: u8, value: Value) -> ByteSet {
        match value.unknown {
            None => value.candidates(),
            Some(Unknown::Room) if self.calls().is_only_a_room(logic) => self.numbers(logic, value),
            Some(_) => ByteSet::NONE,
        }
    }

    /// The logics that a logic calls or loads by their numbers.
    pub fn helpers(&self, logic: u8) -> impl Iterator<Item = u8> {
        let statements = self.statements_of(logic).iter();
        let naming = statements.filter(|it| it.is(Action::Call) || it.is(Action::LoadLogics));
        naming.filter_map(|it| it.named(Operand::Resource(Kind::Logic))?.only())
    }
}
