use std::hint::select_unpredictable;

use daventry_formats::picture::{Brushes, HEIGHT, Pen, Point, WIDTH};

use crate::screens::Screen;

/// The rows of each round brush at the screen's resolution, leftmost pixel in the top bit. AGI's
/// pixels are twice as wide, so every other bit counts.
const CIRCLES: [&[u16]; 8] = [
    &[0x8000],
    &[0xE000, 0xE000, 0xE000],
    &[0x7000, 0xF800, 0xF800, 0xF800, 0x7000],
    &[0x3800, 0x7C00, 0xFE00, 0xFE00, 0xFE00, 0x7C00, 0x3800],
    &[0x1C00, 0x7F00, 0xFF80, 0xFF80, 0xFF80, 0xFF80, 0xFF80, 0x7F00, 0x1C00],
    &[0x0E00, 0x3F80, 0x7FC0, 0x7FC0, 0xFFE0, 0xFFE0, 0xFFE0, 0x7FC0, 0x7FC0, 0x3F80, 0x1F00],
    &[
        0x0F80, 0x3FE0, 0x7FF0, 0x7FF0, 0xFFF8, 0xFFF8, 0xFFF8, 0xFFF8, 0xFFF8, 0x7FF0, 0x7FF0,
        0x3FE0, 0x0F80,
    ],
    &[
        0x07C0, 0x1FF0, 0x3FF8, 0x7FFC, 0x7FFC, 0xFFFE, 0xFFFE, 0xFFFE, 0xFFFE, 0xFFFE, 0x7FFC,
        0x7FFC, 0x3FF8, 0x1FF0, 0x07C0,
    ],
];
const SMALL_CIRCLE_V3: &[u16] = &[0x4000, 0xE000, 0x4000];
const SMALL_CIRCLE_AMIGA: &[u16] = &[0xE000, 0xE000, 0x7000];
/// The feedback of the shift register that scatters a spray.
const SPRAY_TAPS: u8 = 0xB8;

/// For each row of a brush, the first column that it covers and the one after its last.
type Shape = [(u8, u8); 15];

const fn shape(rows: &[u16]) -> Shape {
    let mut shape = [(0, 0); 15];
    let mut y = 0;
    while y < rows.len() {
        let row = rows[y] & 0xAAAA;
        shape[y] = (row.leading_zeros() as u8 / 2, 8 - row.trailing_zeros() as u8 / 2);
        y += 1;
    }
    shape
}

const ROUND: [Shape; 8] = {
    let mut shapes = [[(0, 0); 15]; 8];
    let mut size = 0;
    while size < shapes.len() {
        shapes[size] = shape(CIRCLES[size]);
        size += 1;
    }
    shapes
};

/// One touch of a brush.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Dab {
    pub(crate) pen: Pen,
    pub(crate) left: usize,
    pub(crate) top: usize,
    circle: &'static Shape,
    seed: u8,
}

impl Dab {
    /// The dabs of a plot command. A brush at an edge is moved inwards. Before version 3 it can
    /// still reach column 160, which is column 0 of the next row.
    pub(crate) fn all(pen: Pen, brushes: Brushes, operands: &[u8]) -> impl Iterator<Item = Self> {
        let size = usize::from(pen.size());
        let circle = match (size, brushes) {
            (1, Brushes::V3 | Brushes::LateAmiga) => &const { shape(SMALL_CIRCLE_V3) },
            (1, Brushes::EarlyAmiga) => &const { shape(SMALL_CIRCLE_AMIGA) },
            _ => &ROUND[size],
        };
        let last_column = if brushes == Brushes::V3 { WIDTH - 1 } else { WIDTH };
        operands.chunks_exact(if pen.is_spray() { 3 } else { 2 }).map(move |dab| {
            let centre = Point::clamped(dab[dab.len() - 2], dab[dab.len() - 1]);
            let left = (2 * usize::from(centre.x)).saturating_sub(size) / 2;
            let top = usize::from(centre.y).saturating_sub(size).min(HEIGHT - 1 - 2 * size);
            Self { pen, left: left.min(last_column - size), top, circle, seed: dab[0] }
        })
    }

    /// Visits each pixel under the brush, as an index into a screen, saying whether it is painted.
    /// The last may lie past the screen's end.
    #[inline(always)]
    pub(crate) fn visit(self, mut pixel: impl FnMut(usize, bool)) {
        let size = self.pen.size();
        let mut register = self.seed | 1;
        for (y, &round) in (self.top..).zip(&self.circle[..=2 * usize::from(size)]) {
            let (start, end) = if self.pen.is_square() { (0, 8) } else { round };
            for column in start..end.min(size + 1) {
                register = (register >> 1) ^ ((register & 1) * SPRAY_TAPS);
                let is_painted = !self.pen.is_spray() | (register & 3 == 2);
                pixel(y * WIDTH + self.left + usize::from(column), is_painted);
            }
        }
    }

    pub(crate) fn draw(self, screen: &mut Screen, value: u8) {
        self.visit(|at, is_painted| {
            if let Some(pixel) = screen.get_mut(at) {
                *pixel = select_unpredictable(is_painted, value, *pixel);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pixels(brushes: Brushes, size: u8, x: u8) -> Vec<(usize, usize)> {
        let mut pixels = Vec::new();
        let dab = Dab::all(Pen(size), brushes, &[x, 2]).next().unwrap();
        dab.visit(|at, _| pixels.push((at % WIDTH, at / WIDTH)));
        pixels
    }

    #[test]
    fn only_the_pcs_version_3_stops_at_the_right_edge() {
        for brushes in [Brushes::V2, Brushes::EarlyAmiga, Brushes::LateAmiga] {
            assert!(pixels(brushes, 2, 159).contains(&(0, 3)));
        }
        assert!(pixels(Brushes::V3, 2, 159).iter().all(|&(x, _)| x >= 157));
    }

    #[test]
    fn the_smallest_round_brush_has_three_shapes() {
        let small = |brushes| pixels(brushes, 1, 9);
        assert_eq!(small(Brushes::V2).len(), 6);
        assert_eq!([small(Brushes::V3), small(Brushes::LateAmiga)], [[(8, 2), (9, 2)]; 2]);
        assert_eq!(small(Brushes::EarlyAmiga), [(8, 1), (9, 1), (8, 2), (9, 2), (9, 3)]);
    }
}
