//! The project's logics, laid out in the usual way.

use daventry_formats::CodePage;
use daventry_logic::Diagnostic;

use crate::files::{ProjectFiles, decode};
use crate::layout::is_logic_text;

/// What formatting would change.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Formatting {
    /// The name of each file that is not laid out as it should be, with its new text.
    pub changes: Vec<(String, String)>,
    /// Why some files could not be formatted.
    pub problems: Vec<Diagnostic>,
}

impl Formatting {
    /// For a logic that belongs to no project. `None` if the name is not that of a logic.
    pub fn of_file(name: &str, file: &[u8]) -> Option<Self> {
        let mut formatting = is_logic_text(name.rsplit('/').next()?).then(Self::default)?;
        formatting.add(name, file, None);
        Some(formatting)
    }

    pub(crate) fn of_project(
        files: &ProjectFiles,
        wanted: impl Fn(&str) -> bool,
    ) -> Result<Self, Diagnostic> {
        let mut formatting = Self::default();
        for path in files.paths().filter(|path| is_logic_text(path) && wanted(&files.shown(path))) {
            formatting.add(&files.shown(path), files.bytes(path)?, files.code_page);
        }
        Ok(formatting)
    }

    /// A file keeps its kind of line end.
    fn add(&mut self, name: &str, file: &[u8], page: Option<CodePage>) {
        let source = match decode(name, file, page) {
            Ok(source) => source,
            Err(problem) => return self.problems.push(problem),
        };
        match daventry_logic::format(&source) {
            Ok(text) if text == source.text() => {}
            Ok(text) if file.windows(2).any(|pair| pair == b"\r\n") => {
                self.changes.push((name.into(), text.replace('\n', "\r\n")));
            }
            Ok(text) => self.changes.push((name.into(), text)),
            Err(errors) => self.problems.extend(errors),
        }
    }
}
