//! From any colours to the sixteen, keeping count of the harm done.

use std::collections::HashMap;

use daventry_graphics::{Palette, Rgb, Rgba};

use daventry_formats::counted;

#[derive(Default)]
pub(crate) struct Matcher {
    palette: Palette,
    /// A colour that stands for no colour.
    key: Option<Rgb>,
    /// How many pixels had each colour that is not one of the sixteen.
    changed: HashMap<Rgb, usize>,
    half_clear: usize,
    uneven: usize,
}

impl Matcher {
    pub(crate) fn with_key(key: Option<Rgb>) -> Self {
        Self { key, ..Self::default() }
    }

    /// The colour of one AGI pixel, from the image's pixels that make it. `None` is clear.
    pub(crate) fn block(&mut self, pixels: impl Iterator<Item = Rgba>) -> Option<u8> {
        let colours: Vec<_> = pixels.map(|pixel| self.pixel(pixel)).collect();
        let share = |&colour: &Option<u8>| colours.iter().filter(|&&other| other == colour).count();
        if share(colours.first()?) == colours.len() {
            return colours[0];
        }
        self.uneven += 1;
        [None].into_iter().chain((0..16).rev().map(Some)).max_by_key(share)?
    }

    fn pixel(&mut self, [red, green, blue, alpha]: Rgba) -> Option<u8> {
        let colour = [red, green, blue];
        self.half_clear += usize::from(!matches!(alpha, 0 | u8::MAX));
        if alpha < 128 || Some(colour) == self.key {
            return None;
        }
        let index = self.nearest(colour, 0..16);
        if self.colour(index) != colour {
            *self.changed.entry(colour).or_default() += 1;
        }
        Some(index)
    }

    pub(crate) fn colour(&self, index: u8) -> Rgb {
        self.palette.0[usize::from(index)]
    }

    pub(crate) fn nearest(&self, colour: Rgb, among: impl Iterator<Item = u8>) -> u8 {
        self.palette.nearest(colour, among)
    }

    pub(crate) fn approximations(&self) -> Vec<String> {
        let commonest = self.changed.iter().max_by_key(|&(colour, count)| (count, colour));
        let changed = commonest.map(|(&colour, _)| {
            format!(
                "{} in {} took the nearest of the 16 colours; most often {} became {}",
                counted(self.changed.values().sum(), "pixel"),
                counted(self.changed.len(), "other colour"),
                hex(colour),
                hex(self.colour(self.nearest(colour, 0..16))),
            )
        });
        let half_clear = (self.half_clear > 0).then(|| {
            format!("{} became wholly clear or solid", counted(self.half_clear, "half-clear pixel"))
        });
        let uneven = (self.uneven > 0).then(|| {
            format!("{} lost detail finer than AGI can show", counted(self.uneven, "wide pixel"))
        });
        [changed, half_clear, uneven].into_iter().flatten().collect()
    }
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}
