//! The Hercules card's one colour, with the textures of Sierra's interpreter 2.936.

use super::sources::{Source, Sources};
use crate::Frame;

/// Dots to a pixel of the frame, each way.
pub(super) const SCALE: usize = 2;

/// Eight rows of eight dots for each colour, with the top left dot in the highest bit.
const TEXTURES: [u64; 16] = [
    0x0000_0000_0000_0000,
    0x8800_0000_2200_0000,
    0x8010_0220_0108_4004,
    0xAA00_AA00_AA00_AA00,
    0x2288_2288_2288_2288,
    0x8800_8800_8800_8800,
    0x1122_4488_1122_4488,
    0x55AA_55AA_55AA_55AA,
    0x2200_8800_2200_8800,
    0xD7FF_7DFF_D7FF_7DFF,
    0xDD55_77AA_DD55_77AA,
    0x7FEF_FDDF_FEF7_BFFB,
    0xAAFF_AAFF_AAFF_AAFF,
    0x77BB_DDEE_77BB_DDEE,
    0x77FF_FFFF_DDFF_FFFF,
    0xFFFF_FFFF_FFFF_FFFF,
];

/// Turns a frame of the EGA's colours into dots: 1 for a lit one, else 0.
pub(super) fn dither(frame: &Frame, sources: &Sources, dots: &mut Vec<u8>) {
    let width = SCALE * Frame::WIDTH;
    dots.resize(width * SCALE * Frame::HEIGHT, 0);
    for (row, dots) in dots.chunks_exact_mut(width).enumerate() {
        let y = row / SCALE;
        let pairs = frame.pixels[y * Frame::WIDTH..].as_chunks::<2>().0;
        let wide_pixels = dots.as_chunks_mut().0.iter_mut().zip(pairs).zip(sources.row(y));
        for (x, ((dots, &[left, right]), source)) in wide_pixels.enumerate() {
            *dots = match source {
                Source::Picture | Source::Cel => {
                    let bits =
                        (TEXTURES[usize::from(left)] >> (60 - row % 8 * 8 - x % 2 * 4)) as u8;
                    [bits >> 3 & 1, bits >> 2 & 1, bits >> 1 & 1, bits & 1]
                }
                Source::Window => [u8::from(is_pale(left)); 4],
                Source::Text => {
                    // Ink of any colour must stand out from its paper.
                    let paper = paper_at(frame, x, y);
                    [left, left, right, right]
                        .map(|colour| u8::from((colour == paper) == is_pale(paper)))
                }
            };
        }
    }
}

/// Light grey, and the bright colours but for dark grey.
fn is_pale(colour: u8) -> bool {
    colour == 7 || colour > 8
}

/// Glyphs leave their cell's top right pixel free.
fn paper_at(frame: &Frame, x: usize, y: usize) -> u8 {
    frame.pixels[(y & !7) * Frame::WIDTH + ((2 * x) | 7)]
}
