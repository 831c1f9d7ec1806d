//! Playing a game unaided, as its project asks.

use std::ops::ControlFlow;
use std::sync::Arc;

use daventry_analysis::Analysis;
use daventry_engine::{Machine, PreparedGame};
use daventry_solver::{Findings, Options, Progress, Solver};

use crate::Sources;

pub const USUAL_CYCLES: u64 = 2_000_000;
/// How many cycles are played between two calls of `watch`.
const SLICE: u64 = 5000;

/// `watch` may end the search early. The dead ends that the sources allow are left out.
pub fn explore(
    prepared: &Arc<PreparedGame>,
    sources: &Sources,
    seed: u32,
    budget: u64,
    mut watch: impl FnMut(Progress) -> ControlFlow<()>,
) -> anyhow::Result<Findings> {
    let analysis = Arc::new(Analysis::of(prepared.game()));
    let options = Options { seed, budget, ending: sources.ending()?, wants_coverage: true };
    let mut solver = Solver::new(&analysis, Machine::new(Arc::clone(prepared), seed), options);
    loop {
        let progress = solver.step(SLICE);
        if watch(progress).is_break() || progress.is_finished {
            let mut findings = solver.finish();
            findings.allow_dead_ends(|at| sources.allow_dead_end(at));
            return Ok(findings);
        }
    }
}
