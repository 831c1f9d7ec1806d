//! A sound as text: each voice's notes by name.

use std::fmt::Write;
use std::ops::Range;
use std::sync::LazyLock;

use daventry_formats::sound::{NOISE_VOICE, Note, SILENT, Sound, divisor_of};
use daventry_logic::{Diagnostic, SourceFile};

use super::lines::Grammar;
use super::tokens::{Parsed, Statement, choose, fault, number, read_statements};

const VOICES: [(&str, usize); 4] = [("1", 0), ("2", 1), ("3", 2), ("noise", NOISE_VOICE)];
const NOISES: [(&str, u16); 8] = [
    ("buzz-high", 0),
    ("buzz-middle", 1),
    ("buzz-low", 2),
    ("buzz-voice3", 3),
    ("white-high", 4),
    ("white-middle", 5),
    ("white-low", 6),
    ("white-voice3", 7),
];
const SEMITONES: [&str; 12] = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];
const LARGEST_DIVISOR: u16 = 0x3FF;
/// The keys from A2 to B8. The chip goes no lower, and higher it has too few steps.
pub const NAMED_KEYS: std::ops::RangeInclusive<i32> = 45..=119;
pub const NOTES_ON_A_LINE: usize = 8;

static PITCH_NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let named: Vec<_> = NAMED_KEYS.map(|key| (key as usize, i32::from(divisor_of(key)))).collect();
    let name = |divisor: i32| {
        let nearest = named.iter().min_by_key(|(_, exact)| exact.abs_diff(divisor));
        match nearest.filter(|_| divisor >= divisor_of(*NAMED_KEYS.end()).into()) {
            Some((key, exact)) => {
                let steps =
                    if *exact == divisor { "".into() } else { format!("{:+}", exact - divisor) };
                format!("{}{}{steps}", SEMITONES[key % 12], key / 12 - 1)
            }
            None => format!("/{divisor}"),
        }
    };
    (0..=LARGEST_DIVISOR.into()).map(name).collect()
});

/// A sound as the text of a `.snd` file.
pub fn sound_text(sound: &Sound) -> String {
    let mut text = String::new();
    for ((name, voice), notes) in VOICES.into_iter().zip(&sound.voices) {
        if notes.is_empty() {
            continue;
        }
        let uses = |level: &u8| notes.iter().filter(|note| note.attenuation == *level).count();
        let usual = (0..SILENT).rev().max_by_key(uses).unwrap_or(0);
        text.push_str(if text.is_empty() { "" } else { "\n" });
        _ = writeln!(text, "voice {name}\n  volume {}", SILENT - usual);
        for line in notes.chunks(NOTES_ON_A_LINE) {
            for (index, &note) in line.iter().enumerate() {
                text.push_str(if index == 0 { "  " } else { ", " });
                write_note(&mut text, note, voice, usual);
            }
            text.push('\n');
        }
    }
    text
}

fn write_note(text: &mut String, note: Note, voice: usize, usual: u8) {
    let is_rest = note.divisor == 0 && note.attenuation >= SILENT;
    let pitch = match voice {
        _ if is_rest => "rest",
        NOISE_VOICE => NOISES[usize::from(note.divisor & 7)].0,
        _ => &PITCH_NAMES[usize::from(note.divisor & LARGEST_DIVISOR)],
    };
    _ = write!(text, "{pitch} {}", note.duration);
    if !is_rest && note.attenuation != usual {
        _ = write!(text, " {}", SILENT.saturating_sub(note.attenuation));
    }
}

pub(crate) fn read(source: &SourceFile, problems: &mut Vec<Diagnostic>) -> Sound {
    let mut sound = Sound::default();
    problems.extend(read_notes(source, |voice, note, _| sound.voices[voice].push(note)));
    sound
}

/// Where a note stands, and the volume that it would have if it named none.
pub struct NoteText {
    pub span: Range<usize>,
    pub usual_volume: u8,
}

/// Those of one voice, in order.
pub fn find_notes(source: &SourceFile, voice: usize) -> Vec<NoteText> {
    let mut texts = Vec::new();
    read_notes(source, |own, _, text| texts.extend((own == voice).then_some(text)));
    texts
}

