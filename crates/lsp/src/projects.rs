//! One project, kept built while its files are edited here or elsewhere.

use std::time::{Duration, Instant};

use daventry_host::{Project, Stamps};
use daventry_workspace::{Build, Workspace};

/// Not every editor reports changes on disk. While the author types, it is looked at this often.
const DISK_INTERVAL: Duration = Duration::from_secs(2);

pub(crate) struct OpenProject {
    project: Project,
    pub workspace: Workspace,
    stamps: Stamps,
    /// When the stamps were last compared. `None` asks for that to be done.
    looked: Option<Instant>,
    is_edited: bool,
    /// `None` without settings that can be read.
    pub build: Option<Build>,
}

impl OpenProject {
    pub fn new(project: Project) -> Self {
        let workspace = project.clone().with_short_names().live_workspace();
        Self {
            project,
            workspace,
            stamps: Stamps::new(),
            looked: None,
            is_edited: false,
            build: None,
        }
    }

    pub fn set_text(&mut self, path: &str, text: Option<&str>) {
        self.workspace.set_text(path, text);
        self.is_edited = true;
    }

    pub fn doubt_disk(&mut self) {
        self.looked = None;
    }

    /// Tells whether anything has changed.
    pub fn refresh(&mut self) -> bool {
        let mut has_changed = std::mem::take(&mut self.is_edited);
        if self.looked.is_none_or(|looked| looked.elapsed() > DISK_INTERVAL) {
            self.looked = Some(Instant::now());
            let files = self.project.files().unwrap_or_default();
            let stamps = files.stamps();
            if stamps != self.stamps {
                self.workspace.reload(files);
                (self.stamps, has_changed) = (stamps, true);
            }
        }
        if has_changed {
            self.build = self.workspace.build().ok();
        }
        has_changed
    }
}
