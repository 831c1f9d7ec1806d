//! What is worth playing for: points, items, rooms, ways that open, and the ending.

use std::sync::Arc;

use daventry_analysis::{self as analysis, Arithmetic, ByteSet, Cell, EGO, Finale, Statement};
use daventry_engine::Machine;
use daventry_formats::commands::Action;
use daventry_formats::inventory::CARRIED;

use super::build::{Builder, Key};
use super::{Chart, Estimate, Fact, Id, Scope};
use crate::code::Site;

/// Of the rooms and points that can be reached, this share comes no later than an ending does.
const ENDING_DEPTH: f64 = 0.6;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum GoalKind {
    Points(u8),
    Item(u8),
    Room(u8),
    /// A statement that may let ego go where it could not. The chart knows nothing of walls.
    Passage,
    /// A win at a game of chance. The chart knows nothing of amounts.
    Winnings,
    Ending(Ending),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    /// The author names it, or its text says that the game is over and won.
    Sure,
    /// It is one if the game then comes to a stop.
    Likely,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Goal {
    pub id: Id,
    pub kind: GoalKind,
}

impl Builder {
    pub fn add_goals(&mut self, start: &Machine) {
        let analysis = Arc::clone(&self.analysis);
        for points in analysis.points().into_iter().filter(|points| points.amount > 0) {
            self.add_statement(points.site, GoalKind::Points(points.amount as u8));
        }
        for (item, _) in (0..=u8::MAX).zip(&start.game().inventory.items) {
            let fact = Fact {
                cell: Cell::Item(item),
                values: ByteSet::one(CARRIED),
                scope: Scope::Global,
            };
            let id = self.vertex(Key::Fact(fact));
            self.chart.goals.push(Goal { id, kind: GoalKind::Item(item) });
        }
        for room in analysis.rooms().numbers().iter() {
            let id = self.room(room);
            self.chart.goals.push(Goal { id, kind: GoalKind::Room(room) });
        }
        for statement in analysis.statements().filter(|it| opens_passage(&analysis, it)) {
            self.add_statement(statement.site, GoalKind::Passage);
        }
        self.seal();
    }

    /// What adds to money in a logic that throws dice and takes stakes.
    pub fn add_winnings(&mut self, funds: &[Cell]) {
        let analysis = Arc::clone(&self.analysis);
        for &cell in funds {
            let by = |wanted| {
                let writers =
                    analysis.writers(cell).filter(move |it| it.1.arithmetic == Some(wanted));
                writers.map(|it| it.0.site)
            };
            let is_gamble = |win: &analysis::Site| {
                by(Arithmetic::Subtract).any(|stake| stake.logic == win.logic)
                    && analysis.statements_of(win.logic).iter().any(|it| it.is(Action::Random))
                    && !analysis.rooms().everywhere.contains(win.logic)
            };
            by(Arithmetic::Add)
                .filter(is_gamble)
                .for_each(|it| self.add_statement(it, GoalKind::Winnings));
        }
        self.seal();
    }

    /// Gives those of the statements that look like an ending which lie deep enough in the game.
    pub fn find_endings(&mut self, start: &Machine) -> Vec<Finale> {
        let mut finales = self.analysis.finales();
        let ids = Vec::from_iter(finales.iter().map(|it| self.statement(it.site)));
        self.seal();
        let fresh = Machine::new(Arc::clone(start.prepared()), 0);
        let estimate = self.chart.estimate(&self.chart.state_of(&fresh), &[]);
        let milestones = self
            .chart
            .goals
            .iter()
            .filter(|it| matches!(it.kind, GoalKind::Points(_) | GoalKind::Room(_)));
        let mut depths = Vec::from_iter(
            milestones.filter(|it| estimate.reaches(it.id)).map(|it| estimate.cost(it.id)),
        );
        depths.sort_unstable();
        let least = depths.get((depths.len() as f64 * ENDING_DEPTH) as usize).copied().unwrap_or(0);
        let mut ids = ids.into_iter();
        finales.retain(|_| ids.next().is_some_and(|id| estimate.cost(id) >= least));
        finales
    }

    pub fn add_endings(&mut self, finales: &[Finale]) {
        for finale in finales {
            let ending = if finale.is_sure { Ending::Sure } else { Ending::Likely };
            self.add_statement(finale.site, GoalKind::Ending(ending));
        }
        self.seal();
    }

    /// The ending that an author names.
    pub fn add_named_ending(&mut self, cell: Cell, value: u8) {
        let id = self.vertex(Key::Fact(Fact {
            cell,
            values: ByteSet::one(value),
            scope: Scope::Global,
        }));
        // A walkthrough is shortened only so far that the ending's statement still runs.
        for (statement, effect) in self.analysis.writers(cell) {
            if effect.cell() == Some(cell)
                && effect.arithmetic.is_none()
                && effect.source == analysis::Source::Number(value)
            {
                self.chart
                    .goals_at
                    .entry(self.analysis.id(statement.site) as Site)
                    .or_default()
                    .push(self.chart.goals.len());
            }
        }
        self.chart.goals.push(Goal { id, kind: GoalKind::Ending(Ending::Sure) });
        self.seal();
    }

    /// A vertex for running a statement in any room.
    pub fn statement(&mut self, site: analysis::Site) -> Id {
        let operators = self.anywhere(site);
        self.combine(false, operators)
    }

    fn add_statement(&mut self, site: analysis::Site, kind: GoalKind) {
        let id = self.statement(site);
        let goals_at = self.chart.goals_at.entry(self.analysis.id(site) as Site).or_default();
        goals_at.push(self.chart.goals.len());
        self.chart.goals.push(Goal { id, kind });
    }
}

impl Chart {
    /// Whether a tenth of the points lie deeper in the game than a vertex does.
    pub fn comes_early(&self, from_start: &Estimate, id: Id) -> bool {
        let points_past = |cost: u16| {
            let goals = self.goals.iter().filter(|it| from_start.reaches(it.id));
            let amounts =
                goals.filter(|it| from_start.cost(it.id) > cost).map(|it| match it.kind {
                    GoalKind::Points(amount) => u32::from(amount),
                    _ => 0,
                });
            amounts.sum::<u32>()
        };
        10 * points_past(from_start.cost(id)) > points_past(0)
    }
}

/// What a room does on every entry, or logic 0 in every room, opens nothing.
fn opens_passage(analysis: &analysis::Analysis, statement: &Statement) -> bool {
    let opens = match statement.action() {
        Some((
            Action::IgnoreBlocks | Action::ObjectOnAnything | Action::IgnoreHorizon,
            [EGO, ..],
        )) => true,
        Some((action, _)) => matches!(action, Action::Unblock | Action::OverlayPic),
        None => false,
    };
    opens
        && !statement.guard.is_empty()
        && !analysis.rooms().everywhere.contains(statement.site.logic)
}
