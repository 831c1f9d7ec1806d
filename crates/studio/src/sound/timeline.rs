//! A voice as notes at times. A sound stores only lengths, so rests keep the other notes in place.

use daventry_formats::sound::{NOISE_VOICE, Note, SILENT, Sound};

use super::score::{divisor_of, is_rest, key_of};

pub const LONGEST: u32 = u16::MAX as u32 - 1;
pub const REST: Note = Note { duration: 1, divisor: 0, attenuation: SILENT };

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Placed {
    pub voice: usize,
    pub start: u32,
    pub note: Note,
}

impl Placed {
    pub fn end(self) -> u32 {
        self.start.saturating_add(self.note.ticks())
    }

    pub fn is_rest(self) -> bool {
        is_rest(self.voice, self.note)
    }

    /// By semitones, or by kinds of noise.
    pub fn raised(mut self, by: i32) -> Self {
        if by != 0 && !self.is_rest() {
            let noise = (i32::from(self.note.divisor) - by).clamp(0, 7) as u16;
            let tone = divisor_of(key_of(self.note) + by);
            self.note.divisor = if self.voice == NOISE_VOICE { noise } else { tone };
        }
        self
    }

    pub fn lasting(mut self, ticks: i64) -> Self {
        self.note.duration = ticks.clamp(1, LONGEST.into()) as u16;
        self
    }
}

pub fn placed(voice: usize, notes: &[Note]) -> impl Iterator<Item = Placed> {
    notes.iter().scan(0_u32, move |next, &note| {
        let placed = Placed { voice, start: *next, note };
        *next = placed.end();
        Some(placed)
    })
}

pub fn all_placed(sound: &Sound) -> impl Iterator<Item = Placed> {
    sound.voices.iter().enumerate().flat_map(|(voice, notes)| placed(voice, notes))
}

/// In as few pieces as the longest length allows.
fn extend(notes: &mut Vec<Note>, note: Note, ticks: u32) {
    let lengths = (0..ticks).step_by(LONGEST as usize).map(|done| (ticks - done).min(LONGEST));
    notes.extend(lengths.map(|length| Note { duration: length as u16, ..note }));
}

/// Puts a note over whatever sounds at its time. A rest joins the rests beside it.
fn put(notes: &mut Vec<Note>, new: Placed) {
    let (mut start, mut end) = (new.start, new.end());
    // A silent tone may be there to tune the noise, so it is left as it is.
    let joins = |old: &Placed| new.is_rest() && old.is_rest() && old.note.divisor == 0;
    for old in placed(new.voice, notes).filter(joins) {
        if old.start <= new.end() && new.start <= old.end() {
            (start, end) = (start.min(old.start), end.max(old.end()));
        }
    }
    let (mut before, mut after, mut length) = (Vec::new(), Vec::new(), 0);
    for old in placed(new.voice, notes) {
        if old.end() <= start {
            before.push(old.note);
        } else if old.start >= end {
            after.push(old.note);
        } else {
            extend(&mut before, old.note, start.saturating_sub(old.start));
            extend(&mut after, old.note, old.end().saturating_sub(end));
        }
        length = old.end();
    }
    extend(&mut before, REST, start.saturating_sub(length));
    extend(&mut before, new.note, end - start);
    *notes = [before, after].concat();
}

/// The sound with rests for some notes, and with others put in. No voice gains a rest at its end.
pub fn changed(sound: &Sound, removed: &[Placed], added: &[Placed]) -> Sound {
    let mut new = sound.clone();
    let rests = removed
        .iter()
        .map(|it| Placed { note: Note { duration: it.note.duration, ..REST }, ..*it });
    for note in rests.chain(added.iter().copied()) {
        put(&mut new.voices[note.voice], note);
    }
    for (voice, (notes, old)) in new.voices.iter_mut().zip(&sound.voices).enumerate() {
        if old.last().is_none_or(|&last| !is_rest(voice, last)) {
            while notes.pop_if(|last| is_rest(voice, *last)).is_some() {}
        }
    }
    new
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    /// What is heard at each tick.
    fn heard(notes: &[Note]) -> Vec<u16> {
        let mut ticks: Vec<u16> =
            notes.iter().flat_map(|it| vec![it.divisor; it.duration.into()]).collect();
        ticks.resize(200, 0);
        ticks
    }

    fn note((duration, divisor): (u16, u16)) -> Note {
        Note { duration, divisor, attenuation: if divisor == 0 { SILENT } else { 0 } }
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(100))]

        #[test]
        fn a_change_leaves_all_other_times_alone(
            notes in vec((1..12_u16, 0..3_u16), 1..9),
            which in any::<usize>(),
            start in 0..120_u32,
            length in 1..30_u16,
        ) {
            let mut sound = Sound::default();
            sound.voices[1] = notes.into_iter().map(note).collect();
            let gone = all_placed(&sound).nth(which % sound.voices[1].len()).unwrap();
            let new = Placed { voice: 1, start, note: note((length, 9)) };
            let mut wanted = heard(&sound.voices[1]);
            wanted[gone.start as usize..gone.end() as usize].fill(0);
            wanted[new.start as usize..new.end() as usize].fill(9);
            prop_assert_eq!(heard(&changed(&sound, &[gone], &[new]).voices[1]), wanted);
        }
    }
}
