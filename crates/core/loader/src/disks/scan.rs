//! Finding the disk images among files by their bytes, within limits.

use std::io::Cursor;

use daventry_disk::{Disk, DiskError, HEAD_LENGTH, LARGEST_IMAGE};

use crate::files::read_start;
use crate::find::is_clutter;
use crate::{Archive, Files, game_folders};

/// No more files than this have their first bytes looked at.
const MOST_PROBED: usize = 4096;
const MOST_DISKS: usize = 256;
/// All that is read of images and of the zips around them, and all the files taken off them.
const MOST_BYTES: usize = 256 << 20;
/// How many disks beside a named one are tried for those that it lacks.
const MOST_NEIGHBOURS: usize = 64;
/// Zips are unpacked to be looked at, so very small files are passed over. Even a packed disk is longer.
const SMALLEST_IMAGE: u64 = 512;

pub(super) struct Found {
    /// Its path, which may lead on into a zip.
    pub(super) name: String,
    /// The image, or the zip that holds it.
    pub(super) file: String,
    pub(super) disk: Result<Disk, DiskError>,
}

#[derive(Default)]
pub(super) struct Scan {
    pub(super) found: Vec<Found>,
    probed: usize,
    bytes: usize,
}

impl Scan {
    /// Takes an image, or the images in a zip. False if a limit has been passed.
    pub(super) fn add(&mut self, files: &mut dyn Files, name: &str) -> bool {
        self.add_within(files, name, None)
    }

    pub(super) fn add_nearest(&mut self, files: &mut dyn Files, names: &[String]) {
        let most = self.found.len() + MOST_NEIGHBOURS;
        for name in names {
            if self.found.len() >= most || !self.add(files, name) {
                return;
            }
        }
    }

    /// `zip` is the name of the one that `files` are, if so. A zip in that is not opened.
    fn add_within(&mut self, files: &mut dyn Files, name: &str, zip: Option<&str>) -> bool {
        let length = files.length(name).unwrap_or(0);
        if is_clutter(name) || length < SMALLEST_IMAGE {
            return true;
        }
        self.probed += 1;
        let head = read_start(files, name, HEAD_LENGTH).unwrap_or_default();
        let fits = length <= LARGEST_IMAGE as u64;
        if head.starts_with(b"PK\x03\x04") {
            if zip.is_none() && fits {
                return self.add_zip(files, name);
            }
        } else if daventry_disk::may_be_image(&head, length) {
            let disk = match fits.then(|| self.read(files, name)) {
                Some(Some(image)) => daventry_disk::read(&image),
                Some(None) => Err(DiskError::Damaged("its image cannot be read to the end")),
                None => Err(DiskError::TooLarge),
            };
            self.bytes += disk.as_ref().map_or(0, Disk::size);
            self.found.push(Found {
                name: zip.map_or(name.into(), |zip| format!("{zip}/{name}")),
                file: zip.unwrap_or(name).into(),
                disk,
            });
        }
        self.is_within_limits()
    }

    /// Collections have a zip for each disk. A zip with a game's own files is that game.
    fn add_zip(&mut self, files: &mut dyn Files, name: &str) -> bool {
        let zip = self.read(files, name).and_then(|zip| Archive::new(Cursor::new(zip)).ok());
        let Some(mut zip) = zip else { return self.is_within_limits() };
        let inner = Some(zip.names()).filter(|names| game_folders(names).is_empty());
        inner.iter().flatten().all(|inner| self.add_within(&mut zip, inner, Some(name)))
            && self.is_within_limits()
    }

    fn read(&mut self, files: &mut dyn Files, name: &str) -> Option<Vec<u8>> {
        let data = read_start(files, name, LARGEST_IMAGE + 1);
        // A file that fails may have been unpacked up to the limit.
        self.bytes += data.as_ref().map_or(LARGEST_IMAGE, Vec::len);
        data
    }

    fn is_within_limits(&self) -> bool {
        self.probed <= MOST_PROBED && self.found.len() <= MOST_DISKS && self.bytes <= MOST_BYTES
    }
}
