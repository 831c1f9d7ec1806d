//! The control flow of a logic: its order, its dominators, and the guard of each statement.

use std::sync::Arc;

use daventry_formats::commands::Action;

use super::{Branch, Code, Form, Statement};

/// Code with more ways than this into one place is treated as unguarded there.
const MOST_ALTERNATIVES: usize = 256;

impl Code {
    pub(super) fn find_guards(&mut self) {
        self.order = self.reverse_postorder();
        let mut ranks = vec![usize::MAX; self.statements.len()];
        let mut predecessors = vec![Vec::new(); self.statements.len()];
        for (rank, &index) in self.order.iter().enumerate() {
            ranks[usize::from(index)] = rank;
            for (next, holds) in ways_on(&self[index]) {
                predecessors[usize::from(next)].push((index, holds));
            }
        }
        let rank = |index: u16| ranks[usize::from(index)];
        self.find_dominators(&predecessors, rank);
        self.loop_heads = vec![false; self.statements.len()];
        for index in self.order.clone() {
            let (mut guard, mut is_unguarded) = (Vec::new(), index == 0);
            let ways = &predecessors[usize::from(index)];
            for &(from, holds) in ways {
                let from = &self.statements[usize::from(from)];
                if rank(from.site.index) >= rank(index) {
                    self.loop_heads[usize::from(index)] = true;
                    // A jump back from code that has another way in is a way of its own.
                    is_unguarded |= from.site.index != index
                        && self.dominators(from).all(|it| it.site.index != index);
                } else if let Form::If { .. } = from.form {
                    guard.push(Branch { site: from.site, holds });
                } else {
                    is_unguarded |= from.guard.is_empty();
                    guard.extend_from_slice(&from.guard);
                }
            }
            self.statements[usize::from(index)].guard = match ways[..] {
                _ if is_unguarded => Arc::clone(&self[0].guard),
                [(from, _)] if self[from].clauses().is_empty() => Arc::clone(&self[from].guard),
                _ => self.simplified(guard).into(),
            };
        }
    }

    fn reverse_postorder(&self) -> Vec<u16> {
        let (mut order, mut seen) = (Vec::new(), vec![false; self.statements.len()]);
        let mut stack = vec![(0, false)];
        while let Some((index, is_done)) = stack.pop() {
            if is_done {
                order.push(index);
            } else if !std::mem::replace(&mut seen[usize::from(index)], true) {
                stack.push((index, true));
                stack.extend(ways_on(&self[index]).map(|(next, _)| (next, false)));
            }
        }
        order.reverse();
        order
    }

    /// By the method of Cooper, Harvey and Kennedy.
    fn find_dominators(&mut self, predecessors: &[Vec<(u16, bool)>], rank: impl Fn(u16) -> usize) {
        let mut dominators = vec![None; self.statements.len()];
        dominators[0] = Some(0);
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &index in &self.order[1..] {
                let known = predecessors[usize::from(index)].iter().map(|way| way.0);
                let known = known.filter(|&from| dominators[usize::from(from)].is_some());
                let common = known.reduce(|mut one, mut other| {
                    while one != other {
                        let later = if rank(one) > rank(other) { &mut one } else { &mut other };
                        *later = dominators[usize::from(*later)].unwrap_or(0);
                    }
                    one
                });
                has_changed |=
                    std::mem::replace(&mut dominators[usize::from(index)], common) != common;
            }
        }
        dominators[0] = None;
        self.dominators = dominators;
    }

    /// Where both branches of an `if` lead, the guard of the `if` itself is enough.
    fn simplified(&self, mut guard: Vec<Branch>) -> Vec<Branch> {
        loop {
            guard.sort_unstable();
            guard.dedup();
            if guard.len() > MOST_ALTERNATIVES {
                return Vec::new();
            }
            let Some(at) = guard.windows(2).rposition(|pair| pair[0].site == pair[1].site) else {
                return guard;
            };
            let outer = &self[guard[at].site.index].guard;
            if outer.is_empty() {
                return Vec::new();
            }
            guard.splice(at..at + 2, outer.iter().copied());
        }
    }
}

/// Each statement that may come next, with whether an `if` holds on the way to it.
fn ways_on(statement: &Statement) -> impl Iterator<Item = (u16, bool)> + use<> {
    let ends_cycle = statement.is(Action::NewRoom);
    let ways = statement.successors().into_iter().zip([true, false]);
    ways.filter_map(move |(next, holds)| Some((next.filter(|_| !ends_cycle)?, holds)))
}
