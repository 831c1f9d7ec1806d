//! What is open: a project's files as they are on disk, and the edits that are not saved yet.
//!
//! The text is the only model. Every editor reads a [`Document`] and writes text back to it, so
//! undo, recovery and conflicts are the same for all. A game is unpacked in memory and read alike.

mod builder;
mod changes;
mod create;
mod document;
mod history;
mod opening;
mod places;
mod recovery;
mod saving;
mod undo;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use builder::Builder;
pub use changes::Changes;
pub use create::{Addition, make_project};
use daventry_formats::view::View;
use daventry_formats::{CodePage, ResourceId, decode_text};
pub use daventry_host::has_extension;
use daventry_host::{Project, Stamps, read_file};
use daventry_ide::Move;
use daventry_loader::{MemoryFiles, Profile};
use daventry_logic::SourceFile;
use daventry_workspace::{BuildError, ProjectKind, resource_files, text};
pub use document::Document;
pub use places::{Difference, follow_place};
use recovery::Recovery;
pub use undo::Direction;

pub const WORDS: &str = "words.txt";
pub const ITEMS: &str = "items.txt";
pub const SETTINGS: &str = "daventry.toml";
/// Of the files that are kept in memory.
const EXTENSIONS: [&str; 10] =
    ["toml", "txt", "lgc", "lgh", "pic", "view", "snd", "png", "bin", "play"];

/// Later for each change to anything, so that what was worked out from it can be kept until then.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(u64);

impl Version {
    fn next() -> Self {
        static LAST: AtomicU64 = AtomicU64::new(1);
        Self(LAST.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Default)]
pub struct OpenProject {
    /// A project's folder, or the path that a game was opened by.
    pub origin: PathBuf,
    pub title: String,
    pub code_page: CodePage,
    pub profile: Profile,
    pub resources: BTreeMap<ResourceId, String>,
    /// What the author should be told, and has not been.
    pub notices: Vec<String>,
    /// The files that have been given other paths, for their pages to follow.
    pub moved: Vec<Move>,
    /// For files that are not Unicode.
    source_code_page: Option<CodePage>,
    files: MemoryFiles,
    stamps: Stamps,
    versions: BTreeMap<String, Version>,
    documents: BTreeMap<String, Document>,
    /// `None` for a game. Another tool's is followed and debugged, but never written.
    pub on_disk: Option<Project>,
    /// Stands for the version of each file that has none of its own.
    refreshed: Version,
    recovery: Option<Recovery>,
    steps: undo::Steps,
    builder: Option<Builder>,
}

impl OpenProject {
    fn kind(&self) -> Option<ProjectKind> {
        self.on_disk.as_ref().map(Project::kind)
    }

    /// `None` for what is only read.
    pub fn folder(&self) -> Option<&Path> {
        (self.kind() == Some(ProjectKind::Native)).then_some(&self.origin)
    }

    /// The folder that the game is built from, if there is one.
    pub fn sources(&self) -> Option<&Path> {
        self.on_disk.is_some().then_some(&self.origin)
    }

    pub fn has(&self, path: &str) -> bool {
        self.files.contains_key(path) || self.is_on_disk(path) || self.is_unsaved(path)
    }

    pub fn is_on_disk(&self, path: &str) -> bool {
        self.sources().is_some_and(|folder| folder.join(path).is_file())
    }

    pub fn files(&self) -> &MemoryFiles {
        &self.files
    }

    /// Reads these files again even if they look the same, as after two quick saves of one length.
    pub fn reread(&mut self, paths: &[String]) {
        for (_, stamp) in self.stamps.iter_mut().filter(|(path, _)| paths.contains(path)) {
            *stamp = (u64::MAX, None);
        }
        self.refresh();
    }

    /// Reads again what has changed on disk.
    pub fn refresh(&mut self) {
        let Some(project) = self.on_disk.as_ref().filter(|_| self.folder().is_some()) else {
            return;
        };
        let mut now = project.files().unwrap_or_default().stamps();
        now.retain(|path, _| {
            self.documents.contains_key(path) || EXTENSIONS.iter().any(|it| has_extension(path, it))
        });
        let before = std::mem::replace(&mut self.stamps, now.clone());
        let gone = before.keys().filter(|path| !now.contains_key(*path));
        let changed = now.keys().filter(|path| before.get(*path) != now.get(*path));
        for path in gone.chain(changed) {
            // The build says why a file cannot be read.
            if let Ok(file) = read_file(&self.origin.join(path)) {
                self.take_file(path, file);
            }
        }
        self.take_stock();
    }

    fn take_file(&mut self, path: &str, file: Option<Vec<u8>>) {
        if let Some(document) = self.documents.get_mut(path) {
            document.follow(file.as_deref(), self.source_code_page);
        }
        self.versions.insert(path.into(), Version::next());
        match file {
            Some(file) => self.files.insert(path.into(), file),
            None => self.files.remove(path),
        };
    }

