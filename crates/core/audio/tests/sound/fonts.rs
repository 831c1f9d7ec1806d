use daventry_audio::{BadSoundFont, Device, SoundFont};

use crate::measure::*;

fn chunk(name: &str, content: &[u8]) -> Vec<u8> {
    [name.as_bytes(), &(content.len() as u32).to_le_bytes(), content].concat()
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// One instrument: a sine of 440 Hz at 44 kHz, whose loop has this many samples.
fn sine_font(loop_length: u16) -> Vec<u8> {
    let sine = (0..1000).map(|at| ((at as f32 * std::f32::consts::TAU / 100.0).sin() * 2e4) as i16);
    let sine: Vec<u8> = sine.flat_map(i16::to_le_bytes).collect();
    let named = |fields: &[u16]| [vec![0; 20], words(fields)].concat();
    let preset = |first_zone| named(&[0, 0, first_zone, 0, 0, 0, 0, 0, 0]);
    let sample = named(&[0, 0, 900, 0, 100, 0, 100 + loop_length, 0, 44_000, 0, 69, 0, 1]);
    let (instrument, loops, sample_number) = (41, 54, 53);
    let tables = [
        chunk("phdr", &[preset(0), preset(1)].concat()),
        chunk("pbag", &words(&[0, 0, 1, 0])),
        chunk("pgen", &words(&[instrument, 0, 0, 0])),
        chunk("inst", &[named(&[0]), named(&[1])].concat()),
        chunk("ibag", &words(&[0, 0, 2, 0])),
        chunk("igen", &words(&[loops, 1, sample_number, 0, 0, 0])),
        chunk("shdr", &[sample, vec![0; 46]].concat()),
    ];
    let list = |name: &str, content: Vec<u8>| chunk("LIST", &[name.as_bytes(), &content].concat());
    let lists = [
        list("INFO", chunk("ifil", &words(&[2, 1]))),
        list("sdta", chunk("smpl", &sine)),
        list("pdta", tables.concat()),
    ];
    chunk("RIFF", &[b"sfbk", &*lists.concat()].concat())
}

#[test]
fn a_font_plays_each_tone_at_the_chips_exact_pitch() {
    let font = SoundFont::read(&sine_font(100)).unwrap();
    // The second lies a third of the way between two keys.
    let sound = solo(1, &[note(5, 0, 0), note(30, 254, 0), note(30, 249, 5)]);
    let samples = play(chords(&sound), Device::Midi, Some(&font));
    let (first, second) = (ticks(&samples, 10..35), ticks(&samples, 45..65));
    assert_eq!((detuning(first, 440.4), detuning(second, 449.24)), (0, 0));
    assert!(strength(first, 2.0 * 440.4) < 0.01 * strength(first, 440.4), "not the built-in voice");
    assert!((20.0 * (rms(first) / rms(second)).log10() - 10.0).abs() < 2.0);
    assert!(peak(ticks(&samples, 0..5)) == 0.0 && peak(ticks(&samples, 5..6)) > 0.02);
}

#[test]
fn a_font_that_cannot_be_played_gives_way_to_the_built_in_voice() {
    let font = SoundFont::read(&sine_font(1)).unwrap();
    let samples = play(chords(&solo(0, &[note(30, 64, 0)])), Device::Midi, Some(&font));
    assert_eq!(detuning(ticks(&samples, 10..30), 1747.8), 0);
}

#[test]
fn other_files_are_named_for_what_they_are() {
    let font = sine_font(100);
    assert_eq!(SoundFont::read(b"RIFF\0\0\0\0WAVE"), Err(BadSoundFont::Foreign));
    assert_eq!(SoundFont::read(&font[..500]), Err(BadSoundFont::Damaged("it ends too soon")));
    let mut compressed = font;
    compressed[32] = 3;
    assert_eq!(SoundFont::read(&compressed), Err(BadSoundFont::Compressed));
}

#[test]
fn no_damaged_byte_makes_reading_panic() {
    let font = sine_font(100);
    let outside_the_sine = (0..56).chain(2056..font.len());
    let damaged = outside_the_sine.flat_map(|at| [0, 1, 0x7F, 0xFF].map(|byte| (at, byte)));
    let refused = damaged.filter(|&(at, byte)| {
        let mut font = font.clone();
        font[at] = byte;
        SoundFont::read(&font).is_err()
    });
    assert!(refused.count() > 100);
}
