//! The rooms that a player has been in, the ways that they took between them, and the walk back.

use std::collections::{BTreeMap, VecDeque};

use daventry_analysis::{Analysis, ByteSet, Edge};
use daventry_drive::survival::can_live;
use daventry_drive::{CycleEnd, Drive, Driver, Marks, Step, Terrains};
use daventry_engine::{Input, Machine, TICKS_PER_SECOND};
use daventry_formats::{Area, EGO, Point, Var};

use crate::deeds::{Act, Tracker};

/// A walk is given up after this many rooms have been entered, or ways have failed.
const MOST_HOPS: usize = 60;
/// In cycles: how long a door or a scene between two rooms may take.
const LONGEST_PASSAGE: u32 = 600;
const LONGEST_SPIN: u32 = 20;
/// A command is taken to have opened a way out that is taken within this many ticks.
const COMMAND_LASTS: u32 = 20 * TICKS_PER_SECOND;

/// A way out of a room that the player has taken.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Passage {
    pub to: u8,
    pub edge: Option<Edge>,
    /// The middle of ego's baseline as it left.
    pub place: Point,
    /// What was typed just before, and where.
    pub command: Option<(Point, String)>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Room {
    /// The edges that ego could walk to there.
    pub edges: Vec<Edge>,
    pub passages: Vec<Passage>,
}

impl Room {
    /// The latest way to a room takes the place of one by the same edge. Says whether it is new.
    pub fn add(&mut self, passage: Passage) -> bool {
        let count = self.passages.len();
        self.passages.retain(|it| (it.to, it.edge) != (passage.to, passage.edge));
        self.passages.push(passage);
        self.passages.len() > count
    }

    pub fn merge(&mut self, later: &Self) {
        let fresh = Vec::from_iter(later.edges.iter().filter(|it| !self.edges.contains(it)));
        self.edges.extend(fresh);
        later.passages.iter().for_each(|passage| _ = self.add(passage.clone()));
    }
}

/// The rooms in which the player has steered ego.
#[derive(Debug, Clone, Default)]
pub struct Map {
    pub rooms: BTreeMap<u8, Room>,
    tracker: Tracker,
    /// The way out of the last such room, until ego can be steered in another.
    leaving: Option<(u8, Passage)>,
    /// With the ticks since it was typed.
    command: Option<((Point, String), u32)>,
    has_arrived: bool,
}

impl Map {
    /// Call it when time has jumped, since that is no way from one room to another.
    pub fn lose_track(&mut self) {
        *self = Self { rooms: std::mem::take(&mut self.rooms), ..Self::default() };
    }

    pub fn note_command(&mut self, line: &str) {
        self.command = self.tracker.place.map(|place| ((place, line.into()), 0));
    }

    /// Call it after each tick. Gives the rooms of which something new is known.
    pub fn note(&mut self, machine: &Machine) -> ByteSet {
        let mut news = ByteSet::NONE;
        if machine.player_steers() {
            self.command.iter_mut().for_each(|(_, age)| *age += 1);
        }
        if let Some(deed) = self.tracker.note(machine) {
            let command = self.command.take().filter(|it| it.1 < COMMAND_LASTS).map(|it| it.0);
            if let (Act::Leave { edge, to }, Some(place)) = (deed.act, deed.place) {
                let command = command.filter(|_| edge.is_none());
                self.leaving = Some((deed.room, Passage { to, edge, place, command }));
            }
            self.has_arrived = false;
        }
        let (here, is_ready) = (machine.var(Var::ROOM), self.tracker.place.is_some());
        if is_ready && !std::mem::replace(&mut self.has_arrived, true) {
            let is_new = !self.rooms.contains_key(&here);
            let edges = &mut self.rooms.entry(here).or_default().edges;
            let fresh = Vec::from_iter(edges_in_reach(machine).filter(|it| !edges.contains(it)));
            if is_new || !fresh.is_empty() {
                news.insert(here);
            }
            edges.extend(fresh);
            if let Some((from, passage)) = self.leaving.take().filter(|it| it.0 != here)
                && self.rooms.entry(from).or_default().add(Passage { to: here, ..passage })
            {
                news.insert(from);
            }
        }
        news
    }

    /// The edges of a room that ego can walk to, that lead somewhere, and that were never taken.
    pub fn untried(&self, analysis: &Analysis, number: u8) -> Vec<Edge> {
        let (Some(room), Some(code)) = (self.rooms.get(&number), analysis.rooms().get(number))
        else {
            return Vec::new();
        };
        let is_untried = |edge: &Edge| {
            room.edges.contains(edge)
                && code.exits.iter().any(|exit| exit.cause.edge == Some(*edge))
                && room.passages.iter().all(|it| it.edge != Some(*edge))
        };
        Edge::ALL.into_iter().filter(is_untried).collect()
    }

    /// Each room that known ways lead to, nearest first, with how many rooms away it is and the
    /// first way to take. `is_open` may bar a way out of a room.
    pub fn routes(
        &self,
        from: u8,
        is_open: impl Fn(u8, &Passage) -> bool,
    ) -> Vec<(u8, usize, &Passage)> {
        let (mut found, mut seen) = (Vec::new(), ByteSet::one(from));
        let mut pending = VecDeque::from([(from, 0, None)]);
        while let Some((room, distance, first)) = pending.pop_front() {
            for passage in self.rooms.get(&room).into_iter().flat_map(|it| &it.passages) {
                if is_open(room, passage) && !seen.contains(passage.to) {
                    seen.insert(passage.to);
                    let first = first.unwrap_or(passage);
                    found.push((passage.to, distance + 1, first));
                    pending.push_back((passage.to, distance + 1, Some(first)));
                }
            }
        }
        found
    }

