//! Running a game that nobody sees.

use std::sync::Arc;

use daventry_engine::PreparedGame;
use daventry_player::{Player, Record, Script, title_frame};
use wasm_bindgen::prelude::*;

use crate::game::Game;

#[wasm_bindgen]
impl Game {
    /// A PNG of the title screen.
    #[wasm_bindgen(js_name = intoCover)]
    pub fn into_cover(self) -> Result<Vec<u8>, JsError> {
        Ok(title_frame(&Arc::new(PreparedGame::new(self.game))).image().to_png()?)
    }

    /// The `state_hash` that `daventry run` gives for this script.
    #[wasm_bindgen(js_name = intoStateHash)]
    pub fn into_state_hash(self, script: &str) -> Result<String, JsError> {
        let script = Script::parse(script.as_bytes())?;
        let mut record = Record::new(self.game.code_page);
        let mut player = Player::for_script(self.game, &script);
        script.play(&mut player, &mut record)?;
        Ok(format!("{:016x}", player.state_hash()))
    }
}
