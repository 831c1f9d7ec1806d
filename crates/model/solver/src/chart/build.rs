//! Builds the chart backward from its goals, so that it holds only what bears on one.

use std::sync::Arc;

use daventry_analysis::{
    self as analysis, Analysis, Branch, ByteSet, Cell, Effect, Source, Target, Unknown, Value,
};
use daventry_formats::commands::Action;
use rustc_hash::FxHashMap;

use super::graph::Graph;
use super::{ALWAYS, Chart, Fact, Id, Label, NEVER, Operator, Scope, Vertex};

/// A logic that runs in more rooms than this has one set of vertices for all of them.
pub(super) const MOST_CONTEXTS: usize = 12;
/// A cell that this many rooms both write and test is each room's own.
const FEWEST_BORROWERS: usize = 4;
const ACT_COST: u8 = 2;
const EXIT_COST: u8 = 10;

/// The room that a statement is taken to run in. `None` is any.
pub(super) type Context = Option<u8>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    /// It guesses where that makes a better plan.
    Planning,
    /// Whatever the code leaves open is taken to be possible, so that "unreachable" is a proof.
    Proving,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Fact(Fact),
    Branch(Branch, Context),
    /// The guard of this statement, which has several branches.
    Either(analysis::Site, Context),
    Entry(u8, Context),
    Operator(analysis::Site, Context),
    Exit(analysis::Site, Context, u8),
}

pub(crate) struct Builder {
    pub chart: Chart,
    pub(super) analysis: Arc<Analysis>,
    pub(super) mode: Mode,
    ids: FxHashMap<Key, Id>,
    pub(super) guards: FxHashMap<(analysis::Site, Context), Id>,
    /// What [`Self::combine`] has made.
    combined: FxHashMap<(bool, Vec<Id>), Id>,
    pending: Vec<(Key, Id)>,
    /// For each logic, the rooms that it runs in.
    pub(super) homes: Vec<ByteSet>,
    /// For each room, the statements that may lead there.
    pub(super) entrances: Vec<Vec<(analysis::Site, Context)>>,
    /// By [`Cell::index`].
    pub(super) locals: Vec<bool>,
    pub(super) borrowed: Vec<bool>,
    /// The variables in which logic 0 keeps ego's place, which is the player's to choose.
    pub(super) ego_place: ByteSet,
    /// Where in its logic each room clears a cell as it is entered.
    pub(super) cleared: FxHashMap<(u8, Cell), u16>,
    /// Some room tests it and never sets it, so its value does last from one room to another.
    pub(super) handed_on: Vec<bool>,
    /// The statements that write through a pointer, or call a logic, whose number is not known.
    pub(super) wild_writes: Vec<(analysis::Site, Effect)>,
    pub(super) wild_calls: Vec<analysis::Site>,
}

impl Builder {
    pub fn new(analysis: &Arc<Analysis>, mode: Mode) -> Self {
        let mut builder = Self {
            chart: Chart::default(),
            analysis: Arc::clone(analysis),
            mode,
            ids: FxHashMap::default(),
            guards: FxHashMap::default(),
            combined: FxHashMap::default(),
            pending: Vec::new(),
            homes: vec![ByteSet::NONE; 256],
            entrances: vec![Vec::new(); 256],
            locals: vec![false; Cell::COUNT],
            borrowed: vec![false; Cell::COUNT],
            ego_place: if mode == Mode::Planning { analysis.ego_place() } else { ByteSet::NONE },
            cleared: analysis
                .cleared_on_entry()
                .map(|(at, cell)| ((at.logic, cell), at.index))
                .collect(),
            handed_on: vec![false; Cell::COUNT],
            wild_writes: Vec::new(),
            wild_calls: Vec::new(),
        };
        builder.add(Label::None, true, 0, Vec::new());
        builder.add(Label::None, false, 0, Vec::new());
        for room in analysis.rooms().all().filter(|room| room.is_entered) {
            room.logics()
                .iter()
                .for_each(|it| _ = builder.homes[usize::from(it)].insert(room.number));
        }
        analysis.local_cells().into_iter().for_each(|cell| builder.locals[cell.index()] = true);
        if mode == Mode::Planning {
            builder.find_borrowed();
        }
        builder.find_wild();
        builder.find_entrances();
        builder
    }

