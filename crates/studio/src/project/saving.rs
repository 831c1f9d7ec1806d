//! Getting edits to the disk: to the project when asked, and to the data folder meanwhile.

use std::io;
use std::path::Path;

use daventry_host::{read_file, write_file};

use super::OpenProject;
use super::recovery::{Draft, Drafts, Recovery};

impl OpenProject {
    /// Saves all that it can, and says whether that was everything. Each failure is a notice or a
    /// conflict.
    pub fn save_all(&mut self) -> bool {
        self.notices.clear();
        self.save_some(&self.unsaved().cloned().collect::<Vec<_>>());
        self.unsaved().next().is_none()
    }

    pub(super) fn save_some(&mut self, paths: &[String]) {
        for path in paths {
            if let Err(problem) = self.save(path) {
                self.notify(format!("{path} is not saved: {problem}"));
            }
        }
        self.refresh();
        self.keep_drafts();
    }

    /// The file is read first, since the watch may not have seen a change yet.
    fn save(&mut self, path: &str) -> Result<(), Box<dyn std::error::Error>> {
        let place = self.origin.join(path);
        self.take_file(path, read_file(&place)?);
        let document = self.document(path);
        if document.is_unsaved() && !document.has_conflict() {
            let bytes = document.bytes();
            write_file(&place, &bytes)?;
            document.note_saved(&bytes);
            self.files.insert(path.into(), bytes);
        }
        Ok(())
    }

    /// Puts the unsaved edits where the next run will find them.
    pub fn keep_drafts(&mut self) {
        let unsaved = self.documents.iter().filter(|(_, document)| document.is_unsaved());
        let drafts = unsaved.map(|(path, document)| {
            (
                path.clone(),
                Draft { base: document.base_fingerprint(), text: document.text().into() },
            )
        });
        let drafts: Drafts = drafts.collect();
        if let Some(Err(problem)) = self.recovery.as_mut().map(|it| it.keep(drafts)) {
            self.notify(format!("Unsaved work would not survive a crash: {problem}"));
        }
    }

    pub fn discard_edits(&mut self) {
        self.documents.clear();
        self.steps = Default::default();
        self.keep_drafts();
    }

    pub(super) fn recover(&mut self, home: Option<&Path>) {
        let home = home.ok_or_else(|| io::Error::other("there is no data folder"));
        let mut recovery = match home.and_then(|home| Recovery::claim(home, &self.origin)) {
            Ok(recovery) => recovery,
            Err(cause) => {
                return self.notify(format!("Unsaved work would not survive a crash: {cause}"));
            }
        };
        match recovery.load() {
            Ok(drafts) => {
                for (path, Draft { base, text }) in drafts {
                    self.document(&path).resume(text, base);
                }
            }
            Err(problem) => self.notify(problem),
        }
        if recovery.has_more {
            let notice =
                "Another studio left unsaved work too. Open the project again to restore it.";
            self.notify(notice.into());
        }
        self.recovery = Some(recovery);
        // Work that the files hold already must not stand before that of another studio.
        self.keep_drafts();
        let restored = self.unsaved().map(String::as_str).collect::<Vec<_>>().join(", ");
        if !restored.is_empty() {
            self.notify(format!("Unsaved work on {restored} is restored. Save it, or undo it."));
        }
    }

    pub fn notify(&mut self, notice: String) {
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }
}
