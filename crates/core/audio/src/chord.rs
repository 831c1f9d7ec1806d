//! What is played during one tick, in the terms of every device.

use daventry_formats::sound::SILENT;
use daventry_formats::tune::{MOST_VOICES, Tone, Tune};

use crate::burst::Burst;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Wave {
    #[default]
    Square,
    /// One pulse in fifteen periods.
    Periodic,
    White,
}

/// What an oscillator of the chip plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Voice {
    pub(crate) wave: Wave,
    /// Never zero.
    pub(crate) millihertz: u32,
    /// Below [`SILENT`].
    pub(crate) attenuation: u8,
}

impl Voice {
    pub(crate) fn new(wave: Wave, hertz: f64, attenuation: u8) -> Option<Self> {
        (attenuation < SILENT).then_some(Self { wave, millihertz: milli(hertz), attenuation })
    }
}

/// A note held down on an instrument.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Held {
    pub(crate) millihertz: u32,
    /// As in General MIDI: the amplitude goes with its square.
    pub(crate) volume: u8,
    pub(crate) program: u8,
    /// The tick at which it was struck, which tells it from a repeat.
    pub(crate) since: u32,
}

impl Held {
    /// General MIDI's piano, which fades much as Sierra's envelope does.
    pub(crate) const USUAL_PROGRAM: u8 = 0;

    pub(crate) fn hertz(self) -> f32 {
        self.millihertz as f32 / 1000.0
    }
}

pub(crate) fn milli(hertz: f64) -> u32 {
    ((1000.0 * hertz).round() as u32).max(1)
}

/// A General MIDI volume, turned down by steps of 2 dB.
pub(crate) fn quieter(volume: u8, attenuation: u8) -> u8 {
    (f32::from(volume) * 10_f32.powf(-0.05 * f32::from(attenuation))).round() as u8
}

/// What is played during one tick. The default is silence.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Chord {
    pub(crate) chip: [Option<Voice>; 4],
    pub(crate) speaker: Option<Voice>,
    pub(crate) held: [Option<Held>; MOST_VOICES],
    /// The music was written for instruments, so they play it whatever the device.
    pub(crate) needs_instruments: bool,
    pub(crate) burst: Option<Burst>,
}

impl Chord {
    /// A moment in another machine's sound. `tick` and `attenuation` are as in a
    /// [`Cue`](crate::Cue).
    pub fn of_tune(tune: &Tune, tick: u32, attenuation: u8) -> Self {
        let mut chord = Self::default();
        if attenuation >= SILENT {
            return chord;
        }
        chord.burst = tune.sample.as_ref().and_then(|it| Burst::of(it, tick, attenuation));
        for (held, tones) in chord.held.iter_mut().zip(&tune.voices) {
            let Some(tone) = sounding(tones, tick) else { continue };
            *held = Some(Held {
                millihertz: milli(tone.hertz()),
                volume: quieter(tone.volume, attenuation),
                program: tone.program.unwrap_or(Held::USUAL_PROGRAM),
                since: tone.start,
            });
            if tone.program.is_some() {
                chord.needs_instruments = true;
            } else {
                chord.speaker = Voice::new(Wave::Square, tone.hertz(), attenuation);
                chord.chip[0] = chord.speaker;
            }
        }
        chord
    }

    /// Whether no device has anything to play.
    pub fn is_silent(&self) -> bool {
        *self == Self::default()
    }
}

fn sounding(tones: &[Tone], tick: u32) -> Option<Tone> {
    let next = tones.get(tones.partition_point(|tone| tone.end <= tick));
    next.copied().filter(|tone| tone.start <= tick)
}
