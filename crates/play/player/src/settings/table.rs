//! What can be set. A new setting is one row of the table.

use daventry_audio::Device;
use daventry_engine::monitor::Display;

/// A value with its name in files and flags, and its label.
type Named<T> = (T, &'static str, &'static str);

/// Each row has a setting's field and type, its name, its label, and its values, the usual one first.
macro_rules! settings {
    ($($variant:ident, $field:ident: $type:ty, $name:literal, $label:literal, $values:expr;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Setting { $($variant,)* }

        #[derive(Debug, Clone, Copy)]
        #[allow(dead_code, reason = "some assists are asked for only by `Settings::allows`")]
        pub(crate) struct Values { $(pub(crate) $field: $type,)* }

        impl Values {
            /// `chosen` gives an index of [`Setting::values`].
            pub(super) fn new(chosen: impl Fn(Setting) -> usize) -> Self {
                Self { $($field: $values[chosen(Setting::$variant)].0,)* }
            }
        }

        impl Setting {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant,)*];

            pub(super) fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub(crate) fn label(self) -> &'static str {
                match self { $(Self::$variant => $label,)* }
            }

            /// The name and the label of each.
            pub(super) fn values(self) -> Vec<(&'static str, &'static str)> {
                match self { $(Self::$variant => $values.iter().map(|it| (it.1, it.2)).collect(),)* }
            }
        }
    };
}

settings! {
    Plain, plain: bool, "plain", "Plain original, with no assists", [OFF, ON];
    Speed, speed: u32, "speed", "Speed", percents![100, 150, 200, 300, 25, 50, 75];
    Display, display: Option<Display>, "display", "Display", displays();
    Shape, square_pixels: bool, "shape", "Shape of the screen", SHAPES;
    Device, device: Device, "device", "Sound", devices();
    Volume, volume: u8, "volume", "Volume", percents![100, 0, 10, 25, 50, 75];
    SoundWait, sound_wait: bool, "sound-wait", "Wait for CoCo and Apple sounds", [OFF, ON];
    Autosave, autosave: bool, "autosave", "Autosave and resume", [ON, OFF];
    Rewind, rewind: bool, "rewind", "Rewind", [ON, OFF];
    Mouse, mouse: bool, "mouse", "Click to walk and choose", [ON, OFF];
    Buttons, buttons: bool, "buttons", "Buttons under the picture", [ON, OFF];
    Editing, editing: bool, "editing", "Line editing and history", [ON, OFF];
    Completion, completion: Completion, "completion", "Completion", COMPLETIONS;
    Spelling, spelling: bool, "spelling", "Unknown words and spelling", [ON, OFF];
    Hints, hints: bool, "hints", "Hints", [ON, OFF];
    Map, map: bool, "map", "Map", [ON, OFF];
    Xray, xray: bool, "xray", "X-ray", [ON, OFF];
    Scrollback, scrollback: bool, "scrollback", "Scrollback", [ON, OFF];
    DeadEnds, dead_ends: bool, "dead-ends", "Warn when the game cannot be won", [OFF, ON];
    Gamepad, gamepad: bool, "gamepad", "Gamepad", [ON, OFF];
}

impl Setting {
    /// The plain switch gives an assist its last value, which is off.
    pub(super) fn is_assist(self) -> bool {
        (Self::Autosave..=Self::Scrollback).contains(&self)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Completion {
    On,
    WithSecrets,
    Off,
}

const ON: Named<bool> = (true, "on", "On");
const OFF: Named<bool> = (false, "off", "Off");
const SHAPES: [Named<bool>; 2] = [(false, "4:3", "4:3"), (true, "16:10", "Square pixels")];
const COMPLETIONS: [Named<Completion>; 3] = [
    (Completion::On, "on", "On"),
    (Completion::WithSecrets, "all", "With secrets"),
    (Completion::Off, "off", "Off"),
];

macro_rules! percents {
    ($($number:literal),*) => { [$(($number, stringify!($number), concat!($number, "%"))),*] };
}
use percents;

/// `None` is the display of the game's own machine.
fn displays() -> Vec<Named<Option<Display>>> {
    let named = Display::ALL.iter().map(|&it| (Some(it), it.name(), it.label()));
    [(None, "native", "The game's own")].into_iter().chain(named).collect()
}

fn devices() -> Vec<Named<Device>> {
    Device::ALL.iter().map(|&it| (it, it.name(), it.label())).collect()
}
