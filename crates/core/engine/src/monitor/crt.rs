//! A picture tube: dark gaps between the scan lines, and dots with soft, round ends.

use daventry_graphics::{Palette, Rgb, colour_distance};

use crate::Frame;

pub(super) const SCALE: usize = 4;
const COLOURS: usize = 16;
/// After the frame's sixteen colours come their rims, and then the mix of each two.
const FIRST_RIM: usize = COLOURS;
const FIRST_MIX: usize = 2 * COLOURS;

/// The shades of one palette, kept until that changes.
pub(super) struct Crt {
    source: Option<(Palette, bool)>,
    shown: Palette,
    /// For each colour, that of the top and the bottom of its scan line.
    rims: [u8; 256],
}

impl Default for Crt {
    fn default() -> Self {
        Self { source: None, shown: Palette::default(), rims: [0; 256] }
    }
}

/// A bright beam is wider, so less of its light is lost at the rim.
fn rim_of(colour: Rgb) -> Rgb {
    let brightness = colour.iter().map(|&level| u32::from(level)).sum::<u32>() / 3;
    colour.map(|level| (u32::from(level) * (150 + brightness / 5) / 256) as u8)
}

/// Light adds up as the squares of the levels.
fn mix_of(one: Rgb, other: Rgb) -> Rgb {
    let light = |level: u8| u32::from(level).pow(2);
    [0, 1, 2].map(|at| light(one[at]).midpoint(light(other[at])).isqrt() as u8)
}

fn mix_index(one: u8, other: u8) -> u8 {
    let (low, high) = (usize::from(one.min(other)), usize::from(one.max(other)));
    (FIRST_MIX + high * (high - 1) / 2 + low) as u8
}

impl Crt {
    /// A game with 256 colours leaves no room for more, so its rims are the nearest of its own.
    fn shade(&mut self, palette: &Palette, is_full: bool) {
        self.shown = palette.clone();
        for (index, rim) in palette.0.map(rim_of).into_iter().enumerate() {
            if is_full {
                self.rims[index] = palette.nearest(rim, 0..=u8::MAX);
            } else if index < COLOURS {
                self.shown.0[FIRST_RIM + index] = rim;
                self.rims[index] = (FIRST_RIM + index) as u8;
                for other in 0..index {
                    let mix = usize::from(mix_index(index as u8, other as u8));
                    self.shown.0[mix] = mix_of(palette.0[index], palette.0[other]);
                }
            }
        }
    }

    /// Gives the frame the palette of `large`.
    pub(super) fn draw(&mut self, frame: &mut Frame, large: &mut Vec<u8>) {
        let is_full = frame.pixels.iter().any(|&pixel| usize::from(pixel) >= COLOURS);
        let source = Some((frame.palette.clone(), is_full));
        if self.source != source {
            self.shade(&frame.palette, is_full);
            self.source = source;
        }
        let light = |index: u8| colour_distance(frame.palette.0[usize::from(index)], [0; 3]);
        let darker = |own: u8, beside: u8| if light(beside) < light(own) { beside } else { own };
        large.clear();
        let (mut rim, mut core) = (Vec::new(), Vec::new());
        for row in frame.pixels.chunks_exact(Frame::WIDTH) {
            for (x, &own) in row.iter().enumerate() {
                let (left, right) = (row[x.saturating_sub(1)], row[(x + 1).min(Frame::WIDTH - 1)]);
                let last = if is_full || own == right { own } else { mix_index(own, right) };
                core.extend([own, own, own, last]);
                let ends = [darker(own, left), own, own, darker(own, right)];
                rim.extend(ends.map(|it| self.rims[usize::from(it)]));
            }
            for line in [&rim, &core, &core, &rim] {
                large.extend_from_slice(line);
            }
            rim.clear();
            core.clear();
        }
        frame.palette = self.shown.clone();
    }
}
