//! Making a move that failed again, in another way.

use std::sync::Arc;

use daventry_formats::{Area, Point};

use super::Search;
use super::stage::{Task, Work};
use crate::chart::UNWANTED;
use crate::offers::{Kind, Offer};
use crate::play::{Act, Goal, Move};

/// How often it is made again from the same node.
const MOST_RETRIES: u32 = 12;
const MOST_WHILE_BARRED: u32 = 3;
/// In pixels: the most that a place by a door covers, and how far from the door it may lie.
const DOORWAY: usize = 2000;
const BESIDE: i16 = 20;
/// In cycles, for one try at evading. It grows with the failures.
const EVASION: std::ops::RangeInclusive<u64> = 5000..=25_000;
/// Evading is dear. Failures at it may take one part in this many of the budget: for one move, and
/// for all that are less and more worth it.
const EVASION_OF_ONE: u64 = 16;
const EVASION_OF_ALL: [u64; 2] = [10, 5];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Miss {
    /// Its walk was cut short here, harmlessly or not.
    Stopped(Point),
    Caught(Point),
    /// It was made as planned, and the game answered otherwise than forecast.
    Mistimed,
    /// Ego came to no harm, and could not get there.
    Barred,
    Other,
}

impl Search {
    /// Queues the move again.
    pub(super) fn note_miss(&mut self, task: &Task, offer: &Arc<Offer>, miss: Miss) {
        self.knowledge.note_miss(offer.id, task.node.circumstances);
        // A door that stays shut for someone who stands before it does not open with practice.
        let is_shut = offer.may_lead_to.is_some() && miss == Miss::Mistimed;
        // Nor does a wall, or a guard who only stands in the way.
        let is_barred = miss == Miss::Barred && !self.knowledge.record(offer.id).is_risky;
        let record = self.knowledge.record_mut(offer.id);
        record.is_risky |= matches!(miss, Miss::Caught(_));
        record.is_barred = (is_shut || is_barred) && !record.is_risky;
        if !is_shut && !is_barred {
            self.note_obstacle(&task.node, offer);
        }
        if is_barred {
            self.try_opening(task, offer);
        }
        if offer.play.evasion.is_some() && miss != Miss::Mistimed {
            let is_needed = self.is_worth_evading(offer);
            self.knowledge.record_mut(offer.id).spent_evading += self.cost.charge();
            self.spent_on_evading[usize::from(is_needed)] += self.cost.charge();
        }
        let is_practised = self.policy.practised.is_some_and(|it| it.1 == offer.id);
        let is_timed = !task.node.steers() && !task.node.is_at_rest && offer.kind == Kind::Change;
        let may_differ = !offer.play.goals.is_empty() && !is_shut
            || offer.needs_luck
            || offer.play.act.is_wait()
            || is_timed;
        let work = match task.work {
            Work::Offer { rank, retries, .. }
                if (retries < if is_barred { MOST_WHILE_BARRED } else { MOST_RETRIES }
                    || is_practised && !is_barred)
                    && ((may_differ
                        && (rank < UNWANTED.into() || matches!(offer.kind, Kind::Exit(_))))
                        || retries < 1)
                    && offer.kind != Kind::Talk =>
            {
                let offer = self.varied(task, offer, miss, retries);
                Work::Offer { offer, rank, retries: retries + 1 }
            }
            Work::Travel { way, retries, .. } => {
                let known = &mut self.knowledge.map.ways[way];
                known.failures += 2;
                // A door that is an object does not show in the terrain, and may need opening again.
                let opened = known.with_openers.clone().filter(|_| retries.is_multiple_of(2));
                let offer = match opened.filter(|_| is_barred && offer.play.openers.is_empty()) {
                    Some(opened) => opened,
                    None => self.varied(task, offer, miss, retries),
                };
                Work::Travel { way, offer, retries: retries + 1 }
            }
            _ => return,
        };
        let priority = self.priority(&task.node, &work);
        self.stage.push(priority, Arc::clone(&task.node), work);
    }

