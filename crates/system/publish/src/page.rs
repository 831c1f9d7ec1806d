//! The page, with everything that it needs inside it.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use daventry_player::Assist;

use crate::WebPlayer;

const TEMPLATE: &str = include_str!("../assets/index.html");
/// These two are compiled from `crates/web/page`, and committed so that building needs no Node.
const SCRIPT: &str = include_str!("../assets/page.js");
const STYLE: &str = include_str!("../assets/page.css");
pub(crate) const ICON: &str = include_str!("../assets/icon.svg");

#[derive(Clone, Copy)]
pub(crate) enum Kind<'a> {
    /// With the assists that its author has switched off.
    Game(&'a [Assist]),
    Library,
}

/// `game` is a zip, or empty.
pub(crate) fn fill(player: &WebPlayer, title: &str, kind: Kind<'_>, game: &[u8]) -> String {
    let value = |name: &str| match (name, kind) {
        ("title", _) => title.replace('&', "&amp;").replace('<', "&lt;"),
        ("kind", Kind::Game(_)) => "game".into(),
        ("kind", Kind::Library) => "library".into(),
        ("without", Kind::Game(assists)) => {
            assists.iter().map(Assist::to_string).collect::<Vec<_>>().join(" ")
        }
        ("without", Kind::Library) => String::new(),
        ("icon", _) => BASE64_STANDARD.encode(ICON),
        ("style", _) => STYLE.into(),
        ("wasm", _) => BASE64_STANDARD.encode(&player.wasm),
        ("game", _) => BASE64_STANDARD.encode(game),
        ("bindings", _) => String::from_utf8_lossy(&player.bindings).into(),
        ("script", _) => SCRIPT.into(),
        _ => unreachable!("the template has no field {name}"),
    };
    // In one pass, so that a title is never taken for a field.
    let pieces = TEMPLATE.split('%').enumerate();
    pieces.map(|(index, piece)| if index % 2 == 0 { piece.into() } else { value(piece) }).collect()
}
