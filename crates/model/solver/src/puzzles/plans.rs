//! The plan for each vertex of the chart, chosen as a player would have it.
//!
//! The chart takes whatever the code leaves open to be possible, so its cheapest plans cut corners: a
//! teleport to any room, or one treasure counted three times. Here those are a last resort.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use daventry_analysis::{Analysis, Arithmetic, ByteSet, Cell, Clause, Effect, Site, Unknown, Way};
use daventry_engine::Machine;
use daventry_formats::commands::Action;
use daventry_formats::inventory::CARRIED;

use crate::chart::{Builder, Chart, Estimate, Fact, GoalKind, Id, Label, Operator, Scope};

/// Added to the cost of a corner that is cut.
const DOUBTFUL: u16 = 3000;

pub(super) struct Plans<'a> {
    pub analysis: &'a Analysis,
    pub chart: &'a Chart,
    pub estimate: Estimate,
    /// By [`Analysis::id`].
    sites: Vec<Site>,
    ways: BTreeMap<Id, Rc<Way>>,
}

/// The chart takes a timer to run by itself. This adds the statements that start each.
pub(super) fn add_timers(builder: &mut Builder, analysis: &Analysis) {
    let mut known = 0;
    while known < builder.chart.facts.len() {
        let facts = builder.chart.facts[known..].to_vec();
        known += facts.len();
        for (_, Fact { cell, values, scope }) in facts {
            let rooms = match scope {
                Scope::Local(room) | Scope::Borrowed(room) => ByteSet::one(room),
                _ => ByteSet::ALL,
            };
            if matches!(cell, Cell::Var(_)) && !cell.is_reserved() && !values.contains(0) {
                for site in analysis.setters(cell, values, rooms) {
                    builder.statement(site);
                }
            }
        }
        builder.seal();
    }
}

impl<'a> Plans<'a> {
    pub fn of(analysis: &'a Analysis, chart: &'a Chart, start: &Machine) -> Self {
        let sites =
            Vec::from_iter(analysis.logics().flat_map(|it| it.statements()).map(|it| it.site));
        let rooms = analysis.rooms();
        let exits = rooms.all().flat_map(|room| analysis.own_exits(room));
        let exits = BTreeSet::from_iter(exits.map(|exit| (exit.site, exit.to)));
        let deaths = analysis.deaths().all.iter().flat_map(|death| analysis.block(death.site));
        let deaths = BTreeSet::from_iter(deaths.map(|statement| statement.site));
        let doubt = |operator: &Operator| {
            let Some(&site) = sites.get(operator.site as usize) else { return 0 };
            let statement = &analysis[site];
            let is_doubtful = |effect: &Effect| match effect.cell() {
                None => true,
                Some(Cell::Flag(_)) => false,
                Some(Cell::Var(_)) => {
                    let unknown = statement.stored(*effect).unknown;
                    effect.arithmetic.is_none() && unknown.is_some_and(|it| it != Unknown::Room)
                }
                // What works in any room mostly gives back an item that was first got in one.
                Some(item @ Cell::Item(_)) => {
                    let givers = || analysis.setters(item, ByteSet::one(CARRIED), ByteSet::ALL);
                    statement.is(Action::Get)
                        && rooms.is_common(site)
                        && givers().iter().any(|&it| !rooms.is_common(it))
                }
            };
            if operator.exit.is_some_and(|to| !exits.contains(&(site, to)))
                || deaths.contains(&site)
                || statement.effects().iter().any(is_doubtful)
            {
                DOUBTFUL
            } else {
                0
            }
        };
        let doubts = chart.vertices.iter().map(|vertex| match &vertex.label {
            Label::Operator(operator) => doubt(operator),
            _ => 0,
        });
        let estimate = chart.estimate(&chart.state_of(start), &Vec::from_iter(doubts));
        Self { analysis, chart, estimate, sites, ways: BTreeMap::new() }
    }

    pub fn is_doubtful(&self, id: Id) -> bool {
        self.estimate.cost(id) >= DOUBTFUL
    }

    /// `None` too for the operator that only lets time pass.
    pub fn operator(&self, id: Id) -> Option<(Operator, Site)> {
        let operator = *self.chart.operator(id)?;
        Some((operator, *self.sites.get(operator.site as usize)?))
    }

