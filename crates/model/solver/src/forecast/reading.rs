//! One cycle, read through on paper.

use std::cell::RefCell;
use std::cmp::Ordering;

use daventry_analysis::{Arithmetic, Form, Source, Statement};
use daventry_engine::ObjectView;
use daventry_formats::commands::Action::{self, *};
use daventry_formats::commands::Operands;
use daventry_formats::{Area, Flag, Point, Var};
use rustc_hash::FxHashSet;

use super::intent::{Control, Intent};
use super::start::{Memory, Origin, Start};
use crate::code::{Cell, Role, Site};

/// A loop that waits for something would go on for ever.
const MOST_OPERATIONS: u32 = 5000;
const MOST_BACKWARD_JUMPS: u32 = 64;

/// Something that would be done, with the value or the room that it would give.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Effect {
    pub(crate) site: Site,
    pub(crate) value: u8,
}

/// An `if`, the way that it should go, and a hash of the place that makes it so.
pub(super) type Turn = (Site, bool, u64);

pub(super) struct Fork<'a> {
    pub(super) turn: Turn,
    /// The same with no line typed, which makes this one needless.
    pub(super) plain_turn: Turn,
    pub(super) intent: Intent<'a>,
    /// It comes to nothing unless that turn is made.
    pub(super) is_aimed: bool,
}

pub(super) struct Reading<'a> {
    pub(super) intent: Intent<'a>,
    pub(super) memory: Memory,
    pub(super) effects: Vec<Effect>,
    /// What would show something.
    pub(super) said: Vec<Site>,
    pub(super) forks: Vec<Fork<'a>>,
    /// Those that keep the typed line from a test which took it.
    pub(super) ways_round: Vec<Fork<'a>>,
    /// The counters that ran, and the tests of the clock, of chance and of what is moving.
    pub(super) ticking: Vec<Site>,
    /// The cells that ego's place has changed, which a later test of input may look at.
    pub(super) by_place: Vec<Cell>,
    /// Those that the input has changed, which a later test of ego's place may guard a test of.
    pub(super) by_input: Vec<Cell>,
    /// Those that the first reading ran.
    pub(super) writes: Vec<Site>,
    /// What hangs on the test that took the typed line.
    pub(super) gate: std::ops::Range<Site>,
    /// Where the input led the game to look at the item in hand.
    pub(super) uses_item: Option<Site>,
    pub(super) work: u32,
    /// It is the one in which the player does nothing.
    pub(super) is_first: bool,
    /// The turn that the intent is for, until it has been made.
    pub(super) aim: Option<Turn>,
    /// With ego at one point, the box in which every test of its place so far goes the same way.
    pub(super) alike: std::cell::Cell<Area>,
    /// And each object whose distance from there has been compared, and how, and with what.
    pub(super) distances: RefCell<Vec<(u8, Ordering, u8)>>,
    /// A fork starts from this, since the reading adds boxes to keep out of to `intent`.
    pub(super) plain_intent: Intent<'a>,
}

impl<'a> Reading<'a> {
    pub(super) fn new(start: &Start<'a, '_>, intent: Intent<'a>, aim: Option<Turn>) -> Self {
        Self {
            alike: Area::SCREEN.into(),
            distances: RefCell::default(),
            plain_intent: intent.clone(),
            intent,
            memory: start.memory.clone(),
            effects: Vec::new(),
            said: Vec::new(),
            forks: Vec::new(),
            ways_round: Vec::new(),
            ticking: Vec::new(),
            by_place: start.unsteady.clone(),
            by_input: Vec::new(),
            gate: 0..0,
            writes: Vec::new(),
            uses_item: None,
            work: 0,
            is_first: aim.is_none(),
            aim,
        }
    }

