//! Screenshots and clips.

use std::error::Error;

use daventry_engine::monitor::Monitor;
use daventry_engine::{Frame, TICKS_PER_SECOND};
use daventry_graphics::{Image, Palette};

use crate::history::History;

const CLIP_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// Twenty frames a second, which is as fast as most games move.
const TICKS_A_FRAME: u32 = 3;
const HUNDREDTHS_A_FRAME: u16 = 5;

fn stretch(image: Image<'_>, (width, height): (usize, usize)) -> Vec<u8> {
    let rows = image.pixels.len() / image.width;
    let row = |y: usize| &image.pixels[y * rows / height * image.width..];
    (0..height).flat_map(|y| (0..width).map(move |x| row(y)[x * image.width / width])).collect()
}

/// A PNG. At 1600x1200, each of the game's pixels is a whole number of the image's.
pub(super) fn screenshot(image: Image<'_>, square_pixels: bool) -> Result<Vec<u8>, Box<dyn Error>> {
    let size = (1600, if square_pixels { 1000 } else { 1200 });
    Ok(Image { width: size.0, pixels: &stretch(image, size), palette: image.palette }.to_png()?)
}

/// A GIF of the last seconds, which are lived again. Each frame holds only the rows that changed.
pub(super) fn clip(
    history: &mut History,
    monitor: &mut Monitor,
) -> Result<Vec<u8>, Box<dyn Error>> {
    let (width, height) = (2 * Frame::WIDTH, 2 * Frame::HEIGHT);
    let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let start = history.now().saturating_sub(CLIP_TICKS).max(history.start());
    let mut machine = history.machine_at(start);
    let mut shown: Option<(Vec<u8>, Palette)> = None;
    let mut held: Option<gif::Frame<'_>> = None;
    for tick in start..=history.now() {
        if (history.now() - tick).is_multiple_of(TICKS_A_FRAME) {
            let image = monitor.show(&machine);
            let pixels = stretch(image, (width, height));
            let old = shown.as_ref().filter(|(_, palette)| palette == image.palette);
            let row = |y: usize| y * width..(y + 1) * width;
            let mut changed =
                (0..height).filter(|&y| old.is_none_or(|old| old.0[row(y)] != pixels[row(y)]));
            if let Some(top) = changed.next() {
                let bottom = changed.next_back().unwrap_or(top) + 1;
                let used = usize::from(pixels.iter().copied().max().unwrap_or(0)) + 1;
                let (rows, colours) =
                    (&pixels[top * width..bottom * width], &image.palette.0[..used]);
                let frame = gif::Frame::from_palette_pixels(
                    width as u16,
                    (bottom - top) as u16,
                    rows,
                    colours.as_flattened(),
                    None,
                );
                let done = held.replace(gif::Frame { top: top as u16, ..frame });
                done.iter().try_for_each(|frame| encoder.write_frame(frame))?;
            }
            held.iter_mut().for_each(|frame| frame.delay += HUNDREDTHS_A_FRAME);
            shown = Some((pixels, image.palette.clone()));
        }
        history.relive(&mut machine, tick, &mut ());
    }
    held.iter().try_for_each(|frame| encoder.write_frame(frame))?;
    Ok(encoder.into_inner()?)
}
