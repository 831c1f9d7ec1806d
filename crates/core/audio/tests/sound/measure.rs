//! Making sounds, and measuring their samples.

use std::f64::consts::TAU;

use daventry_audio::{Chord, Cue, Device, SoundFont, Synth, render};
use daventry_formats::sound::{Note, Sound};
use daventry_loader::Envelope;

pub const RATE: u32 = 48_000;
pub const TICK: usize = 800;

pub fn note(duration: u16, divisor: u16, attenuation: u8) -> Note {
    Note { duration, divisor, attenuation }
}

pub fn solo(voice: usize, notes: &[Note]) -> Sound {
    let mut sound = Sound::default();
    sound.voices[voice] = notes.to_vec();
    sound
}

pub fn flat(sound: &Sound) -> Vec<f32> {
    render(sound, Envelope::Flat, RATE, u32::MAX)
}

pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

pub fn rms(samples: &[f32]) -> f64 {
    (samples.iter().map(|&s| f64::from(s * s)).sum::<f64>() / samples.len() as f64).sqrt()
}

/// From the times at which the wave rises through half its peak.
pub fn pitch(samples: &[f32], rate: u32) -> f64 {
    let level = peak(samples) / 2.0;
    let rises = |at: &usize| samples[*at] < level && samples[at + 1] >= level;
    let rises: Vec<_> = (TICK..samples.len() - 2 * TICK).filter(rises).collect();
    f64::from(rate) * (rises.len() - 1) as f64 / (rises[rises.len() - 1] - rises[0]) as f64
}

pub fn cents(measured: f64, wanted: f64) -> f64 {
    (1200.0 * (measured / wanted).log2()).abs()
}

/// The strength of one frequency, under a Hann window.
pub fn strength(samples: &[f32], hertz: f64) -> f64 {
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (at, &sample) in samples.iter().enumerate() {
        let weighted = f64::from(sample) * (1.0 - (TAU * at as f64 / samples.len() as f64).cos());
        let (sine, cosine) = (TAU * hertz * at as f64 / f64::from(RATE)).sin_cos();
        (real, imaginary) = (real + weighted * cosine, imaginary + weighted * sine);
    }
    real.hypot(imaginary) / samples.len() as f64
}

pub fn chords(sound: &Sound) -> impl Iterator<Item = Chord> {
    let cue = move |tick| Cue { sound, tick, attenuation: 0, envelope: Envelope::V2 };
    (0..sound.ticks()).map(move |tick| cue(tick).chord())
}

pub fn play(
    chords: impl Iterator<Item = Chord>,
    device: Device,
    font: Option<&SoundFont>,
) -> Vec<f32> {
    let (mut synth, mut samples) = (Synth::new(RATE), Vec::new());
    synth.set_device(device, font.cloned());
    chords.for_each(|chord| synth.tick(chord, &mut samples));
    samples
}

pub fn ticks(samples: &[f32], range: std::ops::Range<usize>) -> &[f32] {
    &samples[range.start * TICK..range.end * TICK]
}

/// How many cents from `hertz` the strongest frequency within half a semitone of it lies.
pub fn detuning(samples: &[f32], hertz: f64) -> i32 {
    let at = |cents: &i32| strength(samples, hertz * (f64::from(*cents) / 1200.0).exp2());
    let (cents, level) =
        (-50..=50).step_by(2).map(|it| (it, at(&it))).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    assert!(level > 0.2 * rms(samples), "nothing sounds near {hertz} Hz");
    cents
}