    /// The chart knows nothing of doors, so a barred move is made again after each thing that can
    /// be done beside its goal.
    fn try_opening(&mut self, task: &Task, offer: &Offer) {
        let area = |it: &Offer| it.play.goals.last()?.spot.area.filter(|it| it.size() < DOORWAY);
        let (Work::Offer { rank, retries: 0, .. }, Some(goal)) = (&task.work, area(offer)) else {
            return;
        };
        if !offer.play.openers.is_empty() || !self.would_break_ground(offer) {
            return;
        }
        let is_beside = |it: Area| it.intersection(Area::around(goal.centre(), BESIDE)).is_some();
        let mut openers = self.offers(&task.node);
        openers.retain(|it| it.is_deliberate() && !it.is_mere_walk() && it.id != offer.id);
        for opener in openers.into_iter().filter(|it| area(it).is_some_and(is_beside)).take(4) {
            let play = Move { openers: [opener.play].into(), ..offer.play.clone() };
            let offer = Arc::new(Offer { play, ..offer.clone() });
            let work = Work::Offer { offer, rank: *rank, retries: 0 };
            let priority = self.priority(&task.node, &work);
            self.stage.push(priority, Arc::clone(&task.node), work);
        }
    }

    fn varied(&mut self, task: &Task, offer: &Offer, miss: Miss, retries: u32) -> Arc<Offer> {
        let mut rng = self.rng.fork();
        let stopped_at =
            if let Miss::Stopped(at) | Miss::Caught(at) = miss { Some(at) } else { None };
        // A way that was hard to find is kept, if only the act at its end went wrong.
        let is_kept = miss == Miss::Mistimed
            && offer.play.evasion.is_some()
            && offer.play.timed_for.is_empty();
        let mut varied = offer.clone();
        if !is_kept {
            varied = self.situation(&task.node).vary(offer, stopped_at, &mut rng);
            (varied.play.evasion, varied.play.timed_for) = (None, Vec::new());
        }
        let play = &mut varied.play;
        if matches!(miss, Miss::Caught(_)) && self.may_evade(task, offer, retries) {
            let failures = self.knowledge.record(offer.id).spent_evading;
            let cycles = (failures / 2).clamp(*EVASION.start(), *EVASION.end());
            let goal = play.goals.pop().map(|it| Goal { risks: Arc::default(), aim: None, ..it });
            (play.goals, play.delay, play.evasion) =
                (Vec::from_iter(goal), 0, Some((rng.roll(), cycles)));
        }
        let is_input = matches!(play.act, Act::Type(_) | Act::Key(_) | Act::Click(..));
        let is_due = if offer.needs_luck { retries.is_multiple_of(3) } else { retries == 1 };
        if miss == Miss::Mistimed && is_input && (is_due || is_kept) && task.node.steers() {
            let weighty = offer.sites.iter().filter(|&&it| self.code.op(it).is_weighty);
            play.timed_for.extend(weighty);
        }
        Arc::new(varied)
    }

    fn may_evade(&self, task: &Task, offer: &Offer, retries: u32) -> bool {
        let record = self.knowledge.record(offer.id);
        let class = usize::from(self.is_worth_evading(offer));
        // In an empty room, keeping away from where it went wrong is cheaper and often enough.
        let first = if task.node.machine.objects().nth(1).is_some() { 2 } else { 6 };
        // With few obstacles, there is little else to spend the budget on.
        let parts = (4 * self.knowledge.obstacles.len() as u64).clamp(4, EVASION_OF_ONE);
        (record.was_evaded || retries >= first || u32::from(record.misses) >= 3 * first)
            && parts * record.spent_evading <= self.spent
            && EVASION_OF_ALL[class] * self.spent_on_evading[class] <= self.spent
    }

    fn is_worth_evading(&self, offer: &Offer) -> bool {
        self.knowledge.record(offer.id).was_evaded || self.would_break_ground(offer)
    }
}
