//! Where each room goes on the map's grid.

use std::collections::{BTreeMap, BTreeSet};

use daventry_analysis::Edge;

use crate::rooms::Room;

/// A room that more than this many lead to, such as one for dying, is placed last.
const MOST_DOORS: usize = 6;
/// How far from its door a room may be put.
const FURTHEST: i32 = 6;

/// A column and a row.
pub(super) type Square = (i32, i32);
/// Rooms whose places beside each other are settled.
type Cluster = BTreeMap<u8, Square>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    from: u8,
    to: u8,
    edge: Option<Edge>,
}

/// Rooms that meet at a screen edge lie that way round, as far as the game's world is flat. Those
/// joined in other ways lie near each other.
pub(super) fn place(rooms: &BTreeMap<u8, Room>, first: Option<u8>) -> BTreeMap<u8, Square> {
    let exits = rooms.iter().flat_map(|(&from, room)| {
        room.exits.iter().map(move |exit| Link { from, to: exit.to, edge: exit.cause.edge })
    });
    let links: BTreeSet<Link> = exits.filter(|link| rooms.contains_key(&link.to)).collect();
    let mut clusters: Vec<Cluster> = rooms.keys().map(|&room| [(room, (0, 0))].into()).collect();
    let mut ordered = Vec::from_iter(links.iter().copied());
    ordered.sort_by_key(|&link| (link.edge.is_none(), !is_mutual(link, &links)));
    for link in ordered.iter().filter(|link| link.edge.is_some()) {
        join(&mut clusters, *link, link.edge.map(Edge::step));
    }
    let nearby = nearby();
    ordered.sort_by_cached_key(|&link| {
        let sources = links.iter().filter(|other| other.to == link.to).map(|other| other.from);
        !is_mutual(link, &links) && BTreeSet::from_iter(sources).len() > MOST_DOORS
    });
    for link in ordered {
        join(&mut clusters, link, nearby.iter().copied());
    }
    let has_first = |cluster: &Cluster| first.is_some_and(|room| cluster.contains_key(&room));
    clusters.sort_by_key(|cluster| (!has_first(cluster), std::cmp::Reverse(cluster.len())));
    shelve(&clusters)
}

fn is_mutual(link: Link, links: &BTreeSet<Link>) -> bool {
    let edge = link.edge.map(|edge| Edge::ALL[(edge as usize + 2) % 4]);
    links.contains(&Link { from: link.to, to: link.from, edge })
}

/// Steps from a cell, the nearest first.
fn nearby() -> Vec<Square> {
    let reach = || -FURTHEST..=FURTHEST;
    let mut steps: Vec<Square> = reach().flat_map(|x| reach().map(move |y| (x, y))).collect();
    steps.sort_by_key(|&(x, y)| (x * x + y * y, -x, -y));
    steps
}

/// Makes one cluster of two, with the link's end at the first step from its start that fits.
fn join(clusters: &mut Vec<Cluster>, link: Link, steps: impl IntoIterator<Item = Square>) {
    let find = |room| clusters.iter().position(|cluster| cluster.contains_key(&room));
    let (Some(fixed), Some(moving)) = (find(link.from), find(link.to)) else { return };
    if fixed == moving {
        return;
    }
    let (from, to) = (clusters[fixed][&link.from], clusters[moving][&link.to]);
    let taken: BTreeSet<Square> = clusters[fixed].values().copied().collect();
    let mut shifts = steps.into_iter().map(|(x, y)| (from.0 + x - to.0, from.1 + y - to.1));
    let fits =
        |&shift: &Square| shifted(&clusters[moving], shift).all(|(_, at)| !taken.contains(&at));
    if let Some(shift) = shifts.find(fits) {
        let moved: Cluster = shifted(&clusters[moving], shift).collect();
        clusters[fixed].extend(moved);
        clusters.remove(moving);
    }
}

fn shifted(cluster: &Cluster, (dx, dy): Square) -> impl Iterator<Item = (u8, Square)> {
    cluster.iter().map(move |(&room, &(x, y))| (room, (x + dx, y + dy)))
}

/// The top left cell, and the size.
fn bounds(cluster: &Cluster) -> (Square, Square) {
    let range = |axis: fn(&Square) -> i32| {
        let least = cluster.values().map(axis).min().unwrap_or(0);
        (least, cluster.values().map(axis).max().unwrap_or(0) + 1 - least)
    };
    let ((left, width), (top, height)) = (range(|cell| cell.0), range(|cell| cell.1));
    ((left, top), (width, height))
}

/// Sets clusters out like words on a page, a cell apart. Rooms that stand alone need no gaps.
fn shelve(clusters: &[Cluster]) -> BTreeMap<u8, Square> {
    let sizes = || clusters.iter().map(|cluster| bounds(cluster).1);
    let area: i32 = sizes().map(|(width, height)| width * height).sum();
    let page = sizes().map(|size| size.0).max().unwrap_or(0).max(area.isqrt() + 1);
    let (mut places, mut x, mut y, mut bottom) = (BTreeMap::new(), 0, 0, 0);
    let mut gap = 0;
    for cluster in clusters {
        let ((left, top), (width, height)) = bounds(cluster);
        x += gap;
        if x + width > page {
            (x, y) = (0, bottom + gap);
        }
        places.extend(shifted(cluster, (x - left, y - top)));
        (x, bottom, gap) = (x + width, bottom.max(y + height), i32::from(cluster.len() > 1));
    }
    places
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rooms::Exit;
    use daventry_analysis::Cause;

    fn placed(links: &[(u8, Option<Edge>, u8)]) -> BTreeMap<u8, Square> {
        let mut rooms = BTreeMap::<u8, Room>::new();
        for &(from, edge, to) in links {
            rooms.entry(to).or_default();
            rooms
                .entry(from)
                .or_default()
                .exits
                .insert(Exit { to, cause: Cause { edge, said: None } });
        }
        place(&rooms, None)
    }

    #[test]
    fn edges_give_directions_and_a_door_leads_to_a_free_cell() {
        let links = [(1, Some(Edge::North), 2), (3, Some(Edge::West), 2), (1, None, 4)];
        assert_eq!(placed(&links), [(1, (0, 1)), (2, (0, 0)), (3, (1, 0)), (4, (1, 1))].into());
    }

    #[test]
    fn a_way_that_goes_both_ways_wins_a_cell() {
        let east = Some(Edge::East);
        let places = placed(&[(1, east, 2), (1, east, 3), (3, Some(Edge::West), 1)]);
        assert_eq!(places[&3], (places[&1].0 + 1, places[&1].1));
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
            let places = placed(&links);
            prop_assert!(links.iter().all(|link| places.contains_key(&link.0)));
            prop_assert!(places.values().all(|&(x, y)| x >= 0 && y >= 0));
            prop_assert_eq!(BTreeSet::from_iter(places.values()).len(), places.len());
        }
    }
}
