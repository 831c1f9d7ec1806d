//! A gamepad, or buttons on a touch screen. Ego walks while a direction is held.

use daventry_engine::{Input, InputFocus, Key, Machine};
use daventry_formats::Direction;

use super::Session;
use super::time::Flow;
use crate::settings::{Scope, Trigger};

/// In a list, a held direction repeats after this many frames, and then this often.
const REPEAT: (u32, u32) = (24, 5);

/// The four round buttons go by their places.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PadButton {
    Up,
    Down,
    Left,
    Right,
    South,
    East,
    West,
    North,
    LeftShoulder,
    RightShoulder,
    Select,
    Start,
}

#[derive(Default)]
pub(super) struct Pad {
    /// Up, down, left and right.
    held: [bool; 4],
    /// Ego has yet to be turned the way that is held.
    owes_turn: bool,
    /// The key that repeats, and for how many frames it has been held.
    repeating: Option<(Key, u32)>,
}

impl Pad {
    fn direction(&self) -> Direction {
        let [up, down, left, right] = self.held.map(i16::from);
        let mut all = (0..=8).map(Direction::from_number);
        all.find(|way| way.delta() == (right - left, down - up)).unwrap_or_default()
    }

    /// Counts a frame, and gives the key that repeats in it.
    pub(super) fn repeat(&mut self, is_in_list: bool) -> Option<Key> {
        let (key, frames) = self.repeating.take().filter(|_| is_in_list)?;
        self.repeating = Some((key, frames + 1));
        (frames + 1).checked_sub(REPEAT.0)?.is_multiple_of(REPEAT.1).then_some(key)
    }

    /// Adds the input that turns ego.
    pub(super) fn steer(&mut self, machine: &Machine, inputs: &mut Vec<Input>) {
        if !machine.is_between_cycles() || !std::mem::take(&mut self.owes_turn) {
            return;
        }
        daventry_drive::press(self.direction(), machine, &mut machine.held_key(), inputs);
    }
}

impl Session {
    pub fn pad(&mut self, button: PadButton, down: bool) {
        match button {
            PadButton::Up => self.hold_direction(0, Key::UP, down),
            PadButton::Down => self.hold_direction(1, Key::DOWN, down),
            PadButton::Left => self.hold_direction(2, Key::LEFT, down),
            PadButton::Right => self.hold_direction(3, Key::RIGHT, down),
            _ if down && self.learn(Trigger::Pad(button)) => {}
            _ => {
                if let Some(binding) = self.settings.binding(&Trigger::Pad(button), Scope::ThisGame)
                {
                    self.hold(binding, down);
                }
            }
        }
    }

    fn hold_direction(&mut self, index: usize, key: Key, down: bool) {
        if std::mem::replace(&mut self.pad.held[index], down) == down {
            return;
        }
        self.pad.repeating = (down && self.is_in_list()).then_some((key, 0));
        if self.pad.repeating.is_some() {
            self.tap_direction(key);
        } else if down || self.time.flow == Flow::Live {
            self.take_over();
            self.pad.owes_turn = true;
            self.click_walk.take_if(|_| down);
        }
    }

    pub(super) fn tap_direction(&mut self, key: Key) {
        self.input(Input::Press(key));
        self.input(Input::Release(key));
    }

    pub(super) fn is_in_list(&self) -> bool {
        self.arrows_repeat() || self.machine().input_focus() != InputFocus::Game
    }
}
