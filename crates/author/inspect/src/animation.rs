//! Animated GIFs.

use std::borrow::Cow;

use daventry_graphics::Palette;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use crate::raster::{CLEAR, Raster};

/// Times are in hundredths of a second.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pace {
    pub(crate) frame: u16,
    pub(crate) last_frame: u16,
}

/// Whether a frame replaces the one before, or is opaque and need only store what changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Frames {
    Separate,
    Cumulative,
}

/// A GIF that repeats for ever. The frames are of one size, and there is at least one.
pub(crate) fn gif(frames: &[Raster], kind: Frames, pace: Pace, palette: &Palette) -> Vec<u8> {
    encode(frames, kind, pace, palette).expect("the frames are of one size, and go to memory")
}

fn encode(
    frames: &[Raster],
    kind: Frames,
    pace: Pace,
    palette: &Palette,
) -> Result<Vec<u8>, EncodingError> {
    let (width, height) = (frames[0].width as u16, frames[0].height as u16);
    let mut encoder = Encoder::new(Vec::new(), width, height, palette.0.as_flattened())?;
    encoder.set_repeat(Repeat::Infinite)?;
    for (index, image) in frames.iter().enumerate() {
        let mut frame = Frame {
            width,
            height,
            delay: if index + 1 == frames.len() { pace.last_frame } else { pace.frame },
            transparent: Some(CLEAR),
            dispose: DisposalMethod::Background,
            buffer: Cow::Borrowed(&image.pixels),
            ..Frame::default()
        };
        if kind == Frames::Cumulative {
            frame.dispose = DisposalMethod::Keep;
            if let Some(before) = index.checked_sub(1) {
                keep_changes(&mut frame, &frames[before], image);
            }
        }
        encoder.write_frame(&frame)?;
    }
    encoder.into_inner()
}

/// Cuts a frame down to the rows that differ, with all else in them clear.
fn keep_changes(frame: &mut Frame<'_>, before: &Raster, after: &Raster) {
    let pairs = || before.pixels.iter().zip(&after.pixels);
    let row = |index: Option<usize>| index.unwrap_or(0) / after.width;
    let top = row(pairs().position(|(old, new)| old != new));
    let rows = row(pairs().rposition(|(old, new)| old != new)) + 1 - top;
    let band = pairs().skip(top * after.width).take(rows * after.width);
    frame.buffer = band.map(|(old, &new)| if *old == new { CLEAR } else { new }).collect();
    (frame.top, frame.height) = (top as u16, rows as u16);
}
