//! How the player makes a statement run, traced back through the scene that leads up to it.

use crate::requirements::merged;
use crate::{
    Analysis, Arithmetic, ByteSet, Cell, Clause, Exit, Requirement, Room, Site, Source, Statement,
};

/// A scene is traced back through this many flags and variables, and this many statements in all.
const LONGEST_CHAIN: usize = 16;
const MOST_VISITS: usize = 200;
/// What more statements than this set is a state of the game, and no part of one scene.
const MOST_WAYS: usize = 6;
const FEW_ROOMS: usize = 3;

/// A statement, and what it needs besides the stages before it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stage {
    pub site: Site,
    pub clauses: Vec<Clause>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Way {
    /// Where all of its stages can run.
    pub rooms: ByteSet,
    /// In the order of play. The last is the statement that was asked about.
    pub stages: Vec<Stage>,
}

impl Way {
    pub fn clauses(&self) -> impl Iterator<Item = &Clause> + Clone {
        self.stages.iter().flat_map(|stage| &stage.clauses)
    }

    pub fn is_typed(&self) -> bool {
        self.clauses().flat_map(|it| &it.any_of).any(|it| matches!(it, Requirement::Said(_)))
    }

    /// The last stage at which the player types, presses a key or leaves by an edge.
    pub fn command(&self) -> Option<&Stage> {
        self.stages.iter().rfind(|stage| stage.clauses.iter().any(Clause::is_command))
    }
}

impl Analysis {
    /// The rooms in which a statement may run. Room 0 is the game's opening.
    pub fn rooms_running(&self, site: Site) -> ByteSet {
        let table = self.derived.rooms_running.get_or_init(|| {
            let mut table = vec![ByteSet::NONE; self.id_count()];
            for room in self.rooms().all() {
                room.live.iter().for_each(|&site| _ = table[self.id(site)].insert(room.number));
            }
            table
        });
        table[self.id(site)]
    }

    /// At least one way to make a statement run in some rooms.
    pub fn ways(&self, site: Site, rooms: ByteSet) -> Vec<Way> {
        Tracer::new(self).ways(site, rooms, None)
    }

    /// At least one way to take an exit of a room.
    pub fn ways_out(&self, room: &Room, exit: &Exit) -> Vec<Way> {
        let naming = self.naming(exit.site, exit.to);
        Tracer::new(self).ways(exit.site, ByteSet::one(room.number), naming)
    }

    /// The statements that run together with one, itself included.
    pub fn block(&self, site: Site) -> impl Iterator<Item = &Statement> + Clone {
        let guard = &self[site].guard;
        let all = self.statements_of(site.logic).iter();
        all.filter(move |it| it.site == site || (!guard.is_empty() && it.guard == *guard))
    }

    /// The statement that shows a text as another one runs, the nearest if there are several.
    pub fn narration(&self, site: Site) -> Option<&Statement> {
        let texts = self.block(site).filter(|it| it.message().is_some());
        texts.min_by_key(|it| it.site.index.abs_diff(site.index))
    }

    /// The statements in some rooms that give a cell one of some values by name, or start a count towards them.
    pub fn setters(&self, cell: Cell, values: ByteSet, rooms: ByteSet) -> Vec<Site> {
        let (mut exact, mut starts, mut counts) = (Vec::new(), Vec::new(), Vec::new());
        for (statement, effect) in self.writers(cell).filter(|it| it.1.cell().is_some()) {
            if !self.rooms_running(statement.site).meets(rooms) {
                continue;
            }
            match (effect.arithmetic, effect.source) {
                (Some(Arithmetic::Toggle), _) => exact.push(statement.site),
                (Some(_), _) => counts.push(statement.site),
                (None, Source::Completion) if !values.contains(1) => {}
                _ if statement.stored(effect).numbers.meets(values) => exact.push(statement.site),
                (None, Source::Number(1..) | Source::Random(..)) => starts.push(statement.site),
                _ => {}
            }
        }
        if !exact.is_empty() || counts.is_empty() {
            exact
        } else if starts.is_empty() {
            counts
        } else {
            starts
        }
    }

