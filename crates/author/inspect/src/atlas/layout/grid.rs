//! Rooms that meet at the edges of the screen, as grids. A grid may wrap round.

use std::collections::{BTreeMap, BTreeSet};

use daventry_analysis::Edge;

use super::{Link, Square};

/// How many widths, and how many heights, are tried for a grid that wraps.
const MOST_PERIODS: usize = 3;

/// Rooms whose places beside each other are settled.
#[derive(Debug, Clone)]
pub(super) struct Grid {
    pub cells: BTreeMap<u8, Square>,
    /// After how many columns and rows it comes round again, or 0.
    pub period: Square,
}

impl Grid {
    pub fn has(&self, room: u8) -> bool {
        self.cells.contains_key(&room)
    }

    /// The top left cell, and the size.
    pub fn bounds(&self) -> (Square, Square) {
        let range = |axis: usize| {
            let least = self.cells.values().map(|cell| cell[axis]).min().unwrap_or(0);
            (least, self.cells.values().map(|cell| cell[axis]).max().unwrap_or(0) + 1 - least)
        };
        let ((left, width), (top, height)) = (range(0), range(1));
        ([left, top], [width, height])
    }

    fn folded(&self, cell: Square) -> Square {
        [0, 1].map(|axis| cell[axis].checked_rem_euclid(self.period[axis]).unwrap_or(cell[axis]))
    }

    /// How far the end of a link lies from the cell that its edge points to.
    fn error(&self, link: Link) -> Option<Square> {
        let (from, to, step) =
            (self.cells.get(&link.from)?, self.cells.get(&link.to)?, link.step()?);
        Some([0, 1].map(|axis| to[axis] - from[axis] - step[axis]))
    }

    fn honours(&self, link: Link) -> bool {
        self.error(link).is_some_and(|error| self.folded(error) == [0, 0])
    }

    /// Whether a link leaves by one side of the grid and comes in at the other.
    pub fn wraps(&self, link: Link) -> bool {
        self.honours(link) && self.error(link) != Some([0, 0])
    }

    /// Opens the grid out where the fewest links cross. If none does, it does not wrap that way.
    fn cut(&mut self, links: &[Link]) {
        for axis in [0, 1] {
            let turned = |by: i32| {
                let mut grid = self.clone();
                for cell in grid.cells.values_mut() {
                    cell[axis] = (cell[axis] + by).rem_euclid(self.period[axis]);
                }
                let crosses = |link: &&Link| {
                    grid.wraps(**link) && grid.error(**link).is_some_and(|error| error[axis] != 0)
                };
                let count = links.iter().filter(crosses).count();
                if count == 0 {
                    grid.period[axis] = 0;
                }
                let lowest = grid.cells.values().next().map(|cell| cell[axis]);
                ((count, lowest), grid)
            };
            if let Some((_, grid)) = (0..self.period[axis]).map(turned).min_by_key(|it| it.0) {
                *self = grid;
            }
        }
    }
}

/// Makes one grid of two, with the link's end at the first step from its start that fits.
pub(super) fn join(grids: &mut Vec<Grid>, link: Link, steps: impl IntoIterator<Item = Square>) {
    let find = |room| grids.iter().position(|grid| grid.has(room));
    let (Some(fixed), Some(moving)) = (find(link.from), find(link.to)) else { return };
    if fixed == moving {
        return;
    }
    let (from, to) = (grids[fixed].cells[&link.from], grids[moving].cells[&link.to]);
    let taken = BTreeSet::from_iter(grids[fixed].cells.values().copied());
    let moved = |step: Square| {
        let shifted = |(&room, cell): (&u8, &Square)| {
            let cell =
                grids[fixed].folded([0, 1].map(|it| cell[it] + from[it] + step[it] - to[it]));
            (!taken.contains(&cell)).then_some((room, cell))
        };
        grids[moving].cells.iter().map(shifted).collect::<Option<Vec<_>>>()
    };
    if let Some(cells) = steps.into_iter().find_map(moved) {
        grids[fixed].cells.extend(cells);
        grids.remove(moving);
    }
}

