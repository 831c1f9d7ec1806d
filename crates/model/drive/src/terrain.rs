//! Everywhere that ego can walk to from one place, surveyed once by the engine's own rules.

use std::collections::VecDeque;
use std::hash::Hasher;
use std::ops::BitOr;
use std::sync::Arc;

use daventry_engine::{WalkRules, WalkStep};
use daventry_formats::picture::{HEIGHT, WIDTH};
use daventry_formats::{Area, Direction, Point};
use rustc_hash::{FxHashMap, FxHasher};

use crate::route::{Ground, Leg, STRAIGHT_COST, Search, directions, distance, index};

/// Each takes about 80 KiB.
const MOST_KEPT: usize = 1000;
/// Ego is off a line that it stands on within this many pixels.
const LINE_WIDTH: u16 = 8;

/// What a place is like: the edges that a step from it touches, and what ego stands on there.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Marks(u8);

impl Marks {
    pub const NONE: Self = Self(0);
    /// In the order of v2's values, from 1.
    pub const EDGES: [Self; 4] = [Self(1), Self(2), Self(4), Self(8)];
    pub const SIGNAL: Self = Self(16);
    pub const WATER: Self = Self(32);
    const REACHED: Self = Self(64);
    /// No signal line lies on the way there.
    pub(crate) const FREE: Self = Self(128);

    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn when(self, holds: bool) -> Self {
        if holds { self } else { Self::NONE }
    }

    /// The edge that v2 has this value for.
    pub fn edge(number: u8) -> Self {
        Self::EDGES.get(usize::from(number).wrapping_sub(1)).copied().unwrap_or_default()
    }

    /// An edge if there is one, or else the signal or the water.
    pub fn first(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    /// The way over its edge.
    pub fn exit(self) -> Option<Direction> {
        let edge = Self::EDGES.iter().position(|&edge| self.contains(edge))?;
        Some(Direction::from_number(2 * edge as u8 + 1))
    }
}

impl BitOr for Marks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

pub struct Terrain {
    /// For each place, a bit for each direction in which ego can step.
    steps: Vec<u8>,
    /// And for each of those steps that ends on a signal line. Ego is wider from the side.
    signals: Vec<u8>,
    marks: Vec<Marks>,
    step_size: u8,
    /// Each unbroken stretch of edge, signal line or water, with its mark.
    pub patches: Vec<(Marks, Area)>,
    pub bounds: Area,
}

impl Ground for Terrain {
    fn step_size(&self) -> u8 {
        self.step_size
    }

