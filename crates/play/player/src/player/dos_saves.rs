//! The DOS saves beside a game, in its own Save and Restore.

use std::sync::Arc;

use daventry_engine::{Machine, Slot, dos};

use super::Player;

impl Player {
    /// Adds each to the list, unless a save made here has taken its slot.
    pub(super) fn add_dos_slots(&self, slots: &mut Vec<Slot>) {
        for save in self.dos_saves() {
            if slots.iter().all(|slot| slot.number != save.slot.number) {
                slots.push(save.slot);
            }
        }
    }

    pub(super) fn dos_machine(&self, slot: u8) -> Option<Machine> {
        let save = self.dos_saves().into_iter().find(|save| save.slot.number == slot)?;
        Some(dos::import(Arc::clone(self.machine.prepared()), save.file).ok()?.1)
    }

    pub(crate) fn dos_saves(&self) -> Vec<dos::SaveBeside<'_>> {
        if self.offers_dos_saves { dos::saves_beside(self.machine.prepared()) } else { Vec::new() }
    }
}
