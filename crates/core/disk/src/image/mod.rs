//! The wrappers in which image files keep a disk's sectors.

pub(crate) mod apple2;
mod msa;
mod woz;

use crate::DiskError;
use crate::filesystem::os9;
use crate::medium::{Medium, be, le};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wrapper {
    DiskCopy,
    TwoMg,
    Msa,
    Woz,
    Nib,
    /// The CoCo's JVC and VDK forms, with the length of the header.
    Header(usize),
    Unsupported(&'static str),
}

const DISK_COPY_HEADER: usize = 84;

/// Forms that are only named, by what they begin with.
const UNSUPPORTED: [(&[u8], &str); 8] = [
    (b"CAPS\0\0\0\x0c", "an IPF image, which cannot be read; convert it to .adf or .st"),
    (b"DMS!", "a DiskMasher archive, which cannot be read; convert it to .adf"),
    (b"UAE-1ADF", "an extended ADF image, which cannot be read; convert it to a plain .adf"),
    (b"RSY\0", "a Pasti image, which cannot be read; convert it to .st"),
    (b"IMD 1.", "an ImageDisk image, which cannot be read; convert it to .img"),
    (b"MOOF\xff\n\r\n", "a MOOF image, which cannot be read; convert it to DiskCopy 4.2"),
    (b"A2R2\xff\n\r\n", "an A2R recording, which cannot be read; convert it to .woz"),
    (b"A2R3\xff\n\r\n", "an A2R recording, which cannot be read; convert it to .woz"),
];

/// `head` is the start of a file of `length` bytes.
pub(crate) fn recognise(head: &[u8], length: usize) -> Option<Wrapper> {
    if let Some((_, what)) = UNSUPPORTED.iter().find(|(start, _)| head.starts_with(start)) {
        return Some(Wrapper::Unsupported(what));
    }
    let coco_header = if head.starts_with(b"dk") { le(head, 2, 2) } else { length % os9::SECTOR };
    if head.starts_with(b"2IMG") {
        Some(Wrapper::TwoMg)
    } else if woz::recognise(head) {
        Some(Wrapper::Woz)
    } else if msa::recognise(head) {
        Some(Wrapper::Msa)
    } else if is_disk_copy(head) {
        Some(Wrapper::DiskCopy)
    } else if coco_header > 0 && head.get(coco_header..).is_some_and(os9::recognise) {
        Some(Wrapper::Header(coco_header))
    } else {
        (length == apple2::NIB_LENGTH).then_some(Wrapper::Nib)
    }
}

/// Version 4.2 has a name, the length of the sectors, and a mark at the end of its header.
fn is_disk_copy(head: &[u8]) -> bool {
    let kib = [400, 720, 800, 1440];
    be(head, 0, 1) < 64
        && be(head, 82, 2) == 0x100
        && kib.map(|it| it << 10).contains(&be(head, 64, 4))
}

impl Wrapper {
    pub(crate) fn unwrap(self, file: &[u8]) -> Result<Medium<'_>, DiskError> {
        match self {
            Self::DiskCopy => part(file, DISK_COPY_HEADER, be(file, 64, 4)).map(Medium::new),
            Self::TwoMg => two_mg(file),
            Self::Msa => msa::expand(file).map(Medium::new),
            Self::Woz => woz::decode(file),
            Self::Nib => Ok(apple2::decode_nib(file)),
            Self::Header(length) => part(file, length, file.len()).map(Medium::new),
            Self::Unsupported(what) => Err(DiskError::Unsupported(what)),
        }
    }
}

/// What remains of an image that is cut short is used.
fn part(file: &[u8], start: usize, length: usize) -> Result<&[u8], DiskError> {
    let rest = file.get(start..).ok_or(DiskError::PastEnd)?;
    Ok(&rest[..length.min(rest.len())])
}

fn two_mg(file: &[u8]) -> Result<Medium<'_>, DiskError> {
    const NIBBLES: usize = 2;
    const HEADER_LENGTH: usize = 64;
    // Some programs leave the offset or the length at zero.
    let length = match le(file, 28, 4) {
        0 => file.len(),
        stated => stated,
    };
    let data = part(file, le(file, 24, 4).max(HEADER_LENGTH), length)?;
    Ok(if le(file, 12, 4) == NIBBLES { apple2::decode_nib(data) } else { Medium::new(data) })
}
