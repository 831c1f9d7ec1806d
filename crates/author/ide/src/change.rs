//! Changes to a project's files, as data.

use std::ops::Range;

use daventry_logic::{Place, SourceFile};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Edit {
    pub place: Place,
    /// What is to stand there.
    pub text: String,
}

/// A file that gets another path.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Move {
    pub from: String,
    pub to: String,
}

/// Files are made, then edited, and then moved.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Change {
    /// The paths of new files, which are empty until they are edited.
    pub created: Vec<String>,
    /// None overlap, and all are of the text as it is before any of them.
    pub edits: Vec<Edit>,
    pub moves: Vec<Move>,
}

impl From<Vec<Edit>> for Change {
    fn from(edits: Vec<Edit>) -> Self {
        Self { edits, ..Self::default() }
    }
}

impl Edit {
    pub fn new(source: &SourceFile, span: Range<usize>, text: impl Into<String>) -> Self {
        Self { place: Place { source: source.clone(), span }, text: text.into() }
    }

    /// `old` is a slice of the source's own text.
    pub(crate) fn of_slice(source: &SourceFile, old: &str, text: &str) -> Self {
        let start = old.as_ptr().addr() - source.text().as_ptr().addr();
        Self::new(source, start..start + old.len(), text)
    }

    /// Puts whole lines before a line, counted from 1, or at the end if there is no such line.
    pub(crate) fn lines_before(source: &SourceFile, line: usize, lines: &str) -> Self {
        let all = source.text();
        let at = source.line(line).map_or(all.len(), |line| line.start);
        let is_in_line = at > 0 && !all[..at].ends_with(['\n', '\r']);
        let text = format!("{}{lines}\n", if is_in_line { "\n" } else { "" });
        let text = if all.contains("\r\n") { text.replace('\n', "\r\n") } else { text };
        Self::new(source, at..at, text)
    }
}

/// A source's text after those of the edits that are to a file of its name.
pub fn edited(source: &SourceFile, edits: &[Edit]) -> String {
    let mut own: Vec<_> =
        edits.iter().filter(|it| it.place.source.name() == source.name()).collect();
    own.sort_by_key(|edit| (edit.place.span.start, edit.place.span.end));
    let (mut text, mut copied) = (String::new(), 0);
    for Edit { place, text: new } in own {
        // Two changes that are made as one may agree on an edit.
        if place.span.start >= copied {
            text.extend([&source.text()[copied..place.span.start], new]);
            copied = place.span.end;
        }
    }
    text + &source.text()[copied..]
}

/// At most one edit, of the lines from the first that changes to the last. `None` with a syntax error.
pub fn format(source: &SourceFile) -> Option<Vec<Edit>> {
    let (old, new) = (source.text(), daventry_logic::format(source).ok()?);
    let [old_lines, new_lines] = [old, &new].map(|text| text.split_inclusive('\n'));
    let shared = |(old, new): (&str, &str)| (old == new).then_some(old.len());
    let start: usize = old_lines.zip(new_lines).map_while(shared).sum();
    let [old_lines, new_lines] = [old, &new].map(|it| it[start..].split_inclusive('\n').rev());
    let kept: usize = old_lines.zip(new_lines).map_while(shared).sum();
    let place = Place { source: source.clone(), span: start..old.len() - kept };
    let edit = Edit { place, text: new[start..new.len() - kept].into() };
    Some(if old == new { Vec::new() } else { vec![edit] })
}
