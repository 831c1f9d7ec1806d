//! Gamepads, all taken as one. They may be plugged in at any time.

#[cfg_attr(target_os = "linux", path = "evdev.rs")]
#[cfg_attr(not(target_os = "linux"), path = "gilrs.rs")]
mod system;

use daventry_player::PadButton;
pub(crate) use system::Gamepads;

/// A button going down or up.
type Change = (PadButton, bool);

/// One axis of a stick or a hat, as two buttons.
struct Axis {
    /// For the negative end, and the positive.
    ends: [PadButton; 2],
    pushed: Option<PadButton>,
}

impl Axis {
    const ACROSS: Self = Self { ends: [PadButton::Left, PadButton::Right], pushed: None };
    const DOWN: Self = Self { ends: [PadButton::Up, PadButton::Down], pushed: None };

    /// From -1 to 1. It lets go nearer the middle than it presses, so that a stick does not chatter.
    fn tilt(&mut self, position: f32) -> impl Iterator<Item = Change> + use<> {
        let end = self.ends[usize::from(position > 0.0)];
        let threshold = if self.pushed == Some(end) { 0.35 } else { 0.5 };
        let now = (position.abs() > threshold).then_some(end);
        let before = std::mem::replace(&mut self.pushed, now);
        let changes = before.map(|it| (it, false)).into_iter().chain(now.map(|it| (it, true)));
        changes.filter(move |_| before != now)
    }
}

#[cfg(test)]
mod tests {
    use PadButton::{Left, Right};

    use super::*;

    #[test]
    fn a_trembling_stick_presses_once() {
        let mut axis = Axis::ACROSS;
        let positions = [0.1, 0.45, 0.55, 0.45, 0.6, -1.0, -0.2];
        let changes: Vec<_> = positions.into_iter().flat_map(|at| axis.tilt(at)).collect();
        assert_eq!(changes, [(Right, true), (Right, false), (Left, true), (Left, false)]);
    }
}
