//! A project's files. Each is read when it is first wanted, since the folder may hold anything.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use daventry_formats::{CodePage, NotText, decode_text};
use daventry_loader::Files;
use daventry_logic::{Diagnostic, Includes, Language, Severity, SourceFile};

use crate::layout::is_hidden;

/// The text of a file, or an error at its first byte that is no text.
pub(crate) fn decode(
    name: &str,
    file: &[u8],
    page: Option<CodePage>,
) -> Result<SourceFile, Diagnostic> {
    match decode_text(file, page) {
        Ok(text) => Ok(SourceFile::new(name, text)),
        Err(NotText { lossy, offset }) => {
            let source = SourceFile::new(name, lossy);
            Err(Diagnostic::in_text(Severity::Error, &source, offset..offset + 1, NotText::CAUSE))
        }
    }
}

#[derive(Default)]
struct File {
    path: String,
    is_stored: bool,
    unsaved: Option<SourceFile>,
    bytes: OnceLock<Result<Vec<u8>, Diagnostic>>,
    /// With the code page that was declared when it was read.
    text: OnceLock<(Option<CodePage>, Result<SourceFile, Diagnostic>)>,
}

/// By their paths from the project's folder, in any case. Clones share what has been read.
#[derive(Clone)]
pub(crate) struct ProjectFiles {
    stored: Arc<Mutex<dyn Files + Send>>,
    /// The project's folder among `stored`.
    root: String,
    /// The same as the user knows it, which begins the name of each [`SourceFile`].
    shown: String,
    /// By their paths in lower case.
    files: Arc<BTreeMap<String, Arc<File>>>,
    /// What the project declares for its files that are not Unicode.
    pub code_page: Option<CodePage>,
    pub language: Language,
}

impl ProjectFiles {
    pub fn new(stored: impl Files + Send + 'static, root: &str, shown: &str) -> Self {
        let names = stored.names();
        let inside = names.iter().filter_map(|name| name.strip_prefix(root));
        let files = inside.filter(|path| !is_hidden(path)).map(|path| {
            (
                path.to_lowercase(),
                Arc::new(File { path: path.into(), is_stored: true, ..File::default() }),
            )
        });
        Self {
            files: Arc::new(files.collect()),
            stored: Arc::new(Mutex::new(stored)),
            root: root.into(),
            shown: format!("{shown}{root}"),
            code_page: None,
            language: Language::Fan,
        }
    }

    pub fn set_text(&mut self, path: &str, text: Option<&str>) {
        let known = self.files.get(&path.to_lowercase());
        let is_stored = known.is_some_and(|file| file.is_stored);
        let path = known.map_or(path, |file| &file.path).to_owned();
        let unsaved = text.map(|text| SourceFile::new(self.shown(&path), text));
        let (files, key) = (Arc::make_mut(&mut self.files), path.to_lowercase());
        if is_stored || (unsaved.is_some() && !is_hidden(&path)) {
            files.insert(key, Arc::new(File { path, is_stored, unsaved, ..File::default() }));
        } else {
            files.remove(&key);
        }
    }

    pub fn unsaved(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.values().filter_map(|file| Some((&*file.path, file.unsaved.as_ref()?.text())))
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> + Clone {
        self.files.values().map(|file| file.path.as_str())
    }

    pub fn read_paths(&self) -> impl Iterator<Item = &str> {
        self.files.values().filter(|file| file.bytes.get().is_some()).map(|file| file.path.as_str())
    }

    /// The path as the file really has it.
    pub fn find(&self, path: &str) -> Option<&str> {
        self.files.get(&path.to_lowercase()).map(|file| file.path.as_str())
    }

    pub fn shown(&self, path: &str) -> String {
        format!("{}{path}", self.shown)
    }

    /// The path of the file that a [`SourceFile`] is named after.
    pub fn path_of<'a>(&self, source: &'a SourceFile) -> &'a str {
        source.name().strip_prefix(&self.shown).unwrap_or_default()
    }

    /// An error about a whole file.
    pub fn error(&self, path: &str, cause: impl Display) -> Diagnostic {
        Diagnostic::error(format!("{}: {cause}", self.shown(path)))
    }

    pub fn bytes(&self, path: &str) -> Result<&[u8], Diagnostic> {
        let file = self.file(path)?;
        match &file.unsaved {
            Some(source) => Ok(source.text().as_bytes()),
            None => file.bytes.get_or_init(|| self.load(file)).as_deref().map_err(Clone::clone),
        }
    }

    pub fn source(&self, path: &str) -> Result<SourceFile, Diagnostic> {
        self.text(path).map(|source| source.in_language(self.language))
    }

    fn text(&self, path: &str) -> Result<SourceFile, Diagnostic> {
        let file = self.file(path)?;
        if let Some(source) = &file.unsaved {
            return Ok(source.clone());
        }
        let read = || decode(&self.shown(&file.path), self.bytes(path)?, self.code_page);
        let (page, text) = file.text.get_or_init(|| (self.code_page, read()));
        if *page == self.code_page { text.clone() } else { read() }
    }

    fn file(&self, path: &str) -> Result<&File, Diagnostic> {
        let file = self.files.get(&path.to_lowercase()).map(|file| &**file);
        file.ok_or_else(|| Diagnostic::error(format!("there is no {}", self.shown(path))))
    }

    fn load(&self, file: &File) -> Result<Vec<u8>, Diagnostic> {
        let mut stored = self.stored.lock().unwrap_or_else(PoisonError::into_inner);
        stored.read(&format!("{}{}", self.root, file.path)).map_err(Diagnostic::error)
    }
}

impl Includes for ProjectFiles {
    /// From the folder of the file that asks, or else from the project's.
    fn read(&self, from: &SourceFile, path: &str) -> Result<SourceFile, String> {
        let folder = self.path_of(from).rsplit_once('/').map_or("", |(folder, _)| folder);
        let near = resolve(folder, path).ok_or("it lies outside the project")?;
        let found = self.find(&near).or_else(|| self.find(&resolve("", path)?));
        self.source(found.unwrap_or(&near)).map_err(|problem| problem.summary())
    }
}

fn resolve(folder: &str, path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
