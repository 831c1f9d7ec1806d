//! A moment in a sound that was written for the PCjr's chip.

use daventry_formats::sound::{NOISE_VOICE, Note, SILENT, Sound, TONE_CLOCK};
use daventry_formats::tune::LOUDEST;
use daventry_loader::Envelope;

use crate::chord::{Chord, Held, Voice, Wave, milli, quieter};
use crate::envelope::faded;

/// The chip's counters have ten bits.
const LONGEST_DIVISOR: u16 = 1024;
const WHITE_NOISE_BIT: u16 = 4;
/// Sierra gives the PC's timer twelve times the chip's divisor, where it should be 10.67.
const SPEAKER_CLOCK: f64 = 1_193_182.0 / 12.0;
/// Shorter notes than this, at one pitch, only shape the volume of a longer one.
const SHORTEST_REPEAT: u32 = 3;

/// A moment in a sound.
#[derive(Debug, Clone, Copy)]
pub struct Cue<'a> {
    pub sound: &'a Sound,
    /// From 0.
    pub tick: u32,
    /// The game's volume control, added to every voice: 0 is loudest and 15 silent.
    pub attenuation: u8,
    pub envelope: Envelope,
}

/// The note that a voice has reached.
#[derive(Clone, Copy)]
struct Reached {
    note: Note,
    start: u32,
    /// The start of the first of the notes that run into this one.
    struck: u32,
}

impl Cue<'_> {
    pub fn chord(&self) -> Chord {
        let mut chord = Chord::default();
        chord.chip[NOISE_VOICE] = self.noise();
        for voice in 0..NOISE_VOICE {
            let Some(Reached { note, start, struck }) = self.reached(voice) else { continue };
            // Editors write a rest as a divisor of zero, at any volume.
            if note.divisor == 0 || note.attenuation.max(self.attenuation) >= SILENT {
                continue;
            }
            let attenuation = faded(self.envelope, note.attenuation, self.tick - start);
            chord.chip[voice] = self.voice(Wave::Square, note.divisor, attenuation);
            chord.held[voice] = Some(Held {
                millihertz: milli(TONE_CLOCK / f64::from(note.divisor)),
                volume: quieter(LOUDEST, note.attenuation + self.attenuation),
                program: Held::USUAL_PROGRAM,
                since: struck,
            });
            if voice == 0 {
                let hertz = SPEAKER_CLOCK / f64::from(note.divisor);
                chord.speaker = Voice::new(Wave::Square, hertz, 0);
            }
        }
        chord
    }

    /// Noise has no envelope.
    fn noise(&self) -> Option<Voice> {
        let note = self.reached(NOISE_VOICE)?.note;
        let wave = if note.divisor & WHITE_NOISE_BIT == 0 { Wave::Periodic } else { Wave::White };
        let divisor = match note.divisor & 3 {
            3 => self.third_divisor(),
            rate => 16 << rate,
        };
        self.voice(wave, divisor, note.attenuation)
    }

    /// The third voice's counter runs on while that voice is silent, and after its last note.
    fn third_divisor(&self) -> u16 {
        let note = self.reached(2).map(|it| it.note).or(self.sound.voices[2].last().copied());
        note.map(|note| note.divisor).filter(|&divisor| divisor != 0).unwrap_or(LONGEST_DIVISOR)
    }

    fn voice(&self, wave: Wave, divisor: u16, attenuation: u8) -> Option<Voice> {
        let attenuation = attenuation.saturating_add(self.attenuation);
        Voice::new(wave, TONE_CLOCK / f64::from(divisor), attenuation)
    }

    fn reached(&self, voice: usize) -> Option<Reached> {
        let (mut start, mut struck, mut last) = (0, 0, None);
        for &note in &self.sound.voices[voice] {
            if !last.replace(note).is_some_and(|last| runs_into(last, note)) {
                struck = start;
            }
            if self.tick - start < note.ticks() {
                return Some(Reached { note, start, struck });
            }
            start += note.ticks();
        }
        None
    }
}

/// Composers faded a note by writing it several times over, which an instrument must not strike.
fn runs_into(first: Note, second: Note) -> bool {
    first.divisor == second.divisor
        && first.attenuation < SILENT
        && (first.attenuation < second.attenuation || first.ticks() < SHORTEST_REPEAT)
}
