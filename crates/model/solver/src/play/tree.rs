//! Play that branches within one move, so that it can go on from any moment that it has come to.

use daventry_drive::Step;
use rustc_hash::FxHashSet;

use super::Runner;
use super::checkpoint::Checkpoint;
use crate::bits::Rng;
use crate::code::Site;

struct Branch {
    /// How far it has got.
    lead: i64,
    checkpoint: Checkpoint,
    /// What was played since the root, with the step before that.
    steps: Vec<Step>,
    sites: Vec<Site>,
}

pub(super) struct Tree {
    root: Checkpoint,
    /// The furthest last.
    branches: Vec<Branch>,
    kinds: FxHashSet<u64>,
}

impl Tree {
    pub fn new(runner: &Runner<'_>) -> Self {
        let (branches, kinds) = Default::default();
        let mut tree = Self { root: runner.checkpoint(), branches, kinds };
        tree.add(runner, i64::MIN, 0);
        tree
    }

    /// Keeps the moment if it is the first of its kind, and says whether it is the furthest.
    pub fn add(&mut self, runner: &Runner<'_>, lead: i64, kind: u64) -> bool {
        if !self.kinds.insert(kind) {
            return false;
        }
        let is_furthest = self.branches.last().is_none_or(|last| last.lead < lead);
        let branch = Branch {
            lead,
            checkpoint: runner.checkpoint(),
            steps: runner.steps[self.root.steps.saturating_sub(1)..].to_vec(),
            sites: runner.watch.sites[self.root.sites..].to_vec(),
        };
        self.branches.insert(self.branches.partition_point(|it| it.lead <= lead), branch);
        is_furthest
    }

    /// Nobody knows how far back the mistake lies, so each doubling of that is as likely as the next.
    pub fn resume_any(&self, runner: &mut Runner<'_>, rng: &mut Rng) {
        let count = self.branches.len();
        let span = count.min(2 << rng.below(count.ilog2() as usize + 2));
        self.resume(runner, &self.branches[count - 1 - rng.below(span)]);
    }

    pub fn resume_furthest(&self, runner: &mut Runner<'_>) {
        self.branches.last().into_iter().for_each(|it| self.resume(runner, it));
    }

    pub fn abandon(self, runner: &mut Runner<'_>) {
        runner.roll_back(self.root);
    }

    fn resume(&self, runner: &mut Runner<'_>, branch: &Branch) {
        runner.forget_sites(self.root.sites);
        runner.steps.truncate(self.root.steps.saturating_sub(1));
        runner.steps.extend_from_slice(&branch.steps);
        for &site in &branch.sites {
            runner.watch.seen.add(site as usize);
            runner.watch.sites.push(site);
        }
        runner.roll_back(branch.checkpoint.clone());
    }
}
