//! The puzzle chart: what each goal needs, and what gives that, as a graph of ands and ors.
//!
//! It is read with the losses ignored, as classical planners do. So what it calls unreachable cannot
//! be had, while what it calls reachable may not be.

mod achievers;
mod agenda;
mod build;
mod conditions;
mod estimate;
mod goals;
mod graph;
mod guards;

use daventry_analysis::{ByteSet, Cell};
use daventry_engine::Machine;
use daventry_formats::Var;
use rustc_hash::FxHashMap;

use crate::bits::Bits;
use crate::code::{Site, read};
pub(crate) use agenda::{Agenda, Outlook, UNWANTED};
pub(crate) use build::{Builder, Mode};
pub(crate) use estimate::Estimate;
pub(crate) use goals::{Ending, Goal, GoalKind};

/// An index into [`Chart::vertices`].
pub(crate) type Id = u32;

pub(crate) const ALWAYS: Id = 0;
pub(crate) const NEVER: Id = 1;

/// Where a cell's value counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Scope {
    Global,
    /// The cell is cleared as a room is entered, so only what is done in this room counts.
    Local(u8),
    /// Many rooms use the cell, each for its own ends.
    Borrowed(u8),
    /// The room before this one.
    Entering(u8),
    /// This logic sets the variable just before it reads it.
    Scratch(u8, Option<u8>),
    /// It could still count up to the values, by one for each of these flags that is clear.
    Tally(ByteSet),
}

/// That a cell holds one of some values.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Fact {
    pub cell: Cell,
    pub values: ByteSet,
    pub scope: Scope,
}

impl Fact {
    pub fn holds(&self, read: impl Fn(Cell) -> u8) -> bool {
        match self.scope {
            Scope::Local(room) if read(Cell::ROOM) != room => self.values.contains(0),
            Scope::Entering(room) | Scope::Borrowed(room) if read(Cell::ROOM) != room => false,
            Scope::Scratch(..) => false,
            Scope::Tally(flags) => {
                let left = flags.iter().filter(|&flag| read(Cell::Flag(flag)) == 0).count();
                let most = usize::from(read(self.cell)) + left;
                self.values.iter().next().is_some_and(|least| usize::from(least) <= most)
            }
            _ => self.values.contains(read(self.cell)),
        }
    }

    /// How far a value is from the nearest that would do.
    pub fn distance(&self, value: u8) -> u8 {
        self.values.iter().map(|wanted| wanted.abs_diff(value)).min().unwrap_or(u8::MAX)
    }

    pub fn is_clock(&self) -> bool {
        matches!(self.cell, Cell::Var(var) if (Var::SECONDS..=Var::DAYS).contains(&Var(var)))
    }
}

/// A statement that is run for its effect.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Operator {
    pub site: Site,
    /// Where it can run.
    pub rooms: ByteSet,
    /// The room that it leads to.
    pub exit: Option<u8>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Label {
    None,
    Fact(Fact),
    Operator(Operator),
    /// The `if` of a guard.
    Test(Site),
}

#[derive(Debug, Clone)]
pub(crate) struct Vertex {
    pub label: Label,
    /// It needs all of its inputs, and not just one.
    pub needs_all: bool,
    pub cost: u8,
    /// For a fact: once it holds, nothing takes it back but what the player does with an item.
    pub is_lasting: bool,
    pub inputs: Vec<Id>,
    pub outputs: Vec<Id>,
}

#[derive(Default)]
pub(crate) struct Chart {
    pub vertices: Vec<Vertex>,
    graph: graph::Graph,
    pub facts: Vec<(Id, Fact)>,
    pub goals: Vec<Goal>,
    /// The operators of each statement.
    operators: FxHashMap<Site, Vec<Id>>,
    /// The goals that each statement reaches.
    goals_at: FxHashMap<Site, Vec<usize>>,
}

impl Chart {
    pub fn vertex(&self, id: Id) -> &Vertex {
        &self.vertices[id as usize]
    }

    pub fn operator(&self, id: Id) -> Option<&Operator> {
        match &self.vertex(id).label {
            Label::Operator(operator) => Some(operator),
            _ => None,
        }
    }

    pub fn fact(&self, id: Id) -> Option<&Fact> {
        match &self.vertex(id).label {
            Label::Fact(fact) => Some(fact),
            _ => None,
        }
    }

    /// Those that stand for a statement as it runs in a room.
    pub fn operators_at(&self, site: Site, room: u8) -> impl Iterator<Item = (Id, &Operator)> {
        let all = self.operators.get(&site).into_iter().flatten();
        all.filter_map(|&id| Some((id, self.operator(id)?)))
            .filter(move |it| it.1.rooms.contains(room))
    }

    pub fn goals_at(&self, site: Site) -> &[usize] {
        self.goals_at.get(&site).map_or(&[], Vec::as_slice)
    }

    /// The facts that hold, by their ids.
    pub fn state(&self, read: impl Fn(Cell) -> u8) -> Bits {
        let mut state = Bits::new(self.vertices.len());
        for (id, _) in self.facts.iter().filter(|(_, fact)| fact.holds(&read)) {
            state.add(*id as usize);
        }
        state
    }

    pub fn state_of(&self, machine: &Machine) -> Bits {
        self.state(|cell| read(cell, machine))
    }
}
