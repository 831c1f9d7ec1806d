//! What each of our panels holds.

use daventry_engine::{InputFocus, Outcome};

use super::actions::Action;
use super::guide::Telling;
use super::{Command, Session};
use crate::settings::{Binding, Scope, Setting};
use crate::{Panel, Row};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum PanelKind {
    Menu,
    /// For a touch screen.
    Help,
    Keys(Scope),
    /// The keys and buttons of one binding.
    Triggers(Binding, Scope),
    NewTrigger(Binding, Scope),
    Resume,
    Saves,
    Trash,
    OtherEditions,
    /// These four have a save's key. A name without one is for a new save.
    Save(String),
    Name(Option<String>),
    SaveOver(String),
    Delete(String),
    Playthroughs,
    /// These two have a playthrough's name.
    Playthrough(String),
    DeletePlaythrough(String),
    Hints(Telling),
    PointsLeft,
    CanIWin,
    /// While the moment before a mistake is looked for.
    Mistake,
    Map,
    /// Has a room's number.
    Note(u8),
    Words,
    GameKeys,
    Scrollback,
    Settings(Scope),
    Fault,
}

pub(super) struct OpenPanel {
    pub(super) kind: PanelKind,
    pub(super) panel: Panel,
    /// One for each row.
    pub(super) actions: Vec<Option<Action>>,
}

const MENU: [Command; 19] = {
    use Command::*;
    [
        Saves,
        QuickSave,
        QuickLoad,
        Hints,
        CanIWin,
        Map,
        SafeMoment,
        UndoCommand,
        UndoRoom,
        Pause,
        Scrollback,
        Xray,
        Screenshot,
        Clip,
        Recording,
        FullScreen,
        Settings,
        Library,
        Help,
    ]
};

#[derive(Default)]
pub(super) struct Rows(Vec<(Row, Option<Action>)>);

impl Rows {
    pub(super) fn add(&mut self, mut row: Row, action: Action) {
        row.turns = matches!(action, Action::Turn(_) | Action::SwitchScope);
        self.0.push((row, Some(action)));
    }

    pub(super) fn choice(
        &mut self,
        text: impl Into<String>,
        detail: impl Into<String>,
        action: Action,
    ) {
        self.add(Row::new(text, detail), action);
    }

    pub(super) fn into_panel(self, kind: PanelKind, title: &str, note: String) -> OpenPanel {
        let (rows, actions) = self.0.into_iter().unzip();
        let is_question = matches!(kind, PanelKind::Fault | PanelKind::Resume);
        OpenPanel { kind, panel: Panel { is_question, ..Panel::new(title, note, rows) }, actions }
    }

    pub(super) fn text(&mut self, text: impl Into<String>, detail: impl Into<String>) {
        self.0.push((Row { is_choice: false, ..Row::new(text, detail) }, None));
    }
}