    fn find_borrowed(&mut self) {
        let analysis = &self.analysis;
        for cell in Cell::all().filter(|cell| !matches!(cell, Cell::Item(_))) {
            let is_room = |logic: &u8| self.homes[usize::from(*logic)].len() == 1;
            let writers = analysis.writers(cell).filter(|it| it.1.source != Source::Number(0));
            let writers: ByteSet = writers.map(|it| it.0.site.logic).filter(is_room).collect();
            let readers: ByteSet = analysis.readers(cell).map(|it| it.site.logic).collect();
            let mere_readers = (readers - writers).iter().filter(is_room).count();
            let borrowers = (writers & readers).len();
            self.borrowed[cell.index()] = borrowers >= FEWEST_BORROWERS.max(mere_readers);
            self.handed_on[cell.index()] = mere_readers > 0;
        }
    }

    /// Whether a cell is cleared as each room is entered.
    pub fn is_local(&self, cell: Cell) -> bool {
        self.locals[cell.index()]
    }

    fn find_wild(&mut self) {
        let analysis = &self.analysis;
        for statement in analysis.statements().filter(|it| !analysis.debug().covers(it.site)) {
            let is_wild = |value| analysis.possible(value).numbers == ByteSet::ALL;
            for &effect in statement.effects() {
                if matches!(effect.target, Target::Through { pointer, .. } if is_wild(statement.var(pointer)))
                {
                    self.wild_writes.push((statement.site, effect));
                }
            }
            if statement.is(Action::Call) && statement.resource().is_some_and(|it| is_wild(it.1)) {
                self.wild_calls.push(statement.site);
            }
        }
    }

    fn find_entrances(&mut self) {
        let analysis = Arc::clone(&self.analysis);
        let rooms = analysis.rooms();
        for statement in analysis.statements().filter(|it| it.is(Action::NewRoom)) {
            let (site, Some((_, value))) = (statement.site, statement.resource()) else { continue };
            let mut add = |context, destinations: ByteSet| {
                for to in destinations.iter().filter(|&to| Some(to) != context) {
                    self.entrances[usize::from(to)].push((site, context));
                }
            };
            // A stored number is a fact of its own, whatever the room.
            let destinations = |value: Value| match value.unknown {
                None | Some(Unknown::Room) => value.numbers,
                Some(Unknown::Stored(_)) => match analysis.possible(value) {
                    possible if possible.numbers == ByteSet::ALL && possible.or_a_room => {
                        way_back(&analysis, site)
                    }
                    possible if possible.or_a_room || possible.numbers == ByteSet::ALL => {
                        rooms.numbers()
                    }
                    possible => possible.numbers,
                },
                Some(_) if self.mode == Mode::Proving => rooms.numbers(),
                Some(_) => value.candidates(),
            };
            let is_same_everywhere = matches!(value.unknown, None | Some(Unknown::Stored(_)));
            let homes = self.homes[usize::from(site.logic)];
            if analysis.debug().covers(site) {
            } else if homes.is_empty() || (homes.len() > MOST_CONTEXTS && is_same_everywhere) {
                add(None, destinations(value));
            } else {
                for room in
                    rooms.all().filter(|room| homes.contains(room.number) && room.runs(site))
                {
                    add(Some(room.number), destinations(room.operand(statement, 0)));
                }
            }
        }
    }

    pub(super) fn add(&mut self, label: Label, needs_all: bool, cost: u8, inputs: Vec<Id>) -> Id {
        let id = self.chart.vertices.len() as Id;
        self.chart.vertices.push(Vertex {
            label,
            needs_all,
            cost,
            is_lasting: true,
            inputs: Vec::new(),
            outputs: Vec::new(),
        });
        self.connect(id, inputs);
        id
    }

    fn connect(&mut self, id: Id, mut inputs: Vec<Id>) {
        inputs.sort_unstable();
        inputs.dedup();
        inputs.iter().for_each(|&input| self.chart.vertices[input as usize].outputs.push(id));
        self.chart.vertices[id as usize].inputs.extend(inputs);
    }

    /// A vertex for all of these, or for any of them.
    pub(super) fn combine(&mut self, needs_all: bool, mut inputs: Vec<Id>) -> Id {
        let (neutral, decisive) = if needs_all { (ALWAYS, NEVER) } else { (NEVER, ALWAYS) };
        inputs.retain(|&input| input != neutral);
        inputs.sort_unstable();
        inputs.dedup();
        match inputs[..] {
            _ if inputs.contains(&decisive) => decisive,
            [] => neutral,
            [only] => only,
            _ => self.combined.get(&(needs_all, inputs.clone())).copied().unwrap_or_else(|| {
                let id = self.add(Label::None, needs_all, 0, inputs.clone());
                self.combined.insert((needs_all, inputs), id);
                id
            }),
        }
    }

