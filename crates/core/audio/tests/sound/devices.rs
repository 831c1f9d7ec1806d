use daventry_audio::{Chord, Device, Synth};
use daventry_formats::sound::{SILENT, Sound};

use crate::measure::*;

#[test]
fn the_speaker_plays_the_first_voice_at_one_volume_on_its_own_clock() {
    let mut sound = solo(0, &[note(30, 226, 0), note(30, 226, 14), note(10, 226, SILENT)]);
    sound.voices[1] = vec![note(70, 100, 0)];
    sound.voices[3] = vec![note(70, 4, 0)];
    let samples = play(chords(&sound), Device::Speaker, None);
    assert!(cents(pitch(ticks(&samples, 0..60), RATE), 439.96) < 1.0);
    assert!((rms(ticks(&samples, 1..29)) / rms(ticks(&samples, 31..59)) - 1.0).abs() < 0.01);
    assert_eq!(peak(ticks(&samples, 61..70)), 0.0);
}

#[test]
fn the_pcjr_differs_from_the_tandy_only_in_white_noise() {
    let both =
        |sound: &Sound| [Device::Tandy, Device::Pcjr].map(|it| play(chords(sound), it, None));
    let [tandy, pcjr] = both(&solo(0, &[note(20, 254, 0)]));
    assert_eq!(tandy, pcjr);
    let [tandy, pcjr] = both(&solo(3, &[note(60, 4, 0)]));
    let likeness: f32 = tandy.iter().zip(&pcjr).map(|(a, b)| a * b).sum();
    assert!(f64::from(likeness.abs()) < 0.1 * rms(&tandy).powi(2) * tandy.len() as f64);
    assert!((rms(&tandy) / rms(&pcjr) - 1.0).abs() < 0.05);
}

#[test]
fn the_built_in_voice_keeps_the_chips_pitch_and_time() {
    let mut sound = solo(0, &[note(10, 0, 0), note(30, 254, 0), note(30, 0, 0)]);
    sound.voices[2] = vec![note(10, 0, 0), note(30, 339, 0)];
    let samples = play(chords(&sound), Device::Midi, None);
    assert_eq!([440.4, 329.97].map(|hertz| detuning(ticks(&samples, 10..40), hertz)), [0, 0]);
    assert_eq!(peak(ticks(&samples, 0..10)), 0.0);
    assert!(peak(ticks(&samples, 10..11)) > 0.1 && peak(ticks(&samples, 39..40)) > 0.05);
    assert!(peak(ticks(&samples, 52..70)) < 1e-3);
}

#[test]
fn an_instrument_strikes_a_repeat_but_not_a_fade() {
    let rise = |second| {
        let sound = solo(0, &[note(40, 254, 0), note(20, 254, second)]);
        let samples = play(chords(&sound), Device::Midi, None);
        rms(ticks(&samples, 41..44)) / rms(ticks(&samples, 37..40))
    };
    assert!(rise(0) > 1.5);
    assert!((0.7..0.8).contains(&rise(1)), "2 dB down");
}

#[test]
fn the_volume_scales_every_device_without_a_click() {
    let sound = solo(0, &[note(9, 254, 0)]);
    for &device in Device::ALL {
        let full = play(chords(&sound), device, None);
        let (mut synth, mut samples) = (Synth::new(RATE), Vec::new());
        synth.set_device(device, None);
        for (chord, percent) in chords(&sound).zip([50, 50, 255, 255, 0, 0]) {
            synth.set_volume(percent);
            synth.tick(chord, &mut samples);
        }
        let share =
            |range: std::ops::Range<usize>| rms(&samples[range.clone()]) / rms(&full[range]);
        assert!((share(0..2 * TICK) - 0.25).abs() < 1e-6 && share(3 * TICK..4 * TICK) == 1.0);
        assert!(share(4 * TICK..4 * TICK + 20) > 0.95 && share(5 * TICK..6 * TICK) == 0.0);
    }
}

#[test]
fn changing_the_device_leaves_no_note_hanging() {
    let sound = solo(1, &[note(60, 254, 0)]);
    let (mut synth, mut samples) = (Synth::new(RATE), Vec::new());
    for (tick, chord) in chords(&sound).chain([Chord::default()]).enumerate() {
        match tick {
            0 => synth.set_device(Device::Midi, None),
            10 => synth.set_device(Device::Speaker, None),
            _ => {}
        }
        synth.tick(chord, &mut samples);
    }
    assert!(peak(ticks(&samples, 9..10)) > 0.05 && peak(ticks(&samples, 30..60)) < 1e-4);
}
