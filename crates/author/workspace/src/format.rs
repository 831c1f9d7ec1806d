//! The project's logics, laid out in the usual way.

use daventry_formats::CodePage;
use daventry_logic::{Diagnostic, Language};

use crate::files::{ProjectFiles, decode};
use crate::layout::is_logic_text;

/// What formatting would change.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Formatting {
    /// The name of each file that is not laid out as it should be, with its new bytes.
    pub changes: Vec<(String, Vec<u8>)>,
    /// Why some files could not be formatted.
    pub problems: Vec<Diagnostic>,
}

impl Formatting {
    /// For a logic that belongs to no project. `None` if the name is not that of a logic.
    pub fn of_file(name: &str, file: &[u8]) -> Option<Self> {
        let language = Language::of_file(name);
        let is_logic = language == Language::Sierra || is_logic_text(name.rsplit('/').next()?);
        let mut formatting = is_logic.then(Self::default)?;
        formatting.add(
            name,
            file,
            (language == Language::Sierra).then(CodePage::default),
            language,
        );
        Some(formatting)
    }

    pub(crate) fn of_project(
        files: &ProjectFiles,
        wanted: impl Fn(&str) -> bool,
    ) -> Result<Self, Diagnostic> {
        let mut formatting = Self::default();
        for path in files.paths().filter(|path| wanted(path)) {
            formatting.add(&files.shown(path), files.bytes(path)?, files.code_page, files.language);
        }
        Ok(formatting)
    }

    /// A file keeps its kind of line end.
    fn add(&mut self, name: &str, file: &[u8], page: Option<CodePage>, language: Language) {
        let source = match decode(name, file, page) {
            Ok(source) => source.in_language(language),
            Err(problem) => return self.problems.push(problem),
        };
        let text = match daventry_logic::format(&source) {
            Ok(text) if text == source.text() => return,
            Ok(text) if file.windows(2).any(|pair| pair == b"\r\n") => text.replace('\n', "\r\n"),
            Ok(text) => text,
            Err(errors) => return self.problems.extend(errors),
        };
        // Sierra's compiler copies a message's bytes, so its sources stay in their code page.
        let page =
            page.filter(|_| language == Language::Sierra && decode(name, file, None).is_err());
        let encoded = page.and_then(|page| text.chars().map(|it| page.encode_char(it)).collect());
        self.changes.push((name.into(), encoded.unwrap_or_else(|| text.into())));
    }
}
