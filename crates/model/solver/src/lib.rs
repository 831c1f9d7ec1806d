//! Plays an AGI game unaided, with nothing but keys and clicks: to win it, and to find its dead ends.
//!
//! | Module | Job |
//! | --- | --- |
//! | `code` | The analysis as a table, with what each statement means to the search |
//! | `chart` | What each goal needs, planned backward through the guards in the code |
//! | `puzzles` | The chart as a few steps, for a person to read |
//! | `forecast` | What the logics would answer to now, and where ego must stand for it |
//! | `offers` | The moves that follow from that |
//! | `play` | Making a move on the real machine, and writing down its script |
//! | `search` | Which move to make next, and from which snapshot |
//! | `shorten` | The walkthrough |
//! | `advice` | The way to the next gain, for a hint |

mod advice;
mod bits;
mod chart;
mod code;
mod findings;
mod forecast;
mod memo;
mod offers;
mod play;
mod puzzles;
mod report;
mod search;
mod shorten;

use std::sync::Arc;

use daventry_analysis::{Analysis, Cell};
use daventry_engine::Machine;

pub use advice::{PointsLeft, Way};
pub use findings::{Coverage, DeadEnd, Findings, Location, Lost, Script};
pub use puzzles::{Gain, Need, Puzzle, Puzzles};
pub use report::Naming;
use search::Search;
use shorten::Editor;

/// Of the budget, one part in this many is kept for shortening the best script.
const PARTS: u64 = 12;
/// The most that shortening takes, in cycles, however large the budget.
const MOST_FOR_SHORTENING: u64 = 600_000;
/// Less than this is too little for any move.
const LEAST_ALLOWANCE: u64 = 32;

#[derive(Debug, Clone, Copy)]
pub struct Options {
    /// For the solver's own chance. The report's scripts also start the game from it.
    pub seed: u32,
    /// How many cycles may be played in all. Other work counts for as many as it takes time.
    pub budget: u64,
    /// A cell and the value that it has once the game is won, where the author has named one.
    pub ending: Option<(Cell, u8)>,
    /// Whether it also plays to see every message, death and dead end.
    pub wants_coverage: bool,
}

/// How far a solver has got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Progress {
    /// Of the budget.
    pub spent: u64,
    pub rooms: usize,
    /// Of the best play so far.
    pub score: u8,
    pub max_score: u8,
    pub is_won: bool,
    pub faults: usize,
    pub is_finished: bool,
}

/// Works in slices, with no threads of its own. How it is sliced changes nothing in what it finds.
pub struct Solver {
    search: Search,
    options: Options,
    /// For advice: how often it has started over, and what will be spent when that try ends.
    retried: (u32, u64),
}

impl Solver {
    /// From any moment of a game.
    pub fn new(analysis: &Arc<Analysis>, start: Machine, options: Options) -> Self {
        Self {
            search: Search::new(
                analysis,
                start,
                options.seed,
                options.ending,
                options.wants_coverage,
            ),
            options,
            retried: (0, 0),
        }
    }

    /// Works for about so many cycles.
    pub fn step(&mut self, cycles: u64) -> Progress {
        let until = self.search.spent.saturating_add(cycles);
        while self.search.spent < until && !self.is_finished() {
            self.search.step(self.allowance());
        }
        let found = &self.search.found;
        Progress {
            spent: self.search.spent,
            rooms: found.rooms.len(),
            score: found.best.score,
            max_score: found.best.max_score,
            is_won: found.best.is_won,
            faults: found.faults.len(),
            is_finished: self.is_finished(),
        }
    }

    fn allowance(&self) -> u64 {
        let budget = self.options.budget;
        (budget - (budget / PARTS).min(MOST_FOR_SHORTENING)).saturating_sub(self.search.spent)
    }

    fn is_finished(&self) -> bool {
        self.allowance() < LEAST_ALLOWANCE || self.search.is_finished(self.options.budget)
    }

    /// What has been found so far, with the best play made into a walkthrough.
    pub fn finish(mut self) -> Findings {
        let was_interrupted = !self.is_finished();
        let left = self.options.budget.saturating_sub(self.search.spent);
        let allowance = left.min(MOST_FOR_SHORTENING / if was_interrupted { 4 } else { 1 });
        let routes = std::mem::take(&mut self.search.routes);
        let mut editor =
            Editor::new(&self.search.code, routes, self.search.start.machine.clone(), allowance);
        let best = editor.shorten(&self.search.found.best);
        let findings = Findings::of(&self.search, &best, self.options.seed);
        Findings { cycles: self.search.cycles + editor.cost.cycles, was_interrupted, ..findings }
    }
}
