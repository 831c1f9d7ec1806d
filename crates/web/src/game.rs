//! From a game's own files to a game. The worker finds those files among others.

use daventry_loader::{MemoryFiles, load};
use wasm_bindgen::prelude::*;

/// From a file's length and its first 2 KiB.
#[wasm_bindgen(js_name = mayBeDiskImage)]
pub fn may_be_disk_image(head: &[u8], length: f64) -> bool {
    daventry_loader::may_be_disk_image(head, length as u64)
}

#[wasm_bindgen]
#[derive(Default)]
pub struct GameFiles(MemoryFiles);

#[wasm_bindgen]
impl GameFiles {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: String, data: Vec<u8>) {
        self.0.insert(name, data);
    }

    #[wasm_bindgen(js_name = intoGame)]
    pub fn into_game(mut self) -> Result<Game, JsError> {
        Ok(Game { game: load(&mut self.0, "", None)? })
    }
}

#[wasm_bindgen]
pub struct Game {
    pub(crate) game: daventry_loader::Game,
}

#[wasm_bindgen]
impl Game {
    pub fn title(&self) -> String {
        self.game.title.clone()
    }

    /// The name that the player has given it. Its saves do not mind.
    pub fn rename(&mut self, name: String) {
        self.game.title = name;
    }

    pub fn edition(&self) -> String {
        daventry_player::edition_name(&self.game)
    }
}
