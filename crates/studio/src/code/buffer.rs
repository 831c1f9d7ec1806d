//! The text under the editor, and the typing that is more than putting a character in.

use std::any::TypeId;
use std::ops::Range;

use eframe::egui::TextBuffer;
use eframe::egui::text::{CCursor, CharIndex};

const INDENT: &str = "  ";

#[derive(Default)]
pub struct Buffer {
    pub text: String,
    pub is_read_only: bool,
}

impl Buffer {
    pub fn offset(&self, cursor: CCursor) -> usize {
        self.byte_index_from_char_index(cursor.index).0
    }

    pub fn cursor(&self, offset: usize) -> CCursor {
        CCursor::new(self.text[..self.text.floor_char_boundary(offset)].chars().count())
    }

    fn line_start(&self, offset: usize) -> usize {
        self.text[..offset].rfind('\n').map_or(0, |at| at + 1)
    }

    /// Rewrites each line that a selection touches, and gives the selection as it is then.
    fn change_lines(
        &mut self,
        selection: Range<usize>,
        change: impl Fn(&str) -> String,
    ) -> Range<usize> {
        let lines = self.lines_of(&selection);
        let new = self.text[lines.clone()].split('\n').map(change).collect::<Vec<_>>().join("\n");
        self.text.replace_range(lines.clone(), &new);
        let end = lines.start + new.len();
        if selection.is_empty() {
            let at = end.saturating_sub(lines.end - selection.end).max(lines.start);
            return at..at;
        }
        lines.start..end
    }

    /// A selection that ends at the start of a line does not touch that line.
    fn lines_of(&self, selection: &Range<usize>) -> Range<usize> {
        let last = selection.end - usize::from(self.text[selection.clone()].ends_with('\n'));
        let end = self.text[last..].find('\n').map_or(self.text.len(), |at| last + at);
        self.line_start(selection.start)..end
    }

    pub fn indent(&mut self, selection: Range<usize>) -> Range<usize> {
        self.change_lines(selection, |line| {
            if line.is_empty() { line.into() } else { [INDENT, line].concat() }
        })
    }

    pub fn outdent(&mut self, selection: Range<usize>) -> Range<usize> {
        self.change_lines(selection, |line| outdented(line).into())
    }

    pub fn toggle_comments(&mut self, selection: Range<usize>, opener: &str) -> Range<usize> {
        let mut lines = self.text[self.lines_of(&selection)].lines().map(str::trim);
        let are_comments = lines.all(|line| line.is_empty() || line.starts_with(opener));
        self.change_lines(selection, |line| {
            let (indent, code) = line.split_at(line.len() - line.trim_start().len());
            match code.strip_prefix(opener) {
                Some(rest) if are_comments => {
                    [indent, rest.strip_prefix(' ').unwrap_or(rest)].concat()
                }
                _ if code.is_empty() => line.into(),
                _ => format!("{indent}{opener} {code}"),
            }
        })
    }
}

fn outdented(line: &str) -> &str {
    [INDENT, " ", "\t"].into_iter().find_map(|indent| line.strip_prefix(indent)).unwrap_or(line)
}

impl TextBuffer for Buffer {
    fn is_mutable(&self) -> bool {
        !self.is_read_only
    }

    fn as_str(&self) -> &str {
        &self.text
    }

    fn insert_text(&mut self, text: &str, at: CharIndex) -> usize {
        if self.is_read_only { 0 } else { self.text.insert_text(&text.replace("\r\n", "\n"), at) }
    }

    fn delete_char_range(&mut self, range: Range<CharIndex>) {
        if !self.is_read_only {
            self.text.delete_char_range(range);
        }
    }

    /// A new line is indented as its block is, and a `}` that starts a line goes back a step.
    fn insert_text_at(&mut self, cursor: &mut CCursor, typed: &str, _: usize) {
        let offset = self.offset(*cursor);
        let before = &self.text[self.line_start(offset)..offset];
        let indent = &before[..before.len() - before.trim_start().len()];
        let text = match typed {
            "\n" if before.trim_end().ends_with('{') => format!("\n{indent}{INDENT}"),
            "\n" => format!("\n{indent}"),
            "\t" => INDENT.into(),
            _ => typed.into(),
        };
        let spare = match typed {
            _ if self.is_read_only || indent != before => 0,
            "\n" => indent.chars().count(),
            "}" => indent.len() - outdented(indent).len(),
            _ => 0,
        };
        self.delete_char_range(cursor.index.saturating_sub(spare)..cursor.index);
        *cursor -= spare;
        let count = self.insert_text(&text, cursor.index);
        *cursor += count;
    }

    fn type_id(&self) -> TypeId {
        TypeId::of::<Self>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_are_indented_as_they_are_typed() {
        let (mut buffer, mut cursor) = (Buffer::default(), CCursor::default());
        for typed in "if (é) {\nif (b) {\nc;\n\n}\n}\n".chars() {
            buffer.insert_text_at(&mut cursor, &typed.to_string(), usize::MAX);
        }
        assert_eq!(buffer.text, "if (é) {\n  if (b) {\n    c;\n\n  }\n}\n");
    }

    #[test]
    fn whole_lines_are_shifted_and_commented() {
        let mut buffer = Buffer { text: "a\n\n b\nc".into(), is_read_only: false };
        let selection = buffer.indent(0..6);
        let selection = buffer.toggle_comments(selection, "//");
        assert_eq!(buffer.text, "  // a\n\n   // b\nc");
        let selection = buffer.toggle_comments(selection, "//");
        buffer.outdent(selection);
        assert_eq!(buffer.text, "a\n\n b\nc");
        assert_eq!(buffer.outdent(3..3), 3..3);
    }
}
