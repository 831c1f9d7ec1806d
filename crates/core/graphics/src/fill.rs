//! The flood fill. It works on runs of pixels, and keeps what it knows of a row in bits.

use daventry_formats::picture::{Point, WIDTH};

use crate::columns::Columns;
use crate::painter::{Ink, index};
use crate::screens::{Screen, WHITE};
use crate::{Priority, Screens};

/// Pixels of one row that lie next to filled ones, and may be blank.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Frontier {
    y: usize,
    columns: Columns,
    /// The direction that leads away from the filled pixels.
    onward: isize,
}

/// Floods the blank area round `seed`. The visual screen bounds it whenever that one is drawn on.
/// `pending` is room to work in, kept so that a fill allocates nothing.
pub(crate) fn fill(screens: &mut Screens, seed: Point, ink: Ink, pending: &mut Vec<Frontier>) {
    let Screens { visual, priority } = screens;
    let (screen, blank, value, other) = match (ink.colour, ink.priority) {
        (Some(colour), other) => (visual, WHITE, colour, other.map(|value| (priority, value))),
        (None, Some(value)) => (priority, Priority::BACKGROUND.0, value, None),
        (None, None) => return,
    };
    if value == blank || screen[index(seed)] != blank {
        return;
    }
    let x = usize::from(seed.x);
    pending.push(Frontier { y: seed.y.into(), columns: Columns::span(x..x + 1), onward: 1 });
    let mut flood = Flood { screen, blank, value, other, pending };
    while let Some(frontier) = flood.pending.pop() {
        flood.sweep(frontier);
    }
}

struct Flood<'a> {
    screen: &'a mut Screen,
    blank: u8,
    value: u8,
    other: Option<(&'a mut Screen, u8)>,
    pending: &'a mut Vec<Frontier>,
}

impl Flood<'_> {
    /// Fills a run in each row for as long as one touches the last, and notes every side turning.
    fn sweep(&mut self, Frontier { mut y, mut columns, onward }: Frontier) {
        let mut behind = self.blanks(y.wrapping_sub_signed(onward));
        loop {
            let blanks = self.blanks(y);
            let touching = blanks & columns;
            if touching.is_empty() {
                return;
            }
            let run = blanks.run_round(touching.first());
            columns = Columns::span(run.clone());
            self.keep(Frontier { y, columns: touching & !columns, onward });
            let back = y.wrapping_sub_signed(onward);
            self.keep(Frontier { y: back, columns: behind & columns, onward: -onward });
            let pixels = y * WIDTH + run.start..y * WIDTH + run.end;
            self.screen[pixels.clone()].fill(self.value);
            if let Some((screen, value)) = &mut self.other {
                screen[pixels].fill(*value);
            }
            behind = blanks & !columns;
            y = y.wrapping_add_signed(onward);
        }
    }

    #[inline(always)]
    fn keep(&mut self, frontier: Frontier) {
        if !frontier.columns.is_empty() {
            self.pending.push(frontier);
        }
    }

    #[inline(always)]
    fn blanks(&self, y: usize) -> Columns {
        let row = self.screen.as_chunks().0.get(y);
        row.map_or(Columns::NONE, |row| Columns::holding(row, self.blank))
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
               fill(&mut screens, seed, Ink { colour: Some(2), priority: Some(9) }, &mut Vec::new());
               prop_assert!(screens.visual == expected);
               let priority = expected.map(|colour| if colour == 2 { 9 } else { 4 });
    prop_assert!(screens.priority == priority);
           }
       }
}
