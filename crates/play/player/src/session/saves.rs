//! Saving at any moment, and loading.

use std::io;

use daventry_engine::{SLOT_COUNT, dos};
use daventry_loader::BuildMatch;

use super::panels::PanelKind;
use super::{Event, Session};
use crate::SaveError;
use crate::save_file::SaveFile;
use crate::save_folder::StoredSave;

impl Session {
    fn present_save(&self, name: &str) -> SaveFile {
        self.player.save_of(&self.player.saveable(), name)
    }

    fn say_if_saved(&mut self, written: io::Result<()>, done: &str) {
        match written {
            Ok(()) => self.notice(done),
            Err(error) => self.alert(format!("The game was not saved: {error}")),
        }
    }

    pub(super) fn quick_save(&mut self) {
        if !self.player.is_worth_saving() {
            return self.notice("There is nothing to save now");
        }
        let written = self.saves.add_quick(self.present_save("Quick save"));
        self.say_if_saved(written, "Quick saved");
    }

    pub(super) fn quick_load(&mut self) {
        let mut quick = self.saves.all().unwrap_or_default();
        quick.retain(StoredSave::is_quick);
        // A damaged one has no date, and may be the very one that is meant.
        if let Some(damaged) = quick.pop_if(|stored| stored.save.is_err()) {
            self.load(&damaged);
            return self.open(PanelKind::Saves);
        }
        match quick.first() {
            Some(stored) => self.load(stored),
            None => self.notice("There is no quick save"),
        }
    }

    pub(super) fn save(&mut self, name: &str) {
        let written = self.saves.add(self.present_save(name));
        self.say_if_saved(written, "Saved");
    }

    /// With the text of the panel. Without a key it makes a new save.
    pub(super) fn name_save(&mut self, key: Option<&str>) {
        let name = self.panel().and_then(|panel| panel.field.clone()).unwrap_or_default();
        let name = if name.trim().is_empty() { "Save" } else { name.trim() };
        let Some(key) = key else {
            self.save(name);
            return self.close_panels();
        };
        if let Err(error) = self.saves.rename(self.saves.get(key), name) {
            self.notice(format!("The save was not renamed: {error}"));
        }
        self.return_to(&[PanelKind::Saves]);
    }

    /// The save keeps its name.
    pub(super) fn save_over(&mut self, key: &str) {
        let name = self.saves.get(key).save.map_or("Save".into(), |old| old.name);
        let written = self.saves.put(key, self.present_save(&name));
        self.say_if_saved(written, "Saved");
    }

    pub(super) fn load(&mut self, stored: &StoredSave) {
        let loaded =
            stored.save.as_ref().map_err(Clone::clone).and_then(|_| self.restore(&stored.file));
        if let Err(error) = loaded {
            self.notice(format!("{} cannot be loaded: {error}", stored.file_name()));
        }
    }

    pub(super) fn warn_of_other_build(&mut self) {
        self.notice("This was saved from another build of the game, and may not play properly");
    }

    pub(super) fn restore(&mut self, file: &[u8]) -> Result<(), SaveError> {
        self.write_playthrough(false);
        if self.player.restore(file)? == BuildMatch::OtherBuild {
            self.warn_of_other_build();
        }
        self.close_panels();
        self.after_jump();
        Ok(())
    }

    /// Goes on from a save that came from elsewhere, and keeps a copy with its name, in its slot.
    pub fn import_save(&mut self, file: &[u8]) -> Result<(), SaveError> {
        self.restore(file)?;
        let (name, slot) = SaveFile::decode(file).map(|it| (it.name, it.slot)).unwrap_or_default();
        let save = self.present_save(if name.is_empty() { "Imported" } else { &name });
        let (written, done) = match slot.filter(|slot| (1..=SLOT_COUNT).contains(slot)) {
            Some(slot) => {
                let written = self.saves.put(&self.saves.slot_key(slot), save);
                (written, format!("The save was imported to slot {slot}"))
            }
            None => (self.saves.add(save), "The save was imported".into()),
        };
        self.say_if_saved(written, &done);
        Ok(())
    }

    /// The present moment, as a file for [`Self::import_save`] or `--restore`.
    pub fn export_save(&self) -> Vec<u8> {
        self.present_save("Save").encode()
    }

    pub(super) fn export_for_dos(&mut self, stored: &StoredSave) {
        let export = || -> Result<Event, Box<dyn std::error::Error>> {
            let (save, machine) =
                (stored.save.as_ref().map_err(Clone::clone)?, self.stored().saved_machine(stored)?);
            let data = dos::export(&machine, &save.name)?;
            Ok(Event::File { name: dos::file_name(&machine, 1), data })
        };
        let refusal = |error| Event::Notice(format!("It cannot be exported: {error}"));
        self.events.push(export().unwrap_or_else(refusal));
    }
}
