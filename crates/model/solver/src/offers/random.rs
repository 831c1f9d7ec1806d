//! What a player tries when out of ideas. It finds what the forecast cannot see.

use std::cmp::Ordering;
use std::sync::Arc;

use daventry_analysis::{Arithmetic, Condition, Target};
use daventry_engine::{Button, InputFocus, Key};
use daventry_formats::commands::{Action, Test};
use daventry_formats::{Direction, Flag, Var};

use super::{Kind, Offer, Situation};
use crate::bits::{Rng, distinct, hash};
use crate::code::{Op, Role, Site, total};
use crate::play::{Act, Goal, Move, RICH};
use daventry_drive::{Marks, Terrain};
use daventry_formats::{Area, Point};

/// In cycles: some minutes at the usual speed.
const LONG_WAIT: u32 = 1500;
const LONG_PUSH: u32 = 120;
const WAIT_AT_EXIT: u32 = 60;
/// In pixels, from another object.
const NEAREST: u8 = 6;

impl<'a> Situation<'a> {
    pub(crate) fn random_move(self, rng: &mut Rng) -> Option<Offer> {
        let tries = if self.machine.input_focus() == InputFocus::Game { 8 } else { 0 };
        let (sort, play) = (0..tries).find_map(|_| self.draw_move(rng))?;
        Some(Offer::new(hash(("random", self.room(), sort)), Kind::Random, play))
    }

    /// Walks to the boxes that lead out of the room if something else holds too. That may come
    /// about on the way, as when a door opens for whoever comes near.
    pub(super) fn closed_exits(self, offers: &[Offer], risks: &Arc<[Area]>) -> Vec<Offer> {
        let closed_exit = |site| {
            let op = self.code.op(site);
            let otherwise = op.otherwise;
            let area =
                op.conditions().find_map(|check| self.box_of(check).filter(|_| !check.negated))?;
            let room =
                (op.next..otherwise).find_map(|inner| match self.code.op(inner).action()? {
                    (Action::NewRoom, [room, ..]) => Some(room),
                    _ => None,
                })?;
            let id = hash(("closed exit", site));
            let is_plain =
                op.conditions().all(|check| !matches!(check.test, Test::Said | Test::Controller));
            let is_open = offers.iter().any(|offer| offer.kind == Kind::Exit(room));
            self.terrain?
                .places(area, Marks::NONE)
                .next()
                .filter(|_| is_plain && !is_open && !op.is_debug)?;
            let goal = Goal { risks: Arc::clone(risks), ..Goal::of(area, Marks::NONE) };
            let play =
                Move { goals: vec![goal], ..Act::Push(Direction::Still, WAIT_AT_EXIT).into() };
            Some(Offer { may_lead_to: Some(room), ..Offer::new(id, Kind::Change, play) })
        };
        self.code.sites(self.room()).filter_map(closed_exit).collect()
    }

    /// Walks up to whatever follows ego and sets a flag when it gets there. It may not be able to.
    pub(super) fn meetings(self) -> impl Iterator<Item = Offer> {
        let ops = self.code.ops_of(self.room()).iter().filter(move |_| self.terrain.is_some());
        let followers = ops.filter_map(move |op| {
            let (Action::FollowEgo, [object, reach, flag, ..]) = op.action()? else { return None };
            let is_awaited = op.is_weighty && !self.machine.flag(Flag(flag));
            self.machine
                .objects()
                .find(|it| it.number == object && is_awaited)
                .map(|_| (object, reach, flag))
        });
        distinct(followers).into_iter().map(move |(object, reach, flag)| {
            let goal = Goal {
                near: Some((object, reach.saturating_sub(2).max(NEAREST))),
                ..Goal::default()
            };
            let play = Move { goals: vec![goal], awaited: vec![flag], ..Move::default() };
            Offer::new(hash(("meet", self.room(), object)), Kind::Change, play)
        })
    }

    /// On a rope or a ladder the logic moves ego, so the terrain does not show where it leads.
    pub(crate) fn pushes(self, footing: u64) -> [Offer; 8] {
        std::array::from_fn(|at| {
            let direction = Direction::from_number(at as u8 + 1);
            let id = hash(("push", footing, direction.number()));
            Offer::new(id, Kind::Change, Act::Push(direction, LONG_PUSH).into())
        })
    }

    /// For a room with no way out in which something moves. It may count hits, up to a fatal one.
    pub(super) fn dodge(self) -> Option<Offer> {
        let ops = self.code.ops_of(self.room());
        let is_limit = |cell| {
            let mut tests = self.code.sites(self.room()).filter(|&it| {
                self.code
                    .op(it)
                    .conditions()
                    .any(|it| it.reads().any(|it| it == Target::Cell(cell)))
            });
            let block = |it: Site| self.code.op(it).next..self.code.op(it).otherwise;
            tests.any(|it| block(it).any(|it| self.code.op(it).is(Action::ProgramControl)))
        };
        let hits = ops.iter().filter(|op| op.is(Action::Increment) && !op.guard.is_empty());
        let counters = hits.filter_map(|op| op.effects().first()?.cell());
        let counters = distinct(counters.filter(|&cell| is_limit(cell)));
        let mut others = self.machine.objects().skip(1);
        let is_busy = others.any(|it| !counters.is_empty() || it.direction != Direction::Still);
        let play = Act::Dodge(self.machine.cycles(), counters.into()).into();
        is_busy.then(|| Offer {
            needs_luck: true,
            ..Offer::new(hash(("dodge", self.room())), Kind::Change, play)
        })
    }

