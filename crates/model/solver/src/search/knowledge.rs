//! What play has shown of the game, whichever trail it was on.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use daventry_analysis::ByteSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Trail;
use super::map::{Map, PlaceId};
use super::node::Node;
use crate::bits::Bits;
use crate::chart::Id;
use crate::code::Site;
use crate::offers::Offer;

/// Each holds a snapshot, which may have two screens of its own.
const MOST_LEFTOVERS: usize = 600;
/// Past this many, a game is broken or deadly throughout and more would say nothing new.
const MOST_REPORTED: usize = 200;
const MOST_WAITS: u32 = 8;
/// A view that ego has in more rooms than this is one more way to walk.
const MOST_ODD_ROOMS: usize = 6;
const MOST_DIFFICULTY: u32 = 400;
/// The place of an operator that runs in most rooms.
pub(super) const ANYWHERE: PlaceId = PlaceId::MAX;

/// How a move has fared.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Record {
    pub tries: u16,
    /// Tries in a row that did not do what was forecast, or that were fatal.
    pub misses: u16,
    /// Tries in a row that came to nothing new.
    pub idle: u16,
    /// What it cost when it was last made.
    pub loss: u32,
    /// In how many [`Node::circumstances`] those were made.
    pub circumstances: u16,
    /// It has done what was forecast.
    pub has_worked: bool,
    /// Whether its walk has ever ended in harm, and if not, whether it last found the way barred.
    pub is_risky: bool,
    pub is_barred: bool,
    /// Whether evading has made it work, and what failures at that have cost.
    pub was_evaded: bool,
    pub spent_evading: u64,
    /// A scene that it began has ended in a death.
    pub has_killed: bool,
    /// What is added to its priority, because trails that began with it went wrong.
    pub regret: u32,
}

/// What goes into the report.
#[derive(Default)]
pub(crate) struct Discoveries {
    pub covered: Bits,
    /// The quickest way into each room, to each fault and to each death.
    pub rooms: BTreeMap<u8, Arc<Trail>>,
    pub faults: BTreeMap<String, Arc<Trail>>,
    pub deaths: BTreeMap<(u8, Arc<str>), Arc<Trail>>,
    pub best: Arc<Trail>,
    pub items_held: ByteSet,
    /// Where points have been won.
    pub scoring_rooms: ByteSet,
    /// The statements that gave their points a second time.
    pub repeatable: BTreeSet<Site>,
    /// One for each place that would have stopped Sierra's interpreter.
    pub warnings: BTreeMap<Option<(u8, u16)>, String>,
}

impl Discoveries {
    pub(super) fn note_room(&mut self, room: u8, trail: &Arc<Trail>) {
        keep_quicker(&mut self.rooms, room, trail, usize::MAX);
    }

    pub(super) fn note_fault(&mut self, message: &str, trail: &Arc<Trail>) {
        keep_quicker(&mut self.faults, message.into(), trail, MOST_REPORTED);
    }

    pub(super) fn note_death(&mut self, room: u8, trail: &Arc<Trail>) {
        if let Some(message) = trail.message.clone() {
            keep_quicker(&mut self.deaths, (room, message), trail, MOST_REPORTED);
        }
    }

    pub(super) fn has_deaths_in(&self, room: u8) -> bool {
        self.deaths.range((room, Arc::from(""))..).next().is_some_and(|it| it.0.0 == room)
    }

    /// Says whether it has more points than any before it, or is the first to win.
    pub(super) fn note_score(&mut self, trail: &Arc<Trail>) -> bool {
        // A score that has wrapped round is no better than it looks.
        let shown = |it: &Trail| it.standing().min(it.score.into());
        let merit = |it: &Trail| ((it.is_won, shown(it)), it.rooms.len(), Reverse(it.ticks));
        let (own, best) = (merit(trail), merit(&self.best));
        if own > best || self.best.before.is_none() {
            self.best = Arc::clone(trail);
        }
        own.0 > best.0
    }
}

fn keep_quicker<K: Ord>(
    trails: &mut BTreeMap<K, Arc<Trail>>,
    key: K,
    trail: &Arc<Trail>,
    most: usize,
) {
    if trails.len() < most {
        let kept = trails.entry(key).or_insert_with(|| Arc::clone(trail));
        if trail.ticks < kept.ticks {
            *kept = Arc::clone(trail);
        }
    }
}

