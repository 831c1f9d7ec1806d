//! Chooses strokes greedily, starting each where the best single line is.

use std::collections::BinaryHeap;

use super::canvas::Canvas;
use super::reach::{Move, Search};
use super::stroke::{Point, Stroke, Style, line, point};

/// A line that gains less is left to steps, which take half the bytes.
const LEAST_LINE_GAIN: u32 = 16;

/// Adds strokes until no two unpainted pixels of different colours touch.
pub(super) fn seal_borders(canvas: &mut Canvas<'_>) {
    let estimate = |canvas: &Canvas<'_>, at: usize| {
        let (colour, from) = (canvas.target[at], point(at));
        let search =
            Search { canvas, colour, style: Style::Lines, from, backwards: false, after: None };
        let gain = u32::from(canvas.gains[at]) + search.best().map_or(0, |best| best.gain);
        // A blank stroke stops no fill, so it may have to be drawn twice.
        if colour == canvas.blank { gain * 3 / 4 } else { gain }
    };
    let starts = (0..canvas.gains.len()).filter(|&at| canvas.gains[at] > 0);
    let mut queue: BinaryHeap<_> = starts.map(|at| (estimate(canvas, at), at)).collect();
    while let Some((estimated, at)) = queue.pop() {
        if canvas.gains[at] == 0 {
            continue;
        }
        let now = estimate(canvas, at);
        if now < estimated {
            queue.push((now, at));
        } else {
            let (stroke, _) = best_stroke(canvas, at);
            canvas.add(stroke, true);
        }
    }
}

/// Strings lone pixels together wherever that is shorter than a fill for each.
pub(super) fn join_specks(canvas: &mut Canvas<'_>, specks: &[usize]) {
    const BYTES_PER_FILL: u8 = 2;
    specks.iter().for_each(|&at| canvas.gains[at] = BYTES_PER_FILL);
    for &at in specks {
        if canvas.gains[at] > 0 {
            let (stroke, saved) = best_stroke(canvas, at);
            if stroke.bytes() < saved as usize {
                canvas.add(stroke, false);
            }
        }
    }
}

/// The stroke through a pixel that gains most for each byte, and its gain.
fn best_stroke(canvas: &mut Canvas<'_>, at: usize) -> (Stroke, u32) {
    let dot = Stroke { colour: canvas.target[at], style: Style::Steps, points: vec![point(at)] };
    let mut best = (dot.clone(), u32::from(canvas.gains[at]));
    for style in Style::ALL {
        let (stroke, gain) = grow(canvas, Stroke { style, ..dot.clone() });
        if gain as usize * best.0.bytes() >= best.1 as usize * stroke.bytes() {
            best = (stroke, gain);
        }
    }
    best
}

/// Lengthens a dot at both ends for as long as that pays. The canvas is left as it was.
fn grow(canvas: &mut Canvas<'_>, mut stroke: Stroke) -> (Stroke, u32) {
    let mut taken = Vec::new();
    let mut take = |canvas: &mut Canvas<'_>, from: Point, to: Point| {
        taken.extend(line(from, to).map(|at| (at, std::mem::take(&mut canvas.gains[at]))));
    };
    take(canvas, stroke.points[0], stroke.points[0]);
    for backwards in [false, true] {
        while let Some(Move { to, .. }) = next_move(canvas, &stroke, backwards) {
            let from = stroke.points[stroke.points.len() - 1];
            if backwards {
                take(canvas, to, from)
            } else {
                take(canvas, from, to)
            }
            stroke.points.push(to);
        }
        stroke.points.reverse();
    }
    taken.iter().for_each(|&(at, gains)| canvas.gains[at] += gains);
    (stroke, taken.iter().map(|&(_, gains)| u32::from(gains)).sum())
}

fn next_move(canvas: &Canvas<'_>, stroke: &Stroke, backwards: bool) -> Option<Move> {
    let mut points = stroke.points.iter().rev();
    let from = *points.next()?;
    let after = points.next().map(|before| (from.0 - before.0, from.1 - before.1));
    let Stroke { colour, style, .. } = *stroke;
    let search = Search { canvas, colour, style, from, backwards, after };
    search.best().filter(|best| style != Style::Lines || best.gain >= LEAST_LINE_GAIN)
}
