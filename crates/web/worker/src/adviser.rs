//! The far end of the page's adviser. Requests and replies are JSON.

use std::sync::Arc;

use daventry_assist::{Adviser as _, LocalAdviser};
use daventry_engine::{Machine, PreparedGame};
use daventry_loader::load;
use wasm_bindgen::prelude::*;

use crate::file_set::FileSet;

/// In cycles. A new request waits for no more than this.
const SLICE: u64 = 40_000;

#[wasm_bindgen]
pub struct Adviser {
    game: Arc<PreparedGame>,
    adviser: LocalAdviser,
}

#[wasm_bindgen]
impl Adviser {
    /// A script that the page replays may have changed the game's profile.
    #[wasm_bindgen(constructor)]
    pub fn new(mut files: FileSet, profile: &str) -> Result<Self, JsError> {
        let mut game = load(files.files(), "", None)?;
        game.set_profile(profile.parse()?);
        Ok(Self { game: Arc::new(PreparedGame::new(game)), adviser: LocalAdviser::new(SLICE) })
    }

    pub fn ask(&mut self, request: &str, state: &[u8]) -> Result<(), JsError> {
        let machine = Machine::restore(Arc::clone(&self.game), state)?;
        self.adviser.ask(serde_json::from_slice(request.as_bytes())?, &machine);
        Ok(())
    }

    pub fn poll(&mut self) -> Result<Option<String>, JsError> {
        Ok(self.adviser.poll().as_ref().map(serde_json::to_string).transpose()?)
    }

    pub fn forget(&mut self) {
        self.adviser.forget();
    }
}
