//! The voice that plays without a SoundFont: a soft electric piano, made of four harmonics.

use std::f32::consts::TAU;

use daventry_formats::tune::{LOUDEST, MOST_VOICES};

use super::Instruments;
use crate::chord::Held;

const GAIN: f32 = 0.13;
const HARMONICS: [f32; 4] = [1.0, 0.5, 0.3, 0.15];
/// The share of its first strength that a held note keeps.
const SUSTAIN: f32 = 0.45;
/// In seconds, each for a change by a factor of e.
const ATTACK: f32 = 0.002;
const DECAY: f32 = 0.35;
const RELEASE: f32 = 0.03;
/// 90 dB down.
const INAUDIBLE: f32 = 3e-5;

#[derive(Clone, Copy, Default)]
struct Tine {
    /// In turns. It runs on from note to note, so that nothing clicks.
    phase: f32,
    turns_per_sample: f32,
    gain: f32,
    /// Falls from 1 after a strike, and takes the upper harmonics with it.
    brightness: f32,
    is_held: bool,
    /// The strength of each harmonic, on its way to what is wanted.
    levels: [f32; HARMONICS.len()],
}

pub(super) struct BuiltIn {
    sample_rate: f32,
    tines: [Tine; MOST_VOICES],
}

impl BuiltIn {
    pub(super) fn new(sample_rate: u32) -> Self {
        Self { sample_rate: sample_rate as f32, tines: Default::default() }
    }
}

impl Instruments for BuiltIn {
    fn strike(&mut self, voice: usize, note: Held) {
        let tine = &mut self.tines[voice];
        (tine.is_held, tine.brightness) = (true, 1.0);
        tine.turns_per_sample = note.hertz() / self.sample_rate;
    }

    fn set_volume(&mut self, voice: usize, volume: u8) {
        self.tines[voice].gain = GAIN * (f32::from(volume) / f32::from(LOUDEST)).powi(2);
    }

    fn release(&mut self, voice: usize) {
        self.tines[voice].is_held = false;
    }

    fn mix(&mut self, samples: &mut [f32]) -> bool {
        let share = |count: usize, seconds: f32| -(count as f32) / (seconds * self.sample_rate);
        for tine in self.tines.iter_mut().filter(|it| it.is_held || it.levels[0] > INAUDIBLE) {
            let pace = 1.0 - share(1, if tine.is_held { ATTACK } else { RELEASE }).exp();
            tine.mix(pace, samples);
            tine.brightness *= share(samples.len(), DECAY).exp();
        }
        true
    }
}

impl Tine {
    fn mix(&mut self, pace: f32, samples: &mut [f32]) {
        let fading = SUSTAIN + (1.0 - SUSTAIN) * self.brightness;
        let wanted: [f32; HARMONICS.len()] = std::array::from_fn(|index| {
            let would_alias = (index + 1) as f32 * self.turns_per_sample >= 0.45;
            let level = self.gain * HARMONICS[index] * fading.powi(index as i32 + 1);
            if self.is_held && !would_alias { level } else { 0.0 }
        });
        for sample in samples {
            self.phase = (self.phase + self.turns_per_sample).fract();
            let (mut sine, cosine) = (TAU * self.phase).sin_cos();
            let mut below = 0.0;
            for (level, wanted) in self.levels.iter_mut().zip(wanted) {
                *level += pace * (wanted - *level);
                *sample += *level * sine;
                (sine, below) = (2.0 * cosine * sine - below, sine);
            }
        }
    }
}
