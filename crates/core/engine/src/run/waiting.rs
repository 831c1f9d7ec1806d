//! Passing time and keys to whatever the game is waiting for.

use daventry_graphics::Rect;

use super::Run;
use crate::Key;
use crate::state::{Event, State, Wait};

const SKIP_KEYS: [Key; 3] = [Key::ENTER, Key::ESCAPE, Key::character(b' ')];

impl Run<'_> {
    pub(super) fn serve_wait(&mut self) {
        match &mut self.state.wait {
            None => return self.serve_hold(),
            // Keys wait for the next cycle.
            Some(Wait::Shake { ticks_left }) => {
                *ticks_left = ticks_left.saturating_sub(1);
                if *ticks_left == 0 {
                    self.state.wait = None;
                }
                return self.state.screen.touch();
            }
            Some(Wait::Message { purpose, ticks_left: Some(ticks_left) }) => {
                *ticks_left = ticks_left.saturating_sub(1);
                if let (0, purpose) = (*ticks_left, *purpose) {
                    return self.answer_message(purpose, true, None);
                }
            }
            Some(_) => {}
        }
        while self.state.wait.is_some()
            && let Some(event) = self.state.keyboard.next_event()
        {
            self.deliver(event);
        }
    }

    /// Whether the game stands still with nothing to show for it: for text to be read, or because
    /// its machine's processor is busy making a sound.
    #[inline]
    pub(super) fn is_held(&self) -> bool {
        let speaker = &self.state.speaker;
        self.state.clock.reading > 0
            || (speaker.is_waited_for
                && speaker.playing.is_some()
                && self.game.profile.sound_blocks)
    }

    /// A key ends a hold. Enter, Escape and Space on an empty line do no more than that, and all
    /// other keys go on to the game.
    fn serve_hold(&mut self) {
        self.state.clock.reading = self.state.clock.reading.saturating_sub(1);
        let loses_keys = self.game.profile.holds_lose_keys;
        while self.is_held() {
            let State { keyboard, console, clock, .. } = &mut *self.state;
            let queue = &mut keyboard.queue;
            let first_key = queue.iter().enumerate().find_map(|(index, event)| match event {
                Event::Key { key } => Some((index, key.plain())),
                Event::Walk { .. } | Event::Controller { .. } => None,
            });
            if loses_keys {
                queue.drain(..first_key.map_or(queue.len(), |(index, _)| index + 1));
            }
            let Some((index, key)) = first_key else { return };
            if !loses_keys && console.line.is_empty() && SKIP_KEYS.contains(&key) {
                queue.remove(index);
            }
            if std::mem::take(&mut clock.reading) == 0 {
                self.stop_sound();
            }
        }
    }

    #[inline(never)]
    fn deliver(&mut self, event: Event) {
        let Some(wait) = &self.state.wait else { return };
        let event =
            if let Event::Key { key } = event { Event::Key { key: key.plain() } } else { event };
        match (wait, event) {
            (&Wait::Message { purpose, ticks_left }, Event::Key { key }) => {
                self.answer_message(purpose, ticks_left.is_some(), Some(key));
            }
            (Wait::Prompt { .. }, Event::Key { key }) => self.edit_answer(key),
            (Wait::Menu, _) => self.steer_menu(event),
            (&Wait::Inventory { selected }, _) => self.steer_inventory(selected, event),
            (Wait::Slots { .. }, _) => self.steer_slots(event),
            (Wait::PriorityScreen, _) => {
                self.state.wait = None;
                self.state.screen.reveal(Rect::PICTURE);
            }
            (Wait::TraceStep, Event::Key { key }) => self.step_trace(key),
            (
                Wait::Message { .. } | Wait::Prompt { .. } | Wait::Shake { .. } | Wait::TraceStep,
                _,
            ) => {}
        }
    }
}
