//! Where the next episode starts.

use super::Search;
use super::episode::Policy;
use super::node::Node;
use super::stage::{Stage, Work};
use crate::chart::Id;
use crate::code::Site;
use crate::offers::Kind;
use std::sync::Arc;

/// How many of the best ends of episodes are kept to go on from.
const MOST_TIPS: usize = 6;
/// One part in this many of the budget is for points that the best trail lacks.
const PURSUIT_PARTS: u64 = 8;

impl Search {
    pub(super) fn begin_episode(&mut self) {
        self.begin_episode_from(None);
    }

    pub(super) fn begin_episode_from(&mut self, start: Option<Arc<Node>>) {
        if !self.is_episode_over {
            self.keep_as_frontier();
        }
        if self.policy.is_resumed {
            self.spent_on_frontier += self.spent - self.episode_began;
        } else if self.policy.is_pursuit {
            self.pursuits.spent += self.spent - self.episode_began;
        } else if self.policy.is_practice {
            self.spent_on_practice += self.spent - self.episode_began;
        } else if !self.policy.is_short {
            self.episodes += 1;
            self.knowledge.fade();
        } else {
            self.spent_on_coverage += self.spent - self.episode_began;
        }
        if let Some(tip) = self.tip.take().filter(|_| self.policy.practised.is_none()) {
            *self.knowledge.stalls.entry(tip.holdings()).or_default() +=
                i32::from(!self.policy.is_short);
            let mut tips = std::mem::take(&mut self.tips);
            let is_better = |other: &Arc<Node>| {
                other.holdings() == tip.holdings() && other.trail.ticks <= tip.trail.ticks
            };
            if !tips.iter().any(is_better) {
                tips.retain(|other| other.holdings() != tip.holdings());
                tips.push(tip);
            }
            tips.sort_by_cached_key(|tip| -self.prospects(tip));
            tips.truncate(MOST_TIPS);
            self.tips = tips;
        }
        (self.setbacks, self.is_episode_over, self.episode_began) = (0, false, self.spent);
        (self.last_gain, self.last_prize) = (self.total.cycles, self.spent);
        let (salt, noise) = (self.rng.roll(), [1, 8, 20, 40][self.rng.below(4)]);
        let is_frugal = !self.rng.one_in(3);
        let (patience, is_bold) = ([4, 4, 8, 12][self.rng.below(4)], self.rng.one_in(2));
        // A hint is followed by someone who cannot take it back.
        let is_bold = is_bold && self.wants_coverage;
        self.policy = Policy { salt, noise, patience, is_frugal, is_bold, ..Policy::default() };
        self.campaign.before_region = start.or(self.campaign.before_region.take());
        let start = self.next_campaign();
        let is_coverage_due = start.is_none()
            && self.wants_coverage
            && self.coverage_parts() * self.spent_on_coverage < self.spent;
        if is_coverage_due && (self.try_to_lose() || self.take_up_leftover()) {
            return;
        }
        let is_pursuit_due =
            self.wants_coverage && PURSUIT_PARTS * self.pursuits.spent < self.spent;
        if start.is_none() && is_pursuit_due && self.pursue_missed_points() {
            return;
        }
        if start.is_none() && 4 * self.spent_on_practice < self.spent && self.practise() {
            return;
        }
        let start = start.or(self.campaign.before_region.take());
        let is_frontier_due =
            start.is_none() && !self.found.best.is_won && 4 * self.spent_on_frontier < self.spent;
        let is_behind = |stage: &Stage| {
            let margin = i32::from(stage.root.trail.max_score).max(20) / 8;
            self.tips
                .first()
                .is_some_and(|tip| self.prospects(&stage.root) + margin < self.prospects(tip))
        };
        let is_frontier_due =
            is_frontier_due && self.frontier.as_ref().is_some_and(|it| !is_behind(it));
        if let Some(stage) = self.frontier.take_if(|_| is_frontier_due) {
            (self.tip, self.policy.is_resumed, self.policy.noise) =
                (Some(Arc::clone(&stage.root)), true, 0);
            self.stage = stage;
            self.stage.spent = 0;
            return self.earlier.clear();
        }
        let start = start.unwrap_or_else(|| self.starting_point());
        self.reopen(&start);
    }

    /// Of the budget, one part in this many is for the report's lists. A win comes first.
    fn coverage_parts(&self) -> u64 {
        if self.found.best.is_won || self.found.best.max_score == 0 { 5 } else { 10 }
    }

