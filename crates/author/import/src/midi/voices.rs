//! Shares any number of notes among three voices.

use std::cmp::Reverse;

use super::score::MidiNote;

const VOICES: usize = 3;
/// Players let a note overlap the next a little. Ending it this many ticks early loses nothing.
const LEGATO: u32 = 2;

#[derive(Default)]
pub(super) struct Voices {
    /// No two notes of a voice overlap.
    pub(super) notes: [Vec<MidiNote>; VOICES],
    pub(super) dropped: usize,
    pub(super) shortened: usize,
}

impl Voices {
    /// `notes` are in order of starting.
    pub(super) fn share(notes: &[MidiNote]) -> Self {
        let mut voices = Self::default();
        notes.chunk_by(|one, other| one.start == other.start).for_each(|chord| voices.add(chord));
        voices
    }

    fn add(&mut self, chord: &[MidiNote]) {
        let now = chord[0].start;
        let sounding =
            |voice: &Vec<MidiNote>| voice.last().copied().filter(|note| note.end > now + LEGATO);
        let held = self.notes.iter().filter_map(sounding);
        let kept = choose(held.chain(chord.iter().copied()).collect());
        for note in self.notes.iter_mut().filter_map(|voice| voice.last_mut()) {
            if !kept.iter().any(|kept| (kept.start, kept.key) == (note.start, note.key)) {
                self.shortened += usize::from(note.end > now + LEGATO);
                note.end = note.end.min(now);
            }
        }
        let new: Vec<_> = kept.into_iter().filter(|note| note.start == now).collect();
        // A note in unison with one that plays is not lost.
        self.dropped +=
            chord.iter().filter(|note| new.iter().all(|new| new.key != note.key)).count();
        for note in new {
            let free = |voice: &&mut Vec<MidiNote>| voice.last().is_none_or(|last| last.end <= now);
            // A part stays with its voice where it can, so the source reads as it was written.
            let distance = |voice: &&mut Vec<MidiNote>| match voice.last() {
                Some(last) if last.channel == note.channel => 0,
                None => 1,
                Some(_) => 2,
            };
            if let Some(voice) = self.notes.iter_mut().filter(free).min_by_key(distance) {
                voice.push(note);
            }
        }
    }
}

/// Keeps the melody, which is taken to be the highest note, the bass, and the newest in between.
fn choose(mut notes: Vec<MidiNote>) -> Vec<MidiNote> {
    notes.sort_by_key(|note| Reverse((note.key, note.start, note.end)));
    notes.dedup_by_key(|note| note.key);
    match notes[..] {
        [melody, ref inner @ .., bass] if notes.len() > VOICES => {
            let newest = inner.iter().max_by_key(|note| (note.start, note.key));
            [melody].into_iter().chain(newest.copied()).chain([bass]).collect()
        }
        _ => notes,
    }
}
