//! Pictures redrawn from their vectors at a higher resolution.
//!
//! Filling again at the new size would leak: artists close an area with lines that only touch as
//! coarse pixels. So nothing is filled again. The picture is drawn at its own size, which settles
//! every area's colour. Then each pixel of a line is slid onto the line's true course, and the
//! slivers that this uncovers take the colour of the area beside them.

mod canvas;
mod marks;

use daventry_formats::picture::{self, Brushes, Command};

use crate::screens::{Screen, WHITE};
use crate::{Painter, Priority, Screens};
use canvas::Enlargement;
use marks::Marks;

/// How many pixels of a redrawing stand for one of AGI's, each way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Scale {
    across: usize,
    down: usize,
}

impl Scale {
    /// Each is brought into the range from 1 to 32. AGI's pixels are twice as wide as they are
    /// high, so `across` is usually twice `down`.
    pub fn new(across: usize, down: usize) -> Self {
        Self { across: across.clamp(1, 32), down: down.clamp(1, 32) }
    }
}

/// Pictures drawn over one another, which can be had at any scale.
#[derive(Clone)]
pub struct Redrawing {
    screens: Screens,
    visual: Marks,
    priority: Marks,
}

impl Default for Redrawing {
    fn default() -> Self {
        Self {
            screens: Screens::default(),
            visual: Marks::new(WHITE),
            priority: Marks::new(Priority::BACKGROUND.0),
        }
    }
}

impl Redrawing {
    /// Draws a picture resource over what is there.
    pub fn draw_picture(&mut self, data: &[u8], brushes: Brushes) {
        let mut painter = Painter::new(brushes);
        for command in picture::commands(data) {
            painter.apply(command, &mut self.screens);
            let ink = painter.ink;
            let both = [(&mut self.visual, ink.colour), (&mut self.priority, ink.priority)];
            for (marks, value) in both {
                match (command, value) {
                    (Command::Path(path, operands), Some(value)) => {
                        marks.add_path(&path.points(operands).collect::<Vec<_>>(), value);
                    }
                    (Command::Plot(operands), Some(value)) => {
                        painter.dabs(operands).for_each(|dab| marks.add_dab(dab, value));
                    }
                    _ => {}
                }
            }
        }
    }

    /// The visual screen, row by row. Every pixel has a colour that the ordinary screen has in the
    /// same place or in one of the eight round it.
    pub fn visual(&self, scale: Scale) -> Vec<u8> {
        render(&self.screens.visual, &self.visual, scale)
    }

    /// The same for the priority screen.
    pub fn priority(&self, scale: Scale) -> Vec<u8> {
        render(&self.screens.priority, &self.priority, scale)
    }
}

fn render(screen: &Screen, marks: &Marks, scale: Scale) -> Vec<u8> {
    let mut canvas = Enlargement::new(screen, scale);
    marks.draw(&mut canvas);
    canvas.finish(|at| marks.covers(at))
}

#[cfg(test)]
mod tests {
    use daventry_formats::picture::opcode::{COLOUR, FILL, LINES};
    use daventry_formats::picture::{HEIGHT, WIDTH};
    use proptest::prelude::*;

    use super::*;

    const SCALE: usize = 4;

    fn redrawn(data: &[u8]) -> (Screen, Vec<u8>) {
        let mut redrawing = Redrawing::default();
        redrawing.draw_picture(data, Brushes::V2);
        (redrawing.screens.visual, redrawing.visual(Scale::new(SCALE, SCALE)))
    }

    fn column(pixels: &[u8], x: usize) -> Vec<u8> {
        pixels.iter().skip(x).step_by(WIDTH * SCALE).copied().collect()
    }

    #[test]
    fn a_slope_is_smooth_and_keeps_two_fills_apart() {
        let line = [COLOUR, 0, LINES, 0, 40, 159, 60];
        let fills = [COLOUR, 1, FILL, 0, 0, COLOUR, 2, FILL, 0, 100];
        let (_, pixels) = redrawn(&[&line[..], &fills].concat());
        let tops = (0..WIDTH * SCALE).map(|x| {
            let column = column(&pixels, x);
            let runs: Vec<_> = column.chunk_by(u8::eq).map(|run| (run[0], run.len())).collect();
            assert!(matches!(runs[..], [(1, _), (0, SCALE), (2, _)]), "column {x} is {runs:?}");
            runs[0].1
        });
        assert!(tops.collect::<Vec<_>>().windows(2).all(|pair| pair[1] - pair[0] <= 1));
    }

    #[test]
    fn lines_that_only_touch_as_pixels_let_no_fill_through() {
        let walls = [COLOUR, 0, LINES, 0, 40, 80, 50, LINES, 81, 51, 159, 45];
        let (_, pixels) = redrawn(&[&walls[..], &[COLOUR, 1, FILL, 0, 0]].concat());
        let (above, below) = (40 * SCALE * SCALE * WIDTH, 52 * SCALE * SCALE * WIDTH);
        assert!(!pixels[..above].contains(&WHITE) && !pixels[below..].contains(&1));
    }

    #[test]
    fn an_area_shaded_with_lines_has_no_specks() {
        let fan = (0..=60).flat_map(|y| [LINES, 0, 30, 60, y]);
        let (screen, pixels) = redrawn(&[COLOUR, 4].into_iter().chain(fan).collect::<Vec<_>>());
        assert!((20..=40).all(|y| screen[y * WIDTH + 40] == 4));
        assert!(column(&pixels, 40 * SCALE)[20 * SCALE..40 * SCALE].iter().all(|&each| each == 4));
    }

    #[test]
    fn a_line_that_was_rubbed_out_leaves_no_trace() {
        let line = |colour| [COLOUR, colour, LINES, 3, 5, 150, 90];
        let (_, pixels) = redrawn(&[&line(0)[..], &line(WHITE), &[COLOUR, 3, FILL, 0, 0]].concat());
        assert!(pixels.iter().all(|&colour| colour == 3));
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(16))]

        #[test]
        fn no_colour_strays_further_than_a_pixel(
            data in prop::collection::vec(prop_oneof![3 => 0..200_u8, 1 => 0xF0..=0xFA_u8], 0..2000),
        ) {
            let (screen, pixels) = redrawn(&data);
            for (at, colour) in pixels.iter().enumerate() {
                let (x, y) = (at / SCALE % WIDTH, at / (SCALE * SCALE * WIDTH));
                let row = |y: usize| &screen[y * WIDTH..][x.saturating_sub(1)..WIDTH.min(x + 2)];
                let mut rows = (y.saturating_sub(1)..HEIGHT.min(y + 2)).map(row);
                prop_assert!(rows.any(|row| row.contains(colour)), "at {x}, {y}");
            }
        }
    }
}
