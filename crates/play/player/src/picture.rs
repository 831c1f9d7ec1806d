use std::ops::Range;
use std::sync::Arc;

use daventry_engine::{Frame, Machine, PreparedGame, TICKS_PER_SECOND};
use daventry_graphics::font::{Glyph, glyph_of};
use daventry_graphics::{Image, Rgb};

/// The whole screen in full colour, at any resolution.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Picture {
    pub width: usize,
    /// Red, green, blue and 255, row by row.
    pub pixels: Vec<[u8; 4]>,
}

const TITLE_SECONDS: u32 = 20;
/// How much of a colour covers what is under it, of 256.
pub(crate) const OPAQUE: u16 = 256;

impl Picture {
    pub fn height(&self) -> usize {
        self.pixels.len().checked_div(self.width).unwrap_or(0)
    }

    /// The machine's screen at half its size.
    pub fn thumbnail(machine: &Machine) -> Self {
        let mut frame = Frame::default();
        machine.render(&mut frame);
        Self::halved(frame.image())
    }

    /// A thumbnail of [`title_frame`].
    pub fn title_screen(game: &Arc<PreparedGame>) -> Self {
        Self::halved(title_frame(game).image())
    }

    fn halved(image: Image<'_>) -> Self {
        let (width, height) = (image.width / 2, image.pixels.len() / image.width.max(1) / 2);
        let pixel = |at: usize| {
            let corner = 2 * (at / width * image.width + at % width);
            let four = [0, 1, image.width, image.width + 1]
                .map(|offset| image.palette.0[usize::from(image.pixels[corner + offset])]);
            let mean =
                |channel: usize| four.iter().map(|it| u16::from(it[channel])).sum::<u16>() / 4;
            [mean(0) as u8, mean(1) as u8, mean(2) as u8, 255]
        };
        Self { width, pixels: (0..width * height).map(pixel).collect() }
    }

    pub(crate) fn replace(&mut self, image: Image<'_>) {
        let colours = image.palette.0.map(|[red, green, blue]| [red, green, blue, 255]);
        self.width = image.width;
        self.pixels.clear();
        self.pixels.extend(image.pixels.iter().map(|&index| colours[usize::from(index)]));
    }

    /// The area is in pixels of the 320x200 screen, and may stick out of it.
    pub(crate) fn tint(&mut self, x: Range<i32>, y: Range<i32>, colour: Rgb, cover: u16) {
        let scale = |span: Range<i32>, from: usize, to: usize| {
            let edge = |at: i32| at.clamp(0, from as i32) as usize * to / from;
            edge(span.start)..edge(span.end.max(span.start))
        };
        let columns = scale(x, Frame::WIDTH, self.width);
        for row in scale(y, Frame::HEIGHT, self.height()) {
            for pixel in &mut self.pixels[row * self.width..][columns.clone()] {
                for (under, over) in pixel.iter_mut().zip(colour) {
                    let mixed = u16::from(*under) * (OPAQUE - cover) + u16::from(over) * cover;
                    *under = (mixed / OPAQUE) as u8;
                }
            }
        }
    }

    pub(crate) fn write(&mut self, left: i32, top: i32, text: &str, colour: Rgb, cover: u16) {
        for (left, character) in (left..).step_by(8).zip(text.chars()) {
            let glyph: Glyph = glyph_of(character).unwrap_or_default();
            for (y, bits) in (top..).zip(glyph) {
                for x in (0..8).filter(|x| bits >> x & 1 != 0).map(|x| left + x) {
                    self.tint(x..x + 1, y..y + 1, colour, cover);
                }
            }
        }
    }
}

/// The most varied screen that a game shows in its first seconds, left alone.
pub fn title_frame(game: &Arc<PreparedGame>) -> Frame {
    let mut machine = Machine::new(Arc::clone(game), crate::DEFAULT_SEED);
    let mut best = (0, Frame::default());
    for _ in 0..TITLE_SECONDS {
        (0..TICKS_PER_SECOND).for_each(|_| machine.tick(&mut ()));
        let mut frame = Frame::default();
        machine.render(&mut frame);
        let mut counts = [0_usize; 256];
        frame.pixels.iter().for_each(|&index| counts[usize::from(index)] += 1);
        let variety: usize = counts.iter().map(|count| count.isqrt()).sum();
        // A later screen must be much better, as the title comes first.
        if 2 * variety > 3 * best.0 {
            best = (variety, frame);
        }
    }
    best.1
}
