//! Walking ego to a place.

use std::sync::Arc;

use daventry_drive::{CycleEnd, Drive, Leg, Marks, Step, Terrain, Terrains, steering_key};
use daventry_engine::{Input, Key, Machine, WalkStep};
use daventry_formats::{Direction, Var};

use super::settle::LONGEST_SPIN;
use super::{Cost, Runner};
use crate::bits::hash;
use crate::forecast::{Spot, Triggers};
use crate::memo::Memo;
use daventry_formats::{Area, Point};

/// A walk is given up after ego has been stopped or pushed off its route this often.
const MOST_PLANS: u32 = 24;
/// Or after this much work, as each plan may look at the whole room.
const MOST_WORK: u64 = 2_500_000;
/// A step near something dangerous counts as this many.
const RISK: u32 = 40;
/// How many steps of a way to something that moves are taken before it is planned again.
const CHASE: usize = 12;
/// In pixels, between ego and a signal line on its right.
const MARGIN: i16 = 2;
/// In pixels, from its route.
const MOST_DRIFT: u16 = 3;
/// A wary walk keeps this far from the other objects.
const BERTH: i16 = 14;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Goal {
    pub(crate) spot: Spot,
    /// The terrain's marks that the place must have. With an edge's, ego steps on to that edge.
    pub(crate) marks: Marks,
    /// An object, and the greatest distance from it.
    pub(crate) near: Option<(u8, u8)>,
    /// Boxes in which something happens.
    pub(crate) risks: Arc<[Area]>,
    pub(crate) is_wary: bool,
    /// It keeps off signal lines and water, whatever they seem to do.
    pub(crate) is_strict: bool,
    /// It must not be on water.
    pub(crate) is_dry: bool,
    /// The part of it to make for, in place of the nearest.
    pub(crate) aim: Option<Area>,
}

impl Goal {
    pub(crate) fn of(area: Area, marks: Marks) -> Self {
        Self { spot: Spot { area: Some(area), avoided: Vec::new() }, marks, ..Self::default() }
    }

    /// The box that it lies in, and a test for the places there that will do.
    pub(crate) fn region(
        &self,
        machine: &Machine,
    ) -> Option<(Area, impl Fn(Point) -> bool + use<>)> {
        let mut area = self.aim.or(self.spot.area).unwrap_or(Area::PICTURE);
        let mut ring = None;
        if let Some((number, reach)) = self.near {
            let object = |number| machine.objects().find(|object| object.number == number);
            let (ego, other) = (object(0)?, object(number)?);
            let centre = (other.x + i16::from(other.width / 2) - i16::from(ego.width / 2), other.y);
            area = area.intersection(Area::around(centre, reach.into()))?;
            ring = Some((centre, u16::from(reach)));
        }
        let will_do = move |point: Point| {
            area.contains(point)
                && ring.is_none_or(|((x, y), reach)| {
                    x.abs_diff(point.0) + y.abs_diff(point.1) <= reach
                })
        };
        Some((area, will_do))
    }
}

/// What has been worked out about walking.
#[derive(Default)]
pub(crate) struct Routes {
    terrains: Terrains,
    /// Each holds on to its terrain, whose address is in its key. `None` is no way.
    planned: Memo<(Arc<Terrain>, Option<Vec<Leg>>), 8000>,
}

/// A way to a goal.
pub(super) struct Plan {
    /// Last first.
    pub route: Vec<Leg>,
    pub step_time: u8,
}

