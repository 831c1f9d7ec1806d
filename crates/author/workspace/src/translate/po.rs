//! The syntax of PO files, with the place of each entry for errors.

use std::fmt::Write;
use std::ops::Range;

use daventry_formats::CodePage;
use daventry_logic::{Diagnostic, Severity, SourceFile};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Message {
    pub(super) context: Option<String>,
    pub(super) original: String,
    /// Empty where there is none yet, or only a fuzzy guess.
    pub(super) translation: String,
    /// The line on which the translation begins.
    pub(super) span: Range<usize>,
}

/// A keyword and its text, broken after each line end as gettext does.
pub(super) fn write_field(file: &mut String, keyword: &str, text: &str) {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    _ = write!(file, "{keyword} {}", if lines.len() == 1 { "" } else { "\"\"\n" });
    for line in lines {
        file.push('"');
        for character in line.chars() {
            match character {
                '"' | '\\' => file.extend(['\\', character]),
                '\n' => file.push_str("\\n"),
                '\t' => file.push_str("\\t"),
                // Gettext joins a context to its text with this one, and refuses it here.
                '\x04' => file.push(SEPARATOR_SIGN),
                _ if character.is_ascii_control() => _ = write!(file, "\\{:03o}", character as u8),
                _ => file.push(character),
            }
        }
        file.push_str("\"\n");
    }
}

const SEPARATOR_SIGN: char = '␄';

/// Unicode, or else the character set that the header names.
pub(super) fn decode(name: &str, file: &[u8]) -> Result<SourceFile, Diagnostic> {
    let header = String::from_utf8_lossy(file);
    let stated = header.split_once("charset=").map_or("", |(_, rest)| rest);
    let charset = stated.split(['\\', '"', '\n']).next().unwrap_or_default().trim();
    let upper = charset.to_ascii_uppercase();
    let number = ["CP", "IBM", "WINDOWS-"].iter().find_map(|lead| upper.strip_prefix(lead));
    let page = number.and_then(|number| number.parse().ok());
    let declared = match upper.as_str() {
        _ if page.is_some() => page,
        "ISO-8859-1" => Some(CodePage::Windows1252),
        "" | "UTF-8" | "CHARSET" => None,
        _ if str::from_utf8(file).is_ok() => None,
        _ => return Err(Diagnostic::error(format!("{name} is in {charset}; save it as UTF-8"))),
    };
    crate::files::decode(name, file, declared)
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Field {
    Context,
    Original,
    #[default]
    Translation,
}

#[derive(Default)]
struct Reader {
    /// Each with whether it is marked fuzzy.
    entries: Vec<(Message, bool)>,
    field: Field,
    next_is_fuzzy: bool,
}

/// All entries but the header, or else the first fault of syntax.
pub(super) fn read(source: &SourceFile) -> Result<Vec<Message>, Diagnostic> {
    let mut reader = Reader::default();
    let (mut start, mut span) = (0, 0..0);
    for line in source.text().split_inclusive('\n') {
        if !line.trim().is_empty() {
            span = start..start + line.trim_end().len();
            let failed =
                |message| Diagnostic::in_text(Severity::Error, source, span.clone(), message);
            reader.line(line.trim(), &span).map_err(failed)?;
        }
        start += line.len();
    }
    if reader.field != Field::Translation || reader.entries.is_empty() {
        let wanted = if reader.field == Field::Original { "msgstr" } else { "msgid" };
        return Err(Diagnostic::in_text(
            Severity::Error,
            source,
            span,
            format!("expected {wanted} next"),
        ));
    }
    let settle = |(entry, is_fuzzy)| {
        if is_fuzzy { Message { translation: String::new(), ..entry } } else { entry }
    };
    Ok(reader.entries.into_iter().map(settle).filter(|it| !it.original.is_empty()).collect())
}

impl Reader {
    fn line(&mut self, line: &str, span: &Range<usize>) -> Result<(), &'static str> {
        if line.starts_with('#') {
            // The flags before an obsolete entry are that entry's.
            self.next_is_fuzzy &= !line.starts_with("#~");
            self.next_is_fuzzy |= line.starts_with("#,") && line.contains("fuzzy");
            return Ok(());
        }
        let (keyword, quoted) = line.split_at(line.find('"').unwrap_or(line.len()));
        let field = match (self.field, keyword.trim_end()) {
            (field, "") => field,
            (Field::Translation, "msgctxt") => Field::Context,
            (Field::Translation | Field::Context, "msgid") => Field::Original,
            (Field::Original, "msgstr") => Field::Translation,
            (_, "msgid_plural") => return Err("a game's text has no plural forms"),
            (Field::Original, _) => return Err("expected msgstr"),
            _ => return Err("expected msgid"),
        };
        if self.field == Field::Translation && field != Field::Translation {
            self.entries.push((Message::default(), std::mem::take(&mut self.next_is_fuzzy)));
        }
        self.field = field;
        let (entry, _) = self.entries.last_mut().ok_or("expected msgid")?;
        if entry.translation.is_empty() {
            entry.span = span.clone();
        }
        let text = match field {
            Field::Context => entry.context.get_or_insert_default(),
            Field::Original => &mut entry.original,
            Field::Translation => &mut entry.translation,
        };
        unquote(quoted, text)
    }
}

