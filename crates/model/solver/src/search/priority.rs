//! Which move comes next. A priority of 10 is about the walk across one room.

use std::cmp::Ordering;
use std::sync::Arc;

use daventry_analysis::ByteSet;

use super::Search;
use super::knowledge::{ANYWHERE, visit_penalty};
use super::map::{FAR, Place, PlaceId, Way};
use super::node::Node;
use super::stage::{Task, Work};
use crate::bits::hash;
use crate::chart::{Agenda, Id, UNWANTED};
use crate::code::{Site, read};
use crate::offers::{Kind, Offer};
use crate::play::{Act, RICH};

/// An operator that runs in more rooms than this is tried wherever ego happens to be.
const MOST_ROOMS: usize = 12;
/// The ranks of what no goal asks for: a way out that was never taken, a change that was never made,
/// a room for which something has changed, and any place at all.
pub(super) const NEW_ROOM: u32 = 14;
pub(super) const UNTRIED_EXIT: u32 = 24;
pub(super) const SECOND_EXIT: u32 = 50;
pub(super) const UNTRIED_CHANGE: u32 = 55;
const CHANGED_ROOM: u32 = 85;
/// A loss of nearly everything.
pub(super) const FATAL: u32 = 600;
/// For a box or a line that has never been stepped on.
const NEW_WALK: u32 = 28;
const FIRST_RANDOM: u32 = 75;
const IDLE: u32 = 150;
/// Roaming is dear, so it has this rank only while it has had less than a part of the budget.
const FIRST_ROAM: u32 = 45;
const ROAMING_PARTS: u64 = 10;
/// The rank of moves that have won something in another episode.
pub(super) const RECIPE: u32 = 8;
/// Ranks of places above the first count for less, and for no more than the second.
const PRESSING: u32 = 16;
const LEAST_NEEDED: u32 = 44;
/// What each look at a place adds to that, while nothing changes for it.
const UNCHANGED: u32 = 4;
/// How many cycles of a stage's trail add one to a priority, so that short ways are found.
const CYCLES_PER_POINT: u32 = 120;
/// With no limit to that, the far side of a large map would never have its turn.
const MOST_LATENESS: u32 = 8;

/// What is added each time that the budget spent in a room for nothing doubles, from this much.
const WEARINESS: u32 = 6;
const EFFORT: u64 = 15_000;
/// What coming back to a place adds, and what each wanted thing that has come about takes off.
const REVISIT: u32 = 14;
const NOVELTY: u32 = 8;
/// For each step of progress that a node from an earlier stage lacks.
const LAG: u32 = 25;
const MOST_NOVELTY: u32 = 3;
/// For each move on the way that brought nothing new, and for having wasted something.
const STALENESS: u32 = 10;
const WASTE: u32 = 20;
/// The ranks of a change that was never made: one of the room's own, and one of every room.
const NEW_CHANGE: [u32; 2] = [6, 20];

/// For each place, the rank of the best thing to do there, and of the best there or beyond.
pub(super) struct Needs {
    local: Vec<u32>,
    pub onward: Vec<u32>,
}

impl Search {
    /// Counts how often a stage has come to a place in much the same state.
    pub(super) fn reach_key(node: &Node, place: PlaceId) -> u64 {
        hash(("reach", place, node.class()))
    }

    /// The places at which an operator counts as tried.
    pub(super) fn job_place(&self, job: Id, place: PlaceId) -> PlaceId {
        let rooms = self.chart().operator(job).map_or(ByteSet::NONE, |it| it.rooms);
        if rooms.len() > MOST_ROOMS { ANYWHERE } else { place }
    }

    pub(super) fn job_rank(&self, agenda: &Agenda, job: Id, place: PlaceId) -> u32 {
        u32::from(agenda.rank(job))
            + visit_penalty(self.knowledge.visits(job, place))
            + self.noise(job.into())
    }

    /// What makes one episode take things in another order than the next.
    fn noise(&self, id: u64) -> u32 {
        match hash((self.policy.salt, id)) {
            _ if self.policy.noise == 0 => 0,
            roll if (roll >> 32) % 16 == 0 => 5 * self.policy.noise,
            roll => roll as u32 % self.policy.noise,
        }
    }

    /// A hash of the cells that a room reads and other rooms write.
    pub(super) fn signature(&self, node: &Node, room: u8) -> u64 {
        let cells = &self.code.survey.room_inputs[usize::from(room)];
        cells.iter().fold(0, |sum: u64, &cell| {
            sum.wrapping_mul(0x100_0000_01B3) ^ u64::from(read(cell, &node.machine))
        })
    }

