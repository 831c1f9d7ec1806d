//! A safe way to a click, found by taking each step on a copy of the game. Control lines do not say
//! which of them kill, and logics add boxes of their own.

use std::rc::Rc;

use daventry_engine::{Machine, WalkStep};
use daventry_formats::{Area, Direction, EGO, Flag, Point};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Approach;
use super::click::Click;
use super::trial::{AFTER_CHANGE, Bearing, Trial, Verdict};
use crate::goal::Goal;
use crate::route::{Leg, STRAIGHT_COST, Search};
use crate::survival::keeps_control;
use crate::walker::press;
use crate::{Drive, Driver, PATIENCE, Walker};

/// Each takes four cycles, so this bounds the time that a click takes.
const MOST_PLACES: usize = 12_000;
const MOST_TRIALS: usize = 28;
/// For stepping on or off water or a signal line, where a game may act later than is looked ahead.
const CHANGE_OF_FOOTING: u32 = 6 * STRAIGHT_COST;
/// Ways out that are this near to each other are taken to come out the same, and so are events.
const ALIKE_EXITS: i16 = 4;
const ALIKE_EVENTS: i16 = 24;

/// Where a walk could end.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub place: Point,
    /// It leads out of the room.
    pub leaves: bool,
    /// The step from there on to the edge.
    exit: Option<Leg>,
    /// How the game answers a step on to it, if it does.
    event: Option<Bearing>,
}

struct Detours<'a> {
    machine: &'a Machine,
    click: &'a Click,
    start: Bearing,
    /// The last step into each place that has been reached.
    arrivals: FxHashMap<Point, Leg>,
    ends: Vec<End>,
    /// Whether the player can live on in each of ego's other views.
    views: FxHashMap<Option<u8>, bool>,
    tried: FxHashSet<(Option<Bearing>, bool, i16, Point)>,
}

/// The safe walk that ends nearest to the click, which may be no walk at all.
pub(super) fn find(machine: &Machine, click: &Click) -> (Walker, End) {
    let mut driver = Driver::new(machine.clone(), ());
    // The moment at which a walker takes its first step.
    driver.tick_until(PATIENCE, |it| is_ready(&it.machine));
    let first = driver.machine.position(EGO).unwrap_or_default();
    let (arrivals, ends, views, tried) = Default::default();
    let start = Bearing::of(machine);
    let mut detours = Detours { machine, click, start, arrivals, ends, views, tried };
    let stay = End { place: first, leaves: false, exit: None, event: None };
    let found = detours.search(driver.machine, first).or_else(|| detours.nearest());
    found.unwrap_or_else(|| (detours.walker(stay), stay))
}

