//! Image files, as frames of RGBA pixels.

mod aseprite;

use daventry_graphics::{Png, Rgba};

use crate::Error;

/// Of all the frames together: a PNG of 4096x4096.
const MOST_PIXELS: usize = Png::MOST_PIXELS;

/// A PNG, which has one frame, or an Aseprite file with its visible layers merged.
#[derive(Debug, Clone)]
pub struct Art {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// Never empty.
    pub(crate) frames: Vec<Vec<Rgba>>,
    /// The frames of each tagged animation, in the order that they play.
    pub(crate) animations: Vec<Vec<usize>>,
    pub(crate) approximations: Vec<String>,
}

impl Art {
    /// The kind of file is found from its content.
    pub fn decode(file: &[u8]) -> Result<Self, Error> {
        let other = match file {
            [0x89, b'P', b'N', b'G', ..] => return Self::from_png(file),
            [_, _, _, _, 0xE0, 0xA5, ..] => return aseprite::decode(file),
            [] => "empty",
            [0xFF, 0xD8, ..] => "a JPEG",
            [b'G', b'I', b'F', ..] => "a GIF",
            [b'B', b'M', ..] => "a BMP",
            _ => return Err(Error::new("it is neither a PNG nor an Aseprite file")),
        };
        Err(Error::new(format!("it is {other}; a PNG or an Aseprite file is needed")))
    }

    fn from_png(file: &[u8]) -> Result<Self, Error> {
        let Png { width, height, pixels, is_animated } =
            Png::decode(file, |colour, _| colour).map_err(|error| Error::new(error.to_string()))?;
        let mut approximations = Vec::new();
        if is_animated {
            approximations.push("only the first frame of an animated PNG is read".into());
        }
        Ok(Self { width, height, frames: vec![pixels], animations: Vec::new(), approximations })
    }
}

fn check_size(width: usize, height: usize, frames: usize) -> Result<(), Error> {
    match width.saturating_mul(height).saturating_mul(frames) {
        0 => Err(Error::new("it has no pixels")),
        1..=MOST_PIXELS => Ok(()),
        _ => Err(Error::new(format!("it has more than {MOST_PIXELS} pixels"))),
    }
}
