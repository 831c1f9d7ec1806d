//! How an `if` would go, and what the player could do to turn it.

use daventry_analysis::Condition;
use daventry_engine::Key;
use daventry_formats::commands::Test;
use daventry_formats::inventory::CARRIED;
use daventry_formats::words::Group;
use daventry_formats::{Flag, parser};
use rustc_hash::FxHashSet;

use super::intent::{Control, Demand, Intent};
use super::reading::{Fork, Reading, Turn};
use super::start::{Origin, Start};
use crate::code::{Cell, Site};
use daventry_formats::Area;

/// Of the ways to turn one `if`.
const MOST_WAYS: usize = 6;
/// In pixels, from an object.
const BESIDE: u8 = 8;

/// How a test comes out if the player does no more, and what would make it come out the other way.
type Verdict<'a> = (bool, Option<Demand<'a>>);

impl<'a> Reading<'a> {
    pub(super) fn decide(
        &mut self,
        start: &Start<'a, '_>,
        site: Site,
        clauses: &'a [Vec<Condition>],
        taken: &FxHashSet<Turn>,
        is_wanted: &dyn Fn(Site, bool) -> bool,
    ) -> bool {
        let (mut holds, mut can_turn, mut matched, mut is_input) = (true, false, false, false);
        let is_passive = self.is_first && start.code.op(site).is_weighty;
        for (number, clause) in clauses.iter().enumerate() {
            let (mut any, mut is_open) = (false, false);
            for (index, check) in clause.iter().enumerate() {
                let (value, demand) = self.judge(start, (site, number << 8 | index), check);
                matched |= holds && value && check.test == Test::Said;
                if is_passive && self.watches_time(start, check) {
                    self.ticking.push(site);
                }
                is_open |= demand.is_some();
                is_input |= matches!(
                    demand,
                    Some(
                        Demand::Typing
                            | Demand::Phrase(..)
                            | Demand::Rephrase(..)
                            | Demand::Controller(_)
                    )
                );
                any = value != check.negated;
                if any {
                    break;
                }
            }
            holds &= any;
            can_turn |= is_open;
            if !any && !is_open {
                can_turn = false;
                break;
            }
        }
        let is_aim = self.aim.take_if(|aim| (aim.0, aim.1) == (site, holds)).is_some();
        // A line that is taken here may be meant for a later test, from another place.
        if matched && holds && can_turn {
            let from = self.forks.len();
            self.fork(
                start,
                site,
                clauses,
                holds,
                taken,
                crate::bits::hash((self.intent.phrase, site)),
            );
            self.ways_round.extend(self.forks.drain(from..));
        } else if !is_aim && can_turn && is_wanted(site, !holds) {
            let changed = if is_input { &self.by_place } else { &self.by_input };
            let tested = changed.iter().filter(|&&cell| start.code.is_tested_under(cell, site));
            let salt = tested.fold(0, |salt: u64, cell| {
                salt.wrapping_add(crate::bits::hash((cell, self.memory.cells[cell.index()])))
            });
            if !taken.contains(&(site, !holds, salt)) {
                self.fork(start, site, clauses, holds, taken, salt);
            }
        }
        if matched && !self.gate.contains(&site) {
            self.gate = site..start.code.op(site).block_end;
        }
        self.memory.cells[usize::from(Flag::INPUT_MATCHED.0)] |= u8::from(matched);
        holds
    }

