//! Other machines' sounds, from their bytes to their samples.

use daventry_audio::{Chord, Device};
use daventry_formats::tune::{Tune, TuneFormat};

use crate::measure::*;

fn heard(tune: &Tune, device: Device, ticks: u32) -> Vec<f32> {
    play((0..ticks).map(|tick| Chord::of_tune(tune, tick, 0)), device, None)
}

fn decode(data: &[u8], format: TuneFormat) -> Tune {
    Tune::decode(data, format).unwrap()
}

/// A square wave of 64 levels, at key 69 and a semitone: 59,837 levels a second.
fn sample(length: u16, mode: u8, ending: &[u8]) -> Vec<u8> {
    let mut data = vec![1, 0, 69, 0, 127, 0, 0x2C, 0];
    data.extend((length + ending.len() as u16).to_le_bytes());
    data.extend([0; 30]);
    data.extend([1, 1]);
    data.extend([127, 0xC0, 6 << 3 | 6, mode << 1, 0, 1].repeat(2));
    data.extend((0..length).map(|at| if at % 64 < 32 { 0xC0 } else { 0x40 }));
    [&data, ending].concat()
}

#[test]
fn coco_notes_are_semitones_on_every_device() {
    let data = [21, 0x3F, 0, 30, 21, 0, 0, 10, 59, 0x3F, 0, 20, 0xFF, 0, 0x30];
    let tune = decode(&data, TuneFormat::Coco);
    assert_eq!((tune.ticks, decode(&data, TuneFormat::SlowCoco).ticks), (60, 360));
    assert_eq!(tune.to_sound().ticks(), 60);
    for &device in Device::ALL {
        let samples = heard(&tune, device, 60);
        assert_eq!(detuning(ticks(&samples, 0..30), 440.0), 0);
        assert!(peak(ticks(&samples, 39..40)) < 1e-3);
        assert_eq!(detuning(ticks(&samples, 40..60), 3951.07), 0);
    }
    assert!(Tune::decode(&[61, 0x3F, 0, 1], TuneFormat::Coco).is_err());
}

#[test]
fn apple_ii_notes_last_as_long_as_their_clicks() {
    // 1,023 clicks 1,000 cycles apart, a rest of 102,400 cycles, then 500 clicks 2,000 apart.
    let notes: [u16; 7] = [1023, 50, 20, 0, 500, 100, 0xFFFF];
    let tune = decode(notes.map(u16::to_le_bytes).as_flattened(), TuneFormat::AppleII);
    assert_eq!(tune.ticks, 125);
    let samples = heard(&tune, Device::Tandy, 125);
    assert!(cents(pitch(ticks(&samples, 0..60), RATE), 511.5) < 1.0);
    assert_eq!(peak(ticks(&samples, 61..66)), 0.0);
    assert!(cents(pitch(ticks(&samples, 66..125), RATE), 255.75) < 1.0);
}

#[test]
fn iigs_music_keeps_its_keys_times_and_volumes() {
    let events: [&[u8]; 8] = [
        &[2, 0],
        &[0, 0xC9, 40],
        &[10, 0x99, 69, 1, 0, 76, 1],
        &[30, 69, 0, 0, 0x89, 76, 64],
        &[0, 0xB9, 7, 127 - 16],
        &[0xF8, 5, 0x99, 69, 127],
        &[30, 0xFC],
        &[9, 0x99, 50, 127],
    ];
    let tune = decode(&events.concat(), TuneFormat::Iigs);
    assert_eq!((tune.ticks, tune.voices[1][0].program), (330, Some(40)));
    let samples = heard(&tune, Device::Speaker, 330);
    let (chord, last) = (ticks(&samples, 10..40), ticks(&samples, 300..330));
    assert_eq!([440.0, 659.26].map(|hertz| detuning(chord, hertz)), [0, 0]);
    assert!(peak(ticks(&samples, 0..10)) == 0.0 && peak(ticks(&samples, 60..300)) < 1e-4);
    assert!((strength(chord, 440.0) / strength(last, 440.0) - 2.0).abs() < 0.05);
}

#[test]
fn the_fifteenth_iigs_note_takes_the_oldest_ones_place() {
    let notes = (40..55).flat_map(|key| [1, 0x90, key, 64]);
    let data = Vec::from_iter([2, 0].into_iter().chain(notes).chain([9, 0xFC]));
    let tune = decode(&data, TuneFormat::Iigs);
    let first = Vec::from_iter(tune.voices[0].iter().map(|it| (it.pitch / 256, it.start, it.end)));
    assert_eq!((tune.voices.len(), first), (14, vec![(40, 1, 15), (54, 15, 24)]));
}

#[test]
fn an_iigs_sample_plays_at_the_chips_rate_until_its_zero() {
    let tune = decode(&sample(16_000, 0, &[0, 0xFF]), TuneFormat::Iigs);
    assert_eq!(
        (tune.sample.as_ref().unwrap().rate, tune.ticks, tune.repeats()),
        (59_837, 17, false)
    );
    let samples = heard(&tune, Device::Tandy, 20);
    assert_eq!(detuning(ticks(&samples, 0..16), 59_837.0 / 64.0), 0);
    assert!((peak(&samples) - 0.25).abs() < 0.01 && peak(ticks(&samples, 17..20)) == 0.0);
    let cut_short = decode(&sample(16_000, 0, &[0])[..54 + 8000], TuneFormat::Iigs);
    assert_eq!(cut_short.ticks, 9);
}

#[test]
fn an_iigs_sample_that_fills_its_table_repeats_unless_it_is_one_shot() {
    let [free, one_shot] = [0, 1].map(|mode| decode(&sample(16_384, mode, &[]), TuneFormat::Iigs));
    assert!(free.repeats() && !one_shot.repeats());
    assert_eq!(detuning(ticks(&heard(&free, Device::Tandy, 60), 30..60), 59_837.0 / 64.0), 0);
}
