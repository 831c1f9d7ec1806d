//! How far everything in the chart is from one state.

use super::graph::{Buckets, Kind};
use super::{ALWAYS, Chart, Id};
use crate::bits::Bits;

const UNREACHABLE: u16 = u16::MAX;
const MOST_COST: u16 = 4000;
/// Of the inputs that a vertex needs besides its dearest, this part is added, as their plans overlap.
const SHARE: u32 = 4;

#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub cost: u16,
    /// Whether being in the right room is all that it lacks.
    pub is_ready: bool,
    /// For a vertex that needs all of its inputs, how many have come.
    arrived: u16,
    /// For such a vertex, the sum of their costs. For any other, the input that gave its cost.
    support: u32,
}

pub(crate) struct Estimate(pub(super) Vec<Reach>);

impl Chart {
    /// `difficulty` is added to the cost of each vertex that it has an entry for.
    pub fn estimate(&self, state: &Bits, difficulty: &[u16]) -> Estimate {
        let (graph, count) = (&self.graph, self.vertices.len());
        let mut all =
            vec![Reach { cost: UNREACHABLE, is_ready: true, arrived: 0, support: 0 }; count];
        let mut queue = Buckets::new(MOST_COST + 1, count);
        for id in state.iter().chain([ALWAYS as usize]) {
            all[id].cost = 0;
            queue.push(0, id as Id);
        }
        while let Some((cost, id)) = queue.pop() {
            let is_ready = all[id as usize].is_ready;
            for &output in graph.outputs(id as usize) {
                let (head, reach) = (graph.heads[output as usize], &mut all[output as usize]);
                let mut total = u32::from(cost);
                if head.needs > 0 {
                    total += reach.support / SHARE;
                    (reach.arrived, reach.support) =
                        (reach.arrived + 1, reach.support + u32::from(cost));
                    reach.is_ready &= is_ready;
                    if reach.arrived != head.needs {
                        continue;
                    }
                } else if reach.cost == UNREACHABLE {
                    reach.support = id;
                    reach.is_ready =
                        head.kind == Kind::Room || (head.kind == Kind::Plain && is_ready);
                } else {
                    continue;
                }
                total += u32::from(head.cost)
                    + difficulty.get(output as usize).map_or(0, |&it| it.into());
                reach.cost = total.min(MOST_COST.into()) as u16;
                queue.push(reach.cost, output);
            }
        }
        Estimate(all)
    }
}

impl Estimate {
    pub fn reaches(&self, id: Id) -> bool {
        self.cost(id) != UNREACHABLE
    }

    #[inline]
    pub fn cost(&self, id: Id) -> u16 {
        self.0[id as usize].cost
    }

    /// The inputs that the cheapest plan for a vertex uses.
    pub fn supports(&self, chart: &Chart, id: Id) -> Vec<Id> {
        match chart.vertex(id) {
            vertex if vertex.needs_all => vertex.inputs.clone(),
            _ => vec![self.0[id as usize].support],
        }
    }

    /// The vertices of the cheapest plan for one, each before those that it needs.
    pub fn plan(&self, chart: &Chart, goal: Id) -> Vec<Id> {
        let (mut plan, mut seen, mut pending) = (Vec::new(), Bits::default(), vec![goal]);
        while let Some(id) = pending.pop() {
            if self.reaches(id) && seen.add(id as usize) {
                plan.push(id);
                match chart.vertex(id) {
                    vertex if vertex.needs_all => pending.extend(&vertex.inputs),
                    _ => pending.push(self.0[id as usize].support),
                }
            }
        }
        plan
    }
}