impl Detours<'_> {
    /// Ends early if there is a safe way to the very place.
    fn search(&mut self, start: Machine, first: Point) -> Option<(Walker, End)> {
        let ground = start.walk_rules();
        let mut search = Search::new(&ground, first, Area::around(self.click.place, 0));
        let mut frontier = FxHashMap::<Point, (Rc<Machine>, Leg)>::default();
        for _ in 0..MOST_PLACES {
            let reached @ (place, _) = search.next()?;
            let machine = match frontier.remove(&place) {
                None if place == first => start.clone(),
                None => continue,
                Some((before, leg)) => {
                    let machine = step(Rc::unwrap_or_clone(before), leg.direction);
                    if machine.position(EGO) != Some(place) && Bearing::of(&machine) == self.start {
                        continue;
                    }
                    self.arrivals.insert(place, leg);
                    machine
                }
            };
            let (event, known) = (self.event_at(&machine), self.ends.len());
            let leaves = event.is_some_and(|it| it.room != self.start.room);
            self.ends.push(End { place, leaves, exit: None, event });
            if event.is_none() || place == first {
                let machine = Rc::new(machine);
                let walk_rules = machine.walk_rules();
                let exit = Goal { place, exit: self.click.exit }.way_out(&walk_rules, place);
                if exit.is_some_and(|leg| self.click.is_way_out(&leg)) {
                    self.ends.push(End { place, leaves: true, exit, event: None });
                }
                let footing = (machine.flag(Flag::ON_WATER), machine.flag(Flag::ON_SIGNAL));
                let toll = |it: WalkStep| {
                    Some(if (it.on_water, it.on_signal) == footing { 0 } else { CHANGE_OF_FOOTING })
                };
                search.expand_on(&walk_rules, reached, toll, |leg| {
                    frontier.insert(leg.walk_step.to, (Rc::clone(&machine), leg));
                });
            }
            let exact = self.ends[known..].iter().find(|end| self.shortfall(end) == (false, 0));
            if let Some(found) = exact.copied().and_then(|end| self.try_out(end)) {
                return Some(found);
            }
        }
        None
    }

    /// What the game does within two cycles, if ego stops here.
    fn event_at(&mut self, machine: &Machine) -> Option<Bearing> {
        let after = step(machine.clone(), Direction::Still);
        let bearing = Bearing::of(&after);
        let is_other_view = Bearing { view: self.start.view, ..bearing } == self.start;
        let is_harmless = bearing == self.start
            || is_other_view
                && *self
                    .views
                    .entry(bearing.view)
                    .or_insert_with(|| keeps_control(&after, AFTER_CHANGE));
        (!is_harmless).then_some(bearing)
    }

    /// Whether it fails to leave as was asked, and how far from the click it is, squared.
    fn shortfall(&self, end: &End) -> (bool, u32) {
        let [across, down] = [end.place.0 - self.click.place.0, end.place.1 - self.click.place.1]
            .map(|it| i32::from(it).pow(2) as u32);
        match end.exit.map(|leg| leg.direction) {
            Some(Direction::Left | Direction::Right) => (false, down),
            Some(_) => (false, across),
            None => (self.click.exit.is_some(), across + down),
        }
    }

    fn nearest(&mut self) -> Option<(Walker, End)> {
        let mut ends = std::mem::take(&mut self.ends);
        ends.sort_by_key(|end| self.shortfall(end));
        let mut ends = ends.into_iter();
        while self.tried.len() < MOST_TRIALS + MOST_TRIALS / 2 {
            // The last trials are kept for places where nothing happens.
            let is_late = self.tried.len() >= MOST_TRIALS;
            let end = ends.find(|end| !is_late || end.event.is_none() && !end.leaves)?;
            if let Some(found) = self.try_out(end) {
                return Some(found);
            }
        }
        None
    }

    fn try_out(&mut self, end: End) -> Option<(Walker, End)> {
        // Each failure makes the next tries lie further apart.
        let least = if end.event.is_some() && !end.leaves { ALIKE_EVENTS } else { ALIKE_EXITS };
        let grain = least.max(ALIKE_EXITS << (self.tried.len() / 10).min(3));
        if !self.tried.insert((
            end.event,
            end.leaves,
            grain,
            (end.place.0 / grain, end.place.1 / grain),
        )) {
            return None;
        }
        let walker = self.walker(end);
        let trial = Trial::of(self.machine, Approach::along(walker.clone(), self.click));
        let is_good = trial.verdict == Verdict::Safe && (trial.has_left || end.exit.is_none());
        is_good.then_some((walker, End { leaves: trial.has_left, ..end }))
    }

    fn walker(&self, end: End) -> Walker {
        let arrival = |place: Point| self.arrivals.get(&place).copied();
        let legs = std::iter::successors(arrival(end.place), |leg| arrival(leg.from));
        let goal = Goal { place: end.place, exit: end.exit.map(|leg| leg.direction) };
        Walker::along(self.machine, goal, None, end.exit.into_iter().chain(legs).collect())
    }
}

fn is_ready(machine: &Machine) -> bool {
    machine.is_between_cycles() && !machine.has_unread_input()
}

/// Plays until ego has moved, or for two cycles if it is to stand still.
fn step(machine: Machine, direction: Direction) -> Machine {
    let (from, room) = (machine.position(EGO), Bearing::of(&machine).room);
    let last = machine.cycles() + if direction == Direction::Still { 2 } else { 12 };
    let mut inputs = Vec::new();
    press(direction, &machine, &mut machine.held_key(), &mut inputs);
    let mut driver = Driver::new(machine, ());
    inputs.into_iter().for_each(|input| driver.input(input));
    driver.tick_until(PATIENCE, |Driver { machine, .. }| {
        let has_moved = direction != Direction::Still && machine.position(EGO) != from;
        !machine.player_steers()
            || machine.var(daventry_formats::Var::ROOM) != room
            || is_ready(machine) && (has_moved || machine.cycles() >= last)
    });
    driver.machine
}
