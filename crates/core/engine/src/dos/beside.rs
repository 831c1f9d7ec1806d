//! The saves that lie in a game's folder.

use daventry_loader::dos_slot;

use super::import::Saved;
use super::matching;
use crate::state::State;
use crate::{PreparedGame, Slot};

/// A save that [`import`](super::import) takes.
pub struct SaveBeside<'a> {
    /// Has the save's description for a name.
    pub slot: Slot,
    pub file_name: &'a str,
    pub file: &'a [u8],
}

/// In the order of their slots. Files that are damaged or of another game are left out.
pub fn saves_beside(prepared: &PreparedGame) -> Vec<SaveBeside<'_>> {
    let game = prepared.game();
    let saves = game.dos_saves.iter().filter_map(|(file_name, file)| {
        let saved = Saved::read(file, State::default(), game).ok()?;
        let other_build = !matching::examine(&saved, prepared).ok()?.is_empty();
        let slot = Slot { number: dos_slot(file_name)?, name: saved.description, other_build };
        Some(SaveBeside { slot, file_name, file })
    });
    let mut saves = Vec::from_iter(saves);
    saves.sort_by_key(|save| save.slot.number);
    saves
}
