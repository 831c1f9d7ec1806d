//! The SOUND resources of the machines that did not share the PC's format.

mod beeper;
mod sample;
mod stream;

pub use sample::Sample;

use crate::DecodeError;
use crate::reader::Reader;
use crate::sound::{NOISE_VOICE, Note, SILENT, Sound, TONE_CLOCK, hertz_of};

/// The Apple IIgs sounds no more notes than this at once.
pub const MOST_VOICES: usize = 14;
/// A [`Tone::pitch`] has this many steps to a semitone.
pub const PITCH_STEPS: u16 = 256;
/// The greatest [`Tone::volume`].
pub const LOUDEST: u8 = 127;

/// How a machine's sounds are written. The data itself does not always say.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TuneFormat {
    /// A stream of MIDI events, or a sample.
    Iigs,
    /// Counts of clicks and of the delay between them.
    AppleII,
    /// Semitones, with their lengths in sixtieths of a second.
    Coco,
    /// The same in tenths of a second, as King's Quest III has them.
    SlowCoco,
}

impl TuneFormat {
    /// The format that the data shows itself to be in, where it does.
    pub fn guess(data: &[u8]) -> Option<Self> {
        match data {
            [1, 0, _, 0, _, 0, 0x2C, 0, ..] => Some(Self::Iigs),
            [2, 0, stream @ ..] if stream.contains(&stream::END) => Some(Self::Iigs),
            _ => beeper::is_coco(data).then_some(Self::Coco),
        }
    }
}

/// A note with its place in time, in sixtieths of a second.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tone {
    pub start: u32,
    pub end: u32,
    /// A MIDI key times [`PITCH_STEPS`].
    pub pitch: u16,
    /// As in General MIDI: the amplitude goes with its square.
    pub volume: u8,
    /// The IIgs's instrument. A machine with only a square wave has none.
    pub program: Option<u8>,
}

impl Tone {
    pub fn hertz(self) -> f64 {
        hertz_of(f64::from(self.pitch) / f64::from(PITCH_STEPS))
    }

    /// The nearest that the PCjr's chip comes, some octaves higher if it must.
    fn to_note(self) -> Note {
        let mut divisor = TONE_CLOCK / self.hertz();
        while divisor > 1023.0 {
            divisor /= 2.0;
        }
        let attenuation = -20.0 * (f64::from(self.volume) / f64::from(LOUDEST)).log10();
        let attenuation = (attenuation.round() as u8).min(SILENT);
        Note { duration: 0, divisor: (divisor.round() as u16).max(1), attenuation }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tune {
    /// At most [`MOST_VOICES`], each playing one tone at a time, in order.
    pub voices: Vec<Vec<Tone>>,
    pub sample: Option<Sample>,
    /// The length in sixtieths of a second. For a sample that repeats, that of one time through.
    pub ticks: u32,
}

impl Tune {
    pub fn decode(data: &[u8], format: TuneFormat) -> Result<Self, DecodeError> {
        match format {
            TuneFormat::AppleII => Ok(beeper::apple_ii(data)),
            TuneFormat::Coco => beeper::coco(data, 1),
            TuneFormat::SlowCoco => beeper::coco(data, 6),
            TuneFormat::Iigs => match Reader::at(data, 0).word()? {
                1 => sample::decode(data),
                2 => Ok(stream::decode(&data[2..])),
                _ => Err(DecodeError::new(0, "neither a sample nor music for the IIgs")),
            },
        }
    }

    /// Whether it plays until it is stopped.
    pub fn repeats(&self) -> bool {
        self.sample.as_ref().is_some_and(|sample| sample.repeats)
    }

    /// How long it plays if nothing stops it.
    pub fn ticks_if_left(&self) -> u32 {
        if self.repeats() { u32::MAX } else { self.ticks }
    }

    /// The first three voices as the PCjr's chip would play them, at the same length. A sample
    /// becomes a rest.
    pub fn to_sound(&self) -> Sound {
        const REST: Note = Note { duration: 0, divisor: 0, attenuation: SILENT };
        /// The two lengths above this mean something else.
        const LONGEST: u32 = 0xFFFE;
        let mut sound = Sound::default();
        for (index, notes) in sound.voices[..NOISE_VOICE].iter_mut().enumerate() {
            let mut now = 0;
            let mut hold = |note: Note, until: u32| {
                while now < until {
                    let duration = LONGEST.min(until - now);
                    notes.push(Note { duration: duration as u16, ..note });
                    now += duration;
                }
            };
            for tone in self.voices.get(index).into_iter().flatten() {
                hold(REST, tone.start);
                hold(tone.to_note(), tone.end);
            }
            if index == 0 {
                hold(REST, self.ticks);
            }
        }
        sound
    }
}

/// The IIgs's volumes halve with every 16 steps down from 127.
fn iigs_volume(steps: u8) -> u8 {
    let below = f64::from(LOUDEST.saturating_sub(steps));
    (f64::from(LOUDEST) * (-below / 32.0).exp2()).round() as u8
}
