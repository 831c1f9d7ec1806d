//! Taking play back within one move.

use daventry_drive::Step;
use daventry_engine::{Key, Machine};

use super::Runner;

#[derive(Clone)]
pub(super) struct Checkpoint {
    pub machine: Machine,
    pub steps: usize,
    /// A later wait is added to the last one.
    last_step: Option<Step>,
    pub sites: usize,
    ticks: u64,
    held: Option<Key>,
    entered: usize,
    rooms_entered: u32,
    is_spoilt: bool,
}

impl Runner<'_> {
    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            machine: self.machine.clone(),
            steps: self.steps.len(),
            last_step: self.steps.last().cloned(),
            sites: self.watch.sites.len(),
            ticks: self.ticks,
            held: self.held,
            entered: self.entered.len(),
            rooms_entered: self.rooms_entered,
            is_spoilt: self.watch.is_spoilt,
        }
    }

    pub(super) fn roll_back(&mut self, checkpoint: Checkpoint) {
        (self.machine, self.ticks, self.held) =
            (checkpoint.machine, checkpoint.ticks, checkpoint.held);
        (self.rooms_entered, self.watch.is_spoilt) =
            (checkpoint.rooms_entered, checkpoint.is_spoilt);
        self.entered.truncate(checkpoint.entered);
        self.steps.truncate(checkpoint.steps.saturating_sub(1));
        self.steps.extend(checkpoint.last_step);
        self.watch.own_message.clear();
        self.forget_sites(checkpoint.sites);
    }

    pub(super) fn forget_sites(&mut self, kept: usize) {
        for site in self.watch.sites.drain(kept..) {
            self.watch.seen.remove(site as usize);
        }
    }
}
