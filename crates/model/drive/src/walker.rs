use daventry_engine::{Footwork, Input, Key, Machine};
use daventry_formats::picture::{HEIGHT, WIDTH};
use daventry_formats::{Direction, EGO, Point, Var};

use crate::goal::{Goal, plan, threshold};
use crate::route::{Leg, distance};

/// A click this near to an edge of the picture asks to leave by it.
const EDGE_MARGIN: i16 = 3;
/// A click on the sky leaves by the horizon only if the way there is this near to its column.
const SKY_MARGIN: u16 = 24;
/// A walk is given up after ego has been pushed off its route this often.
const MOST_PLANS: u32 = 200;
/// Or after it has stood still for this many steps with its key down.
const MOST_IDLE_STEPS: u64 = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Walking,
    /// Ego stands within a step of the goal, or has touched the edge that it lies on.
    Arrived,
    /// Ego stands as near as it can get.
    Blocked,
    /// The room changed, a window opened, or the game took control.
    Interrupted,
}

/// Walks ego to a place with the direction keys.
#[derive(Debug, Clone)]
pub struct Walker {
    goal: Goal,
    /// Where it goes first.
    via: Option<Goal>,
    room: u8,
    /// The next leg is the last.
    route: Vec<Leg>,
    /// Where ego stood when last seen, and how far from there the middle of its baseline is.
    stood: Option<Point>,
    middle: i16,
    plans: u32,
    held: Option<Key>,
    /// The cycle after which it last looked, and the one after which ego last moved.
    looked: Option<u64>,
    moved: u64,
    /// How it will end once ego has stopped.
    ending: Option<Progress>,
}

impl Walker {
    /// The goal is for the left end of ego's baseline. One on an edge of the picture, or above the
    /// horizon, means leaving that way.
    pub fn new(machine: &Machine, x: u8, y: u8) -> Self {
        let footwork = machine.footwork();
        Self::towards(Goal::new((x.into(), y.into()), footwork.horizon()), machine, &footwork)
    }

    /// For a click on a pixel of the picture: the middle of ego's baseline goes there. A click near
    /// an edge leaves the room, and so does one above the horizon, where that leads out.
    pub fn to_click(machine: &Machine, x: u8, y: u8) -> Self {
        let footwork = machine.footwork();
        let (x, y, width) = (i16::from(x), i16::from(y), footwork.width(Direction::Still));
        let left = (x - i16::from(width / 2)).min(WIDTH as i16 - i16::from(width)).max(0);
        let place = (left, y.min(HEIGHT as i16 - 1));
        let mut walker = Self::towards(Goal { place, exit: None }, machine, &footwork);
        let Some(start) = walker.stood else { return walker };
        let exits = [
            (Direction::Left, x < EDGE_MARGIN, u16::MAX),
            (Direction::Right, x >= WIDTH as i16 - EDGE_MARGIN, u16::MAX),
            (Direction::Down, y >= HEIGHT as i16 - EDGE_MARGIN, u16::MAX),
            (Direction::Up, y < EDGE_MARGIN, u16::MAX),
            (Direction::Up, (EDGE_MARGIN..=footwork.horizon().into()).contains(&y), SKY_MARGIN),
        ];
        for (exit, _, margin) in exits.into_iter().filter(|&(_, is_asked, _)| is_asked) {
            let goal = Goal { place, exit: Some(exit) };
            let route = plan(&footwork, start, goal);
            let leaves =
                |last: &Leg| last.stride.touches_edge && last.from.0.abs_diff(left) <= margin;
            if route.first().is_some_and(leaves) {
                return Self { goal, route, ..walker };
            }
        }
        walker.route = plan(&footwork, start, walker.goal);
        if walker.route.iter().any(|leg| leg.stride.on_signal) {
            walker.via = threshold(&footwork, start, walker.goal);
            walker.replan(&footwork, start);
        }
        walker
    }

