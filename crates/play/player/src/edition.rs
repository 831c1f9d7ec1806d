//! A game's edition, and which folders of a store are its own.
//!
//! All builds of a project with an `id` are one edition. Any other build is an edition of its own.

use std::io;
use std::rc::Rc;

use daventry_loader::{BuildMatch, Game, Identity, Platform, fingerprint};

use crate::save_file::SaveFile;
use crate::save_folder::{EXTENSION, SaveFolder};
use crate::{Store, file_stem, settings};

const SAVES: &str = "saves/";
const PLAYTHROUGHS: &str = "playthroughs/";
/// A save without a state, which says whose folder this is while it has no other.
const LABEL: &str = "edition";

/// What tells this edition from others in a library, such as `PC 2.917` or `Amiga`.
pub fn edition_name(game: &Game) -> String {
    match game.profile.platform {
        Platform::Pc => format!("PC {}", game.profile.name),
        platform => platform.label().into(),
    }
}

/// A game with other damage may still be worth playing, but none starts without logic 0.
pub fn check_playable(game: &Game) -> Result<(), String> {
    game.logic(0).map(|_| ()).map_err(|error| format!("it cannot start: {error}"))
}

#[derive(Clone)]
pub(crate) struct Edition {
    pub(crate) store: Rc<dyn Store>,
    /// `TITLE-HASH/`.
    name: String,
}

impl Edition {
    /// The hash alone decides, so renaming a game loses nothing.
    pub(crate) fn of(store: &Rc<dyn Store>, title: &str, game: &Identity) -> Self {
        let key = game.id.as_ref().map_or(game.build, |id| fingerprint(id.as_bytes()));
        let ending = format!("-{:08x}/", key >> 32);
        let usual = Self { store: Rc::clone(store), name: file_stem(title) + &ending };
        let mut found = usual.all();
        found.retain(|edition| edition.name.ends_with(&ending));
        if found.is_empty() {
            // What cannot be moved is still offered as another edition's.
            _ = usual.gather(game);
        }
        let is_usual = found.iter().any(|edition| edition.name == usual.name);
        found.pop().filter(|_| !is_usual).unwrap_or(usual)
    }

    fn all(&self) -> Vec<Self> {
        let keys = self.store.list(SAVES).unwrap_or_default();
        let names = keys.iter().filter(|key| key.ends_with('/')).map(|key| &key[SAVES.len()..]);
        names.map(|name| Self { name: name.into(), ..self.clone() }).collect()
    }

    /// The folder of the saves, and of this game's own settings.
    pub(crate) fn saves(&self) -> String {
        format!("{SAVES}{}", self.name)
    }

    pub(crate) fn playthroughs(&self) -> String {
        format!("{PLAYTHROUGHS}{}", self.name)
    }

    /// The other editions of the same game.
    pub(crate) fn others(&self, game: &Identity) -> Vec<Self> {
        let is_kin = |other: &Self| {
            let mut keys = self.store.list(&other.saves()).unwrap_or_default();
            keys.retain(|key| key.ends_with(EXTENSION) || key.ends_with(LABEL));
            if keys.iter().any(|key| key.ends_with(LABEL)) {
                keys.retain(|key| key.ends_with(LABEL));
            }
            let saves = keys.iter().flat_map(|key| self.store.read(key));
            // A few, as one may be a stray file.
            let mut saves = saves.flat_map(|file| SaveFile::decode(&file)).take(3);
            saves.any(|save| game.build_match(&save.identity()) != BuildMatch::OtherGame)
        };
        self.all().into_iter().filter(|other| other.name != self.name && is_kin(other)).collect()
    }

    /// `any` is a save of this edition.
    pub(crate) fn label(&self, any: SaveFile) -> io::Result<()> {
        let key = self.saves() + LABEL;
        if self.store.read(&key).is_ok() {
            return Ok(());
        }
        self.store.write(&key, &SaveFile { state: Vec::new(), ..any }.encode())
    }

    /// Daventry 0.1.0 kept all editions of a game in one folder. This takes ours out of it.
    fn gather(&self, game: &Identity) -> io::Result<()> {
        let is_ours =
            |save: &SaveFile| save.id == game.id && (save.id.is_some() || save.build == game.build);
        for other in self.others(game) {
            let mut saves = SaveFolder::new(&other).all()?;
            saves.retain(|stored| stored.save.as_ref().is_ok_and(is_ours));
            for stored in &saves {
                self.store.write(&(self.saves() + stored.file_name()), &stored.file)?;
                self.store.remove(&stored.key)?;
            }
            if !saves.is_empty()
                && let Ok(file) = self.store.read(&(other.saves() + settings::FILE))
            {
                self.store.write(&(self.saves() + settings::FILE), &file)?;
            }
        }
        Ok(())
    }
}
