//! Finding a way where the terrain does not show it, as on ropes, ladders and ledges.

use daventry_analysis::ByteSet;
use daventry_formats::{Direction, Var};

use super::Runner;
use super::tree::Tree;
use crate::bits::{Rng, hash};

/// In cycles: for all of it, for one heading, and for the game to give control back.
const MOST_SPENT: u64 = 4000;
const LONGEST_HEADING: usize = 60;
const LONGEST_SCENE: usize = 50;
/// In pixels, and in cycles between two looks at where ego is.
const GRAIN: i16 = 4;
/// It has been everywhere when so many headings in a row have led nowhere new.
const MOST_IN_VAIN: u32 = 200;

impl Runner<'_> {
    /// Heads off at random from each new place that it comes to, the latest most often. It ends with
    /// points, in a room that is not `known`, or else at the last new place.
    pub(super) fn roam(&mut self, mut rng: Rng, known: ByteSet) {
        let (score, limit) = (self.machine.var(Var::SCORE), self.watch.cost.charge() + MOST_SPENT);
        let known = known | self.watch.code.analysis.deaths().rooms;
        let (mut tree, mut count, mut in_vain) = (Tree::new(self), 0, 0);
        while self.watch.cost.charge() < limit && !self.is_cut_short() && in_vain < MOST_IN_VAIN {
            tree.resume_any(self, &mut rng);
            self.head(Direction::from_number(1 + rng.below(8) as u8));
            in_vain += 1;
            for _ in 0..LONGEST_HEADING / GRAIN as usize {
                let before = self.stance();
                let steers = self.stays_for(GRAIN as usize) || self.regains_control();
                let is_elsewhere =
                    self.rooms_entered > 0 && !known.contains(self.machine.var(Var::ROOM));
                if is_elsewhere || self.machine.var(Var::SCORE) > score {
                    return;
                }
                let Some((x, y, view)) = self.stance().filter(|&it| steers && Some(it) != before)
                else {
                    break;
                };
                count += 1;
                if tree.add(self, count, hash((x / GRAIN, y / GRAIN, view))) {
                    in_vain = 0;
                }
            }
        }
        tree.resume_furthest(self);
    }

    fn regains_control(&mut self) -> bool {
        (0..LONGEST_SCENE).any(|_| self.rooms_entered > 0 || self.stays_for(1))
            && self.rooms_entered == 0
    }

    fn stance(&self) -> Option<(i16, i16, u8)> {
        self.machine.objects().next().map(|ego| (ego.x, ego.y, ego.view))
    }
}
