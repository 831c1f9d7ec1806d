//! Boxes and text in the window's own pixels, so that they are sharp at any size.

use daventry_graphics::font::glyph_of;
use daventry_player::Picture;

use crate::scale::{Area, colour_of};

/// In units, which are whole numbers of pixels.
pub(super) const CHARACTER: usize = 8;
pub(super) const LINE: usize = 11;
/// The window is at least this many units wide and high, unless it is smaller in pixels.
const ROOM: (usize, usize) = (440, 330);

pub(crate) struct Canvas<'a> {
    pixels: &'a mut [u32],
    stride: usize,
    /// Pixels in a unit.
    pub(super) zoom: usize,
    /// In units, like all places given to it.
    pub(super) width: usize,
    pub(super) height: usize,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(pixels: &'a mut [u32], (width, height): (usize, usize)) -> Self {
        let zoom = (width / ROOM.0).min(height / ROOM.1).max(1);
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

    pub(super) fn dim(&mut self) {
        self.pixels.iter_mut().for_each(|pixel| *pixel = (*pixel >> 1) & 0x7F_7F7F);
    }

    /// `top` is that of the line.
    pub(super) fn write(&mut self, left: usize, top: usize, text: &str, colour: u32) {
        for (left, character) in (left..).step_by(CHARACTER).zip(text.chars()) {
            let glyph = glyph_of(character).or(glyph_of('?')).unwrap_or_default();
            for (y, bits) in (top + 2..).zip(glyph) {
                for x in (0..CHARACTER).filter(|x| bits >> x & 1 != 0).map(|x| left + x) {
                    self.fill(&Area { x: x..x + 1, y: y..y + 1 }, colour);
                }
            }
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

/// Breaks at spaces where it can.
pub(super) fn wrap(text: &str, columns: usize) -> Vec<String> {
    let columns = columns.max(1);
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut rest: Vec<_> = paragraph.replace(char::is_control, " ").chars().collect();
        while rest.len() > columns {
            let space = rest[..=columns].iter().rposition(|&character| character == ' ');
            let line: String = rest.drain(..space.map_or(columns, |at| at + 1)).collect();
            lines.push(line.trim_end().into());
        }
        lines.push(rest.into_iter().collect());
    }
    lines
}

pub(super) fn width_of(text: &str) -> usize {
    CHARACTER * text.chars().count()
}
