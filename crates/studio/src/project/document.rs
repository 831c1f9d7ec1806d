//! A text file that is being edited.

use daventry_formats::{CodePage, decode_text};
use daventry_loader::fingerprint;

use super::Version;
use super::history::History;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The file as the edits found it.
struct Base {
    /// Of its bytes; `None` if there was no file.
    fingerprint: Option<u64>,
    text: String,
    /// Not all of the file could be read, so saving `text` would lose some of it.
    is_lossy: bool,
    has_mark: bool,
    has_returns: bool,
}

impl Base {
    fn of(file: Option<&[u8]>, page: Option<CodePage>) -> Self {
        let bytes = file.unwrap_or_default();
        let count = |end: u8| bytes.iter().filter(|&&byte| byte == end).count();
        let text = decode_text(bytes, page);
        Self {
            fingerprint: file.map(fingerprint),
            is_lossy: text.is_err(),
            text: text.unwrap_or_else(|error| error.lossy),
            has_mark: bytes.starts_with(BYTE_ORDER_MARK.as_bytes()),
            has_returns: 2 * count(b'\r') > count(b'\n'),
        }
    }
}

pub struct Document {
    text: String,
    base: Base,
    /// What another program has made of the file, while there were unsaved edits here.
    theirs: Option<Base>,
    history: History,
    version: Version,
    is_read_only: bool,
}

impl Document {
    pub(super) fn new(file: Option<&[u8]>, page: Option<CodePage>, is_read_only: bool) -> Self {
        let base = Base::of(file, page);
        let (text, history) = (base.text.clone(), History::default());
        Self { text, base, theirs: None, history, version: Version::next(), is_read_only }
    }

    /// Takes up edits that were made to the file when it had this fingerprint.
    pub(super) fn resume(&mut self, text: String, began_from: Option<u64>) {
        self.replace(text);
        self.end_step();
        if self.is_unsaved() && began_from != self.base.fingerprint {
            let lost = Base { fingerprint: began_from, text: String::new(), ..self.base };
            self.theirs = Some(std::mem::replace(&mut self.base, lost));
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn version(&self) -> Version {
        self.version
    }

    pub(super) fn base_fingerprint(&self) -> Option<u64> {
        self.base.fingerprint
    }

    pub fn is_unsaved(&self) -> bool {
        self.text != self.base.text || self.has_conflict()
    }

    pub fn has_conflict(&self) -> bool {
        self.theirs.is_some()
    }

    /// Whether edits are refused because the file is in an unknown encoding.
    pub fn is_undecoded(&self) -> bool {
        self.base.is_lossy && !self.is_unsaved()
    }

    pub fn edit(&mut self, text: String) {
        if !self.is_undecoded() {
            self.replace(text);
        }
    }

    fn replace(&mut self, text: String) {
        if !self.is_read_only && text != self.text {
            self.history.note(std::mem::replace(&mut self.text, text));
            self.version = Version::next();
        }
    }

    /// Edits until this are undone together.
    pub fn end_step(&mut self) {
        self.history.end_step(&self.text);
    }

    /// An edit that is a step of its own, and a part of the project's step of this time.
    pub(super) fn edit_at(&mut self, time: Version, text: String) {
        self.replace(text);
        self.history.end_step_at(time, &self.text);
    }

    pub(super) fn history(&self) -> &History {
        &self.history
    }

    pub fn undo(&mut self) {
        self.history.undo(&mut self.text);
        self.version = Version::next();
    }

    pub fn redo(&mut self) {
        self.history.redo(&mut self.text);
        self.version = Version::next();
    }

    /// Follows the file as it is now, unless that would lose edits.
    pub(super) fn follow(&mut self, file: Option<&[u8]>, page: Option<CodePage>) {
        if file.map(fingerprint) == self.base.fingerprint {
            self.theirs = None;
            return;
        }
        let theirs = Base::of(file, page);
        let loses_nothing = !self.is_unsaved() || theirs.text == self.text;
        self.theirs = Some(theirs);
        if loses_nothing {
            self.take_theirs();
        }
    }

    /// Ends a conflict with the other program's text. It can be undone.
    pub fn take_theirs(&mut self) {
        self.keep_mine();
        self.end_step();
        self.replace(self.base.text.clone());
        self.end_step();
    }

    /// Ends a conflict so that the next save replaces the other program's text.
    pub fn keep_mine(&mut self) {
        if let Some(theirs) = self.theirs.take() {
            self.base = theirs;
            self.version = Version::next();
        }
    }

    /// UTF-8, with the line ends and the byte order mark that the file had.
    pub(super) fn bytes(&self) -> Vec<u8> {
        let mark = if self.base.has_mark { BYTE_ORDER_MARK } else { "" };
        let end = if self.base.has_returns { "\r\n" } else { "\n" };
        format!("{mark}{}", self.text.replace('\n', end)).into_bytes()
    }

    pub(super) fn note_saved(&mut self, file: &[u8]) {
        self.base.fingerprint = Some(fingerprint(file));
        self.base.is_lossy = false;
        self.base.text.clone_from(&self.text);
    }
}
