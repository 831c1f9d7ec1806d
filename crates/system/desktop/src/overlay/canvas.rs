//! Boxes and text in the window's own pixels, so that they are sharp at any size.

use daventry_formats::wrapping::wrap_words;
use daventry_graphics::font::{Glyph, glyph_of};
use daventry_player::Picture;

use crate::scale::{Area, colour_of};

/// In units, which are whole numbers of pixels.
const SPACE: usize = 4;
pub(super) const LINE: usize = 11;
/// The window is at least this many units wide and high, unless it is smaller in pixels.
const ROOM: (usize, usize) = (440, 330);

/// How many pixels a unit has, in a window of this size.
pub(super) fn zoom((width, height): (usize, usize)) -> usize {
    (width / ROOM.0).min(height / ROOM.1).max(1)
}

/// A character without the blank columns at its sides, and how far it moves the next one on.
fn narrowed(character: char) -> (Glyph, usize) {
    let shown = if character.is_control() { ' ' } else { character };
    let glyph = glyph_of(shown).or(glyph_of('?')).unwrap_or_default();
    match glyph.iter().fold(0, |columns, bits| columns | bits) {
        0 => (glyph, SPACE),
        columns => {
            let blank = columns.trailing_zeros();
            (glyph.map(|bits| bits >> blank), (columns >> blank).ilog2() as usize + 2)
        }
    }
}

pub(crate) struct Canvas<'a> {
    pixels: &'a mut [u32],
    stride: usize,
    /// Pixels in a unit.
    zoom: usize,
    /// In units, like all places given to it.
    pub(super) width: usize,
    pub(super) height: usize,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(pixels: &'a mut [u32], (width, height): (usize, usize)) -> Self {
        let zoom = zoom((width, height));
        Self { pixels, stride: width, zoom, width: width / zoom, height: height / zoom }
    }

    /// What lies outside the window is left out.
    fn rows(&mut self, area: &Area) -> impl Iterator<Item = &mut [u32]> {
        let (zoom, stride) = (self.zoom, self.stride);
        let columns = (area.x.start * zoom).min(stride)..(area.x.end * zoom).min(stride);
        let rows =
            self.pixels.chunks_exact_mut(stride).take(area.y.end * zoom).skip(area.y.start * zoom);
        rows.map(move |row| &mut row[columns.start..columns.end.max(columns.start)])
    }

    pub(super) fn fill(&mut self, area: &Area, colour: u32) {
        self.rows(area).for_each(|row| row.fill(colour));
    }

    /// `top` is that of the line.
    pub(super) fn write(&mut self, mut left: usize, top: usize, text: &str, colour: u32) {
        for (glyph, advance) in text.chars().map(narrowed) {
            for (y, bits) in (top + 2..).zip(glyph) {
                for x in (0..8).filter(|x| bits >> x & 1 != 0).map(|x| left + x) {
                    self.fill(&Area { x: x..x + 1, y: y..y + 1 }, colour);
                }
            }
            left += advance;
        }
    }

    pub(super) fn stretch(&mut self, area: &Area, picture: &Picture) {
        let (width, height) = (area.x.len() * self.zoom, area.y.len() * self.zoom);
        for (y, row) in self.rows(area).enumerate().filter(|_| !picture.pixels.is_empty()) {
            let source = &picture.pixels[y * picture.height() / height * picture.width..];
            for (x, pixel) in row.iter_mut().enumerate() {
                *pixel = colour_of(source[x * picture.width / width]);
            }
        }
    }
}

pub(super) fn width_of(text: &str) -> usize {
    text.chars().map(|character| narrowed(character).1).sum()
}

/// Breaks at spaces where it can.
pub(super) fn wrap(text: &str, width: usize) -> Vec<String> {
    wrap_words(text, width, |character| narrowed(character).1)
}

/// With dots in place of an end that does not fit.
pub(super) fn shorten(text: &str, width: usize) -> String {
    if width_of(text) <= width {
        return text.into();
    }
    let mut used = width_of("...");
    let fitting = text.chars().take_while(|&character| {
        used += narrowed(character).1;
        used <= width
    });
    format!("{}...", fitting.collect::<String>().trim_end())
}
