//! The interpreter's own texts, in the game's language.

use daventry_formats::InterpreterText;

use super::Run;
use crate::direction::WritingDirection;
use crate::text::{COLUMNS, Colours, Text};

impl<'a> Run<'a> {
    pub(super) fn direction(&self) -> WritingDirection<'a> {
        WritingDirection(self.game)
    }

    /// Has exactly as many lines as there is room for, and none that is longer.
    pub(super) fn wording(&self, text: InterpreterText) -> Text {
        let source = &self.prepared.wordings[text as usize];
        let expanded = self.formatter().expand(source).text;
        let Some((columns, rows)) = text.room() else { return expanded };
        let (mut lines, mut fitted) = (expanded.split(|&byte| byte == b'\n'), Text::new());
        for row in 0..rows {
            if row > 0 {
                fitted.push(b'\n');
            }
            fitted.extend(lines.next().unwrap_or_default().iter().copied().take(columns));
        }
        fitted
    }

    /// Writes a line with its middle where that of the English is, which begins at `column`.
    pub(super) fn write_centred(
        &mut self,
        (row, column): (u8, u8),
        text: InterpreterText,
        colours: Colours,
    ) {
        let wording = self.wording(text);
        let middle = usize::from(column) + text.english().len() / 2;
        let last = usize::from(COLUMNS).saturating_sub(wording.len());
        let column = middle.saturating_sub(wording.len() / 2).min(last);
        self.write(self.direction().caret(row, column as u8), &wording, colours);
    }
}
