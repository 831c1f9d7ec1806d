//! What is worth doing in one state, found by going back from the goals that are still open.

use super::graph::{Buckets, Kind};
use super::{Chart, Id};
use crate::bits::Bits;

/// The rank of what no open goal needs.
pub(crate) const UNWANTED: u16 = 2000;
/// For a goal that is far off.
const MOST_DISTANCE: u16 = 24;
/// For a second-best way to something, however much dearer it is.
const MOST_SLACK: u16 = 50;
/// For something that would not last until it is needed.
const MOST_DELAY: u16 = 70;
/// For what was done before only to open a way that is known by now.
const REOPENING: u16 = 60;

/// What the search knows that the chart does not.
pub(crate) struct Outlook<'a> {
    /// The open goals, each with its rank.
    pub goals: &'a [(Id, u16)],
    pub difficulty: &'a [u16],
    /// The exits that have been taken, and the facts that have held on the way here.
    pub taken: &'a Bits,
    pub achieved: &'a Bits,
}

pub(crate) struct Agenda {
    /// For each vertex, how soon it is wanted. Zero is on the best plan for a goal.
    ranks: Vec<u16>,
    pub reachable: Bits,
    pub ready: Bits,
    /// The wanted operators that lack only their room.
    pub jobs: Vec<Id>,
    /// The wanted facts that do not hold.
    pub subgoals: Vec<Id>,
}

#[derive(Clone, Copy)]
struct Want {
    /// It is wanted for the sake of an exit that has been taken before.
    is_transit: bool,
    id: Id,
    /// The cost of the operator that it is wanted for.
    whole: u16,
}

impl Agenda {
    pub fn rank(&self, id: Id) -> u16 {
        self.ranks.get(id as usize).copied().unwrap_or(UNWANTED)
    }
}

impl Chart {
    pub fn agenda(&self, state: &Bits, outlook: &Outlook<'_>) -> Agenda {
        let estimate = self.estimate(state, outlook.difficulty);
        let (graph, count) = (&self.graph, self.vertices.len());
        let mut agenda = Agenda {
            ranks: vec![UNWANTED; count],
            reachable: (0..count as Id).map(|id| estimate.reaches(id)).collect(),
            ready: estimate.0.iter().map(|reach| reach.is_ready).collect(),
            jobs: Vec::new(),
            subgoals: Vec::new(),
        };
        let mut queue = Buckets::new(UNWANTED, count);
        for &(id, rank) in outlook.goals.iter().filter(|goal| estimate.reaches(goal.0)) {
            queue.push(
                rank + (estimate.cost(id) / 6).min(MOST_DISTANCE),
                Want { is_transit: false, id, whole: estimate.cost(id) },
            );
        }
        while let Some((mut rank, Want { mut is_transit, id, mut whole })) = queue.pop() {
            let (at, cost) = (id as usize, estimate.cost(id));
            if agenda.ranks[at] != UNWANTED {
                continue;
            }
            agenda.ranks[at] = rank;
            let head = graph.heads[at];
            match head.kind {
                Kind::Plain => {}
                _ if cost == 0 => continue,
                Kind::Room => {}
                Kind::Operator | Kind::Exit => {
                    let is_known = head.kind == Kind::Exit && outlook.taken.has(at);
                    if estimate.0[at].is_ready && !is_known {
                        agenda.jobs.push(id);
                    }
                    (whole, is_transit) =
                        (cost, is_known || (is_transit && head.kind == Kind::Operator));
                    rank += outlook.difficulty.get(at).copied().filter(|_| !is_known).unwrap_or(0);
                }
                Kind::LastingFact | Kind::PassingFact | Kind::LocalFact => {
                    agenda.subgoals.push(id);
                    if std::mem::take(&mut is_transit) && outlook.achieved.has(at) {
                        rank += REOPENING;
                    }
                }
            }
            for &input in graph.inputs(at) {
                let own = estimate.cost(input);
                // All that a guard which holds rests on is kept in view, so that its loss is noticed.
                if agenda.ranks[input as usize] != UNWANTED
                    || !estimate.reaches(input)
                    || (cost == 0 && own > 0)
                {
                    continue;
                }
                let slack = match own.saturating_sub(cost) {
                    excess if head.needs > 0 || excess == 0 => 0,
                    excess => 3 + (excess / 2).min(MOST_SLACK),
                };
                // What does not last is best got when all else that goes with it is at hand.
                let delay = match graph.heads[input as usize].kind {
                    Kind::PassingFact if own > 0 => whole.saturating_sub(own),
                    Kind::LocalFact if own > 0 => whole.saturating_sub(own + own / 4),
                    _ => 0,
                };
                let rank = rank + slack + delay.min(MOST_DELAY);
                if rank < UNWANTED {
                    queue.push(rank, Want { is_transit, id: input, whole });
                }
            }
        }
        agenda
    }
}
