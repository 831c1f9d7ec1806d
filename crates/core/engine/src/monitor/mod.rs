//! The screen as other machines showed it, and at a higher resolution.

mod cga;
mod crt;
mod display;
mod hercules;
mod sharp;
mod sources;

pub use display::{Display, UnknownDisplay};

use std::sync::{Arc, Weak};

use daventry_graphics::{Image, Palette};

use crate::screen::displace;
use crate::{Frame, Machine, PreparedGame};
use crt::Crt;
use display::Method;
use sharp::Sharp;
use sources::Sources;

/// Shows machines on one display. It keeps its buffers and its redrawn pictures between frames.
#[derive(Default)]
pub struct Monitor {
    display: Display,
    frame: Frame,
    /// The image, where it is larger than the frame.
    large: Vec<u8>,
    shaken: Vec<u8>,
    /// The game that `sources` and `sharp` remember.
    prepared: Weak<PreparedGame>,
    sources: Sources,
    sharp: Sharp,
    crt: Crt,
}

impl Monitor {
    pub fn new(display: Display) -> Self {
        Self { display, ..Self::default() }
    }

    pub fn display(&self) -> Display {
        self.display
    }

    /// The image spans exactly the 320x200 screen. Its size depends on the display alone.
    pub fn show(&mut self, machine: &Machine) -> Image<'_> {
        let screen = &machine.state.screen;
        screen.render(machine.game(), &mut self.frame.pixels);
        self.frame.palette = screen.colours(machine.game());
        let scale = self.convert(machine);

        let mut pixels = if scale == 1 { &self.frame.pixels[..] } else { &self.large };
        if machine.state.is_shaken() {
            pixels.clone_into(&mut self.shaken);
            displace(&mut self.shaken, scale);
            pixels = &self.shaken;
        }
        Image { width: scale * Frame::WIDTH, pixels, palette: &self.frame.palette }
    }

    /// Gives how many pixels stand for one of the frame's, each way. If more, they are in `large`.
    fn convert(&mut self, machine: &Machine) -> usize {
        let screen = &machine.state.screen;
        let has_own_colours = screen.palette.is_some() || has_256_colours(machine);
        match self.display.method() {
            Method::Palette(colours) if !has_own_colours => self.set_colours(colours),
            // The CGA's text screen had all sixteen colours.
            Method::Cga(cga) if !screen.text_mode => {
                self.trace(machine);
                self.reduce_to_ega(has_own_colours);
                cga.dither(&mut self.frame, &self.sources);
                self.set_colours(cga.colours);
            }
            Method::Hercules(lit) => {
                self.trace(machine);
                self.reduce_to_ega(has_own_colours);
                hercules::dither(&self.frame, &self.sources, &mut self.large);
                self.set_colours(&[0, lit]);
                return hercules::SCALE;
            }
            Method::Sharp => {
                self.trace(machine);
                self.sharp.draw(machine, &self.frame, &self.sources, &mut self.large);
                return sharp::SCALE;
            }
            Method::Crt => {
                self.crt.draw(&mut self.frame, &mut self.large);
                return crt::SCALE;
            }
            Method::Plain | Method::Palette(_) | Method::Cga(_) => {}
        }
        1
    }

    fn trace(&mut self, machine: &Machine) {
        if self.prepared.as_ptr() != Arc::as_ptr(&machine.prepared) {
            self.prepared = Arc::downgrade(&machine.prepared);
            (self.sources, self.sharp) = Default::default();
        }
        self.sources.trace(machine, &self.frame);
    }

    fn set_colours(&mut self, colours: &[u32]) {
        for (entry, colour) in self.frame.palette.0.iter_mut().zip(colours) {
            entry.copy_from_slice(&colour.to_be_bytes()[1..]);
        }
    }

    /// Gives each pixel the nearest of the EGA's colours, for which alone there are mixes.
    fn reduce_to_ega(&mut self, has_own_colours: bool) {
        let Frame { pixels, palette } = &mut self.frame;
        if has_own_colours || pixels.iter().fold(0, |all, pixel| all | pixel) > 15 {
            let ega = Palette::default();
            let nearest = palette.0.map(|colour| ega.nearest(colour, 0..16));
            pixels.iter_mut().for_each(|pixel| *pixel = nearest[usize::from(*pixel)]);
        }
    }
}

/// The first sixteen of 256 colours are shades among the rest, so they cannot be swapped alone.
fn has_256_colours(machine: &Machine) -> bool {
    let extensions = machine.game().extensions;
    extensions.bitmaps || extensions.rich_views
}
