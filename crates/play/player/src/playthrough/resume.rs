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
    if holds(history, left, can_live) {
        return left;
    }
    last_safe_tick(history, left).unwrap_or(left)
}

pub(crate) fn last_safe_tick(history: &mut History, left: u32) -> Option<u32> {
    last_good_tick(history, left, &mut |history, tick| holds(history, tick, is_safe))
}

/// Otherwise a moment that makes the engine panic would do so at every start.
fn holds(history: &mut History, tick: u32, judge: fn(&Machine) -> bool) -> bool {
    catch_unwind(AssertUnwindSafe(|| judge(&history.machine_at(tick)))).unwrap_or(false)
}

/// A little before the step after which `is_good` no longer holds, going back from `left`.
pub(crate) fn last_good_tick(
    history: &mut History,
    left: u32,
    is_good: &mut dyn FnMut(&mut History, u32) -> bool,
) -> Option<u32> {
    let (mut doomed, mut step, mut steps) = (left, 4 * MARGIN, 0);
    let mut safe = loop {
        if doomed == history.start() || steps == MOST_STEPS {
            return None;
        }
        // A load or a restart may lie between two deaths, so none is stepped over.
        let mut seams = history.trail.snapshots().iter().filter(|it| it.is_seam).map(|it| it.tick);
        let floor = seams.rfind(|&seam| seam < doomed).unwrap_or(history.start());
        let tick = doomed.saturating_sub(step).max(floor);
        if is_good(history, tick) {
            break tick;
        }
        (doomed, step, steps) = (tick, step.saturating_mul(4), steps + 1);
    };
    while doomed - safe > MARGIN {
        let middle = safe.midpoint(doomed);
        if is_good(history, middle) { safe = middle } else { doomed = middle }
    }
    // If the step was a command, none of it is left on the line.
    let commands = history.marks().iter().filter(|mark| mark.kind == Landmark::Command);
    let mut typed =
        commands.filter(|it| it.before <= safe && (safe..=doomed + MARGIN).contains(&it.happened));
    let earlier = typed.next_back().map_or(safe.saturating_sub(MARGIN), |mark| mark.before);
    let earlier = earlier.max(history.start());
    Some(if is_good(history, earlier) { earlier } else { safe })
}
