//! The mounting step: from disk images among some files to the games on them.

mod scan;
mod sets;

use std::collections::BTreeMap;
use std::io::{self, Read};

use daventry_disk::{Content, DiskError, FileTree, Format};
use daventry_formats::ResourceId;

use crate::{Files, LoadError, Platform, Profile, ResourceError, describe_foreign};
use scan::{Found, Scan};

const BOOTER_VERSION: u16 = 2001;

/// One of the images that a game was read from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DiskImage {
    /// Its path, which may lead on into a zip.
    pub name: String,
    pub format: Format,
}

/// What a game's disks say of it, beyond its files.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Disks {
    /// The one with the directories comes first.
    pub(crate) images: Vec<DiskImage>,
    /// The resources that are on a disk which is missing, or on a part of one that cannot be read.
    pub(crate) lost: BTreeMap<ResourceId, ResourceError>,
    /// Why an image that may be the missing one cannot be read, by its name.
    pub(crate) problems: BTreeMap<String, String>,
}

impl Disks {
    /// Any machine of the time could read a PC's disk, so that tells nothing.
    pub(crate) fn platform(&self) -> Option<Platform> {
        match self.images.first()?.format {
            Format::Fat | Format::Booter => None,
            Format::AtariFat => Some(Platform::AtariSt),
            Format::Amiga => Some(Platform::Amiga),
            Format::Hfs => Some(Platform::Mac),
            Format::ProDos => Some(Platform::Iigs),
            Format::Os9 => Some(Platform::Coco3),
            Format::AppleII => Some(Platform::AppleII),
        }
    }

    pub(crate) fn interpreter(&self) -> Option<Profile> {
        (self.images.first()?.format == Format::Booter).then(|| Profile::nearest(BOOTER_VERSION))
    }
}

/// The files of one game, gathered from all its disks into one folder.
#[derive(Debug, Clone)]
pub struct DiskGame {
    /// The image with its directories, and then its folder if that disk has other games too.
    pub place: String,
    /// That image, or the zip that holds it.
    pub file: String,
    files: FileTree,
    disks: Disks,
}

impl DiskGame {
    /// The name of its image or folder, unless that says only which disk it is.
    pub fn name(&self) -> Option<&str> {
        let last = self.place.rsplit('/').next()?;
        let is_image = self.disks.images.first().is_some_and(|image| image.name == self.place);
        let stem = last.rsplit_once('.').filter(|_| is_image).map_or(last, |(stem, _)| stem);
        Some(without_disk_number(stem)).filter(|name| !name.is_empty())
    }

    fn uses(&self, found: &Found) -> bool {
        self.disks.images.iter().any(|image| image.name == found.name)
    }

    fn lacks_a_disk(&self) -> bool {
        self.disks.lost.values().any(|it| matches!(it, ResourceError::MissingDisk { .. }))
    }
}

/// `Ruby` for `Ruby (Disk 1 of 2)` and `Ruby_side_a`.
fn without_disk_number(name: &str) -> &str {
    const SPACERS: [char; 5] = [' ', '_', '-', '(', '['];
    let lower = name.to_ascii_lowercase();
    let is_numbered = |&(at, word): &(usize, &str)| {
        let rest = lower[at + word.len()..].trim_start_matches(SPACERS).as_bytes();
        matches!(rest, [b'0'..=b'9', ..] | [b'a'] | [b'a', b' ' | b')' | b']', ..])
    };
    let words = lower.match_indices("disk").chain(lower.match_indices("side"));
    match words.filter(is_numbered).min() {
        Some((at, _)) => name[..at].trim_end_matches(SPACERS),
        None => name,
    }
}

impl Files for DiskGame {
    fn names(&self) -> Vec<String> {
        self.files.keys().cloned().collect()
    }

    fn open(&mut self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        match self.files.get(name).ok_or(io::ErrorKind::NotFound)? {
            Ok(data) => Ok(Box::new(data.as_slice())),
            Err(error) => Err(io::Error::other(error.clone())),
        }
    }

    fn disks(&self) -> Option<&Disks> {
        Some(&self.disks)
    }
}

/// Whether a file may be a disk image, from its length and its first 2 KiB.
pub fn may_be_disk_image(head: &[u8], length: u64) -> bool {
    daventry_disk::may_be_image(head, length)
}

