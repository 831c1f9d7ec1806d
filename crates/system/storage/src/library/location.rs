//! Where a game is, and which games a folder or a zip holds.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use daventry_host::OpenError;
use daventry_loader::{Game, LoadError, Profile};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    pub(super) path: PathBuf,
    /// Its place in a zip or a disk image of several games.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) inside: Option<String>,
    /// The name of one that the player chose over the game's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    profile: Option<String>,
}

impl Location {
    pub fn at(path: &Path) -> Self {
        let file = path.ancestors().skip(1).find(|it| it.is_file());
        let inside = file.and_then(|file| daventry_host::path_within(file, path));
        let path = file.unwrap_or(path);
        Self { path: fs::canonicalize(path).unwrap_or_else(|_| path.into()), inside, profile: None }
    }

    /// That of its folder or zip.
    pub(super) fn name(&self) -> String {
        let path = self.inside.as_ref().map_or(&*self.path, Path::new);
        path.file_name().unwrap_or_default().to_string_lossy().into()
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
        let path = self.inside.as_ref().map_or(self.path.clone(), |place| self.path.join(place));
        Ok(daventry_host::open_to_play(&path, profile, warn)?.0)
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
        // Zips and disks are not named where there are folders. Not every zip is meant to be a game.
        let first_disks = daventry_host::first_disks(&self.path);
        let others =
            BTreeSet::from_iter(children(&self.path).into_iter().chain(first_disks.clone()));
        for file in others {
            if !file.is_file() || games.iter().any(|game| game.starts_with(&file)) {
                continue;
            }
            Self::at(&file).search(&mut |opened| {
                // A zip with a later disk opens the same game as the first does.
                if opened
                    .as_ref()
                    .is_ok_and(|(_, game)| game.disks.is_empty() || first_disks.contains(&file))
                {
                    found(opened);
                }
            });
        }
    }
}

/// The folders in a folder and then its zips, without the hidden ones.
pub(super) fn children(folder: &Path) -> Vec<PathBuf> {
    let mut paths = daventry_host::shown_paths(folder).unwrap_or_default();
    paths.retain(|path| path.is_dir() || daventry_host::has_extension(path, "zip"));
    paths.sort_by_cached_key(|path| (!path.is_dir(), path.to_string_lossy().to_lowercase()));
    paths
}
