//! Which logics are rooms, what runs in each, and where each leads.
//!
//! Nothing in a game's files says so. A room is a logic that `new.room` may name, outright or through
//! a variable, or one that draws a picture and that nothing calls. For each, two cycles are followed
//! from logic 0, since one often acts on what the one before it noted.

mod exits;

use std::collections::BTreeMap;

use daventry_formats::Var;
use daventry_formats::commands::Action;

use crate::flow::{self, State, Visitor};
use crate::{Analysis, Branch, ByteSet, Site, Statement, Unknown, Value};
pub use exits::{Cause, Edge, Exit};

/// Calls are followed this deep, and for this many statements in one room.
const DEEPEST: usize = 6;
const MOST_STEPS: usize = 60_000;

#[derive(Debug, Clone, Default)]
pub struct Room {
    pub number: u8,
    /// Some `new.room` is seen to name it.
    pub is_entered: bool,
    /// The statements that may run here, sorted. Debug commands are left out.
    pub live: Vec<Site>,
    /// Its own logic, and those that run because that calls them.
    pub own: ByteSet,
    /// Each logic that is called here, with a statement that calls it.
    pub calls: Vec<(u8, Site)>,
    pub exits: Vec<Exit>,
    /// The values that are better known here than in any room.
    vars: BTreeMap<(Site, u8), Value>,
}

#[derive(Debug, Clone, Default)]
pub struct Rooms {
    pub by_number: BTreeMap<u8, Room>,
    /// The game's first cycle, which is in room 0.
    pub opening: Room,
    /// Logic 0, and those that it calls in most rooms.
    pub everywhere: ByteSet,
    /// For each statement, in how many rooms it runs without the room's logic calling it.
    shares: BTreeMap<Site, usize>,
}

impl Room {
    pub fn runs(&self, site: Site) -> bool {
        self.live.binary_search(&site).is_ok()
    }

    /// What a variable that a statement names holds just before it, in this room.
    pub fn var(&self, statement: &Statement, var: u8) -> Value {
        self.vars.get(&(statement.site, var)).copied().unwrap_or_else(|| statement.var(var))
    }

    /// The number that an operand of an action gives in this room.
    pub fn operand(&self, statement: &Statement, index: usize) -> Value {
        statement.operand(index, |var| self.var(statement, var))
    }

    /// All the logics that run here.
    pub fn logics(&self) -> ByteSet {
        self.calls.iter().map(|call| call.0).chain([0, self.number]).collect()
    }

    pub fn callers(&self, logic: u8) -> impl Iterator<Item = Site> {
        self.calls.iter().filter(move |call| call.0 == logic).map(|call| call.1)
    }

    fn of(analysis: &Analysis, number: u8) -> Self {
        let room = Self { number, ..Self::default() };
        let mut trace = Trace { analysis, room, stack: Vec::new(), steps: 0 };
        let mut state = State::default();
        state.is_opening = number == 0;
        for _ in 0..2 {
            state.set(Var::ROOM.0, Value::exactly(number));
            state = trace.run(0, state);
            if !trace.room.own.contains(number) {
                state = trace.run(number, state);
            }
            state = state.doubted();
        }
        let mut room = trace.room;
        room.live.sort_unstable();
        room.live.dedup();
        room.live.shrink_to_fit();
        room.calls.sort_unstable();
        room.calls.dedup();
        room.vars.retain(|&(site, var), value| *value != analysis[site].var(var));
        room.exits = exits::of(analysis, &room);
        room
    }
}

impl Rooms {
    pub(crate) fn of(analysis: &Analysis) -> Self {
        let mut rooms = Self { opening: Room::of(analysis, 0), ..Self::default() };
        let mut pending: ByteSet = rooms.opening.exits.iter().map(|exit| exit.to).collect();
        let mut called = ByteSet::NONE;
        let mut drawing = ByteSet::NONE;
        for statement in analysis.statements().filter(|it| !analysis.debug().covers(it.site)) {
            let named = || statement.resource().map_or(ByteSet::NONE, |it| it.1.candidates());
            match statement.action().map(|it| it.0.plain_form()) {
                Some(Action::NewRoom) => pending |= named(),
                Some(Action::Call) => called |= named(),
                Some(Action::DrawPic) => _ = drawing.insert(statement.site.logic),
                _ => {}
            }
        }
        rooms.add(analysis, pending);
        rooms
            .by_number
            .values_mut()
            .chain([&mut rooms.opening])
            .for_each(|it| it.is_entered = true);
        called |=
            rooms.by_number.values().map(|it| it.logics() - ByteSet::one(it.number)).collect();
        rooms.add(analysis, drawing - called);

        for room in rooms.by_number.values() {
            for &site in room.live.iter().filter(|site| !room.own.contains(site.logic)) {
                *rooms.shares.entry(site).or_default() += 1;
            }
        }
        let common = rooms.shares.keys().filter(|&&site| rooms.is_common(site));
        rooms.everywhere = common.map(|site| site.logic).chain([0]).collect();
        rooms.mark_common_exits();
        rooms
    }

