//! A walk on a copy of the game, and what comes of it.

use daventry_engine::{Machine, TICKS_PER_SECOND};
use daventry_formats::{Direction, EGO, Point, Var};

use super::Approach;
use crate::survival::{can_live, is_safe_after, keeps_control};
use crate::{CycleEnd, Drive, Driver};

/// How many cycles a game is given to answer a step, and how many a fall may last.
const REACTION: u32 = 3;
const LONGEST_FALL: u32 = 400;
/// Ego has fallen if the game moves it this far down, in another view.
const FALL: i16 = 6;
/// For how long the player must keep control after the game has stepped in.
const AFTER_EVENT: u32 = 2 * TICKS_PER_SECOND;
/// The same where ego looks different, as when it has begun to drown.
pub(super) const AFTER_CHANGE: u32 = 12 * TICKS_PER_SECOND;
const LONGEST_SPIN: u32 = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Safe,
    /// Ego falls, loses points or dies.
    Harmful,
}

pub(super) struct Trial {
    pub verdict: Verdict,
    /// Where ego last stood in this room, under the player's control.
    pub last_place: Point,
    pub has_left: bool,
    /// The edge that it touched last.
    edge: u8,
}

/// What a walk that sets nothing off leaves as it was.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Bearing {
    pub room: u8,
    pub view: Option<u8>,
    pub steers: bool,
    pub score: u8,
}

impl Bearing {
    pub fn of(machine: &Machine) -> Self {
        Self {
            room: machine.var(Var::ROOM),
            view: machine.objects().find(|object| object.number == EGO).map(|ego| ego.view),
            steers: machine.player_steers(),
            score: machine.var(Var::SCORE),
        }
    }
}

impl Trial {
    pub fn of(machine: &Machine, mut approach: Approach) -> Self {
        let start = Bearing::of(machine);
        let last_place = machine.position(EGO).unwrap_or_default();
        let mut trial = Self { verdict: Verdict::Safe, last_place, has_left: false, edge: 0 };
        let mut driver = Driver::new(machine.clone(), ());
        let mut ticks = 0;
        approach.follow(&mut driver, |machine| {
            ticks += 1;
            trial.note(start, machine);
        });

        let (mut is_undisturbed, mut has_fallen) = (true, false);
        for cycle in 0..LONGEST_FALL {
            let now = Bearing::of(&driver.machine);
            is_undisturbed &= now == start;
            trial.has_left |= now.room != start.room;
            let drop = driver.machine.position(EGO).map_or(0, |(_, y)| y - trial.last_place.1);
            has_fallen |= !trial.has_left && !now.steers && now.view != start.view && drop >= FALL;
            if has_fallen
                || cycle >= REACTION && now.steers
                || driver.finish_cycle(LONGEST_SPIN) != CycleEnd::Finished
            {
                break;
            }
            // The step on to an edge sets v2 as the walk ends.
            trial.note(start, &driver.machine);
        }
        let end = Bearing::of(&driver.machine);
        let hold = if end.view == start.view { AFTER_EVENT } else { AFTER_CHANGE };
        if has_fallen
            || end.score < start.score
            || !is_undisturbed && !keeps_control(&driver.machine, hold)
            // Someone who is chased or out of time must be let run.
            || !can_live(&driver.machine) && is_safe_after(machine, ticks)
        {
            trial.verdict = Verdict::Harmful;
        }
        trial
    }

    fn note(&mut self, start: Bearing, machine: &Machine) {
        let now = Bearing::of(machine);
        self.has_left |= now.room != start.room;
        if !self.has_left && now.steers && now.view == start.view {
            self.last_place = machine.position(EGO).unwrap_or(self.last_place);
        }
        if !self.has_left && machine.var(Var::EGO_EDGE) != 0 {
            self.edge = machine.var(Var::EGO_EDGE);
        }
    }

    pub fn has_left_by(&self, exit: Option<Direction>) -> bool {
        self.has_left && exit.is_some() && crate::Marks::edge(self.edge).exit() == exit
    }
}
