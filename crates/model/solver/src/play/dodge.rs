//! Keeping out of harm's way: steering at random, and taking back whatever leads to harm.

use daventry_drive::{CycleEnd, Drive};
use daventry_formats::{Direction, EGO, Var};

use super::settle::LONGEST_SPIN;
use super::tree::Tree;
use super::walk::Plan;
use super::{Goal, Runner};
use crate::bits::{Rng, hash};
use crate::code::{Cell, total};

/// A moment is kept after this many cycles or steps.
const STRETCH: usize = 6;
/// In cycles.
const LONGEST_SCENE: u64 = 1800;
/// In pixels. Further from danger than this is no safer.
const MOST_CLEARANCE: u16 = 60;
/// After so many setbacks with no headway, harm is taken to be part of the scene.
const MOST_SETBACKS: usize = 120;
/// In cycles.
const MOST_FOR_SCENE: u64 = 14_000;

impl Runner<'_> {
    /// Lasts out an arcade scene. It ends in another room, with points, or where the game takes
    /// control whatever ego does. Any rise of the `counters` is harm too.
    pub(super) fn dodge(&mut self, mut rng: Rng, counters: &[Cell]) {
        let (score, start) = (self.machine.var(Var::SCORE), self.machine.cycles());
        let limit = self.watch.cost.charge() + MOST_FOR_SCENE;
        let mut damage = total(counters, &self.machine);
        let (mut tree, mut setbacks, mut turns) = (Tree::new(self), 0, 0);
        while self.watch.cost.charge() < limit && !self.is_cut_short() {
            let place = self.machine.position(EGO);
            let goes_on = self.stays_for(STRETCH);
            let time = self.machine.cycles() - start;
            let is_dead = self.watch.code.analysis.deaths().rooms.contains(self.room());
            let has_ended = self.machine.var(Var::SCORE) > score
                || self.rooms_entered > 0 && !is_dead
                || time >= LONGEST_SCENE;
            let is_harmed = !goes_on || total(counters, &self.machine) > damage;
            if has_ended || !goes_on && setbacks >= MOST_SETBACKS {
                return;
            }
            if !is_harmed {
                let lead = time as i64 + 2 * i64::from(self.clearance());
                if tree.add(self, lead, hash((time / STRETCH as u64, self.whereabouts()))) {
                    setbacks = 0;
                }
                if turns > 0 && (place == self.machine.position(EGO) || rng.one_in(turns)) {
                    self.head(Direction::from_number(rng.below(9) as u8));
                }
            } else if setbacks >= MOST_SETBACKS {
                (damage, tree, setbacks) = (total(counters, &self.machine), Tree::new(self), 0);
            } else if setbacks + 1 == MOST_SETBACKS {
                setbacks += 1;
                tree.resume_furthest(self);
            } else {
                (setbacks, turns) = (setbacks + 1, 1 << rng.below(4));
                tree.resume_any(self, &mut rng);
                self.head(Direction::from_number(rng.below(9) as u8));
            }
        }
        tree.resume_furthest(self);
    }

    /// Gets past what gives chase or strikes at intervals. If it cannot, nothing has been played.
    pub(super) fn evade(
        &mut self,
        goal: &Goal,
        is_destination: bool,
        mut rng: Rng,
        cycles: u64,
    ) -> bool {
        let limit = self.watch.cost.charge() + cycles;
        let mut tree = Tree::new(self);
        // Tries are counted too, since one plays nothing while the game waits for an answer.
        for _ in 0..cycles {
            if self.watch.cost.charge() >= limit || self.is_cut_short() {
                break;
            }
            tree.resume_any(self, &mut rng);
            let has_strayed = (0..=rng.below(2)).all(|_| self.stray(&mut rng));
            let goal = Goal { is_wary: rng.one_in(2), ..goal.clone() };
            if has_strayed && self.make_for(&goal, is_destination, &mut tree) {
                return true;
            }
        }
        tree.abandon(self);
        self.stopped_at = None;
        false
    }

    /// Goes some way, or stands, and says whether that did no harm.
    fn stray(&mut self, rng: &mut Rng) -> bool {
        let direction = Direction::from_number(rng.below(10).saturating_sub(1) as u8);
        self.head(direction);
        let longest = 2 << rng.below(4);
        for _ in 0..=rng.below(longest) {
            let place = self.machine.position(EGO);
            if !self.stays_for(STRETCH) {
                return false;
            }
            if direction != Direction::Still && place == self.machine.position(EGO) {
                break;
            }
        }
        true
    }

    /// Walks to a goal, and keeps the moments on the way.
    fn make_for(&mut self, goal: &Goal, is_destination: bool, tree: &mut Tree) -> bool {
        let Some(Plan { mut route, step_time }) = self.plan(goal, is_destination) else {
            return false;
        };
        loop {
            tree.add(self, -(route.len() as i64), self.whereabouts());
            if route.len() <= STRETCH {
                let has_arrived = self.walk(goal, is_destination);
                let is_dead = self.watch.code.analysis.deaths().rooms.contains(self.room());
                let needs_control = self.rooms_entered == 0 && !is_destination;
                return has_arrived && !is_dead && (self.machine.player_steers() || !needs_control);
            }
            let mut part = Plan { route: route.split_off(route.len() - STRETCH), step_time };
            if !self.follow(&mut part) && !self.rejoin(&mut part) {
                return false;
            }
        }
    }

    /// Plays so many cycles, and says whether the player still steers in the same room.
    pub(super) fn stays_for(&mut self, cycles: usize) -> bool {
        (0..cycles).all(|_| {
            self.finish_cycle(LONGEST_SPIN) == CycleEnd::Finished
                && self.rooms_entered == 0
                && self.machine.player_steers()
        })
    }

    /// How far ego is from the nearest thing that moves.
    fn clearance(&self) -> u16 {
        let (x, y) = self.machine.position(EGO).unwrap_or_default();
        let moving = self.machine.objects().skip(1).filter(|it| it.direction != Direction::Still);
        moving.map(|it| it.x.abs_diff(x).max(it.y.abs_diff(y))).fold(MOST_CLEARANCE, u16::min)
    }

    fn room(&self) -> u8 {
        self.machine.var(Var::ROOM)
    }

    /// A hash of roughly where ego is, and more roughly the others.
    fn whereabouts(&self) -> u64 {
        let places = self.machine.objects().map(|it| {
            let grain = if it.number == EGO { 4 } else { 10 };
            hash((it.number, it.x / grain, it.y / grain))
        });
        places.fold(0, u64::wrapping_add)
    }
}
