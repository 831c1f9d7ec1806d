use daventry_formats::sound::{NOISE_VOICE, Sound};
use daventry_loader::Envelope;

use crate::midi::Ensemble;
use crate::oscillator::Oscillator;
use crate::{Chord, Cue, Device, SoundFont, TICKS_PER_SECOND};

/// Leaves room for all four voices at their loudest, with the ripple of their edges.
const VOICE_GAIN: f32 = 0.16;

/// Turns chords into mono samples between -1 and 1.
#[derive(Debug, Clone)]
pub struct Synth {
    sample_rate: u32,
    device: Device,
    oscillators: [Oscillator; 4],
    ensemble: Ensemble,
    /// That of the last tick, once there has been one.
    gain: Option<f32>,
    wanted_gain: f32,
    /// Sixtieths of a sample that earlier ticks have left over.
    carried: u64,
}

impl Synth {
    /// A Tandy at full volume.
    pub fn new(sample_rate: u32) -> Self {
        let sample_rate = sample_rate.max(1);
        Self {
            sample_rate,
            device: Device::default(),
            oscillators: Default::default(),
            ensemble: Ensemble::new(sample_rate, None),
            gain: None,
            wanted_gain: 1.0,
            carried: 0,
        }
    }

    /// The device may be changed in the middle of a sound. The SoundFont also plays the Apple IIgs's
    /// music, whatever the device.
    pub fn set_device(&mut self, device: Device, font: Option<SoundFont>) {
        self.device = device;
        self.oscillators[NOISE_VOICE].set_maker(device == Device::Pcjr);
        self.ensemble.set_font(font);
    }

    /// From 0 to 100; more counts as 100. The amplitude goes with its square, as suits the ear.
    pub fn set_volume(&mut self, percent: u8) {
        self.wanted_gain = (f32::from(percent.min(100)) / 100.0).powi(2);
    }

    /// Appends one tick of `chord`. Sixty ticks make exactly a second at any sample rate.
    pub fn tick(&mut self, chord: Chord, samples: &mut Vec<f32>) {
        let start = samples.len();
        self.carried += u64::from(self.sample_rate);
        samples.resize(start + (self.carried / u64::from(TICKS_PER_SECOND)) as usize, 0.0);
        self.carried %= u64::from(TICKS_PER_SECOND);
        let samples = &mut samples[start..];

        let voices = match self.device {
            Device::Tandy | Device::Pcjr => chord.chip,
            Device::Speaker => [chord.speaker, None, None, None],
            // No drum could stand in for surf, wind or an engine.
            Device::Midi => [None, None, None, chord.chip[NOISE_VOICE]],
        };
        for (oscillator, voice) in self.oscillators.iter_mut().zip(voices) {
            oscillator.set(voice, self.sample_rate);
            if !oscillator.is_quiet() {
                samples.iter_mut().for_each(|sample| *sample += VOICE_GAIN * oscillator.sample());
            }
        }
        let has_instruments = self.device == Device::Midi || chord.needs_instruments;
        self.ensemble.mix(if has_instruments { chord.held } else { Default::default() }, samples);
        if let Some(burst) = &chord.burst {
            burst.mix(samples);
        }
        self.apply_volume(samples);
    }

    /// A change is spread over the tick, or it would click.
    fn apply_volume(&mut self, samples: &mut [f32]) {
        let from = self.gain.replace(self.wanted_gain).unwrap_or(self.wanted_gain);
        let step = (self.wanted_gain - from) / samples.len() as f32;
        for (index, sample) in samples.iter_mut().enumerate() {
            *sample = (*sample * (from + step * index as f32)).clamp(-1.0, 1.0);
        }
    }
}

/// A whole sound, or its first `most_ticks`, and then one tick more in which it dies away.
pub fn render(sound: &Sound, envelope: Envelope, sample_rate: u32, most_ticks: u32) -> Vec<f32> {
    let mut synth = Synth::new(sample_rate);
    let mut samples = Vec::new();
    for tick in 0..sound.ticks().min(most_ticks) {
        synth.tick(Cue { sound, tick, attenuation: 0, envelope }.chord(), &mut samples);
    }
    synth.tick(Chord::default(), &mut samples);
    samples
}
