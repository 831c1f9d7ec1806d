//! The page, with everything that it needs inside it.

use std::io::{self, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use daventry_loader::MemoryFiles;
use daventry_player::Assist;
use flate2::Compression;
use flate2::write::GzEncoder;
use html_escape::encode_double_quoted_attribute as escape;

use crate::WebPlayer;

const TEMPLATE: &str = include_str!("../assets/index.html");
/// These three are compiled from `crates/web/page`, and committed so that building needs no Node.
const SCRIPT: &str = include_str!("../assets/page.js");
const STYLE: &str = include_str!("../assets/page.css");
const WORKER: &str = include_str!("../assets/worker.js");
pub(crate) const ICON: &str = include_str!("../assets/icon.svg");

#[derive(Clone, Copy)]
pub(crate) enum Kind<'a> {
    /// With the assists that its author has switched off.
    Game(&'a [Assist]),
    Library,
}

/// A library may have no game.
pub(crate) fn fill(player: &WebPlayer, title: &str, kind: Kind<'_>, game: &MemoryFiles) -> String {
    let value = |name: &str| match (name, kind) {
        ("title", _) => escape(title).into_owned(),
        ("kind", Kind::Game(_)) => "game".into(),
        ("kind", Kind::Library) => "library".into(),
        ("without", Kind::Game(assists)) => {
            assists.iter().map(Assist::to_string).collect::<Vec<_>>().join(" ")
        }
        ("without", Kind::Library) => String::new(),
        ("icon", _) => BASE64_STANDARD.encode(ICON),
        ("style", _) => STYLE.into(),
        ("wasm", _) => BASE64_STANDARD.encode(&player.engine.wasm),
        ("game", _) => game.iter().map(|(name, data)| file_element(name, data)).collect(),
        ("bindings", _) => String::from_utf8_lossy(&player.engine.bindings).into(),
        ("script", _) => SCRIPT.into(),
        // In a game's page, only hints need the worker.
        ("worker", Kind::Game(without)) if !without.contains(&Assist::HINTS) => worker(player),
        ("worker", _) => String::new(),
        _ => unreachable!("the template has no field {name}"),
    };
    // In one pass, so that a title is never taken for a field.
    let pieces = TEMPLATE.split('%').enumerate();
    pieces.map(|(index, piece)| if index % 2 == 0 { piece.into() } else { value(piece) }).collect()
}

/// The script that `crates/web/page/src/worker.ts` starts a worker from.
pub(crate) fn worker(player: &WebPlayer) -> String {
    let wasm = BASE64_STANDARD.encode(&player.worker.wasm);
    let bindings = String::from_utf8_lossy(&player.worker.bindings);
    format!("function workerProgram() {{\nconst WASM = \"{wasm}\";\n{bindings}\n{WORKER}}}\n")
}

/// In gzip, which browsers unpack by themselves.
fn file_element(name: &str, data: &[u8]) -> String {
    let pack = || {
        let mut packed = GzEncoder::new(Vec::new(), Compression::default());
        packed.write_all(data)?;
        io::Result::Ok(BASE64_STANDARD.encode(packed.finish()?))
    };
    let (name, text) = (escape(name), pack().expect("writing to memory cannot fail"));
    format!("<script type=\"application/octet-stream\" data-file=\"{name}\">{text}</script>\n")
}