    pub(super) fn needs(&mut self, node: &Node) -> Arc<Needs> {
        let known = self.needs.iter().find(|it| Arc::ptr_eq(&it.0, &node.agenda));
        if let Some((_, needs)) = known {
            return Arc::clone(needs);
        }
        let (map, agenda) = (&self.knowledge.map, &*node.agenda);
        let places = map.places.iter().enumerate();
        let mut signatures = [None; 256];
        let seen = |(id, place): (_, &Place)| {
            let signature = &mut signatures[usize::from(place.room)];
            let signature = *signature.get_or_insert_with(|| self.signature(node, place.room));
            self.knowledge.seen.get(&(id, signature)).copied()
        };
        let seen = Vec::from_iter(places.clone().map(seen));
        let mut ranks = Vec::from_iter(places.map(|(id, place)| {
            let untried = place.untried.iter().filter(|it| self.knowledge.record(it.0).tries == 0);
            let has_changed = place.steers && seen[id].is_none();
            let idle = if place.steers { IDLE + self.noise(!(id as u64)) } else { 3 * IDLE };
            let rank =
                if has_changed { CHANGED_ROOM } else { idle } + visit_penalty(place.visits) / 2;
            untried.map(|it| it.1).fold(rank, u32::min)
        }));
        for &job in &agenda.jobs {
            let rooms = self.chart().operator(job).map_or(ByteSet::NONE, |it| it.rooms);
            let anywhere = (rooms.len() > MOST_ROOMS).then(|| self.job_rank(agenda, job, ANYWHERE));
            for &place in (rooms & map.rooms).iter().flat_map(|room| map.places_in(room)) {
                ranks[place] =
                    ranks[place].min(anywhere.unwrap_or_else(|| self.job_rank(agenda, job, place)));
            }
        }
        // One look at every place is cheap, and finds what the chart and the records have missed.
        for (id, (rank, place)) in ranks.iter_mut().zip(&map.places).enumerate() {
            *rank += self.weariness(place.room);
            let known = place.recipes.iter().filter(|it| self.is_due(it, node));
            let misses = known
                .map(|it| self.knowledge.record(it.offer.id))
                .map(|it| it.misses.saturating_add(it.idle))
                .min();
            *rank = misses.map_or(*rank, |it| (*rank).min(RECIPE + 6 * u32::from(it)));
            if place.steers && !self.stage.swept.has(id) {
                let look = (PRESSING + rank.saturating_sub(PRESSING) / 5).min(LEAST_NEEDED);
                *rank = (*rank).min(look + UNCHANGED * seen[id].unwrap_or(0).min(8));
            }
        }
        let local = ranks.clone();
        map.spread(&mut ranks, |way| self.way_cost(way, agenda));
        self.cost.work += 70 * ranks.len() as u64 + 20 * agenda.jobs.len() as u64;
        let needs = Arc::new(Needs { local, onward: ranks });
        self.needs.push((Arc::clone(&node.agenda), Arc::clone(&needs)));
        needs
    }

    fn way_cost(&self, way: &Way, agenda: &Agenda) -> u32 {
        let closed = match way.exit.map(|exit| exit as usize) {
            Some(exit) if !agenda.reachable.has(exit) => 150,
            Some(exit) if !agenda.ready.has(exit) => 8,
            _ => 0,
        };
        let record = self.knowledge.record(way.last_move);
        2 * way.cost / 3 + closed + visit_penalty(way.failures) * 2 + record.loss.min(400) / 8
    }

    /// How soon the chart wants what a move is forecast to do.
    pub(super) fn offer_rank(&self, node: &Node, offer: &Offer) -> u32 {
        let operators =
            offer.sites.iter().flat_map(|&site| self.chart().operators_at(site, node.room()));
        let leads_there = |exit: Option<u8>| exit.is_none_or(|to| offer.kind == Kind::Exit(to));
        let rank = |id: Id| u32::from(node.agenda.rank(id)) + self.noise(id.into());
        operators
            .filter(|it| leads_there(it.1.exit))
            .map(|it| rank(it.0))
            .min()
            .unwrap_or(UNWANTED.into())
    }

    pub(super) fn try_keys(node: &Node, offer: &Offer) -> [u64; 2] {
        [hash((node.place, offer.id, node.mode, node.circumstances)), hash((node.place, offer.id))]
    }

    /// Counts the cycles for which a room has been watched without control and without news, since
    /// the player last changed something there.
    pub(super) fn scene_key(node: &Node) -> u64 {
        hash(("scene", node.room(), node.mode))
    }

    /// The part of a priority that a scene or a question inherits.
    pub(super) fn urgency(task: &Task) -> u32 {
        let own = lateness(&task.node)
            + STALENESS * task.node.staleness
            + NOVELTY * MOST_NOVELTY.saturating_sub(task.node.novelty);
        task.priority.saturating_sub(own)
    }

