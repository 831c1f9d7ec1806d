//! One edition's saves in a store. Whatever is written over or deleted goes to its trash.

use std::cell::Cell;
use std::io;
use std::rc::Rc;

use daventry_loader::{Identity, fingerprint};

use crate::edition::Edition;
use crate::order::sort_descending;
use crate::save_file::SaveFile;
use crate::{SaveError, SlotStore, Store};

pub(crate) const EXTENSION: &str = ".save";
const TRASH: &str = "trash/";
/// In the trash a save is `NAME~TIME.save`.
const TIME_MARK: char = '~';
const QUICK: &str = "quick-";
const QUICK_SAVES: usize = 3;
/// Of one slot, or of the quick saves. Some games save by themselves, over and over.
const MOST_TRASHED: usize = 100;

/// A file that cannot be read is listed too, so that it is not lost unseen.
pub(crate) struct StoredSave {
    pub(crate) key: String,
    pub(crate) file: Vec<u8>,
    pub(crate) save: Result<SaveFile, SaveError>,
}

fn file_name(key: &str) -> &str {
    key.rsplit('/').next().unwrap_or(key)
}

/// Without folder, extension, or the time at which it was trashed.
fn stem(key: &str) -> &str {
    let stem = file_name(key).trim_end_matches(EXTENSION);
    stem.split(TIME_MARK).next().unwrap_or(stem)
}

/// The game's own slots are `01.save` and so on.
fn slot(key: &str) -> Option<u8> {
    stem(key).parse().ok().filter(|slot| stem(key) == format!("{slot:02}"))
}

impl StoredSave {
    pub(crate) fn read(store: &dyn Store, key: &str) -> Self {
        let (file, save) = match store.read(key) {
            Ok(file) => (file.clone(), SaveFile::decode(&file)),
            Err(error) => (Vec::new(), Err(SaveError::Unreadable(error.to_string()))),
        };
        Self { key: key.into(), file, save }
    }

    pub(crate) fn saved_at(&self) -> u64 {
        self.save.as_ref().map_or(0, |save| save.saved_at)
    }

    pub(crate) fn file_name(&self) -> &str {
        file_name(&self.key)
    }

    pub(crate) fn slot(&self) -> Option<u8> {
        slot(&self.key)
    }

    /// The file, which says what slot it is from.
    pub(crate) fn into_export(self) -> Vec<u8> {
        match (self.slot(), self.save) {
            (slot, Ok(save)) if slot != save.slot => SaveFile { slot, ..save }.encode(),
            _ => self.file,
        }
    }

    pub(crate) fn is_quick(&self) -> bool {
        stem(&self.key).starts_with(QUICK)
    }
}

#[derive(Clone)]
pub(crate) struct SaveFolder {
    store: Rc<dyn Store>,
    folder: String,
    /// The date of the last save that this window made.
    last_saved: Rc<Cell<u64>>,
    /// The slots as the game was last shown them, each with its file's fingerprint.
    listed: Option<Vec<(u8, u64)>>,
}

impl SaveFolder {
    pub(crate) fn new(edition: &Edition) -> Self {
        let store = Rc::clone(&edition.store);
        Self { store, folder: edition.saves(), last_saved: Rc::default(), listed: None }
    }

    pub(crate) fn last_saved(&self) -> u64 {
        self.last_saved.get()
    }

    pub(crate) fn get(&self, key: &str) -> StoredSave {
        StoredSave::read(&*self.store, key)
    }

    fn keys(&self, folder: &str) -> io::Result<Vec<String>> {
        Ok(self.store.list(folder)?.into_iter().filter(|key| key.ends_with(EXTENSION)).collect())
    }

    /// The newest first.
    pub(crate) fn all(&self) -> io::Result<Vec<StoredSave>> {
        let mut all: Vec<_> = self.keys(&self.folder)?.iter().map(|key| self.get(key)).collect();
        sort_descending(&mut all, StoredSave::saved_at);
        Ok(all)
    }

    /// Each key with the time at which it was trashed, the last first.
    pub(crate) fn trashed(&self) -> io::Result<Vec<(String, u64)>> {
        let time = |key: &str| key.strip_suffix(EXTENSION)?.rsplit(TIME_MARK).next()?.parse().ok();
        let keys = self.keys(&format!("{}{TRASH}", self.folder))?;
        let mut all: Vec<_> =
            keys.iter().map(|key| (key.clone(), time(key).unwrap_or(0))).collect();
        sort_descending(&mut all, |&(_, time)| time);
        Ok(all)
    }

    /// Whether a key is of one of these saves, and not of another edition's or in the trash.
    pub(crate) fn holds(&self, key: &str) -> bool {
        key.strip_prefix(&self.folder) == Some(file_name(key))
    }

    pub(crate) fn is_trashed(&self, key: &str) -> bool {
        key.strip_prefix(&self.folder).is_some_and(|rest| rest.starts_with(TRASH))
    }

