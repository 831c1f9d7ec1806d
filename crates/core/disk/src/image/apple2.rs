//! The sectors of an Apple II's 5.25-inch disk: their two orders, and their encoding on a track.

use crate::medium::Medium;

pub(crate) const SECTOR: usize = 256;
pub(crate) const SECTORS_PER_TRACK: usize = 16;
const TRACKS: usize = 35;
pub(crate) const SIDE_LENGTH: usize = TRACKS * SECTORS_PER_TRACK * SECTOR;
const NIB_TRACK: usize = 6656;
pub(super) const NIB_LENGTH: usize = TRACKS * NIB_TRACK;

/// The number that DOS 3.3 gives each sector, in the order that they lie on a track.
const DOS_NUMBERS: [usize; 16] = [0, 7, 14, 6, 13, 5, 12, 4, 11, 3, 10, 2, 9, 1, 8, 15];
const ADDRESS_MARK: [u8; 3] = [0xD5, 0xAA, 0x96];
const DATA_MARK: [u8; 3] = [0xD5, 0xAA, 0xAD];
/// A sector's data begins within so many nibbles of its address.
const LONGEST_GAP: usize = 64;
/// A sector's low bits come first, three pairs to a nibble.
const LOW_NIBBLES: usize = 86;
/// The nibble that stands for each value of six bits.
const NIBBLES: &[u8; 64] = b"\x96\x97\x9A\x9B\x9D\x9E\x9F\xA6\xA7\xAB\xAC\xAD\xAE\xAF\xB2\xB3\
    \xB4\xB5\xB6\xB7\xB9\xBA\xBB\xBC\xBD\xBE\xBF\xCB\xCD\xCE\xCF\xD3\
    \xD6\xD7\xD9\xDA\xDB\xDC\xDD\xDE\xDF\xE5\xE6\xE7\xE9\xEA\xEB\xEC\
    \xED\xEE\xEF\xF2\xF3\xF4\xF5\xF6\xF7\xF9\xFA\xFB\xFC\xFD\xFE\xFF";

/// From DOS 3.3's order to ProDOS's, or back: all but a track's first and last sectors are reversed.
pub(crate) fn in_other_order(side: &Medium<'_>) -> Medium<'static> {
    let other = |sector: usize| match sector % SECTORS_PER_TRACK {
        0 | 15 => sector,
        _ => sector ^ 15,
    };
    let sectors = side.bytes().as_chunks::<SECTOR>().0;
    let reordered = Vec::from_iter((0..sectors.len()).map(|sector| sectors[other(sector)]));
    let mut medium = Medium::new(reordered.into_flattened());
    medium.bad_sectors.extend(side.bad_sectors.iter().copied().map(other));
    medium
}

pub(super) fn decode_nib(file: &[u8]) -> Medium<'static> {
    // A sector may lie across the track's start.
    decode_tracks(|track| file.chunks(NIB_TRACK).nth(track).unwrap_or_default().repeat(2))
}

/// Gives the sectors in DOS 3.3's order.
pub(super) fn decode_tracks(nibbles_of: impl Fn(usize) -> Vec<u8>) -> Medium<'static> {
    let mut sectors = Vec::new();
    for track in 0..TRACKS {
        sectors.extend(decode_track(&nibbles_of(track), track));
    }
    let filled = Vec::from_iter(sectors.iter().map(|sector| sector.unwrap_or([0; SECTOR])));
    let mut medium = Medium::new(filled.into_flattened());
    medium.bad_sectors.extend((0..sectors.len()).filter(|&number| sectors[number].is_none()));
    medium
}

fn decode_track(nibbles: &[u8], track: usize) -> [Option<[u8; SECTOR]>; SECTORS_PER_TRACK] {
    let mut sectors = [None; SECTORS_PER_TRACK];
    for start in (0..nibbles.len()).filter(|&start| nibbles[start] == ADDRESS_MARK[0]) {
        let Some(field) = nibbles[start..].strip_prefix(&ADDRESS_MARK) else { continue };
        if let Some(number) = address(field, track).filter(|&number| sectors[number].is_none()) {
            sectors[number] = data_after(field);
        }
    }
    sectors
}

/// An address is the volume, track, sector and their checksum, each as its odd and its even bits.
fn address(field: &[u8], track: usize) -> Option<usize> {
    let pairs: &[[u8; 2]; 4] = field.as_chunks().0.first_chunk()?;
    let [volume, own_track, sector, sum] = pairs.map(|[odd, even]| (odd << 1 | 1) & even);
    let is_sound = volume ^ own_track ^ sector == sum && usize::from(own_track) == track;
    DOS_NUMBERS.get(usize::from(sector)).copied().filter(|_| is_sound)
}

/// Each value is stored XORed with the one before, and a last nibble brings that to zero.
fn data_after(address: &[u8]) -> Option<[u8; SECTOR]> {
    let gap = address.windows(3).take(LONGEST_GAP).position(|mark| mark == DATA_MARK)?;
    let mut values: [u8; LOW_NIBBLES + SECTOR + 1] = *address[gap + 3..].first_chunk()?;
    let mut sum = 0;
    for value in &mut values {
        sum ^= NIBBLES.binary_search(value).ok()? as u8;
        *value = sum;
    }
    let byte = |at: usize| {
        let swapped = values[at % LOW_NIBBLES] >> (2 * (at / LOW_NIBBLES));
        values[LOW_NIBBLES + at] << 2 | (swapped & 1) << 1 | swapped >> 1 & 1
    };
    (sum == 0).then(|| std::array::from_fn(byte))
}
