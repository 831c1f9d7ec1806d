//! A sound as a standard MIDI file, with a track for each voice.

use daventry_audio::TICKS_PER_SECOND;
use daventry_formats::sound::{NOISE_VOICE, Note, SILENT, Sound};
use daventry_formats::tune::{PITCH_STEPS, Tone, Tune};
use midly::num::u7;
use midly::{Format, Header, MetaMessage, MidiMessage, Smf, Timing, TrackEvent, TrackEventKind};

const NAMES: [&str; 4] = ["Voice 1", "Voice 2", "Voice 3", "Noise"];
/// A beat is half a second, so that a tick of the file is a tick of the game.
const TICKS_PER_BEAT: u16 = TICKS_PER_SECOND as u16 / 2;
const MICROSECONDS_PER_BEAT: u32 = 500_000;
/// General MIDI's "Lead 1 (square)".
const SQUARE_LEAD: u8 = 80;
const DRUM_CHANNEL: u8 = 9;
/// A drum for each kind of noise: toms for the periodic ones, then hi-hat, snares and cymbal.
const DRUMS: [u8; 8] = [48, 45, 41, 36, 42, 40, 38, 49];

/// The first `ticks` of a sound.
pub(super) fn file(sound: &Sound, ticks: u32) -> Vec<u8> {
    let voices = sound.voices.iter().enumerate();
    write(voices.map(|(voice, notes)| voice_events(voice, notes, ticks)), ticks)
}

/// The same for another machine's sound.
pub(super) fn file_of_tune(tune: &Tune, ticks: u32) -> Vec<u8> {
    let channels = (0..16).filter(|&channel| channel != DRUM_CHANNEL);
    write(channels.zip(&tune.voices).map(|(it, tones)| tone_events(it, tones, ticks)), ticks)
}

fn write(voices: impl Iterator<Item = Vec<Timed>>, ticks: u32) -> Vec<u8> {
    let timing = Timing::Metrical(TICKS_PER_BEAT.into());
    let mut file = Smf::new(Header::new(Format::Parallel, timing));
    let tempo = TrackEventKind::Meta(MetaMessage::Tempo(MICROSECONDS_PER_BEAT.into()));
    file.tracks.push(track(vec![(0, tempo)], ticks));
    file.tracks.extend(voices.map(|events| track(events, ticks)));
    let mut bytes = Vec::new();
    file.write(&mut bytes).expect("a few short tracks fit a file in memory");
    bytes
}

type Timed = (u32, TrackEventKind<'static>);

fn voice_events(voice: usize, notes: &[Note], ticks: u32) -> Vec<Timed> {
    let channel = if voice == NOISE_VOICE { DRUM_CHANNEL } else { voice as u8 };
    let send = |message| TrackEventKind::Midi { channel: channel.into(), message };
    let name = MetaMessage::TrackName(NAMES[voice].as_bytes());
    let mut events = vec![(0, TrackEventKind::Meta(name))];
    if voice != NOISE_VOICE {
        events.push((0, send(MidiMessage::ProgramChange { program: SQUARE_LEAD.into() })));
    }
    let mut start = 0;
    for &note in notes {
        let end = ticks.min(start + note.ticks());
        if let Some(key) = key(voice, note).filter(|_| start < end).map(Into::into) {
            events.push((start, send(MidiMessage::NoteOn { key, vel: velocity(note).into() })));
            events.push((end, send(MidiMessage::NoteOff { key, vel: 0.into() })));
        }
        start = end;
    }
    events
}

fn tone_events(channel: u8, tones: &[Tone], ticks: u32) -> Vec<Timed> {
    let send = |message| TrackEventKind::Midi { channel: channel.into(), message };
    let (mut events, mut last_program) = (Vec::new(), None);
    for tone in tones.iter().take_while(|tone| tone.start < ticks) {
        let nearest = (f32::from(tone.pitch) / f32::from(PITCH_STEPS)).round() as u8;
        let Some(key) = u7::try_from(nearest) else { continue };
        let program = tone.program.unwrap_or(SQUARE_LEAD);
        if last_program.replace(program) != Some(program) {
            events.push((tone.start, send(MidiMessage::ProgramChange { program: program.into() })));
        }
        events.push((tone.start, send(MidiMessage::NoteOn { key, vel: tone.volume.into() })));
        events.push((tone.end.min(ticks), send(MidiMessage::NoteOff { key, vel: 0.into() })));
    }
    events
}

/// The nearest key. A rest has none, and nor has a pitch above the keyboard.
fn key(voice: usize, note: Note) -> Option<u8> {
    if note.attenuation >= SILENT {
        return None;
    }
    if voice == NOISE_VOICE {
        return Some(DRUMS[usize::from(note.divisor & 7)]);
    }
    u8::try_from(note.key()).ok().filter(|&key| key <= 127)
}

/// A step of attenuation is 2 dB, and General MIDI's loudness goes with the square of velocity.
fn velocity(note: Note) -> u8 {
    (127.0 * 10_f64.powf(-2.0 * f64::from(note.attenuation) / 40.0)).round() as u8
}

fn track(mut events: Vec<Timed>, end: u32) -> Vec<TrackEvent<'static>> {
    events.push((end, TrackEventKind::Meta(MetaMessage::EndOfTrack)));
    let mut now = 0;
    let relative = |(time, kind): Timed| TrackEvent {
        delta: (time - std::mem::replace(&mut now, time)).into(),
        kind,
    };
    events.into_iter().map(relative).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The delay, key and velocity of each start and end of a note.
    fn notes(track: &[TrackEvent<'_>]) -> Vec<(u32, u8, u8)> {
        let notes = track.iter().filter_map(|event| match event.kind {
            TrackEventKind::Midi {
                message: MidiMessage::NoteOn { key, vel } | MidiMessage::NoteOff { key, vel },
                ..
            } => Some((event.delta.as_int(), key.as_int(), vel.as_int())),
            _ => None,
        });
        notes.collect()
    }

    #[test]
    fn another_machines_notes_keep_their_keys() {
        let data = [21, 0x3F, 0, 30, 0, 0, 0, 5, 59, 0x3F, 0, 200, 0xFF];
        let tune = Tune::decode(&data, daventry_formats::tune::TuneFormat::Coco).unwrap();
        let bytes = file_of_tune(&tune, 100);
        let tracks = Smf::parse(&bytes).unwrap().tracks;
        assert_eq!(notes(&tracks[1]), [(0, 69, 127), (30, 69, 0), (5, 107, 127), (65, 107, 0)]);
    }

    #[test]
    fn notes_keep_their_pitch_and_time_up_to_the_cut() {
        let note = |duration, divisor, attenuation| Note { duration, divisor, attenuation };
        let tune = vec![note(30, 254, 0), note(5, 0, 0), note(5, 9, 15), note(0, 127, 3)];
        let sound = Sound { voices: [tune, vec![], vec![], vec![note(6, 6, 0)]] };
        let bytes = file(&sound, 100);
        let tracks = Smf::parse(&bytes).unwrap().tracks;
        assert_eq!(notes(&tracks[1]), [(0, 69, 127), (30, 69, 0), (10, 81, 90), (60, 81, 0)]);
        assert_eq!(notes(&tracks[4]), [(0, 38, 127), (6, 38, 0)]);
    }
}
