//! Instruments from a SoundFont, played by `rustysynth`.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use daventry_formats::tune::MOST_VOICES;
use rustysynth::{SoundFontError, Synthesizer, SynthesizerSettings};

use super::{Instruments, riff};
use crate::chord::Held;

/// Brings a General MIDI piano to about the loudness of the built-in voice.
const GAIN: f32 = 2.0;
const VELOCITY: i32 = 100;
const DRUM_CHANNEL: usize = 9;
/// Games use tones above the top of the piano as rests.
const HIGHEST_KEY: f32 = 111.0;
const CONTROLLER: i32 = 0xB0;
const EXPRESSION: i32 = 11;
const PROGRAM_CHANGE: i32 = 0xC0;
const PITCH_BEND: i32 = 0xE0;
const BEND_PER_SEMITONE: f32 = 4096.0;
const NO_BEND: i32 = 8192;

type Maker = dyn Fn(u32) -> Option<Box<dyn Instruments>> + Send + Sync;

/// The instruments of an SF2 file. Clones share them, and only clones are equal.
// A closure, so that a program that never reads one leaves the synthesiser out.
#[derive(Clone)]
pub struct SoundFont(Arc<Maker>);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BadSoundFont {
    #[error("it is not a SoundFont (an SF2 file)")]
    Foreign,
    #[error("it is a compressed SoundFont (SF3), and only SF2 can be played")]
    Compressed,
    #[error("it is a damaged SoundFont: {0}")]
    Damaged(&'static str),
}

impl SoundFont {
    pub fn read(file: &[u8]) -> Result<Self, BadSoundFont> {
        riff::check(file)?;
        let font = rustysynth::SoundFont::new(&mut &*file).map_err(|error| match error {
            SoundFontError::UnsupportedSampleFormat => BadSoundFont::Compressed,
            _ => BadSoundFont::Damaged("its instruments cannot be read"),
        })?;
        let font = Arc::new(font);
        Ok(Self(Arc::new(move |sample_rate| {
            let settings = SynthesizerSettings::new(sample_rate.try_into().ok()?);
            let synthesizer = Synthesizer::new(&font, &settings).ok()?;
            Some(Box::new(Sampler { synthesizer, keys: Default::default() }))
        })))
    }

    /// `None` at a sample rate outside 16 to 192 kHz.
    pub(super) fn instruments(&self, sample_rate: u32) -> Option<Box<dyn Instruments>> {
        self.0(sample_rate)
    }
}

impl PartialEq for SoundFont {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for SoundFont {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("SoundFont")
    }
}

/// Each voice has a channel of its own, so that it can be bent to its exact pitch.
struct Sampler {
    synthesizer: Synthesizer,
    keys: [Option<i32>; MOST_VOICES],
}

fn channel(voice: usize) -> i32 {
    (voice + usize::from(voice >= DRUM_CHANNEL)) as i32
}

impl Instruments for Sampler {
    fn strike(&mut self, voice: usize, note: Held) {
        let exact = daventry_formats::sound::key_of(note.hertz().into()) as f32;
        let (key, channel) = (exact.round(), channel(voice));
        if !(0.0..=HIGHEST_KEY).contains(&key) {
            return;
        }
        let bend = NO_BEND + ((exact - key) * BEND_PER_SEMITONE) as i32;
        self.synthesizer.process_midi_message(channel, PROGRAM_CHANGE, note.program.into(), 0);
        self.synthesizer.process_midi_message(channel, PITCH_BEND, bend & 0x7F, bend >> 7);
        self.synthesizer.note_on(channel, key as i32, VELOCITY);
        self.keys[voice] = Some(key as i32);
    }

    fn set_volume(&mut self, voice: usize, volume: u8) {
        let (channel, volume) = (channel(voice), volume.into());
        self.synthesizer.process_midi_message(channel, CONTROLLER, EXPRESSION, volume);
    }

    fn release(&mut self, voice: usize) {
        if let Some(key) = self.keys[voice].take() {
            self.synthesizer.note_off(channel(voice), key);
        }
    }

    /// The synthesiser runs off the end of a sample whose loop is shorter than its stride.
    fn mix(&mut self, samples: &mut [f32]) -> bool {
        const BLOCK: usize = 256;
        let (mut left, mut right) = ([0.0; BLOCK], [0.0; BLOCK]);
        let mix = || {
            for block in samples.chunks_mut(BLOCK) {
                self.synthesizer.render(&mut left[..block.len()], &mut right[..block.len()]);
                for (sample, (left, right)) in block.iter_mut().zip(left.iter().zip(&right)) {
                    let level = GAIN * (left + right);
                    *sample += if level.is_finite() { level } else { 0.0 };
                }
            }
        };
        catch_unwind(AssertUnwindSafe(mix)).is_ok()
    }
}