/// `take` is given each note with its voice.
fn read_notes(source: &SourceFile, mut take: impl FnMut(usize, Note, NoteText)) -> Vec<Diagnostic> {
    let (mut voice, mut volume) = (0, SILENT);
    read_statements(source, Grammar::Lines, |line| {
        if line.take("voice") {
            voice = choose(line.expect("1, 2, 3 or `noise`")?, "a voice", &VOICES)?;
            volume = SILENT;
            return Ok(());
        }
        while let Some(first) = line.peek() {
            if line.take("volume") {
                volume = line.number("a volume", 0..=SILENT)?;
            } else {
                let note = note(line, voice, volume)?;
                let span = line.span(first).start..line.span(line.last()).end;
                take(voice, note, NoteText { span, usual_volume: volume });
            }
            if !line.take(",") {
                break;
            }
        }
        Ok(())
    })
}

fn note<'a>(line: &mut Statement<'a>, voice: usize, mut volume: u8) -> Parsed<'a, Note> {
    let is_rest = line.take("rest");
    let divisor = match voice {
        _ if is_rest => 0,
        NOISE_VOICE => choose(line.expect("a noise")?, "a noise", &NOISES)?,
        _ => pitch(line.expect("a pitch")?)?,
    };
    let duration = line.number("a length", 0..=u16::MAX - 1)?;
    if duration == 0 {
        line.warn(line.last(), "a length of 0 lasts for 18 minutes");
    }
    if line.peek().is_some_and(|token| token.starts_with(|first: char| first.is_ascii_digit())) {
        volume = line.number("a volume", 0..=SILENT)?;
    }
    if let Some(token) = line.peek().filter(|&token| token != ",") {
        return fault(token, "expected a comma between notes");
    }
    Ok(Note { duration, divisor, attenuation: if is_rest { SILENT } else { SILENT - volume } })
}

fn pitch(token: &str) -> Parsed<'_, u16> {
    if let Some(digits) = token.strip_prefix('/') {
        return number(digits, "a divisor", 0..=LARGEST_DIVISOR);
    }
    match named_pitch(token).map(u16::try_from) {
        Some(Ok(divisor @ 1..=LARGEST_DIVISOR)) => Ok(divisor),
        Some(_) => fault(token, "the sound chip cannot play this pitch; its lowest is A2"),
        None => fault(token, "expected a pitch such as C4 or F#5, `rest`, `volume` or `voice`"),
    }
}

fn named_pitch(token: &str) -> Option<i32> {
    let (letter, rest) = token.split_at_checked(1)?;
    let natural = SEMITONES.iter().position(|name| name.eq_ignore_ascii_case(letter))? as i32;
    let (accidental, rest) = match rest.split_at_checked(1)? {
        ("#", rest) => (1, rest),
        ("b", rest) => (-1, rest),
        _ => (0, rest),
    };
    let (octave, steps) = rest.split_at_checked(1)?;
    let steps: i16 = match steps {
        "" => 0,
        _ => steps.parse().ok().filter(|_| steps.starts_with(['+', '-']))?,
    };
    let key = 12 * (octave.parse::<i32>().ok()? + 1) + natural + accidental;
    Some(i32::from(divisor_of(key)) - i32::from(steps))
}

#[cfg(test)]
mod tests {
    use super::super::tokens::sample;
    use super::*;

    #[test]
    fn every_pitch_and_volume_survives() {
        let notes = |last: u16| {
            let note = |n: u16| Note {
                duration: n,
                divisor: n % (last + 1),
                attenuation: (n % 17).min(15) as u8,
            };
            (0..2200).map(note).collect()
        };
        let sound = Sound { voices: [notes(1023), vec![], notes(1), notes(7)] };
        assert_eq!(sample(&sound_text(&sound), read), Ok(sound));
    }

    #[test]
    fn notes_are_read_by_name() {
        let sound = sample("volume 13\nA4 30, Bb4 5 9 # up\nA#4+1 5, rest 2,", read).unwrap();
        let notes = sound.voices[0].iter().map(|it| (it.divisor, it.duration, it.attenuation));
        assert_eq!(notes.collect::<Vec<_>>(), [(254, 30, 2), (240, 5, 6), (239, 5, 2), (0, 2, 15)]);
        let expected = "voice 1\n  volume 13\n  A4 30, A#4 5 9, A#4+1 5, rest 2\n";
        assert_eq!(sound_text(&sound), expected);
    }

    #[test]
    fn faults_name_their_line() {
        let error = |text| sample(text, read).unwrap_err();
        assert!(error("\nG2 5").starts_with("sample:2: the sound chip cannot play"));
        assert_eq!(error("C4 5 D4 5"), "sample:1: expected a comma between notes");
        assert!(error("voice noise\nC4 5").starts_with("sample:2: expected a noise: buzz-high"));
    }
}