    /// What is left of the way, for the middle of ego's baseline: from where it stands to where the
    /// walk will end, which is short of a goal that cannot be reached.
    pub fn route(&self) -> impl Iterator<Item = (i16, i16)> {
        let ahead = self.route.iter().rev().map(|leg| leg.stride.to);
        self.stood.into_iter().chain(ahead).map(|(x, y)| (x + self.middle, y))
    }

    fn towards(goal: Goal, machine: &Machine, footwork: &Footwork<'_>) -> Self {
        Self {
            goal,
            via: None,
            stood: machine.position(EGO),
            middle: (footwork.width(Direction::Still) / 2).into(),
            room: machine.var(Var::ROOM),
            route: Vec::new(),
            plans: 0,
            held: None,
            looked: None,
            moved: machine.cycles(),
            ending: None,
        }
    }

    /// Call it before each tick, and give the machine the inputs that it adds.
    pub fn steer(&mut self, machine: &Machine, inputs: &mut Vec<Input>) -> Progress {
        let at = machine
            .position(EGO)
            .filter(|_| machine.player_steers() && machine.var(Var::ROOM) == self.room);
        let Some(at) = at else {
            // As when a player lets go of the keys; except in a held-key game, ego walks on.
            inputs.extend(self.held.take().map(Input::Release));
            let has_arrived = self.ending == Some(Progress::Arrived);
            return if has_arrived { Progress::Arrived } else { Progress::Interrupted };
        };
        if !machine.is_between_cycles()
            || machine.has_unread_input()
            || self.looked.replace(machine.cycles()) == Some(machine.cycles())
        {
            return Progress::Walking;
        }
        if let Some(ending) = self.ending {
            return ending;
        }
        let direction = self.choose(machine, at);
        self.press(direction, machine, inputs);
        Progress::Walking
    }

    fn choose(&mut self, machine: &Machine, at: Point) -> Direction {
        let footwork = machine.footwork();
        self.stood = Some(at);
        let touched_edge = machine.var(Var::EGO_EDGE) != 0;
        if let Some(leg) = self
            .route
            .pop_if(|leg| leg.stride.to == at && (touched_edge || !leg.stride.touches_edge))
        {
            self.moved = machine.cycles();
            if leg.stride.touches_edge {
                self.ending = Some(Progress::Arrived);
                return Direction::Still;
            }
        }
        // A finished route is planned again too, in case what was in the way has moved.
        if !self.is_on_course(&footwork, at) {
            self.plans += 1;
            self.replan(&footwork, at);
        }
        let is_stuck =
            machine.cycles() - self.moved > MOST_IDLE_STEPS * u64::from(footwork.step_time());
        if let Some(leg) = self.route.last().filter(|_| self.plans <= MOST_PLANS && !is_stuck) {
            return leg.direction;
        }
        let is_there = distance(self.goal.place, at) < footwork.step_size().max(1).into();
        self.ending = Some(if is_there { Progress::Arrived } else { Progress::Blocked });
        Direction::Still
    }

    fn replan(&mut self, footwork: &Footwork<'_>, at: Point) {
        self.route = plan(footwork, at, self.via.unwrap_or(self.goal));
        if self.route.is_empty() && self.via.take().is_some() {
            self.replan(footwork, at);
        }
    }

    fn is_on_course(&self, footwork: &Footwork<'_>, at: Point) -> bool {
        self.route.last().is_some_and(|leg| {
            leg.from == at && footwork.stride(at, leg.direction) == Some(leg.stride)
        })
    }

    /// Keys are held, for games that walk only while one is. Pressing the key of the way that ego
    /// is going stops it, in games of both kinds.
    fn press(&mut self, wanted: Direction, machine: &Machine, inputs: &mut Vec<Input>) {
        let going = Direction::from_number(machine.var(Var::EGO_DIRECTION));
        if wanted != going {
            let key = Key::towards(if wanted == Direction::Still { going } else { wanted });
            inputs.extend(self.held.replace(key).map(Input::Release));
            inputs.push(Input::Press(key));
        }
        if wanted == Direction::Still {
            inputs.extend(self.held.take().map(Input::Release));
        }
    }
}