/// What steers the search.
#[derive(Default)]
pub(super) struct Knowledge {
    pub map: Map,
    pub records: FxHashMap<u64, Record>,
    /// The misses of each move in each of its circumstances.
    misses: FxHashMap<(u64, u64), u16>,
    /// Each move with the circumstances that this episode has made it in.
    pub tried: FxHashSet<(u64, u64)>,
    /// How often each operator was ready in a place and did not come to run.
    visits: FxHashMap<(Id, PlaceId), u32>,
    /// For each operator, the sum of those and in how many places.
    totals: FxHashMap<Id, (u32, u32)>,
    /// What that adds to its cost, by its id.
    pub difficulty: Vec<u16>,
    /// The exits that have been taken, by their ids, and the goals reached, by their indexes.
    pub taken: Bits,
    pub attained: Bits,
    /// The points at which gambling last paid.
    pub gambled_at: Option<i32>,
    /// In which rooms ego has been steered in each view.
    views: BTreeMap<u8, ByteSet>,
    /// What has been spent in each room since anything was gained there.
    pub effort: FxHashMap<u8, u64>,
    /// How many episodes have ended with each [`Node::holdings`].
    pub stalls: FxHashMap<u64, i32>,
    /// How often each passing fact has come to hold.
    pub sightings: FxHashMap<Id, u32>,
    /// How often each statement has run while the player stood by, and by room those that often did.
    waited_through: FxHashMap<Site, u32>,
    pub ambient: FxHashMap<u8, BTreeSet<Site>>,
    /// How often each goal has been given up for good.
    pub doubts: FxHashMap<usize, u32>,
    /// Each place with the values that the cells which its room reads had on a visit, and how
    /// many stages have lately found it so.
    pub seen: FxHashMap<(PlaceId, u64), u32>,
    /// How often a death has followed each statement, and those that have been lived through.
    deaths: FxHashMap<Site, u32>,
    survived: Bits,
    /// For each place, the node with most points that has stood there, and how often it was gone back to.
    pub archive: BTreeMap<PlaceId, (Arc<Node>, u32)>,
    /// By their ids, the moves that would break new ground and have failed.
    pub obstacles: BTreeMap<u64, super::practice::Obstacle>,
    /// Moves that have been on offer and never made.
    pub leftovers: BTreeMap<u64, (Arc<Node>, Arc<Offer>)>,
}

/// What so many fruitless visits add to a rank.
pub(super) fn visit_penalty(visits: u32) -> u32 {
    (3 * visits + visits * visits / 6).min(1500)
}

impl Knowledge {
    pub fn record(&self, id: u64) -> Record {
        self.records.get(&id).copied().unwrap_or_default()
    }

    pub fn record_mut(&mut self, id: u64) -> &mut Record {
        self.records.entry(id).or_default()
    }

    pub fn note_miss(&mut self, id: u64, circumstances: u64) {
        let misses = self.misses.entry((id, circumstances)).or_default();
        let record = self.records.entry(id).or_default();
        record.circumstances = record.circumstances.saturating_add((*misses == 0).into());
        (*misses, record.misses) = (misses.saturating_add(1), record.misses.saturating_add(1));
    }

    pub fn note_hit(&mut self, id: u64, circumstances: u64) {
        self.misses.remove(&(id, circumstances));
        let record = self.record_mut(id);
        (record.misses, record.circumstances, record.has_worked) = (0, 0, true);
    }

    pub fn has_tried(&self, id: u64, circumstances: u64) -> bool {
        self.tried.contains(&(id, circumstances))
    }

    /// What went wrong may go well from another side of the room, or after something else.
    pub fn misses(&self, id: u64, circumstances: u64) -> u32 {
        let record = self.record(id);
        let own = self.misses.get(&(id, circumstances)).map_or(0, |&it| it.min(record.misses));
        u32::from(own) + u32::from(record.circumstances) / 2 + u32::from(record.misses) / 4
    }

    pub fn visits(&self, operator: Id, place: PlaceId) -> u32 {
        self.visits.get(&(operator, place)).copied().unwrap_or(0)
    }

    pub fn set_visits(&mut self, operator: Id, place: PlaceId, visits: u32) {
        let before = self.visits.insert((operator, place), visits);
        let (sum, places) = self.totals.entry(operator).or_default();
        (*sum, *places) =
            (*sum + visits - before.unwrap_or(0), *places + u32::from(before.is_none()));
        self.difficulty.resize(self.difficulty.len().max(operator as usize + 1), 0);
        self.difficulty[operator as usize] =
            visit_penalty(*sum / *places).min(MOST_DIFFICULTY) as u16;
    }

    /// An operator that has run in a place is expected to run there again.
    pub fn note_success(&mut self, operator: Id, place: PlaceId) {
        self.set_visits(operator, place, 0);
        self.difficulty[operator as usize] = 0;
    }

