//! Undo without limit. A step costs only the text that it changed.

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
        let same = now.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
        let at = now.floor_char_boundary(same);
        let ends = now[at..].bytes().rev().zip(other[at..].bytes().rev());
        let end = now.ceil_char_boundary(now.len() - ends.take_while(|(a, b)| a == b).count());
        Self { at, length: end - at, other: other[at..other.len() - (now.len() - end)].into() }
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
    undo: Vec<Splice>,
    redo: Vec<Splice>,
    /// The text before a gesture that is still going on. All of a gesture is one step.
    before: Option<String>,
}

impl History {
    pub fn note(&mut self, old: String) {
        self.before.get_or_insert(old);
    }

    pub fn end_step(&mut self, text: &str) {
        if let Some(before) = self.before.take().filter(|before| before != text) {
            self.undo.push(Splice::between(text, &before));
            self.redo.clear();
        }
    }

    pub fn can_undo(&self) -> bool {
        self.before.is_some() || !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        self.before.is_none() && !self.redo.is_empty()
    }

    pub fn undo(&mut self, text: &mut String) {
        self.end_step(text);
        self.redo.extend(self.undo.pop().map(|splice| splice.apply(text)));
    }

    pub fn redo(&mut self, text: &mut String) {
        self.end_step(text);
        self.undo.extend(self.redo.pop().map(|splice| splice.apply(text)));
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
        assert!(!history.can_undo());
        for version in &versions[1..] {
            history.redo(&mut text);
            assert_eq!(text, *version);
        }
    }
}
