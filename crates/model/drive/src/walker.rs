use daventry_engine::{Input, Key, Machine, WalkRules};
use daventry_formats::{Direction, EGO, Point, Var};

use crate::goal::{Goal, plan};
use crate::route::{Leg, distance};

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
        let goal = Goal::new((x.into(), y.into()), machine.walk_rules().horizon());
        Self::along(machine, goal, None, Vec::new())
    }

    /// What is left of the way, for the middle of ego's baseline: from where it stands to where the
    /// walk will end, which is short of a goal that cannot be reached.
    pub fn route(&self) -> impl Iterator<Item = (i16, i16)> {
        let ahead = self.route.iter().rev().map(|leg| leg.walk_step.to);
        self.stood.into_iter().chain(ahead).map(|(x, y)| (x + self.middle, y))
    }

    /// It keeps to a route, whose next leg is the last, for as long as ego is not pushed off it.
    pub(crate) fn along(machine: &Machine, goal: Goal, via: Option<Goal>, route: Vec<Leg>) -> Self {
        Self {
            goal,
            via,
            stood: machine.position(EGO),
            middle: (machine.walk_rules().width(Direction::Still) / 2).into(),
            room: machine.var(Var::ROOM),
            route,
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
        press(direction, machine, &mut self.held, inputs);
        Progress::Walking
    }

    fn choose(&mut self, machine: &Machine, at: Point) -> Direction {
        let walk_rules = machine.walk_rules();
        self.stood = Some(at);
        let touched_edge = machine.var(Var::EGO_EDGE) != 0;
        if let Some(leg) = self
            .route
            .pop_if(|leg| leg.walk_step.to == at && (touched_edge || !leg.walk_step.touches_edge))
        {
            self.moved = machine.cycles();
            if leg.walk_step.touches_edge {
                self.ending = Some(Progress::Arrived);
                return Direction::Still;
            }
        }
        // A finished route is planned again too, in case what was in the way has moved.
        if !self.is_on_course(&walk_rules, at) {
            self.plans += 1;
            self.replan(&walk_rules, at);
        }
        let is_stuck =
            machine.cycles() - self.moved > MOST_IDLE_STEPS * u64::from(walk_rules.step_time());
        if let Some(leg) = self.route.last().filter(|_| self.plans <= MOST_PLANS && !is_stuck) {
            return leg.direction;
        }
        let is_there = distance(self.goal.place, at) < walk_rules.step_size().max(1).into();
        self.ending = Some(if is_there { Progress::Arrived } else { Progress::Blocked });
        Direction::Still
    }

    fn replan(&mut self, walk_rules: &WalkRules<'_>, at: Point) {
        self.route = plan(walk_rules, at, self.via.unwrap_or(self.goal));
        if self.route.is_empty() && self.via.take().is_some() {
            self.replan(walk_rules, at);
        }
    }

    fn is_on_course(&self, walk_rules: &WalkRules<'_>, at: Point) -> bool {
        self.route.last().is_some_and(|leg| {
            leg.from == at && walk_rules.walk_step(at, leg.direction) == Some(leg.walk_step)
        })
    }
}

/// The key that turns ego, unless it goes that way already. That of the way that it is going stops it.
pub fn steering_key(wanted: Direction, machine: &Machine) -> Option<Key> {
    let going = Direction::from_number(machine.var(Var::EGO_DIRECTION));
    (wanted != going).then(|| Key::towards(if wanted == Direction::Still { going } else { wanted }))
}

/// Keys are held, for games that walk only while one is.
pub fn press(
    wanted: Direction,
    machine: &Machine,
    held: &mut Option<Key>,
    inputs: &mut Vec<Input>,
) {
    if let Some(key) = steering_key(wanted, machine) {
        inputs.extend(held.replace(key).map(Input::Release));
        inputs.push(Input::Press(key));
    }
    if wanted == Direction::Still {
        inputs.extend(held.take().map(Input::Release));
    }
}
