//! From the files that a page has been given to a game.

use std::io::{self, Cursor, Read};

use daventry_loader::{Archive, Files, MemoryFiles, extract, fingerprint};
use wasm_bindgen::prelude::*;

/// The paths of the folders that hold a game; `""` is the top.
#[wasm_bindgen(js_name = gameFolders)]
pub fn game_folders(names: Vec<String>) -> Vec<String> {
    daventry_loader::game_folders(&names)
}

/// A zip or some loose files, with any number of games among them.
#[wasm_bindgen]
#[derive(Default)]
pub struct FileSet {
    zip: Option<Archive<Cursor<Vec<u8>>>>,
    loose: MemoryFiles,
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

    pub fn folders(&mut self) -> Vec<String> {
        game_folders(self.files().names())
    }

    /// The only game in `folder`. `name` is what the user calls these files.
    pub fn open(&mut self, folder: &str, name: &str) -> Result<Game, JsError> {
        let (game, mut files) = extract(&mut Within { files: self.files(), folder }, name, None)?;
        // The library keeps these files alone.
        files.extend(game.dos_saves.clone());
        Ok(Game { game, files })
    }
}

impl FileSet {
    fn files(&mut self) -> &mut dyn Files {
        match &mut self.zip {
            Some(zip) => zip,
            None => &mut self.loose,
        }
    }
}

/// Hides all but one folder.
struct Within<'a> {
    files: &'a mut dyn Files,
    folder: &'a str,
}

impl Files for Within<'_> {
    fn names(&self) -> Vec<String> {
        let (mut names, prefix) = (self.files.names(), format!("{}/", self.folder));
        names.retain(|name| self.folder.is_empty() || name.starts_with(&prefix));
        names
    }

    fn open(&mut self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        self.files.open(name)
    }
}

#[wasm_bindgen]
pub struct Game {
    pub(crate) game: daventry_loader::Game,
    files: MemoryFiles,
}

#[wasm_bindgen]
impl Game {
    pub fn title(&self) -> String {
        self.game.title.clone()
    }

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