    pub(crate) fn slot_key(&self, slot: u8) -> String {
        format!("{}{slot:02}{EXTENSION}", self.folder)
    }

    /// The save becomes the newest, even if the clock has been put back.
    fn dated(&self, mut save: SaveFile) -> io::Result<SaveFile> {
        let newest = self.all()?.first().map_or(0, StoredSave::saved_at);
        save.saved_at = save.saved_at.max(newest.saturating_add(1));
        self.last_saved.set(save.saved_at);
        Ok(save)
    }

    pub(crate) fn put(&self, key: &str, save: SaveFile) -> io::Result<()> {
        let save = self.dated(SaveFile { slot: slot(key), ..save })?;
        self.copy_to_trash(key, save.saved_at)?;
        self.store.write(key, &save.encode())
    }

    /// Under a name that no other window or tab would choose.
    fn put_new(&self, prefix: &str, save: SaveFile) -> io::Result<()> {
        let save = self.dated(save)?;
        let (time, hash) = (save.saved_at, fingerprint(&save.state) as u16);
        let key = format!("{}{prefix}{time}-{hash:04x}{EXTENSION}", self.folder);
        self.store.write(&key, &save.encode())
    }

    pub(crate) fn add(&self, save: SaveFile) -> io::Result<()> {
        self.put_new("save-", save)
    }

    pub(crate) fn add_quick(&self, save: SaveFile) -> io::Result<()> {
        let now = save.saved_at;
        self.put_new(QUICK, save)?;
        let quick = self.all()?.into_iter().filter(StoredSave::is_quick);
        // The new one is stored, whether or not the old ones can be moved.
        let ours = quick.filter(|it| !matches!(it.save, Err(SaveError::Newer(_))));
        ours.skip(QUICK_SAVES).for_each(|old| _ = self.delete(&old.key, now));
        Ok(())
    }

    /// A quick save with a name of its own is no longer pushed out by others.
    pub(crate) fn rename(&self, stored: StoredSave, name: &str) -> io::Result<()> {
        let kept = stored.file_name().replacen(QUICK, "save-quick-", stored.is_quick().into());
        let (key, save) =
            (format!("{}{kept}", self.folder), stored.save.map_err(io::Error::other)?);
        self.store.write(&key, &SaveFile { name: name.into(), ..save }.encode())?;
        if key == stored.key { Ok(()) } else { self.store.remove(&stored.key) }
    }

    fn copy_to_trash(&self, key: &str, now: u64) -> io::Result<()> {
        let file = match self.store.read(key) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            file => file?,
        };
        let trashed = self.trashed()?;
        let time = trashed.first().map_or(now, |&(_, last)| now.max(last.saturating_add(1)));
        let name = format!("{}{TRASH}{}{TIME_MARK}{time}{EXTENSION}", self.folder, stem(key));
        self.store.write(&name, &file)?;
        let is_alike = |other: &str| {
            stem(other) == stem(key) || [other, key].iter().all(|it| stem(it).starts_with(QUICK))
        };
        let mut oldest = trashed.iter().filter(|(other, _)| is_alike(other)).skip(MOST_TRASHED - 1);
        oldest.try_for_each(|(other, _)| self.store.remove(other))
    }

    /// A save goes to the trash. One that is there already goes for good.
    pub(crate) fn delete(&self, key: &str, now: u64) -> io::Result<()> {
        if !self.is_trashed(key) {
            self.copy_to_trash(key, now)?;
        }
        self.store.remove(key)
    }

    /// Whatever has taken its place goes to the trash in turn.
    pub(crate) fn put_back(&self, trashed: &str, now: u64) -> io::Result<()> {
        let file = self.store.read(trashed)?;
        let key = format!("{}{}{EXTENSION}", self.folder, stem(trashed));
        self.copy_to_trash(&key, now)?;
        self.store.write(&key, &file)?;
        // The trash may have been full, and this its oldest.
        _ = self.store.remove(trashed);
        Ok(())
    }
}

impl SlotStore for SaveFolder {
    fn read_all(&mut self, _: &Identity) -> io::Result<Vec<(u8, Vec<u8>)>> {
        let slots: Vec<_> =
            self.all()?.into_iter().filter_map(|it| Some((it.slot()?, it.file))).collect();
        self.listed = Some(slots.iter().map(|(slot, file)| (*slot, fingerprint(file))).collect());
        Ok(slots)
    }

    /// The list that the slot was chosen from may have been open for hours.
    fn write(&mut self, _: &Identity, slot: u8, file: &[u8]) -> io::Result<()> {
        let (key, save) = (self.slot_key(slot), SaveFile::decode(file).map_err(io::Error::other)?);
        if let (Some(listed), Ok(there)) = (self.listed.take(), self.store.read(&key))
            && !listed.contains(&(slot, fingerprint(&there)))
        {
            let problem = format!("another window has used slot {slot} meanwhile, so choose again");
            return Err(io::Error::other(problem));
        }
        self.put(&key, save)
    }
}
