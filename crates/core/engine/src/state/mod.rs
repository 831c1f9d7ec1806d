//! All that decides what a running game does next. Each part has the rules that concern it alone,
//! and those that span parts are in `run`.
//!
//! The fields, in their order and under their `serde` names, are the format of a [save](crate::save).

mod clock;
mod console;
mod keyboard;
mod memory;
mod menu;
mod object;
mod random;
mod scripts;
mod slots;
mod speaker;
mod stage;
mod wait;

pub(crate) use clock::{Clock, TICKS_PER_BEAT};
pub(crate) use console::{Console, Trace, TypedWord};
pub(crate) use keyboard::{Binding, Event, Keyboard, Mouse};
pub(crate) use memory::Memory;
pub(crate) use menu::{Menu, MenuBar};
pub(crate) use object::{Cycling, Edge, Motion, Object};
pub(crate) use random::Random;
pub(crate) use scripts::{Address, Call, Load, Phase, Scripts};
pub(crate) use slots::SlotList;
pub(crate) use speaker::{Playing, Speaker};
pub(crate) use stage::{Block, EGO, ObjectTable};
pub(crate) use wait::{Answer, Purpose, Wait};

use daventry_formats::Flag;
use daventry_loader::{MenuOpening, Profile};
use serde::{Deserialize, Serialize};

use crate::Outcome;
use crate::screen::Screen;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) memory: Memory,
    pub(crate) scripts: Scripts,
    pub(crate) stage: ObjectTable,
    pub(crate) screen: Screen,
    pub(crate) console: Console,
    pub(crate) keyboard: Keyboard,
    pub(crate) mouse: Mouse,
    pub(crate) menu: MenuBar,
    pub(crate) speaker: Speaker,
    pub(crate) clock: Clock,
    pub(crate) random: Random,
    pub(crate) trace: Trace,
    /// What the game stands still for.
    pub(crate) wait: Option<Wait>,
    pub(crate) outcome: Outcome,
}

impl State {
    /// Whether `shake.screen` has the screen out of its place.
    pub(crate) fn is_shaken(&self) -> bool {
        self.wait.as_ref().is_some_and(Wait::displaces_screen) && !self.screen.text_mode
    }

    /// Whether the interpreter itself would open the menu now, with no `menu.input`.
    pub(crate) fn opens_menu(&self, profile: &Profile) -> bool {
        let is_allowed = match profile.menu_opening {
            MenuOpening::ByScript => false,
            MenuOpening::WhenAllowed => self.memory[Flag::MENU_ALLOWED],
            MenuOpening::Always => true,
        };
        let has_menu = self.menu.submitted && !self.menu.menus.is_empty();
        is_allowed && has_menu && !self.menu.held_back && !self.screen.text_mode
    }
}