    /// For a room that pays out money, with the keys that it answers to.
    pub(super) fn gamble(self, offers: &[Offer]) -> Option<Offer> {
        let (analysis, funds) = (&self.code.analysis, &self.code.survey.funds);
        let room = analysis
            .rooms()
            .get(self.room())
            .filter(|_| self.terrain.is_none() && total(funds, self.machine) < RICH)?;
        let mut writers = funds.iter().flat_map(|&cell| analysis.writers(cell));
        writers.find(|it| {
            it.1.arithmetic == Some(Arithmetic::Add) && room.own.contains(it.0.site.logic)
        })?;
        let writes_funds =
            |site| matches!(self.code.op(site).role, Role::Writes(cell) if funds.contains(&cell));
        let is_own = |&site: &Site| room.own.contains(self.code.op(site).site.logic);
        let keys = offers.iter().filter_map(|offer| match offer.play.act {
            Act::Key(key) if offer.kind == Kind::Change && offer.sites.iter().any(is_own) => {
                Some(key)
            }
            _ => None,
        });
        let keys = Some(distinct(keys)).filter(|keys| !keys.is_empty())?;
        let back = Kind::Exit(self.machine.var(Var::PREVIOUS_ROOM));
        let exit = offers.iter().find(|it| it.kind == back && it.sites.iter().any(is_own));
        // While a round is under way, the keys that bet do nothing.
        exit.or(offers.iter().find(|it| it.sites.iter().any(|&it| writes_funds(it))))?;
        let outing = exit.zip(self.entrance).into_iter().flat_map(|(exit, entrance)| {
            [exit.play.clone(), Move { openers: Arc::default(), ..entrance.clone() }]
        });
        let play = Act::Gamble(self.machine.cycles(), keys.into(), outing.collect()).into();
        let offer = Offer::new(hash(("gamble", self.room())), Kind::Change, play);
        Some(Offer { worth: Ordering::Greater, ..offer })
    }

    fn draw_move(self, rng: &mut Rng) -> Option<(usize, Move)> {
        let sort = rng.below(12);
        let walk = |goal| Move { goals: vec![goal], ..Move::default() };
        let direction = Direction::from_number(1 + rng.below(8) as u8);
        let play = match sort {
            0 if rng.one_in(4) => Act::Wait(LONG_WAIT, Arc::clone(self.familiar)).into(),
            1 | 2 => {
                let terrain = self.terrain?;
                let &(mark, area) = rng.pick(&terrain.patches)?;
                walk(Goal::of(somewhere(terrain, area, mark, rng)?, mark))
            }
            3 if rng.one_in(2) => walk(self.anywhere(rng)?),
            3 => walk(self.tested_box(rng)?),
            4 => {
                let object = rng.pick(&Vec::from_iter(self.machine.objects().skip(1)))?.number;
                walk(Goal { near: Some((object, 4 + rng.below(16) as u8)), ..Goal::default() })
            }
            5 | 6 => {
                let goal = self.tested_box(rng).filter(|_| rng.one_in(2));
                Move {
                    goals: goal.into_iter().collect(),
                    ..Act::Push(direction, 5 + rng.below(100) as u32).into()
                }
            }
            7 | 8 => {
                let keys = self.tested_keys(rng);
                Act::Mash { seed: rng.roll(), keys, cycles: 40 + rng.below(400) as u32 }.into()
            }
            9 if self.machine.game().extensions.mouse => self.click(rng).into(),
            9 => {
                let keys = self.tested_keys(rng);
                Act::Key(*rng.pick(&keys)?).into()
            }
            10 | 11 if self.machine.takes_commands() => {
                let (op, said) = *rng.pick(&self.room_checks(|check| check.test == Test::Said))?;
                let act = Act::Type(self.spell(&said.phrase, op.site.logic)?);
                Move { goals: self.tested_box(rng).into_iter().collect(), ..act.into() }
            }
            10 | 11 if self.machine.game().extensions.mouse => self.click(rng).into(),
            _ => return None,
        };
        Some((sort, play))
    }