    /// Its inputs are added by [`Self::seal`], as they may lead back to it.
    pub(super) fn vertex(&mut self, key: Key) -> Id {
        if let Some(&id) = self.ids.get(&key) {
            return id;
        }
        let operator = |site, context: Context, exit| {
            let runs = |room: &&analysis::Room| room.runs(site);
            let rooms = match context {
                Some(room) => ByteSet::one(room),
                None if self.homes[usize::from(site.logic)].is_empty() => ByteSet::ALL,
                None => self.analysis.rooms().all().filter(runs).map(|room| room.number).collect(),
            };
            Label::Operator(Operator { site: self.analysis.id(site) as u32, rooms, exit })
        };
        let (label, needs_all, cost) = match key {
            Key::Fact(fact) => (Label::Fact(fact), false, 0),
            Key::Branch(branch, _) => (Label::Test(self.analysis.id(branch.site) as u32), true, 0),
            Key::Either(..) | Key::Entry(..) => (Label::None, false, 0),
            Key::Operator(site, context) => (operator(site, context, None), true, ACT_COST),
            Key::Exit(site, context, to) => (operator(site, context, Some(to)), true, EXIT_COST),
        };
        let id = self.add(label, needs_all, cost, Vec::new());
        match label {
            Label::Fact(fact) => {
                self.chart.vertices[id as usize].is_lasting = self.is_lasting(fact);
                self.chart.facts.push((id, fact));
            }
            Label::Operator(operator) => {
                self.chart.operators.entry(operator.site).or_default().push(id)
            }
            Label::None | Label::Test(_) => {}
        }
        self.ids.insert(key, id);
        self.pending.push((key, id));
        id
    }

    fn finish(&mut self) {
        let analysis = Arc::clone(&self.analysis);
        while let Some((key, id)) = self.pending.pop() {
            let inputs = match key {
                Key::Fact(fact) => self.achievers(fact),
                Key::Branch(branch, context) => {
                    vec![self.guard(branch.site, context), self.condition(branch, context)]
                }
                Key::Either(site, context) => analysis[site]
                    .guard
                    .iter()
                    .map(|&it| self.vertex(Key::Branch(it, context)))
                    .collect(),
                Key::Entry(logic, context) => self.callers(logic, context),
                Key::Operator(site, context) => vec![self.guard(site, context)],
                Key::Exit(site, context, to) => {
                    let statement = &analysis[site];
                    let named = match statement.action() {
                        Some((Action::NewRoomV, [var, ..])) => {
                            self.requirement(statement, Cell::Var(var), ByteSet::one(to), context)
                        }
                        _ => ALWAYS,
                    };
                    vec![self.guard(site, context), named]
                }
            };
            self.connect(id, inputs);
        }
    }

    /// Makes the chart ready to be asked.
    pub fn seal(&mut self) {
        self.finish();
        self.chart.graph = Graph::of(&self.chart.vertices);
    }

    /// Adds a way that play has shown and that the code did not.
    pub fn add_exit(&mut self, site: analysis::Site, from: u8, to: u8) -> Id {
        let (rooms, room) = (ByteSet::one(from), self.room(from));
        let operator = Operator { site: self.analysis.id(site) as u32, rooms, exit: Some(to) };
        let id = self.add(Label::Operator(operator), true, EXIT_COST, vec![room]);
        self.chart.operators.entry(operator.site).or_default().push(id);
        let destination = self.room(to);
        self.connect(destination, vec![id]);
        self.seal();
        id
    }

    pub(super) fn room(&mut self, room: u8) -> Id {
        self.vertex(Key::Fact(Fact {
            cell: Cell::ROOM,
            values: ByteSet::one(room),
            scope: Scope::Global,
        }))
    }
}

/// Where a statement may lead whose number is worked out from a room's. That is how an ocean or a
/// maze leads back, so it is a room that leads here, or one that nothing else leads to.
fn way_back(analysis: &Analysis, site: analysis::Site) -> ByteSet {
    let rooms = analysis.rooms();
    let exits = || rooms.all().flat_map(|room| room.exits.iter().map(move |exit| (room, exit)));
    let leads_here = |to| rooms.get(to).is_some_and(|it| it.runs(site));
    let neighbours = exits().filter(|it| leads_here(it.1.to)).map(|it| it.0.number);
    let named = exits().filter(|it| it.1.site != site);
    neighbours.collect::<ByteSet>() | (rooms.numbers() - named.map(|it| it.1.to).collect())
}
