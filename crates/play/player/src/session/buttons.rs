//! The game's keys and dialogs, as buttons for a mouse, a finger or a gamepad.

use daventry_assist::menus::item_name;
use daventry_engine::{InputFocus, Key, Machine};

use super::Session;
use super::actions::Action;
use super::game_keys::{GameKey, Listener, caption};
use super::panels::Rows;

/// The game is asked this often, in frames, which keys it listens for.
const LISTEN_EVERY: u32 = 15;
/// Characters are tried again this often, even if the game seems to do the same.
const TRY_EVERY: u32 = 120;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ButtonKind {
    /// A key that the story listens for.
    Story,
    /// A key for saving, help, speed and the like.
    Housekeeping,
    /// The title of one of the game's menus, while they are open.
    Title,
    /// In the open menu, inventory or list of saves, or an answer to a question.
    Item,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GameButton {
    /// Its name in the game's menus, or else its key.
    pub text: String,
    /// Its key, if that is not its text.
    pub key: String,
    pub kind: ButtonKind,
    pub is_highlighted: bool,
    presses: Vec<Key>,
}

impl GameButton {
    fn item(text: &str, presses: Vec<Key>) -> Self {
        let (text, key) = (text.into(), String::new());
        Self { text, key, kind: ButtonKind::Item, is_highlighted: false, presses }
    }

    fn of_key(GameKey { key, name, is_for_story }: GameKey) -> Self {
        let kind = if is_for_story { ButtonKind::Story } else { ButtonKind::Housekeeping };
        let (text, caption) = match name {
            Some(name) => (name, caption(key)),
            None => (caption(key), String::new()),
        };
        Self { text, key: caption, kind, is_highlighted: false, presses: vec![key] }
    }
}

#[derive(Default)]
pub(super) struct Buttons {
    listener: Listener,
    all: Vec<GameButton>,
    frames: u32,
    /// What had the input focus when they were made, and the screen of that time.
    made_for: Option<(InputFocus, u64)>,
}

fn of_dialog(machine: &Machine) -> Vec<GameButton> {
    let input_focus = machine.input_focus();
    let mut buttons = Vec::new();
    for item in machine.dialog_items() {
        let text = if input_focus == InputFocus::Menu { item_name(&item.text) } else { &item.text };
        // A row of dashes only parts the others.
        if text.contains(char::is_alphanumeric) {
            let presses = item.keys.hover.into_iter().chain(item.keys.click).collect();
            let kind = if item.is_title { ButtonKind::Title } else { ButtonKind::Item };
            let is_highlighted = item.is_highlighted;
            buttons.push(GameButton { kind, is_highlighted, ..GameButton::item(text, presses) });
        }
    }
    if input_focus == InputFocus::Confirmation {
        buttons.push(GameButton::item("Yes", vec![Key::ENTER]));
    }
    if !buttons.is_empty() {
        buttons.push(GameButton::item("Cancel", vec![Key::ESCAPE]));
    }
    buttons
}

impl Buttons {
    /// The machine is at another moment.
    pub(super) fn forget(&mut self) {
        self.listener.forget_trials();
        self.made_for = None;
    }

    /// Counts a frame, and says whether the buttons have changed.
    fn follow(&mut self, machine: &Machine, is_moving: bool) -> bool {
        let now = (machine.input_focus(), machine.screen_version());
        self.frames += u32::from(is_moving);
        let is_due = |every| is_moving && self.frames.is_multiple_of(every);
        let is_same_input_focus =
            self.made_for.is_some_and(|(input_focus, _)| input_focus == now.0);
        if !is_same_input_focus || is_due(TRY_EVERY) {
            self.listener.forget_trials();
        }
        let buttons = match now.0 {
            // The first frames of a game are not kept waiting for its code to be read.
            InputFocus::Game if self.frames < LISTEN_EVERY && is_moving => return false,
            InputFocus::Game if is_same_input_focus && !is_due(LISTEN_EVERY) => return false,
            InputFocus::Game => {
                self.listener.keys(machine).into_iter().map(GameButton::of_key).collect()
            }
            _ if self.made_for == Some(now) => return false,
            _ => of_dialog(machine),
        };
        self.made_for = Some(now);
        std::mem::replace(&mut self.all, buttons) != self.all
    }
}

impl Session {
    /// The keys that the game listens for now, or what can be chosen in its open dialog.
    pub fn buttons(&self) -> &[GameButton] {
        if self.settings.values.buttons { &self.buttons.all } else { &[] }
    }

    pub fn push_button(&mut self, index: usize) {
        let Some(button) = self.buttons().get(index).cloned() else { return };
        // The way to an item starts from the highlight, which unread keys may yet move.
        let is_in_dialog = matches!(button.kind, ButtonKind::Title | ButtonKind::Item);
        if !is_in_dialog || self.is_caught_up() {
            self.close_panels();
            self.take_over();
            self.click_walk.take_if(|_| button.presses.iter().any(|it| it.direction().is_some()));
            button.presses.into_iter().for_each(|key| self.tap(key.untyped()));
        }
    }

    /// Whether a typed character would reach the game's logic, and not be lost on a message.
    pub fn listens_for(&self, key: Key) -> bool {
        let is_listed = |it: &GameButton| it.presses.iter().any(|&it| caption(it) == caption(key));
        let takes_any = || self.buttons().iter().any(|it| it.presses == [Key::ENTER]);
        self.machine().input_focus() == InputFocus::Game
            && (!self.settings.values.buttons
                || self.buttons().iter().any(is_listed)
                || takes_any())
    }

    /// The button for Enter, in a game that has it in place of a parser.
    pub(super) fn enter_button(&self) -> Option<usize> {
        let is_enter = |it: &GameButton| it.kind == ButtonKind::Story && it.presses == [Key::ENTER];
        self.buttons().iter().position(is_enter).filter(|_| self.line().is_none())
    }

    pub(super) fn follow_buttons(&mut self) {
        let is_steady =
            self.panels.is_empty() && self.time.rewound.is_none() && self.is_caught_up();
        let is_moving = self.is_moving();
        if self.settings.values.buttons
            && is_steady
            && self.buttons.follow(self.player.machine(), is_moving)
        {
            self.touch();
        }
    }

    pub(super) fn game_keys_panel(&self, rows: &mut Rows) -> String {
        for (index, button) in self.buttons().iter().enumerate() {
            rows.choice(&button.text, &button.key, Action::PushButton(index));
        }
        if self.buttons().is_empty() { "The game is not listening for any key." } else { "" }.into()
    }
}
