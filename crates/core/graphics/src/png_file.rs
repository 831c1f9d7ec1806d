//! PNG files, written and read.

use std::collections::BTreeMap;
use std::io::{self, Cursor};

use png::{ColorType, Compression, DecodingError, Filter, Transformations};

use crate::Rgb;

pub type Rgba = [u8; 4];

#[derive(Debug, Clone, Copy, Default)]
pub struct PngOptions {
    /// The palette has at least this many entries.
    pub entries: usize,
    /// The index that is transparent.
    pub clear: Option<u8>,
    /// A larger file, sooner.
    pub fast: bool,
}

/// Fails only if the pixels are not a whole number of rows.
pub fn rgba_to_png(width: usize, pixels: &[Rgba]) -> io::Result<Vec<u8>> {
    encode(width, pixels.as_flattened(), None, PngOptions::default())
}

/// With no palette, the data is RGBA.
pub(crate) fn encode(
    width: usize,
    data: &[u8],
    palette: Option<&[Rgb]>,
    options: PngOptions,
) -> io::Result<Vec<u8>> {
    let colour = if palette.is_some() { ColorType::Indexed } else { ColorType::Rgba };
    let height = data.len().checked_div(width * colour.samples()).unwrap_or(0);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(colour);
    if let Some(palette) = palette {
        encoder.set_palette(palette.as_flattened());
    }
    if let Some(clear) = options.clear {
        encoder.set_trns(Vec::from_iter((0..=clear).map(|it| if it == clear { 0 } else { 255 })));
    }
    if options.fast {
        encoder.set_compression(Compression::Fast);
    }
    encoder.set_filter(if options.fast { Filter::Up } else { Filter::NoFilter });
    let mut writer = encoder.write_header()?;
    writer.write_image_data(data)?;
    writer.finish()?;
    Ok(file)
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum PngError {
    #[error("the PNG is cut short")]
    CutShort,
    #[error("the PNG is damaged: {0}")]
    Damaged(String),
    #[error("it is {width}x{height}, which is more than {} pixels", Png::MOST_PIXELS)]
    TooLarge { width: usize, height: usize },
}

impl From<DecodingError> for PngError {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::IoError(_) => Self::CutShort,
            other => Self::Damaged(other.to_string()),
        }
    }
}

/// The first frame of a PNG of any colour type and depth.
pub struct Png<T> {
    pub width: usize,
    pub height: usize,
    /// Row by row.
    pub pixels: Vec<T>,
    pub is_animated: bool,
}

impl Png<Rgba> {
    pub const MOST_PIXELS: usize = 1 << 24;
}

impl<T: Copy> Png<T> {
    /// `convert` is asked once for each colour, with its index if the file has a palette.
    pub fn decode(file: &[u8], convert: impl Fn(Rgba, Option<u8>) -> T) -> Result<Self, PngError> {
        let mut decoder = png::Decoder::new(Cursor::new(file));
        let header = decoder.read_header_info()?;
        let (width, height) = (header.width as usize, header.height as usize);
        if width.saturating_mul(height) > Png::MOST_PIXELS {
            return Err(PngError::TooLarge { width, height });
        }
        let is_indexed = header.color_type == ColorType::Indexed;
        if !is_indexed {
            decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        }
        let mut reader = decoder.read_info()?;
        let mut data = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut data)?;
        if (frame.width as usize, frame.height as usize) != (width, height) {
            return Err(PngError::Damaged("its first frame is not the whole image".into()));
        }
        let info = reader.info();
        let mut pixels = Vec::with_capacity(width * height);
        if is_indexed {
            let entries: &[Rgb] = info.palette.as_deref().unwrap_or_default().as_chunks().0;
            let alphas = info.trns.as_deref().unwrap_or_default();
            let colours: [T; 256] = std::array::from_fn(|index| match entries.get(index) {
                Some(&[red, green, blue]) => {
                    let alpha = alphas.get(index).copied().unwrap_or(u8::MAX);
                    convert([red, green, blue, alpha], Some(index as u8))
                }
                None => convert([0; 4], None),
            });
            let bits = info.bit_depth as usize;
            for row in data.chunks(frame.line_size) {
                let index = |x: usize| row[x * bits / 8] << (x * bits % 8) >> (8 - bits);
                pixels.extend((0..width).map(|x| colours[usize::from(index(x))]));
            }
        } else {
            let mut known = BTreeMap::new();
            for pixel in data.chunks_exact(frame.color_type.samples()) {
                let rgba = pixel.try_into().unwrap_or([pixel[0], pixel[0], pixel[0], pixel[1]]);
                let colour = known.entry(u32::from_be_bytes(rgba));
                pixels.push(*colour.or_insert_with(|| convert(rgba, None)));
            }
        }
        Ok(Self { width, height, pixels, is_animated: info.is_animated() })
    }
}

#[cfg(test)]
mod tests {
    use png::BitDepth;

    use super::*;

    fn two_pixels(colour: ColorType, depth: BitDepth, data: &[u8]) -> Vec<Rgba> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 2, 1);
        encoder.set_color(colour);
        encoder.set_depth(depth);
        if colour == ColorType::Indexed {
            encoder.set_palette(&[1, 2, 3, 4, 5, 6]);
        }
        encoder.write_header().unwrap().write_image_data(data).unwrap();
        Png::decode(&file, |colour, _| colour).unwrap().pixels
    }

    #[test]
    fn any_kind_of_png_is_read() {
        let (solid, grey) = ([[4, 5, 6, 255], [1, 2, 3, 255]], [[255; 4], [0, 0, 0, 255]]);
        assert_eq!(two_pixels(ColorType::Indexed, BitDepth::Two, &[0x40]), solid);
        assert_eq!(two_pixels(ColorType::Rgb, BitDepth::Eight, &[4, 5, 6, 1, 2, 3]), solid);
        assert_eq!(two_pixels(ColorType::Grayscale, BitDepth::One, &[0x80]), grey);
        assert_eq!(two_pixels(ColorType::Grayscale, BitDepth::Sixteen, &[255, 255, 0, 0]), grey);
        let clear = [[1, 2, 3, 0], [4, 5, 6, 7]];
        let file = rgba_to_png(2, &clear).unwrap();
        assert_eq!(Png::decode(&file, |colour, _| colour).unwrap().pixels, clear);
    }
}
