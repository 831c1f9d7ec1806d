//! The large image, beside the small one that it must stay true to.

use daventry_formats::picture::{BITMAP_LENGTH, HEIGHT, WIDTH};

use super::Scale;
use crate::screens::Screen;

const UNPAINTED: u8 = 0xFF;
/// Added to a value that belongs to an area, not to a line, and so may spread.
const AREA: u8 = 0x10;
const VALUE: u8 = 0x0F;

/// A cell is one of AGI's pixels, named by its index in the small screen.
pub(super) struct Enlargement<'a> {
    original: &'a Screen,
    /// For each cell, a bit for each value that it or one of its eight neighbours has.
    allowed: Vec<u16>,
    scale: Scale,
    pixels: Vec<u8>,
}

/// A cell and those within `reach` of it.
fn around(cell: usize, reach: usize) -> impl Iterator<Item = usize> {
    let near = move |at: usize, end: usize| at.saturating_sub(reach)..end.min(at + reach + 1);
    near(cell / WIDTH, HEIGHT)
        .flat_map(move |y| near(cell % WIDTH, WIDTH).map(move |x| y * WIDTH + x))
}

impl<'a> Enlargement<'a> {
    pub(super) fn new(original: &'a Screen, scale: Scale) -> Self {
        let values = |cell| around(cell, 1).fold(0, |seen, at| seen | 1 << original[at]);
        let allowed = (0..BITMAP_LENGTH).map(values).collect();
        let pixels = vec![UNPAINTED; BITMAP_LENGTH * scale.across * scale.down];
        Self { original, allowed, scale, pixels }
    }

    pub(super) fn original(&self, cell: usize) -> u8 {
        self.original[cell]
    }

    fn allows(&self, cell: usize, value: u8) -> bool {
        self.allowed[cell] & 1 << value != 0
    }

    /// Where each row of a cell's pixels starts.
    fn rows(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let Scale { across, down } = self.scale;
        let top = cell / WIDTH * down;
        (top..top + down).map(move |y| (y * WIDTH + cell % WIDTH) * across)
    }

    /// Paints the pixels that are `inside` a shape, in the cells within `reach` of one. The shape
    /// is asked about places in cells from that one's centre.
    pub(super) fn paint(
        &mut self,
        centre: usize,
        reach: usize,
        value: u8,
        inside: impl Fn(f32, f32) -> bool,
    ) {
        let Scale { across, down } = self.scale;
        let within = |pixel: usize, count: usize| (pixel as f32 + 0.5) / count as f32 - 0.5;
        for cell in around(centre, reach) {
            if !self.allows(cell, value) {
                continue;
            }
            let left = (cell % WIDTH) as f32 - (centre % WIDTH) as f32;
            let top = (cell / WIDTH) as f32 - (centre / WIDTH) as f32;
            for (y, start) in self.rows(cell).enumerate() {
                for (x, pixel) in self.pixels[start..start + across].iter_mut().enumerate() {
                    if inside(left + within(x, across), top + within(y, down)) {
                        *pixel = value;
                    }
                }
            }
        }
    }

    /// Paints all that no mark has. Where a mark has moved out of its cell, the area beside it
    /// moves in; what no area can reach keeps the cell's own value.
    pub(super) fn finish(mut self, is_marked: impl Fn(usize) -> bool) -> Vec<u8> {
        let mut gaps = Vec::new();
        for cell in 0..BITMAP_LENGTH {
            let (is_marked, area) = (is_marked(cell), self.original[cell] | AREA);
            for start in self.rows(cell) {
                for (at, pixel) in (start..).zip(&mut self.pixels[start..][..self.scale.across]) {
                    match *pixel {
                        UNPAINTED if is_marked => gaps.push((at, cell)),
                        UNPAINTED => *pixel = area,
                        _ => {}
                    }
                }
            }
        }
        for _ in 0..self.scale.across.max(self.scale.down) {
            let reached: Vec<_> = gaps
                .iter()
                .filter_map(|&(at, cell)| Some((at, self.area_beside(at, cell)?)))
                .collect();
            reached.into_iter().for_each(|(at, value)| self.pixels[at] = value);
            gaps.retain(|&(at, _)| self.pixels[at] == UNPAINTED);
        }
        gaps.into_iter().for_each(|(at, cell)| self.pixels[at] = self.original[cell]);
        self.pixels.iter_mut().for_each(|pixel| *pixel &= VALUE);
        self.remove_specks();
        self.pixels
    }

    /// The pixels that share a side with one.
    fn beside(&self, at: usize) -> impl Iterator<Item = usize> + use<> {
        let (width, length) = (WIDTH * self.scale.across, self.pixels.len());
        let left = (!at.is_multiple_of(width)).then(|| at - 1);
        let right = (!(at + 1).is_multiple_of(width)).then_some(at + 1);
        let below = Some(at + width).filter(|&below| below < length);
        [at.checked_sub(width), below, left, right].into_iter().flatten()
    }

    fn area_beside(&self, at: usize, cell: usize) -> Option<u8> {
        let mut values = self.beside(at).map(|at| self.pixels[at]);
        values.find(|&value| value & !VALUE == AREA && self.allows(cell, value & VALUE))
    }

    /// Lines that meet at a sharp angle can cut off a crumb of what lies under them.
    fn remove_specks(&mut self) {
        let Scale { across, down } = self.scale;
        let width = WIDTH * across;
        for at in 0..self.pixels.len() {
            let continues = |back| at >= back && self.pixels[at - back] == self.pixels[at];
            // The first pixel of any patch differs from those above it and to its left.
            if continues(width) || (continues(1) && !at.is_multiple_of(width)) {
                continue;
            }
            let Some(speck) = self.patch_smaller_than(across * down / 4, at) else { continue };
            let cell = |at: usize| at / width / down * WIDTH + at % width / across;
            let fits = |&value: &u8| {
                value != self.pixels[at] && speck.iter().all(|&at| self.allows(cell(at), value))
            };
            let mut round = speck.iter().flat_map(|&at| self.beside(at)).map(|at| self.pixels[at]);
            if let Some(value) = round.find(fits) {
                speck.iter().for_each(|&at| self.pixels[at] = value);
            }
        }
    }

    fn patch_smaller_than(&self, limit: usize, start: usize) -> Option<Vec<usize>> {
        let (mut patch, mut searched) = (vec![start], 0);
        while let Some(&from) = patch.get(searched) {
            for at in self.beside(from) {
                if self.pixels[at] == self.pixels[start] && !patch.contains(&at) {
                    patch.push(at);
                }
            }
            if patch.len() >= limit {
                return None;
            }
            searched += 1;
        }
        Some(patch)
    }
}
