//! The bar at the top of the window, and the keys that stand for its buttons.

use daventry_formats::Kind;
use eframe::egui::{Button, Key, KeyboardShortcut, MenuBar, Modifiers, Panel, RichText, Ui};

use super::session::Session;
use super::tools::{Output, Tool};
use super::{Departure, Studio};
use crate::code::Code;
use crate::look::{self, Icon};
use crate::page::{Page, Request};
use crate::project::{Addition, Direction};

const fn with_ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn with_ctrl_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

const ERRANDS: [(Departure, &str, KeyboardShortcut); 4] = [
    (Departure::New, "New project…", with_ctrl(Key::N)),
    (Departure::Choose, "Open…", with_ctrl(Key::O)),
    (Departure::Close, "Close", with_ctrl(Key::W)),
    (Departure::Quit, "Quit", with_ctrl(Key::Q)),
];
const REDO: KeyboardShortcut = with_ctrl_shift(Key::Z);

type MenuItem = (&'static str, Option<KeyboardShortcut>, Request);

fn tools() -> Vec<Vec<MenuItem>> {
    let key = |key| Some(KeyboardShortcut::new(Modifiers::NONE, key));
    let groups = [
        vec![
            ("Import a picture…", None, Tool::Import(Kind::Picture)),
            ("Import a view…", None, Tool::Import(Kind::View)),
            ("Import a sound…", None, Tool::Import(Kind::Sound)),
        ],
        vec![
            ("Check", key(Key::F6), Tool::Check),
            ("Run the tests", key(Key::F7), Tool::Test),
            ("Record a test", None, Tool::Record),
            ("Explore for dead ends", key(Key::F8), Tool::Explore),
        ],
        vec![
            ("Export the text for translating…", None, Tool::Write(Output::Texts)),
            ("Build a translation…", None, Tool::Write(Output::Translation)),
        ],
        vec![
            ("Build the game…", None, Tool::Write(Output::Game)),
            ("Build a release for DOS…", None, Tool::Write(Output::DosRelease)),
            ("Publish for the web…", None, Tool::Write(Output::Page)),
        ],
    ];
    let item = |(name, shortcut, tool)| (name, shortcut, Request::Use(tool));
    groups.into_iter().map(|group| group.into_iter().map(item).collect()).collect()
}

fn pressed(ui: &Ui, shortcut: KeyboardShortcut) -> bool {
    ui.input_mut(|input| input.consume_shortcut(&shortcut))
}

impl Studio {
    pub(super) fn menu(&mut self, ui: &mut Ui) -> Option<Departure> {
        let is_playing = self.session.as_ref().is_some_and(|it| it.live.has_keys(ui.ctx()));
        let is_free = self.dialog.is_none();
        // The code editor leaves undoing to the studio, and a box in a list has its own.
        let path = self.session.as_ref().and_then(|it| it.page.path());
        let is_in_box =
            ui.ctx().text_edit_focused() && !path.is_some_and(|it| Code::has_focus(it, ui.ctx()));
        let has_keys = is_free && !is_playing && !is_in_box;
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
        self.commands(ui, "Go", self.go_commands(), is_free && !self.live.has_keys(ui.ctx()));
        if is_editable {
            ui.menu_button("Add", |ui| {
                let kinds = Kind::ALL.map(Addition::One);
                for addition in std::iter::once(Addition::Room).chain(kinds) {
                    if ui.button(format!("A {}…", addition.name())).clicked() {
                        self.requests.push(Request::Add(addition));
                    }
                }
            });
            self.commands(ui, "Tools", tools(), has_keys);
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
                self.save();
            }
        });
    }

    fn go_commands(&self) -> Vec<Vec<MenuItem>> {
        let find = |in_one_file| Request::Find { in_one_file };
        let mut pages =
            vec![("Back", Some(KeyboardShortcut::new(Modifiers::CTRL, Key::B)), Request::Back)];
        match &self.page {
            Page::File(path) if self.code().is_none() && self.edited_path().is_some() => {
                pages.push(("This file as text", None, Request::Show(Page::Text(path.clone()))));
            }
            Page::Text(path) => pages.push((
                "This file in its editor",
                None,
                Request::Show(Page::File(path.clone())),
            )),
            _ => {}
        }
        let finds = vec![
            ("Find and replace in the project", Some(with_ctrl_shift(Key::F)), find(false)),
            ("Find and replace in this file", Some(with_ctrl(Key::F)), find(true)),
        ];
        vec![finds, pages]
    }

    /// A menu of groups of commands, whose keys work while it is closed.
    fn commands(&mut self, ui: &mut Ui, name: &str, groups: Vec<Vec<MenuItem>>, has_keys: bool) {
        for (_, shortcut, request) in groups.iter().flatten() {
            if shortcut.is_some_and(|it| has_keys && pressed(ui, it)) {
                self.requests.push(request.clone());
            }
        }
        ui.menu_button(name, |ui| {
            for (index, group) in groups.into_iter().enumerate() {
                if index > 0 {
                    ui.separator();
                }
                for (name, shortcut, request) in group {
                    let keys = shortcut.map(|it| ui.ctx().format_shortcut(&it)).unwrap_or_default();
                    if ui.add(Button::new(name).shortcut_text(keys)).clicked() {
                        self.requests.push(request);
                    }
                }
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
                let is_of_file = self.project.next_step(direction, path.as_deref()) == Some("");
                self.project.take_step(direction, path.as_deref());
                self.code_mut()
                    .filter(|_| is_of_file)
                    .into_iter()
                    .for_each(Code::follow_next_change);
            }
        }
    }
}
