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
/// The register takes every value but zero before it repeats.
const SPRAY_PERIOD: usize = 255;

/// A row of a brush is no wider, so it is painted as one word.
const WIDEST: usize = size_of::<u64>();

/// All that the register gives, worked out once.
struct Spray {
    /// For each seed, where its pixels begin.
    starts: [u8; 256],
    /// All ones for a pixel that is painted. A second period saves wrapping.
    pixels: [u8; 2 * SPRAY_PERIOD],
}

const SPRAY: &Spray = &{
    let mut spray = Spray { starts: [0; 256], pixels: [0; 2 * SPRAY_PERIOD] };
    let (mut register, mut index) = (1_u8, 0);
    while index < spray.pixels.len() {
        spray.starts[register as usize] = (index % SPRAY_PERIOD) as u8;
        register = (register >> 1) ^ ((register & 1) * SPRAY_TAPS);
        spray.pixels[index] = if register & 3 == 2 { u8::MAX } else { 0 };
        index += 1;
    }
    spray
};

/// For each row of a brush, the first column that it covers and how many it does.
type Shape = [(u8, u8); 15];

const fn shape(rows: &[u16]) -> Shape {
    let mut shape = [(0, 0); 15];
    let mut y = 0;
    while y < rows.len() {
        let row = rows[y] & 0xAAAA;
        shape[y] = (row.leading_zeros() as u8 / 2, row.count_ones() as u8);
        y += 1;
    }
    shape
}

/// The round brush and the square one of each size.
static SHAPES: [[Shape; 2]; 8] = {
    let mut shapes = [[[(0, 0); 15]; 2]; 8];
    let mut size = 0;
    while size < shapes.len() {
        shapes[size] = [shape(CIRCLES[size]), [(0, size as u8 + 1); 15]];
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
    shape: &'static Shape,
    seed: u8,
}

impl Dab {
    /// The dabs of a plot command. A brush at an edge is moved inwards. Before version 3 it can
    /// still reach column 160, which is column 0 of the next row.
    pub(crate) fn all(pen: Pen, brushes: Brushes, operands: &[u8]) -> impl Iterator<Item = Self> {
        let size = usize::from(pen.size());
        let shape = match (size, brushes) {
            _ if pen.is_square() => &SHAPES[size][1],
            (1, Brushes::V3 | Brushes::LateAmiga) => &const { shape(SMALL_CIRCLE_V3) },
            (1, Brushes::EarlyAmiga) => &const { shape(SMALL_CIRCLE_AMIGA) },
            _ => &SHAPES[size][0],
        };
        let last_column = if brushes == Brushes::V3 { WIDTH - 1 } else { WIDTH };
        operands.chunks_exact(if pen.is_spray() { 3 } else { 2 }).map(move |dab| {
            let centre = Point::clamped(dab[dab.len() - 2], dab[dab.len() - 1]);
            let left = (2 * usize::from(centre.x)).saturating_sub(size) / 2;
            let top = usize::from(centre.y).saturating_sub(size).min(HEIGHT - 1 - 2 * size);
            Self { pen, left: left.min(last_column - size), top, shape, seed: dab[0] }
        })
    }

    /// For each row of the brush: the index of its first pixel in a screen, how many it has, and a
    /// word with a byte of ones for each that is painted.
    #[inline(always)]
    fn rows(self) -> impl Iterator<Item = (usize, usize, u64)> {
        let solid = if self.pen.is_spray() { 0 } else { u64::MAX };
        let mut sprayed = usize::from(SPRAY.starts[usize::from(self.seed | 1)]);
        let rows = &self.shape[..2 * usize::from(self.pen.size()) + 1];
        let lefts = (self.top * WIDTH + self.left..).step_by(WIDTH);
        rows.iter().zip(lefts).map(move |(&(start, length), left)| {
            let spray =
                SPRAY.pixels[sprayed..].first_chunk().map_or(0, |&it| u64::from_le_bytes(it));
            let covered = !u64::MAX.unbounded_shl(8 * u32::from(length));
            sprayed += usize::from(length);
            (left + usize::from(start), length.into(), (spray | solid) & covered)
        })
    }

    /// Visits each pixel under the brush, as an index into a screen, saying whether it is painted.
    /// The last may lie past the screen's end.
    pub(crate) fn visit(self, mut pixel: impl FnMut(usize, bool)) {
        for (at, length, painted) in self.rows() {
            (0..length).for_each(|column| pixel(at + column, painted.to_le_bytes()[column] != 0));
        }
    }

    #[inline(always)]
    pub(crate) fn draw(self, screen: &mut Screen, value: u8) {
        if self.pen.size() == 0 && !self.pen.is_spray() {
            screen[self.top * WIDTH + self.left] = value;
        } else if self.top + 2 * usize::from(self.pen.size()) < HEIGHT - 2 {
            let values = u64::from_le_bytes([value; WIDEST]);
            for (at, _, painted) in self.rows() {
                if let Some(pixels) = screen[at..].first_chunk_mut() {
                    *pixels =
                        (u64::from_le_bytes(*pixels) & !painted | values & painted).to_le_bytes();
                }
            }
        } else {
            // A word might not fit before the screen's end.
            self.visit(|at, is_painted| {
                if let Some(pixel) = screen.get_mut(at).filter(|_| is_painted) {
                    *pixel = value;
                }
            });
        }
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
    fn a_spray_follows_the_shift_register_from_any_seed_and_in_any_row() {
        for seed in 0..=u8::MAX {
            let pen = Pen(Pen::SPRAY | Pen::SQUARE | 7);
            let dab = Dab::all(pen, Brushes::V2, &[seed, 159, seed]).next().unwrap();
            let (mut screen, mut register) = ([0; WIDTH * HEIGHT], seed | 1);
            dab.draw(&mut screen, 1);
            let mut expected = [0; WIDTH * HEIGHT + 1];
            dab.visit(|at, _| {
                register = (register >> 1) ^ ((register & 1) * SPRAY_TAPS);
                expected[at] = u8::from(register & 3 == 2);
            });
            assert!(screen == expected[..WIDTH * HEIGHT], "from {seed}");
        }
    }

    #[test]
    fn the_smallest_round_brush_has_three_shapes() {
        let small = |brushes| pixels(brushes, 1, 9);
        assert_eq!(small(Brushes::V2).len(), 6);
        assert_eq!([small(Brushes::V3), small(Brushes::LateAmiga)], [[(8, 2), (9, 2)]; 2]);
        assert_eq!(small(Brushes::EarlyAmiga), [(8, 1), (9, 1), (8, 2), (9, 2), (9, 3)]);
    }
}
