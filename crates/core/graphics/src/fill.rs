//! The flood fill. It works on runs of pixels in a strip of 64 columns round the seed, so that a row
//! is one vector and what is known of it one word. A run that reaches a side seeds the next strip.

use daventry_formats::picture::{Point, WIDTH};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};

use crate::painter::{Ink, index};
use crate::screens::{Screen, WHITE};
use crate::{Priority, Screens};

const STRIP_WIDTH: usize = u64::BITS as usize;
const LAST_COLUMN: u8 = STRIP_WIDTH as u8 - 1;
/// The column at which the rightmost strip begins.
const LAST_STRIP: u8 = (WIDTH - STRIP_WIDTH) as u8;
const DOWN: i16 = WIDTH as i16;

/// Pixels in one row of a strip that lie next to filled ones, and may be blank.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Frontier {
    /// The column at which the strip begins.
    left: u8,
    /// The index of the row's first pixel in the strip.
    at: usize,
    /// The strip's first column is the lowest bit.
    columns: u64,
    /// How the index changes on going a row away from the filled pixels.
    onward: i16,
}

impl Frontier {
    /// The pixel with this index and column, in a strip with up to `margin` columns to its left.
    fn pixel(at: usize, x: u8, margin: u8, onward: i16) -> Self {
        let left = x.saturating_sub(margin).min(LAST_STRIP);
        Self { left, at: at - usize::from(x - left), columns: 1 << (x - left), onward }
    }
}

/// Floods the blank area round each seed. The visual screen bounds it whenever that one is drawn on.
/// `pending` is room to work in, kept so that a fill allocates nothing.
pub(crate) fn fill(
    screens: &mut Screens,
    seeds: impl Iterator<Item = Point>,
    ink: Ink,
    pending: &mut Vec<Frontier>,
) {
    let Screens { visual, priority } = screens;
    let (screen, blank, value, other) = match (ink.colour, ink.priority) {
        (Some(colour), other) => (visual, WHITE, colour, other.map(|value| (priority, value))),
        (None, Some(value)) => (priority, Priority::BACKGROUND.0, value, None),
        (None, None) => return,
    };
    if value != blank {
        let flood = Flood { screen, blank, value, other, pending };
        dispatch!(Level::new(), simd => flood.spread(simd, seeds));
    }
}

struct Flood<'a> {
    screen: &'a mut Screen,
    blank: u8,
    value: u8,
    other: Option<(&'a mut Screen, u8)>,
    pending: &'a mut Vec<Frontier>,
}

// All that takes `simd` is inlined, so that it is compiled for the processor's own instructions.
impl Flood<'_> {
    #[inline(always)]
    fn spread(mut self, simd: impl Simd, seeds: impl Iterator<Item = Point>) {
        for seed in seeds {
            let mut next = Some(Frontier::pixel(index(seed), seed.x, LAST_COLUMN / 2, DOWN));
            while let Some(frontier) = next {
                self.sweep(simd, frontier);
                next = self.pending.pop();
            }
        }
    }

    /// Fills a run in each row for as long as one touches the last, and notes every side turning.
    #[inline(always)]
    fn sweep(&mut self, simd: impl Simd, frontier: Frontier) {
        let Frontier { left, mut at, mut columns, onward } = frontier;
        let sides = u64::from(left > 0) | u64::from(left < LAST_STRIP) << LAST_COLUMN;
        let mut behind = self.blanks(simd, at.wrapping_sub_signed(onward.into()));
        let mut open = 0;
        loop {
            let blanks = self.blanks(simd, at);
            let touching = blanks & columns;
            if touching == 0 {
                return;
            }
            let run = first_run(blanks, touching);
            paint(simd, self.screen, at, run, self.value);
            if let Some((screen, value)) = &mut self.other {
                paint(simd, screen, at, run, *value);
            }
            if touching & !run | behind & run != 0 {
                let beside = Frontier { at, columns: touching & !run, ..frontier };
                turn(self.pending, beside, behind & run);
            }
            if sides & run != 0 {
                // An opening next to one in the last row leads to the same area.
                let known = open & columns;
                open = sides & run & self.blanks_beside(at);
                if open & !known != 0 {
                    cross(self.pending, Frontier { at, columns: open & !known, ..frontier });
                }
            }
            (behind, columns, at) = (blanks & !run, run, at.wrapping_add_signed(onward.into()));
        }
    }

    /// There are none above and below the screen.
    #[inline(always)]
    fn blanks(&self, simd: impl Simd, at: usize) -> u64 {
        if at > self.screen.len() - STRIP_WIDTH {
            return 0;
        }
        let row = u8x64::from_slice(simd, &self.screen[at..at + STRIP_WIDTH]);
        row.simd_eq(u8x64::splat(simd, self.blank)).to_bitmask()
    }

    /// The first and the last column, if the pixel just outside the strip there is blank.
    #[inline(always)]
    fn blanks_beside(&self, at: usize) -> u64 {
        let is_blank = |at: usize| u64::from(self.screen.get(at) == Some(&self.blank));
        is_blank(at.wrapping_sub(1)) | is_blank(at + STRIP_WIDTH) << LAST_COLUMN
    }
}

