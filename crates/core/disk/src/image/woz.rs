//! WOZ 1 and 2: the bits of each track of an Apple II disk, as the drive's head met them.

use super::apple2;
use crate::DiskError;
use crate::medium::{Medium, le, slice};

const HEADER_LENGTH: usize = 12;
const FIVE_INCH_DISK: usize = 1;
/// A track has about 51,000.
const MOST_BITS: usize = 200_000;
/// In version 1 each track has this much room, with its count of bits near the end.
const V1_TRACK: usize = 6656;
const V1_BIT_COUNT: usize = 6648;

pub(super) fn recognise(head: &[u8]) -> bool {
    head.starts_with(b"WOZ1\xff\n\r\n") || head.starts_with(b"WOZ2\xff\n\r\n")
}

pub(super) fn decode(file: &[u8]) -> Result<Medium<'static>, DiskError> {
    let [info, map, tracks] = [b"INFO", b"TMAP", b"TRKS"].map(|name| chunk(file, name));
    let (Some(info), Some(map), Some(tracks)) = (info, map, tracks) else {
        return Err(DiskError::Damaged("the WOZ image lacks its list of tracks"));
    };
    if le(info, 1, 1) != FIVE_INCH_DISK {
        return Err(DiskError::Unsupported(
            "a WOZ image of a 3.5-inch disk, which cannot be read; convert it to .2mg or .po",
        ));
    }
    let nibbles_of = |track: usize| {
        // The map is by quarters of a track.
        let index = usize::from(*map.get(4 * track).filter(|&&index| index != 0xFF)?);
        let (bits, count) = if file.starts_with(b"WOZ1") {
            let room = slice(tracks, index * V1_TRACK, V1_TRACK).ok()?;
            (room, le(room, V1_BIT_COUNT, 2))
        } else {
            (file.get(512 * le(tracks, 8 * index, 2)..)?, le(tracks, 8 * index + 4, 4))
        };
        (count <= MOST_BITS && count <= 8 * bits.len()).then(|| nibbles(bits, count))
    };
    Ok(apple2::decode_tracks(|track| nibbles_of(track).unwrap_or_default()))
}

/// From the start of a chunk's data to the end of the file, which may be cut short.
fn chunk<'a>(file: &'a [u8], name: &[u8; 4]) -> Option<&'a [u8]> {
    let mut rest = file.get(HEADER_LENGTH..)?;
    while !rest.starts_with(name) {
        rest = rest.get(le(rest, 4, 4).saturating_add(8)..)?;
    }
    rest.get(8..)
}

/// The drive shifts bits in until the top one is set. A sector may lie across the track's start, so
/// the disk turns twice.
fn nibbles(bits: &[u8], count: usize) -> Vec<u8> {
    let (mut nibbles, mut latch) = (Vec::new(), 0_u8);
    for at in (0..count).chain(0..count) {
        latch = latch << 1 | bits[at / 8] >> (7 - at % 8) & 1;
        if latch >= 0x80 {
            nibbles.push(std::mem::take(&mut latch));
        }
    }
    nibbles
}
