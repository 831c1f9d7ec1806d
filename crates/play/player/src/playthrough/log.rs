//! A log's bytes: a signature, a format number, then frames. A frame is the length and the CRC-32 of
//! a CBOR value, and that value. The first holds the [`Header`], and each other a [`Stretch`].

use daventry_engine::{Button, Frame, Input, Key, TICKS_PER_SECOND};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::SaveError;
use crate::history::{Landmark, Mark};

const SIGNATURE: &[u8] = b"Daventry play\x1a";
const FORMAT: u8 = 1;
pub(super) const LONGEST_STRETCH: u32 = 60 * TICKS_PER_SECOND;

/// Each is stored as its place here.
const BUTTONS: [Button; 3] = [Button::Left, Button::Right, Button::Middle];
const LANDMARKS: [Landmark; 2] = [Landmark::Command, Landmark::Room];

/// The field names are the format's keys.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Header {
    pub(super) parent: Option<Parent>,
    /// What tick 0 was started with, in the first log of a new game.
    pub(super) seed: Option<u32>,
}

/// The log that another goes on from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Parent {
    pub(super) name: String,
    /// How many of its bytes count. Its window may have written more since.
    pub(super) length: usize,
    /// Whether it is the same playthrough. Otherwise the parent stays one of its own.
    pub(super) continued: bool,
}

/// The play from one tick to another. It replaces whatever earlier stretches have after `from`.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Stretch {
    pub(super) from: u32,
    pub(super) to: u32,
    /// The tick to go on from, which a rewind puts before `to`.
    pub(super) resume: u32,
    /// In milliseconds since 1970: when it was written, and when the player last did something.
    pub(super) written_at: u64,
    pub(super) played_at: u64,
    pub(super) inputs: Vec<(u32, Input)>,
    pub(super) marks: Vec<Mark>,
    pub(super) snapshots: Vec<SnapshotFile>,
}

/// Stands for the file `LOG-NUMBER.save`, which is gone once it has been thinned out.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct SnapshotFile {
    pub(super) number: u32,
    pub(super) tick: u32,
    pub(super) played: u64,
    pub(super) seam: bool,
}

/// A [`Stretch`]'s fields in their order, without names, as there may be one a second.
type StoredStretch =
    (u32, u32, u32, u64, u64, Vec<(u32, u8, u16)>, Vec<(u32, u8, u32)>, Vec<SnapshotFile>);

fn place<T: PartialEq>(all: &[T], one: T) -> u8 {
    all.iter().take_while(|other| **other != one).count() as u8
}

fn encode_input(input: Input) -> (u8, u16) {
    match input {
        Input::Press(key) => (0, key.0),
        Input::Release(key) => (1, key.0),
        Input::Pointer { x, y } => (2, y * Frame::WIDTH as u16 + x),
        Input::Button { button, down } => (3 + u8::from(down), place(&BUTTONS, button).into()),
        Input::WaitForSounds(waits) => (5, waits.into()),
    }
}

fn decode_input(kind: u8, value: u16) -> Option<Input> {
    Some(match kind {
        0 => Input::Press(Key(value)),
        1 => Input::Release(Key(value)),
        2 => Input::Pointer { x: value % Frame::WIDTH as u16, y: value / Frame::WIDTH as u16 },
        3 | 4 => Input::Button { button: *BUTTONS.get(usize::from(value))?, down: kind == 4 },
        5 => Input::WaitForSounds(value != 0),
        _ => return None,
    })
}

fn frame(value: &impl Serialize) -> Vec<u8> {
    let mut body = Vec::new();
    ciborium::into_writer(value, &mut body).expect("writing to memory cannot fail");
    let head = [body.len() as u32, crc32fast::hash(&body)].map(u32::to_le_bytes);
    [head.as_flattened(), &body].concat()
}

/// The value in the frame that `bytes` begins with, and the frame's size.
fn unframe<T: DeserializeOwned>(bytes: &[u8]) -> Option<(T, usize)> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (checksum, rest) = rest.split_first_chunk()?;
    let body = rest.get(..u32::from_le_bytes(*length) as usize)?;
    let value = ciborium::from_reader(body).ok()?;
    (crc32fast::hash(body) == u32::from_le_bytes(*checksum)).then_some((value, 8 + body.len()))
}

impl Header {
    pub(super) fn encode(&self) -> Vec<u8> {
        [SIGNATURE, &[FORMAT], &frame(self)].concat()
    }
}

impl Stretch {
    pub(super) fn encode(&self) -> Vec<u8> {
        let input = |&(tick, input): &(u32, Input)| {
            let (kind, value) = encode_input(input);
            (tick - self.from, kind, value)
        };
        let mark = |it: &Mark| (it.happened - self.from, place(&LANDMARKS, it.kind), it.before);
        let stored: StoredStretch = (
            self.from,
            self.to,
            self.resume,
            self.written_at,
            self.played_at,
            self.inputs.iter().map(input).collect(),
            self.marks.iter().map(mark).collect(),
            self.snapshots.clone(),
        );
        frame(&stored)
    }

    fn decode(bytes: &[u8]) -> Option<(Self, usize)> {
        let (stored, size) = unframe::<StoredStretch>(bytes)?;
        let (from, to, resume, written_at, played_at, inputs, marks, snapshots) = stored;
        let length = to.checked_sub(from).filter(|&length| length <= LONGEST_STRETCH)?;
        let tick = |offset: u32| (offset < length).then(|| from + offset);
        let input = |(offset, kind, value)| Some((tick(offset)?, decode_input(kind, value)?));
        let mark = |(offset, kind, before): (u32, u8, u32)| {
            Some(Mark { kind: *LANDMARKS.get(usize::from(kind))?, happened: tick(offset)?, before })
        };
        let inputs = inputs.into_iter().map(input).collect::<Option<_>>()?;
        let marks = marks.into_iter().map(mark).collect::<Option<_>>()?;
        Some((Self { from, to, resume, written_at, played_at, inputs, marks, snapshots }, size))
    }
}

pub(super) struct Log {
    pub(super) header: Header,
    /// Each with the offset of its end.
    pub(super) stretches: Vec<(Stretch, usize)>,
}

impl Log {
    /// Bytes that are no frame are passed over: a tail that a kill tore, or damage on the way.
    pub(super) fn decode(file: &[u8]) -> Result<Self, SaveError> {
        let rest = file.strip_prefix(SIGNATURE).ok_or(SaveError::Damaged)?;
        let (&format, rest) = rest.split_first().ok_or(SaveError::Damaged)?;
        if format > FORMAT {
            return Err(SaveError::Newer(format));
        }
        let (header, size) = unframe(rest).unwrap_or_default();
        let (mut stretches, mut offset) = (Vec::new(), SIGNATURE.len() + 1 + size);
        while offset < file.len() {
            match Stretch::decode(&file[offset..]) {
                Some((stretch, size)) => {
                    offset += size;
                    stretches.push((stretch, offset));
                }
                None => offset += 1,
            }
        }
        if stretches.is_empty() { Err(SaveError::Damaged) } else { Ok(Self { header, stretches }) }
    }

    pub(super) fn last(&self) -> &Stretch {
        &self.stretches[self.stretches.len() - 1].0
    }

    /// Without a torn tail.
    pub(super) fn length(&self) -> usize {
        self.stretches[self.stretches.len() - 1].1
    }
}
