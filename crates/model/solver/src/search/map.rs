//! The places that ego has been in, and the ways between them. A place is a part of a room that ego
//! can walk about in.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use daventry_analysis::ByteSet;
use daventry_drive::{Marks, Terrain};
use daventry_engine::Machine;
use daventry_formats::{Area, EGO, Var};
use rustc_hash::FxHashMap;

use super::recipes::Recipe;
use crate::bits::hash;
use crate::chart::Id;
use crate::memo::Memo;
use crate::offers::Offer;

pub(crate) type PlaceId = usize;

pub(super) const FAR: u32 = 5000;
/// In places that ego can stand on.
const POCKET: usize = 400;

#[derive(Default)]
pub(super) struct Place {
    pub room: u8,
    pub steers: bool,
    bounds: Option<Area>,
    /// Signal lines lie between it and much of its room, and it may also be small.
    pub is_cut_off: bool,
    pub is_pocket: bool,
    /// Indexes into [`Map::ways`].
    pub exits: Vec<usize>,
    entrances: Vec<usize>,
    /// The moves that were on offer at the last visit and have never been made, each with its rank.
    pub untried: Vec<(u64, u32)>,
    pub recipes: Vec<Recipe>,
    /// It was first come to in an earlier episode.
    pub is_explored: bool,
    /// How often it has been looked at, with what fades between episodes.
    pub visits: u32,
    pub arrivals: u32,
    pub random_moves: u32,
}

pub(super) struct Way {
    pub from: PlaceId,
    pub to: PlaceId,
    /// The id of the move that took it.
    pub last_move: u64,
    /// The same after the moves that came before it, if there were any.
    pub with_openers: Option<Arc<Offer>>,
    /// It has been taken with none, or by ordinary walking.
    pub is_plain: bool,
    /// The chart's operator for it.
    pub exit: Option<Id>,
    pub cost: u32,
    /// Times in a row that it has not led there.
    pub failures: u32,
}

#[derive(Default)]
pub(super) struct Map {
    pub places: Vec<Place>,
    pub ways: Vec<Way>,
    ids: FxHashMap<(u8, u64), PlaceId>,
    by_room: FxHashMap<u8, Vec<PlaceId>>,
    pub rooms: ByteSet,
    /// What [`Terrain::region`] gave. Each holds on to its terrain, whose address is in its key.
    parts: Memo<(Arc<Terrain>, (Area, usize)), 2000>,
    /// The rooms that stages were confined to, when they could not get back to where an earlier one was.
    pub regions: Vec<ByteSet>,
}

impl Map {
    /// `region` tells the parts of a room apart.
    pub fn place(&mut self, room: u8, region: u64, steers: bool) -> PlaceId {
        *self.ids.entry((room, region)).or_insert_with(|| {
            self.places.push(Place { room, steers, ..Place::default() });
            self.by_room.entry(room).or_default().push(self.places.len() - 1);
            self.rooms.insert(room);
            self.places.len() - 1
        })
    }

    /// The part of its room that ego stands in.
    pub fn place_of(&mut self, machine: &Machine, terrain: &Arc<Terrain>) -> PlaceId {
        let room = machine.var(Var::ROOM);
        let has_lines = terrain.patches.iter().any(|patch| patch.0 == Marks::SIGNAL);
        let region = machine.position(EGO).filter(|_| has_lines).map(|at| {
            let key = hash((Arc::as_ptr(terrain), at));
            let known = self.parts.get(key);
            known
                .unwrap_or_else(|| self.parts.keep(key, (Arc::clone(terrain), terrain.region(at))))
                .1
        });
        let (bounds, size) = region.unwrap_or((terrain.bounds, usize::MAX));
        // Ego's width and step change where it can stand by a little.
        let sides = |it: Area| [it.left, it.top, it.right, it.bottom];
        let is_alike =
            |other| sides(bounds).into_iter().zip(sides(other)).all(|(a, b)| a.abs_diff(b) <= 8);
        let known = self
            .places_in(room)
            .iter()
            .copied()
            .find(|&it| self.places[it].bounds.is_some_and(is_alike));
        let place = known.unwrap_or_else(|| self.place(room, hash(bounds), true));
        self.places[place].bounds.get_or_insert(bounds);
        self.places[place].is_cut_off = !is_alike(terrain.bounds);
        self.places[place].is_pocket = size < POCKET && !is_alike(terrain.bounds);
        place
    }

