//! Telling what a path is, and opening it.

use std::path::Path;

use daventry_debug::Program;
use daventry_formats::Kind;
use daventry_host::{Folder, Project};
use daventry_loader::MemoryFiles;
use daventry_workspace::{Diagnostic, ProjectKind, unpack};

use super::OpenProject;

impl OpenProject {
    /// Unsaved work is kept under `home`.
    pub fn open(path: &Path, home: Option<&Path>) -> Result<Self, String> {
        let path =
            path.canonicalize().map_err(|it| format!("cannot open {}: {it}", path.display()))?;
        let on_disk = Project::meant_by(&path).map(Project::with_short_names);
        let origin = on_disk.as_ref().map_or(path, |project| project.folder().into());
        let mut project = Self { origin, on_disk, ..Self::default() };
        match project.kind() {
            Some(ProjectKind::Native) => {
                project.refresh();
                project.recover(home);
            }
            // Converting waits until its first build is there.
            Some(ProjectKind::Foreign) => {}
            None => {
                let game = daventry_host::open(&project.origin, None);
                let unpacked = unpack(&game.map_err(|error| error.to_string())?);
                let lost = unpacked.problems.iter().filter(|problem| problem.is_error());
                project.notices = lost.map(Diagnostic::summary).take(3).collect();
                project.files = unpacked.files;
                project.take_stock();
            }
        }
        Ok(project)
    }

    /// Shows another tool's project as one of ours, but for the logics, whose own files the
    /// debugger and the errors speak of. While it has errors, only those are brought up to date.
    pub fn convert(&mut self, build: Option<&Program>) {
        if self.kind() != Some(ProjectKind::Foreign) {
            return;
        }
        match self.on_disk.as_ref().and_then(|project| project.workspace().ok()?.convert()) {
            Some(Ok(converted)) => self.files = converted.files,
            _ if self.files.is_empty() => self.files = last_built(&self.origin).unwrap_or_default(),
            _ => {}
        }
        self.documents.clear();
        self.take_stock();
        for number in 0..=u8::MAX {
            let path = build.and_then(|build| build.path_of(number));
            self.resources.extend(path.map(|path| (Kind::Logic.id(number), path.into())));
        }
    }
}

/// The game that lies in another tool's project.
fn last_built(folder: &Path) -> Option<MemoryFiles> {
    let files = Folder::walk(folder, 0).ok()?;
    let volume =
        files.paths().find(|path| path.to_string_lossy().to_uppercase().ends_with("VOL.0"))?;
    Some(unpack(&daventry_host::open(volume, None).ok()?).files)
}
