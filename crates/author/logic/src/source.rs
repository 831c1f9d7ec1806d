//! Text to compile, and places in it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::Language;
use crate::editing::Syntax;

/// The most text that one logic may have, its included files counted in.
pub(crate) const LARGEST_SOURCE: usize = 4 << 20;

/// A named text. Clones share it.
#[derive(Debug, Clone)]
pub struct SourceFile(Arc<Text>, Language);

#[derive(Debug)]
struct Text {
    name: String,
    text: String,
    line_starts: OnceLock<Vec<usize>>,
    /// In each language.
    syntax: [OnceLock<Syntax>; 2],
}

impl PartialEq for SourceFile {
    fn eq(&self, other: &Self) -> bool {
        self.language() == other.language()
            && (Arc::ptr_eq(&self.0, &other.0)
                || (self.name(), self.text()) == (other.name(), other.text()))
    }
}

impl Eq for SourceFile {}

impl SourceFile {
    /// Diagnostics show the name. Two sources of one name count as the same file.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let (line_starts, syntax) = Default::default();
        let text = Text { name: name.into(), text: text.into(), line_starts, syntax };
        let language = Language::of_file(&text.name);
        Self(Arc::new(text), language)
    }

    /// In place of the language that its name tells.
    pub fn in_language(self, language: Language) -> Self {
        Self(self.0, language)
    }

    /// The same file after an edit.
    pub fn with_text(&self, text: impl Into<String>) -> Self {
        Self::new(self.name(), text).in_language(self.language())
    }

    pub fn language(&self) -> Language {
        self.1
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The text as LOGIC, parsed when this is first asked.
    pub fn syntax(&self) -> &Syntax {
        self.0.syntax[self.language() as usize].get_or_init(|| Syntax::of(self))
    }

    /// The line that a byte lies in, from 1. LF, CRLF and a bare CR each end one.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// The bytes of a line, counted from 1, without its line break.
    pub fn line(&self, line: usize) -> Option<Range<usize>> {
        let start = *self.line_starts().get(line.checked_sub(1)?)?;
        let end = self.line_starts().get(line).copied().unwrap_or(self.text().len());
        Some(start..start + self.text()[start..end].trim_end_matches(['\n', '\r']).len())
    }

    fn line_starts(&self) -> &[usize] {
        self.0.line_starts.get_or_init(|| {
            let bytes = self.text().as_bytes();
            let breaks = (0..bytes.len()).filter(|&at| ends_line(bytes, at));
            std::iter::once(0).chain(breaks.map(|at| at + 1)).collect()
        })
    }
}

/// Finds the files that `#include` names.
pub trait Includes {
    /// The file that `from` calls `path`, or why it cannot be had. The path is as the author wrote
    /// it, so it may have backslashes and letters in the wrong case.
    fn read(&self, from: &SourceFile, path: &str) -> Result<SourceFile, String>;
}

impl<F: Fn(&SourceFile, &str) -> Result<SourceFile, String>> Includes for F {
    fn read(&self, from: &SourceFile, path: &str) -> Result<SourceFile, String> {
        self(from, path)
    }
}

/// For a source that stands alone.
#[derive(Debug, Clone, Copy)]
pub struct NoIncludes;

impl Includes for NoIncludes {
    fn read(&self, _: &SourceFile, _: &str) -> Result<SourceFile, String> {
        Err("no other files can be read from here".into())
    }
}

/// Bytes of one of the sources of a compilation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// From the start of this span to the end of a later one.
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }

    /// The empty span just after this one.
    pub fn after(self) -> Self {
        Self { start: self.end, ..self }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// LF, CRLF and a bare CR each count once.
pub(crate) fn line_breaks(text: &str) -> usize {
    (0..text.len()).filter(|&at| ends_line(text.as_bytes(), at)).count()
}

fn ends_line(bytes: &[u8], at: usize) -> bool {
    match bytes[at] {
        b'\n' => true,
        b'\r' => bytes.get(at + 1) != Some(&b'\n'),
        _ => false,
    }
}
