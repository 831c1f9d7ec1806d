//! A SOUND resource: notes for the three tone voices and the noise voice of the PCjr's chip.

use crate::DecodeError;
use crate::reader::Reader;

/// The attenuation at which a voice is off.
pub const SILENT: u8 = 15;
/// The index of the voice that makes noise.
pub const NOISE_VOICE: usize = 3;
/// A tone's frequency in hertz is this over its divisor: the NTSC colour clock, divided by 32.
pub const TONE_CLOCK: f64 = 3_579_545.0 / 32.0;

const HEADER_LENGTH: usize = 8;
const END: u16 = 0xFFFF;
/// The rate of the PC's timer as the BIOS leaves it.
const ROWS_PER_SECOND: f64 = 18.2065;

/// Keys are numbered as in MIDI, where 69 is the A of 440 Hz.
pub fn hertz_of(key: f64) -> f64 {
    440.0 * ((key - 69.0) / 12.0).exp2()
}

pub fn key_of(hertz: f64) -> f64 {
    69.0 + 12.0 * (hertz / 440.0).log2()
}

/// The nearest to a key. The chip takes none above 1023.
pub fn divisor_of(key: i32) -> u16 {
    (TONE_CLOCK / hertz_of(key.into())).round() as u16
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Note {
    /// In sixtieths of a second; see [`Self::ticks`].
    pub duration: u16,
    /// For a tone, the 10-bit number that divides 111,860 Hz. For noise, bit 2 chooses white
    /// noise and bits 0 and 1 its rate.
    pub divisor: u16,
    /// In steps of 2 dB, up to [`SILENT`].
    pub attenuation: u8,
}

impl Note {
    /// The nearest key to a tone.
    pub fn key(self) -> i32 {
        key_of(TONE_CLOCK / f64::from(self.divisor)).round() as i32
    }

    /// The original's countdown wraps, so a duration of zero is the longest there is.
    pub const fn ticks(self) -> u32 {
        if self.duration == 0 { 1 << 16 } else { self.duration as u32 }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sound {
    pub voices: [Vec<Note>; 4],
}

impl Sound {
    /// A voice may stop at the end of the data with no terminator.
    pub fn decode(data: &[u8]) -> Result<Self, DecodeError> {
        let mut header = Reader::at(data, 0);
        let mut sound = Self::default();
        for (index, voice) in sound.voices.iter_mut().enumerate() {
            let start = usize::from(header.word()?);
            if !(HEADER_LENGTH..=data.len()).contains(&start) {
                return Err(DecodeError::new(2 * index, "a voice that lies outside the sound"));
            }
            let notes =
                data[start..].as_chunks().0.iter().map(|&[low, high, upper, lower, control]| {
                    Note {
                        duration: u16::from_le_bytes([low, high]),
                        divisor: match index {
                            NOISE_VOICE => u16::from(lower & 7),
                            _ => u16::from(upper & 0x3F) << 4 | u16::from(lower & 15),
                        },
                        attenuation: control & 15,
                    }
                });
            voice.extend(notes.take_while(|note| note.duration != END));
        }
        Ok(sound)
    }

    /// Reads the sounds of version 2.001: for each tick of the PC's timer, the bytes that are written
    /// to the chip and then a zero.
    pub fn from_rows(data: &[u8]) -> Self {
        let mut sound = Self::default();
        let mut chip = [Note { duration: 0, divisor: 0, attenuation: SILENT }; 4];
        // A byte with its top bit set chooses a register, and gives that its low four bits.
        let mut latch = 0x9F;
        let tick_of = |row: usize| (row as f64 * 60.0 / ROWS_PER_SECOND).round() as usize;
        for (row, writes) in data.split_inclusive(|&byte| byte == 0).enumerate() {
            for &byte in writes.iter().filter(|&&byte| byte != 0) {
                latch = if byte >= 0x80 { byte } else { latch };
                let voice = usize::from(latch >> 5 & 3);
                let note = &mut chip[voice];
                match (byte >= 0x80, latch & 0x10 != 0, voice) {
                    (true, true, _) => note.attenuation = byte & 15,
                    (true, false, NOISE_VOICE) => note.divisor = u16::from(byte & 7),
                    (true, false, _) => note.divisor = note.divisor & !15 | u16::from(byte & 15),
                    (false, false, ..NOISE_VOICE) => {
                        note.divisor = u16::from(byte & 0x3F) << 4 | note.divisor & 15;
                    }
                    (false, ..) => {}
                }
            }
            let duration = (tick_of(row + 1) - tick_of(row)) as u16;
            for (notes, note) in sound.voices.iter_mut().zip(chip) {
                match notes.last_mut() {
                    Some(last)
                        if Note { duration: 0, ..*last } == note && last.duration < END - 4 =>
                    {
                        last.duration += duration;
                    }
                    _ => notes.push(Note { duration, ..note }),
                }
            }
        }
        sound
    }

    /// Whether the data is laid out just as Sierra's tools wrote it, and so is no other format.
    pub fn is_well_formed(data: &[u8]) -> bool {
        let Some((header, _)) = data.split_first_chunk::<HEADER_LENGTH>() else { return false };
        let mut starts = header.as_chunks().0.iter().map(|&start| u16::from_le_bytes(start).into());
        let ends_a_voice = |at| data.get(..at).is_some_and(|it| it.ends_with(&END.to_le_bytes()));
        starts.next() == Some(HEADER_LENGTH) && starts.all(ends_a_voice)
    }

    /// The length of the longest voice, in sixtieths of a second.
    pub fn ticks(&self) -> u32 {
        let length =
            |voice: &Vec<Note>| voice.iter().map(|note| note.ticks()).fold(0, u32::saturating_add);
        self.voices.iter().map(length).max().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tones_and_noise_are_read() {
        let mut data = vec![8, 0, 13, 0, 13, 0, 15, 0];
        data.extend([30, 0, 0x0F, 0x8E, 0x92, 0xFF, 0xFF]);
        data.extend([45, 0, 0, 0xE5, 0xF0]);
        let sound = Sound::decode(&data).unwrap();
        assert_eq!(sound.voices[0], [Note { duration: 30, divisor: 254, attenuation: 2 }]);
        assert_eq!(sound.voices[1], []);
        assert_eq!(sound.voices[3], [Note { duration: 45, divisor: 5, attenuation: 0 }]);
        assert_eq!(sound.ticks(), 45);
    }

    #[test]
    fn rows_of_writes_become_notes() {
        let sound = Sound::from_rows(&[0x8E, 0x0F, 0x92, 0, 0, 0, 0x9F, 0xE5, 0xF0, 0]);
        let tone = |duration, attenuation| Note { duration, divisor: 254, attenuation };
        assert_eq!(sound.voices[0], [tone(10, 2), tone(3, SILENT)]);
        assert_eq!(sound.voices[3][1], Note { duration: 3, divisor: 5, attenuation: 0 });
        assert_eq!(sound.ticks(), 13);
    }

    #[test]
    fn foreign_data_is_refused() {
        assert!(Sound::decode(b"/******** a comment ********/").is_err());
    }
}
