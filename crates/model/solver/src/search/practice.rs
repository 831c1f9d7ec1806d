//! Episodes that keep to one room, for a move that has never worked and may take many tries.

use std::sync::Arc;

use super::Search;
use super::node::Node;
use super::stage::Work;
use crate::offers::{Kind, Offer};

/// Each holds a snapshot.
const MOST_OBSTACLES: usize = 300;
/// Most obstacles need something else done first, so each has only one round in this much of the budget.
const BETWEEN_ROUNDS: u64 = 250_000;

pub(super) struct Obstacle {
    /// The best that it has been tried from.
    node: Arc<Node>,
    offer: Arc<Offer>,
    rounds: u32,
}

impl Search {
    /// Whether a move would lead to a new room, or win what has never been won.
    pub(super) fn would_break_ground(&self, offer: &Offer) -> bool {
        let is_new = |&site| {
            self.chart().goals_at(site).iter().any(|&goal| !self.knowledge.attained.has(goal))
        };
        match offer.may_lead_to.map_or(offer.kind, Kind::Exit) {
            Kind::Exit(room) if !self.found.rooms.contains_key(&room) => true,
            _ => offer.worth.is_gt() && offer.sites.iter().any(is_new),
        }
    }

    pub(super) fn note_obstacle(&mut self, node: &Arc<Node>, offer: &Arc<Offer>) {
        if node.loss > 0 || self.policy.is_short || !self.would_break_ground(offer) {
            return;
        }
        let obstacles = &mut self.knowledge.obstacles;
        let merit = |it: &Node| (it.trail.standing(), it.level);
        let rounds = match obstacles.get(&offer.id) {
            Some(known) if merit(node) <= merit(&known.node) => return,
            Some(known) if merit(node).0 > merit(&known.node).0 => known.rounds / 2,
            Some(known) => known.rounds,
            None if obstacles.len() == MOST_OBSTACLES => return,
            None => 0,
        };
        let (node, offer) = (Arc::clone(node), Arc::clone(offer));
        obstacles.insert(offer.id, Obstacle { node, offer, rounds });
    }

    /// Begins an episode at the obstacle that has had least practice, for how far into the game it is.
    pub(super) fn practise(&mut self) -> bool {
        let mut obstacles = std::mem::take(&mut self.knowledge.obstacles);
        obstacles.retain(|_, it| self.would_break_ground(&it.offer));
        let best = self.found.best.standing().max(1);
        let turn = |it: &&mut Obstacle| {
            let shortfall = (best - it.node.trail.standing()).max(0) * 6 / best;
            (2 * (1 + it.rounds).ilog2() + shortfall as u32, it.rounds)
        };
        let is_due = |it: &&mut Obstacle| u64::from(it.rounds) * BETWEEN_ROUNDS <= self.spent;
        let chosen = obstacles.values_mut().filter(is_due).min_by_key(turn).map(|it| {
            it.rounds += 1;
            (Arc::clone(&it.node), Arc::clone(&it.offer))
        });
        self.knowledge.obstacles = obstacles;
        let Some((node, offer)) = chosen else { return false };
        self.reopen(&node);
        (self.policy.practised, self.policy.is_practice) = (Some((node.room(), offer.id)), true);
        self.tip = None;
        let root = Arc::clone(&self.stage.root);
        self.stage.push(0, root, Work::Offer { offer, rank: 0, retries: 0 });
        true
    }

    /// What a task's priority becomes in practice.
    pub(super) fn in_practice(&self, node: &Node, work: &Work, priority: u32) -> u32 {
        let Some((room, id)) = self.policy.practised else { return priority };
        match work {
            Work::Offer { offer, retries, .. } if offer.id == id => {
                let tries = self.stage.tries(Self::try_keys(node, offer)[0]);
                priority.min(24 + retries + tries + 3 * node.staleness)
            }
            Work::Random(count) if node.room() == room => {
                priority.min(36 + 3 * count + 3 * node.staleness)
            }
            // Coming in again changes who is there, and where ego starts.
            Work::Travel { way, .. } => {
                let map = &self.knowledge.map;
                let is_near = node.room() == room || map.places[map.ways[*way].to].room == room;
                priority + if is_near { 0 } else { 100 }
            }
            _ => priority + if node.room() == room { 0 } else { 100 },
        }
    }
}
