//! Which move lost the game, by which statement, and what it was that the ending needed.

use std::collections::VecDeque;
use std::sync::Arc;

use daventry_analysis::Cell;
use daventry_drive::Drive;
use daventry_engine::Machine;

use super::nearest_ending;
use crate::bits::Bits;
use crate::chart::{Chart, Fact, Label};
use crate::code::{Role, Site};
use crate::play::Runner;
use crate::search::node::Node;
use crate::search::{Search, Trail};

/// From the last moment at which the player could win to the first at which they steer again.
pub(super) struct Mistake {
    pub trail: Arc<Trail>,
    pub before: Machine,
    pub after: Machine,
    /// The statements that ran in between.
    pub ran: Vec<Site>,
}

/// A fact that the ending needs and that can no longer come to hold.
pub(super) struct Missing {
    pub fact: Fact,
    /// It held before the losing step.
    pub is_undone: bool,
    pub needed_at: Option<Site>,
}

/// Goes back from the ending along the plan that there was, through all that is now out of reach.
pub(super) fn missing(chart: &Chart, before: &Machine, after: &Machine) -> Vec<Missing> {
    let held = chart.state_of(before);
    let [before, after] = [&held, &chart.state_of(after)].map(|it| chart.estimate(it, &[]));
    let (Some(ending), None) = (nearest_ending(chart, &before), nearest_ending(chart, &after))
    else {
        return Vec::new();
    };
    let mut plan = Bits::default();
    before.plan(chart, ending).into_iter().for_each(|id| _ = plan.add(id as usize));
    let (mut found, mut seen) = (Vec::new(), Bits::default());
    let mut pending = VecDeque::from([(ending, None)]);
    while let Some((id, mut needed_at)) = pending.pop_front() {
        if !plan.has(id as usize) || after.reaches(id) || !seen.add(id as usize) {
            continue;
        }
        let is_undone = held.has(id as usize);
        match chart.vertex(id).label {
            Label::Fact(fact) => found.push(Missing { fact, is_undone, needed_at }),
            Label::Test(site) => needed_at = Some(site),
            Label::Operator(operator) => needed_at = Some(operator.site),
            Label::None => {}
        }
        if !is_undone {
            pending.extend(chart.vertex(id).inputs.iter().map(|&input| (input, needed_at)));
        }
    }
    found
}

impl Search {
    /// Plays the way from a root that can win to a node that cannot once more.
    pub(super) fn find_mistake(&mut self, root: &Node, node: &Node) -> Mistake {
        let back = std::iter::successors(Some(&node.trail), |it| it.before.as_ref());
        let mut legs = Vec::from_iter(back.take_while(|it| !Arc::ptr_eq(it, &root.trail)));
        let mut mistake = Mistake {
            trail: Arc::clone(&node.trail),
            before: root.machine.clone(),
            after: node.machine.clone(),
            ran: node.familiar.to_vec(),
        };
        // A node that was taken over from an earlier stage does not come after this root.
        if legs.len() < 2 || legs.last().is_some_and(|it| it.before.is_none()) {
            return mistake;
        }
        let (mut machine, mut ran, mut first_lost) = (root.machine.clone(), Vec::new(), None);
        while let Some(leg) = legs.pop() {
            let allowance = self.judge.allowance.saturating_sub(self.cost.charge());
            let mut runner = Runner::new(machine, &self.code, &mut self.routes, allowance);
            let is_played = leg.steps.iter().all(|step| runner.take(step.clone()).is_ok());
            self.cost += runner.watch.cost;
            ran.extend(runner.watch.sites);
            machine = runner.machine;
            if !is_played {
                break;
            } else if self.may_win(&machine, &[]) {
                (mistake.before, first_lost) = (machine.clone(), None);
                ran.clear();
            } else if first_lost.is_none() && machine.player_steers() {
                first_lost = Some((Arc::clone(leg), machine.clone(), ran.clone()));
            }
        }
        if let Some(first) = first_lost.filter(|_| legs.is_empty()) {
            (mistake.trail, mistake.after, mistake.ran) = first;
        }
        mistake
    }

    /// With the cell that it spoils.
    pub(super) fn losing_statement(
        &self,
        ran: &[Site],
        missing: &[Missing],
    ) -> Option<(Site, Cell)> {
        let analysis = &self.code.analysis;
        let (mut recent, mut earlier) = (Vec::new(), Vec::new());
        for &Missing { fact: Fact { cell, values, .. }, is_undone, .. } in missing {
            // What every change of room clears is lost by leaving, and not by that statement.
            let is_lasting = cell != Cell::ROOM && !self.builder.is_local(cell);
            for (statement, effect) in analysis.writers(cell).filter(|_| is_lasting) {
                let site = analysis.id(statement.site) as Site;
                if statement.stored(effect).known().is_some_and(|it| (it - values).is_empty()) {
                    continue;
                }
                if ran.contains(&site) {
                    recent.push((site, cell));
                } else if is_undone && self.found.covered.has(site as usize) {
                    earlier.push((site, cell));
                }
            }
        }
        let has_left = missing.iter().any(|it| it.is_undone && it.fact.cell == Cell::ROOM);
        if let Some(&first) = recent.first() {
            Some(first)
        } else if has_left {
            let exit = ran.iter().find(|&&it| self.code.op(it).role == Role::Leaves);
            exit.map(|&site| (site, Cell::ROOM))
        } else {
            // One that ran earlier in a scene is known only if there is no other.
            earlier.pop().filter(|_| earlier.is_empty())
        }
    }
}
