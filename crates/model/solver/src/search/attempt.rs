//! Makes one move on the real machine, and learns from what comes of it.

use std::sync::Arc;

use daventry_engine::Outcome;
use daventry_formats::Point;

use super::Search;
use super::node::Node;
use super::stage::{Task, Work};
use crate::bits::{distinct, hash};
use crate::code::Site;
use crate::offers::{Kind, Offer};

/// How often a move that failed is made again from the same node, in other ways.
const MOST_RETRIES: u32 = 12;

/// What came of a move.
pub(super) struct Attempt {
    pub node: Node,
    /// The actions that ran.
    pub sites: Vec<Site>,
    pub has_arrived: bool,
    pub cycles: u64,
}

impl Search {
    pub(super) fn attempt(&mut self, task: &Task, offer: &Arc<Offer>, allowance: u64) {
        let from = &task.node;
        for key in Self::try_keys(from, offer) {
            *self.stage.tries.entry(key).or_default() += 1;
        }
        self.knowledge.leftovers.remove(&offer.family);
        self.knowledge.tried.entry(from.room()).or_default().insert(offer.id);
        for id in distinct([offer.id, offer.family]) {
            let record = self.knowledge.record_mut(id);
            record.circumstances = from.circumstances;
            (record.tries, record.idle) =
                (record.tries.saturating_add(1), record.idle.saturating_add(1));
        }
        self.needs.clear();
        let Some((mut result, trail)) = self.play(task, offer, allowance) else {
            return self.note_miss(task, offer, None);
        };
        let step = self.advance(from, offer, &mut result, trail, Self::urgency(task));
        let is_news = self.note_findings(&result);
        if !from.steers() {
            let watched = self.stage.tries.entry(Self::scene_key(from)).or_default();
            *watched = if is_news { 0 } else { *watched + result.cycles as u32 };
        }
        if offer.kind == Kind::Talk && result.node.place == from.place && !step.is_progress {
            return;
        }
        self.stage.moves += 1;
        self.stage.has_steered |= result.node.steers();
        let is_running =
            *result.node.machine.outcome() == Outcome::Running && !result.node.trail.is_won;
        let offers = if is_running && !result.node.steers() {
            self.offers(&result.node)
        } else {
            Vec::new()
        };
        let is_over =
            !is_running || (result.node.is_at_rest && self.has_no_way_on(&result.node, &offers));
        if is_over {
            self.note_end(from, &result);
        } else if result.node.place != from.place {
            self.note_way(from, offer, &result);
        }
        let has_run = |site: &Site| result.sites.contains(site) || !self.code.op(*site).is_weighty;
        let has_missed = match (&task.work, offer.kind) {
            (Work::Travel { way, .. }, _) => {
                self.knowledge.map.ways[*way].to != result.node.place && result.node.steers()
            }
            // Another part of the same edge may lead to the room proper.
            (_, Kind::Exit(room)) => {
                result.node.trail.entered.iter().all(|it| it.0 != room)
                    || self.knowledge.map.places[result.node.place].is_pocket
                        && offer.play.goals.last().is_some_and(|goal| goal.marks.exit().is_some())
            }
            _ => !result.has_arrived || !offer.sites.iter().all(has_run),
        };
        let has_lost = (is_over && !result.node.trail.is_won) || result.node.loss > 0;
        let cause = from.cause.as_deref().filter(|_| offer.play.act.is_wait());
        let blamed = cause.and_then(|it| it.work.offer()).unwrap_or(offer);
        // A statement that was never reached did not kill.
        let was_reached = cause.map_or(result.has_arrived, |_| from.stopped_at.is_none());
        if is_over && was_reached || (result.node.steers() && result.node.loss == 0) {
            let ran = if is_over { &blamed.sites } else { &result.sites };
            self.knowledge.note_outcome(ran, is_over);
            if cause.is_some() {
                self.knowledge.note_outcome(&blamed.sites, is_over);
            }
        }
        match cause.and_then(|cause| Some((cause, cause.work.offer()?))) {
            Some((cause, opener)) if has_lost && from.loss == 0 => {
                self.note_miss(cause, opener, from.stopped_at)
            }
            Some(_) => {}
            None if has_lost || (has_missed && !step.is_progress) => {
                self.note_miss(task, offer, result.node.stopped_at)
            }
            None => self.knowledge.record_mut(offer.id).misses = 0,
        }
        if is_over {
            return;
        }
        if step.is_progress || step.is_novel {
            [offer.id, offer.family]
                .into_iter()
                .for_each(|id| self.knowledge.record_mut(id).idle = 0);
        }
        if step.is_novel {
            result.node.novelty += 1;
            self.stage.tries.remove(&Self::try_keys(from, offer)[1]);
        }
        result.node.level += u32::from(step.is_progress);
        let root = &self.stage.root;
        let is_ahead =
            result.node.level > root.level || result.node.trail.standing() > root.trail.standing();
        result.node.has_progressed |= step.is_progress && is_ahead;
        self.admit(from, Arc::new(result.node), offers);
    }

