//! What the machine tells, and asks of, the program that drives it.

use std::fmt;
use std::ops::ControlFlow;

use daventry_formats::ResourceId;
use serde::{Deserialize, Serialize};

/// How many slots the game's own Save and Restore offer.
pub const SLOT_COUNT: u8 = 12;

/// Hears what happens during a tick. It cannot change the game. Text is in the game's code page.
pub trait Observer {
    fn text(&mut self, _how: Shown, _text: &[u8]) {}

    /// Bytes that `log()` appends to the log file.
    fn log(&mut self, _entry: &[u8]) {}

    /// Something that would have stopped Sierra's interpreter. It may recur in every cycle.
    fn warn(&mut self, _warning: Warning<'_>) {}

    fn room(&mut self, _number: u8) {}

    fn restart(&mut self) {}

    /// Hears of each command, test and jump before it runs, if the machine is
    /// [followed](crate::Machine::set_followed). A break ends the tick there, and the next tick
    /// starts with the same step.
    fn step(&mut self, _logic: u8, _offset: u16) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Comes just before each [`Self::step`], with how many logics are in mid-run.
    fn memory(&mut self, _depth: usize, _vars: &[u8; 256], _flags: &[bool; 256]) {}

    /// Hears of each action, if the machine [reports them](crate::Machine::set_reports_actions).
    fn action(&mut self, _logic: u8, _offset: u16) {}

    /// Comes after those of a tick, with how many actions, tests and jumps there were in all.
    fn steps_taken(&mut self, _count: u32) {}
}

/// Hears nothing.
impl Observer for () {}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shown {
    /// In a window.
    Message,
    /// Written on the screen, in a place that showed something else.
    Display,
    /// A question that waits for a typed answer.
    Prompt,
    /// A line that the player entered.
    Typed,
}

#[derive(Debug, Clone, Copy)]
pub struct Warning<'a> {
    /// The logic and the offset in it. Moving objects, between logics, has neither.
    pub place: Option<(u8, u16)>,
    pub problem: fmt::Arguments<'a>,
}

impl fmt::Display for Warning<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((logic, offset)) = self.place {
            write!(f, "logic {logic}, offset {offset}: ")?;
        }
        self.problem.fmt(f)
    }
}

/// Something that the game cannot go on from.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[error("{message}")]
pub struct Fault {
    pub message: String,
    /// The absent or damaged resource behind it.
    pub resource: Option<ResourceId>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "is", content = "fault", rename_all = "lowercase")]
pub enum Outcome {
    #[default]
    Running,
    Quit,
    Fault(Fault),
}

/// What the game's Save and Restore need from outside. Answer it before the next tick.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Request {
    /// Answer with [`Machine::offer_slots`](crate::Machine::offer_slots).
    ListSlots,
    /// Store [`Machine::save`](crate::Machine::save). Slots count from 1.
    Save { slot: u8, name: String },
    /// Answer with [`Machine::adopt`](crate::Machine::adopt).
    Restore { slot: u8 },
}

/// A slot that holds a save.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slot {
    pub number: u8,
    pub name: String,
    /// The save is of another build of the game, so restoring it asks first.
    #[serde(rename = "other build")]
    pub other_build: bool,
}
