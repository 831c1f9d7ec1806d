//! The chip's pitch, aliasing, loudness and clicks.

use daventry_audio::{Chord, Cue, Synth, render};
use daventry_formats::sound::TONE_CLOCK;
use daventry_formats::sound::{SILENT, Sound};
use daventry_loader::Envelope;

use crate::measure::*;

#[test]
fn tones_are_in_tune_at_any_sample_rate() {
    for rate in [11_025, 22_050, 44_100, 48_000, 96_000] {
        for (divisor, hertz) in [(1017, 110.0), (254, 440.4), (107, 1045.4), (40, 2796.5)] {
            let samples = render(&solo(1, &[note(60, divisor, 0)]), Envelope::Flat, rate, 60);
            assert!(cents(pitch(&samples, rate), hertz) < 1.0, "{divisor} at {rate}");
        }
    }
}

#[test]
fn high_tones_do_not_alias() {
    let samples = &flat(&solo(0, &[note(30, 23, 0)]))[TICK..29 * TICK];
    let hertz = TONE_CLOCK / 23.0;
    for harmonic in (5..40).step_by(2) {
        let alias = strength(samples, hertz * f64::from(harmonic)) / strength(samples, hertz);
        assert!(20.0 * alias.log10() < -80.0, "harmonic {harmonic} folds back at {alias}");
    }
    assert!(peak(&flat(&solo(0, &[note(9, 2, 0)]))[TICK..]) < 1e-3, "56 kHz cannot be heard");
}

#[test]
fn attenuation_is_two_decibels_a_step() {
    let level = |attenuation| rms(&flat(&solo(0, &[note(30, 254, attenuation)])));
    assert!((20.0 * (level(0) / level(5)).log10() - 10.0).abs() < 0.05);
    assert_eq!(level(SILENT), 0.0);
    assert_eq!(peak(&flat(&solo(0, &[note(30, 0, 0)]))), 0.0);
}

#[test]
fn the_volume_control_reaches_every_voice() {
    let sound = Sound { voices: std::array::from_fn(|_| vec![note(200, 5, 0)]) };
    let chord = |tick, attenuation| {
        Cue { sound: &sound, tick, attenuation, envelope: Envelope::V2 }.chord()
    };
    assert!(!chord(0, 14).is_silent());
    assert!(chord(0, 15).is_silent() && chord(100, 255).is_silent() && chord(200, 0).is_silent());
}

#[test]
fn each_tone_fades_afresh_and_noise_does_not() {
    let loss = |voice, divisor, tick: usize| {
        let sound = solo(voice, &[note(80, divisor, 0); 2]);
        let samples = render(&sound, Envelope::V2, RATE, u32::MAX);
        let level = |tick: usize| rms(&samples[tick * TICK..][..3 * TICK]);
        (20.0 * (level(1) / level(tick)).log10()).round()
    };
    assert_eq!([loss(0, 100, 70), loss(0, 100, 81), loss(3, 4, 70)], [26.0, 0.0, 0.0]);
}

#[test]
fn periodic_noise_is_a_fifteenth_of_its_clock() {
    for (control, divisor) in [(0, 16.0), (1, 32.0), (2, 64.0), (3, 50.0)] {
        let mut sound = solo(3, &[note(120, control, 0)]);
        sound.voices[2] = vec![note(10, 50, SILENT)];
        let measured = pitch(&flat(&sound), RATE);
        assert!(cents(measured, TONE_CLOCK / divisor / 15.0) < 1.0, "{control}: {measured}");
    }
}

#[test]
fn white_noise_has_no_pitch() {
    let samples = &flat(&solo(3, &[note(60, 4, 0)]))[TICK..59 * TICK];
    let power = rms(samples).powi(2) * samples.len() as f64;
    for lag in 10..1000 {
        let likeness: f32 = samples.iter().zip(&samples[lag..]).map(|(a, b)| a * b).sum();
        assert!(f64::from(likeness.abs()) < 0.1 * power, "it repeats after {lag} samples");
    }
}

#[test]
fn a_repeated_note_is_seamless() {
    assert_eq!(flat(&solo(0, &[note(1, 333, 2); 12])), flat(&solo(0, &[note(12, 333, 2)])));
}

#[test]
fn a_change_of_pitch_cuts_no_half_wave_short() {
    let notes = [300, 417, 350, 1000, 301].map(|divisor| note(1, divisor, 0)).repeat(10);
    let samples = &flat(&solo(0, &notes))[TICK..49 * TICK];
    let halves: Vec<_> =
        samples.chunk_by(|a, b| (*a < 0.0) == (*b < 0.0)).map(<[_]>::len).collect();
    let shortest = (f64::from(RATE) * 300.0 / TONE_CLOCK / 2.0) as usize;
    assert!(halves[1..halves.len() - 1].iter().all(|&half| half >= shortest), "{halves:?}");
}

#[test]
fn starts_and_stops_do_not_click() {
    let sound = solo(0, &[note(600, 1000, 0)]);
    let cue = |tick| Cue { sound: &sound, tick, attenuation: 0, envelope: Envelope::Flat };
    let full = peak(&flat(&sound));
    let (mut synth, mut samples) = (Synth::new(RATE), Vec::new());
    for tick in [0, 500, 7, 90, 3, 41] {
        samples.clear();
        synth.tick(cue(tick).chord(), &mut samples);
        synth.tick(Chord::default(), &mut samples);
        assert!(peak(&samples[..12]) < full / 10.0, "a sudden start");
        assert!(peak(&samples[TICK + 50..][..20]) > full / 3.0, "a sudden stop");
        assert!(peak(&samples[TICK + 132..]) < full / 10.0, "a fade that does not reach zero");
        assert_eq!(peak(&samples[TICK + 150..]), 0.0);
    }
}

#[test]
fn four_voices_at_their_loudest_do_not_clip() {
    let tones = [7, 9, 11].map(|divisor| vec![note(300, divisor, 0)]);
    let [first, second, third] = tones;
    let sound = Sound { voices: [first, second, third, vec![note(300, 3, 0)]] };
    assert!((0.6..1.0).contains(&peak(&flat(&sound))));
}

#[test]
fn the_length_is_exact_and_limited() {
    let endless = solo(0, &[note(0, 254, 0)]);
    assert_eq!(render(&endless, Envelope::V3, 22_050, 119).len(), 44_100);
}