    #[inline]
    fn walk_step(&self, from: Point, direction: Direction) -> Option<WalkStep> {
        let (at, bit) = (index(from)?, 1 << direction.number().checked_sub(1)?);
        let to = (self.steps[at] & bit != 0).then(|| self.after(from, direction))?;
        let on_water = self.marks[index(to)?].contains(Marks::WATER);
        let on_signal = self.signals[at] & bit != 0;
        Some(WalkStep { to, touches_edge: false, on_water, on_signal })
    }
}

impl Terrain {
    pub(crate) fn survey(walk_rules: &WalkRules<'_>, start: Point) -> Self {
        let mut terrain = Self {
            steps: vec![0; WIDTH * HEIGHT],
            signals: vec![0; WIDTH * HEIGHT],
            marks: vec![Marks::NONE; WIDTH * HEIGHT],
            step_size: Ground::step_size(walk_rules),
            patches: Vec::new(),
            bounds: Area::around(start, 0),
        };
        let Some(first) = index(start) else { return terrain };
        terrain.marks[first] = Marks::REACHED | Marks::FREE;
        // All that is free is taken from the back before anything is from the front.
        let mut pending = VecDeque::from([(start, first)]);
        // For each place, ego's shape in the last step into it, whether that could be taken, and
        // whether it met a signal line.
        let mut tried = vec![None; WIDTH * HEIGHT];
        let shapes: Vec<_> = directions().map(|it| walk_rules.shape(it)).collect();
        while let Some((from, at)) = pending.pop_back() {
            let is_free = terrain.marks[at].contains(Marks::FREE);
            for direction in directions() {
                let number = direction.number();
                let ahead =
                    index(terrain.after(from, direction)).zip(shapes[usize::from(number - 1)]);
                if let Some((to, shape)) = ahead
                    && let Some((_, is_open, on_signal)) =
                        tried[to].filter(|it: &(_, bool, bool)| it.0 == shape)
                {
                    terrain.steps[at] |= u8::from(is_open) << (number - 1);
                    terrain.signals[at] |= u8::from(on_signal) << (number - 1);
                    continue;
                }
                let walk_step = walk_rules.walk_step(from, direction);
                if let Some((to, shape)) = ahead.filter(|_| {
                    walk_step.is_none_or(|it| {
                        !it.touches_edge && it.to == terrain.after(from, direction)
                    })
                }) {
                    let on_signal = walk_step.is_some_and(|it| it.on_signal);
                    tried[to] = Some((shape, walk_step.is_some(), on_signal));
                }
                let Some(walk_step) = walk_step else { continue };
                if walk_step.touches_edge {
                    terrain.marks[at] =
                        terrain.marks[at] | Marks::edge(number.div_ceil(2)).when(number % 2 == 1);
                    continue;
                }
                let Some(to) =
                    index(walk_step.to).filter(|_| walk_step.to == terrain.after(from, direction))
                else {
                    continue;
                };
                terrain.steps[at] |= 1 << (number - 1);
                terrain.signals[at] |= u8::from(walk_step.on_signal) << (number - 1);
                let mut marks =
                    Marks::SIGNAL.when(walk_step.on_signal) | Marks::WATER.when(walk_step.on_water);
                if !terrain.marks[to].contains(Marks::REACHED) {
                    terrain.bounds = terrain.bounds.grown_to(walk_step.to);
                    if is_free && !walk_step.on_signal {
                        marks = marks | Marks::FREE;
                        pending.push_back((walk_step.to, to));
                    } else {
                        pending.push_front((walk_step.to, to));
                    }
                }
                terrain.marks[to] = terrain.marks[to] | marks | Marks::REACHED;
            }
        }
        let marks = Marks::EDGES.into_iter().chain([Marks::SIGNAL, Marks::WATER]);
        marks.for_each(|mark| terrain.find_patches(mark));
        terrain
    }

    fn find_patches(&mut self, mark: Marks) {
        let mut unseen: Vec<bool> = self.marks.iter().map(|marks| marks.contains(mark)).collect();
        let mut next = 0;
        while let Some(skipped) = unseen[next..].iter().position(|&is_unseen| is_unseen) {
            next += skipped;
            unseen[next] = false;
            let start = ((next % WIDTH) as i16, (next / WIDTH) as i16);
            let (mut area, mut pending) = (Area::around(start, 0), vec![start]);
            while let Some(from) = pending.pop() {
                area = area.grown_to(from);
                for to in directions().map(|direction| self.after(from, direction)) {
                    if index(to).is_some_and(|at| std::mem::take(&mut unseen[at])) {
                        pending.push(to);
                    }
                }
            }
            self.patches.push((mark, area));
        }
    }

    #[inline]
    pub fn after(&self, (x, y): Point, direction: Direction) -> Point {
        let ((dx, dy), size) = (direction.delta(), i16::from(self.step_size));
        (x + dx * size, y + dy * size)
    }

    /// Whether ego can get there, and it has all of these marks.
    #[inline]
    pub fn has(&self, point: Point, marks: Marks) -> bool {
        index(point).is_some_and(|at| self.marks[at].contains(marks | Marks::REACHED))
    }

