//! The menu bar, while it is open.

use std::sync::Arc;

use super::Run;
use crate::Key;
use crate::screen::{BLACK, WHITE, cells};
use crate::state::{Event, Menu, MenuBar, Wait};
use crate::text::{COLUMNS, Caret, Colours, Line, fit};

/// Laid over the rows of a glyph by turns, these grey it out.
const DITHER: [u8; 2] = [0x55, 0xAA];

impl Run<'_> {
    pub(super) fn open_menu_if_asked(&mut self) {
        let bar = &mut self.state.menu;
        if bar.held_back || !std::mem::take(&mut bar.requested) {
            return;
        }
        if bar.menus.is_empty() {
            return self.warn(format_args!("the menu is opened before it has been made"));
        }
        self.state.wait = Some(Wait::Menu);
        self.draw_menu();
    }

    pub(super) fn steer_menu(&mut self, event: Event) {
        match event {
            Event::Key { key: Key::ESCAPE } => self.close_menu(),
            Event::Key { key: Key::ENTER } => {
                if let Some(item) = self.state.menu.current_item()
                    && item.enabled
                {
                    let number = item.controller;
                    self.state.keyboard.send(Event::Controller { number });
                    self.close_menu();
                }
            }
            Event::Walk { direction } => {
                let direction = self.direction().arrow(direction);
                self.state.menu.steer(direction);
                self.draw_menu();
            }
            Event::Key { .. } | Event::Controller { .. } => {}
        }
    }

    fn close_menu(&mut self) {
        self.state.wait = None;
        self.close_window();
        self.clear_row(MenuBar::ROW, BLACK);
        self.state.screen.uncover(cells(MenuBar::ROW, 0, 1, COLUMNS));
        self.draw_status_line();
    }

    fn draw_menu(&mut self) {
        self.close_window();
        self.clear_row(MenuBar::ROW, WHITE);
        let (menus, current) = (Arc::clone(&self.state.menu.menus), self.state.menu.current);
        let mut column = 1_u8;
        for (index, menu) in menus.iter().enumerate() {
            let is_open = index == usize::from(current);
            self.draw_entry(
                Caret::at(MenuBar::ROW, column),
                &menu.title,
                is_open,
                !menu.items.is_empty(),
            );
            if is_open {
                self.draw_items(menu, column);
            }
            column = column.saturating_add(menu.title.len() as u8 + 1);
        }
    }

    /// The original sizes the box by its first item, and longer ones spoil the screen.
    fn draw_items(&mut self, menu: &Menu, title_column: u8) {
        let Some(width) = menu.items.iter().map(|item| item.text.len() as u8).max() else { return };
        let column = title_column.min((COLUMNS - 1).saturating_sub(width)).max(1);
        let height = (menu.items.len() as u8).saturating_add(2);
        let left = self.direction().left_of(column - 1, width + 2);
        self.draw_frame(cells(MenuBar::FIRST_ITEM_ROW - 1, left, height, width + 2), BLACK);
        for (row, item) in (MenuBar::FIRST_ITEM_ROW..u8::MAX).zip(&menu.items) {
            self.draw_entry(
                Caret::at(row, column),
                &item.text,
                row - MenuBar::FIRST_ITEM_ROW == menu.current,
                item.enabled,
            );
        }
    }

    fn draw_entry(&mut self, start: Caret, text: &[u8], selected: bool, enabled: bool) {
        let Colours { ink, paper } =
            if selected && enabled { Colours::INVERSE } else { Colours::PRINTED };
        // A disabled entry is inverted before it is dithered, so its paper turns grey.
        let inversion = if selected { 0xFF } else { 0 };
        let mut shown: Line =
            fit(&text[..text.len().min(COLUMNS.saturating_sub(start.column).into())]);
        self.direction().arrange(&mut shown);
        let left = self.direction().left_of(start.column, shown.len() as u8);
        for (column, byte) in (left..COLUMNS).zip(shown) {
            let mut glyph = self.prepared.font.glyph(byte);
            if !enabled {
                for (row, mask) in glyph.iter_mut().zip(DITHER.iter().cycle()) {
                    *row = (*row ^ inversion) & mask;
                }
            }
            self.state.screen.put(start.row, column, glyph, ink, paper);
        }
    }
}
