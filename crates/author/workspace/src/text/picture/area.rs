//! Areas that cover what is beneath. AGI fills only blank pixels, so these are built as strokes.

use daventry_formats::picture::{BITMAP_LENGTH, HEIGHT, Point, WIDTH, opcode};

fn is_on_edge(at: usize) -> bool {
    let (x, y) = (at % WIDTH, at / WIDTH);
    x == 0 || x == WIDTH - 1 || y == 0 || y == HEIGHT - 1
}

/// The pixels that a fill would reach from `seed`, as indexes into a screen. `None` if it would
/// reach an edge of the picture, or nothing.
pub fn enclosed_area(seed: Point, is_open: impl Fn(usize) -> bool) -> Option<Vec<usize>> {
    let mut is_taken = vec![false; BITMAP_LENGTH];
    let mut pending = vec![usize::from(seed.y) * WIDTH + usize::from(seed.x)];
    let mut area = Vec::new();
    while let Some(at) = pending.pop() {
        if is_taken[at] || !is_open(at) {
            continue;
        } else if is_on_edge(at) {
            return None;
        }
        is_taken[at] = true;
        area.push(at);
        pending.extend([at + 1, at + WIDTH, at - WIDTH, at - 1]);
    }
    (!area.is_empty()).then_some(area)
}

/// For each pixel, whether an outline goes round it.
pub fn inside_of(is_outline: impl Fn(usize) -> bool) -> Vec<bool> {
    let mut inside: Vec<bool> = (0..BITMAP_LENGTH).map(|at| !is_outline(at)).collect();
    let mut pending: Vec<usize> = (0..BITMAP_LENGTH).filter(|&at| is_on_edge(at)).collect();
    while let Some(at) = pending.pop() {
        // A step off one side lands on the other, which is outside too.
        if inside.get_mut(at).is_some_and(std::mem::take) {
            pending.extend([at + 1, at + WIDTH, at.wrapping_sub(WIDTH), at.wrapping_sub(1)]);
        }
    }
    inside
}

/// Commands that paint all of `wanted`. They may also pass over the pixels that are `spare`.
pub(super) fn strokes(wanted: &[bool], spare: impl Fn(usize) -> bool) -> Vec<u8> {
    let [level, upright] = [false, true].map(|is_upright| {
        let sweep = Sweep { wanted, spare: &spare, is_upright };
        sweep.commands()
    });
    if upright.len() < level.len() { upright } else { level }
}

/// The first and the last place of a run of pixels in a row.
type Run = [u8; 2];

/// Goes to and fro over the rows with `corners`, at two bytes a row where it can turn.
struct Sweep<'a> {
    wanted: &'a [bool],
    spare: &'a dyn Fn(usize) -> bool,
    /// Its rows are the picture's columns.
    is_upright: bool,
}

impl Sweep<'_> {
    fn index(&self, place: u8, row: u8) -> usize {
        let (x, y) = if self.is_upright { (row, place) } else { (place, row) };
        usize::from(y) * WIDTH + usize::from(x)
    }

    fn runs(&self) -> Vec<Vec<Run>> {
        let (length, rows) = if self.is_upright { (HEIGHT, WIDTH) } else { (WIDTH, HEIGHT) };
        let runs_of = |row: u8| {
            let mut runs: Vec<Run> = Vec::new();
            for place in (0..length as u8).filter(|&it| self.wanted[self.index(it, row)]) {
                match runs.last_mut() {
                    Some([_, last]) if *last + 1 == place => *last = place,
                    _ => runs.push([place, place]),
                }
            }
            runs
        };
        (0..rows as u8).map(runs_of).collect()
    }

    fn can_paint(&self, row: u8, from: u8, to: u8) -> bool {
        let mut pixels = (from.min(to)..=from.max(to)).map(|place| self.index(place, row));
        pixels.all(|at| self.wanted[at] || (self.spare)(at))
    }

    fn commands(&self) -> Vec<u8> {
        let (mut runs, mut data) = (self.runs(), Vec::new());
        for row in 0..runs.len() {
            while let Some(run) = runs[row].pop() {
                self.descend(run, row as u8, &mut runs, &mut data);
            }
        }
        data
    }

    /// One command, for a run and then for one below it in each row.
    fn descend(&self, mut run: Run, mut row: u8, runs: &mut [Vec<Run>], data: &mut Vec<u8>) {
        data.extend(if self.is_upright {
            [opcode::CORNERS_Y, row, run[0]]
        } else {
            [opcode::CORNERS_X, run[0], row]
        });
        // The end of the run that the stroke is heading for.
        let mut end = 1;
        while let Some(below) = runs.get_mut(usize::from(row) + 1)
            && let Some(found) = below.iter().position(|it| it[0] <= run[1] && run[0] <= it[1])
        {
            let next = below.remove(found);
            let (own, other) = (run[end], next[end]);
            let turn = if end == 1 { own.max(other) } else { own.min(other) };
            if self.can_paint(row, own, turn) && self.can_paint(row + 1, other, turn) {
                data.extend([turn, row + 1]);
            } else {
                data.extend([own, if turn == own { row } else { row + 1 }, other, row + 1]);
            }
            (run, row, end) = (next, row + 1, 1 - end);
        }
        data.push(run[end]);
    }
}
