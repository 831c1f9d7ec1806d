//! The bar at the top of the window, and the keys that stand for its buttons.

use eframe::egui::{Button, Key, KeyboardShortcut, MenuBar, Modifiers, Panel, RichText, Ui};

use super::session::Session;
use super::{Departure, Studio};
use crate::look::{self, Icon};
use crate::page::Request;
use crate::project::{Addition, Direction};

const fn with_ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const ERRANDS: [(Departure, &str, KeyboardShortcut); 4] = [
    (Departure::New, "New project…", with_ctrl(Key::N)),
    (Departure::Choose, "Open…", with_ctrl(Key::O)),
    (Departure::Close, "Close", with_ctrl(Key::W)),
    (Departure::Quit, "Quit", with_ctrl(Key::Q)),
];
const REDO: KeyboardShortcut =
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z);

fn pressed(ui: &Ui, shortcut: KeyboardShortcut) -> bool {
    ui.input_mut(|input| input.consume_shortcut(&shortcut))
}

impl Studio {
    pub(super) fn menu(&mut self, ui: &mut Ui) -> Option<Departure> {
        let is_playing = self.session.as_ref().is_some_and(|it| it.live.has_keys(ui.ctx()));
        let is_free = self.dialog.is_none();
        let has_keys = is_free && !is_playing && !ui.ctx().text_edit_focused();
        let mut departure =
            ERRANDS.into_iter().find(|it| has_keys && pressed(ui, it.2)).map(|it| it.0);
        Panel::top("menu").frame(look::bar()).show(ui, |ui| {
            MenuBar::new().style(|_: &mut eframe::egui::Style| {}).ui(ui, |ui| {
                ui.menu_button("File", |ui| departure = self.file_menu(ui).or(departure.take()));
                if let Some(session) = &mut self.session {
                    session.buttons(ui, is_free, has_keys);
                }
            });
        });
        departure
    }

    fn file_menu(&self, ui: &mut Ui) -> Option<Departure> {
        let mut departure = None;
        for (meaning, name, shortcut) in ERRANDS {
            if meaning == Departure::Close && !self.recent.is_empty() {
                ui.menu_button("Recent", |ui| {
                    let chosen = self
                        .recent
                        .iter()
                        .filter(|path| ui.button(path.to_string_lossy()).clicked())
                        .last();
                    departure = chosen.cloned().map(Departure::Open).or(departure.take());
                });
                ui.separator();
            }
            if ui
                .add(Button::new(name).shortcut_text(ui.ctx().format_shortcut(&shortcut)))
                .clicked()
            {
                departure = Some(meaning);
            }
        }
        departure
    }
}

impl Session {
    /// `is_free` while no dialog is open; `has_keys` while no text box or game is taking them either.
    fn buttons(&mut self, ui: &mut Ui, is_free: bool, has_keys: bool) {
        let is_editable = self.project.folder().is_some();
        if is_editable {
            ui.menu_button("Add", |ui| {
                let kinds = daventry_formats::Kind::ALL.map(Addition::One);
                for addition in std::iter::once(Addition::Room).chain(kinds) {
                    if ui.button(format!("A {}…", addition.name())).clicked() {
                        self.requests.push(Request::Add(addition));
                    }
                }
            });
            ui.separator();
            self.history(ui, has_keys);
        }
        ui.separator();
        ui.label(RichText::new(self.heading()).strong());
        look::at_right(ui, |ui| {
            let (text, hint) =
                if self.live.is_shown { ("Hide the game", "") } else { ("Play", "F5") };
            let play = ui.add(Button::new(text).shortcut_text(hint).selected(!self.live.is_shown));
            if play.clicked() && self.live.is_shown {
                self.live.is_shown = false;
            } else if play.clicked()
                || (is_free
                    && !self.live.takes_f5(ui.ctx())
                    && pressed(ui, KeyboardShortcut::new(Modifiers::NONE, Key::F5)))
            {
                self.live.show();
            }
            let count = self.project.unsaved().count();
            let text = if count > 1 { format!("Save {count} files") } else { "Save".into() };
            let save =
                Button::new(text).shortcut_text(ui.ctx().format_shortcut(&with_ctrl(Key::S)));
            if is_editable
                && (ui.add_enabled(count > 0, save).clicked()
                    || (is_free && pressed(ui, with_ctrl(Key::S))))
            {
                self.project.save_all();
            }
        });
    }

    fn history(&mut self, ui: &mut Ui, has_keys: bool) {
        let path = self.edited_path();
        let redoes = has_keys && (pressed(ui, REDO) || pressed(ui, with_ctrl(Key::Y)));
        let undoes = has_keys && pressed(ui, with_ctrl(Key::Z));
        for (direction, icon, verb, key, is_pressed) in [
            (Direction::Undo, Icon::UNDO, "Undo", "Ctrl+Z", undoes),
            (Direction::Redo, Icon::REDO, "Redo", "Ctrl+Y", redoes),
        ] {
            let title = self.project.next_step(direction, path.as_deref());
            let name = match title {
                Some("") | None => format!("{verb} ({key})"),
                Some(title) => format!("{verb}: {title} ({key})"),
            };
            if icon.button(ui, &name, title.is_some()) || is_pressed {
                self.project.take_step(direction, path.as_deref());
            }
        }
    }
}