/// The unbroken run of `columns` that has the first of `seeds`, which are one or more of them.
#[inline(always)]
fn first_run(columns: u64, seeds: u64) -> u64 {
    let before = seeds - 1;
    let start = ((before & !columns) << 1 | 1).ilog2();
    // The carry passes along the run and stops just after it.
    let after = (columns | before).wrapping_add(1);
    (after & after.wrapping_neg()).wrapping_sub(1 << start)
}

#[inline(always)]
fn paint(simd: impl Simd, screen: &mut Screen, at: usize, columns: u64, value: u8) {
    let row = &mut screen[at..at + STRIP_WIDTH];
    let (new, old) = (u8x64::splat(simd, value), u8x64::from_slice(simd, row));
    mask8x64::from_bitmask(simd, columns).select(new, old).store_slice(row);
}

/// Notes the blank columns that a sweep passes by: in its own row, and in the one before.
#[inline(never)]
fn turn(pending: &mut Vec<Frontier>, beside: Frontier, behind: u64) {
    let at = beside.at.wrapping_sub_signed(beside.onward.into());
    for frontier in [beside, Frontier { at, columns: behind, onward: -beside.onward, ..beside }] {
        // This drops one that is empty, with no branch to predict.
        let kept = pending.len() + usize::from(frontier.columns != 0);
        pending.push(frontier);
        pending.truncate(kept);
    }
}

/// Seeds the strips beside this one, from its first and last columns.
#[inline(never)]
fn cross(pending: &mut Vec<Frontier>, Frontier { left, at, columns, onward }: Frontier) {
    if columns & 1 != 0 {
        pending.push(Frontier::pixel(at - 1, left - 1, LAST_COLUMN, onward));
    }
    if columns >> LAST_COLUMN != 0 {
        pending.push(Frontier::pixel(at + STRIP_WIDTH, left + LAST_COLUMN + 1, 0, onward));
    }
}

#[cfg(test)]
mod tests {
    use daventry_formats::picture::{BITMAP_LENGTH, HEIGHT};
    use proptest::prelude::*;

    use super::*;

    fn fill_pixel_by_pixel(screen: &mut Screen, seed: Point, colour: u8) {
        let mut pending = vec![(usize::from(seed.x), usize::from(seed.y))];
        while let Some((x, y)) = pending.pop() {
            if x < WIDTH && y < HEIGHT && screen[y * WIDTH + x] == WHITE {
                screen[y * WIDTH + x] = colour;
                pending.extend([(x + 1, y), (x.wrapping_sub(1), y)]);
                pending.extend([(x, y + 1), (x, y.wrapping_sub(1))]);
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(64))]

           #[test]
           fn it_fills_what_a_plain_flood_does(
               walls in prop::collection::vec(0..BITMAP_LENGTH, 0..14_000),
               x in 0..=200_u8,
               y in 0..=200_u8,
           ) {
               let mut screens = Screens::default();
               walls.into_iter().for_each(|at| screens.visual[at] = 0);
               let (seed, mut expected) = (Point::clamped(x, y), screens.visual);
               fill_pixel_by_pixel(&mut expected, seed, 2);
               fill(&mut screens, [seed].into_iter(), Ink { colour: Some(2), priority: Some(9) }, &mut Vec::new());
               prop_assert!(screens.visual == expected);
               let priority = expected.map(|colour| if colour == 2 { 9 } else { 4 });
    prop_assert!(screens.priority == priority);
           }
       }
}