    /// Settings with an error leave the last good ones in force.
    fn take_stock(&mut self) {
        self.refreshed = Version::next();
        let name = self.origin.file_name().unwrap_or_default().to_string_lossy();
        match text::read_settings(&self.source(&self.spelling(SETTINGS)), &name) {
            Ok(settings) => {
                self.source_code_page = match self.kind() {
                    Some(ProjectKind::Foreign) => Some(settings.code_page),
                    Some(ProjectKind::Native) | None => settings.source_code_page(),
                };
                self.title = settings.title;
                (self.code_page, self.profile) = (settings.code_page, settings.profile);
            }
            Err(_) if self.title.is_empty() => self.title = name.into(),
            Err(_) => {}
        }
        self.resources = resource_files(self.files.keys().map(String::as_str));
    }

    pub fn id_of(&self, path: &str) -> Option<ResourceId> {
        self.resources.iter().find(|(_, own)| *own == path).map(|(&id, _)| id)
    }

    /// The path as the file really has it, if there is one.
    pub fn spelling(&self, path: &str) -> String {
        let alike = || self.files.keys().find(|name| name.eq_ignore_ascii_case(path));
        let exact = self.files.get_key_value(path).map(|(name, _)| name);
        exact.or_else(alike).map_or(path, String::as_str).into()
    }

    pub fn document(&mut self, path: &str) -> &mut Document {
        let file = (!self.documents.contains_key(path)).then(|| self.stored(path)).flatten();
        let (page, is_read_only) = (self.source_code_page, self.folder().is_none());
        self.documents
            .entry(path.into())
            .or_insert_with(|| Document::new(file.as_deref(), page, is_read_only))
    }

    /// Code may be in a file of any name, which is read only when it is wanted.
    fn stored(&self, path: &str) -> Option<Vec<u8>> {
        self.files.get(path).cloned().or_else(|| read_file(&self.sources()?.join(path)).ok()?)
    }

    /// Those of the logics, what they include, the lists, the settings and the tests.
    pub fn text_paths(&self) -> BTreeSet<String> {
        let logics = self.latest_build().into_iter().flat_map(|build| build.logics());
        let sources = logics.flat_map(|(_, logic)| logic.map.sources()).map(SourceFile::name);
        // Another tool's logics are among the files too, as they would be once converted.
        let is_own = self.kind() != Some(ProjectKind::Foreign);
        let is_text = |path: &&String| {
            ["txt", "toml", "play"].iter().any(|it| has_extension(path, it)) || is_logic_text(path)
        };
        let files = self
            .files
            .keys()
            .filter(|path| is_text(path) && (is_own || [WORDS, ITEMS].contains(&path.as_str())));
        sources.map(String::from).chain(files.cloned()).collect()
    }

    pub fn documents(&mut self) -> impl Iterator<Item = (&String, &mut Document)> {
        self.documents.iter_mut()
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &String> {
        self.documents.iter().filter(|(_, it)| it.is_unsaved()).map(|(path, _)| path)
    }

    pub fn is_unsaved(&self, path: &str) -> bool {
        self.documents.get(path).is_some_and(Document::is_unsaved)
    }

    /// A file's text, with its unsaved edits.
    pub fn source(&self, path: &str) -> SourceFile {
        let file = || self.stored(path).unwrap_or_default();
        let on_disk = || decode_text(&file(), self.source_code_page).unwrap_or_else(|it| it.lossy);
        SourceFile::new(path, self.documents.get(path).map_or_else(on_disk, |it| it.text().into()))
    }

    /// Of a file's text, and of its sheet if it is a view.
    pub fn version(&self, path: &str) -> Version {
        let on_disk = |path: &str| self.versions.get(path).copied();
        let edited = self.documents.get(path).map(Document::version);
        let text = edited.or(on_disk(path)).unwrap_or(self.refreshed);
        let sheet = has_extension(path, "view").then(|| on_disk(&self.sheet_path(path)));
        text.max(sheet.flatten().unwrap_or_default())
    }

    /// Of the last change to any file or text.
    pub fn last_change(&self) -> Version {
        let edited = self.documents.values().map(Document::version);
        edited.chain(self.versions.values().copied()).max().unwrap_or(self.refreshed)
    }

    pub fn sheet_path(&self, view: &str) -> String {
        self.spelling(&format!("{}.png", view.rsplit_once('.').map_or(view, |(stem, _)| stem)))
    }

    /// What the view at `path` would be with this text.
    pub fn view(&self, path: &str, source: &SourceFile) -> Result<View, BuildError> {
        let sheet = self.files.get(&self.sheet_path(path));
        text::read_view(source, sheet.map(Vec::as_slice), self.code_page)
    }
}

/// Logics may include a file of any name, so this is what has no other use.
pub fn is_logic_text(path: &str) -> bool {
    let is_list = [WORDS, ITEMS].iter().any(|list| path.eq_ignore_ascii_case(list));
    let others = ["toml", "play", "po", "pic", "view", "snd", "png", "bin"];
    !is_list && !others.iter().any(|extension| has_extension(path, extension))
}

/// What follows the number in a resource's file name, as words.
pub fn name_in(path: &str) -> String {
    let stem = Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
    let name = stem.trim_start_matches(|it: char| it.is_ascii_digit());
    name.replace(['-', '_'], " ").trim().into()
}