    fn admit(&mut self, from: &Node, node: Arc<Node>, offers: Vec<Offer>) {
        let has_choice = node.steers()
            || (node.is_at_rest
                || node.room() != self.stage.root.room()
                || !self.stage.root.steers())
                && !self.has_no_way_on(&node, &offers);
        if from.steers() || node.loss > 0 {
            self.knowledge.record_mut(node.opener).loss = node.loss;
        }
        if node.loss == 0 && node.steers() {
            self.stage.rooms.insert(node.room());
            self.knowledge.archive_node(&node);
        }
        if node.loss == 0 && node.has_progressed && has_choice {
            self.knowledge.clear_failures(node.room());
            let offers = if node.steers() { self.offers(&node) } else { offers };
            return self.commit(node, Some(offers));
        }
        if node.loss > 0 {
            self.note_loss(&node);
            let key = hash(("commit", node.opener, node.place, node.loss));
            let tries = self.stage.tries.entry(key).or_default();
            *tries += 1;
            let is_first = *tries <= 2;
            // A loss is worth accepting only for something that it brings.
            let is_elsewhere = self.stage.tries(Self::reach_key(from, node.place)) == 0;
            if is_first
                && has_choice
                && (is_elsewhere
                    || node.loss < 50
                    || node.has_progressed
                    || node.novelty > from.novelty
                    || !from.steers())
            {
                let priority = self.priority(&node, &Work::Commit);
                self.stage.push(priority, Arc::clone(&node), Work::Commit);
            }
        }
        if !node.steers() {
            return self.expand(&node, offers);
        }
        if node.loss > 0 {
            return;
        }
        let alike = self.stage.tries.entry(node.likeness(&self.code)).or_default();
        let work = Work::Expand(*alike);
        *alike += 1;
        let priority = self.priority(&node, &work);
        self.stage.push(priority, node, work);
    }

    /// Queues the move again, to be made at another moment or by another way.
    fn note_miss(&mut self, task: &Task, offer: &Arc<Offer>, stopped_at: Option<Point>) {
        let misses = &mut self.knowledge.record_mut(offer.id).misses;
        *misses = misses.saturating_add(1);
        let may_differ =
            !offer.play.goals.is_empty() || offer.needs_luck || offer.play.act.is_wait();
        let mut rng = self.rng.fork();
        let varied = Arc::new(self.situation(&task.node).vary(offer, stopped_at, &mut rng));
        let work = match task.work {
            Work::Offer { rank, retries, .. }
                if retries < MOST_RETRIES
                    && ((may_differ
                        && (rank < crate::chart::UNWANTED.into()
                            || matches!(offer.kind, Kind::Exit(_))))
                        || retries < 1)
                    && offer.kind != Kind::Talk =>
            {
                Work::Offer { offer: varied, rank, retries: retries + 1 }
            }
            Work::Travel { way, retries, .. } => {
                self.knowledge.map.ways[way].failures += 2;
                Work::Travel { way, offer: varied, retries: retries + 1 }
            }
            _ => return,
        };
        let priority = self.priority(&task.node, &work);
        self.stage.push(priority, Arc::clone(&task.node), work);
    }
}
