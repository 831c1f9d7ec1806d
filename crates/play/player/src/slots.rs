use std::io;

use daventry_loader::Identity;

/// Where one game's own Save and Restore keep their files.
pub trait SlotStore {
    /// The slots in use with their files, the one written last first.
    fn read_all(&mut self, game: &Identity) -> io::Result<Vec<(u8, Vec<u8>)>>;

    /// Replaces a slot's file whole, or else leaves it as it was.
    fn write(&mut self, game: &Identity, slot: u8, file: &[u8]) -> io::Result<()>;

    /// Slots that last no longer than the player are part of its state, and are saved with it.
    fn in_memory(&mut self) -> Option<&mut MemorySlots> {
        None
    }
}

#[derive(Debug, Clone, Default)]
pub struct MemorySlots(pub(crate) Vec<(u8, Vec<u8>)>);

impl SlotStore for MemorySlots {
    fn read_all(&mut self, _: &Identity) -> io::Result<Vec<(u8, Vec<u8>)>> {
        Ok(self.0.clone())
    }

    fn write(&mut self, _: &Identity, slot: u8, file: &[u8]) -> io::Result<()> {
        self.0.retain(|stored| stored.0 != slot);
        self.0.insert(0, (slot, file.into()));
        Ok(())
    }

    fn in_memory(&mut self) -> Option<&mut MemorySlots> {
        Some(self)
    }
}
