//! The DOS saves beside a game, in the saves panel.

use daventry_engine::dos::SaveBeside;

use super::Session;
use super::actions::Action;
use super::panels::Rows;
use super::stored::StoredPlay;
use crate::Row;

impl StoredPlay<'_> {
    /// They have no thumbnails, as each would take playing the game's opening.
    pub(super) fn list_dos_saves(&self, rows: &mut Rows) {
        for SaveBeside { slot, file_name, .. } in self.player.dos_saves() {
            let build = if slot.other_build { "\nFrom another build of the game" } else { "" };
            let row = Row::new(slot.name, format!("DOS save {file_name}{build}"));
            rows.add(row, Action::LoadDosSave(file_name.into()));
        }
    }
}

impl Session {
    pub(super) fn load_dos_save(&mut self, file_name: &str) {
        let file = self.machine().game().dos_saves.get(file_name).cloned().unwrap_or_default();
        if let Err(error) = self.restore(&file) {
            self.notice(format!("{file_name} cannot be loaded: {error}"));
        }
    }
}