    /// The same move at another moment, by another way or to another part of its goal.
    /// `stopped_at` is where its walk was cut short, which it then keeps away from.
    pub(crate) fn vary(self, offer: &Offer, stopped_at: Option<Point>, rng: &mut Rng) -> Offer {
        let mut offer = offer.clone();
        let longest = [2, 12, 40, 150][rng.below(4)];
        offer.play.delay = 1 + rng.below(longest) as u32;
        if let Act::Dodge(seed, _) | Act::Gamble(seed, ..) = &mut offer.play.act {
            *seed = rng.roll();
        }
        // What the move sets going may be what kills whoever stays to watch.
        if rng.one_in(3) {
            offer.play.awaited.clear();
        }
        offer.play.goals.drain(..offer.play.goals.len().saturating_sub(1));
        if let (Some(goal), Some(terrain)) = (offer.play.goals.last_mut(), self.terrain) {
            (goal.is_wary, goal.is_strict) = (rng.one_in(2), !rng.one_in(3));
            goal.risks = goal
                .risks
                .iter()
                .copied()
                .chain(stopped_at.map(|it| Area::around(it, 1 << rng.below(4) >> 1)))
                .collect();
            goal.aim = None;
            if goal.near.is_none() && (stopped_at.is_none() || rng.one_in(2)) {
                goal.aim =
                    somewhere(terrain, goal.spot.area.unwrap_or(Area::PICTURE), goal.marks, rng);
            }
            // Where ego stands beside an object may matter too, unless that has moved on by then.
            let is_still = |near: (u8, u8)| {
                let mut objects = self.machine.objects();
                objects.any(|it| it.number == near.0 && it.direction == Direction::Still)
            };
            if goal.near.is_some_and(is_still) && !rng.one_in(4) {
                let region = goal.region(self.machine).into_iter();
                let places = region.flat_map(|(area, fits)| {
                    terrain.places(area, goal.marks).filter(move |&it| fits(it))
                });
                goal.aim = rng.pick(&Vec::from_iter(places)).map(|&it| Area::around(it, 1));
            }
            let risks = Arc::clone(&goal.risks);
            let detour = self.anywhere(rng).filter(|_| rng.one_in(4));
            offer.play.goals.splice(..0, detour.map(|detour| Goal { risks, ..detour }));
        }
        offer
    }

    fn anywhere(self, rng: &mut Rng) -> Option<Goal> {
        Some(Goal::of(somewhere(self.terrain?, Area::PICTURE, Marks::NONE, rng)?, Marks::NONE))
    }

    fn click(self, rng: &mut Rng) -> Act {
        let objects = Vec::from_iter(self.machine.objects());
        let button = if rng.one_in(6) { Button::Right } else { Button::Left };
        let Some(object) = rng.pick(&objects).filter(|_| rng.one_in(2)) else {
            return Act::Click(rng.below(320) as u16, rng.below(200) as u16, button);
        };
        let x = object.x + i16::from(object.width / 2);
        let y = object.y - i16::from(object.height / 2) + self.machine.picture_top() as i16;
        Act::Click(2 * x.clamp(0, 159) as u16, y.clamp(0, 199) as u16, button)
    }

    fn room_checks(self, is_wanted: impl Fn(&Condition) -> bool) -> Vec<(&'a Op, &'a Condition)> {
        let ops = self.code.ops_of(self.room()).iter().filter(|op| !op.is_debug);
        let checks = ops.flat_map(|op| op.conditions().map(move |check| (op, check)));
        checks.filter(|(_, check)| is_wanted(check)).collect()
    }

    /// Where ego passes the test, if it is one of ego's place.
    fn box_of(self, check: &Condition) -> Option<Area> {
        let ego = self
            .machine
            .objects()
            .next()
            .filter(|ego| ego.number == 0 && check.operands[0] == 0)?;
        check.area(ego.width)
    }

    fn tested_box(self, rng: &mut Rng) -> Option<Goal> {
        let checks = self.room_checks(|check| self.box_of(check).is_some());
        let area = self.box_of(rng.pick(&checks)?.1)?;
        Some(Goal::of(somewhere(self.terrain?, area, Marks::NONE, rng)?, Marks::NONE))
    }

    /// Those that the room tests, and often the direction keys.
    fn tested_keys(self, rng: &mut Rng) -> Arc<[Key]> {
        let key = |(_, check): (&Op, &Condition)| match (check.test, check.operands) {
            (Test::Controller, [number, ..]) => {
                Some(self.machine.mapped_keys().find(|it| it.1 == number)?.0)
            }
            (Test::EqualN, [var, key, ..]) if Var(var) == Var::KEY_PRESSED => {
                Some(Key::character(key))
            }
            (Test::HaveKey, _) => Some(Key::ENTER),
            _ => None,
        };
        let mut keys = distinct(self.room_checks(|_| true).into_iter().filter_map(key));
        if keys.is_empty() || !rng.one_in(3) {
            keys.extend([Key::UP, Key::RIGHT, Key::DOWN, Key::LEFT]);
        }
        keys.into()
    }
}

fn somewhere(terrain: &Terrain, area: Area, marks: Marks, rng: &mut Rng) -> Option<Area> {
    let chosen = rng.below(terrain.places(area, marks).count());
    Area::around(terrain.places(area, marks).nth(chosen)?, 1).intersection(area)
}