    pub(super) fn run(
        &mut self,
        start: &Start<'a, '_>,
        taken: &FxHashSet<Turn>,
        is_wanted: &dyn Fn(Site, bool) -> bool,
    ) {
        self.begin(start);
        let (code, mut callers, mut jumps) = (start.code, Vec::new(), 0);
        let mut next = start.entry(0);
        while let Some(site) = next
            && self.work < MOST_OPERATIONS
            && jumps < MOST_BACKWARD_JUMPS
        {
            self.work += 1;
            let op = code.op(site);
            if op.reads_selection && self.intent.has_input() {
                self.uses_item.get_or_insert(site);
            }
            next = match op.form {
                Form::Goto => {
                    jumps += u32::from(op.next <= site);
                    Some(op.next)
                }
                Form::If { ref clauses, .. } => {
                    let holds = self.decide(start, site, clauses, taken, is_wanted);
                    Some(if holds { op.next } else { op.otherwise })
                }
                Form::Action(Return, _) | Form::Damaged(_) => callers.pop(),
                Form::Action(action @ (Call | CallV), [a, ..]) => {
                    callers.push(op.next);
                    start
                        .entry(if action == Call { a } else { self.var(a) })
                        .or_else(|| callers.pop())
                }
                Form::Action(action, operands) => {
                    self.act(start, site, action, operands).then_some(op.next)
                }
            };
        }
    }

    /// The same input with each item in hand, if the game looks at that.
    pub(super) fn fork_for_items(&mut self, start: &Start<'a, '_>) {
        let Some(site) = self.uses_item.filter(|_| self.intent.item.is_none()) else { return };
        for item in (1..=u8::MAX).filter(|&item| start.machine.carries(item)) {
            let mut intent = self.plain_intent.clone();
            intent.item = Some(item);
            let turn = (site, true, crate::bits::hash(("item", item)));
            self.forks.push(Fork { turn, plain_turn: turn, intent, is_aimed: false });
        }
    }

    /// `None` if what was intended is not how it went, as when an earlier `said` takes the line.
    pub(super) fn if_on_course(self) -> Option<Self> {
        self.aim.is_none().then_some(self)
    }

    fn begin(&mut self, start: &Start<'a, '_>) {
        let intent = &self.plain_intent;
        let mut put =
            |flag: Flag, value: bool| self.memory.cells[Cell::Flag(flag.0).index()] = value.into();
        put(Flag::HAVE_INPUT, intent.types);
        put(Flag::INPUT_MATCHED, false);
        if start.steers {
            put(Flag::ON_SIGNAL, intent.on_signal);
            put(Flag::EGO_HIDDEN, intent.is_hidden);
            put(Flag::ON_WATER, intent.on_water.unwrap_or(start.machine.flag(Flag::ON_WATER)));
            self.set_control(Var::EGO_EDGE.0, Control::Edge);
        }
        self.assign(Var::UNKNOWN_WORD.0, 0, Origin::Known);
        self.set_control(Var::EGO_DIRECTION.0, Control::Direction);
        self.set_control(Var::KEY_PRESSED.0, Control::Key);
        if let Some(selection) = start.code.survey.selection {
            self.assign(selection.var, self.intent.item.unwrap_or(0), Origin::Known);
        }
    }

    pub(super) fn var(&self, var: u8) -> u8 {
        self.memory.cells[Cell::Var(var).index()]
    }

    pub(super) fn flag(&self, flag: Flag) -> bool {
        self.memory.cells[Cell::Flag(flag.0).index()] != 0
    }

    /// Where ego is taken to be, if that is one point.
    pub(super) fn ego_point(&self) -> Option<Point> {
        self.plain_intent.ego.area.filter(|it| it.size() == 1).map(Area::centre)
    }

    pub(super) fn origin(&self, var: u8) -> Origin {
        self.memory.origins[usize::from(var)]
    }

    fn assign(&mut self, var: u8, value: u8, origin: Origin) {
        self.memory.cells[Cell::Var(var).index()] = value;
        self.memory.origins[usize::from(var)] = origin;
    }

    fn set_control(&mut self, var: u8, control: Control) {
        self.assign(var, self.intent.control(control), Origin::Control(control));
    }

