//! What the mouse does: walk, choose, read on, or whatever a game made for it says.

use daventry_engine::{Button, Input, InputFocus, Key};
use daventry_formats::picture::HEIGHT;

use super::click_walk::ClickWalk;
use super::time::Flow;
use super::{Command, Session};

const MENU_BAR_HEIGHT: u16 = 8;
/// A click within this many of the picture's pixels of ego is on it.
const NEAR_EGO: i16 = 4;
/// A click this near to the top or the bottom may ask to leave the room, and is taken as it is.
const NEAR_EDGE: u16 = 4;

#[derive(Default)]
pub(super) struct Mouse {
    at: (u16, u16),
    /// It waits until the game has read earlier keys, since it starts from where those end.
    pub(super) pending: Option<PendingMove>,
}

#[derive(Clone, Copy)]
pub(super) struct PendingMove {
    at: (u16, u16),
    clicks: bool,
}

impl Session {
    fn game_has_mouse(&self) -> bool {
        self.machine().game().extensions.mouse
    }

    pub(super) fn point(&mut self, x: u16, y: u16) {
        let has_moved = std::mem::replace(&mut self.mouse.at, (x, y)) != (x, y);
        if !has_moved || self.time.flow != Flow::Live || !self.panels.is_empty() {
            return;
        }
        if self.game_has_mouse() {
            self.send(Input::Pointer { x, y });
        }
        if self.settings.values.mouse && !self.mouse.pending.is_some_and(|pending| pending.clicks) {
            self.mouse.pending = Some(PendingMove { at: (x, y), clicks: false });
        }
    }

    pub(super) fn button(&mut self, button: Button, down: bool) {
        let was_live = self.time.flow == Flow::Live;
        if down && self.panels.is_empty() {
            self.take_over();
        } else if down || !was_live {
            return;
        }
        let is_playing = self.machine().input_focus() == InputFocus::Game;
        let assists = self.settings.values.mouse;
        let (x, y) = self.mouse.at;
        if self.game_has_mouse() && (is_playing || !assists || !down) {
            if down {
                // It may have moved while time stood still.
                self.send(Input::Pointer { x, y });
            }
            return self.send(Input::Button { button, down });
        }
        match button {
            _ if !down || !assists => {}
            Button::Left if is_playing => self.click_in_game(),
            // The click that plays on does not also close what was being read.
            _ if !was_live => {}
            Button::Left => self.mouse.pending = Some(PendingMove { at: (x, y), clicks: true }),
            Button::Right if !is_playing => self.tap(Key::ESCAPE.untyped()),
            Button::Right if self.line().is_some() && self.offers(Command::Words) => {
                self.command(Command::Words);
            }
            Button::Right if self.offers(Command::GameKeys) => self.command(Command::GameKeys),
            _ => {}
        }
    }

    fn click_in_game(&mut self) {
        let machine = self.machine();
        let is_on_bar = self.mouse.at.1 < MENU_BAR_HEIGHT.min(machine.picture_top());
        let has_menu = machine.menu_items().next().is_some() && machine.escape_may_open_menu();
        if is_on_bar && has_menu && !machine.shows_text_screen() {
            self.tap(Key::ESCAPE.untyped());
            self.mouse.pending = Some(PendingMove { at: self.mouse.at, clicks: false });
        } else if let Some(enter) = self.enter_button().filter(|_| self.points_at_ego()) {
            self.push_button(enter);
        } else if machine.player_steers() {
            // The status line and the input line are no part of the room.
            if (0..HEIGHT as u16).contains(&self.mouse.at.1.wrapping_sub(machine.picture_top())) {
                self.walk_to_pointer();
            }
        } else if machine.typed().is_empty() {
            // Title screens and cut scenes wait for a key.
            self.tap(Key::ENTER);
        }
    }

    /// Where ego is a cursor, one click brings it to a thing and the next presses Enter there.
    fn points_at_ego(&self) -> bool {
        let machine = self.machine();
        let Some(ego) = machine.objects().find(|object| object.number == 0) else { return false };
        let (x, y) =
            (self.mouse.at.0 as i16 / 2, self.mouse.at.1 as i16 - machine.picture_top() as i16);
        let is_walking = self.click_walk.as_ref().is_some_and(ClickWalk::is_walking);
        (ego.x - NEAR_EGO..ego.x + i16::from(ego.width) + NEAR_EGO).contains(&x)
            && (ego.y - i16::from(ego.height) - NEAR_EGO..=ego.y + NEAR_EGO).contains(&y)
            && !is_walking
    }

    /// A person's feet go to the pointer, but a cursor's middle. A cursor lies over all the scenery.
    fn baseline_for_pointer(&self) -> (u16, u16) {
        let (machine, (x, y)) = (self.machine(), self.mouse.at);
        let ego = machine.objects().find(|object| object.number == 0);
        let cursor = ego.filter(|ego| ego.priority > machine.bands().priority_at(ego.y));
        let top = machine.picture_top();
        let inside = top + NEAR_EDGE..top + HEIGHT as u16 - NEAR_EDGE;
        match cursor {
            Some(cursor) if self.enter_button().is_some() && inside.contains(&y) => {
                (x, (y + u16::from(cursor.height / 2)).min(inside.end - 1))
            }
            _ => (x, y),
        }
    }

    pub(super) fn walk_to_pointer(&mut self) {
        self.take_over();
        if self.machine().player_steers() {
            // An earlier walk's key must be up, or pressing it again would do nothing.
            self.machine().held_key().into_iter().for_each(|key| self.send(Input::Release(key)));
            let walk = ClickWalk::new(
                self.machine(),
                self.baseline_for_pointer(),
                self.click_walk.as_ref(),
            );
            self.click_walk = Some(walk);
        }
    }

    pub(super) fn resolve_mouse(&mut self) {
        let Some(pending) = self.mouse.pending.filter(|_| self.is_caught_up()) else { return };
        if self.machine().is_about_to_open_menu() {
            return;
        }
        self.mouse.pending = None;
        let keys = self.machine().pointer_keys(pending.at.0, pending.at.1);
        let click = keys.click.filter(|_| pending.clicks);
        keys.hover.into_iter().chain(click).for_each(|key| self.tap(key.untyped()));
    }
}
