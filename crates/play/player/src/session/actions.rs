//! Opening and closing panels, and what their rows do.

use daventry_engine::Key;

use super::panels::{OpenPanel, PanelKind};
use super::{Command, Event, Session};
use crate::settings::{Binding, Scope, Setting, Trigger};
use crate::{Intent, Panel};

/// As in the game's own Save.
const LONGEST_NAME: usize = 30;
const LONGEST_NOTE: usize = 200;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Action {
    Back,
    CloseAll,
    Open(PanelKind),
    Command(Command),
    Save,
    /// These eight have a save's key. A name without one is for a new save.
    Name(Option<String>),
    Load(String),
    SaveOver(String),
    Import(String),
    Export(String),
    ExportForDos(String),
    Delete(String),
    PutBack(String),
    /// Has the file's name.
    LoadDosSave(String),
    ContinueLatest,
    /// These two have a playthrough's name.
    Continue(String),
    DeletePlaythrough(String),
    /// Makes this the line, and stays in the panel.
    Type(String),
    /// Enters this line.
    Say(String),
    /// Has its place among the session's buttons.
    PushButton(usize),
    Turn(Setting),
    SwitchScope,
    Rebind(Vec<(Trigger, Option<Binding>)>, Scope),
    GoBack,
    UndoMistake,
    /// These two have a room's number.
    WalkTo(u8),
    WriteNote(u8),
    Quit,
}

impl Session {
    /// The game stands still while there is one.
    pub fn panel(&self) -> Option<&Panel> {
        self.panels.last().map(|open| &open.panel)
    }

    pub fn select(&mut self, row: usize) {
        let panel = self.panels.last_mut().map(|open| &mut open.panel);
        if let Some(panel) = panel.filter(|it| row < it.rows.len() && row != it.selected) {
            panel.selected = row;
            self.touch();
        }
    }

    /// What was done to the panel with a mouse or a finger. Keys go to [`Self::input`] as ever.
    pub fn act(&mut self, intent: Intent) {
        let Some(open) = self.panels.last() else { return };
        let action = |row: usize| open.actions.get(row).cloned().flatten();
        let (action, onward) = match intent {
            Intent::Choose(row) => (action(row), true),
            Intent::Turn { row, onward } => (
                action(row).filter(|it| matches!(it, Action::Turn(_) | Action::SwitchScope)),
                onward,
            ),
            Intent::Remove(row) => match action(row) {
                Some(Action::Open(PanelKind::Save(key)))
                    if open.kind != PanelKind::OtherEditions =>
                {
                    (Some(Action::Open(PanelKind::Delete(key))), true)
                }
                Some(Action::Open(PanelKind::Playthrough(name))) => {
                    (Some(Action::Open(PanelKind::DeletePlaythrough(name))), true)
                }
                _ => return,
            },
            Intent::Close if open.kind == PanelKind::Fault => (Some(Action::Quit), true),
            Intent::Dismiss if open.panel.is_question => return,
            Intent::Options(_) => return,
            Intent::Close | Intent::Dismiss => (Some(Action::Back), true),
        };
        if let Intent::Choose(row) | Intent::Turn { row, .. } = intent {
            self.select(row);
        }
        action.into_iter().for_each(|action| self.perform(action, onward));
        self.touch();
    }

    /// Says whether the panel asks for a text.
    pub(super) fn edit_field(&mut self, edit: impl FnOnce(&mut String)) -> bool {
        let is_note = matches!(self.kind(), Some(PanelKind::Note(_)));
        let longest = if is_note { LONGEST_NOTE } else { LONGEST_NAME };
        let Some(field) = self.panels.last_mut().and_then(|open| open.panel.field.as_mut()) else {
            return false;
        };
        edit(field);
        *field = field.chars().filter(|it| !it.is_control()).take(longest).collect();
        self.touch();
        true
    }

    pub(super) fn steer_panel(&mut self, key: Key) {
        let code_page = self.machine().game().code_page;
        if self.panels.last_mut().is_some_and(|open| open.panel.type_key(key, code_page)) {
            // Cuts it to length.
            self.edit_field(|_| {});
            return;
        }
        let intent = self.panels.last_mut().and_then(|open| open.panel.steer(key));
        intent.into_iter().for_each(|intent| self.act(intent));
        self.touch();
    }

    pub(super) fn kind(&self) -> Option<&PanelKind> {
        self.panels.last().map(|open| &open.kind)
    }