    /// Says whether the cycle goes on.
    fn act(
        &mut self,
        start: &Start<'a, '_>,
        site: Site,
        action: Action,
        operands: Operands,
    ) -> bool {
        let role = start.code.op(site).role;
        let Some((cell, value, origin)) = self.written(start.code.op(site)) else {
            self.look(start, action, operands);
            let value = match action {
                NewRoom => operands[0],
                NewRoomV => self.var(operands[0]),
                _ => 0,
            };
            match role {
                Role::Talks => self.said.push(site),
                Role::Asks
                    if action == Status
                        && !(start.code.survey.chooses_items && self.flag(Flag::SELECT_ITEMS)) =>
                {
                    return true;
                }
                _ if role.has_effect() => self.effects.push(Effect { site, value }),
                _ => {}
            }
            return !matches!(role, Role::Leaves | Role::Asks) && action != RestartGame;
        };
        let changes = std::mem::replace(&mut self.memory.cells[cell.index()], value) != value;
        let mut class = value;
        if let Cell::Var(var) = cell {
            self.memory.origins[usize::from(var)] = origin;
            class = value.min(start.code.survey.ceilings[usize::from(var)]);
        }
        if self.is_first {
            self.writes.push(site);
        }
        let is_unusual = || self.intent.has_place() && start.usual.binary_search(&site).is_err();
        if ((self.is_first && changes) || is_unusual()) && !self.by_place.contains(&cell) {
            self.by_place.push(cell);
        }
        if changes
            && self.intent.has_input()
            && !cell.is_reserved()
            && start.usual.binary_search(&site).is_err()
            && !self.by_input.contains(&cell)
        {
            self.by_input.push(cell);
        }
        if changes && role.has_effect() && origin == Origin::Known {
            self.effects.push(Effect { site, value: class });
            if matches!(action, Increment | Decrement | AddN | SubN)
                && start.code.op(site).is_weighty
            {
                self.ticking.push(site);
            }
        }
        true
    }

    fn written(&self, statement: &Statement) -> Option<(Cell, u8, Origin)> {
        let read = |cell: Cell| self.memory.cells[cell.index()];
        let effect = *statement.effects().first().filter(|it| it.source != Source::Completion)?;
        let (cell, value) = (effect.target.resolve(read), effect.result(read)?);
        let origin =
            |cell| if let Cell::Var(var) = cell { self.origin(var) } else { Origin::Known };
        let origin = match (effect.arithmetic, effect.source) {
            (None, Source::Copy(from)) => origin(from.resolve(read)),
            (None, _) => Origin::Known,
            (Some(Arithmetic::Multiply | Arithmetic::Divide), _) | (_, Source::Copy(_))
                if statement.reads().any(|it| origin(it.resolve(read)) != Origin::Known) =>
            {
                Origin::Chance
            }
            (Some(_), _) => origin(cell),
        };
        Some((cell, value, if let Cell::Var(_) = cell { origin } else { Origin::Known }))
    }

    /// The actions that put something of the outside world into variables.
    fn look(&mut self, start: &Start<'a, '_>, action: Action, [a, b, c, ..]: Operands) {
        match (action, start.object(a)) {
            (GetPosn, _) if a == 0 && start.steers => {
                self.assign(b, 0, Origin::Ego(0));
                self.assign(c, 0, Origin::Ego(1));
            }
            (GetPosn, Some(object)) => {
                let origin =
                    |axis| if start.is_moving(a) { Origin::Moving(a, axis) } else { Origin::Known };
                self.assign(b, object.x as u8, origin(0));
                self.assign(c, object.y as u8, origin(1));
            }
            (Distance, Some(_)) if start.steers && a.min(b) == 0 && start.object(b).is_some() => {
                let known = self.ego_point().and_then(|at| start.distance(at, a.max(b)));
                self.assign(c, known.unwrap_or(0), Origin::Distance(a.max(b)));
            }
            (Distance, one) => {
                let between = one.zip(start.object(b)).map_or(255, |(one, other)| {
                    let centre = |each: &ObjectView| each.x + i16::from(each.width / 2);
                    (centre(one).abs_diff(centre(other)) + one.y.abs_diff(other.y)).min(254) as u8
                });
                self.assign(c, between, Origin::Known);
            }
            (Random, _) => self.assign(c, a, Origin::Chance),
            (GetDir, _) if a == 0 => self.set_control(b, Control::Direction),
            (GetDir, Some(object)) => self.assign(b, object.direction.number(), Origin::Known),
            (CurrentCel, Some(object)) => self.assign(b, object.cel, Origin::Clock),
            (CurrentLoop, Some(object)) if a == 0 => {
                self.assign(b, object.loop_number, Origin::Chance)
            }
            (CurrentLoop, Some(object)) => self.assign(b, object.loop_number, Origin::Known),
            (CurrentView, Some(object)) => self.assign(b, object.view, Origin::Known),
            (GetPriority, Some(object)) => self.assign(b, object.priority.0, Origin::Chance),
            (PushScript, _) if start.machine.game().extensions.mouse => {
                self.set_control(27, Control::Button);
                self.assign(28, 0, Origin::Mouse(0));
                self.assign(29, 0, Origin::Mouse(1));
            }
            _ => {}
        }
    }
}
