//! Undo without limit. A step costs only the text that it changed.

use super::{Difference, Version};

/// Text that stood at a place, and the length of what stands there now.
#[derive(Debug)]
struct Splice {
    at: usize,
    length: usize,
    other: String,
}

impl Splice {
    /// What turns `now` into `other`.
    fn between(now: &str, other: &str) -> Self {
        let Difference { start, old_end, new_end } = Difference::between(now, other);
        Self { at: start, length: old_end - start, other: other[start..new_end].into() }
    }

    /// Gives its own reverse.
    fn apply(self, text: &mut String) -> Self {
        let range = self.at..self.at + self.length;
        let other = text[range.clone()].to_owned();
        text.replace_range(range, &self.other);
        Self { at: self.at, length: self.other.len(), other }
    }
}

#[derive(Debug, Default)]
pub struct History {
    /// Each with the time at which it was first made, which the parts of a change to several files share.
    undo: Vec<(Version, Splice)>,
    redo: Vec<(Version, Splice)>,
    /// The text before a gesture that is still going on. All of a gesture is one step.
    before: Option<String>,
}

impl History {
    pub fn note(&mut self, old: String) {
        self.before.get_or_insert(old);
    }

    pub fn end_step(&mut self, text: &str) {
        if self.before.is_some() {
            self.end_step_at(Version::next(), text);
        }
    }

    pub fn end_step_at(&mut self, time: Version, text: &str) {
        if let Some(before) = self.before.take().filter(|before| before != text) {
            self.undo.push((time, Splice::between(text, &before)));
            self.redo.clear();
        }
    }

    /// The time of the step that would be undone. One that is still going on is the latest of all.
    pub fn next_undo(&self) -> Option<Version> {
        self.before.as_ref().map(|_| Version(u64::MAX)).or(self.undo.last().map(|step| step.0))
    }

    pub fn next_redo(&self) -> Option<Version> {
        self.redo.last().map(|step| step.0).filter(|_| self.before.is_none())
    }

    pub fn undo(&mut self, text: &mut String) {
        self.end_step(text);
        self.redo.extend(self.undo.pop().map(|(time, splice)| (time, splice.apply(text))));
    }

    pub fn redo(&mut self, text: &mut String) {
        self.end_step(text);
        self.undo.extend(self.redo.pop().map(|(time, splice)| (time, splice.apply(text))));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_step_can_be_undone_and_redone() {
        // é, è and ĩ share their first or last byte.
        let versions =
            ["", "café au lait", "cafè au lait", "cafĩ au lait", "café", "cafécafé", "x"];
        let (mut history, mut text) = (History::default(), String::new());
        for version in &versions[1..] {
            history.note(std::mem::replace(&mut text, (*version).into()));
            history.end_step(&text);
        }
        for version in versions.iter().rev().skip(1) {
            history.undo(&mut text);
            assert_eq!(text, *version);
        }
        assert_eq!(history.next_undo(), None);
        for version in &versions[1..] {
            history.redo(&mut text);
            assert_eq!(text, *version);
        }
    }
}
