//! A MIDI file as notes in sixtieths of a second.

use std::collections::BTreeMap;

use daventry_audio::TICKS_PER_SECOND;
use midly::{Format, MetaMessage, MidiMessage, Smf, Timing, TrackEventKind};

use crate::Error;

const DRUM_CHANNEL: u8 = 9;
const MOST_MINUTES: u32 = 60;
/// Microseconds to the beat until the file says otherwise.
const DEFAULT_TEMPO: f64 = 500_000.0;

mod controller {
    pub const VOLUME: u8 = 7;
    pub const EXPRESSION: u8 = 11;
    pub const SUSTAIN: u8 = 64;
    pub const ALL_SOUND_OFF: u8 = 120;
    pub const RESET: u8 = 121;
    pub const ALL_NOTES_OFF: u8 = 123;
}

#[derive(Debug, Clone, Copy)]
pub(super) struct MidiNote {
    pub(super) start: u32,
    /// After `start`.
    pub(super) end: u32,
    pub(super) channel: u8,
    /// 69 is the A of 440 Hz.
    pub(super) key: u8,
    velocity: u8,
    /// Velocity, volume and expression together at their highest, from 0 to 1.
    pub(super) strength: f32,
    /// Time has passed since it began.
    is_heard: bool,
}

impl MidiNote {
    pub(super) fn is_drum(&self) -> bool {
        self.channel == DRUM_CHANNEL
    }
}

#[derive(Default)]
pub(super) struct Score {
    /// In order of starting.
    pub(super) notes: Vec<MidiNote>,
    pub(super) has_bends: bool,
    pub(super) has_pedal: bool,
    pub(super) has_fades: bool,
    pub(super) is_cut_short: bool,
    /// For each channel and key that is down, its place in `notes` and how often it was struck.
    held: BTreeMap<(u8, u8), (usize, usize)>,
    /// By channel and controller.
    levels: BTreeMap<(u8, u8), u8>,
}

