//! Where Continue goes on from, and other ways back to before a mistake.

use std::panic::{AssertUnwindSafe, catch_unwind};

use daventry_drive::survival::{can_live, is_safe};
use daventry_engine::{Machine, TICKS_PER_SECOND};

use crate::history::{History, Landmark};

/// The fatal step is found to within this, and play goes on this long before it.
const MARGIN: u32 = TICKS_PER_SECOND / 2;

/// Each step back is four times the last or ends at a seam, and takes up to a few tenths of a second.
const MOST_STEPS: u32 = 12;

/// `left` itself if the player can live from there, or if no better moment is found.
pub(crate) fn last_living_tick(history: &mut History, left: u32) -> u32 {
    if holds(history, left, &mut can_live) {
        return left;
    }
    last_good_tick(history, left, &mut is_safe).unwrap_or(left)
}

type Judge<'a> = &'a mut dyn FnMut(&Machine) -> bool;

/// Otherwise a moment that makes the engine panic would do so at every start.
fn holds(history: &mut History, tick: u32, judge: Judge<'_>) -> bool {
    catch_unwind(AssertUnwindSafe(|| judge(&history.machine_at(tick)))).unwrap_or(false)
}

/// A little before the step after which `is_safe` no longer holds, going back from `left`.
pub(crate) fn last_good_tick(history: &mut History, left: u32, is_safe: Judge<'_>) -> Option<u32> {
    let (mut doomed, mut step, mut steps) = (left, 4 * MARGIN, 0);
    let mut safe = loop {
        if doomed == history.start() || steps == MOST_STEPS {
            return None;
        }
        // A load or a restart may lie between two deaths, so none is stepped over.
        let mut seams = history.trail.snapshots().iter().filter(|it| it.is_seam).map(|it| it.tick);
        let floor = seams.rfind(|&seam| seam < doomed).unwrap_or(history.start());
        let tick = doomed.saturating_sub(step).max(floor);
        if holds(history, tick, is_safe) {
            break tick;
        }
        (doomed, step, steps) = (tick, step.saturating_mul(4), steps + 1);
    };
    while doomed - safe > MARGIN {
        let middle = safe.midpoint(doomed);
        if holds(history, middle, is_safe) { safe = middle } else { doomed = middle }
    }
    // If the step was a command, none of it is left on the line.
    let commands = history.marks().iter().filter(|mark| mark.kind == Landmark::Command);
    let mut typed =
        commands.filter(|it| it.before <= safe && (safe..=doomed + MARGIN).contains(&it.happened));
    let earlier = typed.next_back().map_or(safe.saturating_sub(MARGIN), |mark| mark.before);
    let earlier = earlier.max(history.start());
    Some(if holds(history, earlier, is_safe) { earlier } else { safe })
}
