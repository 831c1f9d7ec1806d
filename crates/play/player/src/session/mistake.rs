//! Going back to the last moment from which the game could be won.

use std::collections::BTreeMap;

use daventry_assist::{Reply, Request};
use daventry_drive::survival::is_safe;

use super::Session;
use super::panels::PanelKind;
use crate::playthrough::last_good_tick;

/// Verdicts may come frames after they are asked for, so the search starts anew with each.
#[derive(Default)]
pub(super) struct MistakeSearch {
    /// Whether each tick is one to go back to.
    verdicts: BTreeMap<u32, bool>,
    awaited: Option<u32>,
}

impl Session {
    pub(super) fn undo_mistake(&mut self) {
        self.mistake = MistakeSearch::default();
        self.open(PanelKind::Mistake);
    }

    /// Call it once a frame, while the search's panel is open.
    pub(super) fn look_for_mistake(&mut self) {
        let (now, MistakeSearch { verdicts, awaited }) = (self.now(), &mut self.mistake);
        let Some(history) = self.player.history_mut() else { return self.close_panels() };
        if let Some(tick) = *awaited {
            match self.guide.adviser.poll() {
                Some(Reply::Verdict(may_win)) => {
                    verdicts.insert(tick, may_win && is_safe(&history.machine_at(tick)));
                    *awaited = None;
                }
                Some(Reply::Failure(cause)) => {
                    return self.go_back_to(None, &format!("The mistake was not found: {cause}"));
                }
                _ => return,
            }
        }
        let found = last_good_tick(history, now, &mut |_, tick| {
            if !verdicts.contains_key(&tick) {
                awaited.get_or_insert(tick);
            }
            verdicts.get(&tick) != Some(&false)
        });
        match *awaited {
            Some(tick) => self.guide.adviser.ask(Request::MayWin, &history.machine_at(tick)),
            None => self.go_back_to(found, "The mistake lies before this playthrough began"),
        }
    }
}
