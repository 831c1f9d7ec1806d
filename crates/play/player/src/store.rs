use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;

/// Where saves, playthroughs and settings are kept, under keys such as `saves/moat-1a2b3c4d/01.save`.
pub trait Store {
    /// The keys in a folder such as `saves/`, in order, and the folders in it, which end in `/`.
    fn list(&self, folder: &str) -> io::Result<Vec<String>>;

    /// Fails with [`io::ErrorKind::NotFound`] for a key that holds nothing.
    fn read(&self, key: &str) -> io::Result<Vec<u8>>;

    /// Replaces what a key holds whole, or else leaves it as it was.
    fn write(&self, key: &str, data: &[u8]) -> io::Result<()>;

    /// Adds to what a key holds already. A failure or a kill may leave only part of `data` there.
    fn append(&self, key: &str, data: &[u8]) -> io::Result<()> {
        self.write(key, &[&self.read(key)?, data].concat())
    }

    fn remove(&self, key: &str) -> io::Result<()>;
}

/// What [`Store::list`] gives, for a store that has only keys. They must be in order.
pub fn entries_of<'a>(folder: &str, keys: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    let names =
        keys.into_iter().filter_map(|key| key.strip_prefix(folder)?.split_inclusive('/').next());
    let mut entries: Vec<_> = names.map(|name| format!("{folder}{name}")).collect();
    entries.dedup();
    entries
}

/// A store that ends with the program.
#[derive(Debug, Clone, Default)]
pub struct MemoryStore(RefCell<BTreeMap<String, Vec<u8>>>);

impl Store for MemoryStore {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        Ok(entries_of(folder, self.0.borrow().keys()))
    }

    fn read(&self, key: &str) -> io::Result<Vec<u8>> {
        self.0.borrow().get(key).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&self, key: &str, data: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().insert(key.into(), data.into());
        Ok(())
    }

    fn remove(&self, key: &str) -> io::Result<()> {
        self.0.borrow_mut().remove(key);
        Ok(())
    }
}

/// A game's title as part of a file name that is safe on every system.
pub fn file_stem(title: &str) -> String {
    let words =
        title.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String =
        words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(40).collect();
    if stem.is_empty() { "game".into() } else { stem }
}
