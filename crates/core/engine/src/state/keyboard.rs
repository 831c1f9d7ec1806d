use arrayvec::ArrayVec;
use daventry_formats::Direction;
use daventry_loader::Profile;
use serde::{Deserialize, Serialize};

use crate::Key;

/// The original's ring of 20 holds this many. Further keys are lost.
const QUEUE_LENGTH: usize = 19;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "is", rename_all = "lowercase")]
pub(crate) enum Event {
    Key {
        key: Key,
    },
    #[serde(rename = "direction")]
    Walk {
        #[serde(with = "crate::save::direction")]
        direction: Direction,
    },
    Controller {
        number: u8,
    },
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Binding {
    pub(crate) key: Key,
    pub(crate) controller: u8,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Keyboard {
    pub(crate) queue: ArrayVec<Event, QUEUE_LENGTH>,
    pub(crate) bindings: Vec<Binding>,
    /// The controllers that went off in this cycle.
    pub(crate) controllers: ArrayVec<u8, QUEUE_LENGTH>,
    /// The direction key that is down.
    pub(crate) held: Option<Key>,
    /// Set by `hold.key`: letting go of that key stops ego.
    #[serde(rename = "release stops")]
    pub(crate) release_stops: bool,
}

impl Keyboard {
    pub(crate) fn press(&mut self, key: Key) {
        match key.direction() {
            Some(_) if self.held == Some(key) => {}
            Some(direction) => {
                self.held = Some(key);
                self.send(Event::Walk { direction });
            }
            None => self.send(Event::Key { key }),
        }
    }

    pub(crate) fn release(&mut self, key: Key) {
        if self.held.take_if(|held| *held == key).is_some() && self.release_stops {
            self.send(Event::Walk { direction: Direction::Still });
        }
    }

    pub(crate) fn send(&mut self, event: Event) {
        if !self.queue.is_full() {
            self.queue.push(event);
        }
    }

    pub(crate) fn next_event(&mut self) -> Option<Event> {
        self.queue.pop_at(0)
    }

    pub(crate) fn binds(&self, key: Key) -> bool {
        self.bindings.iter().any(|binding| binding.key == key)
    }

    /// The game's own bindings, then the PC's keys for those that its machine spelt another way.
    pub(crate) fn all_bindings(&self, profile: &Profile) -> impl Iterator<Item = Binding> {
        let foreign = if profile.has_coco_keys { &self.bindings[..] } else { &[] };
        let translated = foreign.iter().filter_map(|&Binding { key, controller }| {
            Some(Binding { key: key.for_coco_key()?, controller })
        });
        self.bindings.iter().copied().chain(translated)
    }

    /// A key mapped twice keeps its first controller.
    pub(crate) fn controller_of(&self, key: Key, profile: &Profile) -> Option<u8> {
        let binding = self.all_bindings(profile).find(|binding| binding.key == key.plain())?;
        Some(binding.controller)
    }
}

/// The mouse as AGI Mouse reports it. Buttons count from 1, and 0 is none.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Mouse {
    /// In AGI's wide pixels.
    pub(crate) x: u8,
    /// From the top of the screen, not of the picture.
    pub(crate) y: u8,
    pub(crate) held: u8,
    /// A press that the game has not seen yet, so that a quick click is not lost between cycles.
    pub(crate) clicked: u8,
}