    pub fn places(&self, area: Area, marks: Marks) -> impl Iterator<Item = Point> {
        let points = area.intersection(self.bounds).into_iter().flat_map(Area::points);
        points.filter(move |&point| self.has(point, marks))
    }

    /// The bounds of the places that ego can walk to from one without stepping on to a signal line,
    /// and how many they are. A line that kills cuts a room in two as a wall does.
    pub fn region(&self, start: Point) -> (Area, usize) {
        let mut seen = vec![false; WIDTH * HEIGHT];
        let (mut bounds, mut count, mut pending) = (Area::around(start, 0), 1, vec![start]);
        while let Some(from) = pending.pop() {
            let is_on_line = self.has(from, Marks::SIGNAL);
            for walk_step in directions().filter_map(|direction| self.walk_step(from, direction)) {
                let is_open = !walk_step.on_signal
                    || is_on_line && distance(start, walk_step.to) < LINE_WIDTH;
                if is_open
                    && index(walk_step.to).is_some_and(|at| !std::mem::replace(&mut seen[at], true))
                {
                    (bounds, count) = (bounds.grown_to(walk_step.to), count + 1);
                    pending.push(walk_step.to);
                }
            }
        }
        (bounds, count)
    }

    /// The legs straight to a place, last first, if `is_free` lets each of them be taken.
    pub fn straight_route(
        &self,
        mut from: Point,
        end: Point,
        mut is_free: impl FnMut(WalkStep) -> bool,
    ) -> Option<Vec<Leg>> {
        let mut route = Vec::new();
        while from != end {
            let direction = Direction::towards(end.0 - from.0, end.1 - from.1);
            let walk_step =
                self.walk_step(from, direction).filter(|_| route.len() < WIDTH + HEIGHT)?;
            route.push(is_free(walk_step).then_some(Leg { from, direction, walk_step })?);
            from = walk_step.to;
        }
        route.reverse();
        Some(route)
    }

    /// The legs to a near place in an area that will do, last first. `toll` gives what a step
    /// costs beyond its length, in steps, or `None` to bar it.
    pub fn route(
        &self,
        start: Point,
        target: Area,
        mut will_do: impl FnMut(Point) -> bool,
        mut toll: impl FnMut(WalkStep) -> Option<u32>,
    ) -> Option<Vec<Leg>> {
        let mut search = Search::new(self, start, target).hasty();
        while let Some(reached @ (place, _)) = search.next() {
            if target.contains(place) && will_do(place) {
                return Some(search.legs_to(place).collect());
            }
            search.expand(reached, |walk_step| Some(STRAIGHT_COST * toll(walk_step)?));
        }
        None
    }
}

/// The terrains surveyed so far. Surveying takes as long as thousands of cycles.
#[derive(Clone, Default)]
pub struct Terrains {
    by_ground: FxHashMap<u64, Vec<Arc<Terrain>>>,
    count: usize,
}

impl Terrains {
    /// Also says whether it had to be surveyed.
    pub fn at(&mut self, walk_rules: &WalkRules<'_>, start: Point) -> (Arc<Terrain>, bool) {
        let mut hasher = FxHasher::default();
        walk_rules.hash_ground(&mut hasher);
        let ground = hasher.finish();
        let mut kept = self.by_ground.get(&ground).into_iter().flatten();
        if let Some(terrain) = kept.find(|terrain| terrain.has(start, Marks::NONE)) {
            return (Arc::clone(terrain), false);
        }
        let terrain = Arc::new(Terrain::survey(walk_rules, start));
        self.keep(ground, &terrain);
        (terrain, true)
    }

    fn keep(&mut self, ground: u64, terrain: &Arc<Terrain>) {
        if self.count == MOST_KEPT {
            (self.by_ground, self.count) = Default::default();
        }
        let kept = self.by_ground.entry(ground).or_default();
        if kept.iter().all(|other| other.steps != terrain.steps) {
            kept.push(Arc::clone(terrain));
            self.count += 1;
        }
    }
}
