//! Changing several files as one step.

use std::collections::BTreeMap;
use std::fs;

use daventry_host::{read_file, write_file};
use daventry_ide::{Change, Edit, Move, edited};

use super::undo::Step;
use super::{Document, OpenProject, Version};

/// Texts are changed first, by their present paths, and then files in the order given.
///
/// Texts alone are left unsaved. A file that is made, moved or deleted is so on disk at once, and the
/// texts are then saved with it, so that what is on disk still builds.
#[derive(Default)]
pub struct Changes {
    edits: Vec<Edit>,
    texts: BTreeMap<String, String>,
    files: Vec<FileChange>,
}

pub(super) enum FileChange {
    Move(Move),
    /// With the edits and the history that the file had when it was deleted.
    Create {
        path: String,
        bytes: Vec<u8>,
        document: Option<Box<Document>>,
    },
    Delete(String),
}

impl From<Change> for Changes {
    fn from(change: Change) -> Self {
        Self::default().and(change)
    }
}

impl Changes {
    /// The change must be of the project's present text, as that of [`OpenProject::build`] is.
    pub fn and(mut self, change: Change) -> Self {
        self.edits.extend(change.edits);
        self.files.extend(change.moves.into_iter().map(FileChange::Move));
        self
    }

    /// The whole text of a file, in place of any edits to it.
    pub fn text(mut self, path: &str, text: String) -> Self {
        self.texts.insert(path.into(), text);
        self
    }

    /// Refused if there is such a file.
    pub fn create(mut self, path: &str, bytes: Vec<u8>) -> Self {
        self.files.push(FileChange::Create { path: path.into(), bytes, document: None });
        self
    }

    pub fn delete(mut self, path: &str) -> Self {
        self.files.push(FileChange::Delete(path.into()));
        self
    }
}

impl OpenProject {
    /// Makes all of the changes or none. Undo takes them back together, and is called by the `title`.
    pub fn apply(&mut self, title: &str, changes: impl Into<Changes>) -> Result<(), String> {
        let Changes { edits, mut texts, mut files } = changes.into();
        if self.folder().is_none() {
            return Err("this is open for reading only".into());
        }
        for source in edits.iter().map(|edit| &edit.place.source) {
            if !texts.contains_key(source.name()) {
                if self.document(source.name()).text() != source.text() {
                    return Err(format!("{} has changed meanwhile", source.name()));
                }
                texts.insert(source.name().into(), edited(source, &edits));
            }
        }
        texts.retain(|path, text| self.document(path).text() != text);
        for file in &files {
            if let FileChange::Delete(path) = file {
                texts.remove(path);
            }
        }
        for path in texts.keys() {
            if self.document(path).is_undecoded() {
                return Err(format!("{path} can be edited once it is saved as UTF-8"));
            }
        }
        if texts.is_empty() && files.is_empty() {
            return Ok(());
        }
        self.documents.values_mut().for_each(Document::end_step);
        let mut paths: Vec<_> = texts.keys().cloned().collect();
        for file in &files {
            if let FileChange::Move(Move { from, to }) = file {
                paths.iter_mut().filter(|path| *path == from).for_each(|path| path.clone_from(to));
            }
        }
        self.change_files(&mut files)?;
        let time = Version::next();
        for (path, text) in paths.iter().zip(texts.into_values()) {
            self.document(path).edit_at(time, text);
        }
        if !files.is_empty() {
            self.save_some(&paths);
        }
        self.steps.push(Step { time, title: title.into(), paths, files });
        Ok(())
    }

    /// Makes all or none, and leaves in their place the changes that would take them back.
    pub(super) fn change_files(&mut self, files: &mut [FileChange]) -> Result<(), String> {
        let mut outcome = Ok(());
        for done in 0..files.len() {
            outcome = self.change_file(&mut files[done]);
            if outcome.is_err() {
                for file in files[..done].iter_mut().rev() {
                    if let Err(problem) = self.change_file(file) {
                        self.notify(format!("A change could not be taken back: {problem}."));
                    }
                }
                break;
            }
        }
        if outcome.is_ok() {
            files.reverse();
        }
        if !files.is_empty() {
            self.refresh();
        }
        outcome
    }

