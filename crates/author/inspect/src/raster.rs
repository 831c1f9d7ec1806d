//! Images of palette indexes, and their PNG files.

use daventry_formats::picture::WIDTH;
use daventry_formats::view::Cel;
use daventry_graphics::{Image, Palette, PngOptions};

/// The index of a pixel that shows nothing. AGI256's palette has black there, as it has at 0.
pub(crate) const CLEAR: u8 = 255;
pub(crate) const BLACK: u8 = 0;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Raster {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// Row by row.
    pub(crate) pixels: Vec<u8>,
}

fn opaque(colour: u8) -> u8 {
    if colour == CLEAR { BLACK } else { colour }
}

impl Raster {
    /// No image format allows a size of zero, so that becomes one.
    pub(crate) fn filled(width: usize, height: usize, colour: u8) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        Self { width, height, pixels: vec![colour; width * height] }
    }

    /// A visual or a priority screen.
    pub(crate) fn of_screen(screen: &[u8]) -> Self {
        let pixels = screen.iter().copied().map(opaque).collect();
        Self { width: WIDTH, height: screen.len() / WIDTH, pixels }
    }

    /// What lies outside is dropped.
    pub(crate) fn put(&mut self, x: usize, y: usize, colour: u8) {
        if x < self.width && y < self.height {
            self.pixels[y * self.width + x] = colour;
        }
    }

    pub(crate) fn draw_cel(&mut self, cel: &Cel, left: usize, top: usize) {
        for (y, row) in (top..).zip(cel.rows()) {
            for (x, &colour) in (left..).zip(row).filter(|(_, colour)| **colour != cel.transparent)
            {
                self.put(x, y, opaque(colour));
            }
        }
    }

    pub(crate) fn stretched(&self, across: usize, down: usize) -> Self {
        let mut pixels = Vec::with_capacity(self.pixels.len() * across * down);
        for row in self.pixels.chunks_exact(self.width) {
            let start = pixels.len();
            pixels.extend(row.iter().flat_map(|&pixel| std::iter::repeat_n(pixel, across)));
            (1..down).for_each(|_| pixels.extend_from_within(start..start + self.width * across));
        }
        Self { width: self.width * across, height: self.height * down, pixels }
    }

    /// An indexed PNG. Its indexes are the game's own, so a priority screen can be read as numbers.
    pub(crate) fn to_png(&self, palette: &Palette) -> Vec<u8> {
        let highest = self.pixels.iter().filter(|&&pixel| pixel != CLEAR).max();
        // The palette ends with the last colour used, and then the clear one.
        let colours = highest.map_or(0, |highest| highest + 1).max(16);
        let clear = self.pixels.contains(&CLEAR).then_some(colours);
        let pixels: Vec<u8> = self.pixels.iter().map(|&pixel| pixel.min(colours)).collect();
        let image = Image { width: self.width, pixels: &pixels, palette };
        let file = image.to_png_with(PngOptions { clear, ..PngOptions::default() });
        file.expect("the pixels fit the size, and go to memory")
    }
}