    /// Adds these rooms, and all that they lead to.
    fn add(&mut self, analysis: &Analysis, mut pending: ByteSet) {
        while let Some(number) = pending.iter().next() {
            pending.remove(number);
            if number != 0
                && analysis.code(number).is_some()
                && !self.by_number.contains_key(&number)
            {
                let room = Room::of(analysis, number);
                pending |= room.exits.iter().map(|exit| exit.to).collect();
                self.by_number.insert(number, room);
            }
        }
    }

    fn mark_common_exits(&mut self) {
        let mut counts = BTreeMap::<Exit, usize>::new();
        for room in self.by_number.values() {
            let shared = room.exits.iter().filter(|exit| !room.own.contains(exit.site.logic));
            shared.for_each(|&exit| *counts.entry(exit).or_default() += 1);
        }
        let count = self.by_number.len();
        for exit in self.by_number.values_mut().flat_map(|room| &mut room.exits) {
            exit.is_common = counts.get(exit).is_some_and(|&share| 2 * share > count);
        }
    }

    /// With the opening.
    pub fn all(&self) -> impl Iterator<Item = &Room> {
        [&self.opening].into_iter().chain(self.by_number.values())
    }

    pub fn get(&self, number: u8) -> Option<&Room> {
        if number == 0 { Some(&self.opening) } else { self.by_number.get(&number) }
    }

    pub fn numbers(&self) -> ByteSet {
        self.by_number.keys().copied().collect()
    }

    /// Where the game opens.
    pub fn first(&self) -> Option<u8> {
        self.opening.exits.iter().map(|exit| exit.to).find(|to| self.by_number.contains_key(to))
    }

    /// Whether logic 0 runs a statement in most rooms, so that it belongs to none of them.
    pub fn is_common(&self, site: Site) -> bool {
        self.shares.get(&site).is_some_and(|&share| 2 * share > self.by_number.len())
    }
}

impl Analysis {
    /// The branches that are taken on every way to a statement in a room, the last first. They go on
    /// into the calling logic, wherever only one statement calls.
    pub fn conditions(&self, mut site: Site, room: &Room) -> Vec<Branch> {
        let mut branches = Vec::new();
        for _ in 0..=DEEPEST {
            let Some(code) = self.code(site.logic) else { break };
            branches.extend(code.branches_to(&self[site]));
            match room.callers(site.logic).collect::<Vec<_>>()[..] {
                [caller] => site = caller,
                _ => break,
            }
        }
        branches
    }
}

/// Follows the cycles of one room through its calls.
struct Trace<'a> {
    analysis: &'a Analysis,
    room: Room,
    stack: Vec<u8>,
    steps: usize,
}

impl Trace<'_> {
    /// A cut scene may always leave the room, yet the rest of its caller runs in other cycles.
    fn run(&mut self, logic: u8, state: State) -> State {
        let is_followed = self.stack.len() < DEEPEST
            && !self.stack.contains(&logic)
            && (self.steps < MOST_STEPS || self.room.live.iter().all(|it| it.logic != logic));
        let Some(code) = self.analysis.code(logic).filter(|_| is_followed) else {
            return state.doubted();
        };
        self.stack.push(logic);
        if self.stack.contains(&self.room.number) {
            self.room.own.insert(logic);
        }
        let after = flow::run(code, state.clone(), self);
        self.stack.pop();
        after.unwrap_or(state)
    }
}

impl Visitor for Trace<'_> {
    fn visit(&mut self, statement: &Statement, state: &State) {
        self.steps += 1;
        if self.analysis.debug().covers(statement.site) {
            return;
        }
        self.room.live.push(statement.site);
        // Tests outnumber all else, and what they rule out is already left out of `live`.
        for var in statement.vars_read().filter(|_| statement.action().is_some()) {
            let value = state.var(var);
            let known = self.room.vars.entry((statement.site, var)).or_insert(value);
            *known = known.join(value, var);
        }
    }

    fn call(&mut self, call: &Statement, state: State) -> State {
        if self.analysis.debug().covers(call.site) {
            return state;
        }
        let value = call.operand(0, |var| state.var(var));
        let mut callees = value.candidates();
        // Logic 0 may call whichever logic an earlier room left in a variable.
        if let Some(Unknown::Stored(var)) = value.unknown {
            callees |= Value::among(self.analysis.possible(value).numbers).candidates();
            if callees.is_empty() {
                callees = self.analysis.constants(var).candidates();
            }
        }
        callees.remove(0);
        self.room.calls.extend(callees.iter().map(|logic| (logic, call.site)));
        if let Some(logic) = value.only() {
            return self.run(logic, state);
        }
        for logic in callees.iter() {
            self.run(logic, state.clone());
        }
        state.doubted()
    }
}