    pub fn archive_node(&mut self, node: &Arc<Node>) {
        let merit = |it: &Node| (it.trail.standing(), it.level);
        let kept = self.archive.entry(node.place).or_insert_with(|| (Arc::clone(node), 0));
        if merit(node) > merit(&kept.0) {
            *kept = (Arc::clone(node), kept.1 / 2);
        }
    }

    pub fn note_outcome(&mut self, sites: &[Site], is_death: bool) {
        for &site in sites {
            match is_death {
                true => *self.deaths.entry(site).or_default() += 1,
                false => _ = self.survived.add(site as usize),
            }
        }
    }

    /// Traffic, birds and the like come again and again, and are not worth stopping for.
    pub fn note_ambient(&mut self, room: u8, site: Site) -> bool {
        let count = self.waited_through.entry(site).or_default();
        *count += 1;
        if *count > MOST_WAITS {
            self.ambient.entry(room).or_default().insert(site);
        }
        *count > MOST_WAITS
    }

    /// Whether ego climbs, crawls, swims or the like. Walking is what it does in most rooms.
    pub fn has_odd_view(&mut self, node: &Node) -> bool {
        let Some(view) = node.ego_view() else { return false };
        self.views.entry(view).or_default().insert(node.room());
        self.views[&view].len() <= MOST_ODD_ROOMS && !self.is_usual(view)
    }

    pub fn is_usual(&self, view: u8) -> bool {
        let own = self.views.get(&view).map_or(0, |it| it.len());
        self.views.values().all(|rooms| rooms.len() <= 2 * own)
    }

    pub fn is_fatal(&self, site: Site) -> bool {
        !self.survived.has(site as usize) && self.deaths.get(&site).is_some_and(|&count| count > 2)
    }

    /// What failed in a room may work now that something has been done there.
    pub fn clear_failures(&mut self, room: u8) {
        for &place in self.map.places_in(room).to_vec().iter() {
            self.map.places[place]
                .exits
                .clone()
                .into_iter()
                .for_each(|way| self.map.ways[way].failures /= 2);
        }
    }

    /// Gives each operator that was waited for in vain a better chance.
    pub fn fade_visits(&mut self) {
        let mut visits = Vec::from_iter(self.visits.iter().map(|(&key, &visits)| (key, visits)));
        visits.sort_unstable();
        for ((operator, place), visits) in visits {
            self.set_visits(operator, place, visits * 3 / 4);
        }
    }

    /// What failed in one episode may work in the next.
    pub fn fade(&mut self) {
        self.fade_visits();
        self.map
            .places
            .iter_mut()
            .for_each(|place| (place.visits, place.is_explored) = (place.visits / 2, true));
        self.map
            .places
            .iter_mut()
            .for_each(|place| place.random_moves = place.random_moves * 7 / 8);
        self.map.ways.iter_mut().for_each(|way| way.failures /= 2);
        self.tried.clear();
        self.seen.values_mut().for_each(|count| *count /= 2);
        self.effort.values_mut().for_each(|it| *it = *it * 3 / 4);
        self.sightings.values_mut().for_each(|count| *count /= 3);
        self.misses.retain(|_, misses| {
            *misses /= 2;
            *misses > 0
        });
        for record in self.records.values_mut() {
            record.circumstances = record.circumstances * 2 / 3;
            (record.misses, record.idle, record.regret) =
                (record.misses * 2 / 3, record.idle * 3 / 4, record.regret * 3 / 4);
        }
    }

    /// Keeps only the map and what has worked.
    pub fn forget(&mut self) {
        let Self { mut map, mut records, taken, attained, views, ambient, leftovers, .. } =
            std::mem::take(self);
        map.regions.clear();
        map.ways.iter_mut().for_each(|way| way.failures = 0);
        for place in &mut map.places {
            (place.visits, place.random_moves) = (0, 0);
        }
        records.retain(|_, record| record.has_worked);
        for record in records.values_mut() {
            let Record { loss, was_evaded, .. } = *record;
            *record = Record { has_worked: true, tries: 1, loss, was_evaded, ..Record::default() };
        }
        *self =
            Self { map, records, taken, attained, views, ambient, leftovers, ..Self::default() };
    }

    pub fn note_leftover(&mut self, node: &Arc<Node>, offer: &Arc<Offer>) {
        if self.leftovers.len() < MOST_LEFTOVERS {
            self.leftovers
                .entry(offer.family)
                .or_insert_with(|| (Arc::clone(node), Arc::clone(offer)));
        }
    }
}
