//! Finding a project on disk, and reading it into a workspace.

use std::fs;
use std::path::{Path, PathBuf};

use daventry_loader::game_folders;
use daventry_workspace::{Build, BuildError, Diagnostic, ProjectKind, Workspace};
use rayon::prelude::*;

use crate::disks::is_disk_image;
use crate::walk::{Folder, has_extension, names_in};

/// How far below a project's folder its files may lie.
const DEEPEST: usize = 8;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Project {
    root: PathBuf,
    kind: ProjectKind,
    /// Whether diagnostics name files from the project's folder, and not as the user would.
    has_short_names: bool,
}

impl Project {
    /// The project of this very folder.
    pub fn at(folder: &Path) -> Option<Self> {
        let kind = ProjectKind::of(|inner| names_in(&folder.join(inner)))?;
        Some(Self { root: folder.into(), kind, has_short_names: false })
    }

    /// The project that a file or folder belongs to.
    pub fn around(path: &Path) -> Option<Self> {
        let whole = fs::canonicalize(path).ok()?;
        let found = whole.ancestors().take(DEEPEST + 2).find_map(Self::at)?;
        // Messages keep to the user's own spelling of the path where they can.
        let mut spellings = path.ancestors().chain([Path::new(".")]);
        let root = spellings.find(|it| fs::canonicalize(it).is_ok_and(|it| it == found.root));
        Some(root.map_or(found.clone(), |root| Self { root: root.into(), ..found }))
    }

    /// As [`Self::around`], but a zip, a disk image or a built game inside a project stands for
    /// itself. So do the volumes in the folder of another tool's project.
    pub fn meant_by(path: &Path) -> Option<Self> {
        let (project, whole) = (Self::around(path)?, path.canonicalize().ok()?);
        let folder = if whole.is_dir() { &whole } else { whole.parent()? };
        let is_source = project.root.canonicalize().is_ok_and(|root| root == whole)
            || ["lgc", "txt", "wag"].iter().any(|it| has_extension(&whole, it))
            || (!has_extension(&whole, "zip")
                && !is_disk_image(&whole)
                && game_folders(&names_in(folder)).is_empty());
        is_source.then_some(project)
    }

    /// The project of this very folder or `.wag` file.
    pub fn named_by(path: &Path) -> Option<Self> {
        if path.is_file() && has_extension(path, "wag") {
            Self::around(path)
        } else {
            Self::at(path)
        }
    }

    /// Has each source named by its path in the project, as an editor wants.
    pub fn with_short_names(self) -> Self {
        Self { has_short_names: true, ..self }
    }

    pub fn folder(&self) -> &Path {
        &self.root
    }

    pub fn kind(&self) -> ProjectKind {
        self.kind
    }

    /// As they are now.
    pub fn files(&self) -> Result<Folder, BuildError> {
        let failed =
            |cause| Diagnostic::error(format!("cannot read {}: {cause}", self.root.display()));
        Ok(Folder::walk(&self.root, DEEPEST).map_err(failed)?)
    }

    pub fn workspace(&self) -> Result<Workspace, BuildError> {
        Ok(self.workspace_of(self.files()?))
    }

    pub fn build(&self) -> Result<Build, BuildError> {
        self.workspace()?.build()
    }

    /// The files that a build reads: settings, sources, sheets and included files.
    pub fn sources(&self) -> Vec<PathBuf> {
        let Ok(mut workspace) = self.workspace() else { return Vec::new() };
        _ = workspace.build();
        workspace.read_paths().map(|path| self.root.join(path)).collect()
    }

    /// For building again and again, on all cores. It has no files until it is given some to reload.
    pub fn live_workspace(&self) -> Workspace {
        let runner = |count, job: &(dyn Fn(usize) + Sync)| (0..count).into_par_iter().for_each(job);
        self.workspace_of(Folder::default()).with_runner(runner)
    }

    fn workspace_of(&self, files: Folder) -> Workspace {
        let whole = fs::canonicalize(&self.root).unwrap_or_default();
        let shown = self.root.join("");
        let is_bare = self.has_short_names || shown == Path::new(".");
        let shown = if is_bare { "".into() } else { shown.to_string_lossy() };
        Workspace::shown_as(files, &whole.file_name().unwrap_or_default().to_string_lossy(), &shown)
    }
}

/// For the files of a new project, unless its folder has one.
pub fn add_gitignore(folder: &Path, files: &mut daventry_loader::MemoryFiles) {
    if !folder.join(".gitignore").exists() {
        files.insert(".gitignore".into(), "/build/\n*.failed.png\n".into());
    }
}
