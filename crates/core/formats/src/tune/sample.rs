//! The IIgs's sampled sounds: one note, on an instrument that comes with it.

use super::{PITCH_STEPS, Tune, iigs_volume};
use crate::DecodeError;
use crate::reader::Reader;

const INSTRUMENT_START: usize = 10;
/// Past the instrument's envelope and settings, the first of its waves.
const FIRST_WAVE: usize = INSTRUMENT_START + 32;
/// The mode in which an oscillator stops at the end of its table.
const ONE_SHOT: u8 = 1;
/// How often the sound chip comes round to each of its 32 oscillators.
const SCANS_PER_SECOND: f64 = 7_159_090.0 / (8.0 * 34.0);
/// The chip's frequency word for the C of the highest octave.
const TOP_OCTAVE_WORD: f64 = 20_905.466;
const TOP_OCTAVE: i32 = 10;
/// The ratio of one step of pitch.
const STEP: f64 = 1.000_225_659_305_069_8;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sample {
    /// Never empty.
    pub levels: Vec<i8>,
    /// Levels a second; at least 1.
    pub rate: u32,
    /// As a [`super::Tone`]'s.
    pub volume: u8,
    pub repeats: bool,
}

/// One that is shorter than it claims plays as far as it goes.
pub(super) fn decode(data: &[u8]) -> Result<Tune, DecodeError> {
    let mut header = Reader::at(data, 2);
    let (key, volume) = (header.word()? as u8, header.word()? as u8);
    let (instrument_length, length) = (usize::from(header.word()?), usize::from(header.word()?));
    // After the wave's highest key and its page in memory.
    let mut wave = Reader::at(data, FIRST_WAVE + 2);
    let (sizes, mode, detuning) = (wave.byte()?, wave.byte()? >> 1 & 3, wave.word()? as i16);

    let stored = data.get(INSTRUMENT_START + instrument_length..).unwrap_or_default();
    let stored = &stored[..length.min(stored.len())];
    // A zero halts the chip, whatever its mode.
    let levels = stored.iter().take_while(|&&level| level != 0);
    let levels: Vec<i8> = levels.map(|&level| (level ^ 0x80) as i8).collect();
    if levels.is_empty() {
        return Ok(Tune::default());
    }
    let pitch = i32::from(key) * i32::from(PITCH_STEPS) + i32::from(detuning);
    let (table, resolution) = (sizes >> 3 & 7, sizes & 7);
    let rate = SCANS_PER_SECOND * frequency_word(pitch) / f64::from(1 << (9 + resolution - table));
    let rate = (rate.round() as u32).max(1);
    let ticks = (60 * levels.len() as u32).div_ceil(rate);
    let repeats = mode != ONE_SHOT && levels.len() == length && length == 256 << table;
    let sample = Sample { levels, rate, volume: iigs_volume(volume), repeats };
    Ok(Tune { voices: Vec::new(), sample: Some(sample), ticks })
}

/// A sound's length is part of the game's state, so this uses only arithmetic that every
/// computer rounds alike.
fn frequency_word(pitch: i32) -> f64 {
    let steps_per_octave = 12 * i32::from(PITCH_STEPS);
    let pitch = pitch.clamp(0, (TOP_OCTAVE + 1) * steps_per_octave - 1) & !1;
    let word = (0..pitch % steps_per_octave).fold(TOP_OCTAVE_WORD, |word, _| word * STEP);
    f64::from(word as u32 >> (TOP_OCTAVE - pitch / steps_per_octave))
}
