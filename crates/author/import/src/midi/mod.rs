//! From MIDI to three tones and noise.

mod score;
mod voices;

use daventry_formats::counted;
use daventry_formats::sound::{NOISE_VOICE, Note, SILENT, Sound, TONE_CLOCK, divisor_of, key_of};

use crate::{Error, Imported};
use score::{MidiNote, Score};
use voices::Voices;

/// A2 and C8. The chip goes no lower, and higher up it misses notes by a quarter tone.
const KEYS: std::ops::RangeInclusive<u8> = 45..=108;
/// From here up a note is reported as out of tune.
const OUT_OF_TUNE_CENTS: f64 = 20.0;
/// A resource has 65,535 bytes: 16 for its header and terminators, and 5 a note.
const MOST_NOTES: usize = (0xFFFF - 16) / 5;
/// One more would end the voice.
const LONGEST_NOTE: u32 = 0xFFFE;

/// Reads a standard MIDI file. Channel 10 is drums.
pub fn sound(file: &[u8]) -> Result<Imported<Sound>, Error> {
    let score = Score::read(file)?;
    let audible = score.notes.iter().filter(|note| note.strength > 0.0);
    let (drums, tones): (Vec<MidiNote>, Vec<MidiNote>) = audible.partition(|note| note.is_drum());
    let strongest = drums.iter().chain(&tones).map(|note| note.strength).reduce(f32::max);
    let strongest = strongest.ok_or(Error::new("it has no notes"))?;
    // General MIDI makes loudness the square of strength, and the chip's steps are 2 dB.
    let attenuation = |note: &MidiNote| {
        ((20.0 * (strongest / note.strength).log10()).round() as u8).min(SILENT - 1)
    };

    let voices = Voices::share(&tones);
    let mut sound = Sound::default();
    for (voice, notes) in sound.voices.iter_mut().zip(&voices.notes) {
        let mut track = Track { notes: voice, end: 0 };
        for note in notes {
            track.put(
                note.start,
                note.end,
                divisor_of(playable(note.key).into()),
                attenuation(note),
            );
        }
    }
    let beats = write_drums(&drums, attenuation, &mut sound.voices[NOISE_VOICE]);
    let length = sound.voices.iter().map(Vec::len).sum::<usize>();
    if length > MOST_NOTES {
        return Err(Error::new(format!(
            "it makes {length} notes and rests, and a sound holds at most {MOST_NOTES}"
        )));
    }
    Ok(Imported { resource: sound, approximations: report(&score, &voices, drums.len() - beats) })
}

/// The key itself, or the nearest octave of it that the chip can play.
fn playable(key: u8) -> u8 {
    let octaves = KEYS.filter(|other| other % 12 == key % 12);
    octaves.min_by_key(|other| other.abs_diff(key)).unwrap_or(key)
}

/// One voice, written from its start.
struct Track<'a> {
    notes: &'a mut Vec<Note>,
    end: u32,
}

impl Track<'_> {
    fn put(&mut self, start: u32, end: u32, divisor: u16, attenuation: u8) {
        for (until, divisor, attenuation) in [(start, 0, SILENT), (end, divisor, attenuation)] {
            while self.end < until {
                let duration = (until - self.end).min(LONGEST_NOTE);
                self.notes.push(Note { duration: duration as u16, divisor, attenuation });
                self.end += duration;
            }
        }
    }
}

/// Noise has no envelope, so each beat is written as three falling steps. Gives the number of beats.
fn write_drums(
    drums: &[MidiNote],
    attenuation: impl Fn(&MidiNote) -> u8,
    notes: &mut Vec<Note>,
) -> usize {
    let together = drums.chunk_by(|one, other| one.start == other.start);
    let beats: Vec<_> =
        together.filter_map(|hits| hits.iter().min_by_key(|hit| drum(hit.key).0)).collect();
    let mut track = Track { notes, end: 0 };
    for (number, beat) in beats.iter().enumerate() {
        let next = beats.get(number + 1).map_or(u32::MAX, |next| next.start);
        let (_, noise, ticks) = drum(beat.key);
        for step in 0..3 {
            let [start, end] = [step, step + 1].map(|step| (beat.start + step * ticks).min(next));
            track.put(start, end, noise, (attenuation(beat) + 4 * step as u8).min(SILENT));
        }
    }
    beats.len()
}

/// For a General MIDI drum: its rank among drums struck together, its noise, and a step's ticks.
fn drum(key: u8) -> (u8, u16, u32) {
    let [high, middle, low] = [4, 5, 6];
    match key {
        // Snares and claps, bass drums, toms, cymbals and hi-hats.
        37..=40 => (0, middle, 2),
        ..=36 => (1, low, 1),
        41 | 43 | 45 | 47 | 48 | 50 => (2, low, 3),
        46 | 49 | 51..=53 | 55 | 57 | 59 => (3, high, 5),
        42 | 44 => (5, high, 1),
        _ => (4, middle, 1),
    }
}

fn report(score: &Score, voices: &Voices, lost_beats: usize) -> Vec<String> {
    let count =
        |test: fn(u8) -> bool| voices.notes.iter().flatten().filter(|note| test(note.key)).count();
    let is_out_of_tune = |key| {
        let key = playable(key);
        let played = key_of(TONE_CLOCK / f64::from(divisor_of(key.into())));
        100.0 * (played - f64::from(key)).abs() >= OUT_OF_TUNE_CENTS
    };
    let counts = [
        (voices.dropped, "note", "dropped, as there are only three voices"),
        (
            score.notes.iter().filter(|note| note.strength == 0.0).count(),
            "note",
            "left out, being silent",
        ),
        (voices.shortened, "note", "cut short to free a voice"),
        (count(|key| key < *KEYS.start()), "note", "below A2 moved up by octaves"),
        (count(|key| key > *KEYS.end()), "note", "above C8 moved down by octaves"),
        (
            count(is_out_of_tune),
            "high note",
            "out of tune by 20 cents or more, as near as the chip comes",
        ),
        (lost_beats, "drum beat", "dropped for another at the same moment"),
    ];
    let facts = [
        (score.has_bends, "pitch bends were ignored"),
        (score.has_fades, "notes that swell or fade were given their highest volume"),
        (score.has_pedal, "the sustain pedal was ignored"),
        (score.is_cut_short, "a track is damaged or cut short, and was read as far as it goes"),
    ];
    let counts = counts.into_iter().filter(|&(count, ..)| count > 0);
    (counts.map(|(count, noun, fate)| format!("{} {fate}", counted(count, noun))))
        .chain(facts.into_iter().filter(|&(holds, _)| holds).map(|(_, fact)| fact.into()))
        .collect()
}
