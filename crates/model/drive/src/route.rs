//! The cheapest way to a place, by the engine's own steps.

use std::collections::BinaryHeap;

use daventry_engine::{WalkRules, WalkStep};
use daventry_formats::picture::{HEIGHT, WIDTH};
use daventry_formats::{Area, Direction, Point};

/// A diagonal step takes no longer, but should not be taken for nothing.
pub(crate) const STRAIGHT_COST: u32 = 10;
const DIAGONAL_COST: u32 = 11;

/// One step of a route.
#[derive(Debug, Clone, Copy)]
pub struct Leg {
    pub from: Point,
    pub direction: Direction,
    pub walk_step: WalkStep,
}

/// The steps that ego can take: as the engine says now, or as they were surveyed.
pub(crate) trait Ground {
    fn step_size(&self) -> u8;
    fn walk_step(&self, from: Point, direction: Direction) -> Option<WalkStep>;
}

impl Ground for WalkRules<'_> {
    fn step_size(&self) -> u8 {
        WalkRules::step_size(self).max(1)
    }

    fn walk_step(&self, from: Point, direction: Direction) -> Option<WalkStep> {
        WalkRules::walk_step(self, from, direction)
    }
}

#[inline]
pub(crate) fn index((x, y): Point) -> Option<usize> {
    Area::PICTURE.contains((x, y)).then(|| y as usize * WIDTH + x as usize)
}

pub(crate) fn directions() -> impl Iterator<Item = Direction> {
    (1..=8).map(Direction::from_number)
}

/// The distance along the axis on which two places are further apart.
pub(crate) fn distance(one: Point, other: Point) -> u16 {
    one.0.abs_diff(other.0).max(one.1.abs_diff(other.1))
}

/// A* over the places of the picture. No step of it touches an edge.
pub(crate) struct Search<'a, G> {
    ground: &'a G,
    start: Point,
    target: Area,
    /// What each step that is still to go adds to an estimate.
    cost_ahead: u32,
    /// For each place, the cost of the cheapest way yet found into it, and its last step.
    costs: Vec<u32>,
    arrivals: Vec<Direction>,
    frontier: BinaryHeap<Candidate>,
}

/// By estimate of the whole way; among equals, the one furthest along. It is one number, as
/// comparing these takes much of a search's time.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate(u64);

impl Candidate {
    /// It may lie outside the picture, as no other place does.
    const START: Self = Self(u64::MAX);

    /// `ahead` is what the rest of the way is taken to cost.
    fn new(cost: u32, ahead: u16, (x, y): Point) -> Self {
        let estimate = cost.saturating_add(ahead.into());
        let place = u64::from(x as u8) << 8 | u64::from(y as u8);
        Self(u64::from(!estimate) << 32 | u64::from(!ahead) << 16 | place)
    }

    fn reached(self, start: Point) -> (Point, u32) {
        let (estimate, ahead) = (!(self.0 >> 32) as u32, !(self.0 >> 16) as u16);
        let place = (((self.0 >> 8) as u8).into(), (self.0 as u8).into());
        (if self == Self::START { start } else { place }, estimate - u32::from(ahead))
    }
}

impl<'a, G: Ground> Search<'a, G> {
    pub fn new(ground: &'a G, start: Point, target: Area) -> Self {
        let mut costs = vec![u32::MAX; WIDTH * HEIGHT];
        index(start).into_iter().for_each(|at| costs[at] = 0);
        let frontier = BinaryHeap::from([Candidate::START]);
        let arrivals = vec![Direction::Still; WIDTH * HEIGHT];
        Self { ground, start, target, cost_ahead: STRAIGHT_COST, costs, arrivals, frontier }
    }

    /// It looks at far fewer places, and its way may be a little longer than the shortest.
    pub fn hasty(self) -> Self {
        Self { cost_ahead: 2 * STRAIGHT_COST, ..self }
    }

    /// The most promising place that has not been given yet, with the cost of the way there.
    pub fn next(&mut self) -> Option<(Point, u32)> {
        loop {
            let (place, cost) = self.frontier.pop()?.reached(self.start);
            let Some(best) = index(place).map(|at| &mut self.costs[at]) else {
                return Some((place, cost));
            };
            if cost <= *best {
                // A hasty search would come back to most places by a cheaper way.
                if self.cost_ahead > STRAIGHT_COST {
                    *best = 0;
                }
                return Some((place, cost));
            }
        }
    }

    /// Goes on from a place. `toll` gives what a step costs beyond its length, or `None` to bar it.
    #[inline]
    pub fn expand(&mut self, reached: (Point, u32), toll: impl FnMut(WalkStep) -> Option<u32>) {
        self.expand_on(self.ground, reached, toll, |_| {});
    }

    /// The same where the ground depends on the way there. `taken` hears of each best step so far.
    #[inline]
    pub fn expand_on(
        &mut self,
        ground: &impl Ground,
        (from, cost): (Point, u32),
        mut toll: impl FnMut(WalkStep) -> Option<u32>,
        mut taken: impl FnMut(Leg),
    ) {
        let size = ground.step_size();
        for direction in directions() {
            let (dx, dy) = direction.delta();
            let to = (from.0 + dx * i16::from(size), from.1 + dy * i16::from(size));
            let cost =
                cost.saturating_add(if dx * dy == 0 { STRAIGHT_COST } else { DIAGONAL_COST });
            // Asking the engine is the slow part, so a step that could be no better is not asked about.
            let Some(at) = index(to).filter(|&at| cost < self.costs[at]) else { continue };
            let walk_step =
                ground.walk_step(from, direction).filter(|it| it.to == to && !it.touches_edge);
            let Some((walk_step, toll)) = walk_step.and_then(|it| Some((it, toll(it)?))) else {
                continue;
            };
            let cost = cost.saturating_add(toll);
            if cost < self.costs[at] {
                (self.costs[at], self.arrivals[at]) = (cost, direction);
                taken(Leg { from, direction, walk_step });
                let steps_left = u32::from(distance(to, self.target.nearest(to))) / u32::from(size);
                let ahead = u16::try_from(self.cost_ahead * steps_left).unwrap_or(u16::MAX);
                self.frontier.push(Candidate::new(cost, ahead, to));
            }
        }
    }

    /// The last step of the way to a place.
    pub fn arrival(&self, at: Point) -> Option<Leg> {
        let direction = self.arrivals[index(at).filter(|_| at != self.start)?];
        let ((dx, dy), size) = (direction.delta(), i16::from(self.ground.step_size()));
        let from = (at.0 - dx * size, at.1 - dy * size);
        Some(Leg { from, direction, walk_step: self.ground.walk_step(from, direction)? })
    }

    /// Last first.
    pub fn legs_to(&self, end: Point) -> impl Iterator<Item = Leg> {
        std::iter::successors(self.arrival(end), |leg| self.arrival(leg.from))
    }
}