    fn starting_point(&mut self) -> Arc<Node> {
        if self.episodes.is_multiple_of(3)
            && let Some(node) = self.least_seen()
        {
            self.policy.patience = 3;
            return node;
        }
        let choice = self.rng.below(self.tips.len()).min(self.rng.below(self.tips.len()));
        let tip = self.tips.get(choice).filter(|_| !self.rng.one_in(4));
        let tip = Arc::clone(tip.or(self.campaign.best.as_ref()).unwrap_or(&self.start));
        // What was done after the last points brought none, and may have done harm.
        let since_points = tip.checkpoints().take_while(|it| it.trail.peak == tip.trail.peak);
        let clean = since_points.filter(|it| it.steers()).last().filter(|_| self.rng.one_in(2));
        let tip = Arc::clone(clean.unwrap_or(&tip));
        let checkpoints = Vec::from_iter(tip.checkpoints().cloned());
        let is_accepted_loss = |node: &Arc<Node>| {
            self.accepted_losses.iter().any(|it| Arc::ptr_eq(&it.trail, &node.trail))
        };
        let accepted_losses =
            Vec::from_iter((0..checkpoints.len()).filter(|&at| is_accepted_loss(&checkpoints[at])));
        self.accepted_losses.drain(..self.accepted_losses.len().saturating_sub(200));
        let has_won = self.found.best.is_won;
        let back = match (self.rng.below(10), self.rng.pick(&accepted_losses)) {
            (0..=2, _) if !has_won => {
                self.policy.patience *= 2;
                return tip;
            }
            // What was lost may have been needed, so that step is put off this time, or one before it.
            (3..=6, Some(&at)) => {
                let at = (at + [0, 0, 1, 2, 4, 8][self.rng.below(6)]).min(checkpoints.len() - 1);
                self.knowledge.record_mut(checkpoints[at].opener).regret += 120;
                at + 1
            }
            (9, _) => checkpoints.len(),
            (8, _) => self.rng.below(checkpoints.len()),
            _ => {
                let at = self.rng.below(checkpoints.len()).min(1 << self.rng.below(5));
                self.knowledge.record_mut(checkpoints[at].opener).regret += 60;
                at + 1
            }
        };
        Arc::clone(checkpoints.get(back).unwrap_or(&self.start))
    }

    /// The place that has been seen least, with a leaning to those reached with many points.
    fn least_seen(&mut self) -> Option<Arc<Node>> {
        let (best, map) = (self.found.best.standing().max(1), &self.knowledge.map);
        let staleness = |place: usize, (node, starts): &(Arc<Node>, u32)| {
            let shortfall = (best - node.trail.standing()).max(0) * 8 / best;
            4 * starts + (1 + map.places[place].arrivals).ilog2() + shortfall as u32
        };
        let salt = self.policy.salt;
        let chosen = self
            .knowledge
            .archive
            .iter_mut()
            .min_by_key(|(place, it)| (staleness(**place, it), crate::bits::hash((salt, **place))))?
            .1;
        chosen.1 += 1;
        Some(Arc::clone(&chosen.0))
    }

    /// Makes a move that has only ever been passed over.
    fn take_up_leftover(&mut self) -> bool {
        let leftovers = Vec::from_iter(self.knowledge.leftovers.values());
        let is_way_on =
            |kind| matches!(kind, Kind::Exit(room) if !self.found.rooms.contains_key(&room));
        let best = leftovers.into_iter().max_by_key(|(_, offer)| {
            (is_way_on(offer.kind), offer.kind != Kind::Talk, offer.id ^ self.policy.salt)
        });
        let Some((node, offer)) = best.cloned() else { return false };
        self.knowledge.leftovers.remove(&offer.family);
        (self.policy.patience, self.policy.is_short) = (0, true);
        let node = Arc::new(Self::without_loss(&node));
        self.stage = Stage::new(Arc::clone(&node), self.spent);
        self.earlier.clear();
        self.stage.push(0, node, Work::Offer { offer, rank: 0, retries: 0 });
        true
    }

    /// Begins an episode that is only to run one statement.
    pub(super) fn pursue(&mut self, from: &Arc<Node>, target: (Id, Site)) {
        (self.policy.target, self.policy.is_short) = (Some(target), true);
        self.policy.patience = 1;
        self.reopen(from);
        self.tip = None;
    }
}
