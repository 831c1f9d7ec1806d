//! Where a key or a command goes.

use std::error::Error;

use daventry_engine::{Input, Key};

use super::panels::PanelKind;
use super::time::Flow;
use super::{Command, Event, Session, capture};
use crate::history::Landmark;
use crate::settings::{Scope, Setting};

/// Keys that a game does not read are dropped past this many, as its own queue would drop them.
const LONGEST_OUTBOX: usize = 512;

impl Session {
    /// A key that the PC had, the mouse's place on the 320x200 screen, or one of its buttons.
    pub fn input(&mut self, input: Input) {
        match input {
            Input::Press(key) => self.press(key),
            Input::Release(key) if key.direction().is_some() && self.time.flow == Flow::Live => {
                self.queue(input);
            }
            Input::Pointer { x, y } => self.point(x, y),
            Input::Button { button, down } => self.button(button, down),
            _ => {}
        }
    }

    /// Whether a held arrow key should repeat. In play it would stop ego.
    pub fn arrows_repeat(&self) -> bool {
        !self.panels.is_empty() || self.time.flow == Flow::Paused
    }

    pub(super) fn press(&mut self, key: Key) {
        if !self.panels.is_empty() {
            return self.steer_panel(key.plain());
        }
        if self.time.flow == Flow::Paused {
            return self.steer_timeline(key.plain());
        }
        if key == Key::BACKSPACE && self.peril.is_over && self.machine().typed().is_empty() {
            return self.go_back_to_safety();
        }
        let was_live = self.time.flow == Flow::Live;
        self.take_over();
        if !was_live && (key == Key::ENTER || key == Key::character(b' ')) {
            return;
        }
        if key.direction().is_some() {
            self.click_walk = None;
            self.player.is_steered = false;
            self.queue(Input::Press(key));
        } else if !self.edit(key) {
            self.tap(key);
        }
    }

    pub(super) fn tap(&mut self, key: Key) {
        self.queue(Input::Press(key));
        self.queue(Input::Release(key));
    }

    fn queue(&mut self, input: Input) {
        if self.outbox.len() < LONGEST_OUTBOX {
            self.outbox.push_back(input);
        }
        self.empty_outbox();
    }

    pub(super) fn empty_outbox(&mut self) {
        while let Some(&input) = self.outbox.front()
            && (self.machine().has_room_for_key() || matches!(input, Input::Release(_)))
        {
            self.outbox.pop_front();
            self.send(input);
        }
    }

    pub(super) fn send(&mut self, input: Input) {
        if matches!(input, Input::Press(_) | Input::Button { down: true, .. }) {
            self.record.note_input();
            self.autosave.note_press(self.player.time);
        }
        self.player.input(input);
    }

    /// The setting reaches the game as input, so that history has it. A restored save may differ.
    pub(super) fn apply_sound_wait(&mut self) {
        let waits = self.settings.values.sound_wait && self.machine().game().profile.sound_blocks;
        if self.machine().waits_for_sounds() != waits {
            self.send(Input::WaitForSounds(waits));
        }
    }

    /// Whether the game has read all that it was given.
    pub(super) fn is_caught_up(&self) -> bool {
        self.outbox.is_empty() && !self.machine().has_unread_input()
    }

    pub fn command(&mut self, command: Command) {
        use Command::*;
        match command {
            _ if self.withheld.contains(&command) => {}
            Menu if !self.panels.is_empty() => self.close_panels(),
            Menu => self.open(PanelKind::Menu),
            Help if self.is_touch => self.toggle(PanelKind::Help),
            Help => self.toggle(PanelKind::Keys(Scope::AllGames)),
            Saves => self.toggle(PanelKind::Saves),
            Settings => self.toggle(PanelKind::Settings(Scope::AllGames)),
            Hints if self.allows(Setting::Hints) => self.next_hint(),
            CanIWin if self.allows(Setting::Hints) => self.ask(PanelKind::CanIWin),
            Map if self.allows(Setting::Map) => {
                self.map.read();
                self.toggle(PanelKind::Map);
            }
            Words if self.line().is_none() && self.offers(GameKeys) => {
                self.toggle(PanelKind::GameKeys)
            }
            GameKeys if self.allows(Setting::Buttons) => self.toggle(PanelKind::GameKeys),
            Words if self.allows(Setting::Completion) => self.toggle(PanelKind::Words),
            Scrollback if self.allows(Setting::Scrollback) => self.toggle(PanelKind::Scrollback),
            Hints | CanIWin | Map | Words | GameKeys | Scrollback => {}
            FullScreen => self.events.push(Event::FullScreen),
            Library => {
                self.close_panels();
                self.autosave();
                self.events.push(Event::Library);
            }
            Complete | Paste | CursorLeft | CursorRight | LineStart | LineEnd | EarlierLine
            | LaterLine => self.edit_by(command),
            _ => {
                self.close_panels();
                self.act_on_game(command);
            }
        }
        self.touch();
    }

    fn act_on_game(&mut self, command: Command) {
        match command {
            Command::QuickSave => self.quick_save(),
            Command::QuickLoad => self.quick_load(),
            Command::Rewind if self.allows(Setting::Rewind) => self.begin_rewind(),
            Command::FastForward => self.time.is_fast = true,
            Command::UndoCommand => self.undo(Landmark::Command, "There is no earlier command"),
            Command::UndoRoom => self.undo(Landmark::Room, "There is no earlier room"),
            Command::SafeMoment if self.allows(Setting::Rewind) => self.go_back_to_safety(),
            Command::Pause => self.toggle_pause(),
            Command::Xray if self.allows(Setting::Xray) => self.xray.next(),
            Command::Screenshot => {
                let image = self.monitor.show(self.player.machine());
                let file = capture::screenshot(image, self.settings.values.square_pixels);
                self.hand_over_capture("png", Some(file));
            }
            Command::Clip => {
                let file = self.player.history_mut().map(|it| capture::clip(it, &mut self.monitor));
                self.hand_over_capture("gif", file);
            }
            Command::Recording => {
                self.hand_over_capture("play", self.player.recording().map(|it| Ok(it.into())));
            }
            Command::WalkToPointer if self.allows(Setting::Mouse) => self.walk_to_pointer(),
            _ => {}
        }
    }

    fn hand_over_capture(
        &mut self,
        extension: &str,
        file: Option<Result<Vec<u8>, Box<dyn Error>>>,
    ) {
        match file {
            Some(Ok(data)) => self.hand_over(extension, data),
            Some(Err(error)) => self.notice(format!("Nothing was captured: {error}")),
            None => {}
        }
    }

    /// The key of a command is up again. Only rewinding and fast-forward mind.
    pub fn let_go(&mut self, command: Command) {
        match command {
            Command::Rewind => self.end_rewind(),
            Command::FastForward => self.time.is_fast = false,
            _ => return,
        }
        self.touch();
    }
}
