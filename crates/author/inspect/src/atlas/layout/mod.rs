//! Where each room goes on the map.

mod grid;

use std::collections::{BTreeMap, BTreeSet};

use daventry_analysis::Edge;

use super::packing::pack;
use crate::rooms::Room;
use grid::{Grid, grids, join};

/// A grid of this many rooms is a region by itself, and nothing is put among its rooms.
const SMALLEST_REGION: usize = 6;
/// A room that more than this many lead to, such as one for dying, is placed last.
const MOST_DOORS: usize = 6;
/// How far from its door a room may be put.
const FURTHEST: i32 = 6;

/// A column and a row.
pub(super) type Square = [i32; 2];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Link {
    pub from: u8,
    pub to: u8,
    pub edge: Option<Edge>,
}

impl Link {
    fn is_mutual(self, links: &BTreeSet<Self>) -> bool {
        links.contains(&Self { from: self.to, to: self.from, edge: self.edge.map(Edge::opposite) })
    }

    fn step(self) -> Option<Square> {
        self.edge.map(|edge| edge.step().into())
    }
}

/// Rooms that are drawn together, and apart from all others.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Region {
    pub origin: Square,
    pub size: Square,
    /// East to west, and north to south.
    pub wraps: [bool; 2],
    /// Its rooms have only this in common, that each stands alone.
    pub is_remainder: bool,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Layout {
    pub cells: BTreeMap<u8, Square>,
    pub regions: Vec<Region>,
    /// The links that leave by one side of a region and come in at the other.
    pub wrapping: BTreeSet<Link>,
}

/// Rooms that meet at a screen edge lie that way round. Those joined in other ways lie near each other.
pub(super) fn place(rooms: &BTreeMap<u8, Room>) -> Layout {
    let exits = rooms.iter().flat_map(|(&from, room)| {
        room.exits.iter().map(move |exit| Link { from, to: exit.to, edge: exit.cause.edge })
    });
    let links = exits.filter(|link| rooms.contains_key(&link.to)).collect();
    arrange(rooms.keys().copied(), &links)
}

fn arrange(rooms: impl Iterator<Item = u8>, links: &BTreeSet<Link>) -> Layout {
    let is_region = |grid: &Grid| grid.cells.len() >= SMALLEST_REGION || grid.period != [0, 0];
    let (mut all, mut small): (Vec<Grid>, Vec<Grid>) =
        grids(rooms, links).into_iter().partition(is_region);
    let mut doors = Vec::from_iter(links.iter().copied());
    doors.sort_by_cached_key(|&link| {
        let sources = links.iter().filter(|other| other.to == link.to).map(|other| other.from);
        let is_one_way = !link.is_mutual(links);
        (is_one_way && BTreeSet::from_iter(sources).len() > MOST_DOORS, is_one_way)
    });
    let nearby = nearby();
    doors.into_iter().for_each(|link| {
        join(&mut small, link, link.step().into_iter().chain(nearby.iter().copied()))
    });
    let (alone, joined): (Vec<Grid>, Vec<Grid>) =
        small.into_iter().partition(|it| it.cells.len() == 1);
    all.extend(joined);
    all.sort_by_key(|grid| {
        (std::cmp::Reverse(grid.cells.len()), grid.cells.keys().next().copied())
    });

    let remainder = all.len();
    let alone = BTreeSet::from_iter(alone.iter().flat_map(|grid| grid.cells.keys().copied()));
    let columns = (alone.len() as i32).isqrt() + 1;
    if !alone.is_empty() {
        let cells = (0..).zip(alone).map(|(at, room)| (room, [at % columns, at / columns]));
        all.push(Grid { cells: cells.collect(), period: [0, 0] });
    }
    let mut layout = Layout::default();
    let origins =
        pack(&Vec::from_iter(all.iter().map(|grid| grid.bounds().1.map(|it| it + 1))), 1.1);
    for (at, (grid, origin)) in all.iter().zip(origins).enumerate() {
        let (corner, size) = grid.bounds();
        let moved = |cell: &Square| [0, 1].map(|axis| cell[axis] - corner[axis] + origin[axis]);
        layout.cells.extend(grid.cells.iter().map(|(&room, cell)| (room, moved(cell))));
        layout.wrapping.extend(links.iter().filter(|&&link| grid.wraps(link)));
        let wraps = grid.period.map(|length| length > 0);
        layout.regions.push(Region { origin, size, wraps, is_remainder: at == remainder });
    }
    layout
}

/// Steps from a cell, the nearest first.
fn nearby() -> Vec<Square> {
    let reach = || -FURTHEST..=FURTHEST;
    let mut steps: Vec<Square> = reach().flat_map(|x| reach().map(move |y| [x, y])).collect();
    steps.sort_by_key(|&[x, y]| (x * x + y * y, -x, -y));
    steps
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn placed(links: &[(u8, Option<Edge>, u8)]) -> BTreeMap<u8, Square> {
        let rooms = BTreeSet::from_iter(links.iter().flat_map(|link| [link.0, link.2]));
        let links = links.iter().map(|&(from, edge, to)| Link { from, to, edge }).collect();
        arrange(rooms.into_iter(), &links).cells
    }

    #[test]
    fn edges_give_directions_and_a_door_leads_to_a_free_cell() {
        let links = [(1, Some(Edge::North), 2), (3, Some(Edge::West), 2), (1, None, 4)];
        assert_eq!(placed(&links), [(1, [0, 1]), (2, [0, 0]), (3, [1, 0]), (4, [1, 1])].into());
    }

    #[test]
    fn a_way_that_goes_both_ways_wins_a_cell() {
        let east = Some(Edge::East);
        let places = placed(&[(1, east, 2), (1, east, 3), (3, Some(Edge::West), 1)]);
        assert_eq!(places[&3], [places[&1][0] + 1, places[&1][1]]);
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(64))]

        #[test]
        fn no_two_rooms_share_a_cell(
            links in prop::collection::vec(
                (0..40_u8, prop::option::of(prop::sample::select(&Edge::ALL[..])), 0..40_u8),
                0..120,
            ),
        ) {
            let back = links.iter().step_by(2).map(|&(from, edge, to)| (to, edge.map(Edge::opposite), from));
            let places = placed(&Vec::from_iter(back.chain(links.iter().copied())));
            prop_assert!(links.iter().all(|link| places.contains_key(&link.0)));
            prop_assert!(places.values().all(|&[x, y]| x >= 0 && y >= 0));
            prop_assert_eq!(BTreeSet::from_iter(places.values()).len(), places.len());
        }
    }
}
