//! Hints for the whole game, from the solver's play on a copy of it.

pub(crate) mod adviser;
mod wording;

use std::sync::Arc;

use daventry_analysis::{Analysis, ByteSet, Cell};
use daventry_drive::survival::can_live;
use daventry_drive::{Drive, Driver, Record, ScriptWriter, Step};
use daventry_engine::{Machine, TICKS_PER_SECOND};
use daventry_formats::{Point, Var};
use daventry_loader::Ending;
pub use daventry_solver::PointsLeft;
use daventry_solver::{Options, Solver};
use serde::{Deserialize, Serialize};

use crate::Completer;
use crate::deeds::deeds_of;

/// The most cycles that a question takes, unless its asker says otherwise.
pub const USUAL_BUDGET: u64 = 2_000_000;
/// For how many cycles the solver looks for a gain before the player is called dead.
const FOR_DOUBT: u64 = 100_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum State {
    Playing,
    Dead,
    Won,
}

impl State {
    /// The answer to "can I still win?".
    pub fn verdict(self, is_winnable: Option<bool>) -> &'static str {
        match (self, is_winnable) {
            (Self::Won, _) => "The game is won.",
            (Self::Dead, _) => "The game is lost: nothing can be done from here.",
            (Self::Playing, Some(true)) => "The game can still be won.",
            (Self::Playing, Some(false)) => "The game can no longer be won.",
            (Self::Playing, None) => "Whether the game can still be won is not known.",
        }
    }
}

pub fn points_remark(points: PointsLeft) -> &'static str {
    match points {
        PointsLeft::Yes => "There are points left in this room.",
        PointsLeft::Perhaps => "There may be points left in this room, now or later.",
        PointsLeft::No => "There are no points left in this room.",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Question {
    WhatNext,
    CanIWin,
}

/// What the player knows, and so may be named.
#[derive(Clone, Copy)]
pub struct Met<'a> {
    pub words: &'a Completer,
    pub rooms: ByteSet,
}

#[derive(Debug, Clone)]
pub struct Hint {
    /// Which place or thing deserves thought.
    pub nudge: String,
    /// Where to stand and what to say, but for a password.
    pub answer: String,
    /// Where to go in this room, for the middle of ego's baseline.
    pub place: Option<Point>,
    /// The other room that the nudge is about, if the player has seen it.
    pub room: Option<u8>,
    pub points: u8,
    /// Its steps end the game.
    pub wins: bool,
    /// From that very moment to the gain.
    pub steps: Vec<Step>,
}

impl Hint {
    /// Puts steps from `start` into words. It counts no points.
    pub fn of(start: &Machine, steps: Vec<Step>, met: Met<'_>) -> Self {
        let wording = wording::of(start, &deeds_of(start, &steps), met);
        Self { steps, ..wording }
    }

    pub fn script(&self) -> String {
        script_of(&self.steps)
    }
}

fn script_of(steps: &[Step]) -> String {
    let mut writer = ScriptWriter::default();
    steps.iter().for_each(|step| writer.step(step));
    writer.finish()
}

/// Thinks about one moment of a game, in slices. The same moment always gets the same answers.
pub struct Guide {
    solver: Solver,
    start: Machine,
    budget: u64,
    state: State,
    /// The player seems to be dead, and the solver has yet to try.
    is_in_doubt: bool,
    is_dead_end: bool,
}

impl Guide {
    pub fn new(analysis: &Arc<Analysis>, machine: &Machine, budget: u64) -> Self {
        let ending = machine.game().ending.map(|ending| match ending {
            Ending::Flag(flag) => (Cell::Flag(flag), 1),
            Ending::Room(room) => (Cell::ROOM, room),
        });
        let options = Options { seed: 1, budget, ending, wants_coverage: false };
        let mut solver = Solver::new(analysis, machine.clone(), options);
        let is_over = !can_live(machine) && !is_opening(machine);
        let state = match (solver.starts_won(is_over), is_over) {
            (true, _) => State::Won,
            (false, true) => State::Dead,
            (false, false) => State::Playing,
        };
        let is_dead_end = state == State::Playing && solver.is_dead_end(machine);
        Self {
            solver,
            start: machine.clone(),
            budget,
            state,
            is_in_doubt: state == State::Dead,
            is_dead_end,
        }
    }

    /// Sure once [`Self::think`] has its answer.
    pub fn state(&self) -> State {
        self.state
    }

    /// Works for about so many cycles. Gives the percentage of its budget that is spent, or `None`
    /// once it has its answer.
    pub fn think(&mut self, question: Question, cycles: u64) -> Option<u64> {
        /// The answer is looked for at these steps alone, so that it does not depend on the slices.
        const STRIDE: u64 = 500;
        for _ in 0..cycles.div_ceil(STRIDE) {
            let is_answered = match question {
                _ if self.is_in_doubt => {
                    self.look_for_life(STRIDE);
                    false
                }
                _ if self.state != State::Playing || self.is_dead_end => true,
                Question::WhatNext => self.solver.step_to_advice(STRIDE),
                Question::CanIWin => {
                    let progress = self.solver.step(STRIDE);
                    progress.is_won || progress.is_finished
                }
            };
            if is_answered {
                return None;
            }
        }
        Some(100 * self.solver.step(0).spent / self.budget.max(1))
    }

    /// A quiz that ends the game at a wrong answer looks like a death to anyone who only presses Enter.
    fn look_for_life(&mut self, cycles: u64) {
        let progress = self.solver.step(cycles);
        if progress.spent >= FOR_DOUBT || progress.is_finished {
            self.is_in_doubt = false;
            if self.solver.ways(1).iter().any(|way| !way.wins) {
                self.state = State::Playing;
            }
        }
    }

    /// Yes if play has won from here, no if the code shows that it cannot, and else `None`.
    pub fn is_winnable(&mut self) -> Option<bool> {
        match self.state {
            State::Won => Some(true),
            State::Dead => Some(false),
            State::Playing if self.is_dead_end => Some(false),
            State::Playing => self.solver.step(0).is_won.then_some(true),
        }
    }

    pub fn points_left(&self) -> PointsLeft {
        self.solver.points_left()
    }

    /// Best first.
    pub fn hints(&mut self, met: Met<'_>, most: usize) -> Vec<Hint> {
        let ways = self.solver.ways(most).into_iter();
        let hint = |way: daventry_solver::Way| Hint {
            points: way.points,
            wins: way.wins,
            ..Hint::of(&self.start, way.steps, met)
        };
        ways.map(hint).collect()
    }

    /// For any moment of the game. The answer is no unless the code proves it.
    pub fn is_dead_end(&mut self, machine: &Machine) -> bool {
        self.solver.is_dead_end(machine)
    }

    /// For any moment of the game: whether the code leaves a way to an ending.
    pub fn may_win(&mut self, machine: &Machine) -> bool {
        self.solver.may_win(machine)
    }
}

/// Whether this is how every play begins, in a game that asks for a password before anything else.
fn is_opening(machine: &Machine) -> bool {
    let fresh = Machine::new(Arc::clone(machine.prepared()), 0);
    let mut driver = Driver::new(fresh.clone(), Record::new(machine.game().code_page));
    driver.observer.rooms.insert(fresh.var(Var::ROOM));
    driver.tick_until(10 * TICKS_PER_SECOND, |_| false);
    let is_first_room = driver.observer.rooms.contains(&machine.var(Var::ROOM));
    is_first_room && machine.var(Var::SCORE) == 0 && !can_live(&fresh)
}
