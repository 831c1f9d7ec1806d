//! What the parser makes of a typed line.

use daventry_formats::parser::{self, MOST_WORDS, Sentence};
use daventry_formats::words::Group;
use serde_json::json;

use super::{Answer, Concordance};
use crate::table::Table;

/// The game's input line takes 40 characters, and the parser's time grows with the square.
const LONGEST_LINE: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Ignored,
    Matched(Group),
    Unknown,
    /// After an unknown word, or after as many as the parser takes.
    Unread,
}

impl Fate {
    fn name(self) -> &'static str {
        match self {
            Self::Ignored => "ignored",
            Self::Matched(_) => "matched",
            Self::Unknown => "unknown",
            Self::Unread => "unread",
        }
    }

    fn group(self) -> Option<u16> {
        match self {
            Self::Ignored => Some(Group::IGNORED.0),
            Self::Matched(group) => Some(group.0),
            Self::Unknown | Self::Unread => None,
        }
    }
}

impl Concordance {
    /// Parses a line as the game does, and finds the `said` tests that it satisfies.
    pub fn parse(&self, line: &str) -> Answer {
        let line = &line[..line.floor_char_boundary(LONGEST_LINE)];
        let sentence = Sentence::parse(line.as_bytes(), &self.vocabulary);
        let pieces = pieces(&sentence);
        let typed: Vec<Group> =
            sentence.words().map(|token| token.group.unwrap_or(Group::IGNORED)).collect();
        let holds = |phrase: &[Group]| {
            let is_possible = self.has_rest_of_line || !phrase.contains(&Group::REST_OF_LINE);
            is_possible && !typed.is_empty() && parser::matches(phrase, &typed)
        };
        let answers: Vec<_> = self.tests().filter(|(phrase, _)| holds(phrase)).collect();
        let mut text = self.pieces_text(&pieces, typed.len());
        if self.phrases.is_some() && !typed.is_empty() {
            text += if answers.is_empty() { "\n\nNo logic tests it." } else { "\n\nIt satisfies:" };
            text += &self.phrase_lines(&answers, 2);
        }
        let tokens = pieces.iter().map(
            |(text, fate)| json!({"text": text, "status": fate.name(), "group": fate.group()}),
        );
        let matches = answers.iter().map(|(phrase, logics)| self.test_json(phrase, logics));
        let json = json!({
            "tokens": tokens.collect::<Vec<_>>(),
            "matches": self.phrases.is_some().then(|| matches.collect::<Vec<_>>()),
        });
        let rows = pieces.into_iter().map(|(text, fate)| {
            let group = fate.group().map(|group| group.to_string());
            [text, fate.name().into(), group.unwrap_or_default()]
        });
        let table = Table { heading: ["text", "status", "group"], rows: rows.collect() };
        Answer { text, json, csv: table.to_csv(), failure: None }
    }

    fn pieces_text(&self, pieces: &[(String, Fate)], counted: usize) -> String {
        let width = pieces.iter().map(|(text, _)| text.chars().count()).max().unwrap_or(0);
        let has_unknown = pieces.iter().any(|(_, fate)| *fate == Fate::Unknown);
        let line = |(text, fate): &(String, Fate)| {
            let detail = match *fate {
                Fate::Ignored => String::new(),
                Fate::Matched(group) => format!("group {} ({})", group.0, self.name(group)),
                Fate::Unknown => format!("the parser stops here, and sets v9 to {counted}"),
                Fate::Unread if has_unknown => String::new(),
                Fate::Unread => format!("the parser takes {MOST_WORDS} words at most"),
            };
            format!("{text:width$}  {}  {detail}", fate.name()).trim_end().to_owned()
        };
        let mut lines: Vec<String> = pieces.iter().map(line).collect();
        if counted == 0 {
            lines.push("No word counts, so the game sees no input.".into());
        }
        lines.join("\n")
    }
}

fn pieces(sentence: &Sentence) -> Vec<(String, Fate)> {
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    let read = sentence.tokens.iter().map(|token| {
        let fate = match token.group {
            None => Fate::Unknown,
            Some(Group::IGNORED) => Fate::Ignored,
            Some(group) => Fate::Matched(group),
        };
        (text(&sentence.text[token.span.clone()]), fate)
    });
    let rest = sentence.tokens.last().and_then(|last| sentence.text.get(last.span.end + 1..));
    read.chain(rest.map(|rest| (text(rest), Fate::Unread))).collect()
}
