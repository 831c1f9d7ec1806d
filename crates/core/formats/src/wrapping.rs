//! Breaking text into lines: by AGI's rule for a game's own, and by the usual one for ours.

/// Where a line of a message ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineBreak {
    /// In place of the space or newline that has so many characters after it.
    InPlace(usize),
    /// After the last character, in the middle of a word.
    InWord,
}

/// Breaks lines as the original does: as soon as one is full, at its last space. So a word that
/// would end in the last column goes to the next line.
#[derive(Debug, Clone, Copy)]
pub struct LineBreaker {
    width: usize,
    column: usize,
    last_space: Option<usize>,
}

impl LineBreaker {
    pub fn new(width: usize) -> Self {
        Self { width, column: 0, last_space: None }
    }

    /// Takes the next character, and tells if a line now ends.
    #[inline]
    pub fn push(&mut self, byte: u8) -> Option<LineBreak> {
        self.column += 1;
        if matches!(byte, b' ' | b'\n') {
            self.last_space = Some(self.column);
        }
        if byte != b'\n' && self.column < self.width {
            return None;
        }
        let carried = self.last_space.take().map(|space| self.column - space);
        self.column = carried.unwrap_or(0);
        Some(carried.map_or(LineBreak::InWord, LineBreak::InPlace))
    }
}

/// Breaks at spaces where it can, into lines no wider than `width`. A line has at least one
/// character, and control characters become spaces.
pub fn wrap_words(text: &str, width: usize, width_of: impl Fn(char) -> usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut rest: Vec<_> = paragraph.replace(char::is_control, " ").chars().collect();
        loop {
            let mut used = 0;
            let overflows = |&character: &char| {
                used += width_of(character);
                used > width
            };
            let Some(fitting) = rest.iter().position(overflows) else { break };
            let space = rest[..=fitting].iter().rposition(|&character| character == ' ');
            let line: String = rest.drain(..space.map_or(fitting.max(1), |at| at + 1)).collect();
            lines.push(line.trim_end().into());
        }
        if !rest.is_empty() || paragraph.is_empty() {
            lines.push(rest.into_iter().collect());
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_fill_a_line_to_its_last_column() {
        assert_eq!(wrap_words("ab cd ef\n\nabcdefg", 5, |_| 1), ["ab cd", "ef", "", "abcde", "fg"]);
        assert_eq!(wrap_words("a\tb", 1, |_| 8), ["a", "", "b"]);
    }
}
