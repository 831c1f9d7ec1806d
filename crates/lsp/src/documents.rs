//! The files that the editor has open, whose text counts in place of what is on disk.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use daventry_formats::CodePage;
use daventry_logic::{Language, Place, SourceFile};
use lsp_types::{Location, TextDocumentContentChangeEvent, Url};

use crate::convert;

pub(crate) struct Document {
    pub uri: Url,
    pub version: i32,
    /// The folder of its project, which the name of its source is from.
    pub root: Option<PathBuf>,
    /// As the editor has it.
    pub shown: SourceFile,
    /// As a build would read it once saved. Every character has the same position as in `shown`.
    pub source: SourceFile,
    /// The file's true code page, if the editor has read it as Latin-1.
    misread: Option<CodePage>,
}

impl Document {
    pub fn new(uri: Url, version: i32, root: Option<PathBuf>, shown: SourceFile) -> Self {
        Self { uri, version, root, source: shown.clone(), shown, misread: None }
    }

    pub fn set_language(&mut self, language: Language) {
        self.shown = self.shown.clone().in_language(language);
        self.reread();
    }

    /// Editors fall back on Latin-1 for a file that is not UTF-8, and save its bytes unchanged.
    pub fn compare_with(&mut self, file: &[u8], page: CodePage) {
        let shown = self.shown.text().chars().filter(|character| !character.is_ascii());
        let stored = file.iter().filter(|byte| !byte.is_ascii()).map(|&byte| Some(byte));
        let is_misread = str::from_utf8(file).is_err() && shown.map(latin_byte).eq(stored);
        self.misread = is_misread.then_some(page);
        self.reread();
    }

    pub fn apply(&mut self, changes: Vec<TextDocumentContentChangeEvent>) {
        for TextDocumentContentChangeEvent { range, mut text, .. } in changes {
            if let Some(range) = range {
                let [start, end] =
                    [range.start, range.end].map(|it| convert::offset(&self.shown, it));
                let old = self.shown.text();
                text = [&old[..start], &text, &old[end.max(start)..]].concat();
            }
            self.shown = self.shown.with_text(text);
        }
        self.reread();
    }

    fn reread(&mut self) {
        self.source = self.shown.clone();
        if let Some(page) = self.misread {
            let meant = |character: char| {
                let byte = latin_byte(character).filter(|_| !character.is_ascii());
                byte.and_then(|byte| page.decode(&[byte]).chars().next()).unwrap_or(character)
            };
            let text: String = self.shown.text().chars().map(meant).collect();
            self.source = self.shown.with_text(text);
        }
    }
}

fn latin_byte(character: char) -> Option<u8> {
    u8::try_from(character).ok().or_else(|| CodePage::Windows1252.encode_char(character))
}

/// A document that is no file, such as `untitled:1`, goes by its URI, which is no absolute path.
pub(crate) fn path_of(uri: &Url) -> PathBuf {
    let file = if uri.scheme() == "file" { uri.to_file_path().ok() } else { None };
    file.unwrap_or_else(|| uri.as_str().into())
}

/// The file of a source, in the project at `root` or in none.
pub(crate) fn path_in(root: Option<&Path>, name: &str) -> PathBuf {
    root.map_or_else(|| name.into(), |root| root.join(name))
}

#[derive(Default)]
pub(crate) struct Documents(pub BTreeMap<PathBuf, Document>);

impl Documents {
    /// Editors spell URIs in their own ways, so an open file keeps the one that it came with.
    pub fn uri(&self, path: &Path) -> Option<Url> {
        let open = self.0.get(path).map(|open| open.uri.clone());
        open.or_else(|| Url::from_file_path(path).ok()).or_else(|| path.to_str()?.parse().ok())
    }

    pub fn location(&self, root: Option<&Path>, place: &Place) -> Option<Location> {
        Some(Location::new(self.uri(&path_in(root, place.source.name()))?, convert::range(place)))
    }
}
