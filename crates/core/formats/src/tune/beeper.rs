//! One square wave at a time, in notes of four bytes: the Apple II and the CoCo 3.

use super::{LOUDEST, PITCH_STEPS, Tone, Tune};
use crate::DecodeError;
use crate::sound::key_of;

const NOTE_LENGTH: usize = 4;

/// The CoCo's five octaves run from the C below middle C, to a C.
const COCO_LOWEST_KEY: u16 = 48;
const COCO_KEYS: u8 = 61;
const COCO_END: u8 = 0xFF;

const APPLE_CYCLES_PER_SECOND: u64 = 1_023_000;
/// A turn of the plain 6502 loop that counts down sixteen bits. Sierra's loop was not measured.
const APPLE_CYCLES_PER_DELAY: u64 = 20;
const APPLE_END: u16 = 0xFFFF;
/// A rest has a delay of zero, and is taken to wait this long for each of its clicks.
const APPLE_REST_DELAY: u64 = 256;

fn tone(start: u32, end: u32, pitch: u16) -> Tone {
    Tone { start, end, pitch, volume: LOUDEST, program: None }
}

pub(super) fn is_coco(data: &[u8]) -> bool {
    // A rest may have any number.
    let is_note = |note: &&[u8]| matches!(note, [..COCO_KEYS, _, 0, _] | [..=0xFE, 0, 0, _]);
    let notes = data.chunks(NOTE_LENGTH).take_while(is_note).count();
    notes > 0 && data.get(NOTE_LENGTH * notes) == Some(&COCO_END)
}

/// A note is its semitone, whether it sounds, a spare byte and its length.
pub(super) fn coco(data: &[u8], ticks_per_unit: u32) -> Result<Tune, DecodeError> {
    let (mut tones, mut ticks) = (Vec::new(), 0);
    for (index, &[key, sounds, _, length]) in data.as_chunks().0.iter().enumerate() {
        let end = ticks + u32::from(length) * ticks_per_unit;
        match key {
            COCO_END => break,
            _ if sounds == 0 || length == 0 => {}
            COCO_KEYS.. => {
                return Err(DecodeError::new(NOTE_LENGTH * index, "a note above the CoCo's range"));
            }
            _ => tones.push(tone(ticks, end, (COCO_LOWEST_KEY + u16::from(key)) * PITCH_STEPS)),
        }
        ticks = end;
    }
    Ok(Tune { voices: vec![tones], sample: None, ticks })
}

/// A note is how often the speaker is clicked, and the delay before each click.
pub(super) fn apple_ii(data: &[u8]) -> Tune {
    let ticks_of = |cycles: u64| {
        let ticks = (60 * cycles + APPLE_CYCLES_PER_SECOND / 2) / APPLE_CYCLES_PER_SECOND;
        u32::try_from(ticks).unwrap_or(u32::MAX)
    };
    let notes = data.as_chunks::<NOTE_LENGTH>().0.iter();
    let notes = notes.map(|&[a, b, c, d]| (u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d])));
    let (mut tones, mut cycles) = (Vec::new(), 0);
    for (clicks, delay) in notes.take_while(|&(clicks, _)| clicks != APPLE_END) {
        let turns = if delay == 0 { APPLE_REST_DELAY } else { delay.into() };
        let between_clicks = turns * APPLE_CYCLES_PER_DELAY;
        let start = ticks_of(cycles);
        cycles += u64::from(clicks) * between_clicks;
        if delay != 0 && start < ticks_of(cycles) {
            // A click moves the cone one way, so a wave takes two.
            let hertz = APPLE_CYCLES_PER_SECOND as f64 / (2 * between_clicks) as f64;
            let pitch = (key_of(hertz) * f64::from(PITCH_STEPS)).round() as u16;
            tones.push(tone(start, ticks_of(cycles), pitch));
        }
    }
    Tune { voices: vec![tones], sample: None, ticks: ticks_of(cycles) }
}
