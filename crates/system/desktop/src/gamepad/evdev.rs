//! Linux's input devices, read directly: gilrs would need libudev's headers to build.

use std::collections::BTreeSet;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;
use std::{fs, thread};

use daventry_player::PadButton;
use evdev::{AbsoluteAxisCode as Code, Device, EventSummary, KeyCode};

use super::{Axis, Change};

const LOOK_EVERY: Duration = Duration::from_secs(2);

const BUTTONS: [(KeyCode, PadButton); 12] = [
    (KeyCode::BTN_DPAD_UP, PadButton::Up),
    (KeyCode::BTN_DPAD_DOWN, PadButton::Down),
    (KeyCode::BTN_DPAD_LEFT, PadButton::Left),
    (KeyCode::BTN_DPAD_RIGHT, PadButton::Right),
    (KeyCode::BTN_SOUTH, PadButton::South),
    (KeyCode::BTN_EAST, PadButton::East),
    (KeyCode::BTN_WEST, PadButton::West),
    (KeyCode::BTN_NORTH, PadButton::North),
    (KeyCode::BTN_TL, PadButton::LeftShoulder),
    (KeyCode::BTN_TR, PadButton::RightShoulder),
    (KeyCode::BTN_SELECT, PadButton::Select),
    (KeyCode::BTN_START, PadButton::Start),
];

pub(crate) struct Gamepads(Receiver<Change>);

impl Gamepads {
    pub(crate) fn listen() -> Self {
        let (sender, receiver) = channel();
        thread::spawn(move || look_for_pads(&sender));
        Self(receiver)
    }

    pub(crate) fn take(&mut self) -> Vec<Change> {
        self.0.try_iter().collect()
    }
}

/// A device that cannot be opened is tried again, as its permissions come a moment after it does.
fn look_for_pads(sender: &Sender<Change>) {
    let mut known = BTreeSet::new();
    loop {
        let entries = fs::read_dir("/dev/input").into_iter().flatten().flatten();
        let events = entries.filter(|it| it.file_name().as_encoded_bytes().starts_with(b"event"));
        let paths: BTreeSet<_> = events.map(|entry| entry.path()).collect();
        known.retain(|path| paths.contains(path));
        for path in &paths - &known {
            let Ok(device) = Device::open(&path) else { continue };
            known.insert(path);
            if device.supported_keys().is_some_and(|keys| keys.contains(KeyCode::BTN_SOUTH)) {
                let sender = sender.clone();
                thread::spawn(move || read(device, &sender));
            }
        }
        thread::sleep(LOOK_EVERY);
    }
}

/// Until it is unplugged, and then nothing stays held.
fn read(mut device: Device, sender: &Sender<Change>) {
    let ranges = device.get_absinfo().into_iter().flatten();
    let mut pad = Pad::new(ranges.map(|(code, it)| (code, it.minimum(), it.maximum())));
    while let Ok(events) = device.fetch_events() {
        let changes = events.flat_map(|event| pad.translate(event.destructure()));
        changes.for_each(|change| _ = sender.send(change));
    }
    BUTTONS.iter().for_each(|&(_, button)| _ = sender.send((button, false)));
}

/// The left stick and the hat, each axis with its least and greatest value.
struct Pad(Vec<(Code, Axis, f32, f32)>);

impl Pad {
    fn new(ranges: impl Iterator<Item = (Code, i32, i32)>) -> Self {
        let axis = |code| match code {
            Code::ABS_X | Code::ABS_HAT0X => Some(Axis::ACROSS),
            Code::ABS_Y | Code::ABS_HAT0Y => Some(Axis::DOWN),
            _ => None,
        };
        Self(ranges.filter_map(|it| Some((it.0, axis(it.0)?, it.1 as f32, it.2 as f32))).collect())
    }

    fn translate(&mut self, event: EventSummary) -> Vec<Change> {
        match event {
            EventSummary::Key(_, code, value @ (0 | 1)) => {
                BUTTONS.iter().filter(|it| it.0 == code).map(|it| (it.1, value == 1)).collect()
            }
            EventSummary::AbsoluteAxis(_, code, value) => (self.0.iter_mut())
                .filter(|it| it.0 == code)
                .flat_map(|(_, axis, low, high)| {
                    axis.tilt(2.0 * (value as f32 - *low) / (*high - *low) - 1.0)
                })
                .collect(),
            _ => Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use evdev::{EventType, InputEvent};

    use super::*;

    #[test]
    fn sticks_hats_and_buttons_are_read() {
        let mut pad = Pad::new([(Code::ABS_X, 0, 255), (Code::ABS_HAT0Y, -1, 1)].into_iter());
        let events = [
            (EventType::ABSOLUTE, Code::ABS_X.0, 130),
            (EventType::ABSOLUTE, Code::ABS_X.0, 3),
            (EventType::ABSOLUTE, Code::ABS_HAT0Y.0, 1),
            (EventType::ABSOLUTE, Code::ABS_RZ.0, 255),
            (EventType::KEY, KeyCode::BTN_SOUTH.0, 1),
            (EventType::KEY, KeyCode::BTN_SOUTH.0, 2),
        ];
        let events = events.map(|(kind, code, value)| InputEvent::new(kind.0, code, value));
        let changes: Vec<_> =
            events.iter().flat_map(|it| pad.translate(it.destructure())).collect();
        assert_eq!(
            changes,
            [PadButton::Left, PadButton::Down, PadButton::South].map(|it| (it, true))
        );
    }
}
