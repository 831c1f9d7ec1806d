//! The files that no output replaces, even by force: inputs, sources and games.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use daventry_loader::{Archive, Files, LoadError, game_folders, is_game_disk, mount};
use daventry_workspace::{is_container_file, is_source_folder, project_folders};
use file_id::{FileId, get_file_id};
use soft_canonicalize::soft_canonicalize;

use crate::Project;
use crate::disks::is_disk_image;
use crate::walk::{Folder, names_in};

pub(super) const SETTINGS: &str = "daventry.toml";
const DEEPEST: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Protection {
    Input,
    Source,
    /// A source that no build reads, so that adding one does no harm.
    Test,
    GameFile,
}

#[derive(Debug, Default)]
pub(super) struct Protected {
    /// The files that the command reads.
    pub(super) files: Vec<PathBuf>,
    /// The games and projects that it reads, as the user named them.
    pub(super) games: Vec<PathBuf>,
    /// The files around those, since a link gives a file a second name.
    names: OnceLock<HashMap<FileId, Vec<PathBuf>>>,
    /// What each project reads, since it may include a file of any name.
    sources: Mutex<HashMap<PathBuf, Vec<FileId>>>,
    /// As they were before the command wrote anything.
    folders: Mutex<HashMap<PathBuf, Contents>>,
}

/// What a folder holds.
#[derive(Debug, Clone, Default)]
pub(super) struct Contents {
    pub(super) has_project: bool,
    pub(super) has_game: bool,
    /// What the names of version 3's files begin with.
    prefixes: Vec<String>,
}

impl Contents {
    pub(super) fn of(names: &[String]) -> Self {
        let prefix = |name: &String| Some(name.to_ascii_uppercase().strip_suffix("VOL.0")?.into());
        Self {
            has_project: !project_folders(names).is_empty(),
            has_game: !game_folders(names).is_empty(),
            prefixes: names.iter().filter_map(prefix).chain([String::new()]).collect(),
        }
    }

    /// A directory, a volume or the manifest.
    pub(super) fn is_container_file(&self, name: &str) -> bool {
        self.prefixes.iter().any(|prefix| is_container_file(&name.to_ascii_uppercase(), prefix))
    }

    pub(super) fn is_game_file(&self, name: &str) -> bool {
        const NAMES: [&str; 7] =
            ["WORDS.TOK", "OBJECT", "DIRS", "AGI", "AGI.EXE", "SIERRA.COM", "HGC_FONT"];
        let name = name.to_ascii_uppercase();
        let is_own = match name.rsplit_once('.') {
            Some(("PAL", number)) => number.parse::<u8>().is_ok(),
            Some((_, extension)) => extension == "OVL",
            // The Macintosh gives its directory a prefix that the volumes lack.
            None => name.ends_with("DIR"),
        };
        self.has_game && (is_own || NAMES.contains(&&name[..]) || self.is_container_file(&name))
    }
}

/// What the file at this path from a project's folder is to it.
fn in_project(path: &Path) -> Option<Protection> {
    let parts = Vec::from_iter(path.iter().map(|part| part.to_string_lossy().to_lowercase()));
    let is_source = match &parts[..] {
        [] => false,
        [name] => [SETTINGS, "words.txt", "items.txt"].contains(&&name[..]),
        [top, .., name] if top == "tests" => {
            return name.ends_with(".play").then_some(Protection::Test);
        }
        [top, ..] => is_source_folder(top),
    };
    is_source.then_some(Protection::Source)
}

fn is_zipped_game(path: &Path) -> bool {
    let Some(mut zip) = File::open(path).ok().and_then(|file| Archive::new(file).ok()) else {
        return false;
    };
    let names = zip.names();
    !game_folders(&names).is_empty()
        || !project_folders(&names).is_empty()
        || matches!(mount(&mut zip).as_deref(), Ok([_, ..]) | Err(LoadError::NoFirstDisk(_)))
}

impl Protected {
    pub(super) fn contents(&self, folder: &Path) -> Contents {
        let mut folders = self.folders.lock().unwrap_or_else(PoisonError::into_inner);
        folders.entry(folder.into()).or_insert_with(|| Contents::of(&names_in(folder))).clone()
    }

    /// By its place alone, so the file need not exist. No link leads to `path`'s folder.
    pub(super) fn by_place(&self, path: &Path) -> Option<Protection> {
        let name = path.file_name()?.to_string_lossy();
        if self.contents(path.parent()?).is_game_file(&name) {
            return Some(Protection::GameFile);
        }
        path.ancestors().skip(1).find_map(|root| {
            in_project(path.strip_prefix(root).ok()?).filter(|_| self.contents(root).has_project)
        })
    }

    /// `path` is as the user spelled it, and `real` is where that leads.
    pub(super) fn by_name(&self, path: &Path, real: &Path) -> Option<Protection> {
        let id = get_file_id(real).ok();
        let mut inputs = self.files.iter().chain(&self.games);
        if id.is_some() && inputs.any(|input| get_file_id(input).ok() == id) {
            return Some(Protection::Input);
        }
        // A project's source may itself be a link.
        let link =
            || Some(soft_canonicalize(path.parent()?.join(".")).ok()?.join(path.file_name()?));
        self.by_place(real).or_else(|| self.by_place(&link()?))
    }

    /// For a file that exists: what it holds, and its other names among the inputs. This is slow.
    pub(super) fn by_search(&self, real: &Path, content: &[u8]) -> Option<Protection> {
        if (content.starts_with(b"PK") && is_zipped_game(real)) || is_game_disk(content) {
            return Some(Protection::GameFile);
        }
        let id = get_file_id(real).ok()?;
        let mut others =
            self.names.get_or_init(|| self.list_inputs()).get(&id).into_iter().flatten();
        let mut places = self.games.iter().map(PathBuf::as_path).chain([real]);
        let is_read = |place| Project::around(place).is_some_and(|it| self.reads(&it, &id));
        let by_place = others.find_map(|other| self.by_place(other));
        by_place.or_else(|| places.any(is_read).then_some(Protection::Source))
    }

    fn reads(&self, project: &Project, file: &FileId) -> bool {
        let mut sources = self.sources.lock().unwrap_or_else(PoisonError::into_inner);
        let list = || project.sources().iter().flat_map(get_file_id).collect();
        sources.entry(project.folder().into()).or_insert_with(list).contains(file)
    }

    fn list_inputs(&self) -> HashMap<FileId, Vec<PathBuf>> {
        let mut names = HashMap::<_, Vec<_>>::new();
        for game in self.games.iter().filter_map(|game| game.canonicalize().ok()) {
            let (root, depth) = match Project::around(&game) {
                Some(project) => (project.folder().to_owned(), DEEPEST),
                None if game.is_dir() => (game, DEEPEST),
                None => (game.with_file_name(""), 0),
            };
            for path in Folder::walk(&root, depth).unwrap_or_default().paths() {
                if let Ok(id) = get_file_id(path) {
                    names.entry(id).or_default().push(path.into());
                }
            }
        }
        names
    }

    /// Whether the game in `folder` is one that the command reads.
    pub(super) fn reads_game_in(&self, folder: &Path) -> bool {
        self.games.iter().filter_map(|game| game.canonicalize().ok()).any(|mut named| {
            if named.is_file() && (is_zipped_game(&named) || is_disk_image(&named) || !named.pop())
            {
                return false;
            }
            // A folder with neither game nor project stands for the game below or above it.
            let is_searched = !self.contents(&named).has_game && Project::around(&named).is_none();
            named == folder
                || (is_searched && (folder.starts_with(&named) || named.starts_with(folder)))
        })
    }
}
