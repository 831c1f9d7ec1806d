//! The small game that a new project starts as.

use std::hash::{BuildHasher, RandomState};

use daventry_loader::MemoryFiles;

use crate::{Settings, settings};

macro_rules! template {
    ($($path:literal,)*) => {
        [$(($path, include_str!(concat!("../template/", $path))),)*]
    };
}

const FILES: [(&str, &str); 18] = template![
    "items.txt",
    "words.txt",
    "logics/000-main.lgc",
    "logics/001-orchard.lgc",
    "logics/090-setup.lgc",
    "logics/091-replies.lgc",
    "logics/names.lgh",
    "pictures/001-orchard.pic",
    "recipes/cut-scene.lgh",
    "recipes/death.lgh",
    "recipes/door.lgh",
    "recipes/swimming.lgh",
    "recipes/title.lgh",
    "recipes/wanderer.lgh",
    "sounds/001-chime.snd",
    "views/000-hero.view",
    "views/001-apple.view",
    "tests/win.play",
];

/// The files of a new project, with an id that no other has.
pub fn new_project(title: &str) -> MemoryFiles {
    let id = settings::make_id(title, RandomState::new().hash_one(title));
    let stated = Settings { id: Some(id), ..Settings::usual(title) };
    let files = FILES.into_iter().map(|(path, text)| (path.into(), text.into()));
    let text = stated.text(&settings::usual_inventory());
    files.chain([(settings::FILE.into(), text.into())]).collect()
}
