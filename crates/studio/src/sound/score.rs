//! A `.snd` file as notes that can be replaced one by one.

use daventry_formats::sound::{self, NOISE_VOICE, Note, SILENT, Sound};
use daventry_logic::SourceFile;
use daventry_workspace::text::lines::{self, Lines};
use daventry_workspace::text::{NAMED_KEYS, NoteText, find_note, sound_text};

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
    let codes =
        |usual| notes.iter().map(|&it| code(voice, it, usual)).collect::<Vec<_>>().join(", ");
    let source = SourceFile::new("", file);
    let Some(NoteText { span, usual_volume }) = find_note(&source, voice, index) else {
        return Lines::of(file).with_last(&format!(
            "\nvoice {}\n  {}",
            VOICES[voice],
            codes(SILENT)
        ));
    };
    let line = source.line(source.line_of(span.start)).unwrap_or_default();
    let changed = lines::code(
        &[&file[line.start..span.start], &codes(usual_volume), &file[span.end..line.end]].concat(),
    );
    let items: Vec<_> = changed.split(',').map(str::trim).filter(|item| !item.is_empty()).collect();
    let code = (!items.is_empty()).then(|| items.join(", "));
    let rewritten = lines::rewrite(&file[line.clone()], code.as_slice());
    [&file[..line.start], &rewritten, file.get(line.end + 1..).unwrap_or_default()].concat()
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
