//! Makes one move on the real machine, and learns from what comes of it.

use std::sync::Arc;

use daventry_engine::Outcome;

use super::Search;
use super::loss::LOST_ENDING;
use super::node::Node;
use super::retry::Miss;
use super::stage::{Task, Work};
use crate::bits::{distinct, hash};
use crate::code::Site;
use crate::offers::{Kind, Offer};

/// What a hint spends before it gives something up for no points.
const LONG_LOOK: u64 = 900_000;

/// In moves.
const NEEDS_LIFE: u32 = 4;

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
        let [same, alike] = Self::try_keys(from, offer);
        *self.stage.tries.entry(same).or_default() += 1;
        self.knowledge.leftovers.remove(&offer.family);
        self.knowledge.tried.insert((offer.id, from.circumstances));
        for id in distinct([offer.id, offer.family]) {
            let record = self.knowledge.record_mut(id);
            record.tries = record.tries.saturating_add(1);
        }
        // Most moves lead to a node whose expansion does this.
        if self.stage.moves.is_multiple_of(NEEDS_LIFE) && offer.kind != Kind::Talk {
            self.needs.clear();
        }
        let Some((mut result, trail)) = self.play(task, offer, allowance) else {
            let is_barred = !offer.play.goals.is_empty() && offer.play.evasion.is_none();
            return self.note_miss(task, offer, if is_barred { Miss::Barred } else { Miss::Other });
        };
        let step = self.advance(from, offer, &mut result, trail, Self::urgency(task));
        let rooms = self.found.rooms.len();
        let is_news = self.note_findings(&result);
        let has_gained = result.node.trail.standing() > from.trail.standing();
        if has_gained && result.node.steers() {
            self.strike_passed_endings(from, offer);
        }
        if result.node.loss < LOST_ENDING && (has_gained || self.found.rooms.len() > rooms) {
            self.policy.practised = None;
        }
        if !from.steers() {
            let watched = self.stage.tries.entry(Self::scene_key(from)).or_default();
            *watched = if is_news { 0 } else { *watched + result.cycles as u32 };
        }
        if offer.kind == Kind::Talk && result.node.place == from.place && !step.is_progress {
            return;
        }
        self.note_recipe(from, offer, &result);
        // A move that wins points is made for those, and is no part of a later recipe.
        if result.node.trail.points > from.trail.points && result.node.place == from.place {
            result.node.openers.clone_from(&from.openers);
        }
        self.stage.moves += 1;
        let root = &self.stage.root;
        let has_got_away = !root.steers() || result.node.room() != root.room();
        if result.node.steers() && has_got_away && self.stage.rooms.len() == 1 {
            self.note_living_lead();
        }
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
        // Some games start again by themselves after a death.
        let has_died = result.node.is_dead(&self.code)
            || result.node.loss >= LOST_ENDING && 2 * result.node.trail.points < from.trail.points;
        if is_over {
            self.note_end(from, &result);
        } else if result.node.place != from.place && !has_died {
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
            _ if offer.may_lead_to.is_some() => result.node.trail.entered.is_empty(),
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
                self.note_miss(cause, opener, from.stopped_at.map_or(Miss::Other, Miss::Caught))
            }
            Some(_) => {}
            // What costs something when it goes as forecast would cost the same another time.
            None if has_lost && !has_missed && result.node.steers() && offer.play.delay > 0 => {
                self.knowledge.note_miss(offer.id, from.circumstances)
            }
            None if has_lost || (has_missed && !step.is_progress) => {
                let is_mistimed =
                    result.has_arrived && has_missed && !has_lost && result.node.steers();
                let is_barred = !result.has_arrived && !has_lost && result.node.steers();
                let other = match () {
                    () if is_mistimed => Miss::Mistimed,
                    () if is_barred => Miss::Barred,
                    () => Miss::Other,
                };
                let stopped = if has_lost { Miss::Caught } else { Miss::Stopped };
                self.note_miss(task, offer, result.node.stopped_at.map_or(other, stopped))
            }
            None => {
                self.knowledge.note_hit(offer.id, from.circumstances);
                self.knowledge.record_mut(offer.id).was_evaded |= offer.play.evasion.is_some();
            }
        }
        // Misses have a record of their own, which tells circumstances apart.
        *self.stage.tries.entry(alike).or_default() += u32::from(!has_missed || !from.steers());
        if is_over {
            return;
        }
        for id in distinct([offer.id, offer.family]) {
            let idle = &mut self.knowledge.record_mut(id).idle;
            match step.is_progress || step.is_novel {
                true => *idle = 0,
                false => *idle = idle.saturating_add((!has_missed).into()),
            }
        }
        self.note_freshness(from, offer, &mut result, step.is_progress || step.is_novel);
        if step.is_novel {
            result.node.novelty += 1;
            self.stage.tries.remove(&alike);
        }
        result.node.level += u32::from(step.is_progress);
        let is_ahead = result.node.level > self.stage.root.level || self.has_gained(&result.node);
        result.node.has_progressed |= step.is_progress && is_ahead;
        if self.has_caught_up(&result.node, &result.sites) {
            let node = self.shortcut(&result.node).unwrap_or(result.node);
            return self.commit(Arc::new(node), None);
        }
        self.admit(from, Arc::new(result.node), offers);
    }

    /// What a move has set going is followed up, and what repeats itself is put off.
    fn note_freshness(
        &mut self,
        from: &Node,
        offer: &Offer,
        result: &mut Attempt,
        is_wanted: bool,
    ) {
        let (mut is_new, is_waiting) = (false, offer.play.act.is_wait());
        let is_idle = is_waiting && from.steers() && !from.is_fresh;
        for &site in &result.sites {
            let op = self.code.op(site);
            is_new |= op.is_weighty
                && op.role.has_effect()
                && !(is_idle && self.knowledge.note_ambient(from.room(), site))
                && self.stage.ran.add(site as usize);
        }
        let node = &mut result.node;
        if !node.trail.entered.is_empty() {
            return;
        }
        let is_repeat = node.trail.repeated > from.trail.repeated;
        node.is_fresh = !is_repeat && (is_wanted || is_new && (from.is_fresh || !is_waiting));
        let is_stale = !is_new && node.place == from.place && (from.steers() || !is_waiting);
        node.staleness = if is_wanted { 0 } else { from.staleness + u32::from(is_stale) };
    }

    fn admit(&mut self, from: &Node, node: Arc<Node>, offers: Vec<Offer>) {
        let has_choice = node.steers()
            || (node.is_at_rest
                || node.room() != self.stage.root.room()
                || !self.stage.root.steers())
                && !self.has_no_way_on(&node, &offers);
        // A death on the way is a miss, and says nothing of what the move would cost.
        if node.steers() && node.stopped_at.is_none() || node.loss == 0 && from.steers() {
            self.knowledge.record_mut(node.opener).loss = node.loss;
        }
        if node.loss == 0 && !node.is_wasteful && node.steers() {
            if self.stage.rooms.insert(node.room()) && !self.wants_coverage {
                self.note_place_after_lead(node.place);
            }
            self.knowledge.archive_node(&node);
        }
        self.stage.deaths += u32::from(node.loss >= LOST_ENDING && from.loss < LOST_ENDING);
        let is_put_off = node.is_wasteful || self.puts_off(&node);
        if node.loss == 0 && !is_put_off && node.has_progressed && has_choice {
            self.knowledge.clear_failures(node.room());
            let node = self.shortcut(&node).map_or(node, Arc::new);
            let offers = if node.steers() { self.offers(&node) } else { offers };
            return self.commit(node, Some(offers));
        }
        if node.loss > 0
            || is_put_off && node.has_progressed && (node.level > from.level || !from.steers())
        {
            self.note_loss(&node);
            let key = hash(("commit", node.opener, node.place, node.loss));
            let tries = self.stage.tries.entry(key).or_default();
            *tries += 1;
            let is_first = *tries <= 2;
            // A loss is worth accepting only for something that it brings.
            let is_elsewhere = self.stage.tries(Self::reach_key(from, node.place)) == 0;
            // A hint's search is short, and would take such a step before it had looked everywhere.
            let is_rash = !self.wants_coverage
                && self.spent < LONG_LOOK
                && node.loss > 0
                && from.steers()
                && node.room() == from.room()
                && node.trail.standing() <= self.stage.root.trail.standing();
            if is_first
                && !is_rash
                && has_choice
                && (self.takes_any_loss()
                    || node.trail.standing() >= self.stage.root.trail.standing()
                    || !self.stage.root.steers())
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
}
