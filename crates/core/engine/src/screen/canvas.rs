use std::sync::Arc;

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
        Self { surface: Arc::new(Surface { pixels, live: [[0; 3]; Frame::HEIGHT] }), version: 0 }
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

    pub(super) fn make_live(&mut self, area: Rect) {
        let (rows, span) = cover(area);
        if self.surface.live[rows.clone()]
            .iter()
            .any(|row| (0..3).any(|word| !row[word] & span[word] != 0))
        {
            self.edit().live[rows]
                .iter_mut()
                .for_each(|row| (0..3).for_each(|word| row[word] |= span[word]));
        }
    }

    /// Paints the wide pixels for which `colour` gives one. It is told whether each is live.
    pub(super) fn paint(
        &mut self,
        area: Rect,
        mut colour: impl FnMut(usize, usize, bool) -> Option<u8>,
    ) {
        let area = area.intersection(SCREEN);
        let surface = self.edit();
        for y in (area.top..area.bottom).map(|y| y as usize) {
            for x in (area.left..area.right).map(|x| x as usize) {
                let (word, bit) = (&mut surface.live[y][x / 64], 1 << (x % 64));
                if let Some(colour) = colour(x, y, *word & bit != 0) {
                    *word &= !bit;
                    surface.pixels[y * Frame::WIDTH + 2 * x..][..2].fill(colour);
                }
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
        for y in rows {
            (0..3).for_each(|word| surface.live[y][word] &= !span[word]);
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
        let rows = glyph.map(|bits| {
            std::array::from_fn::<u8, 8, _>(|bit| if bits >> bit & 1 != 0 { ink } else { paper })
        });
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
        for (line, pixels) in rows.iter().enumerate() {
            surface.live[8 * row + line][word] &= !bits;
            surface.pixels[start(line)..][..8].copy_from_slice(pixels);
        }
        true
    }
}

/// The rows that an area has on the screen, and its bits in each.
fn cover(area: Rect) -> (std::ops::Range<usize>, RowMask) {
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