    fn fork(
        &mut self,
        start: &Start<'a, '_>,
        site: Site,
        clauses: &'a [Vec<Condition>],
        holds: bool,
        taken: &FxHashSet<Turn>,
        salt: u64,
    ) {
        let mut ways: Vec<Vec<Demand<'a>>> = if holds { Vec::new() } else { vec![Vec::new()] };
        for (number, clause) in clauses.iter().enumerate() {
            let verdicts = clause.iter().enumerate().map(|(index, check)| {
                let (value, demand) = self.judge(start, (site, number << 8 | index), check);
                (value != check.negated, demand)
            });
            if holds {
                // One clause must fail, and so must all in it that hold.
                ways.extend(
                    verdicts.filter(|each| each.0).map(|each| each.1).collect::<Option<_>>(),
                );
            } else if !verdicts.clone().any(|each| each.0) {
                let demands = verdicts.filter_map(|each| each.1);
                let extended = |demand| ways.iter().map(move |way| [way, &[demand][..]].concat());
                ways = demands.flat_map(extended).take(MOST_WAYS).collect();
            }
        }
        // A line that is a debug command too would read as a cheat, so it is the last resort.
        let is_shared = |demand: &Demand<'_>| matches!(demand, Demand::Phrase(phrase, _) if start.code.is_debug_phrase(phrase));
        ways.sort_by_key(|way| way.iter().any(is_shared));
        for way in ways {
            let mut intent = self.plain_intent.clone();
            if way.iter().all(|&demand| intent.add(demand).is_some()) {
                self.avoid(&way, &intent);
                let place = way.iter().fold(salt, |sum, demand| demand.place().wrapping_add(sum));
                let plain_turn = (site, !holds, place);
                let is_same_line = intent.phrase == self.intent.phrase;
                let line = self.intent.phrase.filter(|_| is_same_line).map_or(0, crate::bits::hash);
                if !taken.contains(&plain_turn) {
                    self.forks.push(Fork {
                        turn: (site, !holds, place ^ line),
                        plain_turn,
                        intent,
                        is_aimed: true,
                    });
                }
            }
        }
    }

