use std::ops::Range;

use daventry_formats::picture::{BITMAP_LENGTH, HEIGHT, WIDTH};
use daventry_graphics::Screens;

use crate::colours::Matcher;
use crate::{Art, Error, Imported};

/// One of a picture's two screens, as an image gave it. `None` is a clear pixel.
#[derive(Debug, Clone)]
pub struct ScreenImage(Vec<Option<u8>>);

/// What to do with an image that has not the size of a picture, as one of 320x200 has not.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Framing {
    #[default]
    Refuse,
    /// Keeps 168 rows, from this one on.
    Crop { top: usize },
    /// Stretches or squeezes all of it.
    Fit,
}

impl Framing {
    /// Where a screenshot has the picture: under the status line.
    pub const USUAL_TOP: usize = 8;

    /// The rows of the image that are used.
    fn rows(self, width: usize, height: usize) -> Result<Range<usize>, Error> {
        let refuse = |why: &str| Err(Error::new(format!("it is {width}x{height}, and {why}")));
        let scale = (width / (2 * WIDTH)).max(1);
        match self {
            _ if width.is_multiple_of(WIDTH) && height.is_multiple_of(HEIGHT) => Ok(0..height),
            Self::Fit => Ok(0..height),
            Self::Refuse => {
                refuse("a picture must be 160x168, 320x168 or a whole multiple; crop it or fit it")
            }
            Self::Crop { top } => match (height / scale).checked_sub(HEIGHT) {
                _ if !width.is_multiple_of(WIDTH) => {
                    refuse("only a width of 160, 320 or a whole multiple can be cropped; fit it")
                }
                None => refuse("has too few rows to crop; fit it"),
                Some(last) if top > last => {
                    refuse(&format!("can be cropped from row {last} at most, not {top}"))
                }
                Some(_) => Ok(top * scale..(top + HEIGHT) * scale),
            },
        }
    }
}

/// The `nth` of `count` parts, none of which is empty.
fn part(whole: &Range<usize>, nth: usize, count: usize) -> Range<usize> {
    let border = |nth: usize| whole.start + nth * whole.len() / count;
    border(nth)..border(nth + 1).max(border(nth) + 1)
}

/// Reads an image of 160x168 pixels or of whole multiples of these, and frames any other.
pub fn screen(art: &Art, framing: Framing) -> Result<Imported<ScreenImage>, Error> {
    let Art { width, height, .. } = *art;
    let rows = framing.rows(width, height)?;
    let mut matcher = Matcher::default();
    let pixels = (0..BITMAP_LENGTH).map(|at| {
        let columns = part(&(0..width), at % WIDTH, WIDTH);
        let row = |y: usize| art.frames[0][y * width..][columns.clone()].iter().copied();
        matcher.block(part(&rows, at / WIDTH, HEIGHT).flat_map(row))
    });
    let resource = ScreenImage(pixels.collect());
    let mut approximations = [art.approximations.clone(), matcher.approximations()].concat();
    if art.frames.len() > 1 {
        approximations.push(format!("only the first of {} frames was used", art.frames.len()));
    }
    Ok(Imported { resource, approximations })
}

/// The drawing commands that give exactly these screens. Clear pixels stay as a picture starts:
/// white, and priority 4.
pub fn picture(visual: &ScreenImage, priority: Option<&ScreenImage>) -> Vec<u8> {
    let mut screens = Screens::default();
    for (pixels, screen) in [(&mut screens.visual, Some(visual)), (&mut screens.priority, priority)]
    {
        for (pixel, value) in pixels.iter_mut().zip(screen.iter().flat_map(|screen| &screen.0)) {
            *pixel = value.unwrap_or(*pixel);
        }
    }
    crate::trace::trace(&screens)
}