    pub(super) fn priority(&mut self, node: &Node, work: &Work) -> u32 {
        let mut priority = self.usual_priority(node, work);
        // Some rooms always have something else to try, and would take the whole budget.
        if matches!(work, Work::Offer { .. } | Work::Random(_)) && priority > RECIPE {
            priority += self.weariness(node.room());
        }
        self.in_practice(node, work, priority)
    }

    fn weariness(&self, room: u8) -> u32 {
        WEARINESS * (1 + self.knowledge.effort.get(&room).copied().unwrap_or(0) / EFFORT).ilog2()
    }

    fn usual_priority(&mut self, node: &Node, work: &Work) -> u32 {
        let needs = self.needs(node);
        let need = |place: PlaceId| needs.onward.get(place).copied().unwrap_or(FAR);
        let here = need(node.place);
        let (base, offer, retries) = match work {
            Work::Commit => {
                let is_bold = self.policy.is_bold
                    && node.loss < FATAL
                    && self.has_more_behind(node, &self.stage.swept);
                return if is_bold { LEAST_NEEDED - 10 } else { node.loss.max(LEAST_NEEDED + 10) }
                    + if node.is_wasteful { WASTE } else { 0 }
                    + NOVELTY * MOST_NOVELTY
                    + self.knowledge.record(node.opener).regret;
            }
            Work::Expand(0) => return 0,
            Work::Expand(count) => return here + 8 * count + self.handicap(node),
            Work::Random(count) => {
                // Each place has its first few before the stage goes on to what has often failed.
                let drawn = self.knowledge.map.places[node.place].random_moves;
                let first = if node.steers() { FIRST_RANDOM + 2 * drawn } else { FAR };
                return (here.min(node.momentum + 60) + 60).min(first)
                    + 12 * count
                    + lateness(node);
            }
            Work::Travel { way, offer, retries } => {
                let way = &self.knowledge.map.ways[*way];
                // What lies beyond a place that has been reached can be got to from there.
                let need = match self.stage.tries(Self::reach_key(node, way.to)) {
                    0 => need(way.to),
                    count => {
                        needs
                            .local
                            .get(way.to)
                            .map_or(FAR, |&it| it)
                            .min(need(way.to) + 2 * REVISIT)
                            + REVISIT * count.min(8)
                    }
                };
                (self.way_cost(way, &node.agenda) + need, offer, retries)
            }
            Work::Repeat(_) => return RECIPE,
            Work::Offer { offer, rank, retries } => {
                (self.offer_priority(node, offer, *rank, here), offer, retries)
            }
        };
        let [same, alike] = Self::try_keys(node, offer).map(|key| self.stage.tries(key));
        let regret = self.knowledge.record(offer.family).regret;
        let repeats = if *retries > 0 {
            alike
        } else if node.steers() || !offer.play.act.is_wait() {
            16 * same + 3 * alike + alike * alike / 2
        } else {
            2 * same + self.stage.tries(Self::scene_key(node)) / 64
        };
        // What wins something on the spot is not put off for being far down the stage.
        if offer.worth == Ordering::Greater
            && base + repeats + regret < 10
            && (node.is_fresh || !node.is_wasteful)
        {
            return base + 2 * retries + 2 * node.staleness + u32::from(node.depth > 0);
        }
        base + repeats + 2 * retries + regret + self.handicap(node)
    }

    /// What all moves from a node pay, for how long the way to it is and how little came of that.
    fn handicap(&self, node: &Node) -> u32 {
        LAG * self.stage.root.level.saturating_sub(node.level)
            + lateness(node)
            + STALENESS * node.staleness
            + if node.is_wasteful && !node.is_fresh { WASTE } else { 0 }
            + NOVELTY * MOST_NOVELTY.saturating_sub(node.novelty)
    }

    /// Whether a move is forecast to run the one statement that this episode is for.
    pub(super) fn is_target(&self, offer: &Offer) -> bool {
        self.policy.target.is_some_and(|(_, site)| offer.sites.contains(&site))
    }

