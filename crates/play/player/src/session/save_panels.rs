//! What the panels of saves and playthroughs hold.

use daventry_engine::Machine;
use daventry_formats::Var;
use daventry_loader::BuildMatch;

use super::actions::Action;
use super::panels::{OpenPanel, PanelKind, Rows};
use super::stored::{Continuation, StoredPlay};
use crate::panel::clock_time;
use crate::playthrough::{Journal, Playthroughs};
use crate::save_folder::StoredSave;
use crate::{Picture, Row, time_ago};

const OTHER_EDITION: &str = "This is from another edition of the game, and may not play properly.";

impl StoredPlay<'_> {
    /// `when` says what happened at that time.
    fn moment_row(&self, text: &str, machine: &Machine, played: u64, when: (&str, u64)) -> Row {
        let [room, score, most] = [Var::ROOM, Var::SCORE, Var::MAX_SCORE].map(|it| machine.var(it));
        let score = if most == 0 { score.to_string() } else { format!("{score} of {most}") };
        let (played, (what, ago)) =
            (clock_time(played), (when.0, time_ago(when.1, self.player.time)));
        let detail = format!("Room {room}, score {score}\nPlayed {played}, {what} {ago}");
        Row { thumbnail: Some(Picture::thumbnail(machine)), ..Row::new(text, detail) }
    }

    /// With the save's own name, unless `text` gives another.
    fn save_row(&self, stored: &StoredSave, text: Option<&str>) -> Row {
        let save = stored.save.as_ref().map_err(Clone::clone);
        let (save, machine) = match save.and_then(|save| Ok((save, self.saved_machine(stored)?))) {
            Ok(usable) => usable,
            Err(error) => {
                return Row::new(text.unwrap_or(stored.file_name()), format!("Unusable: {error}"));
            }
        };
        let name = match stored.slot() {
            Some(slot) => format!("Slot {slot}: {}", save.name),
            None if stored.file_name().starts_with("earlier-") => "An earlier play".into(),
            None => save.name.clone(),
        };
        let when = ("saved", save.saved_at);
        let mut row = self.moment_row(text.unwrap_or(&name), &machine, save.played, when);
        if self.player.build_match(save) == BuildMatch::OtherBuild {
            row.detail += "\nFrom another build of the game";
        }
        row
    }

    fn list(&self, saves: &[StoredSave], rows: &mut Rows) {
        for stored in saves {
            rows.add(
                self.save_row(stored, None),
                Action::Open(PanelKind::Save(stored.key.clone())),
            );
        }
    }

    pub(super) fn resume_panel(&self, continuation: &Continuation) -> OpenPanel {
        let mut rows = Rows::default();
        let mut note = continuation.remark().map(|remark| remark + ".").unwrap_or_default();
        match continuation {
            Continuation::Playthrough { opened, machine } => {
                let played = opened.history.played_at(opened.history.now());
                let row = self.moment_row("Continue", machine, played, ("left", opened.played_at));
                rows.add(row, Action::ContinueLatest);
            }
            Continuation::Save { stored, .. } if self.saves.holds(&stored.key) => {
                rows.add(self.save_row(stored, Some("Continue")), Action::ContinueLatest);
            }
            Continuation::Save { stored, .. } => {
                rows.add(self.save_row(stored, Some("Continue")), Action::Load(stored.key.clone()));
                note = OTHER_EDITION.into();
            }
        }
        rows.choice("New game", "Esc", Action::Back);
        rows.choice("Other saves", "", Action::Open(PanelKind::Saves));
        rows.choice("Playthroughs", "", Action::Open(PanelKind::Playthroughs));
        rows.into_panel(PanelKind::Resume, &self.player.machine().game().title, note)
    }

    pub(super) fn saves_panel(&self, rows: &mut Rows) -> String {
        if self.player.is_worth_saving() {
            rows.choice("New save", "", Action::Save);
            rows.choice("Name a new save", "", Action::Open(PanelKind::Name(None)));
        }
        rows.choice("Playthroughs", "", Action::Open(PanelKind::Playthroughs));
        if self.saves.trashed().is_ok_and(|trashed| !trashed.is_empty()) {
            rows.choice("Deleted and replaced saves", "", Action::Open(PanelKind::Trash));
        }
        if !self.edition.others(self.player.identity()).is_empty() {
            rows.choice("Other editions of this game", "", Action::Open(PanelKind::OtherEditions));
        }
        match self.saves.all() {
            Ok(all) => self.list(&all, rows),
            Err(error) => return format!("The saves cannot be read: {error}."),
        }
        self.list_dos_saves(rows);
        String::new()
    }

    pub(super) fn trash_panel(&self, rows: &mut Rows) -> String {
        let trashed = self.saves.trashed().unwrap_or_default();
        self.list(&trashed.iter().map(|(key, _)| self.saves.get(key)).collect::<Vec<_>>(), rows);
        if trashed.is_empty() { "There are none." } else { "Choose one to have it back." }.into()
    }

    pub(super) fn other_editions_panel(&self, rows: &mut Rows) -> String {
        self.list(&self.other_editions(), rows);
        "These may not play properly in this edition.".into()
    }

    pub(super) fn save_panel(&self, key: &str, rows: &mut Rows) -> String {
        let (stored, key) = (self.saves.get(key), key.to_owned());
        let (is_ours, is_trashed) = (self.saves.holds(&key), self.saves.is_trashed(&key));
        rows.add(self.save_row(&stored, Some("Load")), Action::Load(key.clone()));
        if is_trashed {
            rows.choice("Put it back", "", Action::PutBack(key.clone()));
        } else if !is_ours {
            rows.choice("Import", "", Action::Import(key.clone()));
        } else if stored.save.is_ok() {
            rows.choice("Rename", "", Action::Open(PanelKind::Name(Some(key.clone()))));
        }
        if is_ours && self.player.is_worth_saving() && stored.file_name().starts_with("save-") {
            rows.choice("Save over it", "", Action::Open(PanelKind::SaveOver(key.clone())));
        }
        rows.choice("Export", "", Action::Export(key.clone()));
        rows.choice("Export for DOS", "", Action::ExportForDos(key.clone()));
        if !is_ours && !is_trashed {
            return OTHER_EDITION.into();
        }
        rows.choice("Delete", "", Action::Open(PanelKind::Delete(key)));
        String::new()
    }

    /// The safe answer comes first.
    pub(super) fn question_panel(
        &self,
        key: &str,
        verb: &str,
        action: Action,
        rows: &mut Rows,
    ) -> String {
        rows.choice("Keep it", "", Action::Back);
        rows.add(self.save_row(&self.saves.get(key), Some(verb)), action);
        if self.saves.is_trashed(key) {
            return "That cannot be undone.".into();
        }
        "It can be had back, from the deleted and replaced saves.".into()
    }

    fn playthrough_row(&self, all: &Playthroughs, name: &str, text: &str) -> Row {
        match all.glance(name, self.player) {
            Ok(mut opened) => {
                let machine = opened.history.machine_at(opened.resume);
                let played = opened.history.played_at(opened.resume);
                self.moment_row(text, &machine, played, ("left", opened.played_at))
            }
            Err(error) => Row::new(text, format!("Unusable: {error}")),
        }
    }

    pub(super) fn playthroughs_panel(&self, own: &Journal, rows: &mut Rows) -> String {
        let all = match Playthroughs::read(self.edition) {
            Ok(all) => all,
            Err(error) => return format!("The playthroughs cannot be read: {error}."),
        };
        let listed = all.all();
        for name in listed.iter().map(|playthrough| &playthrough.name) {
            if own.is_writing(name) {
                rows.add(self.playthrough_row(&all, name, "This playthrough"), Action::CloseAll);
            } else {
                let action = Action::Open(PanelKind::Playthrough(name.clone()));
                rows.add(self.playthrough_row(&all, name, "Playthrough"), action);
            }
        }
        if listed.is_empty() {
            "There are none yet."
        } else {
            "Each is kept, with all its history, until you delete it."
        }
        .into()
    }

    /// Or the question whether to delete it.
    pub(super) fn playthrough_panel(&self, name: &str, asks: bool, rows: &mut Rows) -> String {
        let row = |text| match Playthroughs::read(self.edition) {
            Ok(all) => self.playthrough_row(&all, name, text),
            Err(error) => Row::new(text, format!("Unusable: {error}")),
        };
        if asks {
            rows.choice("Keep it", "", Action::Back);
            rows.add(row("Delete"), Action::DeletePlaythrough(name.into()));
            return "That cannot be undone. The saves that you made in it stay.".into();
        }
        rows.add(row("Continue"), Action::Continue(name.into()));
        rows.choice("Delete", "", Action::Open(PanelKind::DeletePlaythrough(name.into())));
        String::new()
    }
}
