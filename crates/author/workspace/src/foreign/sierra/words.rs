//! Sierra's WORDS.TXT: `.d look 2` defines a group, `.s see look` adds to it and `.i the` is ignored.

use std::collections::HashMap;
use std::ops::Range;

use daventry_formats::words::{Group, Vocabulary, Word};
use daventry_logic::{Diagnostic, Severity, SourceFile};

/// Sierra's tool reported an entry that was wrong and went on without it, so those are warnings.
pub(super) fn read(source: &SourceFile, problems: &mut Vec<Diagnostic>) -> Vocabulary {
    let mut groups = HashMap::from([("anyword".to_owned(), Group::ANY_WORD)]);
    let mut lines = (1..).map_while(|line| source.line(line)).map(|line| fields(source, line));
    while let Some(mut entry) = lines.next() {
        let Some(first) = entry.first() else { continue };
        let length =
            if source.text()[first.clone()].to_lowercase().starts_with(".i") { 2 } else { 3 };
        // An entry may go on in the next lines. What follows it on its last line is not read.
        while source.text()[entry[0].clone()].starts_with('.') && entry.len() < length {
            let Some(more) = lines.next() else { break };
            entry.extend(more);
        }
        let texts: Vec<_> =
            entry.iter().map(|it| source.text()[it.clone()].to_lowercase()).collect();
        let texts: Vec<_> = texts.iter().map(|text| text.replace('$', " ")).collect();
        if let Err((field, why)) = add(&texts, &mut groups) {
            let span = entry[field].clone();
            let message = format!("{why}, so this entry is left out");
            problems.push(Diagnostic::in_text(Severity::Warning, source, span, message));
        }
    }
    let mut words: Vec<_> = groups.into_iter().map(|(text, group)| Word { text, group }).collect();
    words.sort_by(|one, other| one.text.cmp(&other.text));
    Vocabulary::new(words)
}

/// Fails with the index of the field that is wrong.
fn add(entry: &[String], groups: &mut HashMap<String, Group>) -> Result<(), (usize, String)> {
    let group = match (entry[0].as_str(), &entry[1..]) {
        (".i" | ".ignore", [_, ..]) => Group::IGNORED,
        (".d" | ".define", [_, number, ..]) => {
            let digits = number.split(|it: char| !it.is_ascii_digit()).next().unwrap_or_default();
            Group(digits.parse().map_err(|_| (2, "expected a group from 0 to 65535".to_owned()))?)
        }
        (".s" | ".synonym", [_, known, ..]) => {
            *groups.get(known).ok_or_else(|| (2, format!("{known:?} is not listed above")))?
        }
        _ => return Err((0, "expected `.d word group`, `.s word word` or `.i word`".into())),
    };
    let word = &entry[1];
    if !word.is_ascii() {
        return Err((1, "a word is ASCII, with no accents".into()));
    }
    if *groups.entry(word.clone()).or_insert(group) != group {
        return Err((1, format!("{word:?} is in another group already")));
    }
    Ok(())
}

/// What stands between the spaces of a line, up to its comment.
fn fields(source: &SourceFile, line: Range<usize>) -> Vec<Range<usize>> {
    let code = source.text()[line.clone()].split('[').next().unwrap_or_default();
    let mut end = line.start;
    let pieces = code.split_inclusive(char::is_whitespace).map(|piece| {
        let start = end;
        end += piece.len();
        start..start + piece.trim_end().len()
    });
    pieces.filter(|field| !field.is_empty()).collect()
}
