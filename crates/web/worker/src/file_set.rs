//! From the files that a page has been given to a game.

use std::io::Cursor;

use daventry_loader::{Archive, DiskGame, Files, MemoryFiles, Within, extract, fingerprint, mount};
use wasm_bindgen::prelude::*;

/// The paths of the folders that hold a game; `""` is the top.
#[wasm_bindgen(js_name = gameFolders)]
pub fn game_folders(names: Vec<String>) -> Vec<String> {
    daventry_loader::game_folders(&names)
}

/// From a file's length and its first 2 KiB.
#[wasm_bindgen(js_name = mayBeDiskImage)]
pub fn may_be_disk_image(head: &[u8], length: f64) -> bool {
    daventry_loader::may_be_disk_image(head, length as u64)
}

/// Whether a file is a save of Sierra's interpreter.
#[wasm_bindgen(js_name = isDosSave)]
pub fn is_dos_save(file: &[u8]) -> bool {
    daventry_engine::dos::is_save(file)
}

/// A zip or some loose files, with any number of games among them.
#[wasm_bindgen]
#[derive(Default)]
pub struct FileSet {
    zip: Option<Archive<Cursor<Vec<u8>>>>,
    loose: MemoryFiles,
    mounted: Vec<DiskGame>,
}

#[wasm_bindgen]
impl FileSet {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn unzip(zip: Vec<u8>) -> Result<Self, JsError> {
        Ok(Self { zip: Some(Archive::new(Cursor::new(zip))?), ..Self::default() })
    }

    pub fn add(&mut self, path: String, data: Vec<u8>) {
        self.loose.insert(path, data);
    }

    pub fn names(&mut self) -> Vec<String> {
        self.files().names()
    }

    pub fn folders(&mut self) -> Vec<String> {
        game_folders(self.files().names())
    }

    /// Whether there are disk images here, of any kind, and no game's own files.
    #[wasm_bindgen(js_name = holdsOnlyDisks)]
    pub fn holds_only_disks(&mut self) -> bool {
        self.folders().is_empty() && !mount(self.files()).is_ok_and(|games| games.is_empty())
    }

    /// Reads the disk images here, and gives the place of each game on them.
    pub fn mount(&mut self) -> Result<Vec<String>, JsError> {
        self.mounted = mount(self.files())?;
        Ok(self.mounted.iter().map(|game| game.place.clone()).collect())
    }

    /// The only game at `place`, which is a folder or has been mounted, if it can be played. `name`
    /// is what the user calls these files.
    pub fn open(&mut self, place: &str, name: &str) -> Result<Game, JsError> {
        let (game, mut files) = match self.mounted.iter_mut().find(|game| game.place == place) {
            Some(disks) => {
                let name = disks.name().unwrap_or(name).to_owned();
                extract(disks, &name, None)?
            }
            None => extract(&mut Within { files: self.files(), folder: place }, name, None)?,
        };
        // The library keeps these files alone.
        files.extend(game.dos_saves.clone());
        daventry_player::check_playable(&game).map_err(|why| JsError::new(&why))?;
        Ok(Game { game, files })
    }
}

impl FileSet {
    pub(crate) fn files(&mut self) -> &mut dyn Files {
        match &mut self.zip {
            Some(zip) => zip,
            None => &mut self.loose,
        }
    }
}

#[wasm_bindgen]
pub struct Game {
    game: daventry_loader::Game,
    files: MemoryFiles,
}

#[wasm_bindgen]
impl Game {
    /// Its place in the library. A new build of a project takes the place of the old.
    pub fn key(&self) -> String {
        let content = || {
            let own = self.files.iter().filter(|file| file.0 != daventry_loader::Manifest::FILE);
            own.flat_map(|(_, data)| fingerprint(data).to_be_bytes()).collect()
        };
        format!("{:016x}", fingerprint(&self.game.id.clone().map_or_else(content, Vec::from)))
    }

    pub fn problems(&self) -> Vec<String> {
        self.game.problems()
    }

    /// The files that the library must keep.
    pub fn names(&self) -> Vec<String> {
        self.files.names()
    }

    pub fn file(&self, name: &str) -> Vec<u8> {
        self.files.get(name).cloned().unwrap_or_default()
    }
}
