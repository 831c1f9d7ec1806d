//! Linux's input devices, read directly: gilrs would need libudev's headers to build.

use std::collections::BTreeMap;
use std::os::unix::fs::DirEntryExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;
use std::{fs, thread};

use daventry_player::PadButton;
use evdev::{AbsoluteAxisCode as Code, Device, EventSummary, KeyCode};

use super::{Axis, Change};

const LOOK_EVERY: Duration = Duration::from_secs(2);
const MICROSOFT: u16 = 0x045E;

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

/// The devices that have been opened, by path and inode: one that is plugged in again gets its old
/// path, in a new node. A pad has the thread that reads it.
type Known = BTreeMap<(PathBuf, u64), Option<JoinHandle<()>>>;

/// Forgets those that have gone, and gives those that have come.
fn scan(folder: &Path, known: &mut Known) -> Vec<(PathBuf, u64)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let events = entries.filter(|it| it.file_name().as_encoded_bytes().starts_with(b"event"));
    let mut nodes: Vec<_> = events.map(|entry| (entry.path(), entry.ino())).collect();
    known.retain(|node, reader| {
        nodes.contains(node) && !reader.as_ref().is_some_and(JoinHandle::is_finished)
    });
    nodes.retain(|node| !known.contains_key(node));
    nodes
}

/// A device that cannot be opened is tried again, as its permissions come a moment after it does.
fn look_for_pads(sender: &Sender<Change>) {
    let mut known = Known::new();
    loop {
        for node in scan(Path::new("/dev/input"), &mut known) {
            let Ok(device) = Device::open(&node.0) else { continue };
            let is_pad = device.supported_keys().is_some_and(|it| it.contains(KeyCode::BTN_SOUTH));
            let (sender, is_xbox) = (sender.clone(), is_pad && is_xbox(&device, &node.0));
            known.insert(
                node,
                is_pad.then(|| thread::spawn(move || read(device, is_xbox, &sender))),
            );
        }
        thread::sleep(LOOK_EVERY);
    }
}

/// Other makers' pads have the Xbox's drivers too, and Steam's stand-in has its name.
fn is_xbox(device: &Device, path: &Path) -> bool {
    let node = Path::new("/sys/class/input").join(path.file_name().unwrap_or_default());
    let driver = fs::read_link(node.join("device/device/driver")).unwrap_or_default();
    let driver = driver.file_name().unwrap_or_default().to_string_lossy();
    let name = device.name().unwrap_or_default().to_lowercase().replace('-', "");
    device.input_id().vendor() == MICROSOFT
        || name.contains("xbox")
        || ["xpad", "xone"].iter().any(|family| driver.starts_with(family))
}

/// Until it is unplugged, and then nothing stays held.
fn read(mut device: Device, is_xbox: bool, sender: &Sender<Change>) {
    let ranges = device.get_absinfo().into_iter().flatten();
    let mut pad = Pad::new(ranges.map(|(code, it)| (code, it.minimum(), it.maximum())), is_xbox);
    while let Ok(events) = device.fetch_events() {
        let changes = events.flat_map(|event| pad.translate(event.destructure()));
        changes.for_each(|change| _ = sender.send(change));
    }
    BUTTONS.iter().for_each(|&(_, button)| _ = sender.send((button, false)));
}

struct Pad {
    /// Of the left stick and the hat, each with its least and greatest value.
    axes: Vec<(Code, Axis, f32, f32)>,
    /// Its driver goes by the letters on the buttons: X, which is on the left, has the top's code.
    is_xbox: bool,
}

impl Pad {
    fn new(ranges: impl Iterator<Item = (Code, i32, i32)>, is_xbox: bool) -> Self {
        let axis = |code| match code {
            Code::ABS_X | Code::ABS_HAT0X => Some(Axis::ACROSS),
            Code::ABS_Y | Code::ABS_HAT0Y => Some(Axis::DOWN),
            _ => None,
        };
        let axes = ranges.filter_map(|it| Some((it.0, axis(it.0)?, it.1 as f32, it.2 as f32)));
        Self { axes: axes.collect(), is_xbox }
    }

    fn translate(&mut self, event: EventSummary) -> Vec<Change> {
        match event {
            EventSummary::Key(_, code, value @ (0 | 1)) => {
                let code = match code {
                    KeyCode::BTN_NORTH if self.is_xbox => KeyCode::BTN_WEST,
                    KeyCode::BTN_WEST if self.is_xbox => KeyCode::BTN_NORTH,
                    _ => code,
                };
                BUTTONS.iter().filter(|it| it.0 == code).map(|it| (it.1, value == 1)).collect()
            }
            EventSummary::AbsoluteAxis(_, code, value) => (self.axes.iter_mut())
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
    fn an_xbox_pads_x_is_the_left_button() {
        let x = InputEvent::new(EventType::KEY.0, 0x133, 1);
        let button =
            |is_xbox| Pad::new(std::iter::empty(), is_xbox).translate(x.destructure())[0].0;
        assert_eq!([true, false].map(button), [PadButton::West, PadButton::North]);
    }

    #[test]
    fn a_device_that_is_plugged_in_again_between_two_scans_is_new() {
        let (folder, mut known) = (tempfile::tempdir().unwrap(), Known::new());
        let [node, other] = ["event3", "other"].map(|name| folder.path().join(name));
        for path in [&node, &other] {
            fs::File::create(path).unwrap();
        }
        let found = scan(folder.path(), &mut known);
        known.extend(found.into_iter().map(|node| (node, None)));
        assert_eq!((known.len(), scan(folder.path(), &mut known).len()), (1, 0));
        fs::rename(other, &node).unwrap();
        assert_eq!(scan(folder.path(), &mut known)[0].0, node);
    }

    #[test]
    fn sticks_hats_and_buttons_are_read() {
        let mut pad =
            Pad::new([(Code::ABS_X, 0, 255), (Code::ABS_HAT0Y, -1, 1)].into_iter(), false);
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
