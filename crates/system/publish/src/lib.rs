//! Puts an AGI game and the browser player in one file, in a zip for itch.io, or in a static site.

mod page;
mod player;

use std::io::{self, Cursor, Write};
use std::path::Path;

use daventry_host::OpenError;
use daventry_loader::{MemoryFiles, Profile, extract};
use daventry_player::Assist;
pub use player::{WebPlayer, WebPlayerError};
use zip::write::SimpleFileOptions;

const INDEX: &str = "index.html";

/// A game's own files, and nothing that lay beside them.
#[derive(Debug, Clone)]
pub struct GameFiles {
    pub title: String,
    /// The damage that loading came across.
    pub problems: Vec<String>,
    /// The assists that a page of the game goes without.
    pub forbidden: Vec<Assist>,
    files: MemoryFiles,
}

impl GameFiles {
    /// Takes whatever [`daventry_host::open`] does.
    pub fn open(path: &Path, profile: Option<Profile>) -> Result<Self, OpenError> {
        let (game, files) =
            daventry_host::open_with(path, &|files, name| extract(files, name, profile))?;
        Ok(Self { problems: game.problems(), title: game.title, forbidden: Vec::new(), files })
    }

    /// One page that plays the game, from disk or from any host.
    pub fn page(&self, player: &WebPlayer) -> String {
        page::fill(player, &self.title, page::Kind::Game(&self.forbidden), &self.files)
    }

    /// The page as `index.html` in a zip, which is what itch.io takes.
    pub fn itch_zip(&self, player: &WebPlayer) -> Vec<u8> {
        zip(&MemoryFiles::from([(INDEX.into(), self.page(player).into())]))
    }
}

/// The files of a site with a library, to which visitors add games. It begins with `featured`.
pub fn site(player: &WebPlayer, featured: Option<&GameFiles>) -> MemoryFiles {
    let game = featured.map(|game_files| game_files.files.clone()).unwrap_or_default();
    let files = [
        (INDEX, page::fill(player, "Daventry", page::Kind::Library, &game)),
        ("worker.js", page::worker(player)),
        ("offline.js", include_str!("../assets/offline.js").into()),
        ("manifest.json", include_str!("../assets/manifest.json").into()),
        ("icon.svg", page::ICON.into()),
    ];
    files.into_iter().map(|(name, text)| (name.into(), text.into())).collect()
}

/// It has no dates, so the same files give the same bytes.
fn zip(files: &MemoryFiles) -> Vec<u8> {
    let write = || {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, data) in files {
            zip.start_file(name, SimpleFileOptions::DEFAULT)?;
            zip.write_all(data)?;
        }
        io::Result::Ok(zip.finish()?.into_inner())
    };
    write().expect("writing to memory cannot fail")
}