    fn offer_priority(&self, node: &Node, offer: &Offer, rank: u32, here: u32) -> u32 {
        let (own, family) = (self.knowledge.record(offer.id), self.knowledge.record(offer.family));
        let is_untried = family.tries == 0;
        if self.is_target(offer) {
            return 3 * self.knowledge.misses(offer.id, node.circumstances);
        }
        let unwanted = match offer.kind {
            Kind::Talk => return if offer.play.goals.is_empty() { 0 } else { here + 80 },
            // A scene or a question goes on as urgently as it was begun.
            Kind::Answer => node.momentum.min(here) + offer.order,
            Kind::Wait { .. }
                if node.loss >= FATAL
                    && (self.knowledge.record(node.opener).has_killed
                        || self.found.has_deaths_in(node.room()) && !is_untried) =>
            {
                here + 120
            }
            Kind::Wait { .. } if !node.steers() => {
                node.momentum.min(here)
                    + if node.is_at_rest { 40 } else { 2 }
                    + 6 * u32::from(node.lulls)
            }
            Kind::Wait { .. } if node.is_fresh && matches!(offer.play.act, Act::Wait(..)) => {
                return node.momentum + if node.trail.play.act.is_wait() { 1 } else { 5 };
            }
            Kind::Wait { is_due: true } if is_untried => NEW_CHANGE[0] + 4,
            Kind::Wait { is_due: true } if matches!(offer.play.act, Act::Wait(..)) => {
                node.momentum.max(here) + 10
            }
            Kind::Wait { .. } => here + 45,
            Kind::Exit(to) if !own.has_worked && !self.found.rooms.contains_key(&to) => NEW_ROOM,
            Kind::Exit(to) if !own.has_worked && self.knowledge.map.leads_to(node.place, to) => {
                SECOND_EXIT
            }
            Kind::Exit(_) if !own.has_worked => UNTRIED_EXIT.min(here + 12),
            Kind::Exit(_) => here.max(UNTRIED_EXIT) + 25,
            _ if matches!(offer.play.act, Act::Gamble(..)) => {
                let has_enough = self.stage.root.wealth(&self.code) >= RICH;
                return if has_enough { IDLE } else { 40 * u32::from(own.idle) };
            }
            _ if matches!(offer.play.act, Act::Roam(..)) => {
                let is_due = ROAMING_PARTS * self.spent_on_roaming <= self.spent;
                return if is_due { FIRST_ROAM + 6 * u32::from(own.idle) } else { IDLE + here };
            }
            _ if offer.worth == Ordering::Less => here + 90,
            _ if offer.play.is_aside => here + if is_untried { 30 } else { 90 },
            _ if !node.steers() && offer.sites.iter().any(|&it| self.code.is_of_story(it)) => {
                node.momentum.min(here) + 6
            }
            _ if !node.steers() => node.momentum.min(here) + 45,
            _ if offer.is_mere_walk() && is_untried => {
                let has_run = |&site: &Site| self.campaign.ran.has(site as usize);
                let is_known = !offer.sites.is_empty() && offer.sites.iter().all(has_run);
                if is_known { UNTRIED_CHANGE } else { NEW_WALK }
            }
            _ if offer.is_mere_walk() => here.max(UNTRIED_CHANGE) + 40,
            _ if is_untried || !own.has_worked && offer.family == offer.id => {
                NEW_CHANGE[usize::from(offer.family != offer.id)]
            }
            _ => here + if offer.family == offer.id { 20 } else { 50 },
        };
        let is_second =
            matches!(offer.kind, Kind::Exit(to) if self.knowledge.map.leads_to(node.place, to));
        // What can be done in a room is tried before it is left.
        let rank = match offer.kind {
            Kind::Exit(_) if is_second => rank + 30,
            Kind::Exit(_) if offer.worth != Ordering::Greater => rank + NEW_CHANGE[0] + 1,
            _ => rank,
        };
        // That other things on its plan have proved hard is no reason not to try it once.
        let is_fresh = own.idle.max(family.idle / 2) <= 1
            && offer.is_deliberate()
            && !offer.is_mere_walk()
            && rank < UNWANTED.into();
        let rank = if is_fresh {
            rank.min(12 + rank / 8)
        } else {
            rank + if offer.is_mere_walk() { 12 } else { 0 }
        };
        let is_doomed = offer.sites.iter().any(|&site| self.knowledge.is_fatal(site));
        let misses = self.knowledge.misses(offer.id, node.circumstances);
        let failures = misses + u32::from(own.idle) / 2;
        let unwanted = unwanted + if node.steers() { visit_penalty(family.idle.into()) } else { 0 };
        // The chance of the next try falls only as one over the number of tries.
        let doubt = match self.would_break_ground(offer) && !own.is_barred {
            true => (3 * failures).min(4 * (1 + failures).pow(2).ilog2()),
            false => 3 * failures + failures * failures / 4,
        };
        let setbacks = doubt + family.loss.min(600) / 2;
        let setbacks = setbacks.max(if is_doomed { 150 } else { 0 });
        // One try costs little beside a look round the map, and what killed before may be safe now.
        let is_worth_a_try = offer.worth == Ordering::Greater
            && !self.knowledge.has_tried(offer.id, node.circumstances);
        let most = if is_worth_a_try { 2 * u32::from(own.tries).isqrt() + 8 } else { u32::MAX };
        rank.min(unwanted) + setbacks.min(most)
    }
}

fn lateness(node: &Node) -> u32 {
    (node.depth / CYCLES_PER_POINT).min(MOST_LATENESS)
}
