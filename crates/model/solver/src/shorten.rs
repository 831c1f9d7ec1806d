//! Makes the best trail into a walkthrough: first without its detours, then with `walk` for the
//! direction keys. Each change is kept only if the game, played again, still ends the same way.

use std::sync::Arc;

use daventry_engine::{Machine, Outcome};

use crate::code::{Code, Site};
use crate::play::{Cost, Move, Routes, Runner};
use crate::search::Trail;

/// A snapshot is kept after this many moves, to play again from.
const MOVES_PER_SNAPSHOT: usize = 4;

/// A move, with what must be so after it.
#[derive(Clone)]
struct Leg {
    play: Move,
    room: u8,
    points: i32,
    signature: Option<u64>,
    uses_walk: bool,
    /// The statement of the ending or of a hint's points, if it runs that.
    finale: Option<Site>,
    /// What the search had noted of it.
    original: Arc<Trail>,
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
    pub(crate) routes: Routes,
    /// For a part of a game: whether it ends well enough.
    is_good_end: Option<&'a dyn Fn(&Machine) -> bool>,
    /// Whether the script is for reading, and not for the search to go on from.
    narrates: bool,
    legs: Vec<Leg>,
    /// The start, and then one for each leg.
    stages: Vec<Stage>,
    allowance: u64,
    pub(crate) cost: Cost,
}

impl<'a> Editor<'a> {
    pub(crate) fn new(code: &'a Code, routes: Routes, start: Machine, allowance: u64) -> Self {
        let mut trail = Trail::default();
        trail.score = start.var(daventry_formats::Var::SCORE);
        (trail.points, trail.room) = (trail.score.into(), start.var(daventry_formats::Var::ROOM));
        let stages = vec![Stage { trail: Arc::new(trail), machine: Some(start), cycles: 0 }];
        let (is_good_end, legs, cost) = Default::default();
        Self { code, routes, is_good_end, narrates: true, legs, stages, allowance, cost }
    }

    /// For the search: a shorter way from `start` to the end of a trail, and the game after it.
    pub(crate) fn shortcut(
        &mut self,
        start: &Arc<Trail>,
        trail: &Arc<Trail>,
        is_good_end: &'a dyn Fn(&Machine) -> bool,
    ) -> Option<(Arc<Trail>, Machine)> {
        (self.is_good_end, self.narrates) = (Some(is_good_end), false);
        self.stages[0].trail = Arc::clone(start);
        let legs = self.legs_of(trail);
        let travels =
            |at: usize| legs[at].room != legs[at].original.before.as_ref().map_or(0, |it| it.room);
        let arrival = (0..legs.len()).rfind(|&at| travels(at)).unwrap_or(0);
        let is_needed =
            |&(at, leg): &(usize, &Leg)| at >= arrival || travels(at) || leg.finale.is_some();
        let direct = legs.iter().enumerate().filter(is_needed).map(|it| it.1.clone());
        let drafts = [without_loops(&Vec::from_iter(direct)), without_loops(&legs), legs.clone()];
        drafts.into_iter().find(|legs| self.adopt(legs.clone(), 0).is_ok())?;
        self.drop_detours();
        let end = self.stages.pop().filter(|_| self.legs.len() < legs.len())?;
        Some((end.trail, end.machine?))
    }

    /// Those since the start.
    fn legs_of(&self, trail: &Arc<Trail>) -> Vec<Leg> {
        let is_part = self.is_good_end.is_some();
        let leg = |leg: &Arc<Trail>| Leg {
            play: leg.play.clone(),
            room: leg.room,
            points: if is_part { leg.points - leg.repeated } else { leg.points },
            signature: leg.signature,
            uses_walk: false,
            finale: leg.finale.or(leg.scored.filter(|_| is_part)),
            original: Arc::clone(leg),
        };
        let is_later =
            |it: &&Arc<Trail>| it.before.is_some() && !Arc::ptr_eq(it, &self.stages[0].trail);
        let back = std::iter::successors(Some(trail), |it| it.before.as_ref()).take_while(is_later);
        let mut legs = Vec::from_iter(back.map(leg));
        legs.reverse();
        legs
    }

