//! Where Continue goes on from.

use std::panic::{AssertUnwindSafe, catch_unwind};

use daventry_engine::{Machine, TICKS_PER_SECOND};

use crate::history::{History, Landmark};
use crate::survival::{can_live, is_safe};

/// The fatal step is found to within this, and play goes on this long before it.
const MARGIN: u32 = TICKS_PER_SECOND / 2;

/// Each step back is four times the last or ends at a seam, and takes up to a few tenths of a second.
const MOST_STEPS: u32 = 12;

/// `left` itself if the player can live from there, or if no better moment is found.
pub(crate) fn last_living_tick(history: &mut History, left: u32) -> u32 {
    // Otherwise a moment that makes the engine panic would do so at every start.
    let holds = |history: &mut History, tick, judge: fn(&Machine) -> bool| {
        catch_unwind(AssertUnwindSafe(|| judge(&history.machine_at(tick)))).unwrap_or(false)
    };
    if holds(history, left, can_live) {
        return left;
    }
    let (mut doomed, mut step, mut steps) = (left, 4 * MARGIN, 0);
    let mut safe = loop {
        if doomed == history.start() || steps == MOST_STEPS {
            return left;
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
    if holds(history, earlier, is_safe) { earlier } else { safe }
}
