//! The game as it stands before a cycle is read.

use daventry_engine::{Machine, ObjectView};
use daventry_formats::{Point, Var};

use super::intent::Control;
use crate::code::{Cell, Code, Site};

/// Where a variable's value came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Known,
    /// A coordinate on this axis. The variable holds what has been added to it.
    Ego(u8),
    Mouse(u8),
    /// Ego's distance from this object.
    Distance(u8),
    Control(Control),
    /// Chance, or something else that the player cannot see coming.
    Chance,
    /// A coordinate of this object, which is moving, on this axis.
    Moving(u8, u8),
    /// The clock, or something else that changes as time passes.
    Clock,
}

#[derive(Clone)]
pub(super) struct Memory {
    pub(super) cells: [u8; Cell::COUNT],
    pub(super) origins: [Origin; 256],
}

pub(super) struct Start<'a, 'm> {
    pub(super) code: &'a Code,
    pub(super) machine: &'m Machine,
    pub(super) objects: Vec<ObjectView>,
    /// Whether the player can choose where ego is.
    pub(super) steers: bool,
    pub(super) memory: Memory,
    /// The writes that run when the player does nothing, sorted.
    pub(super) usual: Vec<Site>,
    /// The cells that those change, perhaps only because ego is taken to be nowhere.
    pub(super) unsteady: Vec<Cell>,
}

impl<'a, 'm> Start<'a, 'm> {
    pub(super) fn of(code: &'a Code, machine: &'m Machine) -> Self {
        let mut memory = Memory { cells: [0; Cell::COUNT], origins: [Origin::Known; 256] };
        let flags = machine.flags().iter().map(|&flag| u8::from(flag));
        let values = flags.chain(*machine.vars()).chain(machine.item_rooms().iter().copied());
        memory.cells.iter_mut().zip(values).for_each(|(cell, value)| *cell = value);
        memory.origins[usize::from(Var::SECONDS.0)..=Var::DAYS.0.into()].fill(Origin::Clock);
        let (objects, steers) = (machine.objects().collect(), machine.player_steers());
        Self { code, machine, objects, steers, memory, usual: Vec::new(), unsteady: Vec::new() }
    }

    /// Where a call of a logic begins, which `set.scan.start` may have moved.
    pub(super) fn entry(&self, logic: u8) -> Option<Site> {
        let statement =
            self.code.analysis.code(logic)?.at_offset(self.machine.scan_start(logic))?;
        Some(self.code.analysis.id(statement.site) as Site)
    }

    /// A little less than `distance` would give with ego at a place, as ego does not keep to a pixel.
    pub(super) fn distance(&self, (x, y): Point, number: u8) -> Option<u8> {
        let (ego, other) = (self.object(0)?, self.object(number)?);
        let across = (x + i16::from(ego.width / 2)).abs_diff(other.x + i16::from(other.width / 2));
        Some((across + y.abs_diff(other.y)).saturating_sub(2).min(254) as u8)
    }

    pub(super) fn is_moving(&self, number: u8) -> bool {
        self.object(number).is_some_and(|object| object.direction.number() != 0)
    }

    pub(super) fn object(&self, number: u8) -> Option<&ObjectView> {
        self.objects.iter().find(|object| object.number == number)
    }
}
