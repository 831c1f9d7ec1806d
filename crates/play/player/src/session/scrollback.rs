//! All that the game has said and been told.

use std::collections::VecDeque;

use daventry_engine::{Machine, Shown};

const MOST_LINES: usize = 2000;
/// A text on the screen that differs only in its digits from one of this many in earlier ticks is a
/// clock or a counter.
const COUNTER_REACH: usize = 4;

#[derive(Default)]
pub(super) struct Scrollback {
    pub(super) lines: VecDeque<String>,
    highlighted: Option<String>,
}

impl Scrollback {
    fn is_counter(&self, text: &str) -> bool {
        let wording = |text: &str| text.replace(|it: char| it.is_ascii_digit() || it == ' ', "");
        let mut recent = self.lines.iter().rev().take(COUNTER_REACH);
        text.contains(|it: char| it.is_ascii_digit())
            && recent.any(|it| wording(it) == wording(text))
    }

    pub(super) fn is_news(&self, how: Shown, text: &str) -> bool {
        !(text.is_empty() || how == Shown::Display && self.is_counter(text))
    }

    /// Gives the line as it is kept.
    pub(super) fn add(&mut self, how: Shown, text: String) -> String {
        let line = if how == Shown::Typed { format!("> {text}") } else { text };
        if self.lines.len() == MOST_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(line.clone());
        line
    }

    /// The highlighted row of a menu or a list, if it is another than when this was last asked.
    pub(super) fn new_highlight(&mut self, machine: &Machine) -> Option<String> {
        let before = std::mem::replace(&mut self.highlighted, machine.highlighted());
        if self.highlighted == before { None } else { self.highlighted.clone() }
    }
}