    pub(super) fn open(&mut self, kind: PanelKind) {
        if kind == PanelKind::Playthroughs {
            self.write_playthrough(false);
        }
        self.follow_field();
        self.panels.retain(|open| open.kind != kind);
        self.panels.push(self.lay_out(kind));
        self.touch();
    }

    pub(super) fn toggle(&mut self, kind: PanelKind) {
        if self.kind() == Some(&kind) { self.back() } else { self.open(kind) }
    }

    pub(super) fn close_panels(&mut self) {
        self.panels.clear();
        self.touch();
    }

    pub(super) fn drop_fault_panel(&mut self) {
        self.panels.retain(|open| open.kind != PanelKind::Fault);
    }

    fn back(&mut self) {
        self.panels.pop();
        self.refresh(None);
    }

    /// Closes the panels over a list, and shows the list as it is now.
    pub(super) fn return_to(&mut self, lists: &[PanelKind]) {
        while self.panels.pop_if(|open| !lists.contains(&open.kind)).is_some() {}
        self.refresh(None);
    }

    /// Lays the top panel out again, perhaps as another, and keeps its place.
    pub(super) fn refresh(&mut self, other: Option<PanelKind>) {
        if let Some(OpenPanel { kind, panel, .. }) = self.panels.pop() {
            let mut open = self.lay_out(other.unwrap_or(kind));
            open.panel.selected = panel.selected.min(open.panel.rows.len().saturating_sub(1));
            self.panels.push(open);
        }
    }

    fn scope(&self) -> Scope {
        if let Some(&PanelKind::Settings(scope)) = self.kind() { scope } else { Scope::AllGames }
    }

    fn perform(&mut self, action: Action, onward: bool) {
        match action {
            Action::Back => self.back(),
            Action::Open(kind) => self.open(kind),
            Action::Command(command) => self.command(command),
            Action::CloseAll => self.close_panels(),
            Action::Save => {
                self.save("Save");
                self.close_panels();
            }
            Action::Name(key) => self.name_save(key.as_deref()),
            Action::Load(key) => self.load(&self.saves.get(&key)),
            Action::LoadDosSave(name) => self.load_dos_save(&name),
            Action::SaveOver(key) => {
                self.save_over(&key);
                self.close_panels();
            }
            Action::Import(key) => {
                if let Err(error) = self.import_save(&self.saves.get(&key).into_export()) {
                    self.notice(format!("The save cannot be loaded: {error}"));
                }
            }
            Action::Export(key) => self.hand_over("save", self.saves.get(&key).into_export()),
            Action::ExportForDos(key) => self.export_for_dos(&self.saves.get(&key)),
            Action::Delete(key) => {
                if let Err(error) = self.saves.delete(&key, self.player.time) {
                    self.notice(format!("The save was not deleted: {error}"));
                }
                self.return_to(&[PanelKind::Saves, PanelKind::Trash]);
            }
            Action::PutBack(key) => {
                if let Err(error) = self.saves.put_back(&key, self.player.time) {
                    self.notice(format!("The save was not put back: {error}"));
                }
                self.return_to(&[PanelKind::Saves]);
            }
            Action::ContinueLatest => self.continue_latest(),
            Action::Continue(name) => self.continue_playthrough(&name),
            Action::DeletePlaythrough(name) => self.delete_playthrough(&name),
            Action::Type(text) => {
                self.set_line(&text);
                self.refresh(None);
                if self.line().is_some_and(|line| line.is_command) {
                    self.select(0);
                }
            }
            Action::Say(text) => {
                self.close_panels();
                self.set_line(&text);
                self.press(Key::ENTER);
            }
            Action::PushButton(index) => self.push_button(index),
            Action::Turn(setting) => {
                if let Err(error) = self.settings.turn(setting, self.scope(), onward) {
                    self.notice(format!("The setting lasts only for now: {error}"));
                }
                self.apply_settings();
                self.refresh(None);
            }
            Action::SwitchScope => {
                let other = match self.kind() {
                    Some(PanelKind::Keys(scope)) => PanelKind::Keys(scope.other()),
                    _ => PanelKind::Settings(self.scope().other()),
                };
                self.refresh(Some(other));
            }
            Action::Rebind(changes, scope) => self.rebind(&changes, scope),
            Action::GoBack => {
                self.seek(self.player.history().map_or(0, |history| history.run_up()));
                self.close_panels();
            }
            Action::UndoMistake => self.undo_mistake(),
            Action::WalkTo(room) => self.walk_to_room(room),
            Action::WriteNote(room) => self.write_note(room),
            Action::Quit => {
                self.autosave();
                self.events.push(Event::Quit);
            }
        }
    }
}
