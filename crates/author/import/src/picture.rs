use daventry_formats::picture::{BITMAP_LENGTH, HEIGHT, WIDTH};
use daventry_graphics::Screens;

use crate::colours::Matcher;
use crate::{Art, Error, Imported};

/// One of a picture's two screens, as an image gave it. `None` is a clear pixel.
#[derive(Debug, Clone)]
pub struct ScreenImage(Vec<Option<u8>>);

/// Reads an image of 160x168 pixels, or of whole multiples of these.
pub fn screen(art: &Art) -> Result<Imported<ScreenImage>, Error> {
    let Art { width, height, .. } = *art;
    if width % WIDTH != 0 || height % HEIGHT != 0 {
        return Err(Error::new(format!(
            "it is {width}x{height}, and a picture must be 160x168, 320x168 or a whole multiple"
        )));
    }
    let (across, down) = (width / WIDTH, height / HEIGHT);
    let mut matcher = Matcher::default();
    let pixels = (0..BITMAP_LENGTH).map(|at| {
        let corner = at / WIDTH * down * width + at % WIDTH * across;
        let rows = art.frames[0][corner..].chunks(width).take(down);
        matcher.block(rows.flat_map(|row| row[..across].iter().copied()))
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
