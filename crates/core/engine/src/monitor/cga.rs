//! The CGA's four colours, mixed as Sierra's interpreter 2.936 mixes them.

use super::sources::{Source, Sources};
use crate::Frame;

/// Each mix is two hexadecimal digits: the left and the right half of one of AGI's pixels.
pub(super) struct Cga {
    pub(super) colours: &'static [u32],
    /// For even rows and for odd ones.
    picture: [[u8; 16]; 2],
    cel: [u8; 16],
    /// What each of the four text colours looks like.
    inks: [u8; 4],
}

/// Text is not mixed: it takes one of four colours.
const INKS: [u8; 16] = [0, 1, 1, 1, 2, 2, 2, 3, 3, 1, 1, 1, 2, 2, 2, 3];

const STRIPES: [u8; 16] = [
    0x00, 0x02, 0x01, 0x03, 0x10, 0x12, 0x20, 0x11, 0x22, 0x13, 0x21, 0x23, 0x32, 0x30, 0x31, 0x33,
];
const SOLID: [u8; 16] = [
    0x00, 0x11, 0x22, 0x33, 0x44, 0x55, 0x66, 0x77, 0x88, 0x99, 0xAA, 0xBB, 0xCC, 0xDD, 0xEE, 0xFF,
];

pub(super) const CYAN: Cga = Cga {
    colours: &[0x000000, 0x55FFFF, 0xFF55FF, 0xFFFFFF],
    picture: [STRIPES; 2],
    cel: STRIPES,
    inks: [0, 1, 2, 3],
};

/// Cels move, so they have stripes of their own where pictures have checks.
pub(super) const RGB: Cga = Cga {
    colours: &[0x0000AA, 0x00AA00, 0xAA0000, 0xAA5500],
    picture: [
        [
            0x00, 0x00, 0x11, 0x00, 0x22, 0x30, 0x32, 0x10, 0x03, 0x00, 0x10, 0x11, 0x32, 0x20,
            0x13, 0x33,
        ],
        [
            0x00, 0x00, 0x10, 0x01, 0x22, 0x03, 0x23, 0x03, 0x10, 0x31, 0x01, 0x11, 0x32, 0x02,
            0x31, 0x33,
        ],
    ],
    cel: [
        0x00, 0x00, 0x30, 0x01, 0x22, 0x02, 0x21, 0x31, 0x00, 0x03, 0x11, 0x13, 0x32, 0x32, 0x33,
        0x33,
    ],
    inks: [0, 1, 2, 3],
};

/// Each of [`STRIPES`] comes out as one colour, and text as shades of grey.
pub(super) const COMPOSITE: Cga = Cga {
    colours: &[
        0x000000, 0x1B32DF, 0x007900, 0x00ADDE, 0x99057F, 0xB538FF, 0x634C00, 0x7F7F7F, 0x7F7F7F,
        0x9BB2FF, 0x49C500, 0x64F97E, 0xFF84FF, 0xFD5020, 0xE2CB1E, 0xFFFFFF,
    ],
    picture: [SOLID; 2],
    cel: SOLID,
    inks: [0, 7, 8, 15],
};

impl Cga {
    /// Turns a frame of the EGA's colours into indexes of [`Self::colours`].
    pub(super) fn dither(&self, frame: &mut Frame, sources: &Sources) {
        let rows = frame.pixels.chunks_exact_mut(Frame::WIDTH).zip(sources.rows());
        for (y, (pixels, sources)) in rows.enumerate() {
            for (pair, source) in pixels.as_chunks_mut().0.iter_mut().zip(sources) {
                let mix = |mixes: &[u8; 16]| {
                    let mix = mixes[usize::from(pair[0])];
                    [mix >> 4, mix & 15]
                };
                *pair = match source {
                    Source::Picture => mix(&self.picture[y % 2]),
                    Source::Cel | Source::Window => mix(&self.cel),
                    Source::Text => pair.map(|ink| self.inks[usize::from(INKS[usize::from(ink)])]),
                };
            }
        }
    }
}
