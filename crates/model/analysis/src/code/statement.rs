//! One command, jump or `if`.

use std::cmp::Ordering;
use std::sync::Arc;

use daventry_formats::commands::{Access, Action, Operand, Operands, Test};
use daventry_formats::inventory::CARRIED;
use daventry_formats::words::Group;
use daventry_formats::{Area, DecodeError, Kind};

use crate::{ByteSet, Cell, Effect, Target, Value};

/// Names a statement: its logic, and its place among the statements of that.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site {
    pub logic: u8,
    pub index: u16,
}

/// One of the two ways on from an `if`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Branch {
    pub site: Site,
    pub holds: bool,
}

/// One test of an `if`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Condition {
    pub offset: u16,
    pub negated: bool,
    pub test: Test,
    pub operands: Operands,
    /// Of a `said`.
    pub phrase: Box<[Group]>,
}

impl Condition {
    /// How the first variable must compare with the second operand, for the six tests that compare.
    pub fn order(&self) -> Option<Ordering> {
        match self.test {
            Test::EqualN | Test::EqualV => Some(Ordering::Equal),
            Test::LessN | Test::LessV => Some(Ordering::Less),
            Test::GreaterN | Test::GreaterV => Some(Ordering::Greater),
            _ => None,
        }
    }

    /// The cell that decides the test, and its values that pass, with any negation applied. `None`
    /// if the test is not of one cell, given what is known of the variables.
    pub fn requirement(&self, var: impl Fn(u8) -> Value) -> Option<(Cell, ByteSet)> {
        let [a, b, ..] = self.operands;
        let passing = |order, number| match order {
            Ordering::Less => ByteSet::below(number),
            Ordering::Equal => ByteSet::one(number),
            Ordering::Greater => ByteSet::above(number),
        };
        let (cell, values) = match self.test {
            Test::EqualN | Test::LessN | Test::GreaterN => {
                (Cell::Var(a), passing(self.order()?, b))
            }
            Test::EqualV | Test::LessV | Test::GreaterV => match (var(a).only(), var(b).only()) {
                (_, Some(number)) => (Cell::Var(a), passing(self.order()?, number)),
                (Some(number), None) => (Cell::Var(b), passing(self.order()?.reverse(), number)),
                (None, None) => return None,
            },
            Test::IsSet => (Cell::Flag(a), ByteSet::above(0)),
            Test::IsSetV => (Cell::Flag(var(a).only()?), ByteSet::above(0)),
            Test::Has => (Cell::Item(a), ByteSet::one(CARRIED)),
            Test::ObjInRoom => (Cell::Item(a), ByteSet::one(var(b).only()?)),
            _ => return None,
        };
        Some((cell, if self.negated { !values } else { values }))
    }

    /// For a test of an object's place, where the left end of a baseline of this width passes it.
    pub fn area(&self, width: u8) -> Option<Area> {
        let [_, left, top, right, bottom, ..] = self.operands.map(i16::from);
        let (last, middle) = (i16::from(width) - 1, i16::from(width / 2));
        let (from, to) = match self.test {
            Test::Posn => (0, 0),
            Test::ObjInBox => (0, last),
            Test::CenterPosn => (middle, middle),
            Test::RightPosn => (last, last),
            _ => return None,
        };
        Some(Area { left: left - from, top, right: right - to, bottom })
    }

    pub fn reads(&self) -> impl Iterator<Item = Target> + use<> {
        read_by(self.test.operands(), self.test.accesses(), self.operands)
    }
}

#[derive(Debug, Clone)]
pub enum Form {
    Action(Action, Operands),
    Goto,
    /// It holds when some condition of each clause does.
    If {
        clauses: Vec<Vec<Condition>>,
        otherwise: u16,
    },
    Damaged(DecodeError),
}

#[derive(Debug, Clone)]
pub struct Statement {
    pub site: Site,
    /// Where it is in the bytecode.
    pub offset: u16,
    pub form: Form,
    /// The index of the statement after it; for an `if`, when that holds.
    pub next: u16,
    /// The branches of which one must be taken to get here, each of which has a guard of its own.
    /// With none, it runs whenever its logic does.
    pub guard: Arc<[Branch]>,
    /// The values of the variables do not rule out that it runs.
    pub is_live: bool,
    pub(crate) effects: Vec<Effect>,
    /// Those of the variables that it names of which something is known.
    pub(crate) vars: Vec<(u8, Value)>,
}

impl Statement {
    #[inline]
    pub fn action(&self) -> Option<(Action, Operands)> {
        match self.form {
            Form::Action(action, operands) => Some((action, operands)),
            _ => None,
        }
    }

    /// Whether it is this action, or a form of it that takes variables.
    pub fn is(&self, plain: Action) -> bool {
        self.action().is_some_and(|(action, _)| action.plain_form() == plain)
    }

    /// Empty unless it is an `if`.
    pub fn clauses(&self) -> &[Vec<Condition>] {
        match &self.form {
            Form::If { clauses, .. } => clauses,
            _ => &[],
        }
    }

