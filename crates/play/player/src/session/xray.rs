//! What the game hides, drawn over it.

use daventry_drive::{Reach, walkable};
use daventry_engine::{InputFocus, Machine};
use daventry_formats::picture::WIDTH;
use daventry_graphics::{Control, Palette, Rect, Rgb};

use crate::Picture;
use crate::picture::OPAQUE;

const BLACK: Rgb = [0, 0, 0];
const GREEN: Rgb = [0x55, 0xFF, 0x55];
const YELLOW: Rgb = [0xFF, 0xFF, 0x55];
const DARK_YELLOW: Rgb = [0xAA, 0x88, 0];
/// Finding where ego can walk takes milliseconds, so it is not done for every frame.
const REACH_LASTS: u64 = 10;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Off,
    Priority,
    Control,
    Reach,
    Objects,
}

#[derive(Default)]
pub(super) struct Xray {
    mode: Mode,
    /// Where ego could walk, and after which cycle.
    reach: Option<(u64, Vec<Reach>)>,
}

impl Xray {
    pub(super) fn next(&mut self) {
        self.reach = None;
        self.mode = match self.mode {
            Mode::Off => Mode::Control,
            Mode::Control => Mode::Reach,
            Mode::Reach => Mode::Objects,
            Mode::Objects => Mode::Priority,
            Mode::Priority => Mode::Off,
        };
    }

    pub(super) fn legend(&self) -> Option<&'static str> {
        Some(match self.mode {
            Mode::Off => return None,
            Mode::Control => "Red wall, yellow gate, green signal, blue water",
            Mode::Reach => "You can walk on green; yellow is past a signal",
            Mode::Objects => "Baselines, with object:priority",
            Mode::Priority => "The priority screen",
        })
    }

    pub(super) fn paint(&mut self, machine: &Machine, picture: &mut Picture) {
        let is_hidden =
            machine.shows_text_screen() || machine.input_focus() == InputFocus::Inventory;
        let values = &machine.scenery().priority;
        match self.mode {
            _ if is_hidden => {}
            Mode::Off => {}
            Mode::Priority => {
                let colours = Palette::default().0;
                wash(machine, picture, |at| (colours[usize::from(values[at])], OPAQUE * 7 / 8));
            }
            Mode::Control => wash(machine, picture, |at| match Control::from_value(values[at]) {
                Some(Control::Wall) => ([0xFF, 0x30, 0x30], OPAQUE),
                Some(Control::ConditionalWall) => (YELLOW, OPAQUE),
                Some(Control::Signal) => (GREEN, OPAQUE),
                Some(Control::Water) => ([0x40, 0x90, 0xFF], OPAQUE * 3 / 4),
                None => (BLACK, OPAQUE / 2),
            }),
            Mode::Reach => {
                let now = machine.cycles();
                self.reach.take_if(|(then, _)| !(*then..*then + REACH_LASTS).contains(&now));
                let (_, reach) = self.reach.get_or_insert_with(|| (now, walkable(machine)));
                wash(machine, picture, |at| match reach[at] {
                    Reach::Freely => (GREEN, OPAQUE / 2),
                    Reach::PastSignal => (DARK_YELLOW, OPAQUE / 2),
                    Reach::Never => (BLACK, OPAQUE / 2),
                });
            }
            Mode::Objects => label_objects(machine, picture),
        }
    }
}

/// Tints each pixel of the room that no window covers.
fn wash(machine: &Machine, picture: &mut Picture, tint: impl Fn(usize) -> (Rgb, u16)) {
    let (window, top) = (machine.window().unwrap_or_default(), machine.picture_top() as i16);
    for at in 0..machine.scenery().priority.len() {
        let (x, y) = ((at % WIDTH) as i16, top + (at / WIDTH) as i16);
        if !window.overlaps(Rect::standing(x, y, 1, 1)) {
            let ((colour, cover), x, y) = (tint(at), 2 * i32::from(x), i32::from(y));
            picture.tint(x..x + 2, y..y + 1, colour, cover);
        }
    }
}

fn label_objects(machine: &Machine, picture: &mut Picture) {
    wash(machine, picture, |_| (BLACK, OPAQUE / 4));
    let (window, top) = (machine.window().unwrap_or_default(), machine.picture_top() as i16);
    for object in machine.objects() {
        let area = Rect::standing(object.x, top + object.y, object.width, object.height);
        if window.overlaps(area) {
            continue;
        }
        let (left, right, foot) =
            (2 * i32::from(area.left), 2 * i32::from(area.right), area.bottom.into());
        picture.tint(left..right, area.top.into()..foot, YELLOW, OPAQUE / 8);
        picture.tint(left..right, foot - 1..foot, YELLOW, OPAQUE);
        let label = format!("{}:{}", object.number, object.priority.0);
        let width = 8 * label.len() as i32;
        let left = ((left + right - width) / 2).clamp(0, 2 * WIDTH as i32 - width);
        picture.tint(left - 1..left + width, foot..foot + 9, BLACK, OPAQUE * 3 / 4);
        picture.write(left, foot + 1, &label, YELLOW, OPAQUE);
    }
}
