use std::io;

use crate::Palette;
use crate::png_file::{PngOptions, encode};

/// Palette indexes, row by row.
#[derive(Debug, Clone, Copy)]
pub struct Image<'a> {
    pub width: usize,
    pub pixels: &'a [u8],
    pub palette: &'a Palette,
}

impl Image<'_> {
    /// Fails only if the pixels are not a whole number of rows.
    pub fn to_png(self) -> io::Result<Vec<u8>> {
        self.to_png_with(PngOptions::default())
    }

    pub fn to_png_with(self, options: PngOptions) -> io::Result<Vec<u8>> {
        let used = usize::from(self.pixels.iter().copied().max().unwrap_or(0)) + 1;
        let entries = used.max(options.entries).max(16);
        encode(self.width, self.pixels, Some(&self.palette.0[..entries]), options)
    }
}
