//! The best straight line from a point.
//!
//! After `n` pixels a line of slope `s` has moved `n * s` sideways, rounded. So each pixel passed
//! narrows the range of slopes, and all lines can be searched as a tree that an obstacle prunes.

use super::canvas::Canvas;
use super::stroke::{Point, Style, index};

/// A line is given up after this many pixels in a row that gain nothing.
const LONGEST_GAP: i32 = 6;

#[derive(Debug, Clone, Copy)]
pub(super) struct Move {
    pub(super) to: Point,
    /// Without the pixel that it starts from.
    pub(super) gain: u32,
}

pub(super) struct Search<'a> {
    pub(super) canvas: &'a Canvas<'a>,
    pub(super) colour: u8,
    pub(super) style: Style,
    pub(super) from: Point,
    /// Whether the line will be drawn towards `from`, which rounds its halves the other way.
    pub(super) backwards: bool,
    /// The move before, since corners must turn.
    pub(super) after: Option<Point>,
}

/// The lines that share their first pixels.
#[derive(Clone, Copy)]
struct Branch {
    along: i32,
    aside: i32,
    slopes: (f32, f32),
    gain: u32,
    gap: i32,
}

impl Search<'_> {
    /// `None` if no line gains anything.
    pub(super) fn best(&self) -> Option<Move> {
        let mut best = Move { to: self.from, gain: 0 };
        let steepest = if self.style == Style::Corners { 0.0 } else { 1.0 };
        let trunk = Branch { along: 0, aside: 0, slopes: (0.0, steepest), gain: 0, gap: 0 };
        for ahead in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            let turns = self.after.is_none_or(|(dx, _)| (dx == 0) != (ahead.0 == 0));
            if self.style != Style::Corners || turns {
                self.follow([ahead, (ahead.1, ahead.0)], trunk, &mut best);
                self.follow([ahead, (-ahead.1, -ahead.0)], trunk, &mut best);
            }
        }
        (best.gain > 0).then_some(best)
    }

    fn follow(&self, [ahead, side]: [Point; 2], branch: Branch, best: &mut Move) {
        let along = branch.along + 1;
        if self.style == Style::Steps && along > 7 {
            return;
        }
        let (low, high) = branch.slopes;
        let fork = (2 * branch.aside + 1) as f32 / (2 * along) as f32;
        let [straight, turned] =
            if self.backwards { [fork, fork.next_up()] } else { [fork.next_down(), fork] };
        let forks = [(0, (low, high.min(straight))), (1, (low.max(turned), high))];
        for (turn, slopes) in forks.into_iter().filter(|(_, (low, high))| low <= high) {
            let aside = branch.aside + turn;
            let (dx, dy) = (ahead.0 * along + side.0 * aside, ahead.1 * along + side.1 * aside);
            let to = (self.from.0 + dx, self.from.1 + dy);
            let Some(at) = index(to).filter(|&at| self.canvas.allows(at, self.colour)) else {
                continue;
            };
            let gains = self.canvas.gains[at];
            let gain = branch.gain + u32::from(gains);
            if gain > best.gain
                && (slopes.0..=slopes.1).contains(&(aside as f32 / along as f32))
                && self.style.can_store(if self.backwards { (-dx, -dy) } else { (dx, dy) })
            {
                *best = Move { to, gain };
            }
            let gap = if gains == 0 { branch.gap + 1 } else { 0 };
            if gap <= LONGEST_GAP {
                self.follow([ahead, side], Branch { along, aside, slopes, gain, gap }, best);
            }
        }
    }
}