    /// The operator by which a vertex's plan gets to it.
    pub fn achiever(&self, mut id: Id) -> Option<Id> {
        while self.estimate.reaches(id) && self.estimate.cost(id) > 0 {
            if self.operator(id).is_some() {
                return Some(id);
            }
            let inputs = self.estimate.supports(self.chart, id);
            let operator = inputs.iter().find(|&&it| self.operator(it).is_some());
            id = *operator.or(inputs.first())?;
        }
        None
    }

    /// Of the ways to run an operator's statement, the cheapest in which the player has a part.
    pub fn way(&mut self, id: Id) -> Option<Rc<Way>> {
        if let Some(way) = self.ways.get(&id) {
            return Some(Rc::clone(way));
        }
        let (Operator { rooms, exit, .. }, site) = self.operator(id)?;
        let room = rooms.only().and_then(|room| self.analysis.rooms().get(room));
        let exit =
            room.and_then(|it| it.exits.iter().find(|it| it.site == site && Some(it.to) == exit));
        let ways = match room.zip(exit) {
            Some((room, exit)) => self.analysis.ways_out(room, exit),
            None => self.analysis.ways(site, rooms),
        };
        let cost = |way: &Way| {
            let stages = way.stages.iter().filter_map(|stage| self.cheapest(stage.site, way.rooms));
            let is_idle = !way.clauses().any(Clause::is_act);
            (is_idle, stages.map(|id| self.estimate.cost(id)).max())
        };
        let way = Rc::new(ways.into_iter().min_by_key(cost)?);
        self.ways.insert(id, Rc::clone(&way));
        Some(way)
    }

    /// Of a statement's operators in some rooms.
    fn cheapest(&self, site: Site, rooms: ByteSet) -> Option<Id> {
        let site = self.analysis.id(site) as u32;
        let all = rooms.iter().flat_map(|room| self.chart.operators_at(site, room)).map(|it| it.0);
        all.min_by_key(|&id| self.estimate.cost(id))
    }

    /// All that a vertex needs directly.
    pub fn inputs(&mut self, id: Id) -> Vec<Id> {
        let mut inputs = self.estimate.supports(self.chart, id);
        let mut more = self.chart.fact(id).map(|&fact| self.counted(fact)).unwrap_or_default();
        if let Some(((operator, site), way)) = self.operator(id).zip(self.way(id)) {
            let stages = way.stages.iter().filter(|stage| stage.site != site);
            more.extend(stages.filter_map(|stage| self.cheapest(stage.site, way.rooms)));
            if operator.exit.is_some() && way.command().is_none() {
                more.extend(self.gate(way.rooms));
            }
        }
        inputs.extend(more.into_iter().filter(|&it| !self.is_doubtful(it)));
        inputs
    }

    /// For a count that only comes to enough if each logic that adds to it has done so.
    fn counted(&self, Fact { cell, values, .. }: Fact) -> Vec<Id> {
        let mut by_logic = BTreeMap::<u8, Vec<Id>>::new();
        for site in self.analysis.setters(cell, values, ByteSet::ALL) {
            if self.analysis[site].effects()[0].arithmetic == Some(Arithmetic::Increment) {
                by_logic.entry(site.logic).or_default().extend(self.cheapest(site, ByteSet::ALL));
            }
        }
        if cell.is_reserved() || values.iter().next().map(usize::from) != Some(by_logic.len()) {
            return Vec::new();
        }
        let cheapest = |all: Vec<Id>| all.into_iter().min_by_key(|&id| self.estimate.cost(id));
        by_logic.into_values().filter_map(cheapest).collect()
    }

    /// What lets ego through a room's conditional walls once the story has got so far. A way out that
    /// is not by an edge most likely lies behind them.
    fn gate(&self, rooms: ByteSet) -> Option<Id> {
        let passages = self.chart.goals.iter().filter(|goal| goal.kind == GoalKind::Passage);
        let gates = passages.filter_map(|goal| self.achiever(goal.id)).filter(|&id| {
            self.operator(id).is_some_and(|(_, site)| {
                let clauses = || self.analysis.requirements(site);
                rooms.only() == Some(site.logic)
                    && clauses().iter().any(|it| it.awaited().is_some())
            })
        });
        gates.min_by_key(|&id| self.estimate.cost(id))
    }
}