fn unquote(quoted: &str, text: &mut String) -> Result<(), &'static str> {
    let mut rest = quoted.strip_prefix('"').ok_or("expected text in \"quotes\"")?;
    loop {
        let at = rest.find(['"', '\\']).ok_or("this text has no closing quote")?;
        text.extend(rest[..at].chars().map(|it| if it == SEPARATOR_SIGN { '\x04' } else { it }));
        let after = &rest[at + 1..];
        if rest[at..].starts_with('"') {
            let is_last = after.is_empty() || after.trim_start().starts_with('#');
            return is_last.then_some(()).ok_or("a quote inside the text is written \\\"");
        }
        let (character, length) = escape(after).ok_or("a backslash is written \\\\")?;
        text.push(character);
        rest = &after[length..];
    }
}

/// The character that follows a backslash, and how many bytes spell it.
fn escape(text: &str) -> Option<(char, usize)> {
    let numbered = |skipped: usize, radix: u32, most: usize| {
        let length = text[skipped..].chars().take(most).take_while(|it| it.is_digit(radix)).count();
        let byte = u8::from_str_radix(&text[skipped..skipped + length], radix).ok()?;
        matches!(byte, 1..=127).then_some((byte.into(), skipped + length))
    };
    let first = text.chars().next()?;
    match "ntrabfv\"\\'".find(first) {
        Some(index) => Some((b"\n\t\r\x07\x08\x0c\x0b\"\\'"[index].into(), 1)),
        None if first == 'x' => numbered(1, 16, 2),
        None => numbered(0, 8, 3),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(file: &[u8]) -> Result<Vec<(String, String)>, String> {
        let entries = decode("po", file).and_then(|it| read(&it)).map_err(|it| it.summary())?;
        Ok(entries.into_iter().map(|it| (it.original, it.translation)).collect())
    }

    #[test]
    fn every_character_survives() {
        let text = CodePage::Dos437.decode(&(1..=255).collect::<Vec<u8>>()).into_owned() + "\x017";
        let mut file = String::new();
        write_field(&mut file, "msgid", &text);
        write_field(&mut file, "msgstr", "");
        assert_eq!(pairs(file.as_bytes()), Ok(vec![(text, String::new())]));
    }

    #[test]
    fn fuzzy_and_obsolete_entries_translate_nothing() {
        let file = "#, fuzzy\nmsgid \"a\"\nmsgstr \"b\"\n#, fuzzy\n#~ msgid \"x\"\n\
            msgid \"c\"\nmsgstr \"d\"\n  \"e\"";
        let expected = [("a".into(), String::new()), ("c".into(), "de".into())];
        assert_eq!(pairs(file.as_bytes()).unwrap(), expected);
    }

    #[test]
    fn the_header_names_the_character_set() {
        let file = |charset: &str| {
            let header =
                format!("msgid \"\"\nmsgstr \"Content-Type: text/plain; charset={charset}\\n\"\n");
            pairs(&[header.as_bytes(), b"msgid \"a\"\nmsgstr \"\xe9\""].concat())
        };
        assert_eq!(file("ISO-8859-1").unwrap()[0].1, "é");
        assert_eq!(file("CP866").unwrap()[0].1, "щ");
        assert_eq!(file("KOI8-R").unwrap_err(), "po is in KOI8-R; save it as UTF-8");
        for charset in ["UTF-8", ""] {
            assert!(file(charset).unwrap_err().starts_with("po:4: the file is not in UTF-8"));
        }
    }

    #[test]
    fn faults_name_their_line() {
        let error = |text: &str| pairs(text.as_bytes()).unwrap_err();
        assert_eq!(error("msgid \"a\"\nmsgid \"b\""), "po:2: expected msgstr");
        assert_eq!(error("msgid \"a\"\n\n"), "po:1: expected msgstr next");
        assert_eq!(
            error("msgid \"a\"\nmsgstr \"\"b\"\""),
            "po:2: a quote inside the text is written \\\""
        );
        assert_eq!(error(""), "po:1: expected msgid next");
    }
}
