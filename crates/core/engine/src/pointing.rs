//! The mouse in the interpreter's own menus and dialogs, which know only keys.

use crate::direction::WritingDirection;
use crate::run::{keys_to_inventory, keys_to_item};
use crate::state::{Purpose, Wait};
use crate::{Key, Machine};

/// What the keys of a mouse would be, for a place on the screen.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct PointerKeys {
    /// These move the highlight there.
    pub hover: Vec<Key>,
    /// After those, this is the click.
    pub click: Option<Key>,
}

/// Something that can be chosen in the open menu, inventory or list of saves.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DialogItem {
    pub text: String,
    /// It is the title of a menu, and not one of its items.
    pub is_title: bool,
    pub is_highlighted: bool,
    pub keys: PointerKeys,
}

impl PointerKeys {
    pub(crate) fn click(key: Key) -> Self {
        Self { hover: Vec::new(), click: Some(key) }
    }

    fn facing(mut self, direction: WritingDirection<'_>) -> Self {
        self.hover.iter_mut().for_each(|key| *key = direction.key(*key));
        self
    }

    /// From one row of a list that wraps round to another, the shorter way, and then Enter.
    pub(crate) fn row(from: usize, to: usize, count: usize) -> Self {
        let down = (to + count - from.min(count)) % count;
        let (key, times) =
            if 2 * down <= count { (Key::DOWN, down) } else { (Key::UP, count - down) };
        Self { hover: vec![key; times], click: Some(Key::ENTER) }
    }
}

impl Machine {
    /// For a pixel of the 320x200 screen. With no dialog open, there are no keys.
    pub fn pointer_keys(&self, x: u16, y: u16) -> PointerKeys {
        let (row, column) = ((y / 8).min(255) as u8, (x / 8).min(255) as u8);
        let direction = WritingDirection(self.game());
        let column = direction.left_of(column, 1);
        let window = self.state.console.window.unwrap_or_default();
        let is_inside = (window.left..window.right).contains(&((x / 2) as i16))
            && (window.top..window.bottom).contains(&(y as i16));
        let either = |yes| PointerKeys::click(if yes { Key::ENTER } else { Key::ESCAPE });
        let keys = match &self.state.wait {
            // These two name Enter first, and Escape below it.
            Some(Wait::Message { purpose: Purpose::Quit | Purpose::Restart, .. }) => {
                either(is_inside && (y as i16) < window.top.midpoint(window.bottom))
            }
            Some(Wait::Message { purpose: Purpose::Restore { .. }, .. }) => either(is_inside),
            Some(Wait::Prompt { answer: crate::state::Answer::SaveName { .. }, .. }) => {
                either(is_inside)
            }
            Some(Wait::Message { .. } | Wait::PriorityScreen | Wait::TraceStep) => either(true),
            Some(Wait::Menu) => self.state.menu.pointer_keys(row, column, is_inside),
            Some(Wait::Inventory { selected: Some(selected) }) => {
                let count = (0..=u8::MAX).filter(|&item| self.carries(item)).count();
                keys_to_inventory(*selected, count, row, column)
            }
            Some(Wait::Slots(list)) if is_inside => {
                list.pointer_keys(i16::from(row) - window.top.div_euclid(8) - 1)
            }
            Some(Wait::Slots { .. } | Wait::Inventory { .. }) => either(false),
            Some(Wait::Prompt { .. } | Wait::Shake { .. }) | None => PointerKeys::default(),
        };
        keys.facing(direction)
    }

    /// The arrow that goes on to the next menu or column of items, and the one that goes back.
    pub fn sideways_keys(&self) -> [Key; 2] {
        [Key::RIGHT, Key::LEFT].map(|key| WritingDirection(self.game()).key(key))
    }

    /// For a front end that offers them as buttons of its own. Disabled items are left out.
    pub fn dialog_items(&self) -> Vec<DialogItem> {
        let decode = |text: &[u8]| self.game().code_page.decode(text).trim().to_owned();
        let mut items = Vec::new();
        let mut add = |text, is_title, is_highlighted, keys: PointerKeys| {
            let keys = keys.facing(WritingDirection(self.game()));
            items.push(DialogItem { text, is_title, is_highlighted, keys });
        };
        match &self.state.wait {
            Some(Wait::Menu) => {
                let bar = &self.state.menu;
                for (to, menu) in bar.menus.iter().enumerate().filter(|it| !it.1.items.is_empty()) {
                    add(
                        decode(&menu.title),
                        true,
                        to == usize::from(bar.current),
                        bar.keys_to_title(to),
                    );
                }
                let Some(menu) = bar.current_menu() else { return Vec::new() };
                let from = usize::from(menu.current);
                for (to, item) in menu.items.iter().enumerate().filter(|it| it.1.enabled) {
                    add(
                        decode(&item.text),
                        false,
                        to == from,
                        PointerKeys::row(from, to, menu.items.len()),
                    );
                }
            }
            Some(Wait::Inventory { selected: Some(selected) }) => {
                let (from, all) =
                    (usize::from(*selected), (0..=u8::MAX).zip(&self.game().inventory.items));
                for (to, (_, item)) in all.filter(|&(number, _)| self.carries(number)).enumerate() {
                    add(decode(&item.name), false, to == from, keys_to_item(from, to));
                }
            }
            Some(Wait::Slots(list)) => {
                let from = usize::from(list.selected);
                for (to, slot) in list.slots.iter().enumerate() {
                    let keys = PointerKeys::row(from, to, list.slots.len());
                    add(format!("{}. {}", slot.number, slot.name), false, to == from, keys);
                }
            }
            _ => {}
        }
        items
    }

    /// Whether `menu.input` has asked for the menu, which opens with the next cycle.
    pub fn is_about_to_open_menu(&self) -> bool {
        self.state.menu.requested && !self.state.menu.held_back && self.state.wait.is_none()
    }

    /// Whether Escape is mapped, as games do for their menu, or the interpreter opens it itself.
    pub fn escape_may_open_menu(&self) -> bool {
        self.state.keyboard.binds(Key::ESCAPE) || self.state.opens_menu(&self.game().profile)
    }

    /// What is highlighted in the open menu, inventory or list of saves, in words.
    pub fn highlighted(&self) -> Option<String> {
        let decode = |text: &[u8]| self.game().code_page.decode(text).trim().to_owned();
        match self.state.wait.as_ref()? {
            Wait::Menu => {
                let (menu, item) =
                    (self.state.menu.current_menu()?, self.state.menu.current_item()?);
                let state = if item.enabled { "" } else { " (unavailable)" };
                Some(format!("{}: {}{state}", decode(&menu.title), decode(&item.text)))
            }
            Wait::Inventory { selected } => {
                let items = (0..=u8::MAX).zip(&self.game().inventory.items);
                let mut carried = items.filter(|&(number, _)| self.carries(number));
                Some(decode(&carried.nth(usize::from((*selected)?))?.1.name))
            }
            Wait::Slots(list) => {
                list.current().map(|slot| format!("{}. {}", slot.number, slot.name))
            }
            _ => None,
        }
    }
}
