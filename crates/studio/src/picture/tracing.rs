//! An image to draw over.

use std::path::Path;

use daventry_graphics::Png;
use daventry_host::read_limited;
use eframe::egui::Color32;

use crate::look::{Pixels, Texture};

const LARGEST_FILE: usize = 64 << 20;
/// A larger image is thinned to this, which every graphics card takes.
const LARGEST: [usize; 2] = [1280, 672];

pub struct Tracing {
    pub(super) texture: Texture,
    pub(super) opacity: f32,
}

impl Tracing {
    /// The image is stretched over the whole picture.
    pub fn open(path: &Path) -> Result<Self, String> {
        let failed =
            |cause: &dyn std::fmt::Display| format!("cannot trace {}: {cause}", path.display());
        let file = read_limited(path, LARGEST_FILE).map_err(|it| failed(&it))?;
        if !file.starts_with(b"\x89PNG") {
            return Err(failed(&"it is not a PNG"));
        }
        let convert = |[red, green, blue, alpha]: [u8; 4], _| {
            Color32::from_rgba_unmultiplied(red, green, blue, alpha)
        };
        let Png { width, height, pixels, .. } =
            Png::decode(&file, convert).map_err(|it| failed(&it))?;
        let size @ [across, down] = [width.min(LARGEST[0]), height.min(LARGEST[1])];
        let colour = |at: usize| {
            let (x, y) = (at % across * width / across, at / across * height / down);
            pixels[y * width + x]
        };
        let pixels = Pixels { size, colours: (0..across * down).map(colour).collect() };
        Ok(Self { texture: Texture::of(pixels), opacity: 0.4 })
    }
}