impl Score {
    pub(super) fn read(file: &[u8]) -> Result<Self, Error> {
        let smf = parse(file)?;
        let mut score = Self::default();
        let ends = |track: &&Vec<midly::TrackEvent<'_>>| {
            track
                .last()
                .is_some_and(|last| last.kind == TrackEventKind::Meta(MetaMessage::EndOfTrack))
        };
        score.is_cut_short = smf.tracks.iter().filter(ends).count() < smf.tracks.len();
        let (mut tempo, mut pulse, mut seconds, mut tick) = (DEFAULT_TEMPO, 0, 0.0, 0);
        for (at, event) in merged(&smf) {
            seconds += (at - pulse) as f64
                * match smf.header.timing {
                    Timing::Metrical(pulses) => tempo / 1e6 / f64::from(pulses.as_int().max(1)),
                    Timing::Timecode(rate, parts) => {
                        1.0 / f64::from(rate.as_f32() * f32::from(parts.max(1)))
                    }
                };
            pulse = at;
            let now = (seconds * f64::from(TICKS_PER_SECOND)).round().min(1e9) as u32;
            if std::mem::replace(&mut tick, now) < now {
                score.follow_levels();
            }
            match event {
                TrackEventKind::Meta(MetaMessage::Tempo(new)) => tempo = new.as_int().into(),
                TrackEventKind::Midi { channel, message } => {
                    score.play(tick, channel.into(), message)
                }
                _ => {}
            }
        }
        score.release(tick, |_| true);
        if score.notes.iter().any(|note| note.end > MOST_MINUTES * 60 * TICKS_PER_SECOND) {
            return Err(Error::new(format!("it lasts more than {MOST_MINUTES} minutes")));
        }
        Ok(score)
    }

    fn play(&mut self, tick: u32, channel: u8, message: MidiMessage) {
        match message {
            MidiMessage::NoteOn { key, vel } if vel > 0 => {
                self.strike(tick, channel, key.into(), vel.into())
            }
            MidiMessage::NoteOn { key, .. } | MidiMessage::NoteOff { key, .. } => {
                let released = (channel, key.as_int());
                match self.held.get_mut(&released) {
                    Some((_, strikes @ 2..)) => *strikes -= 1,
                    _ => self.release(tick, |held| held == released),
                }
            }
            MidiMessage::Controller { controller, value } => match controller.as_int() {
                controller::SUSTAIN => self.has_pedal |= value >= 64,
                controller::ALL_SOUND_OFF | controller::ALL_NOTES_OFF => {
                    self.release(tick, |held| held.0 == channel);
                }
                controller::RESET => _ = self.levels.remove(&(channel, controller::EXPRESSION)),
                other => _ = self.levels.insert((channel, other), value.into()),
            },
            MidiMessage::PitchBend { bend } => self.has_bends |= bend.as_int() != 0,
            _ => {}
        }
    }

    /// A key struck again before its release ends the first note, and is down until both are over.
    fn strike(&mut self, tick: u32, channel: u8, key: u8, velocity: u8) {
        let strikes = self.held.get(&(channel, key)).map_or(0, |&(_, strikes)| strikes);
        self.release(tick, |held| held == (channel, key));
        self.held.insert((channel, key), (self.notes.len(), strikes + 1));
        self.notes.push(MidiNote {
            start: tick,
            end: tick + 1,
            channel,
            key,
            velocity,
            strength: 0.0,
            is_heard: false,
        });
    }

    /// Only levels that last are heard: those of the next note often come just before this one ends.
    fn follow_levels(&mut self) {
        for &(index, _) in self.held.values() {
            let note = &mut self.notes[index];
            let now = strength(&self.levels, note);
            self.has_fades |= note.is_heard && now != note.strength && !note.is_drum();
            (note.strength, note.is_heard) = (note.strength.max(now), true);
        }
    }

    fn release(&mut self, tick: u32, chosen: impl Fn((u8, u8)) -> bool) {
        for (_, (index, _)) in self.held.extract_if(.., |&held, _| chosen(held)) {
            let note = &mut self.notes[index];
            note.end = note.end.max(tick);
            if !note.is_heard {
                note.strength = strength(&self.levels, note);
            }
        }
    }
}

fn strength(levels: &BTreeMap<(u8, u8), u8>, note: &MidiNote) -> f32 {
    let level = |controller, usual| *levels.get(&(note.channel, controller)).unwrap_or(&usual);
    let all = [note.velocity, level(controller::VOLUME, 100), level(controller::EXPRESSION, 127)];
    all.iter().map(|&level| f32::from(level) / 127.0).product()
}

fn parse(file: &[u8]) -> Result<Smf<'_>, Error> {
    let headers = || (0..file.len()).map(|at| &file[at..]).filter(|rest| rest.starts_with(b"MThd"));
    // RIFF and MacBinary put a wrapper before the header.
    let start = headers().next().ok_or(Error::new("it is not a MIDI file"))?;
    // `midly` overflows on this frame rate.
    if headers().any(|header| header.get(12) == Some(&0x80)) {
        return Err(Error::new("the MIDI file is damaged: invalid smpte fps"));
    }
    Smf::parse(start).map_err(|error| {
        Error::new(format!("the MIDI file is damaged: {}", error.kind().message()))
    })
}

/// The events of all tracks, each with its time in the file's pulses.
fn merged<'a>(smf: &Smf<'a>) -> Vec<(u64, TrackEventKind<'a>)> {
    let (mut events, mut pulse) = (Vec::new(), 0);
    for track in &smf.tracks {
        if smf.header.format != Format::Sequential {
            pulse = 0;
        }
        for event in track {
            pulse += u64::from(event.delta.as_int());
            events.push((pulse, event.kind));
        }
    }
    events.sort_by_key(|&(pulse, _)| pulse);
    events
}
