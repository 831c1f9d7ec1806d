//! A path to type, or to browse for.

use std::path::{Path, PathBuf};

use eframe::egui::Ui;

use super::chooser::{Chooser, Wanted, typed_path};
use crate::look;

#[derive(Clone)]
pub struct PathBox {
    name: &'static str,
    typed: String,
    /// `None` for what is to be made, whose name stays while its folder is browsed for.
    wanted: Option<Wanted>,
    /// Where browsing starts while nothing is typed.
    near: PathBuf,
    browser: Option<Chooser>,
}

impl PathBox {
    pub fn to_make(name: &'static str, path: &Path) -> Self {
        Self {
            name,
            typed: path.to_string_lossy().into(),
            wanted: None,
            near: path.into(),
            browser: None,
        }
    }

    /// Starts empty.
    pub fn to_read(name: &'static str, wanted: Wanted, near: &Path) -> Self {
        Self { name, typed: String::new(), wanted: Some(wanted), near: near.into(), browser: None }
    }

    pub fn is_browsing(&self) -> bool {
        self.browser.is_some()
    }

    pub fn path(&self) -> PathBuf {
        typed_path(&self.typed)
    }

    /// Fails if there is none.
    pub fn required(&self) -> Result<PathBuf, String> {
        if self.typed.trim().is_empty() {
            Err(format!("{} is needed.", self.name))
        } else {
            Ok(self.path())
        }
    }

    pub fn set(&mut self, path: &Path) {
        self.typed = path.to_string_lossy().into();
    }

    /// Says whether Enter was pressed.
    pub fn ui(&mut self, ui: &mut Ui, takes_focus: bool) -> bool {
        look::caption(ui, self.name);
        let path = self.path();
        let row = ui.horizontal(|ui| {
            let width = ui.available_width() - 90.0;
            let entry = look::entry(ui, self.name, &mut self.typed, width);
            if takes_focus {
                entry.request_focus();
            }
            let browse = ui.selectable_label(self.browser.is_some(), "Browse…");
            if browse.clicked() && self.browser.take().is_none() {
                let skipped = usize::from(self.wanted.is_none());
                let near = path
                    .ancestors()
                    .skip(skipped)
                    .chain(self.near.ancestors())
                    .find(|it| it.is_dir());
                let wanted = self.wanted.unwrap_or(Wanted::Folder);
                self.browser = Some(Chooser::new(wanted, near.unwrap_or(Path::new("/"))));
            }
            look::is_entered(&entry)
        });
        if let Some(browser) = &mut self.browser {
            let before = browser.path();
            browser.ui(ui);
            match (browser.path(), self.wanted) {
                (chosen, _) if chosen == before => {}
                (chosen, None) => self.set(&chosen.join(path.file_name().unwrap_or_default())),
                (chosen, Some(Wanted::Folder)) => self.set(&chosen),
                (chosen, Some(_)) if chosen.is_file() => {
                    self.set(&chosen);
                    self.browser = None;
                }
                (_, Some(_)) => {}
            }
        }
        row.inner
    }
}