/// The games on all the disk images among `files`, and in the zips among them.
///
/// There are none only if there is no image. Images that give no game give an error that says why.
pub fn mount(files: &mut dyn Files) -> Result<Vec<DiskGame>, LoadError> {
    let mut names = files.names();
    names.sort_by_key(|name| name.matches('/').count());
    let mut scan = Scan::default();
    for name in &names {
        if !scan.add(files, name) {
            return if scan.found.is_empty() { Ok(Vec::new()) } else { Err(LoadError::ManyDisks) };
        }
    }
    let games = sets::games(&scan.found);
    if games.is_empty() && !scan.found.is_empty() {
        return Err(why_no_game(&scan.found, None));
    }
    Ok(games)
}

/// As [`mount`], for the image or zip that is `named`. The other files are looked at only for the
/// disks that it lacks, those most like it in name first.
pub fn mount_named(files: &mut dyn Files, named: &str) -> Result<Vec<DiskGame>, LoadError> {
    let mut scan = Scan::default();
    if !scan.add(files, named) && !scan.found.is_empty() {
        return Err(LoadError::ManyDisks);
    }
    let (own_count, mut games) = (scan.found.len(), sets::games(&scan.found));
    let is_later_disk = games.is_empty() && scan.found.iter().any(sets::has_volumes);
    if is_later_disk || games.iter().any(DiskGame::lacks_a_disk) {
        let mut others = files.names();
        others.retain(|name| name != named);
        others.sort_by_cached_key(|name| std::cmp::Reverse(sets::likeness(name, named)));
        scan.add_nearest(files, &others);
        games = sets::games(&scan.found);
    }
    let own = &scan.found[..own_count];
    if games.iter().any(|game| game.file == named) {
        games.retain(|game| game.file == named);
    } else {
        games.retain(|game| own.iter().any(|found| game.uses(found)));
        games.truncate(1);
    }
    if games.is_empty() && !own.is_empty() {
        return Err(why_no_game(own, Some(named)));
    }
    Ok(games)
}

/// Whether these bytes are a disk of some game, first or later.
pub fn is_game_disk(image: &[u8]) -> bool {
    let found =
        Found { name: String::new(), file: String::new(), disk: daventry_disk::read(image) };
    sets::has_volumes(&found) || matches!(found.disk, Err(DiskError::Early(_)))
}

/// The most telling of the reasons that these disks give. The `named` one need not be named again.
fn why_no_game(found: &[Found], named: Option<&str>) -> LoadError {
    let reasons = found.iter().map(|found| {
        let image = Some(found.name.clone()).filter(|name| Some(name.as_str()) != named);
        let bad = |error| LoadError::BadDisk { image: image.clone(), error };
        match found.disk.as_ref().map(|disk| &disk.content) {
            Err(error) => bad(error.clone()),
            Ok(Content::Side(side)) => match side.early_edition() {
                Some(edition) => bad(DiskError::Early(edition)),
                None => LoadError::NoFirstDisk("side 1 of an Apple II game, which has the index"),
            },
            Ok(Content::Files(_)) if sets::has_volumes(found) => {
                LoadError::NoFirstDisk("its first disk, which has LOGDIR or a file like GRDIR")
            }
            Ok(Content::Files(files)) => {
                let names = Vec::from_iter(files.keys().cloned());
                match files.values().find_map(|file| file.as_ref().err()) {
                    Some(error) => bad(error.clone()),
                    None => describe_foreign(&names).map_or(LoadError::NoGame, LoadError::Foreign),
                }
            }
        }
    });
    let rank = |reason: &LoadError| match reason {
        LoadError::BadDisk { error: DiskError::NoFileSystem, .. } => 2,
        LoadError::BadDisk { .. } => 0,
        LoadError::NoFirstDisk(_) => 1,
        _ => 3,
    };
    reasons.min_by_key(rank).unwrap_or(LoadError::NoGame)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_loses_the_number_of_its_disk() {
        for (name, title) in [
            ("Ruby (1999)(Disk 1 of 2)[!]", "Ruby (1999)"),
            ("ruby_side_a", "ruby"),
            ("Ruby - Disk 1, Side A", "Ruby"),
            ("disk1", ""),
            ("Seaside Adventure", "Seaside Adventure"),
        ] {
            assert_eq!(without_disk_number(name), title);
        }
    }
}
