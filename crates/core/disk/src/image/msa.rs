//! Magic Shadow Archiver: an Atari ST disk, with runs of one byte packed a track at a time.

use crate::DiskError;
use crate::medium::{be, slice};

const HEADER_LENGTH: usize = 10;
/// Followed by a byte, and a word that says how many of it there are.
const RUN: u8 = 0xE5;

struct Header {
    sectors: usize,
    last_side: usize,
    first_track: usize,
    last_track: usize,
}

impl Header {
    fn of(file: &[u8]) -> Self {
        let [sectors, last_side, first_track, last_track] = [2, 4, 6, 8].map(|at| be(file, at, 2));
        Self { sectors, last_side, first_track, last_track }
    }
}

pub(super) fn recognise(head: &[u8]) -> bool {
    let header = Header::of(head);
    head.starts_with(&[0x0E, 0x0F])
        && (1..=56).contains(&header.sectors)
        && header.last_side <= 1
        && (header.first_track..=86).contains(&header.last_track)
}

/// An archive that is cut short gives the tracks that it has.
pub(super) fn expand(file: &[u8]) -> Result<Vec<u8>, DiskError> {
    let header = Header::of(file);
    let (track_length, sides) = (512 * header.sectors, header.last_side + 1);
    let mut sectors = vec![0; header.first_track * sides * track_length];
    let mut at = HEADER_LENGTH;
    for _ in 0..(header.last_track + 1 - header.first_track) * sides {
        let Ok(stored) = slice(file, at + 2, be(file, at, 2)) else { break };
        at += 2 + stored.len();
        if stored.len() == track_length {
            sectors.extend(stored);
        } else {
            let track = expand_track(stored, track_length);
            sectors.extend(track.ok_or(DiskError::Damaged("a packed track has the wrong length"))?);
        }
    }
    Ok(sectors)
}

fn expand_track(mut stored: &[u8], length: usize) -> Option<Vec<u8>> {
    let mut track = Vec::with_capacity(length);
    while track.len() < length {
        stored = match stored {
            [RUN, byte, high, low, rest @ ..] => {
                track.resize(track.len() + usize::from(u16::from_be_bytes([*high, *low])), *byte);
                rest
            }
            [] | [RUN, ..] => return None,
            [byte, rest @ ..] => {
                track.push(*byte);
                rest
            }
        };
    }
    (track.len() == length).then_some(track)
}
