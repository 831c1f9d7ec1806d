//! `items.txt`: an item a line.

use std::fmt::Write;
use std::ops::Range;

use daventry_formats::CodePage;
use daventry_formats::inventory::{CARRIED, Item};
use daventry_logic::{Diagnostic, Place, SourceFile, quote};

use super::lines::Grammar;
use super::tokens::{Parsed, Statement, choose, fault, read_statements};

pub(crate) const FILE: &str = "items.txt";
const HEADER: &str = "# An item's number, its name, and where it starts: `room 3` or `carried`.\n";

pub(crate) fn items_text(items: &[Item], page: CodePage) -> String {
    let mut file = String::from(HEADER);
    for (number, item) in items.iter().enumerate() {
        _ = writeln!(file, "{number} {}", item_code(item, page));
    }
    file
}

/// An item's line, after its number.
pub fn item_code(item: &Item, page: CodePage) -> String {
    let name = quote(&item.name, page);
    match item.room {
        0 => name,
        CARRIED => format!("{name} carried"),
        room => format!("{name} room {room}"),
    }
}

/// Numbers that are skipped become items called `?`, which no list shows.
pub(crate) fn read(
    source: &SourceFile,
    page: CodePage,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Item> {
    let items = read_with_spans(source, page, problems).into_iter();
    items.map(|found| found.map_or(Item { name: b"?".into(), room: 0 }, |(item, _)| item)).collect()
}

/// Where an item's name stands.
pub fn place_of_item(source: &SourceFile, page: CodePage, item: u8) -> Option<Place> {
    let (_, span) =
        read_with_spans(source, page, &mut Vec::new()).into_iter().nth(item.into())??;
    Some(Place { source: source.clone(), span })
}

fn read_with_spans(
    source: &SourceFile,
    page: CodePage,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Option<(Item, Range<usize>)>> {
    let mut items = Vec::new();
    let mut next = 0;
    problems.extend(read_statements(source, Grammar::Lines, |line| {
        let first = line.last();
        if first.starts_with(|first: char| first.is_ascii_digit()) {
            next = line.number("an item's number", 0..=255)?;
            line.take(":");
        }
        let number = next;
        next += 1;
        if number > 255 {
            return fault(first, "a game has at most 256 items");
        }
        let (name, span) = (line.quoted(page)?, line.span(line.last()));
        let item = Item { name, room: place(line)? };
        items.resize(items.len().max(next), None);
        match items[number].replace((item, span)) {
            Some(_) => fault(first, format!("there is an item {number} already")),
            None => Ok(()),
        }
    }));
    items
}

fn place<'a>(line: &mut Statement<'a>) -> Parsed<'a, u8> {
    let Some(token) = line.next() else { return Ok(0) };
    match choose(token, "a place", &[("room", None), ("carried", Some(CARRIED))])? {
        Some(room) => Ok(room),
        None => line.number("a room", 0..=255),
    }
}

#[cfg(test)]
mod tests {
    use super::super::tokens::sample;
    use super::*;

    fn tidied(text: &str) -> Result<String, String> {
        let items = sample(text, |source, problems| read(source, CodePage::Dos437, problems))?;
        Ok(items_text(&items, CodePage::Dos437).replace(HEADER, ""))
    }

    #[test]
    fn items_are_numbered_and_placed() {
        let expected = "0 \"?\"\n1 \"clé #1\" room 2\n2 \"lamp\" carried\n";
        assert_eq!(tidied("1 \"clé #1\" room 2 # brass\n\"lamp\" Carried").unwrap(), expected);
    }

    #[test]
    fn faults_name_their_line() {
        assert_eq!(tidied("\"a\"\n0 \"b\"").unwrap_err(), "sample:2: there is an item 0 already");
        assert_eq!(tidied("\"ж\"").unwrap_err(), "sample:1: code page 437 has no 'ж'");
        assert_eq!(
            tidied("255 \"a\"\n\"b\"").unwrap_err(),
            "sample:2: a game has at most 256 items"
        );
    }
}
