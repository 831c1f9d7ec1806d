//! Where a game's bytes come from.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek};

use daventry_disk::LARGEST_IMAGE;
use zip::result::ZipError;

use crate::{Disks, LoadError};

/// A directory entry cannot point past the first MiB of a volume, so this is ample. A game reads
/// at most 16 volumes, which bounds the whole.
pub const LARGEST_FILE: usize = 4 << 20;

/// A tree of files. Only those that belong to the game are ever opened.
pub trait Files {
    /// Paths from the top of the tree, with `/` between folders.
    fn names(&self) -> Vec<String>;

    fn open(&mut self, name: &str) -> io::Result<Box<dyn Read + '_>>;

    /// Only a search for disk images asks. A tree that knows the answer should give it without reading.
    fn length(&mut self, name: &str) -> io::Result<u64> {
        io::copy(&mut self.open(name)?.take(LARGEST_IMAGE as u64 + 1), &mut io::sink())
    }

    /// The disks that the files were taken off, if so.
    fn disks(&self) -> Option<&Disks> {
        None
    }

    /// Stops at [`LARGEST_FILE`], whatever size the file claims to be.
    fn read(&mut self, name: &str) -> Result<Vec<u8>, LoadError> {
        let mut data = Vec::new();
        self.open(name)
            .and_then(|file| file.take(LARGEST_FILE as u64 + 1).read_to_end(&mut data))
            .map_err(|error| {
                let (file, cause) = (name.into(), error.to_string());
                match error.downcast() {
                    Ok(error) => error,
                    Err(error) if error.kind() == io::ErrorKind::Unsupported => {
                        LoadError::Packed { file, why: format!("cannot be unpacked ({cause})") }
                    }
                    Err(_) => LoadError::Unreadable { file, cause },
                }
            })?;
        if data.len() > LARGEST_FILE {
            return Err(LoadError::TooLarge(name.into()));
        }
        Ok(data)
    }
}

/// Not through [`Files::read`], which is for the game's own files.
pub(crate) fn read_start(files: &mut dyn Files, path: &str, length: usize) -> Option<Vec<u8>> {
    let mut data = Vec::new();
    files.open(path).ok()?.take(length as u64).read_to_end(&mut data).ok()?;
    Some(data)
}

/// Hides all but one folder of a tree; `""` is the top.
pub struct Within<'a> {
    pub files: &'a mut dyn Files,
    pub folder: &'a str,
}

impl Files for Within<'_> {
    fn names(&self) -> Vec<String> {
        let (mut names, prefix) = (self.files.names(), format!("{}/", self.folder));
        names.retain(|name| self.folder.is_empty() || name.starts_with(&prefix));
        names
    }

    fn open(&mut self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        self.files.open(name)
    }
}

pub type MemoryFiles = BTreeMap<String, Vec<u8>>;

impl Files for MemoryFiles {
    fn names(&self) -> Vec<String> {
        self.keys().cloned().collect()
    }

    fn open(&mut self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(self.get(name).ok_or(io::ErrorKind::NotFound)?.as_slice()))
    }
}

/// A zip.
pub struct Archive<R> {
    zip: zip::ZipArchive<R>,
    /// Old Windows tools write `\` between folders, so entries go by a tidied name.
    indexes: BTreeMap<String, usize>,
}

impl<R: Read + Seek> Archive<R> {
    pub fn new(reader: R) -> Result<Self, LoadError> {
        let zip = zip::ZipArchive::new(reader)
            .map_err(|error| LoadError::BadArchive(error.to_string()))?;
        let tidy = |index| {
            let name = zip.name_for_index(index)?.ok()?.replace('\\', "/");
            (!name.ends_with('/')).then(|| (name.trim_start_matches("./").to_owned(), index))
        };
        Ok(Self { indexes: (0..zip.len()).filter_map(tidy).collect(), zip })
    }
}

impl<R: Read + Seek> Files for Archive<R> {
    fn names(&self) -> Vec<String> {
        self.indexes.keys().cloned().collect()
    }

    fn open(&mut self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        let index = *self.indexes.get(name).ok_or(io::ErrorKind::NotFound)?;
        let refusal = match self.zip.by_index(index) {
            // The old methods unpack a file whole before they give any of it.
            Ok(file) if file.size() > LARGEST_IMAGE as u64 => LoadError::TooLarge(name.into()),
            Ok(file) => return Ok(Box::new(file)),
            Err(ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED)) => {
                LoadError::Packed { file: name.into(), why: "is encrypted with a password".into() }
            }
            Err(other) => return Err(other.into()),
        };
        Err(io::Error::other(refusal))
    }

    fn length(&mut self, name: &str) -> io::Result<u64> {
        let index = *self.indexes.get(name).ok_or(io::ErrorKind::NotFound)?;
        Ok(self.zip.by_index_raw(index)?.size())
    }
}