    pub fn places_in(&self, room: u8) -> &[PlaceId] {
        self.by_room.get(&room).map_or(&[], Vec::as_slice)
    }

    pub fn add(&mut self, way: Way) {
        let same =
            |&&it: &&usize| (self.ways[it].to, self.ways[it].last_move) == (way.to, way.last_move);
        if let Some(&known) = self.places[way.from].exits.iter().find(same) {
            let known = &mut self.ways[known];
            let length = |it: &Option<Arc<Offer>>| {
                let openers = it.as_ref().map(|it| it.play.openers.iter());
                openers.map_or(usize::MAX, |it| it.filter(|it| !it.act.is_wait()).count())
            };
            let is_better = length(&way.with_openers) < length(&known.with_openers);
            if is_better || known.failures > 0 && way.with_openers.is_some() {
                known.with_openers = way.with_openers;
            }
            (known.failures, known.is_plain) = (0, known.is_plain || way.is_plain);
            return;
        }
        self.places[way.from].exits.push(self.ways.len());
        self.places[way.to].entrances.push(self.ways.len());
        self.ways.push(way);
    }

    pub fn joins(&self, from: PlaceId, to: PlaceId) -> bool {
        self.places[from].exits.iter().any(|&way| self.ways[way].to == to)
    }

    /// Whether a way is known from any part of a place's room to another room.
    pub fn leads_to(&self, from: PlaceId, room: u8) -> bool {
        let exits =
            self.places_in(self.places[from].room).iter().flat_map(|&it| &self.places[it].exits);
        exits.into_iter().any(|&way| self.places[self.ways[way].to].room == room)
    }

    /// Whether some rooms have been left by a way that needed no preparing.
    pub fn is_open(&self, rooms: ByteSet) -> bool {
        let is_inside = |place: PlaceId| rooms.contains(self.places[place].room);
        self.ways.iter().any(|way| way.is_plain && is_inside(way.from) && !is_inside(way.to))
    }

    /// The places that known ways lead to from one, unless `home` is among them.
    pub fn closure(&self, from: PlaceId, home: Option<PlaceId>) -> Option<Vec<PlaceId>> {
        self.closure_by(from, home, |_| true)
    }

    /// The rooms that can be got to from a place by ways that need no preparing.
    pub fn plainly_reached(&self, from: PlaceId) -> ByteSet {
        let places = self.closure_by(from, None, |way| way.is_plain && way.failures == 0);
        places.into_iter().flatten().map(|it| self.places[it].room).collect()
    }

    fn closure_by(
        &self,
        from: PlaceId,
        home: Option<PlaceId>,
        counts: impl Fn(&Way) -> bool,
    ) -> Option<Vec<PlaceId>> {
        let (mut found, mut seen) = (vec![from], vec![false; self.places.len()]);
        seen[from] = true;
        for at in 0.. {
            let Some(&place) = found.get(at) else { break };
            let ways = self.places[place].exits.iter().map(|&way| &self.ways[way]);
            for &Way { to, .. } in ways.filter(|way| counts(way)) {
                if Some(to) == home {
                    return None;
                }
                if !std::mem::replace(&mut seen[to], true) {
                    found.push(to);
                }
            }
        }
        Some(found)
    }

    /// Turns the rank of what can be done in each place into that of the best thing to go on to.
    pub fn spread(&self, ranks: &mut [u32], cost: impl Fn(&Way) -> u32) {
        let mut queue = BinaryHeap::from_iter(ranks.iter().copied().zip(0..).map(Reverse));
        while let Some(Reverse((rank, place))) = queue.pop() {
            if rank > ranks[place] {
                continue;
            }
            for way in self.places[place].entrances.iter().map(|&way| &self.ways[way]) {
                if rank + cost(way) < ranks[way.from] {
                    ranks[way.from] = rank + cost(way);
                    queue.push(Reverse((ranks[way.from], way.from)));
                }
            }
        }
    }
}