    pub fn conditions(&self) -> impl Iterator<Item = &Condition> + Clone {
        self.clauses().iter().flatten()
    }

    /// The `said` tests that it wants to match.
    pub fn phrases(&self) -> impl Iterator<Item = &Condition> + Clone {
        self.conditions().filter(|it| it.test == Test::Said && !it.negated)
    }

    /// The controllers that it wants pressed.
    pub fn controllers(&self) -> impl Iterator<Item = u8> {
        let pressed = self.conditions().filter(|it| it.test == Test::Controller && !it.negated);
        pressed.map(|it| it.operands[0])
    }

    /// Whether it is an `if` that answers something that the player typed, pressed or chose.
    pub fn is_command(&self) -> bool {
        self.phrases().next().is_some() || self.controllers().next().is_some()
    }

    #[inline]
    pub fn effects(&self) -> &[Effect] {
        &self.effects
    }

    /// The cells whose values it uses.
    pub fn reads(&self) -> impl Iterator<Item = Target> {
        let action = self.action().into_iter();
        let own = action.flat_map(|(it, operands)| read_by(it.operands(), it.accesses(), operands));
        own.chain(self.conditions().flat_map(Condition::reads))
    }

    /// With AGI256, the operand of `set.simple` is one of them.
    pub(crate) fn vars_read(&self) -> impl Iterator<Item = u8> {
        let bitmap = self.action().filter(|it| it.0 == Action::SetSimple).map(|it| it.1[0]);
        let vars = self.reads().filter_map(|target| match target {
            Target::Cell(Cell::Var(var)) => Some(var),
            _ => None,
        });
        vars.chain(bitmap)
    }

    /// What a variable that it names holds just before it, in any room.
    pub fn var(&self, var: u8) -> Value {
        let known = self.vars.iter().find(|known| known.0 == var);
        known.map_or(Value::stored_in(var), |known| known.1)
    }

    /// What one of its effects stores, in any room.
    pub fn stored(&self, effect: Effect) -> Value {
        Value::stored_by(effect, |var| self.var(var))
    }

    /// The number that an operand of an action gives: its own, or that in the variable that it names.
    pub fn operand(&self, index: usize, var: impl Fn(u8) -> Value) -> Value {
        match self.action() {
            Some((action, operands)) if action.operands().get(index) == Some(&Operand::Var) => {
                var(operands[index])
            }
            action => Value::exactly(action.map_or(0, |(_, operands)| operands[index])),
        }
    }

    /// The index of the operand by which an action names a thing of this kind, outright or through
    /// a variable.
    pub fn operand_naming(&self, kind: Operand) -> Option<usize> {
        // On a PC it is a stub, which takes no operand.
        let (action, _) = self.action().filter(|it| it.0 != Action::DiscardSound)?;
        let mut operands = action.operands().iter().zip(action.accesses());
        operands.position(|(&own, &access)| match access {
            Access::ReadThrough(named) | Access::WriteThrough(named) => named == kind,
            _ => own == kind,
        })
    }

    /// The number of the thing of this kind that an action names, in any room.
    pub fn named(&self, kind: Operand) -> Option<Value> {
        Some(self.operand(self.operand_naming(kind)?, |var| self.var(var)))
    }

    /// The resource that an action names, in any room.
    pub fn resource(&self) -> Option<(Kind, Value)> {
        Kind::ALL.into_iter().find_map(|kind| Some((kind, self.named(Operand::Resource(kind))?)))
    }

    /// Whether it shows the player some text or an object's picture.
    pub fn shows_text(&self) -> bool {
        use Action::{Display, Print, PrintAt, ShowObj};
        [Print, PrintAt, Display, ShowObj].into_iter().any(|action| self.is(action))
    }

    /// The number of the message that it shows, if that is always the same.
    pub fn message(&self) -> Option<u8> {
        self.named(Operand::Message).filter(|_| self.shows_text())?.only()
    }

    /// The indexes of the statements that may run next in its logic.
    pub(crate) fn successors(&self) -> [Option<u16>; 2] {
        match self.form {
            Form::If { otherwise, .. } => [Some(self.next), Some(otherwise)],
            Form::Damaged(_) | Form::Action(Action::Return, _) => [None, None],
            Form::Action(..) | Form::Goto => [Some(self.next), None],
        }
    }
}

fn read_by(
    kinds: &'static [Operand],
    accesses: &'static [Access],
    operands: Operands,
) -> impl Iterator<Item = Target> {
    kinds.iter().zip(accesses).zip(operands).flat_map(|((&kind, &access), number)| {
        let own = Cell::named(kind, number).map(Target::Cell);
        let targets = match access {
            Access::Read | Access::Update | Access::WriteThrough(_) => [own, None],
            Access::ReadThrough(_) => [own, Target::of(kind, access, number)],
            Access::Write | Access::SetOnCompletion => [None, None],
        };
        targets.into_iter().flatten()
    })
}
