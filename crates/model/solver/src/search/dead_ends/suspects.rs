//! Looks on paper for steps that would lose the game, and sets out to take them.

use std::sync::Arc;

use daventry_analysis::Cell;
use daventry_formats::commands::Action;
use daventry_formats::inventory::CARRIED;
use rustc_hash::FxHashSet;

use super::{Judge, nearest_ending};
use crate::bits::hash;
use crate::chart::{Fact, Id, Operator, Scope};
use crate::code::{Site, read};
use crate::search::Search;
use crate::search::node::Node;

/// In cycles, for one look through the best play.
const MOST_ON_PAPER: u64 = 15_000;

#[derive(Default)]
pub(super) struct Suspects {
    /// Each statement with the snapshot to go for it from.
    pending: Vec<(Arc<Node>, Site)>,
    /// The statements that undo something, once they have been queued.
    queued: FxHashSet<Site>,
    /// Hashes of the snapshots and the exits that have been looked at.
    examined: FxHashSet<u64>,
}

impl Judge {
    /// Or has yet to look for any.
    pub fn has_suspects(&self) -> bool {
        !self.suspects.pending.is_empty() || self.suspects.examined.is_empty()
    }
}

impl Search {
    /// Begins an episode that runs a statement which may lose the game, if one is left.
    pub(in crate::search) fn try_to_lose(&mut self) -> bool {
        if self.judge.suspects.pending.is_empty() {
            let checkpoints = self.best.as_ref().unwrap_or(&self.start).checkpoints();
            let checkpoints = checkpoints.filter(|it| it.steers() || it.root.is_none());
            let mut checkpoints = Vec::from_iter(checkpoints.cloned());
            checkpoints.reverse();
            // Those that are not come to now are the next time.
            for at in 0..checkpoints.len() {
                if self.cost.charge() < MOST_ON_PAPER {
                    self.find_suspects(&checkpoints[at..]);
                }
            }
            self.judge.suspects.pending.reverse();
        }
        let Some((node, site)) = self.judge.suspects.pending.pop() else { return false };
        let goal = self.builder.statement(self.code.op(site).site);
        self.builder.seal();
        self.pursue(&node, (goal, site));
        true
    }

    /// Goes through the plan that wins from the first of some checkpoints.
    fn find_suspects(&mut self, checkpoints: &[Arc<Node>]) {
        let node = &checkpoints[0];
        let key = hash((node.machine.item_rooms(), node.trail.points, node.progress.facts.len()));
        if !self.judge.suspects.examined.insert(key) {
            return;
        }
        let chart = &self.builder.chart;
        let estimate = chart.estimate(&chart.state_of(&node.machine), &[]);
        self.cost.work += 5 * chart.vertices.len() as u64;
        let Some(ending) = nearest_ending(chart, &estimate) else { return };
        let plan: Vec<Id> = estimate.plan(chart, ending);
        let held = plan.iter().filter(|&&id| estimate.cost(id) == 0);
        let held = Vec::from_iter(held.filter_map(|&id| chart.fact(id)).copied());
        let operators = Vec::from_iter(plan.iter().filter_map(|&id| chart.operator(id)).copied());
        for fact in held.into_iter().filter(|fact| !fact.cell.is_reserved()) {
            self.suspect_undoing(node, fact);
        }
        operators.into_iter().for_each(|operator| self.suspect_exit(checkpoints, operator));
    }

    /// Eating what must be given away, or breaking what must stay whole.
    fn suspect_undoing(&mut self, node: &Arc<Node>, fact: Fact) {
        let analysis = Arc::clone(&self.code.analysis);
        let now = |cell| read(cell, &node.machine);
        for (statement, effect) in analysis.writers(fact.cell) {
            let site = analysis.id(statement.site) as Site;
            let op = self.code.op(site);
            // An item is given up from a moment at which the player has it.
            let is_early = op.is(Action::Drop) && now(fact.cell) != CARRIED;
            let undoes =
                !is_early && effect.result(now).is_some_and(|it| !fact.values.contains(it));
            // What is held also goes in scenes. Other cells change by themselves too often to follow up.
            let is_held =
                matches!(fact.cell, Cell::Item(_)) || matches!(fact.scope, Scope::Tally(_));
            let is_choice = (op.needs_player || is_held) && !op.is_debug;
            if !undoes || !is_choice || self.judge.suspects.queued.contains(&site) {
                continue;
            }
            // All that runs together with it.
            let block = analysis.statements_of(statement.site.logic).iter();
            let effects =
                block.filter(|it| it.guard == statement.guard).flat_map(|it| it.effects());
            let writes = Vec::from_iter(effects.filter_map(|it| it.cell().zip(it.result(now))));
            if self.would_lose(node, &writes) {
                self.judge.suspects.queued.insert(site);
                self.judge.suspects.pending.push((Arc::clone(node), site));
            }
        }
    }

    /// Going where there is no way back, before all has been done that is needed there.
    fn suspect_exit(&mut self, checkpoints: &[Arc<Node>], Operator { site, exit, .. }: Operator) {
        let Some(room) = exit else { return };
        // An exit is looked at again each time that the best play has doubled in length.
        let key = hash((site, room, checkpoints.len().ilog2()));
        let arrival = [(Cell::ROOM, room)];
        if !self.judge.suspects.examined.insert(key) || !self.would_lose(&checkpoints[0], &arrival)
        {
            return;
        }
        // The last such moment is nearest to the exit, and at the first most is still undone.
        let last = checkpoints[1..].partition_point(|node| self.would_lose(node, &arrival));
        let pending = &mut self.judge.suspects.pending;
        pending.push((Arc::clone(&checkpoints[last]), site));
        if last > 0 {
            pending.push((Arc::clone(&checkpoints[0]), site));
        }
    }

    fn would_lose(&mut self, node: &Node, writes: &[(Cell, u8)]) -> bool {
        let chart = &self.builder.chart;
        self.cost.work += 10 * chart.vertices.len() as u64;
        let state = chart.state(|cell| match writes.iter().rfind(|write| write.0 == cell) {
            Some(&(_, value)) => value,
            None => read(cell, &node.machine),
        });
        nearest_ending(chart, &chart.estimate(&state, &[])).is_none()
    }
}
