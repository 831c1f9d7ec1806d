use std::collections::{BTreeSet, VecDeque};

use daventry_engine::{Observer, Shown, Warning};
use daventry_formats::CodePage;

/// Enough for any condition or report to look back over.
const RECENT_TEXTS: usize = 64;
/// Past this many, a game is broken throughout and more would say nothing new.
const MOST_WARNINGS: usize = 200;

/// What happened during play. Unless a transcript or a log is asked for, its size is bounded.
#[derive(Debug, Default)]
pub struct Record {
    /// All text shown and typed, if this is set before play.
    pub transcript: Option<String>,
    /// What `log()` wrote, if this is set before play.
    pub log: Option<Vec<u8>>,
    /// One for each place that gave any.
    pub warnings: Vec<String>,
    pub rooms: BTreeSet<u8>,
    /// Texts that nobody has taken yet, if this is set before play.
    pub unread: Option<Vec<(Shown, String)>>,
    code_page: CodePage,
    warned_places: BTreeSet<Option<(u8, u16)>>,
    recent: VecDeque<(Shown, Vec<u8>)>,
    /// How many of those have come since the player last did something.
    fresh: usize,
}

impl Record {
    pub fn new(code_page: CodePage) -> Self {
        Self { code_page, ..Self::default() }
    }

    /// The last texts shown or typed, oldest first, each on one line. Typed ones begin with `> `.
    pub fn last_texts(&self, count: usize) -> Vec<String> {
        let texts = self.recent.iter().skip(self.recent.len().saturating_sub(count));
        texts.map(|(how, text)| one_line(&self.entry(*how, text))).collect()
    }

    /// What the game has shown since [`Self::note_input`].
    pub(crate) fn replies(&self) -> impl Iterator<Item = String> {
        let fresh =
            self.recent.iter().rev().take(self.fresh).filter(|(how, _)| *how != Shown::Typed);
        fresh.map(|(_, text)| one_line(&self.code_page.decode(text)))
    }

    pub fn note_input(&mut self) {
        self.fresh = 0;
    }

    fn entry(&self, how: Shown, text: &[u8]) -> String {
        let lead = if how == Shown::Typed { "> " } else { "" };
        format!("{lead}{}", self.code_page.decode(text))
    }
}

/// With single spaces between its words, and no control characters.
pub fn one_line(text: &str) -> String {
    let words = text.split(|it: char| it.is_whitespace() || it.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

impl Observer for Record {
    fn text(&mut self, how: Shown, text: &[u8]) {
        // Text that a sprite keeps rubbing out is written again in every cycle.
        let fresh = self.recent.iter().rev().take(self.fresh);
        let mut displayed = fresh.take_while(|(how, _)| *how == Shown::Display);
        if how == Shown::Display
            && (text.trim_ascii().is_empty() || displayed.any(|earlier| earlier.1 == text))
        {
            return;
        }
        if let Some(mut transcript) = self.transcript.take() {
            transcript += &self.entry(how, text);
            self.transcript = Some(transcript + "\n");
        }
        if let Some(unread) = &mut self.unread {
            unread.push((how, one_line(&self.code_page.decode(text))));
        }
        let oldest = if self.recent.len() == RECENT_TEXTS { self.recent.pop_front() } else { None };
        let mut buffer = oldest.map(|(_, buffer)| buffer).unwrap_or_default();
        text.clone_into(&mut buffer);
        self.recent.push_back((how, buffer));
        self.fresh += 1;
    }

    fn log(&mut self, entry: &[u8]) {
        if let Some(log) = &mut self.log {
            log.extend(entry);
        }
    }

    fn warn(&mut self, warning: Warning<'_>) {
        if self.warned_places.len() < MOST_WARNINGS && self.warned_places.insert(warning.place) {
            self.warnings.push(warning.to_string());
        }
    }

    fn room(&mut self, number: u8) {
        self.rooms.insert(number);
    }
}