    /// This reading took it that a box was not entered.
    fn avoid(&mut self, way: &[Demand<'a>], other: &Intent<'a>) {
        if way.iter().all(|demand| matches!(demand, Demand::Ego(_))) {
            other.ego.area.into_iter().for_each(|area| self.intent.ego.avoid(area));
        } else if way.iter().all(|demand| matches!(demand, Demand::Mouse(_))) {
            other.mouse.area.into_iter().for_each(|area| self.intent.mouse.avoid(area));
        }
    }

    fn watches_time(&self, start: &Start<'a, '_>, check: &Condition) -> bool {
        let [a, b, ..] = check.operands;
        let drifts = |var| match self.origin(var) {
            Origin::Distance(object) => start.is_moving(object),
            origin => matches!(origin, Origin::Clock | Origin::Moving(..) | Origin::Chance),
        };
        match check.test {
            Test::EqualN | Test::LessN | Test::GreaterN => drifts(a),
            Test::EqualV | Test::LessV | Test::GreaterV => drifts(a) || drifts(b),
            Test::Posn | Test::ObjInBox | Test::CenterPosn | Test::RightPosn => start.is_moving(a),
            _ => false,
        }
    }

    fn judge(&self, start: &Start<'a, '_>, at: (Site, usize), check: &'a Condition) -> Verdict<'a> {
        let [a, b, ..] = check.operands;
        let cell = |cell: Cell| self.memory.cells[cell.index()];
        let (intent, machine) = (&self.plain_intent, start.machine);
        let unless = |value: bool, demand| (value, (!value).then_some(demand));
        match check.test {
            Test::EqualN | Test::LessN | Test::GreaterN => {
                self.compare(start, at, order(check.test), a, b)
            }
            Test::EqualV | Test::LessV | Test::GreaterV => match (self.origin(a), self.origin(b)) {
                (_, Origin::Known) => self.compare(start, at, order(check.test), a, self.var(b)),
                (Origin::Known, _) => {
                    self.compare(start, at, order(check.test).reverse(), b, self.var(a))
                }
                (Origin::Ego(_), Origin::Moving(..)) => self.meet(start, order(check.test), a, b),
                (Origin::Moving(..), Origin::Ego(_)) => {
                    self.meet(start, order(check.test).reverse(), b, a)
                }
                _ => (false, None),
            },
            Test::IsSet => match (Flag(a), cell(Cell::Flag(a)) != 0) {
                (Flag::ON_SIGNAL, value) if start.steers => unless(value, Demand::Signal),
                (Flag::EGO_HIDDEN, value) if start.steers => unless(value, Demand::Hidden),
                (Flag::ON_WATER, value) if start.steers => (value, Some(Demand::Water(!value))),
                (Flag::HAVE_INPUT, false) if machine.takes_commands() && !intent.has_input() => {
                    (false, Some(Demand::Typing))
                }
                (_, value) => (value, None),
            },
            Test::IsSetV => (cell(Cell::Flag(self.var(a))) != 0, None),
            Test::Has => (cell(Cell::Item(a)) == CARRIED, None),
            Test::ObjInRoom => (cell(Cell::Item(a)) == self.var(b), None),
            Test::Controller if intent.has_input() => (intent.controller == Some(a), None),
            Test::Controller => (false, Some(Demand::Controller(a))),
            // The Enter that ends a line is a key too.
            Test::HaveKey if intent.has_input() => (
                intent.control(Control::Key) != 0 || intent.types && self.gate.contains(&at.0),
                None,
            ),
            Test::HaveKey => (false, Some(Demand::Control(Control::Key, Key::ENTER.0 as u8))),
            Test::Said => self.hear(start, &check.phrase, at.0),
            Test::CompareStrings => {
                (machine.string(a).eq_ignore_ascii_case(machine.string(b)), None)
            }
            Test::ReturnFalse | Test::WalksToClick => (false, None),
            Test::Posn | Test::ObjInBox | Test::CenterPosn | Test::RightPosn => {
                self.locate(start, at, check)
            }
        }
    }

    fn hear(&self, start: &Start<'a, '_>, phrase: &'a [Group], at: Site) -> Verdict<'a> {
        let (intent, logic) = (&self.plain_intent, start.code.op(at).site.logic);
        let Some((typed, _)) = intent.phrase else {
            let can_type = start.machine.takes_commands() && (intent.types || !intent.has_input());
            return (false, can_type.then_some(Demand::Phrase(phrase, logic)));
        };
        let typed = typed.split(|&group| group == Group::REST_OF_LINE).next().unwrap_or_default();
        let is_listening = self.flag(Flag::HAVE_INPUT) && !self.flag(Flag::INPUT_MATCHED);
        let matches = is_listening && parser::matches(phrase, typed);
        // A test for a whole class of lines gives the line back, for others to tell them apart.
        let is_narrower = is_listening && !matches && self.gate.contains(&at);
        (matches, is_narrower.then_some(Demand::Rephrase(phrase, logic)))
    }

    fn locate(&self, start: &Start<'a, '_>, at: (Site, usize), check: &Condition) -> Verdict<'a> {
        let object = start.object(check.operands[0]);
        let Some((object, area)) =
            object.and_then(|object| Some((object, check.area(object.width)?)))
        else {
            return (false, None);
        };
        let is_there = area.contains((object.x, object.y));
        match object.number {
            0 if start.steers => self.ego_in(area),
            _ if is_there => (true, None),
            // Whoever is waiting for the right moment may also see it set off.
            _ if object.direction.number() == 0 && self.plain_intent.luck.is_empty() => {
                (false, None)
            }
            _ => self.by_luck(at, false),
        }
    }

    /// For a game that works out by itself whether ego is near something that moves.
    fn meet(&self, start: &Start<'a, '_>, order: Order, ego: u8, other: u8) -> Verdict<'a> {
        let Origin::Moving(number, axis) = self.origin(other) else { return (false, None) };
        let place = start.object(number).map_or(0, |it| [it.x, it.y][usize::from(axis)]);
        let margin = self.var(other).wrapping_sub(place as u8) as i8;
        let holds_beside = (self.var(ego) as i8).cmp(&margin) == order;
        match self.plain_intent.near {
            Some((near, _)) => (holds_beside && near == number, None),
            None => (false, holds_beside.then_some(Demand::Near(number, BESIDE))),
        }
    }

    fn ego_in(&self, area: Area) -> Verdict<'a> {
        let spot = &self.plain_intent.ego;
        if let Some((x, y)) = self.ego_point() {
            let side = match () {
                () if x < area.left => Area { right: area.left - 1, ..Area::SCREEN },
                () if x > area.right => Area { left: area.right + 1, ..Area::SCREEN },
                () if y < area.top => Area { bottom: area.top - 1, ..Area::SCREEN },
                () if y > area.bottom => Area { top: area.bottom + 1, ..Area::SCREEN },
                () => area,
            };
            self.alike.set(self.alike.get().intersection(side).unwrap_or(Area::around((x, y), 0)));
        }
        inside(spot.is_in(area), Demand::Ego(area))
    }

