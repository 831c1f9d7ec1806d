//! Lasting out an arcade scene: steering at random, and taking back whatever leads to harm.

use daventry_drive::{CycleEnd, Drive};
use daventry_engine::Machine;
use daventry_formats::{Direction, Var};

use super::Runner;
use super::settle::LONGEST_SPIN;
use crate::bits::Rng;
use crate::code::{Cell, total};

/// Ego keeps its heading for this many cycles.
const STRETCH: u32 = 6;
const MOST_STRETCHES: usize = 300;
/// After so many setbacks with no headway, harm is taken to be part of the scene.
const MOST_SETBACKS: usize = 40;
/// Bounds the cycles that one scene takes.
const MOST_TRIALS: usize = 2000;

impl Runner<'_> {
    /// Ends in another room, with points, or where the game takes control whatever ego does.
    /// Any rise of the `counters` is harm too.
    pub(super) fn dodge(&mut self, mut rng: Rng, counters: &[Cell]) {
        let damage = |machine: &Machine| total(counters, machine);
        let score = self.machine.var(Var::SCORE);
        let (mut checkpoints, mut furthest, mut setbacks) = (Vec::new(), 0, 0);
        for _ in 0..MOST_TRIALS {
            checkpoints.push(self.checkpoint());
            let before = damage(&self.machine);
            if setbacks > 0 {
                self.head(Direction::from_number(rng.below(9) as u8));
            }
            let goes_on = (0..STRETCH).all(|_| {
                self.finish_cycle(LONGEST_SPIN) == CycleEnd::Finished && self.rooms_entered == 0
            });
            if !goes_on || self.machine.var(Var::SCORE) > score || furthest == MOST_STRETCHES {
                return;
            }
            let is_harmed = !self.machine.player_steers() || damage(&self.machine) > before;
            if is_harmed && setbacks < MOST_SETBACKS {
                setbacks += 1;
                let kept = checkpoints.len().saturating_sub(1 + rng.below(2 + setbacks / 2));
                checkpoints.truncate(kept + 1);
                checkpoints.pop().into_iter().for_each(|it| self.roll_back(it));
            } else if !self.machine.player_steers() {
                return;
            } else if checkpoints.len() > furthest {
                (furthest, setbacks) = (checkpoints.len(), 0);
                self.head(Direction::Still);
            }
        }
    }
}
