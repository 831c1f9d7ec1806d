//! Where a game is, and which games a folder or a zip holds.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use daventry_host::OpenError;
use daventry_loader::{Archive, Files, Game, LoadError, Profile};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    pub(super) path: PathBuf,
    /// Its folder in a zip of several games.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) inside: Option<String>,
    /// The name of one that the player chose over the game's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    profile: Option<String>,
}

impl Location {
    pub fn at(path: &Path) -> Self {
        Self {
            path: fs::canonicalize(path).unwrap_or_else(|_| path.into()),
            inside: None,
            profile: None,
        }
    }

    pub fn with_profile(self, profile: Option<Profile>) -> Self {
        Self { profile: profile.map(|profile| profile.name.into()), ..self }
    }

    pub fn open(&self) -> Result<Game, OpenError> {
        self.open_to_play(drop)
    }

    /// `warn` is told if a project's sources do not build, so that its volumes are opened.
    pub fn open_to_play(&self, warn: impl FnOnce(String)) -> Result<Game, OpenError> {
        let profile = self.profile.as_ref().and_then(|name| name.parse().ok());
        let Some(folder) = &self.inside else {
            return Ok(daventry_host::open_to_play(&self.path, profile, warn)?.0);
        };
        let path = self.path.clone();
        let file =
            File::open(&path).map_err(|cause| OpenError::Io { path: path.clone(), cause })?;
        let load = |archive| {
            let name = folder.rsplit('/').next().unwrap_or_default();
            daventry_loader::load(
                &mut Within { archive, folder: format!("{folder}/") },
                name,
                profile,
            )
        };
        Archive::new(BufReader::new(file))
            .and_then(load)
            .map_err(|cause| OpenError::Load { path, cause })
    }

    /// Gives each game here to `found`, or why it cannot be opened.
    pub(super) fn search(self, found: &mut dyn FnMut(Result<(Self, Game), OpenError>)) {
        let games = match self.open() {
            Err(OpenError::Load { cause: LoadError::SeveralGames(games), .. })
                if self.inside.is_none() =>
            {
                games
            }
            opened => return found(opened.map(|game| (self, game))),
        };
        if !self.path.is_dir() {
            return games
                .into_iter()
                .for_each(|it| Self { inside: Some(it), ..self.clone() }.search(found));
        }
        let games: Vec<_> = games.into_iter().map(PathBuf::from).collect();
        games.iter().for_each(|path| Self::at(path).search(found));
        // Zips are not named where there are folders. Not every zip is meant to be a game.
        for zip in children(&self.path).into_iter().filter(|it| it.is_file() && !games.contains(it))
        {
            Self::at(&zip).search(&mut |game| game.into_iter().for_each(|game| found(Ok(game))));
        }
    }
}

/// The folders in a folder and then its zips, without the hidden ones.
pub(super) fn children(folder: &Path) -> Vec<PathBuf> {
    let is_zip = |path: &Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"));
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<_> =
        shown.map(|it| it.path()).filter(|it| it.is_dir() || is_zip(it)).collect();
    paths.sort_by_cached_key(|path| (!path.is_dir(), path.to_string_lossy().to_lowercase()));
    paths
}

struct Within {
    archive: Archive<BufReader<File>>,
    folder: String,
}

impl Files for Within {
    fn names(&self) -> Vec<String> {
        let names = self.archive.names();
        names.iter().filter_map(|name| name.strip_prefix(&self.folder)).map(String::from).collect()
    }

    fn open(&mut self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        self.archive.open(&format!("{}{name}", self.folder))
    }
}
