//! Forgetting. What one run of episodes has learnt to avoid may be just what is needed, and how far a
//! run gets varies so much that several short ones do better than one long one.

use std::sync::Arc;

use super::Search;
use super::node::Node;
use crate::bits::Bits;

/// The least of the budget that a campaign may go without a gain.
const PATIENCE: u64 = 500_000;

/// The episodes that share what they have learnt.
#[derive(Default)]
pub(super) struct Campaign {
    pub number: u32,
    /// What had been spent when it began, and when it last gained.
    began: u64,
    gained: u64,
    /// The most points that it has had, and the root of the stage in which it won them.
    peak: i32,
    pub best: Option<Arc<Node>>,
    /// The statements that it has seen run.
    pub ran: Bits,
    /// Where to start next, because the last episode was cut off from there.
    pub before_region: Option<Arc<Node>>,
}

impl Search {
    pub(super) fn note_campaign_score(&mut self, standing: i32) {
        let campaign = &mut self.campaign;
        if standing > campaign.peak {
            // What failed with fewer points may only have come too early.
            self.knowledge.fade_visits();
            (campaign.peak, campaign.gained) = (standing, self.spent);
            campaign.best = Some(Arc::clone(&self.stage.root));
        }
    }

    /// If this one has long gained nothing, begins another and gives its start.
    pub(super) fn next_campaign(&mut self) -> Option<Arc<Node>> {
        let Campaign { number, began, gained, peak, .. } = self.campaign;
        // One that has only just found the best play has most to give.
        let is_ahead = peak >= self.found.best.standing();
        let patience = PATIENCE.max((gained - began) / 2) << u32::from(is_ahead);
        if self.spent < gained + patience {
            return None;
        }
        let checkpoints = self.best.iter().flat_map(|it| it.checkpoints()).filter(|it| it.steers());
        let checkpoints = Vec::from_iter(checkpoints);
        let at = self.rng.below(checkpoints.len());
        let start = match number % 3 {
            0 => checkpoints.get(at / 8),
            1 => None,
            _ => checkpoints.get(at),
        };
        let start = Arc::clone(start.copied().unwrap_or(&self.start));
        self.campaign = Campaign {
            number: number + 1,
            began: self.spent,
            gained: self.spent,
            peak: start.trail.standing(),
            best: Some(Arc::clone(&start)),
            ..Campaign::default()
        };
        self.knowledge.forget();
        (self.tips, self.frontier, self.accepted_losses) = Default::default();
        Some(start)
    }
}
