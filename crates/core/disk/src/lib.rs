//! From the bytes of a disk image to the files on it. An image is known by its bytes alone.
//!
//! `image` takes off what wraps the sectors, `filesystem` lists the files in them, and `raw` knows
//! Sierra's disks that have no files. Images are untrusted: the work done on one is bounded by its size.

mod error;
mod filesystem;
mod image;
mod medium;
mod raw;

pub use error::DiskError;
pub use filesystem::{DEEPEST, FileTree, MOST_ENTRIES};
pub use raw::apple2::{Assembly, Side};
pub use raw::early::EarlyEdition;

use filesystem::{amiga, fat, hfs, os9, prodos};
use image::apple2;
use medium::Medium;
use raw::booter;

/// The largest ProDOS volume, with room for a header.
pub const LARGEST_IMAGE: usize = 33 << 20;
/// How much of a file's start [`may_be_image`] needs.
pub const HEAD_LENGTH: usize = 2048;

/// What lies in a disk's sectors.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Fat,
    /// FAT with an Atari ST's boot sector.
    AtariFat,
    Amiga,
    Hfs,
    ProDos,
    Os9,
    /// One side of a game for the Apple II.
    AppleII,
    /// A PC disk that starts the computer itself, with interpreter 2.001.
    Booter,
}

impl Format {
    pub fn name(self) -> &'static str {
        match self {
            Self::Fat => "FAT12",
            Self::AtariFat => "Atari FAT12",
            Self::Amiga => "AmigaDOS",
            Self::Hfs => "HFS",
            Self::ProDos => "ProDOS",
            Self::Os9 => "OS-9",
            Self::AppleII => "Apple II side",
            Self::Booter => "PC booter",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Disk {
    pub format: Format,
    pub content: Content,
}

impl Disk {
    /// The bytes that it keeps in memory.
    pub fn size(&self) -> usize {
        match &self.content {
            Content::Files(files) => files.values().flatten().map(Vec::len).sum(),
            Content::Side(_) => apple2::SIDE_LENGTH,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Content {
    /// A booter's are the files that its game would have under DOS.
    Files(FileTree),
    /// Only the first side says where a game's resources lie on the others.
    Side(Side),
}

/// Whether a file is worth reading whole, from its length and its first [`HEAD_LENGTH`] bytes.
pub fn may_be_image(head: &[u8], length: u64) -> bool {
    let Ok(length) = usize::try_from(length) else { return false };
    image::recognise(head, length).is_some()
        || [apple2::SIDE_LENGTH, booter::LENGTH].contains(&length)
        || file_system(head).is_some()
}

pub fn read(file: &[u8]) -> Result<Disk, DiskError> {
    if file.len() > LARGEST_IMAGE {
        return Err(DiskError::TooLarge);
    }
    let wrapper = image::recognise(file, file.len());
    let medium = match wrapper {
        Some(wrapper) => wrapper.unwrap(file)?,
        None => Medium::new(file),
    };
    let mut disk = match medium.bytes().len() {
        apple2::SIDE_LENGTH => read_apple_side(medium),
        booter::LENGTH => read_360k(&medium),
        _ => read_files(&medium),
    }?;
    if wrapper == Some(image::Wrapper::Msa) && disk.format == Format::Fat {
        disk.format = Format::AtariFat;
    }
    Ok(disk)
}

type Lister = fn(&Medium<'_>) -> Result<FileTree, DiskError>;

fn file_system(head: &[u8]) -> Option<(Format, Lister)> {
    if amiga::recognise(head) {
        Some((Format::Amiga, amiga::list))
    } else if hfs::recognise(head) {
        Some((Format::Hfs, hfs::list))
    } else if prodos::recognise(head) {
        Some((Format::ProDos, prodos::list))
    } else if os9::recognise(head) {
        Some((Format::Os9, os9::list))
    } else {
        fat::recognise(head).map(|format| (format, fat::list as Lister))
    }
}

fn read_files(medium: &Medium<'_>) -> Result<Disk, DiskError> {
    let (format, list) = file_system(medium.bytes()).ok_or(DiskError::NoFileSystem)?;
    Ok(Disk { format, content: Content::Files(list(medium)?) })
}

/// Nothing in an image of 140 KiB says which of two orders its sectors are in.
fn read_apple_side(medium: Medium<'_>) -> Result<Disk, DiskError> {
    let other = apple2::in_other_order(&medium);
    let orders = [medium.into_owned(), other];
    if let Some(medium) = orders.iter().find(|it| file_system(it.bytes()).is_some()) {
        return read_files(medium);
    }
    Ok(Disk { format: Format::AppleII, content: Content::Side(Side::in_either(orders)?) })
}

/// A booter may have the boot sector of a DOS disk, with no table behind it.
fn read_360k(medium: &Medium<'_>) -> Result<Disk, DiskError> {
    let sectors = medium.bytes();
    if let Some(files) = booter::files(sectors) {
        return Ok(Disk { format: Format::Booter, content: Content::Files(files) });
    }
    let format = file_system(sectors).map(|(format, _)| format);
    let has_no_files = format.is_none_or(|it| it == Format::Fat && !fat::has_table(sectors));
    match has_no_files.then(|| EarlyEdition::of_booter(sectors)).flatten() {
        Some(edition) => Err(DiskError::Early(edition)),
        None => read_files(medium),
    }
}