    /// Turns the change into its reverse.
    fn change_file(&mut self, change: &mut FileChange) -> Result<(), String> {
        let root = self.origin.clone();
        let vacant = |path: &str| match root.join(path).symlink_metadata() {
            Ok(_) => Err(format!("{path} is in the way")),
            Err(_) => Ok(root.join(path)),
        };
        *change = match change {
            FileChange::Move(Move { from, to }) => {
                // Where case does not count, a file that changes only its case is in its own way.
                let is_itself = self.spelling(to) == *from;
                let place = if is_itself { root.join(&to) } else { vacant(to)? };
                fs::rename(root.join(&from), place)
                    .map_err(|it| format!("cannot move {from}: {it}"))?;
                self.documents.remove(to);
                if let Some(document) = self.documents.remove(from) {
                    self.documents.insert(to.clone(), document);
                }
                self.moved.push(Move { from: from.clone(), to: to.clone() });
                FileChange::Move(Move { from: to.clone(), to: from.clone() })
            }
            FileChange::Create { path, bytes, document } => {
                write_file(&vacant(path)?, bytes).map_err(|error| error.to_string())?;
                self.documents.extend(document.take().map(|it| (path.clone(), *it)));
                FileChange::Delete(path.clone())
            }
            FileChange::Delete(path) => {
                let bytes = read_file(&root.join(&path)).map_err(|error| error.to_string())?;
                let bytes = bytes.ok_or_else(|| format!("there is no {path}"))?;
                fs::remove_file(root.join(&path))
                    .map_err(|it| format!("cannot delete {path}: {it}"))?;
                let document = self.documents.remove(path).map(Box::new);
                FileChange::Create { path: path.clone(), bytes, document }
            }
        };
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::Direction::{Redo, Undo};

    const A: &str = "logics/001.lgc";
    const B: &str = "logics/002.lgc";
    const C: &str = "logics/003.lgc";

    fn project() -> (tempfile::TempDir, OpenProject) {
        let folder = tempfile::tempdir().unwrap();
        for (path, text) in [("daventry.toml", "format = 1"), (A, "a"), (B, "b")] {
            write_file(&folder.path().join(path), text.as_bytes()).unwrap();
        }
        let project = OpenProject::open(folder.path(), Some(&folder.path().join(".home"))).unwrap();
        (folder, project)
    }

    fn on_disk(project: &OpenProject) -> [String; 3] {
        [A, B, C].map(|path| fs::read_to_string(project.origin.join(path)).unwrap_or("-".into()))
    }

    fn texts(project: &OpenProject) -> [String; 2] {
        [A, B].map(|path| project.source(path).text().into())
    }

    fn moving(from: &str, to: &str) -> Change {
        Change { moves: vec![Move { from: from.into(), to: to.into() }], ..Change::default() }
    }

    #[test]
    fn files_and_texts_are_undone_and_redone_together() {
        let (_folder, mut project) = project();
        project.document(B).edit("unsaved".into());
        let changes =
            Changes::from(moving(A, C)).text(A, "new".into()).delete(B).create(A, "x".into());
        project.apply("All", changes).unwrap();
        assert_eq!(on_disk(&project), ["x", "-", "new"]);
        project.take_step(Undo, None);
        assert_eq!(on_disk(&project), ["a", "b", "-"]);
        assert_eq!(texts(&project), ["a", "unsaved"]);
        project.take_step(Redo, Some(A));
        assert_eq!(on_disk(&project), ["x", "-", "new"]);
    }

    #[test]
    fn a_change_that_fails_leaves_nothing_behind() {
        let (_folder, mut project) = project();
        let changes = Changes::from(moving(A, C)).text(B, "new".into()).create(B, Vec::new());
        assert_eq!(project.apply("All", changes).unwrap_err(), "logics/002.lgc is in the way");
        assert_eq!(on_disk(&project), ["a", "b", "-"]);
        assert_eq!((project.unsaved().count(), project.next_step(Undo, Some(B))), (0, None));
    }

    #[test]
    fn later_edits_are_undone_first() {
        let (_folder, mut project) = project();
        project
            .apply("Both", Changes::default().text(A, "a2".into()).text(B, "b2".into()))
            .unwrap();
        project.document(B).edit("b3".into());
        project.take_step(Undo, Some(A));
        assert_eq!(texts(&project), ["a2", "b3"]);
        assert!(project.notices[0].contains("logics/002.lgc has been edited since"));
        for (direction, expected) in
            [(Undo, ["a2", "b2"]), (Undo, ["a", "b"]), (Redo, ["a2", "b2"]), (Redo, ["a2", "b3"])]
        {
            project.take_step(direction, Some(B));
            assert_eq!(texts(&project), expected);
        }
    }
}
