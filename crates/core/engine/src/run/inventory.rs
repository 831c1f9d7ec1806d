//! Items, and the screen that lists those carried.

use daventry_formats::inventory::CARRIED;
use daventry_formats::{Direction, Flag, InterpreterText, Var};

use super::Run;
use crate::screen::{SCREEN, WHITE};
use crate::state::{Event, Wait};
use crate::text::{COLUMNS, Colours, ROWS};
use crate::{Key, PointerKeys, Shown};

const FIRST_ROW: u8 = 2;
/// Two columns, down to the row above the instructions. More spill on to further pages.
const ITEMS_PER_PAGE: usize = 2 * (ROWS - 1 - FIRST_ROW) as usize;
const NO_ITEM: u8 = 255;

impl<'a> Run<'a> {
    pub(super) fn put_item(&mut self, item: u8, room: u8) {
        match self.state.memory.items.get_mut(usize::from(item)) {
            Some(place) => *place = room,
            None => self.warn(format_args!("there is no item {item}")),
        }
    }

    pub(super) fn read_item_room(&mut self, item: u8, var: u8) {
        let room = self.state.memory.items.get(usize::from(item)).copied();
        if room.is_none() {
            self.warn(format_args!("there is no item {item}"));
        }
        self.set_var(var, room.unwrap_or(0));
    }

    fn carried(&self) -> Vec<(u8, &'a [u8])> {
        let items = (0..=u8::MAX).zip(&self.game.inventory.items).zip(&self.state.memory.items);
        items
            .filter(|&(_, &room)| room == CARRIED)
            .map(|((number, item), _)| (number, &item.name[..]))
            .collect()
    }

    pub(super) fn open_inventory(&mut self) {
        let (carried, memory) = (self.carried(), &self.state.memory);
        let last_choice =
            carried.iter().position(|&(number, _)| number == memory[Var::SELECTED_ITEM]);
        let selects = self.game.profile.selects_items && memory[Flag::SELECT_ITEMS];
        let names: Vec<_> = carried.iter().map(|&(_, name)| name).collect();
        let [heading, nothing] =
            [InterpreterText::Carrying, InterpreterText::Nothing].map(|text| self.wording(text));
        let listing = if names.is_empty() { nothing.to_vec() } else { names.join(&b", "[..]) };
        self.observer.text(Shown::Display, &[&heading[..], b" ", &listing].concat());
        self.draw_inventory(selects.then_some(last_choice.unwrap_or(0) as u8));
    }

    pub(super) fn steer_inventory(&mut self, selected: Option<u8>, event: Event) {
        let carried = self.carried();
        let choice = match (selected, event) {
            (None, _) => None,
            (Some(index), Event::Key { key: Key::ENTER }) => {
                Some(carried.get(usize::from(index)).map_or(0, |item| item.0))
            }
            (Some(_), Event::Key { key: Key::ESCAPE }) => Some(NO_ITEM),
            (Some(index), Event::Walk { direction }) => {
                let offset = match self.direction().arrow(direction) {
                    Direction::Up => -2,
                    Direction::Left => -1,
                    Direction::Right => 1,
                    Direction::Down => 2,
                    _ => 0,
                };
                let moved = index
                    .checked_add_signed(offset)
                    .filter(|&moved| usize::from(moved) < carried.len());
                return self.draw_inventory(moved.or(selected));
            }
            _ => return,
        };
        if let Some(item) = choice {
            self.state.memory[Var::SELECTED_ITEM] = item;
        }
        self.state.wait = None;
        self.redraw_screen();
    }

    fn draw_inventory(&mut self, selected: Option<u8>) {
        self.state.wait = Some(Wait::Inventory { selected });
        self.state.screen.canvas.fill(SCREEN, WHITE);
        self.write_centred((0, 11), InterpreterText::Carrying, Colours::PRINTED);
        let (column, advice) = match selected {
            Some(_) => (2, InterpreterText::ChooseItem),
            None => (4, InterpreterText::LeaveInventory),
        };
        self.write_centred((ROWS - 1, column), advice, Colours::PRINTED);
        let colours = |index| {
            if selected.map(usize::from) == Some(index) {
                Colours::INVERSE
            } else {
                Colours::PRINTED
            }
        };
        let carried = self.carried();
        if carried.is_empty() {
            self.write_centred((FIRST_ROW, 16), InterpreterText::Nothing, colours(0));
        }
        let page_start = usize::from(selected.unwrap_or(0)) / ITEMS_PER_PAGE * ITEMS_PER_PAGE;
        for (index, &(_, name)) in carried.iter().enumerate().skip(page_start).take(ITEMS_PER_PAGE)
        {
            let name = &name[..name.len().min(usize::from(COLUMNS) - 2)];
            let column = if index % 2 == 0 { 1 } else { COLUMNS - 1 - name.len() as u8 };
            self.write(
                self.direction().caret(FIRST_ROW + ((index - page_start) / 2) as u8, column),
                name,
                colours(index),
            );
        }
    }
}

/// `count` is how many items are carried.
pub(crate) fn keys_to_inventory(selected: u8, count: usize, row: u8, column: u8) -> PointerKeys {
    let from = usize::from(selected);
    let on_page = row.checked_sub(FIRST_ROW).filter(|_| row < ROWS - 1);
    let to = on_page.map(|row| {
        from / ITEMS_PER_PAGE * ITEMS_PER_PAGE + usize::from(2 * row + column / (COLUMNS / 2))
    });
    let Some(to) = to.filter(|&to| to < count) else {
        return PointerKeys::click(Key::ESCAPE);
    };
    keys_to_item(from, to)
}

/// Both count the carried items.
pub(crate) fn keys_to_item(from: usize, to: usize) -> PointerKeys {
    // By way of the left column, since the right one may be a row shorter.
    let mut hover = vec![Key::LEFT; from % 2];
    hover.extend(vec![if to < from { Key::UP } else { Key::DOWN }; (to / 2).abs_diff(from / 2)]);
    hover.extend(vec![Key::RIGHT; to % 2]);
    PointerKeys { hover: if to == from { Vec::new() } else { hover }, click: Some(Key::ENTER) }
}
