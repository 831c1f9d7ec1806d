use std::sync::Arc;

use daventry_formats::Direction;
use serde::{Deserialize, Serialize};

use crate::text::Line;
use crate::{Key, PointerKeys};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct MenuBar {
    /// Shared, because it rarely changes and snapshots should be cheap.
    #[serde(with = "crate::save::menus")]
    pub(crate) menus: Arc<Vec<Menu>>,
    pub(crate) current: u8,
    pub(crate) submitted: bool,
    /// `menu.input` has asked for it to open in the next cycle.
    pub(crate) requested: bool,
    /// By `allow.menu(0)`.
    #[serde(rename = "held back")]
    pub(crate) held_back: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Menu {
    pub(crate) title: Line,
    pub(crate) items: Vec<MenuItem>,
    /// Each menu remembers its own place.
    pub(crate) current: u8,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct MenuItem {
    pub(crate) text: Line,
    pub(crate) controller: u8,
    pub(crate) enabled: bool,
}

impl MenuBar {
    pub(crate) const ROW: u8 = 0;
    pub(crate) const FIRST_ITEM_ROW: u8 = 2;
    /// More than the screen can show, which bounds a script that adds them in every cycle.
    const MOST: usize = 40;

    pub(crate) fn add_menu(&mut self, title: Line) {
        if !self.submitted && self.menus.len() < Self::MOST {
            Arc::make_mut(&mut self.menus).push(Menu { title, items: Vec::new(), current: 0 });
        }
    }

    pub(crate) fn add_item(&mut self, text: Line, controller: u8) {
        if !self.submitted
            && let Some(menu) = Arc::make_mut(&mut self.menus).last_mut()
            && menu.items.len() < Self::MOST
        {
            menu.items.push(MenuItem { text, controller, enabled: true });
        }
    }

    /// A second time adds nothing, but still puts the highlight on the first item.
    pub(crate) fn submit(&mut self) {
        (self.submitted, self.current) = (true, 0);
        if self.menus.first().is_some_and(|menu| menu.current != 0) {
            Arc::make_mut(&mut self.menus)[0].current = 0;
        }
    }

    /// `None` stands for every item.
    pub(crate) fn set_enabled(&mut self, controller: Option<u8>, enabled: bool) {
        let changes = |item: &MenuItem| {
            item.enabled != enabled && controller.is_none_or(|c| c == item.controller)
        };
        if self.menus.iter().flat_map(|menu| &menu.items).any(changes) {
            let items = Arc::make_mut(&mut self.menus).iter_mut().flat_map(|menu| &mut menu.items);
            items.filter(|item| changes(item)).for_each(|item| item.enabled = enabled);
        }
    }

    /// Moving sideways skips menus that have no items. Moving up and down skips nothing.
    pub(crate) fn steer(&mut self, direction: Direction) {
        let (count, from) = (self.menus.len(), usize::from(self.current));
        let mut onward = (1..count)
            .map(|offset| (from + offset) % count)
            .filter(|&index| !self.menus[index].items.is_empty());
        let sideways = match direction {
            Direction::Right => onward.next(),
            Direction::Left => onward.next_back(),
            Direction::UpLeft => Some(0),
            Direction::DownLeft => count.checked_sub(1),
            _ => None,
        };
        self.current = sideways.unwrap_or(from) as u8;

        let Some(menu) = Arc::make_mut(&mut self.menus).get_mut(from) else { return };
        let last = menu.items.len().saturating_sub(1) as u8;
        menu.current = match direction {
            Direction::Up => menu.current.checked_sub(1).unwrap_or(last),
            Direction::Down if menu.current < last => menu.current + 1,
            Direction::Down | Direction::UpRight => 0,
            Direction::DownRight => last,
            _ => menu.current,
        };
    }

    /// `is_inside` is about the open menu's box.
    pub(crate) fn pointer_keys(&self, row: u8, column: u8, is_inside: bool) -> PointerKeys {
        if row == Self::ROW {
            let mut end = 0;
            let pointed = self.menus.iter().position(|menu| {
                end += menu.title.len() + 1;
                usize::from(column) <= end
            });
            let Some(to) = pointed.filter(|&to| !self.menus[to].items.is_empty()) else {
                return PointerKeys::click(Key::ESCAPE);
            };
            return self.keys_to_title(to);
        }
        let Some(menu) = self.current_menu().filter(|_| is_inside) else {
            return PointerKeys::click(Key::ESCAPE);
        };
        let to = row.checked_sub(Self::FIRST_ITEM_ROW).map(usize::from);
        to.filter(|&to| to < menu.items.len()).map_or_else(PointerKeys::default, |to| {
            PointerKeys::row(menu.current.into(), to, menu.items.len())
        })
    }

    pub(crate) fn keys_to_title(&self, to: usize) -> PointerKeys {
        let from = usize::from(self.current);
        let (key, passed) =
            if to < from { (Key::LEFT, to..from) } else { (Key::RIGHT, from + 1..to + 1) };
        let stops = self.menus[passed].iter().filter(|menu| !menu.items.is_empty());
        PointerKeys { hover: vec![key; stops.count()], click: None }
    }

    pub(crate) fn current_item(&self) -> Option<&MenuItem> {
        self.current_menu().and_then(|menu| menu.items.get(usize::from(menu.current)))
    }

    pub(crate) fn current_menu(&self) -> Option<&Menu> {
        self.menus.get(usize::from(self.current))
    }
}
