use std::ops::Range;
use std::sync::Arc;

use daventry_formats::picture::{BITMAP_LENGTH, WIDTH};
use daventry_graphics::Rect;
use daventry_graphics::font::Glyph;

use super::Frame;

/// The whole screen, in AGI's wide pixels. Nothing that AGI draws is narrower, except glyphs.
pub(crate) const SCREEN: Rect =
    Rect { left: 0, top: 0, right: Frame::WIDTH as i16 / 2, bottom: Frame::HEIGHT as i16 };
pub(crate) const PIXEL_COUNT: usize = Frame::WIDTH * Frame::HEIGHT;

/// One bit for each wide pixel of a row.
type RowMask = [u64; 3];

#[derive(Clone)]
struct Surface {
    pixels: [u8; PIXEL_COUNT],
    live: [RowMask; Frame::HEIGHT],
    /// A bit for each text row that is known to be live all over, as most of the picture's are.
    live_text_rows: u32,
}

impl Surface {
    fn make_painted(&mut self, rows: Range<usize>, span: RowMask) {
        self.live_text_rows &= !text_rows(&rows);
        for row in &mut self.live[rows] {
            (0..3).for_each(|word| row[word] &= !span[word]);
        }
    }
}

/// The display. A *live* pixel shows the scene as it is now, and is worked out only when someone
/// looks; any other holds what was painted there. It is shared between snapshots until it changes.
#[derive(Clone)]
pub(crate) struct Canvas {
    surface: Arc<Surface>,
    /// Counts the changes.
    pub(super) version: u64,
}

impl Default for Canvas {
    fn default() -> Self {
        Self::painted([0; PIXEL_COUNT])
    }
}

impl Canvas {
    pub(crate) fn painted(pixels: [u8; PIXEL_COUNT]) -> Self {
        let surface = Surface { pixels, live: [[0; 3]; Frame::HEIGHT], live_text_rows: 0 };
        Self { surface: Arc::new(surface), version: 0 }
    }

    /// Live pixels hold leftovers.
    pub(crate) fn pixels(&self) -> &[u8; PIXEL_COUNT] {
        &self.surface.pixels
    }

    fn edit(&mut self) -> &mut Surface {
        self.version += 1;
        Arc::make_mut(&mut self.surface)
    }

    pub(crate) fn is_live(&self, x: usize, y: usize) -> bool {
        self.surface.live[y][x / 64] >> (x % 64) & 1 != 0
    }

    pub(super) fn any_live(&self, area: Rect) -> bool {
        let (rows, span) = cover(area);
        self.surface.live[rows].iter().any(|row| (0..3).any(|word| row[word] & span[word] != 0))
    }

    /// A quick test, which may miss an area that shares its text rows with painted pixels.
    #[inline]
    pub(super) fn is_known_live(&self, area: Rect) -> bool {
        let row = |y: i16| y.clamp(0, SCREEN.bottom) as usize;
        text_rows(&(row(area.top)..row(area.bottom))) & !self.surface.live_text_rows == 0
    }

    pub(super) fn make_live(&mut self, area: Rect) {
        let (rows, span) = cover(area);
        let is_live = |rows: &[RowMask], span: RowMask| {
            rows.iter().all(|row| (0..3).fold(0, |any, word| any | !row[word] & span[word]) == 0)
        };
        if is_live(&self.surface.live[rows.clone()], span) {
            return;
        }
        let Surface { live, live_text_rows, .. } = self.edit();
        for row in &mut live[rows.clone()] {
            (0..3).for_each(|word| row[word] |= span[word]);
        }
        for row in rows.start / 8..rows.end.div_ceil(8) {
            *live_text_rows |= u32::from(is_live(&live[8 * row..][..8], cover(SCREEN).1)) << row;
        }
    }

    /// Fixes the live pixels of an area in the colours of a picture that begins at row `top`.
    pub(super) fn freeze(&mut self, area: Rect, colours: &[u8; BITMAP_LENGTH], top: usize) {
        let surface = self.edit();
        copy_live(&surface.live, area, colours, top, &mut surface.pixels);
        let (rows, span) = cover(area);
        surface.make_painted(rows, span);
    }

    /// The same in a copy of [`Self::pixels`].
    pub(super) fn show_live(
        &self,
        area: Rect,
        colours: &[u8; BITMAP_LENGTH],
        top: usize,
        pixels: &mut [u8; PIXEL_COUNT],
    ) {
        copy_live(&self.surface.live, area, colours, top, pixels);
    }

    /// Paints each wide pixel of an area.
    pub(super) fn paint(&mut self, area: Rect, mut colour: impl FnMut(usize, usize) -> u8) {
        let (rows, span) = cover(area);
        let surface = self.edit();
        surface.make_painted(rows.clone(), span);
        for y in rows {
            for x in runs(span).flatten() {
                surface.pixels[y * Frame::WIDTH + 2 * x..][..2].fill(colour(x, y));
            }
        }
    }

