use std::array::from_fn;
use std::hint::select_unpredictable;
use std::sync::LazyLock;

use daventry_formats::picture::{Point, WIDTH};

use crate::painter::index;
use crate::screens::Screen;

/// Most lines go no further than this either way.
const SHORT: usize = 7;
const SIDE: usize = 2 * SHORT + 1;

/// The pixels of every short line, as distances from its first, with the last repeated to fill
/// the list. Drawing a fixed number is quicker than a loop whose end cannot be predicted. The sizes
/// are rounded up to powers of two.
static SHORT_LINES: LazyLock<[[[i16; SHORT + 1]; SIDE + 1]; SIDE]> = LazyLock::new(|| {
    let from = Point { x: SHORT as u8, y: SHORT as u8 };
    let line = |x: usize, y: usize| {
        let (mut distances, mut drawn) = ([0; SHORT + 1], 0);
        visit(from, Point { x: x as u8, y: y as u8 }, |at| {
            distances[drawn..].fill(at as i16 - index(from) as i16);
            drawn += 1;
        });
        distances
    };
    from_fn(|y| from_fn(|x| line(x, y)))
});

#[inline(always)]
pub(crate) fn draw(screen: &mut Screen, points: impl Iterator<Item = Point>, value: u8) {
    // Whole words keep the two in registers of their own.
    let mut points = points.map(|point| (usize::from(point.x), usize::from(point.y)));
    let Some((mut x, mut y)) = points.next() else { return };
    let short_lines = &*SHORT_LINES;
    screen[y * WIDTH + x] = value;
    for (to_x, to_y) in points {
        let (across, down) = ((to_x + SHORT).wrapping_sub(x), (to_y + SHORT).wrapping_sub(y));
        if (across < SIDE) & (down < SIDE) {
            for &distance in &short_lines[down][across][..SHORT] {
                screen[(y * WIDTH + x).wrapping_add_signed(distance.into())] = value;
            }
        } else {
            let point = |x: usize, y: usize| Point { x: x as u8, y: y as u8 };
            draw_long(screen, point(x, y), point(to_x, to_y), value);
        }
        (x, y) = (to_x, to_y);
    }
}

#[inline(never)]
fn draw_long(screen: &mut Screen, from: Point, to: Point, value: u8) {
    let (first, last) = (index(from).min(index(to)), index(from).max(index(to)));
    if from.y == to.y {
        screen[first..=last].fill(value);
    } else if from.x == to.x {
        let rows = screen[first..last].as_chunks_mut::<WIDTH>().0;
        rows.iter_mut().for_each(|row| row[0] = value);
        screen[last] = value;
    } else {
        visit(from, to, |at| screen[at] = value);
    }
}

/// Visits the pixels of a line after its first, as indexes into a screen. The error term is a
/// byte, as in the original, so a very long diagonal goes astray.
#[inline(always)]
pub(crate) fn visit(from: Point, to: Point, mut plot: impl FnMut(usize)) {
    let across = (from.x.abs_diff(to.x), if to.x < from.x { -1 } else { 1 });
    let down = (from.y.abs_diff(to.y), WIDTH as isize * if to.y < from.y { -1 } else { 1 });
    let ((major, forward), (minor, aside)) =
        select_unpredictable(across.0 >= down.0, (across, down), (down, across));
    let (mut at, mut error) = (index(from), major / 2);
    for _ in 0..major {
        error = error.wrapping_add(minor);
        let turns = error >= major;
        error = select_unpredictable(turns, error.wrapping_sub(major), error);
        at = at.wrapping_add_signed(select_unpredictable(turns, forward + aside, forward));
        plot(at);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shallow_line_steps_half_way() {
        let mut pixels = Vec::new();
        let (from, to) = (Point { x: 0, y: 0 }, Point { x: 3, y: 1 });
        visit(from, to, |at| pixels.push((at % WIDTH, at / WIDTH)));
        assert_eq!(pixels, [(1, 0), (2, 1), (3, 1)]);
    }
}
