//! Opening games that lie on disk images.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use daventry_loader::{DiskGame, HEAD_LENGTH, LoadError, may_be_disk_image, mount, mount_named};

use crate::open::{DEEPEST, archive, is_zip};
use crate::walk::Folder;

/// By its first bytes, whatever its name.
pub(crate) fn is_disk_image(path: &Path) -> bool {
    let probe = || {
        let (file, mut head) = (File::open(path)?, Vec::new());
        let length = file.metadata()?.len();
        file.take(HEAD_LENGTH as u64).read_to_end(&mut head)?;
        std::io::Result::Ok(may_be_disk_image(&head, length))
    };
    path.is_file() && probe().unwrap_or(false)
}

/// The games on the disks in a folder, a zip or one image, each with its place there.
pub(crate) fn disk_games(path: &Path) -> Result<Vec<(String, DiskGame)>, LoadError> {
    let place = |game: DiskGame| (game.place.clone(), game);
    if path.is_dir() {
        let games = mount(&mut Folder::walk(path, DEEPEST).unwrap_or_default())?;
        return Ok(games.into_iter().map(place).collect());
    }
    if !path.is_file() {
        return Ok(Vec::new());
    }
    let (mut neighbours, name) = Folder::around(path);
    let games = mount_named(&mut neighbours, &name)?;
    // A zip may be too large to be taken into memory, as those among other files are.
    if games.is_empty() && is_zip(path) {
        return Ok(mount(&mut archive(path)?)?.into_iter().map(place).collect());
    }
    let within = |game: DiskGame| {
        let place = game.place.strip_prefix(&name).unwrap_or_default();
        (place.trim_start_matches('/').into(), game)
    };
    Ok(games.into_iter().map(within).collect())
}

/// The image or zip with the first disk of each game in a folder.
pub fn first_disks(folder: &Path) -> Vec<PathBuf> {
    let games = disk_games(folder).unwrap_or_default();
    let mut files = Vec::from_iter(games.iter().map(|(_, game)| folder.join(&game.file)));
    files.dedup();
    files
}