    /// For a trail that starts in mid-game, and that play is to go on from.
    pub(crate) fn shorten_to(
        &mut self,
        trail: &Arc<Trail>,
        is_good_end: &'a dyn Fn(&Machine) -> bool,
    ) -> Arc<Trail> {
        self.is_good_end = Some(is_good_end);
        self.shorten(trail)
    }

    /// Gives the trail itself if the allowance is too small to do better.
    pub(crate) fn shorten(&mut self, trail: &Arc<Trail>) -> Arc<Trail> {
        let is_part = self.is_good_end.is_some();
        let mut legs = self.legs_of(trail);
        // Short of the full score, what follows the last point shows nothing.
        if !is_part && 0 < trail.points && trail.score < trail.max_score && !trail.is_won {
            legs.truncate(
                1 + legs.iter().rposition(|leg| leg.points != trail.points).map_or(0, |at| at + 1),
            );
        }
        let stands_still =
            |pair: &[Leg]| (pair[0].room, pair[0].points) == (pair[1].room, pair[1].points);
        let needed = legs.windows(2).filter(|pair| {
            !(pair[1].play.is_aside && pair[1].finale.is_none() && stands_still(pair))
        });
        let needed =
            legs.iter().take(1).chain(needed.map(|pair| &pair[1])).cloned().collect::<Vec<_>>();
        let drafts = [without_loops(&legs), needed, legs];
        if !drafts.into_iter().any(|legs| self.adopt(legs, 0).is_ok()) {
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
                let state = |at: usize| match (&self.stages[at].trail, at.checked_sub(1)) {
                    // A hint has no use for points that repeat.
                    (trail, Some(leg)) if self.is_good_end.is_some() => {
                        (trail.room, self.legs[leg].points)
                    }
                    (trail, _) => (trail.room, trail.points),
                };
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
        (start > 0 || self.is_good_end.is_some() && end < self.legs.len())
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
            let mut runner = Runner::new(machine, self.code, &mut self.routes, self.allowance);
            (runner.narrates, runner.uses_walk) = (self.narrates, leg.uses_walk);
            runner.make(&leg.play);
            let mut trail = stages[at].trail.extended(&leg.play, &mut runner);
            let Trail { scored, finale, signature, .. } = *leg.original;
            (trail.scored, trail.finale, trail.signature) = (scored, finale, signature);
            let trail = Arc::new(trail);
            let cost = runner.watch.cost;
            self.allowance = self.allowance.saturating_sub(cost.charge());
            self.cost += cost;
            let has_failed = runner.watch.is_spoilt
                || leg.finale.is_some_and(|site| !runner.watch.sites.contains(&site))
                || runner.is_cut_short()
                || matches!(runner.machine.outcome(), Outcome::Fault(_));
            if has_failed || trail.room != leg.room || trail.points < leg.points {
                return Err((at, stages));
            }
            machine = runner.machine;
            let is_kept = (at + 1) % MOVES_PER_SNAPSHOT == 0 || at + 1 == legs.len();
            let snapshot = is_kept.then(|| machine.clone());
            stages.push(Stage {
                trail,
                machine: snapshot,
                cycles: stages[at].cycles + cost.charge(),
            });
        }
        if self.is_good_end.is_some_and(|is_good| !is_good(&machine)) {
            stages.pop();
            return Err((legs.len().saturating_sub(1), stages));
        }
        (self.legs, self.stages) = (legs, stages);
        Ok(())
    }
}

/// Goes straight on from the last time that play came back to a state, as far as the chart can tell.
fn without_loops(legs: &[Leg]) -> Vec<Leg> {
    let (mut kept, mut at) = (Vec::new(), 0);
    while let Some(leg) = legs.get(at) {
        kept.push(leg.clone());
        let later =
            legs[at + 1..].iter().take_while(|it| it.finale.is_none() && it.points == leg.points);
        let returns = later
            .enumerate()
            .filter(|(_, it)| it.signature.is_some() && it.signature == leg.signature);
        // A single move that seems to change nothing may open a door.
        let last = returns
            .map(|(count, _)| count)
            .filter(|&count| legs[at + 1..=at + 1 + count].iter().any(|it| it.room != leg.room))
            .last();
        at += last.map_or(1, |count| count + 2);
    }
    kept
}
