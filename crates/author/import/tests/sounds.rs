//! MIDI files made here, at 30 pulses to the beat: at the usual tempo a pulse is a tick.

use daventry_formats::sound::{SILENT, Sound};
use daventry_import::sound;
use proptest::prelude::*;

type Events = Vec<(u32, Vec<u8>)>;

fn note(channel: u8, key: u8, start: u32, end: u32) -> Events {
    vec![(start, vec![0x90 | channel, key, 100]), (end, vec![0x90 | channel, key, 0])]
}

fn midi(division: [u8; 2], tracks: &[Events]) -> Vec<u8> {
    let mut file = [&b"MThd\0\0\0\x06\0\x01\0"[..], &[tracks.len() as u8], &division].concat();
    for track in tracks {
        let (mut events, mut data, mut now) = (track.clone(), Vec::new(), 0);
        events.sort_by_key(|event| event.0);
        for (time, bytes) in events {
            let delta = time - std::mem::replace(&mut now, time);
            data.extend([
                (delta >> 14) as u8 | 0x80,
                (delta >> 7) as u8 | 0x80,
                delta as u8 & 0x7F,
            ]);
            data.extend(bytes);
        }
        data.extend([0, 0xFF, 0x2F, 0]);
        file.extend([&b"MTrk"[..], &(data.len() as u32).to_be_bytes(), &data].concat());
    }
    file
}

fn import(tracks: &[Events]) -> (Sound, Vec<String>) {
    let imported = sound(&midi([0, 30], tracks)).unwrap();
    (imported.resource, imported.approximations)
}

/// Each note's divisor and length. A rest has divisor 0.
fn voice(sound: &Sound, voice: usize) -> Vec<(u16, u16)> {
    sound.voices[voice].iter().map(|note| (note.divisor, note.duration)).collect()
}

#[test]
fn a_tune_follows_the_tempo_of_another_track() {
    let twice_as_slow = vec![(40, vec![0xFF, 0x51, 3, 0x0F, 0x42, 0x40])];
    let (sound, notes) =
        import(&[twice_as_slow, [note(0, 69, 0, 20), note(0, 57, 30, 50)].concat()]);
    assert_eq!(voice(&sound, 0), [(254, 20), (0, 10), (508, 30)]);
    assert_eq!(sound.voices[0][1].attenuation, SILENT);
    assert!(notes.is_empty() && sound.voices[1].is_empty());
}

#[test]
fn a_note_is_as_loud_as_it_ever_gets() {
    let set = |time, controller, value| (time, vec![0xB0, controller, value]);
    for controller in [7, 11] {
        // The first fades in. The second stays silent, though the level rises just as it ends.
        let levels =
            [(0, 0), (10, 127), (30, 0), (60, 127)].map(|(at, to)| set(at, controller, to));
        let tune = [note(0, 69, 0, 30), note(0, 57, 30, 60), note(0, 57, 60, 90)].concat();
        let (sound, notes) = import(&[levels.into(), tune]);
        assert_eq!(voice(&sound, 0), [(254, 30), (0, 30), (508, 30)]);
        assert_eq!([0, 2].map(|at| sound.voices[0][at].attenuation), [0, 0]);
        assert_eq!(notes[0], "1 note left out, being silent");
        assert!(notes[1].contains("swell or fade"));
    }
    let reset = vec![set(0, 11, 0), set(0, 121, 0)];
    assert_eq!(voice(&import(&[reset, note(0, 69, 0, 30)]).0, 0), [(254, 30)]);
}

#[test]
fn time_code_and_wrappers_are_understood() {
    let file =
        [b"RIFF....RMIDdata....".to_vec(), midi([0xE7, 40], &[note(0, 69, 0, 1500)])].concat();
    assert_eq!(sound(&file).unwrap().resource.ticks(), 90);
}

#[test]
fn rounding_does_not_drift() {
    let triplets = (0..300).flat_map(|beat| note(0, 60, beat * 7, beat * 7 + 7)).collect();
    assert_eq!(sound(&midi([0, 96], &[triplets])).unwrap().resource.ticks(), 656);
}

