//! What assists and tools may see of a running game. Nothing here changes it.

use daventry_formats::{Direction, Kind};
use daventry_graphics::{Bands, Priority, Rect, Screens};

use crate::formatter::Formatter;
use crate::state::{Answer, Wait};
use crate::text::{COLUMNS, Caret, Colours};
use crate::{Key, Machine};

/// What the next key goes to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum InputFocus {
    /// The game's logics, and the input line if it is shown.
    Game,
    /// A window that Enter closes. A timed one also closes by itself.
    Message {
        timed: bool,
    },
    /// A window whose Enter quits, restarts or restores, and whose Escape does not.
    Confirmation,
    /// `get.string`, whose answer goes to this string.
    String(u8),
    /// `get.num`, whose answer goes to this variable.
    Number(daventry_formats::Var),
    SaveName,
    Menu,
    Inventory,
    Slots,
    /// The priority screen or the trace window, which a key moves on from.
    AnyKey,
    /// The screen shakes, and keys wait.
    Nothing,
}

/// A place on the screen where typed text goes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Field {
    /// The text cell of its first character. In a game that runs from right to left, so do columns.
    pub row: u8,
    pub column: u8,
    /// How many characters it takes.
    pub limit: usize,
    /// In the game's code page.
    pub text: Vec<u8>,
    pub ink: u8,
    pub paper: u8,
}

/// An object on the screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ObjectView {
    pub number: u8,
    /// The left end of its baseline.
    pub x: i16,
    pub y: i16,
    pub width: u8,
    pub height: u8,
    pub view: u8,
    pub loop_number: u8,
    pub cel: u8,
    pub priority: Priority,
    pub direction: Direction,
}

impl Machine {
    pub fn input_focus(&self) -> InputFocus {
        use crate::state::Purpose::{Quit, Restart, Restore};
        match &self.state.wait {
            None => InputFocus::Game,
            Some(Wait::Message { purpose: Quit | Restart | Restore { .. }, .. }) => {
                InputFocus::Confirmation
            }
            Some(Wait::Message { ticks_left, .. }) => {
                InputFocus::Message { timed: ticks_left.is_some() }
            }
            Some(Wait::Prompt { answer: Answer::String { slot }, .. }) => InputFocus::String(*slot),
            Some(Wait::Prompt { answer: Answer::Number { var }, .. }) => InputFocus::Number(*var),
            Some(Wait::Prompt { answer: Answer::SaveName { .. }, .. }) => InputFocus::SaveName,
            Some(Wait::Menu) => InputFocus::Menu,
            Some(Wait::Inventory { .. }) => InputFocus::Inventory,
            Some(Wait::Slots { .. }) => InputFocus::Slots,
            Some(Wait::PriorityScreen | Wait::TraceStep) => InputFocus::AnyKey,
            Some(Wait::Shake { .. }) => InputFocus::Nothing,
        }
    }

    /// Whether the input line is shown. Keys reach it only while the input focus is the game's.
    pub fn takes_commands(&self) -> bool {
        self.state.console.input_shown
    }

    /// The input line, if it is shown.
    pub fn input_line(&self) -> Option<Field> {
        let (prepared, state) = (&*self.prepared, &self.state);
        if !state.console.input_shown {
            return None;
        }
        let prompt_length = Formatter { prepared, state }.prompt().text.len().min(COLUMNS.into());
        let Caret { row, column, .. } = Caret::at(state.console.input_row, 0).after(prompt_length);
        let Colours { ink, paper } = state.text_colours();
        let limit = state.input_limit(prompt_length, &prepared.game.profile);
        Some(Field { row, column, limit, text: state.console.line.to_vec(), ink, paper })
    }

    /// Where typed keys go now: to a prompt, or else to the input line.
    pub fn field(&self) -> Option<Field> {
        match self.state.wait {
            Some(Wait::Prompt { answer, row, column, limit, ref text }) => {
                let Colours { ink, paper } = self.state.answer_colours(answer);
                Some(Field { row, column, limit: limit.into(), text: text.to_vec(), ink, paper })
            }
            Some(_) => None,
            None => self.input_line(),
        }
    }

    /// What is on the input line, in the game's code page.
    pub fn typed(&self) -> &[u8] {
        &self.state.console.line
    }

    /// The direction key that the game takes to be down.
    pub fn held_key(&self) -> Option<Key> {
        self.state.keyboard.held
    }

    /// The part of the screen that a window or a menu covers, in AGI's wide pixels.
    pub fn window(&self) -> Option<Rect> {
        self.state.console.window
    }

    /// Whether a text screen is up in place of the picture.
    pub fn shows_text_screen(&self) -> bool {
        self.state.screen.text_mode
    }

    /// The row of the 320x200 screen at which the picture begins.
    pub fn picture_top(&self) -> u16 {
        8 * u16::from(self.state.screen.picture_row)
    }

    /// The room's two screens, with what `add.to.pic` drew but without the objects.
    pub fn scenery(&self) -> &Screens {
        &self.state.screen.scene.scenery
    }

    pub fn bands(&self) -> Bands {
        self.state.stage.bands()
    }

    /// The objects that are on the screen.
    pub fn objects(&self) -> impl Iterator<Item = ObjectView> {
        let numbered = (0..=u8::MAX).zip(&self.state.stage.objects);
        numbered.filter(|(_, object)| object.is_shown()).map(|(number, object)| ObjectView {
            number,
            x: object.x,
            y: object.y,
            width: object.width,
            height: object.height,
            view: object.view,
            loop_number: object.loop_number,
            cel: object.cel,
            priority: object.priority,
            direction: object.direction,
        })
    }

    pub fn vars(&self) -> &[u8; 256] {
        &self.state.memory.vars
    }

    pub fn flags(&self) -> &[bool; 256] {
        &self.state.memory.flags
    }

    /// The room of each item.
    pub fn item_rooms(&self) -> &[u8] {
        &self.state.memory.items
    }

    /// In the game's code page.
    pub fn string(&self, slot: u8) -> &[u8] {
        self.state.memory.string(slot)
    }

    /// The logics in mid-run, outermost first, each with the offset at which it goes on.
    pub fn calls(&self) -> impl Iterator<Item = (u8, u16)> {
        self.state.scripts.calls.iter().map(|call| (call.place.logic, call.place.offset))
    }

    /// The offset at which a call of a logic begins.
    pub fn scan_start(&self, logic: u8) -> u16 {
        self.state.scripts.scan_start(logic)
    }

    /// Logic 0 and those that the room has loaded. A logic may also be called without loading.
    pub fn loaded_logics(&self) -> impl Iterator<Item = u8> {
        let loads = self.state.scripts.loads.iter().filter(|load| load.id.kind == Kind::Logic);
        std::iter::once(0).chain(loads.map(|load| load.id.number).filter(|&number| number != 0))
    }

    /// The keys that `set.key` mapped, each with its controller.
    pub fn mapped_keys(&self) -> impl Iterator<Item = (Key, u8)> {
        let bindings = self.state.keyboard.all_bindings(&self.game().profile);
        bindings.map(|binding| (binding.key, binding.controller))
    }

    /// The enabled items of the menus: which menu, which row, the text and the controller.
    pub fn menu_items(&self) -> impl Iterator<Item = (u8, u8, &[u8], u8)> {
        (0..).zip(self.state.menu.menus.iter()).flat_map(|(index, menu)| {
            let enabled = (0..).zip(&menu.items).filter(|(_, item)| item.enabled);
            enabled.map(move |(row, item)| (index, row, &item.text[..], item.controller))
        })
    }
}
