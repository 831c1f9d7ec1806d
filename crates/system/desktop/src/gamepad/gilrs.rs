//! Gamepads on other systems than Linux.

use daventry_player::PadButton;
use gilrs::{Axis as Stick, Button, EventType, Gilrs};

use super::{Axis, Change};

const BUTTONS: [(Button, PadButton); 12] = [
    (Button::DPadUp, PadButton::Up),
    (Button::DPadDown, PadButton::Down),
    (Button::DPadLeft, PadButton::Left),
    (Button::DPadRight, PadButton::Right),
    (Button::South, PadButton::South),
    (Button::East, PadButton::East),
    (Button::West, PadButton::West),
    (Button::North, PadButton::North),
    (Button::LeftTrigger, PadButton::LeftShoulder),
    (Button::RightTrigger, PadButton::RightShoulder),
    (Button::Select, PadButton::Select),
    (Button::Start, PadButton::Start),
];

pub(crate) struct Gamepads {
    system: Option<Gilrs>,
    across: Axis,
    down: Axis,
}

impl Gamepads {
    pub(crate) fn listen() -> Self {
        Self { system: Gilrs::new().ok(), across: Axis::ACROSS, down: Axis::DOWN }
    }

    pub(crate) fn take(&mut self) -> Vec<Change> {
        let ours = |button| BUTTONS.iter().find(|it| it.0 == button).map(|it| it.1);
        let mut changes = Vec::new();
        while let Some(event) = self.system.as_mut().and_then(Gilrs::next_event) {
            match event.event {
                EventType::ButtonPressed(button, _) => changes.extend(ours(button).zip(Some(true))),
                EventType::ButtonReleased(button, _) => {
                    changes.extend(ours(button).zip(Some(false)))
                }
                EventType::AxisChanged(Stick::LeftStickX, at, _) => {
                    changes.extend(self.across.tilt(at))
                }
                EventType::AxisChanged(Stick::LeftStickY, at, _) => {
                    changes.extend(self.down.tilt(-at))
                }
                EventType::Disconnected => changes.extend(BUTTONS.map(|it| (it.1, false))),
                _ => {}
            }
        }
        changes
    }
}
