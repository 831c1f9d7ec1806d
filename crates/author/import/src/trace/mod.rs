//! Pixels back to drawing commands, exactly and in few bytes.
//!
//! A fill stops only at a painted pixel, so wherever two colours meet, a stroke must paint one side.
//! [`cover`] chooses strokes that seal those borders cheaply, topmost first, so that each may run
//! under the ones before it. [`lift`] finds the strokes that can wait until after the fills, which
//! lets one fill do for many. [`emit`] puts it all in order and fills what is left.
//!
//! No brush but the single pixel is used, since interpreters differ in the others.

mod canvas;
mod cover;
mod emit;
mod lift;
mod reach;
mod stroke;

use daventry_formats::picture::{BITMAP_LENGTH, opcode};
use daventry_graphics::Screens;

use canvas::Canvas;

type Pixels = [u8; BITMAP_LENGTH];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Plane {
    Visual,
    Priority,
}

impl Plane {
    fn of(self, screens: &Screens) -> &Pixels {
        match self {
            Self::Visual => &screens.visual,
            Self::Priority => &screens.priority,
        }
    }

    /// The value of a cleared screen, which alone can be filled.
    fn blank(self) -> u8 {
        self.of(&Screens::default())[0]
    }
}

/// A picture resource that draws `screens`, of whose values only the low four bits count.
pub fn trace(screens: &Screens) -> Vec<u8> {
    let mut data = trace_screen(Plane::Visual, screens);
    let priority = trace_screen(Plane::Priority, screens);
    if !data.is_empty() && !priority.is_empty() {
        data.push(opcode::COLOUR_OFF);
    }
    data.extend(priority);
    data.push(opcode::END);
    data
}

fn trace_screen(plane: Plane, screens: &Screens) -> Vec<u8> {
    let target = plane.of(screens).map(|value| value & 15);
    let mut canvas = Canvas::new(&target, plane.blank());
    cover::seal_borders(&mut canvas);
    let plans = [false, true].map(|details_last| {
        let mut canvas = canvas.clone();
        let lifting = lift::lift(&canvas, details_last);
        cover::join_specks(&mut canvas, &lifting.specks);
        emit::emit(plane, &canvas, &lifting.lifted)
    });
    plans.into_iter().min_by_key(Vec::len).unwrap_or_default()
}
