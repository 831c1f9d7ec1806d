//! What the library keeps of one game: `library/HASH.json`, and its title screen in `HASH.png`.

use std::io;

use daventry_graphics::{Png, rgba_to_png};
use daventry_loader::fingerprint;
use daventry_player::{Picture, Store};
use serde::{Deserialize, Serialize};

use super::Location;

pub(super) const FOLDER: &str = "library/";
const FORMAT: u32 = 2;

/// The field names are the format's keys.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Card {
    format: u32,
    /// `None` for the bundled game.
    pub(super) place: Option<Location>,
    pub(super) title: String,
    /// What the player has renamed it to. Format 1 has neither this nor the next.
    pub(super) name: Option<String>,
    pub(super) edition: Option<String>,
    /// In milliseconds since 1970.
    pub(super) last_played: Option<u64>,
}

impl Card {
    pub(super) fn new(place: Option<Location>, title: &str) -> Self {
        Self {
            format: FORMAT,
            place,
            title: title.into(),
            name: None,
            edition: None,
            last_played: None,
        }
    }

    pub(super) fn shown_name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.title)
    }

    pub(super) fn key(&self, extension: &str) -> String {
        let mut place = Vec::new();
        if let Some(Location { path, inside, .. }) = &self.place {
            place =
                [path.as_os_str().as_encoded_bytes(), inside.as_deref().unwrap_or("").as_bytes()]
                    .join(&0);
        }
        format!("{FOLDER}{:016x}.{extension}", fingerprint(&place))
    }

    pub(super) fn read(store: &dyn Store, key: &str) -> io::Result<Self> {
        let card: Self = serde_json::from_slice(&store.read(key)?)?;
        if card.format > FORMAT {
            return Err(io::Error::other("it needs a newer Daventry"));
        }
        Ok(Self { format: FORMAT, ..card })
    }

    pub(super) fn write(&self, store: &dyn Store) -> io::Result<()> {
        store.write(&self.key("json"), &serde_json::to_vec_pretty(self)?)
    }

    pub(super) fn read_cover(&self, store: &dyn Store) -> Option<Picture> {
        let file = store.read(&self.key("png")).ok()?;
        let png = Png::decode(&file, |colour, _| colour).ok()?;
        Some(Picture { width: png.width, pixels: png.pixels })
    }

    pub(super) fn write_cover(&self, store: &dyn Store, cover: &Picture) -> io::Result<()> {
        store.write(&self.key("png"), &rgba_to_png(cover.width, &cover.pixels)?)
    }
}
