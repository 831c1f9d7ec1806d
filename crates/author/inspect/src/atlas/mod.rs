//! The whole game as one HTML page that needs nothing else.

mod data;
mod layout;
mod map;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use daventry_loader::Game;
pub use map::{MappedRoom, room_map};
use serde_json::Value;
use sha2::{Digest, Sha256};

const TEMPLATE: &str = include_str!("../../page/src/index.html");
/// `npm run build` makes these two.
const STYLE: &str = include_str!("../../assets/atlas.css");
const SCRIPT: &str = include_str!("../../assets/atlas.js");

#[derive(Debug, Clone)]
pub struct Atlas {
    pub html: String,
    /// The damage that keeps parts of the game off the page.
    pub problems: Vec<String>,
}

impl Atlas {
    pub fn of(game: &Game) -> Self {
        Self::explored(game, Value::Null)
    }

    /// With the explorer's report as its first page, and the rooms that it missed marked on the map.
    /// `Exploration` in `page/src/types.d.ts` describes the report.
    pub fn explored(game: &Game, report: Value) -> Self {
        let mut problems = game.problems();
        problems.extend(game.content_problems().iter().map(ToString::to_string));
        let mut data = data::collect(game, &problems);
        data["exploration"] = report;
        // With no `<` in it, nothing that the game says can end the element that holds it.
        let data = data.to_string().replace('<', "\\u003c");
        let html = TEMPLATE
            .replace("{{hash}}", &BASE64.encode(Sha256::digest(SCRIPT)))
            .replace("/* {{style}} */", STYLE)
            .replace("{{script}}", SCRIPT)
            .replace("{{data}}", &data);
        Self { html, problems }
    }
}