/// Every room is in one of the grids, perhaps alone.
pub(super) fn grids(rooms: impl Iterator<Item = u8>, links: &BTreeSet<Link>) -> Vec<Grid> {
    let edges = Edges::of(links);
    let flat = edges.assemble(rooms, [0, 0]);
    flat.into_iter().flat_map(|grid| edges.wrapped(grid)).collect()
}

struct Edges<'a> {
    all: &'a BTreeSet<Link>,
    /// The links by an edge, the surest first.
    ranked: Vec<Link>,
}

impl<'a> Edges<'a> {
    fn of(all: &'a BTreeSet<Link>) -> Self {
        let mut ranked = Vec::from_iter(all.iter().copied().filter(|link| link.edge.is_some()));
        let edges = Self { all, ranked: Vec::new() };
        ranked.sort_by_cached_key(|&link| {
            (!link.is_mutual(all), !edges.closes_square(link), !edges.is_sole(link))
        });
        Self { ranked, ..edges }
    }

    fn beyond(&self, from: u8, edge: Option<Edge>) -> impl Iterator<Item = u8> {
        let from_here = Link { from, to: 0, edge: None }..;
        let links = self.all.range(from_here).take_while(move |link| link.from == from);
        links.filter(move |link| link.edge == edge).map(|link| link.to)
    }

    /// Whether going round by two other rooms ends in the same place.
    fn closes_square(&self, link: Link) -> bool {
        let is_across =
            |side: &Edge| link.edge.is_some_and(|it| it != *side && it != side.opposite());
        Edge::ALL.into_iter().filter(is_across).any(|side| {
            let mut corners =
                self.beyond(link.from, Some(side)).flat_map(|it| self.beyond(it, link.edge));
            corners.any(|corner| self.beyond(link.to, Some(side)).any(|it| it == corner))
        })
    }

    /// Whether no other room claims either side of the edge.
    fn is_sole(&self, link: Link) -> bool {
        self.beyond(link.from, link.edge).count() == 1
            && self.beyond(link.to, link.edge.map(Edge::opposite)).all(|it| it == link.from)
    }

    fn assemble(&self, rooms: impl Iterator<Item = u8>, period: Square) -> Vec<Grid> {
        let alone = |room| Grid { cells: [(room, [0, 0])].into(), period };
        let mut grids = Vec::from_iter(rooms.map(alone));
        for &link in &self.ranked {
            // A doubtful link may place a room, but not a whole region.
            let is_alone = |room| grids.iter().any(|grid| grid.has(room) && grid.cells.len() == 1);
            if link.is_mutual(self.all)
                || self.closes_square(link)
                || is_alone(link.from)
                || is_alone(link.to)
            {
                join(&mut grids, link, link.step());
            }
        }
        grids
    }

    /// Folds a grid by the width and height that make most of its links true, if any do.
    fn wrapped(&self, flat: Grid) -> Vec<Grid> {
        let is_inside = |link: &Link| flat.has(link.from) && flat.has(link.to);
        let inside = Vec::from_iter(self.ranked.iter().copied().filter(is_inside));
        let mutual = Vec::from_iter(inside.iter().copied().filter(|link| link.is_mutual(self.all)));
        let periods = |axis: usize| {
            let errors = mutual.iter().filter_map(|&link| flat.error(link));
            let lengths = BTreeSet::from_iter(errors.map(|error| error[axis].abs()));
            let lengths = lengths.into_iter().filter(|&length| length >= 2).take(MOST_PERIODS);
            Vec::from_iter([0].into_iter().chain(lengths))
        };
        let score = |grids: &[Grid]| {
            mutual.iter().filter(|&&link| grids.iter().any(|grid| grid.honours(link))).count()
        };
        let mut best = vec![flat.clone()];
        for width in periods(0) {
            for height in periods(1).into_iter().filter(|&height| width + height > 0) {
                let folded = self.assemble(flat.cells.keys().copied(), [width, height]);
                if score(&folded) > score(&best) {
                    best = folded;
                }
            }
        }
        best.iter_mut().for_each(|grid| grid.cut(&inside));
        best
    }
}
