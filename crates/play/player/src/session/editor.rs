//! A line with a cursor, and the lines entered before it.

const LONGEST_HISTORY: usize = 200;

#[derive(Default)]
pub(super) struct Editor {
    pub(super) text: Vec<char>,
    pub(super) cursor: usize,
    history: Vec<String>,
    /// Which earlier line is shown, and what was being typed before that.
    recalled: Option<(usize, String)>,
}

impl Editor {
    pub(super) fn string(&self) -> String {
        self.text.iter().collect()
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.cursor == self.text.len()
    }

    /// The cursor goes to the end.
    pub(super) fn replace(&mut self, text: impl Iterator<Item = char>) {
        self.text = text.collect();
        self.cursor = self.text.len();
    }

    pub(super) fn insert(&mut self, character: char) {
        self.text.insert(self.cursor, character);
        self.cursor += 1;
    }

    pub(super) fn backspace(&mut self) {
        if self.cursor > 0 {
            self.cursor -= 1;
            self.delete();
        }
    }

    pub(super) fn delete(&mut self) {
        if !self.is_at_end() {
            self.text.remove(self.cursor);
        }
    }

    pub(super) fn remember(&mut self, line: &str) {
        self.recalled = None;
        self.history.retain(|earlier| earlier != line);
        self.history.extend((!line.is_empty()).then(|| line.into()));
        self.history.drain(..self.history.len().saturating_sub(LONGEST_HISTORY));
    }

    /// The line before the one shown, or after it. After the last comes what was being typed.
    pub(super) fn recall(&mut self, earlier: bool) -> String {
        let (at, draft) = self.recalled.take().unwrap_or((self.history.len(), self.string()));
        let at = if earlier { at.saturating_sub(1) } else { at + 1 };
        let Some(line) = self.history.get(at) else { return draft };
        self.recalled = Some((at, draft));
        line.clone()
    }
}