impl Runner<'_> {
    /// `None` unless the player steers ego.
    pub(crate) fn terrain(&mut self) -> Option<Arc<Terrain>> {
        Some(self.survey()?.0)
    }

    /// The terrain, the places that objects bar, and the cycles that a step takes.
    fn survey(&mut self) -> Option<(Arc<Terrain>, Vec<Area>, u8)> {
        let can_walk = self.machine.player_steers() && self.is_running();
        let at = self.machine.position(0).filter(|&at| can_walk && Area::PICTURE.contains(at))?;
        let walk_rules = self.machine.walk_rules();
        let width = i16::from(self.machine.objects().next()?.width);
        let depth = i16::from(walk_rules.step_size().max(1)) / 2;
        let bar = |(x, y, own): (i16, i16, u8)| Area {
            left: x - width,
            top: y - depth,
            right: x + i16::from(own),
            bottom: y + depth,
        };
        let (walls, step_time) =
            (walk_rules.obstacles().map(bar).collect(), walk_rules.step_time());
        let (terrain, is_new) = self.routes.terrains.at(&walk_rules.alone(), at);
        self.watch.cost += Cost { cycles: 1, work: if is_new { 300_000 } else { 2000 } };
        Some((terrain, walls, step_time))
    }

    pub(super) fn plan(&mut self, goal: &Goal, is_destination: bool) -> Option<Plan> {
        let (terrain, walls, step_time) = self.survey()?;
        let matters =
            |number| number == 0 || goal.is_wary || goal.near.is_some_and(|near| near.0 == number);
        let objects = self.machine.objects().filter(|it| matters(it.number));
        let places = Vec::from_iter(objects.map(|it| (it.x, it.y)));
        let state = self.watch.code.tested_state(&self.machine);
        let key = hash((Arc::as_ptr(&terrain), &walls, places, state, goal, is_destination));
        let (_, route) = self.routes.planned.get(key).unwrap_or_else(|| {
            let route = self.route(&terrain, &walls, goal, is_destination);
            self.routes.planned.keep(key, (terrain, route))
        });
        Some(Plan { route: route?, step_time })
    }

    fn route(
        &mut self,
        terrain: &Terrain,
        walls: &[Area],
        goal: &Goal,
        is_destination: bool,
    ) -> Option<Vec<Leg>> {
        let (at, (area, fits)) = (self.machine.position(0)?, goal.region(&self.machine)?);
        let mut risks = goal.risks.to_vec();
        if goal.is_wary {
            let others = self.machine.objects().skip(1);
            risks.extend(others.map(|other| Area::around((other.x, other.y), BERTH)));
        }
        // Ego's width changes as it turns, so a place well inside the box is surer.
        let fits = |point| fits(point) && !(goal.is_dry && terrain.has(point, Marks::WATER));
        let is_good = |point: Point| fits(point) && !goal.spot.avoids(point);
        let is_best = |(x, y): Point| {
            is_good((x, y)) && (goal.marks != Marks::NONE || (fits((x - 1, y)) && fits((x + 1, y))))
        };
        let standards: [&dyn Fn(Point) -> bool; 3] = [&is_best, &is_good, &fits];
        let is_open = |point| !walls.iter().any(|wall| wall.contains(point));
        let standard = standards.into_iter().find(|standard| {
            terrain.places(area, goal.marks).any(|point| standard(point) && is_open(point))
        })?;
        let will_do =
            |point| area.contains(point) && terrain.has(point, goal.marks) && standard(point);
        let distance = |&(x, y): &Point| {
            let (across, down) = (x.abs_diff(at.0), y.abs_diff(at.1));
            (across.max(down), across + down)
        };
        let places =
            terrain.places(area, goal.marks).filter(|&point| standard(point) && is_open(point));
        let end = places.min_by_key(distance)?;
        let mut triggers = Triggers::of(self.watch.code, &self.machine);
        // A walk to a place that sets something off is made for that, unless more is to be done there.
        let (mut walk_steps, is_wet) = (0, terrain.has(at, Marks::WATER));
        let keeps_off = !goal.marks.contains(Marks::SIGNAL)
            && terrain.patches.iter().any(|it| it.0 == Marks::SIGNAL);
        let mut toll = |walk_step: WalkStep| {
            walk_steps += 1;
            let is_risky = risks.iter().any(|it| it.contains(walk_step.to) && !it.contains(at))
                || goal.is_strict && (walk_step.on_signal || walk_step.on_water != is_wet);
            // Ego's width changes from cel to cel, so a line had best not be brushed.
            let (x, y) = walk_step.to;
            let is_close =
                keeps_off && (1..=MARGIN).any(|it| terrain.has((x + it, y), Marks::SIGNAL));
            let toll =
                triggers.toll(walk_step) + u32::from(is_close) + if is_risky { RISK } else { 0 };
            is_open(walk_step.to)
                .then(|| if is_destination && toll > 0 && will_do(walk_step.to) { 0 } else { toll })
        };
        // Most rooms are open enough for this, and it is much quicker than a search.
        let straight = terrain.straight_route(at, end, |walk_step| toll(walk_step) == Some(0));
        let route = straight.or_else(|| terrain.route(at, area, will_do, &mut toll));
        self.watch.cost.work += 8000 + 25 * walk_steps + triggers.work;
        route
    }

    /// Says whether ego got there. It may still be walking.
    pub(super) fn walk(&mut self, goal: &Goal, is_destination: bool) -> bool {
        let limit = self.watch.cost.work + MOST_WORK;
        for plans in 0..MOST_PLANS {
            if self.watch.cost.work > limit {
                break;
            }
            let Some(mut plan) = self.plan(goal, is_destination) else { return false };
            let is_moving = |near: (u8, u8)| {
                self.machine
                    .objects()
                    .any(|it| it.number == near.0 && it.direction != Direction::Still)
            };
            let is_part = plan.route.len() > CHASE && goal.near.is_some_and(is_moving);
            if is_part {
                plan.route.drain(..plan.route.len() - CHASE);
            }
            let is_there = if self.uses_walk && !plan.route.is_empty() {
                self.walk_by_script(&plan)
            } else {
                self.follow(&mut plan) || plans > 0 && self.rejoin(&mut plan)
            };
            if self.rooms_entered > 0 || !self.machine.player_steers() {
                let has_arrived = plan.route.len() <= 1 && !is_part;
                self.stopped_at = plan.route.last().filter(|_| !has_arrived).map(|leg| leg.from);
                return has_arrived;
            }
            let fits = |at| goal.region(&self.machine).is_some_and(|(_, fits)| fits(at));
            if (is_there || goal.near.is_some()) && self.machine.position(0).is_some_and(fits) {
                if let Some((direction, from)) = goal.marks.exit().zip(self.machine.position(0)) {
                    let (dx, dy) = direction.delta();
                    let to = (from.0 + dx, from.1 + dy);
                    let walk_step =
                        WalkStep { to, touches_edge: true, on_water: false, on_signal: false };
                    plan.route = vec![Leg { from, direction, walk_step }];
                    self.follow(&mut plan);
                    self.finish_cycle(LONGEST_SPIN);
                }
                return true;
            }
        }
        false
    }

    /// Says whether ego kept to the route to its end.
    pub(super) fn follow(&mut self, plan: &mut Plan) -> bool {
        let mut idle = 0;
        while let Some(&Leg { direction, walk_step, .. }) = plan.route.last() {
            let Some(from) = self.machine.position(0) else { return false };
            self.head(direction);
            let can_go_on =
                self.finish_cycle(LONGEST_SPIN) == CycleEnd::Finished && self.rooms_entered == 0;
            let Some(to) =
                self.machine.position(0).filter(|_| can_go_on && self.machine.player_steers())
            else {
                return false;
            };
            if to == walk_step.to {
                plan.route.pop();
                idle = 0;
            } else if to != from
                || idle > u32::from(plan.step_time) + 1
                || self.machine.var(Var::EGO_EDGE) != 0
            {
                return false;
            } else {
                idle += 1;
            }
        }
        true
    }

    /// Keeps to a route against a current or a slope, which has moved ego a little way off it.
    pub(super) fn rejoin(&mut self, plan: &mut Plan) -> bool {
        let mut stood = None;
        for _ in 0..2 * plan.route.len() {
            let can_go_on = self.rooms_entered == 0 && self.machine.player_steers();
            let Some(at) = self.machine.position(0).filter(|_| can_go_on) else { return false };
            let gap = |leg: &Leg| {
                let (x, y) = leg.walk_step.to;
                x.abs_diff(at.0).max(y.abs_diff(at.1))
            };
            while let [.., next, last] = &plan.route[..]
                && gap(next) <= gap(last).max(1)
            {
                plan.route.pop();
            }
            let Some(leg) = plan.route.last().filter(|it| gap(it) <= MOST_DRIFT) else { break };
            let (x, y) = leg.walk_step.to;
            if (x, y) == at || stood.replace(at) == Some(at) {
                return (x, y) == at;
            }
            self.head(Direction::towards(x - at.0, y - at.1));
            for _ in 0..plan.step_time.max(1) {
                self.finish_cycle(LONGEST_SPIN);
            }
        }
        false
    }

    /// A `walk` that would fail in a script spoils the move.
    fn walk_by_script(&mut self, plan: &Plan) -> bool {
        let (x, y) = plan.route[0].walk_step.to;
        self.let_go();
        let cycles = self.machine.cycles();
        self.watch.is_spoilt |= self.take(Step::Walk { x: x as u8, y: y as u8 }).is_err();
        // The walker looks a cycle ahead at each step.
        self.watch.cost.cycles += self.machine.cycles() - cycles;
        if !self.machine.is_between_cycles() {
            self.finish_cycle(LONGEST_SPIN);
        }
        self.machine.player_steers()
    }

    /// Makes ego go that way, if the player steers it.
    pub(super) fn head(&mut self, wanted: Direction) {
        let is_heard = self.machine.player_steers() && self.machine.is_between_cycles();
        if let Some(key) = steering_key(wanted, &self.machine).filter(|_| is_heard) {
            self.hold(key);
        }
        if wanted == Direction::Still {
            self.let_go();
        }
    }

    pub(super) fn hold(&mut self, key: Key) {
        if !self.watch.code.survey.holds_keys {
            return self.key(key);
        }
        self.let_go();
        self.held = Some(key);
        _ = self.take(Step::Input(Input::Press(key)));
    }

    pub(super) fn let_go(&mut self) {
        if let Some(key) = self.held.take() {
            _ = self.take(Step::Input(Input::Release(key)));
        }
    }
}