    pub(crate) fn fill(&mut self, area: Rect, colour: u8) {
        let area = area.intersection(SCREEN);
        if area.is_empty() {
            return;
        }
        let (rows, span) = cover(area);
        let surface = self.edit();
        surface.make_painted(rows.clone(), span);
        for y in rows {
            surface.pixels[y * Frame::WIDTH..][2 * area.left as usize..2 * area.right as usize]
                .fill(colour);
        }
    }

    /// Draws in a text cell, and says whether it may have shown something else before.
    pub(super) fn glyph(
        &mut self,
        row: usize,
        column: usize,
        glyph: Glyph,
        ink: u8,
        paper: u8,
    ) -> bool {
        let [ink, paper] = [ink, paper].map(|colour| u64::from_le_bytes([colour; 8]));
        let rows = glyph.map(|bits| (paper ^ (paper ^ ink) & byte_mask(bits)).to_le_bytes());
        let start = |line: usize| (8 * row + line) * Frame::WIDTH + 8 * column;
        let (word, bits) = (column / 16, 0xF << (column % 16 * 4));
        let is_there = |line: usize| {
            self.surface.live[8 * row + line][word] & bits == 0
                && self.surface.pixels[start(line)..][..8] == rows[line]
        };
        if (0..8).all(is_there) {
            return false;
        }
        let surface = self.edit();
        surface.live_text_rows &= !(1 << row);
        for (line, pixels) in rows.iter().enumerate() {
            surface.live[8 * row + line][word] &= !bits;
            surface.pixels[start(line)..][..8].copy_from_slice(pixels);
        }
        true
    }
}

/// A byte of ones for each bit that is set, the lowest first.
fn byte_mask(bits: u8) -> u64 {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let own_bits = (u64::from(bits) * ONES) & u64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]);
    ((own_bits + 0x7F * ONES) >> 7 & ONES) * 0xFF
}

/// A bit for each text row that has one of these rows of pixels.
fn text_rows(rows: &Range<usize>) -> u32 {
    u32::MAX << (rows.start / 8) & !(u32::MAX << rows.end.div_ceil(8))
}

/// The columns of a mask, as runs that lie within a word.
fn runs(mask: RowMask) -> impl Iterator<Item = Range<usize>> {
    mask.into_iter().enumerate().flat_map(|(word, mut bits)| {
        std::iter::from_fn(move || {
            let start = bits.trailing_zeros();
            let end = start + bits.checked_shr(start)?.trailing_ones();
            bits &= u64::MAX.unbounded_shl(end);
            Some(64 * word + start as usize..64 * word + end as usize)
        })
    })
}

/// The area lies in the picture, which begins at row `top`.
fn copy_live(
    live: &[RowMask; Frame::HEIGHT],
    area: Rect,
    colours: &[u8; BITMAP_LENGTH],
    top: usize,
    pixels: &mut [u8; PIXEL_COUNT],
) {
    let (rows, span) = cover(area);
    for y in rows {
        let (pairs, colours) =
            (pixels[y * Frame::WIDTH..].as_chunks_mut().0, &colours[(y - top) * WIDTH..]);
        runs(std::array::from_fn(|word| live[y][word] & span[word])).for_each(|run| {
            for (pair, &colour) in pairs[run.clone()].iter_mut().zip(&colours[run]) {
                *pair = (u16::from(colour) * 0x0101).to_ne_bytes();
            }
        });
    }
}

/// The rows that an area has on the screen, and its bits in each.
fn cover(area: Rect) -> (Range<usize>, RowMask) {
    let area = area.intersection(SCREEN);
    if area.is_empty() {
        return (0..0, [0; 3]);
    }
    let left_of =
        |edge: i16, word: usize| ((1_u128 << (edge - 64 * word as i16).clamp(0, 64)) - 1) as u64;
    (
        area.top as usize..area.bottom as usize,
        std::array::from_fn(|word| left_of(area.right, word) & !left_of(area.left, word)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_row_is_known_live_only_while_all_of_it_is() {
        let (mut canvas, area) = (Canvas::default(), Rect { top: 9, bottom: 17, ..SCREEN });
        let changes: [fn(&mut Canvas); 4] = [
            |canvas| canvas.fill(Rect::standing(159, 16, 1, 1), 1),
            |canvas| _ = canvas.glyph(1, 0, [0; 8], 0, 0),
            |canvas| canvas.paint(Rect::standing(70, 12, 1, 1), |_, _| 1),
            |canvas| canvas.freeze(Rect::standing(0, 9, 1, 1), &[0; BITMAP_LENGTH], 0),
        ];
        for change in changes {
            canvas.make_live(SCREEN);
            assert!(canvas.is_known_live(area));
            change(&mut canvas);
            canvas.make_live(Rect { left: 100, right: 150, ..SCREEN });
            assert!(!canvas.is_known_live(area));
        }
    }
}
