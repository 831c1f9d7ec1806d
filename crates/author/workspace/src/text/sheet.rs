//! The PNG files of a project: views' sheets and AGI256 pictures.

use std::ops::RangeInclusive;

use daventry_graphics::{Image, Palette, Png, PngOptions, Rgba};

pub(crate) const MOST_PIXELS: usize = Png::MOST_PIXELS;

/// A colour for each pixel that is not clear, row by row.
#[derive(Default)]
pub(crate) struct Sheet {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) pixels: Vec<Option<u8>>,
}

/// The first `colours` entries of the usual palette, of which one may stand for a clear pixel.
pub(crate) fn encode(width: usize, pixels: &[u8], colours: usize, clear: Option<u8>) -> Vec<u8> {
    let image = Image { width, pixels, palette: &Palette::default() };
    let options = PngOptions { entries: colours, clear, fast: true };
    image.to_png_with(options).expect("whole rows are written to memory")
}

impl Sheet {
    /// Each pixel takes the nearest of the `allowed` colours.
    pub(crate) fn decode(file: &[u8], allowed: RangeInclusive<u8>) -> Result<Self, String> {
        let palette = Palette::default();
        let convert = |[colour @ .., alpha]: Rgba, index: Option<u8>| {
            // The VGA's palette has some colours twice, so an index that is right already is kept.
            let is_right = |&it: &u8| allowed.contains(&it) && palette.0[usize::from(it)] == colour;
            let nearest = || palette.nearest(colour, allowed.clone());
            (alpha >= 128).then(|| index.filter(is_right).unwrap_or_else(nearest))
        };
        let Png { width, height, pixels, .. } =
            Png::decode(file, convert).map_err(|error| error.to_string())?;
        Ok(Self { width, height, pixels })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_that_look_alike_keep_their_index() {
        let pixels: Vec<u8> = (0..=255).collect();
        let sheet = Sheet::decode(&encode(16, &pixels, 256, None), 0..=255).unwrap();
        assert!(sheet.pixels.into_iter().flatten().eq(pixels));
    }
}
