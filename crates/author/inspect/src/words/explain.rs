//! WORDS.TOK byte by byte.

use daventry_formats::counted;
use daventry_formats::words::{self, END_BIT, INDEX_LENGTH, LETTER_MASK, StoredWord};
use serde_json::json;

use super::{Answer, Concordance, Query};
use crate::prose::joined;
use crate::table::Table;

/// A few bytes that mean one thing.
struct Field {
    offset: usize,
    length: usize,
    role: &'static str,
    meaning: String,
}

/// Decodes the words that `query` finds, each with the entry of the index that leads to it.
pub fn explain(concordance: &Concordance, query: &Query) -> Answer {
    let file = concordance.file.as_slice();
    let stored: Vec<StoredWord> = words::stored_words(file).collect();
    let is_wanted = concordance.filter(query);
    let wanted: Vec<usize> = (0..stored.len()).filter(|&at| is_wanted(&stored[at].word)).collect();
    let is_whole = *query == Query::All;
    let letters = ('a'..='z').filter(|&letter| {
        is_whole || wanted.iter().any(|&at| stored[at].word.text.starts_with(letter))
    });
    let index = letters.map(|letter| index_field(file, letter, &stored)).collect();
    let mut sections: Vec<(String, Vec<Field>)> =
        vec![("index: where the words of each letter start, high byte first".into(), index)];
    for &at in &wanted {
        let before = at.checked_sub(1).map_or("", |before| &stored[before].word.text);
        let fields = word_fields(file, &stored[at], before);
        sections.push((format!("{:?}", stored[at].word.text), fields));
    }
    let offset = stored.last().map_or(INDEX_LENGTH, |last| last.bytes.end);
    if is_whole && offset < file.len() {
        let (length, meaning) = (file.len() - offset, "no whole word follows".into());
        sections.push(("end".into(), vec![Field { offset, length, role: "end", meaning }]));
    }
    sections.retain(|(_, fields)| !fields.is_empty());
    Answer { failure: concordance.failure(query, wanted.is_empty()), ..report(file, &sections) }
}

fn index_field(file: &[u8], letter: char, stored: &[StoredWord]) -> Field {
    let offset = 2 * (letter as usize - 'a' as usize);
    let target = usize::from(u16::from_be_bytes([file[offset], file[offset + 1]]));
    let there = stored.iter().find(|word| word.bytes.start == target);
    let first = stored.iter().find(|word| word.word.text.starts_with(letter));
    let found = match there {
        _ if target == 0 => "no words".into(),
        Some(there) => format!("offset {target}, {:?}", there.word.text),
        None => format!("offset {target}, where no word starts"),
    };
    let doubt = first.filter(|_| first != there).map(|first| {
        format!(" (but its first word, {:?}, is at {})", first.word.text, first.bytes.start)
    });
    let meaning = format!("{letter}: {found}{}", doubt.unwrap_or_default());
    Field { offset, length: 2, role: "index", meaning }
}

fn word_fields(file: &[u8], stored: &StoredWord, before: &str) -> Vec<Field> {
    let (start, group) = (stored.bytes.start, stored.bytes.end - 2);
    let shared = usize::from(file[start]);
    let meaning = match before.get(..shared) {
        Some("") => "shares nothing with the word before".into(),
        Some(prefix) => format!("shares {} with {before:?}: {prefix:?}", counted(shared, "letter")),
        None => format!("claims to share {} with {before:?}", counted(shared, "letter")),
    };
    let mut fields = vec![Field { offset: start, length: 1, role: "prefix", meaning }];
    fields.extend((start + 1..group).map(|offset| letter_field(offset, file[offset])));
    let meaning = format!("group {}, high byte first", stored.word.group.0);
    fields.push(Field { offset: group, length: 2, role: "group", meaning });
    fields
}

fn letter_field(offset: usize, byte: u8) -> Field {
    let stored = byte & !END_BIT;
    let letter = stored ^ LETTER_MASK;
    let sum =
        format!("{stored:02X} XOR {LETTER_MASK:02X} = {letter:02X}, {:?}", char::from(letter));
    let (role, meaning) = match byte & END_BIT {
        0 => ("letter", sum),
        _ => ("last letter", format!("{sum}; the end bit, {END_BIT:02X}, is set")),
    };
    Field { offset, length: 1, role, meaning }
}

fn report(file: &[u8], sections: &[(String, Vec<Field>)]) -> Answer {
    let bytes = |field: &Field| &file[field.offset..][..field.length];
    let hex = |field: &Field| joined(bytes(field).iter().map(|byte| format!("{byte:02X}")), " ");
    let text = sections.iter().map(|(title, fields)| {
        let line =
            |field: &Field| format!("{:>6}  {:<5}  {}", field.offset, hex(field), field.meaning);
        format!("{title}\n{}", joined(fields.iter().map(line), "\n"))
    });
    let fields = || sections.iter().flat_map(|(_, fields)| fields);
    let json = fields().map(|field| {
        let Field { offset, role, meaning, .. } = field;
        json!({"offset": offset, "bytes": bytes(field), "role": role, "meaning": meaning})
    });
    // With `0x`, so that a spreadsheet does not take 1E or 08 for a number.
    let rows = fields().map(|field| {
        let digits = format!("0x{}", hex(field).replace(' ', ""));
        [field.offset.to_string(), digits, field.role.into(), field.meaning.clone()]
    });
    let table = Table { heading: ["offset", "bytes", "role", "meaning"], rows: rows.collect() };
    Answer {
        text: joined(text, "\n\n"),
        json: json!({"fields": json.collect::<Vec<_>>()}),
        csv: table.to_csv(),
        failure: None,
    }
}
