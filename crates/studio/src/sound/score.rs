//! A `.snd` file as notes that can be replaced one by one.

use daventry_formats::sound::{self, NOISE_VOICE, Note, SILENT, Sound};
use daventry_logic::SourceFile;
use daventry_workspace::text::lines::{self, Lines};
use daventry_workspace::text::{NAMED_KEYS, NOTES_ON_A_LINE, NoteText, find_notes, sound_text};

use super::timeline::placed;

const VOICES: [&str; 4] = ["1", "2", "3", "noise"];

fn named(key: i32) -> i32 {
    key.clamp(*NAMED_KEYS.start(), *NAMED_KEYS.end())
}

/// Of the keys that have a name, the nearest to a tone.
pub fn key_of(note: Note) -> i32 {
    named(note.key())
}

pub fn divisor_of(key: i32) -> u16 {
    sound::divisor_of(named(key))
}

pub fn is_rest(voice: usize, note: Note) -> bool {
    note.attenuation >= SILENT || (note.divisor == 0 && voice != NOISE_VOICE)
}

/// As the file names it.
pub fn pitch(voice: usize, note: Note) -> String {
    let mut alone = Sound::default();
    alone.voices[voice].push(note);
    let text = sound_text(&alone);
    text.lines().last().and_then(|line| line.split_whitespace().next()).unwrap_or_default().into()
}

/// `usual` is the volume of notes that name none.
fn code(voice: usize, note: Note, usual: u8) -> String {
    let (pitch, volume) = (pitch(voice, note), SILENT - note.attenuation);
    let volume =
        if volume == usual || pitch == "rest" { String::new() } else { format!(" {volume}") };
    format!("{pitch} {}{volume}", note.duration)
}

/// The file with other notes in place of one. With no such note, they go at the voice's end.
pub fn replaced(file: &str, voice: usize, index: usize, notes: &[Note]) -> String {
    rewritten(file, voice, &[(index, notes.to_vec())])
}

/// The file with new notes for a voice. Each stands where the old note of its time did, so that
/// comments stay with their bars.
pub fn retimed(file: &str, voice: usize, old: &[Note], new: &[Note]) -> String {
    let starts: Vec<u32> = placed(voice, old).map(|it| it.start).collect();
    let mut shares = vec![Vec::new(); old.len().max(1)];
    for note in placed(voice, new) {
        shares[starts.partition_point(|&it| it <= note.start).saturating_sub(1)].push(note.note);
    }
    let changes = shares.into_iter().enumerate();
    let changes = changes.filter(|(index, share)| share != old.get(*index..=*index).unwrap_or(&[]));
    rewritten(file, voice, &changes.collect::<Vec<_>>())
}

/// Each change is the index of a note and what takes its place. They are in order.
fn rewritten(file: &str, voice: usize, changes: &[(usize, Vec<Note>)]) -> String {
    let codes = |notes: &[Note], usual| {
        notes.iter().map(|&it| code(voice, it, usual)).collect::<Vec<_>>().join(", ")
    };
    let source = SourceFile::new("", file);
    let texts = find_notes(&source, voice);
    if let ([], [(_, notes), ..]) = (&texts[..], changes) {
        let lines =
            notes.chunks(NOTES_ON_A_LINE).map(|line| format!("\n  {}", codes(line, SILENT)));
        return Lines::of(file).with_last(&format!(
            "\nvoice {}{}",
            VOICES[voice],
            lines.collect::<String>()
        ));
    }
    let line_of = |change: &(usize, Vec<Note>)| source.line_of(texts[change.0].span.start);
    let mut text = file.to_owned();
    for changes in changes.chunk_by(|a, b| line_of(a) == line_of(b)).rev() {
        let line = source.line(line_of(&changes[0])).unwrap_or_default();
        let (old, mut new) = (&file[line.clone()], file[line.clone()].to_owned());
        for (index, notes) in changes.iter().rev() {
            let NoteText { span, usual_volume } = &texts[*index];
            new.replace_range(
                span.start - line.start..span.end - line.start,
                &codes(notes, *usual_volume),
            );
        }
        text.replace_range(
            line.start..file.len().min(line.end + 1),
            &laid_out(old, &lines::code(&new)),
        );
    }
    text
}

/// Notes in place of a line's. What would make it long goes on further lines.
fn laid_out(old: &str, code: &str) -> String {
    let items: Vec<_> = code.split(',').map(str::trim).filter(|item| !item.is_empty()).collect();
    let most = NOTES_ON_A_LINE.max(lines::code(old).split(',').count());
    let mut codes = items.chunks(most).map(|line| line.join(", "));
    let first = lines::rewrite(old, codes.next().as_slice());
    let indent = &old[..old.len() - old.trim_start().len()];
    codes.fold(first, |text, code| format!("{text}{indent}{code}\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_is_replaced_or_removed_among_its_comments() {
        let file = "voice 2\n  volume 9, C5 10, rest 5 # why\n  D5 1 # last";
        let note = Note { duration: 7, divisor: divisor_of(69), attenuation: SILENT - 9 };
        let expected = "voice 2\n  volume 9, A4 7, A4 7, rest 5 # why\n  D5 1 # last";
        assert_eq!(replaced(file, 1, 0, &[note, note]), expected);
        assert_eq!(replaced(file, 1, 1, &[]), "voice 2\n  volume 9, C5 10 # why\n  D5 1 # last");
        assert_eq!(
            replaced(file, 1, 2, &[]),
            "voice 2\n  volume 9, C5 10, rest 5 # why\n  # last\n"
        );
    }
}