#[test]
fn melody_and_bass_survive_a_crowd() {
    let chord = [81, 69, 64, 45].map(|key| note(0, key, 0, 60)).concat();
    let (sound, notes) = import(&[chord, note(1, 57, 30, 60), note(2, 81, 0, 60)]);
    assert_eq!([0, 2].map(|number| voice(&sound, number)), [[(127, 60)], [(1017, 60)]]);
    assert_eq!(voice(&sound, 1), [(254, 30), (508, 30)]);
    let dropped = "1 note dropped, as there are only three voices";
    assert_eq!(notes, [dropped, "1 note cut short to free a voice"]);
}

#[test]
fn a_key_struck_again_before_its_release_is_two_notes() {
    let (sound, _) = import(&[[note(0, 69, 0, 12), note(0, 69, 10, 30)].concat()]);
    assert_eq!(voice(&sound, 0), [(254, 10), (254, 20)]);
}

#[test]
fn notes_out_of_range_move_by_octaves() {
    let bend = vec![(0, vec![0xE0, 0, 0x50])];
    let (sound, notes) = import(&[[note(0, 21, 0, 5), note(0, 117, 5, 10), bend].concat()]);
    assert_eq!(voice(&sound, 0), [(1017, 5), (32, 5)]);
    let moved = ["1 note below A2 moved up by octaves", "1 note above C8 moved down by octaves"];
    assert_eq!(notes, [moved[0], moved[1], "pitch bends were ignored"]);
}

#[test]
fn half_the_volume_is_twelve_decibels_down() {
    let quieter = [vec![(10, vec![0xB0, 7, 50])], note(0, 69, 0, 10), note(0, 69, 10, 20)].concat();
    let attenuations =
        Vec::from_iter(import(&[quieter]).0.voices[0].iter().map(|note| note.attenuation));
    assert_eq!(attenuations, [0, 6]);
}

#[test]
fn drums_are_fading_noise() {
    let (sound, notes) =
        import(&[[note(9, 36, 0, 1), note(9, 42, 0, 1), note(9, 38, 10, 11)].concat()]);
    assert_eq!(voice(&sound, 3), [(6, 1), (6, 1), (6, 1), (0, 7), (5, 2), (5, 2), (5, 2)]);
    assert_eq!(sound.voices[3][2].attenuation, 8);
    assert_eq!(notes, ["1 drum beat dropped for another at the same moment"]);
}

#[test]
fn limits_and_damage_are_named() {
    let problem = |file: &[u8]| sound(file).unwrap_err().to_string();
    let many = (0..7000).flat_map(|beat| note(0, 60, beat * 2, beat * 2 + 1)).collect();
    assert_eq!(problem(b"ID3 a song"), "it is not a MIDI file");
    assert_eq!(problem(&midi([0, 30], &[vec![]])), "it has no notes");
    assert_eq!(
        problem(&midi([0, 30], &[note(0, 60, 0, 300_000)])),
        "it lasts more than 60 minutes"
    );
    assert!(problem(&midi([0, 30], &[many])).ends_with("a sound holds at most 13103"));
    assert!(problem(&midi([0x80, 30], &[])).contains("damaged"));
    let whole = midi([0, 30], &[note(0, 60, 0, 70_000)]);
    let cut = sound(&whole[..whole.len() - 4]).unwrap();
    assert_eq!(voice(&cut.resource, 0), [(428, 65_534), (428, 4466)]);
    assert!(cut.approximations[0].contains("cut short"));
}

proptest! {
    #[test]
    fn damage_gives_an_error_or_playable_notes(
        played in prop::collection::vec((7..11_u8, 0..128_u8, 0..50_u32, 0..30_u32), 1..30),
        at: prop::sample::Index,
        byte: u8,
    ) {
        let events = played.iter().flat_map(|&(channel, key, start, length)| note(channel, key, start, start + length));
        let mut file = midi([0, 30], &[events.collect()]);
        *at.get_mut(&mut file) = byte;
        for note in sound(&file).iter().flat_map(|sound| sound.resource.voices.iter().flatten()) {
            prop_assert!(note.duration > 0 && note.divisor < 1024 && note.attenuation <= SILENT);
        }
    }
}