    /// The steps to a room by known ways, each tried on a copy of the game. `None` unless ego gets
    /// there alive, with its points and its items.
    pub fn walk_to(&self, machine: &Machine, goal: u8) -> Option<Vec<Step>> {
        let map = self.with_ways_back();
        let mut walk = Walk { driver: Driver::new(machine.clone(), ()), steps: Vec::new() };
        let mut failed = Vec::new();
        walk.await_control(|_| true);
        for _ in 0..MOST_HOPS {
            let here = walk.machine().var(Var::ROOM);
            if here == goal {
                return Some(walk.steps);
            }
            let routes = map.routes(here, |room, it| !failed.contains(&(room, it.to, it.edge)));
            let (.., passage) = routes.into_iter().find(|route| route.0 == goal)?;
            match [false, true].into_iter().find_map(|types| walk.through(passage, types)) {
                Some(further) => walk = further,
                None => failed.push((here, passage.to, passage.edge)),
            }
        }
        None
    }

    /// Most edges can be crossed both ways, and a trial tells which cannot.
    pub fn with_ways_back(&self) -> Self {
        let mut map = self.clone();
        for (&from, room) in &self.rooms {
            for passage in &room.passages {
                let Some(edge) = passage.edge.map(|it| Edge::ALL[(it as usize + 2) % 4]) else {
                    continue;
                };
                let there = map.rooms.entry(passage.to).or_default();
                if there.edges.contains(&edge)
                    && there.passages.iter().all(|it| it.edge != Some(edge))
                {
                    there.passages.push(Passage { to: from, edge: Some(edge), ..passage.clone() });
                }
            }
        }
        map
    }
}

fn edges_in_reach(machine: &Machine) -> impl Iterator<Item = Edge> + use<> {
    let survey = |start| Terrains::default().at(&machine.walk_rules().alone(), start).0;
    let terrain = machine.position(EGO).map(survey);
    let patches = terrain.map(|it| it.patches.clone()).unwrap_or_default();
    let edges = Edge::ALL.into_iter().zip(Marks::EDGES);
    edges.filter(move |edge| patches.iter().any(|it| it.0 == edge.1)).map(|edge| edge.0)
}

/// A copy of the game, with the steps that it has been played by.
#[derive(Clone)]
struct Walk {
    driver: Driver<()>,
    steps: Vec<Step>,
}

impl Walk {
    /// `types` says whether to give the passage's command first.
    fn through(&self, passage: &Passage, types: bool) -> Option<Self> {
        let (mut walk, here) = (self.clone(), self.machine().var(Var::ROOM));
        let has_left = |machine: &Machine| machine.var(Var::ROOM) != here;
        if types {
            let (place, line) = passage.command.clone()?;
            walk.go_to(place);
            walk.take(Step::Type(line.into())).ok()?;
            walk.finish_cycle(LONGEST_SPIN);
            walk.await_control(|_| true);
        }
        let ((x, y), Area { right, bottom, .. }) = (passage.place, Area::PICTURE);
        // A message on the way stops a walk.
        for _ in 0..3 {
            match passage.edge {
                _ if has_left(walk.machine()) => break,
                Some(edge) => {
                    walk.approach([(x, 0), (right, y), (x, bottom), (0, y)][edge as usize])
                }
                None => walk.go_to((x, y)),
            }
            walk.finish_cycle(LONGEST_SPIN);
            walk.await_control(|_| true);
        }
        walk.await_control(has_left);
        let (before, after) = (self.machine(), walk.machine());
        let has_arrived = after.var(Var::ROOM) == passage.to
            && after.var(Var::SCORE) >= before.var(Var::SCORE)
            && (0..=u8::MAX).all(|item| after.carries(item) || !before.carries(item))
            && can_live(after);
        has_arrived.then_some(walk)
    }

    fn approach(&mut self, place: Point) {
        let (x, y) = Area::PICTURE.nearest(place);
        _ = self.take(Step::Approach { x: x as u8, y: y as u8 });
    }

    /// A click may end in front of what is there, so the last steps are exact.
    fn go_to(&mut self, (x, y): Point) {
        let room = self.machine().var(Var::ROOM);
        self.approach((x, y));
        let width = self.machine().objects().next().map_or(0, |ego| i16::from(ego.width));
        let (x, y) = Area::PICTURE.nearest((x - width / 2, y));
        let mut exact = self.clone();
        let goes_on = self.machine().var(Var::ROOM) == room && self.machine().player_steers();
        if goes_on && exact.take(Step::Walk { x: x as u8, y: y as u8 }).is_ok() {
            *self = exact;
        }
    }

    fn await_control(&mut self, is_there: impl Fn(&Machine) -> bool) {
        for _ in 0..LONGEST_PASSAGE {
            let is_ready = self.machine().player_steers() && is_there(self.machine());
            if is_ready || self.finish_cycle(LONGEST_SPIN) == CycleEnd::Stopped {
                return;
            }
        }
    }
}

impl Drive for Walk {
    fn machine(&self) -> &Machine {
        &self.driver.machine
    }

    fn input(&mut self, input: Input) {
        self.driver.input(input);
    }

    fn tick(&mut self) {
        self.driver.tick();
    }

    fn note(&mut self, step: &Step) {
        self.steps.push(step.clone());
    }
}