impl Session {
    pub(super) fn lay_out(&self, kind: PanelKind) -> OpenPanel {
        let mut rows = Rows::default();
        let (game, stored) = (&self.machine().game().title, self.stored());
        let (title, note) = match &kind {
            PanelKind::Menu => (&game[..], self.menu(&mut rows)),
            PanelKind::Help => ("Controls", self.help_panel(&mut rows)),
            PanelKind::Keys(scope) => ("Keys", self.keys_panel(*scope, &mut rows)),
            &PanelKind::Triggers(binding, scope) => {
                let note = self.triggers_panel(binding, scope, &mut rows);
                return rows.into_panel(kind, &self.label_of(binding), note);
            }
            PanelKind::NewTrigger(binding, _) => {
                rows.choice("Cancel", "Esc", Action::Back);
                ("Press a key or a pad button", format!("For: {}", self.label_of(*binding)))
            }
            PanelKind::Resume => match stored.continuation(&mut Vec::new()) {
                Some(continuation) => return stored.resume_panel(&continuation),
                None => {
                    rows.choice("New game", "Esc", Action::Back);
                    (&game[..], String::new())
                }
            },
            PanelKind::Saves => ("Saves", stored.saves_panel(&mut rows)),
            PanelKind::Trash => ("Deleted and replaced saves", stored.trash_panel(&mut rows)),
            PanelKind::OtherEditions => ("Other editions", stored.other_editions_panel(&mut rows)),
            PanelKind::Save(key) => ("Save", stored.save_panel(key, &mut rows)),
            PanelKind::Name(key) => {
                let verb = if key.is_some() { "Rename" } else { "Save" };
                rows.choice(verb, "Enter", Action::Name(key.clone()));
                rows.choice("Cancel", "Esc", Action::Back);
                ("Name of the save", String::new())
            }
            PanelKind::SaveOver(key) => {
                let action = Action::SaveOver(key.clone());
                (
                    "Save over this save?",
                    stored.question_panel(key, "Save over it", action, &mut rows),
                )
            }
            PanelKind::Delete(key) => {
                let action = Action::Delete(key.clone());
                ("Delete this save?", stored.question_panel(key, "Delete", action, &mut rows))
            }
            PanelKind::Playthroughs => {
                ("Playthroughs", stored.playthroughs_panel(&self.autosave.journal, &mut rows))
            }
            PanelKind::Playthrough(name) => {
                ("Playthrough", stored.playthrough_panel(name, false, &mut rows))
            }
            PanelKind::DeletePlaythrough(name) => {
                ("Delete this playthrough?", stored.playthrough_panel(name, true, &mut rows))
            }
            PanelKind::Hints(telling) => ("Hints", self.guide_panel(Some(*telling), &mut rows)),
            PanelKind::PointsLeft => ("Points", self.points_panel(&mut rows)),
            PanelKind::CanIWin => (Command::CanIWin.label(), self.guide_panel(None, &mut rows)),
            PanelKind::Mistake => {
                rows.choice("Stop thinking", "Esc", Action::CloseAll);
                ("Going back", "Looking for the mistake.".into())
            }
            PanelKind::Map => ("Map", self.map_panel(&mut rows)),
            PanelKind::Note(room) => {
                rows.choice("Keep the note", "Enter", Action::WriteNote(*room));
                rows.choice("Cancel", "Esc", Action::Back);
                ("Note on this room", String::new())
            }
            PanelKind::Words => ("Words", self.words_panel(&mut rows)),
            PanelKind::GameKeys => ("The game's keys", self.game_keys_panel(&mut rows)),
            PanelKind::Scrollback => {
                self.scrollback.lines.iter().for_each(|line| rows.text(line, ""));
                (
                    "Scrollback",
                    if rows.0.is_empty() { "Nothing has been said yet." } else { "" }.into(),
                )
            }
            PanelKind::Settings(scope) => ("Settings", self.settings_panel(*scope, &mut rows)),
            PanelKind::Fault => ("The game cannot go on", self.fault_panel(&mut rows)),
        };
        let mut open = rows.into_panel(kind, title, note);
        if open.kind == PanelKind::Scrollback {
            open.panel.selected = open.panel.rows.len().saturating_sub(1);
        }
        if let PanelKind::Note(room) = open.kind {
            open.panel.field = Some(self.map.folder.note(room));
        }
        if let PanelKind::Name(key) = &open.kind {
            let old = key.as_ref().and_then(|key| self.saves.get(key).save.ok());
            open.panel.field = Some(old.map(|save| save.name).unwrap_or_default());
        }
        open
    }

    fn menu(&self, rows: &mut Rows) -> String {
        rows.choice("Play on", "Esc", Action::Back);
        for command in MENU.into_iter().filter(|&command| self.offers(command)) {
            rows.choice(command.label(), self.key_of(command), Action::Command(command));
        }
        String::new()
    }

    fn words_panel(&self, rows: &mut Rows) -> String {
        let Some(line) = self.line() else { return "The game is not taking any typing.".into() };
        let text = line.text.trim_end();
        if text.is_empty() && !line.is_command {
            rows.choice("Enter", "", Action::Say(String::new()));
        } else if !text.is_empty() {
            let kept = if line.is_command {
                text.rfind(' ')
            } else {
                text.char_indices().last().map(|it| it.0)
            };
            rows.choice("Enter", "", Action::Say(text.into()));
            rows.choice("Rub out", "", Action::Type(text[..kept.unwrap_or(0)].into()));
        }
        for word in self.next_words() {
            rows.choice(&word, "", Action::Type(format!("{text} {word} ").trim_start().into()));
        }
        if line.is_command && text.is_empty() && self.offers(Command::GameKeys) {
            rows.choice("The game's keys", "", Action::Open(PanelKind::GameKeys));
        }
        if !line.is_command {
            let is_number = matches!(self.machine().input_focus(), InputFocus::Number(_));
            for character in ('a'..='z').chain([' ']).filter(|_| !is_number).chain('0'..='9') {
                let label = if character == ' ' { "Space".into() } else { character.to_string() };
                rows.choice(label, "", Action::Type(format!("{}{character}", line.text)));
            }
        }
        format!("> {}_", line.text)
    }

    fn settings_panel(&self, scope: Scope, rows: &mut Rows) -> String {
        rows.choice("Settings for", scope.label(), Action::SwitchScope);
        for &setting in Setting::ALL.iter().filter(|&&it| !self.settings.is_forbidden(it)) {
            rows.choice(
                setting.label(),
                self.settings.describe(setting, scope),
                Action::Turn(setting),
            );
        }
        String::new()
    }

    fn fault_panel(&self, rows: &mut Rows) -> String {
        rows.choice("Go back a moment", "", Action::GoBack);
        rows.choice("Saves", "", Action::Open(PanelKind::Saves));
        rows.choice("Close the game", "Esc", Action::Quit);
        match self.machine().outcome() {
            Outcome::Fault(fault) => fault.to_string(),
            _ => String::new(),
        }
    }
}
