//! Makes the best trail into a walkthrough: first without its detours, then with `walk` for the
//! direction keys. Each change is kept only if the game, played again, still ends the same way.

use std::sync::Arc;

use daventry_engine::{Machine, Outcome};

use crate::code::{Code, Site};
use crate::play::{Move, Runner};
use crate::search::Trail;
use daventry_drive::Terrains;

/// A snapshot is kept after this many moves, to play again from.
const MOVES_PER_SNAPSHOT: usize = 4;

/// A move, with what must be so after it.
#[derive(Clone)]
struct Leg {
    play: Move,
    room: u8,
    points: i32,
    uses_walk: bool,
    /// The statement of the ending, if it runs that.
    finale: Option<Site>,
}

/// How the game stands after a move.
#[derive(Clone)]
struct Stage {
    trail: Arc<Trail>,
    machine: Option<Machine>,
    /// Of playing it from the start.
    cycles: u64,
}

pub(crate) struct Editor<'a> {
    code: &'a Code,
    terrains: Terrains,
    legs: Vec<Leg>,
    /// The start, and then one for each leg.
    stages: Vec<Stage>,
    allowance: u64,
    pub(crate) cycles: u64,
}

impl<'a> Editor<'a> {
    pub(crate) fn new(code: &'a Code, terrains: Terrains, start: Machine, allowance: u64) -> Self {
        let mut trail = Trail::default();
        trail.score = start.var(daventry_formats::Var::SCORE);
        trail.points = trail.score.into();
        let stages = vec![Stage { trail: Arc::new(trail), machine: Some(start), cycles: 0 }];
        Self { code, terrains, legs: Vec::new(), stages, allowance, cycles: 0 }
    }

    /// Gives the trail itself if the allowance is too small to do better.
    pub(crate) fn shorten(&mut self, trail: &Arc<Trail>) -> Arc<Trail> {
        let leg = |leg: &Trail| Leg {
            play: leg.play.clone(),
            room: leg.room,
            points: leg.points,
            uses_walk: false,
            finale: leg.finale,
        };
        let mut legs = Vec::from_iter(trail.legs().into_iter().map(leg));
        // Short of the full score, what follows the last point shows nothing.
        if 0 < trail.points && trail.score < trail.max_score && !trail.is_won {
            legs.truncate(
                1 + legs.iter().rposition(|leg| leg.points != trail.points).map_or(0, |at| at + 1),
            );
        }
        let stands_still =
            |pair: &[Leg]| (pair[0].room, pair[0].points) == (pair[1].room, pair[1].points);
        let needed = legs.windows(2).filter(|pair| {
            !(pair[1].play.is_aside && pair[1].finale.is_none() && stands_still(pair))
        });
        let needed = legs.iter().take(1).chain(needed.map(|pair| &pair[1])).cloned().collect();
        if self.adopt(needed, 0).is_err() && self.adopt(legs, 0).is_err() {
            return Arc::clone(trail);
        }
        while self.drop_detours() {}
        self.use_walk();
        Arc::clone(&self.stages[self.legs.len()].trail)
    }

    /// Tries leaving out stretches that win nothing and end where they began, longest first.
    fn drop_detours(&mut self) -> bool {
        let count = self.legs.len();
        let mut span = count.next_power_of_two();
        while span > 0 {
            let mut end = self.legs.len();
            while end > 0 {
                // `use_walk` plays it all once more, at twice the cost, and again where that fails.
                if self.allowance < 3 * self.stages[self.legs.len()].cycles {
                    return false;
                }
                let state = |at: usize| (self.stages[at].trail.room, self.stages[at].trail.points);
                let is_detour = |&start: &usize| {
                    state(start).0 == state(end).0 && state(start).1 >= state(end).1
                };
                let start =
                    (end.saturating_sub(span)..end.saturating_sub(span / 2)).find(is_detour);
                let without = |start: usize| {
                    let regained = state(start).1 - state(end).1;
                    let later = self.legs[end..]
                        .iter()
                        .map(|leg| Leg { points: leg.points + regained, ..leg.clone() });
                    self.legs[..start].iter().cloned().chain(later).collect()
                };
                let shorter = start
                    .filter(|&start| self.may_drop(start, end))
                    .map(|start| (start, without(start)));
                let dropped = shorter
                    .and_then(|(start, legs)| self.adopt(legs, start).is_ok().then_some(start));
                end = dropped.unwrap_or(end.saturating_sub((span / 4).max(1)));
            }
            span /= 2;
        }
        self.legs.len() < count
    }

    /// The first moves start the game, and the last may be its ending.
    fn may_drop(&self, start: usize, end: usize) -> bool {
        let rooms = |at: usize| self.stages[at].trail.rooms;
        let last = &self.stages[self.legs.len()].trail;
        let is_after_last_point = self.stages[start].trail.points >= last.points;
        start > 0
            && self.legs[start..].iter().take(end - start).all(|leg| leg.finale.is_none())
            && !(is_after_last_point && rooms(start) != rooms(end))
    }

    fn use_walk(&mut self) {
        let mut legs = self.legs.clone();
        let with_keys = (self.legs.clone(), self.stages.clone());
        legs.iter_mut().for_each(|leg| leg.uses_walk = !leg.play.goals.is_empty());
        let mut from = 0;
        while let Err((failed, stages)) = self.adopt(legs.clone(), from) {
            let culprit = legs[..=failed].iter().rposition(|leg| leg.uses_walk);
            let Some(culprit) = culprit.filter(|_| self.allowance > 8) else {
                (self.legs, self.stages) = with_keys;
                return;
            };
            (legs[culprit].uses_walk, from, self.stages) = (false, culprit, stages);
        }
    }

    /// Plays these legs, of which those before `from` are as they were, and keeps them if all goes
    /// as it should. Otherwise it gives the leg that failed, and the stages up to it.
    fn adopt(&mut self, legs: Vec<Leg>, from: usize) -> Result<(), (usize, Vec<Stage>)> {
        let kept = self.stages[..=from].iter().enumerate().rev();
        let mut snapshots = kept.filter_map(|(at, stage)| Some((at, stage.machine.clone()?)));
        let (from, mut machine) = snapshots.next().ok_or((0, Vec::new()))?;
        let mut stages = self.stages[..=from].to_vec();
        for (at, leg) in legs.iter().enumerate().skip(from) {
            let mut runner = Runner::new(machine, self.code, &mut self.terrains, self.allowance);
            (runner.narrates, runner.uses_walk) = (true, leg.uses_walk);
            runner.make(&leg.play);
            let trail = Arc::new(stages[at].trail.extended(&leg.play, &mut runner));
            let cost = runner.watch.cost;
            self.allowance = self.allowance.saturating_sub(cost.charge());
            self.cycles += cost.cycles;
            let has_failed = runner.watch.is_spoilt
                || leg.finale.is_some_and(|site| !runner.watch.sites.contains(&site))
                || runner.is_cut_short()
                || matches!(runner.machine.outcome(), Outcome::Fault(_));
            if has_failed || trail.room != leg.room || trail.points < leg.points {
                return Err((at, stages));
            }
            machine = runner.machine;
            let snapshot = ((at + 1) % MOVES_PER_SNAPSHOT == 0).then(|| machine.clone());
            stages.push(Stage {
                trail,
                machine: snapshot,
                cycles: stages[at].cycles + cost.charge(),
            });
        }
        (self.legs, self.stages) = (legs, stages);
        Ok(())
    }
}
