//! Finding a place again in a later text of its file.

use std::ops::Range;

use daventry_debug::follow_line;
use daventry_logic::{Place, SourceFile};

/// The one stretch in which two texts differ.
pub struct Difference {
    pub start: usize,
    pub old_end: usize,
    pub new_end: usize,
}

impl Difference {
    pub fn between(old: &str, new: &str) -> Self {
        let same = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
        let start = old.floor_char_boundary(same);
        let ends = old[start..].bytes().rev().zip(new[start..].bytes().rev());
        let old_end = old.ceil_char_boundary(old.len() - ends.take_while(|(a, b)| a == b).count());
        Self { start, old_end, new_end: new.len() - (old.len() - old_end) }
    }

    /// Inside the stretch, an offset keeps its column in the line that reads the same.
    pub fn follow(&self, offset: usize, old: &str, new: &str) -> usize {
        if offset >= self.old_end {
            return offset - self.old_end + self.new_end;
        } else if offset <= self.start {
            return offset;
        }
        let [old_file, new_file] = [old, new].map(|text| SourceFile::new("", text));
        let line = old_file.line_of(offset);
        let column = offset - old_file.line(line).unwrap_or_default().start;
        let line = new_file.line(follow_line(line, old, new)).unwrap_or(new.len()..new.len());
        new.floor_char_boundary((line.start + column).min(line.end))
    }
}

pub fn follow_place(Place { source, span }: &Place, new: &str) -> Range<usize> {
    if source.text() == new {
        return span.clone();
    }
    let difference = Difference::between(source.text(), new);
    let [start, end] = [span.start, span.end].map(|it| difference.follow(it, source.text(), new));
    start..end.max(start)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_found_before_after_and_between_changes() {
        let place = Place { source: SourceFile::new("", "a\n  set(é);\nb\n"), span: 8..10 };
        for new in ["a\n  set(é);\n", "\n\na\n  set(é);\nb\n", "x\ny\n  set(é);\nz"] {
            assert_eq!(&new[follow_place(&place, new)], "é");
        }
        assert_eq!(follow_place(&place, ""), 0..0);
    }
}