    /// Whether the answer to a command looks at a counter that its logic runs by itself.
    fn is_waiting_on(&self, start: &Start<'a, '_>, site: Site, var: u8) -> bool {
        let logic = start.code.op(site).site.logic;
        self.gate.contains(&site) && start.code.timers[usize::from(logic)].contains(var)
    }

    fn by_luck(&self, at: (Site, usize), usual: bool) -> Verdict<'a> {
        match self.plain_intent.luck.contains(&at) {
            true => (!usual, None),
            false => (usual, Some(Demand::Luck(at.0, at.1))),
        }
    }

    fn compare(
        &self,
        start: &Start<'a, '_>,
        at: (Site, usize),
        order: Order,
        var: u8,
        number: u8,
    ) -> Verdict<'a> {
        let (value, intent) = (self.var(var), &self.plain_intent);
        let holds = |value: u8| value.cmp(&number) == order;
        let band = |axis: u8| {
            let number = i16::from(number) - i16::from(value as i8);
            let span = match order {
                Order::Less => [0, number - 1],
                Order::Equal => [number, number],
                Order::Greater => [number + 1, 255],
            };
            match axis {
                0 => Area { left: span[0], right: span[1], ..Area::SCREEN },
                _ => Area { top: span[0], bottom: span[1], ..Area::SCREEN },
            }
        };
        match self.origin(var) {
            Origin::Known if self.is_waiting_on(start, at.0, var) && !holds(value) => {
                self.by_luck(at, false)
            }
            Origin::Known | Origin::Clock | Origin::Moving(..) => (holds(value), None),
            Origin::Chance => self.by_luck(at, holds(value)),
            // Ego on a rope, or standing still, is where the game expects it until it is moved.
            Origin::Ego(axis)
                if order == Order::Equal
                    && intent.ego.is_in(band(axis)).is_none()
                    && start.object(0).is_some_and(|it| band(axis).contains((it.x, it.y))) =>
            {
                (true, None)
            }
            Origin::Ego(axis) => self.ego_in(band(axis)),
            Origin::Mouse(axis) => {
                inside(intent.mouse.is_in(band(axis)), Demand::Mouse(band(axis)))
            }
            Origin::Distance(object) if self.ego_point().is_some() && intent.near.is_none() => {
                self.distances.borrow_mut().push((object, order, number));
                (holds(value), None)
            }
            Origin::Distance(object) => {
                let now = intent.near.filter(|near| near.0 == object).map_or(254, |near| near.1);
                let nearer = [number, number.saturating_sub(1)]
                    .into_iter()
                    .find(|&other| holds(other) != holds(now));
                (holds(now), nearer.filter(|&it| it < now).map(|it| Demand::Near(object, it)))
            }
            Origin::Control(control) => {
                let highest = [4, 8, 255, 3][control as usize];
                let settings = [number, number.saturating_add(1), number.saturating_sub(1), 1];
                let other = settings
                    .into_iter()
                    .find(|&other| (1..=highest).contains(&other) && holds(other) != holds(value));
                // Any key will do, and Enter leaves nothing on the input line.
                let other =
                    other.map(|it| if control == Control::Key && number == 0 { 13 } else { it });
                (holds(value), other.map(|other| Demand::Control(control, other)))
            }
        }
    }
}

type Order = std::cmp::Ordering;

fn order(test: Test) -> Order {
    match test {
        Test::LessN | Test::LessV => Order::Less,
        Test::GreaterN | Test::GreaterV => Order::Greater,
        _ => Order::Equal,
    }
}

fn inside(is_in: Option<bool>, demand: Demand<'_>) -> Verdict<'_> {
    is_in.map_or((false, Some(demand)), |is_in| (is_in, None))
}