    /// The exits that are a room's own. One that logic 0 offers everywhere is among them if this room
    /// and hardly any other sets the flag that it waits for, as for a key that ends a title.
    pub fn own_exits<'a>(&'a self, room: &'a Room) -> impl Iterator<Item = &'a Exit> {
        let is_set_only_here = move |(cell, values)| {
            let setters = self.setters(cell, values, ByteSet::ALL).into_iter();
            let rooms: ByteSet = setters.map(|site| self.rooms_running(site)).collect();
            matches!(cell, Cell::Flag(_)) && rooms.contains(room.number) && rooms.len() <= FEW_ROOMS
        };
        room.exits.iter().filter(move |exit| {
            let clauses = || self.requirements(exit.site).into_iter();
            !exit.is_common || clauses().filter_map(|it| it.awaited()).any(is_set_only_here)
        })
    }
}

struct Tracer<'a> {
    analysis: &'a Analysis,
    /// The statements between here and the one that was asked about.
    path: Vec<Site>,
    visits: usize,
}

impl<'a> Tracer<'a> {
    fn new(analysis: &'a Analysis) -> Self {
        Self { analysis, path: Vec::new(), visits: 0 }
    }

    fn ways(&mut self, site: Site, rooms: ByteSet, naming: Option<Clause>) -> Vec<Way> {
        self.visits += 1;
        self.path.push(site);
        let mut ways = Vec::new();
        for clauses in self.alternatives(site) {
            let mut clauses = merged(naming.iter().cloned().chain(clauses));
            clauses.retain(|clause| !self.analysis.deaths().goes_without_saying(clause));
            let stage = Stage { site, clauses };
            let traced = self.before(&stage, rooms);
            ways.extend(traced.unwrap_or_else(|| vec![Way { rooms, stages: vec![stage] }]));
        }
        self.path.pop();
        ways.truncate(MOST_WAYS);
        ways
    }

    /// Several jumps may lead to one label, each for an act of its own.
    fn alternatives(&self, site: Site) -> Vec<Vec<Clause>> {
        let analysis = self.analysis;
        let common = analysis.requirements(site);
        let (mut join, mut after) = (&analysis[site], Vec::new());
        while let [branch] = *join.guard {
            after.push(branch);
            join = &analysis[branch.site];
        }
        if common.iter().any(Clause::is_command) || !(2..=MOST_WAYS).contains(&join.guard.len()) {
            return vec![common];
        }
        let each = Vec::from_iter(join.guard.iter().map(|&branch| {
            let branches = after.iter().copied().chain([branch]);
            analysis
                .requirements_along(branches.chain(analysis.branches_to(branch.site)), site.logic)
        }));
        let is_new = |it: &Clause| (it.is_act() || it.awaited().is_some()) && !common.contains(it);
        if each.iter().all(|clauses| clauses.iter().any(is_new)) { each } else { vec![common] }
    }

    /// The ways to a stage through what sets a cell that it waits for, if those say more.
    fn before(&mut self, stage: &Stage, rooms: ByteSet) -> Option<Vec<Way>> {
        if stage.clauses.iter().any(Clause::is_command) || self.path.len() > LONGEST_CHAIN {
            return None;
        }
        let analysis = self.analysis;
        let has_act = stage.clauses.iter().any(Clause::is_act);
        for (cell, values) in stage.clauses.iter().filter_map(Clause::awaited) {
            let mut setters = analysis.setters(cell, values, rooms);
            setters.retain(|site| !self.path.contains(site));
            if setters.len() > MOST_WAYS || self.visits > MOST_VISITS {
                continue;
            }
            let mut ways = Vec::new();
            for setter in setters {
                ways.extend(self.ways(setter, rooms & analysis.rooms_running(setter), None));
            }
            let says_more = |way: &Way| match has_act {
                true => way.is_typed(),
                false => way.rooms != rooms || way.clauses().any(Clause::is_act),
            };
            // Where the player has a part already, other ways to the cell make it a state of the room.
            let is_better =
                if has_act { ways.iter().all(says_more) } else { ways.iter().any(says_more) };
            if is_better && !ways.is_empty() {
                ways.iter_mut().for_each(|way| self.append(way, stage));
                return Some(ways);
            }
        }
        None
    }

    /// Leaves out what the earlier stages bring about.
    fn append(&self, way: &mut Way, stage: &Stage) {
        let blocks = way.stages.iter().flat_map(|it| self.analysis.block(it.site));
        let written = Vec::from_iter(blocks.flat_map(|it| it.effects()).filter_map(|it| it.cell()));
        let mut stage = stage.clone();
        stage.clauses.retain(|clause| {
            clause.cell().is_none_or(|(cell, _)| !written.contains(&cell))
                && way.clauses().all(|known| known.any_of != clause.any_of)
        });
        way.stages.push(stage);
    }
}
