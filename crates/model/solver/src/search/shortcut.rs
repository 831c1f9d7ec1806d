//! Takes the detours out of the way to a gain, before the search goes on from it. They cost time
//! and money, and leave things changed that nothing asked for.

use std::sync::Arc;

use daventry_analysis::Cell;
use daventry_engine::Machine;

use super::Search;
use super::node::{Node, Progress};
use crate::chart::{Id, UNWANTED};
use crate::code::{read, total};
use crate::play::Runner;
use crate::shorten::Editor;

/// A way of fewer moves is left as it is.
const FEWEST_MOVES: usize = 4;
/// In cycles.
const MOST_SPENT: u64 = 20_000;

impl Search {
    /// `None` unless a shorter way leaves the player as well off.
    pub(super) fn shortcut(&mut self, node: &Node) -> Option<Node> {
        let root = &self.stage.root;
        let has_gained =
            node.trail.standing() > root.trail.standing() || node.carries_more_than(root);
        let is_alike = |it: &&Arc<Node>| {
            it.trail.standing() == root.trail.standing()
                && !root.carries_more_than(it)
                && it.lost == root.lost
        };
        let back = std::iter::successors(Some(&node.trail), |it| it.before.as_ref());
        let back = Vec::from_iter(back.take(200));
        let moves_since = |from: &Node| back.iter().position(|it| Arc::ptr_eq(it, &from.trail));
        let starts = root.checkpoints().take_while(is_alike).filter(|it| it.steers());
        let start = starts.filter(|it| moves_since(it).is_some()).last();
        let start =
            Arc::clone(start.filter(|it| {
                has_gained && node.steers() && moves_since(it) >= Some(FEWEST_MOVES)
            })?);

        let allowance = self.judge.allowance.saturating_sub(self.cost.charge()).min(MOST_SPENT);
        let routes = std::mem::take(&mut self.routes);
        let is_good_end = |machine: &Machine| self.keeps_all(&start, node, machine);
        let mut editor = Editor::new(&self.code, routes, start.machine.clone(), allowance);
        let found = editor.shortcut(&start.trail, &node.trail, &is_good_end);
        let (routes, cost) = (editor.routes, editor.cost);
        self.routes = routes;
        self.cost += cost;
        self.last_gain += cost.cycles;

        let (trail, machine) = found?;
        let terrain =
            Runner::new(machine.clone(), &self.code, &mut self.routes, u64::MAX).terrain()?;
        let state = self.chart().state_of(&machine);
        let mut progress = Progress { state: state.clone(), ..Progress::clone(&node.progress) };
        let undone = node
            .progress
            .facts
            .iter()
            .filter(|&id| !start.progress.facts.has(id) && !state.has(id));
        undone.for_each(|id| progress.facts.remove(id));
        let agenda = self.agenda(state, &progress);
        let is_lost =
            |id: Id| node.agenda.reachable.has(id as usize) && !agenda.reachable.has(id as usize);
        let mut open = self.chart().goals.iter().enumerate().filter(|it| !progress.goals.has(it.0));
        if open.any(|it| is_lost(it.1.id)) {
            return None;
        }
        let mut node = node.clone();
        node.place = self.knowledge.map.place_of(&machine, &terrain);
        (node.terrain, node.progress, node.root) = (Some(terrain), Arc::new(progress), Some(start));
        (node.machine, node.trail, node.agenda) = (machine, trail, agenda);
        Some(node)
    }

    /// Whether a game has all that was won between two nodes.
    fn keeps_all(&self, start: &Node, node: &Node, machine: &Machine) -> bool {
        let (chart, funds) = (self.chart(), &self.code.survey.funds);
        let is_won = |&id: &usize| {
            !start.progress.state.has(id)
                && chart.vertex(id as Id).is_lasting
                && start.agenda.rank(id as Id) < UNWANTED
        };
        let facts = node.progress.state.iter().filter(is_won).filter_map(|id| chart.fact(id as Id));
        let mut facts = facts.filter(|it| !matches!(it.cell, Cell::Item(_)));
        machine.player_steers()
            && total(funds, machine) >= node.wealth(&self.code)
            && (0..=u8::MAX).all(|item| machine.carries(item) || !node.machine.carries(item))
            && facts.all(|fact| fact.holds(|cell| read(cell, machine)))
    }
}
