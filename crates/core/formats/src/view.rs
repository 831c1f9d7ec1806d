//! A VIEW resource: loops of cels, the frames of a sprite.

use crate::DecodeError;
use crate::picture::{HEIGHT, WIDTH};
use crate::reader::{Reader, text_at};

/// How an AGI256-2 view begins.
const SIGNATURE_256: [u8; 2] = [0x0F, 0xF0];
const MIRROR_BIT: u8 = 0x80;
/// Cels may share bytes, so a small resource can claim gigabytes. Real views stay under 1 MiB.
const MOST_PIXELS: usize = 2 << 20;

/// Where a view says that a loop is the mirror image of another.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Mirroring {
    #[default]
    InCels,
    /// Version 2.230 keeps it beside each loop's count of cels.
    InLoops,
    /// Version 2.089 shows each loop as it is stored.
    Never,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cel {
    pub width: u8,
    pub height: u8,
    pub transparent: u8,
    /// Colour indexes, row by row, as displayed: mirroring is already done.
    pub pixels: Vec<u8>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Loop {
    pub cels: Vec<Cel>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct View {
    pub loops: Vec<Loop>,
    /// What `show.obj` prints.
    pub description: Option<Vec<u8>>,
    /// An AGI256-2 view, whose pixels index the 256-colour palette.
    pub has_256_colours: bool,
}

impl Cel {
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.pixels.chunks_exact(usize::from(self.width).max(1))
    }

    pub fn mirror(&mut self) {
        self.pixels.chunks_exact_mut(usize::from(self.width).max(1)).for_each(<[u8]>::reverse);
    }

    /// Also gives the cel's control byte.
    fn decode(
        data: &[u8],
        offset: usize,
        has_256_colours: bool,
    ) -> Result<(Self, u8), DecodeError> {
        let mut reader = Reader::at(data, offset);
        let (width, height, control) = (reader.byte()?, reader.byte()?, reader.byte()?);
        if usize::from(width) > WIDTH || usize::from(height) > HEIGHT {
            return Err(DecodeError::new(offset, "a cel larger than the picture"));
        }
        let transparent = if has_256_colours { control } else { control & 15 };
        let mut pixels = Vec::with_capacity(usize::from(width) * usize::from(height));
        for _ in 0..height {
            let row_end = pixels.len() + usize::from(width);
            let runs = text_at(data, reader.offset);
            reader.bytes(runs.len() + 1)?;
            // Each run has a pixel or more, so the rest of an overlong row cannot show.
            for &run in runs.iter().take(usize::from(width)) {
                let (colour, length) =
                    if has_256_colours { (run, 1) } else { (run >> 4, run & 15) };
                pixels.resize(row_end.min(pixels.len() + usize::from(length)), colour);
            }
            pixels.resize(row_end, transparent);
        }
        Ok((Self { width, height, transparent, pixels }, control))
    }
}

impl View {
    pub fn is_256_colour(data: &[u8]) -> bool {
        data.starts_with(&SIGNATURE_256)
    }

    pub fn decode(data: &[u8], mirroring: Mirroring) -> Result<Self, DecodeError> {
        let has_256_colours = Self::is_256_colour(data);
        let mut header = Reader::at(data, 2);
        let loop_count = header.byte()?;
        let description_offset = usize::from(header.word()?);
        let mut budget = MOST_PIXELS;
        let mut loops = Vec::new();
        for number in 0..loop_count {
            let start = usize::from(header.word()?);
            let mut table = Reader::at(data, start);
            let lead = table.byte()?;
            let packed = mirroring == Mirroring::InLoops;
            let mut cels = Vec::new();
            for _ in 0..if packed { lead & 15 } else { lead } {
                let offset = start + usize::from(table.word()?);
                let (mut cel, control) = Cel::decode(data, offset, has_256_colours)?;
                budget = (budget.checked_sub(cel.pixels.len() + size_of::<Cel>()))
                    .ok_or(DecodeError::new(offset, "more than 2 MiB of pixels"))?;
                let mirrored = match mirroring {
                    Mirroring::Never => false,
                    Mirroring::InLoops => lead >> 6 == 3 && lead >> 4 & 3 != number,
                    Mirroring::InCels => {
                        control & MIRROR_BIT != 0 && control >> 4 & 7 != number & 7
                    }
                };
                if mirrored && !has_256_colours {
                    cel.mirror();
                }
                cels.push(cel);
            }
            loops.push(Loop { cels });
        }
        let description =
            (description_offset != 0).then(|| text_at(data, description_offset).into());
        Ok(Self { loops, description, has_256_colours })
    }

    pub fn cel(&self, loop_number: u8, cel_number: u8) -> Option<&Cel> {
        self.loops.get(usize::from(loop_number))?.cels.get(usize::from(cel_number))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pixels(data: &[u8], mirroring: Mirroring) -> Vec<Vec<u8>> {
        let view = View::decode(data, mirroring).unwrap();
        view.loops.iter().map(|each| each.cels[0].pixels.clone()).collect()
    }

    #[test]
    fn a_shared_loop_is_mirrored_in_both_layouts() {
        let in_cels = [1, 1, 2, 0, 0, 9, 0, 9, 0, 1, 3, 0, 3, 1, 0x85, 0x11, 0x21, 0];
        let in_loops = [1, 1, 2, 0, 0, 9, 0, 9, 0, 0xC1, 3, 0, 3, 1, 5, 0x11, 0x21, 0];
        assert_eq!(pixels(&in_cels, Mirroring::InCels), [[1, 2, 5], [5, 2, 1]]);
        assert_eq!(pixels(&in_loops, Mirroring::InLoops), [[1, 2, 5], [5, 2, 1]]);
        assert_eq!(pixels(&in_cels, Mirroring::Never), [[1, 2, 5], [1, 2, 5]]);
    }

    #[test]
    fn a_256_colour_view_has_a_byte_for_each_pixel() {
        let data = [0x0F, 0xF0, 1, 0, 0, 7, 0, 1, 3, 0, 3, 1, 0x90, 200, 17, 0];
        assert_eq!(pixels(&data, Mirroring::InCels), [[200, 17, 0x90]]);
    }

    #[test]
    fn shared_cels_cannot_claim_unbounded_memory() {
        let mut data = vec![1, 1, 1, 0, 0, 7, 0, 255];
        data.extend([0xFF, 0x01].repeat(255));
        data.extend([160, 168, 0]);
        data.extend([0; 168]);
        let error = View::decode(&data, Mirroring::InCels).unwrap_err();
        assert_eq!(error.problem, "more than 2 MiB of pixels");
    }
}
