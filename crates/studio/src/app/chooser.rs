//! Choosing a file or a folder. It is the studio's own, so it works with no desktop portal.

use std::fs;
use std::path::{Path, PathBuf};

use eframe::egui::{Align2, FontId, ScrollArea, Sense, Ui, vec2};

use crate::look::{self, Icon};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    /// A folder, a zip or a WinAGI project's file.
    Game,
    Folder,
    /// By their extensions.
    Files(&'static [&'static str]),
}

#[derive(Clone)]
pub struct Chooser {
    wanted: Wanted,
    /// The path as it is typed.
    typed: String,
    folder: PathBuf,
    /// Each name after whether it is a file's, so that folders come first.
    entries: Result<Vec<(bool, String)>, String>,
}

/// Takes `~` for the home folder.
pub fn typed_path(typed: &str) -> PathBuf {
    let path = Path::new(typed.trim());
    let in_home = path.strip_prefix("~").ok().zip(std::env::home_dir());
    in_home.map_or_else(|| path.into(), |(rest, home)| home.join(rest))
}

impl Chooser {
    pub fn new(wanted: Wanted, folder: &Path) -> Self {
        let extensions: &[&str] = match wanted {
            Wanted::Game => &["zip", "wag"],
            Wanted::Folder => &[],
            Wanted::Files(extensions) => extensions,
        };
        let entry = |entry: fs::DirEntry| {
            let (name, is_file) = (entry.file_name().into_string().ok()?, !entry.path().is_dir());
            let suits = extensions.iter().any(|it| crate::project::has_extension(&name, it));
            (!name.starts_with('.') && (suits || !is_file)).then_some((is_file, name))
        };
        let entries = fs::read_dir(folder).map_err(|error| error.to_string()).map(|found| {
            let mut entries: Vec<_> = found.flatten().filter_map(entry).collect();
            entries.sort_by_cached_key(|(is_file, name)| (*is_file, name.to_lowercase()));
            entries
        });
        Self { wanted, typed: folder.to_string_lossy().into(), folder: folder.into(), entries }
    }

    /// What the button to confirm would choose.
    pub fn path(&self) -> PathBuf {
        self.folder.join(typed_path(&self.typed))
    }

    /// Says whether the choice is confirmed here.
    pub fn ui(&mut self, ui: &mut Ui) -> bool {
        let (mut entered, mut is_confirmed) = (None, false);
        ui.horizontal(|ui| {
            if Icon::UP.button(ui, "The folder above", self.folder.parent().is_some()) {
                entered = self.folder.parent().map(Path::to_owned);
            }
            let width = ui.available_width();
            if look::is_entered(&look::entry(ui, "Path", &mut self.typed, width)) {
                is_confirmed = !self.path().is_dir();
                entered = (!is_confirmed).then(|| self.path());
            }
        });
        let list =
            ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false).max_height(320.0);
        match &self.entries {
            Err(cause) => {
                _ = ui.colored_label(look::ERROR, format!("This folder cannot be read: {cause}"))
            }
            Ok(entries) => {
                list.min_scrolled_height(320.0).show_rows(ui, 22.0, entries.len(), |ui, range| {
                    for (is_file, name) in &entries[range] {
                        let path = self.folder.join(name);
                        let row = look::row(
                            ui,
                            22.0,
                            name,
                            path == Path::new(&self.typed),
                            Sense::click(),
                        );
                        let (text, colour) = if *is_file {
                            (name.clone(), look::TEXT)
                        } else {
                            (format!("{name}/"), look::ACCENT)
                        };
                        let at = row.rect.left_center() + vec2(8.0, 0.0);
                        ui.painter_at(row.rect).text(
                            at,
                            Align2::LEFT_CENTER,
                            text,
                            FontId::proportional(14.0),
                            colour,
                        );
                        is_confirmed |= *is_file && row.double_clicked();
                        if row.clicked() {
                            self.typed = path.to_string_lossy().into();
                            entered = (!is_file).then_some(path);
                        }
                    }
                });
            }
        }
        if let Some(folder) = entered {
            *self = Self::new(self.wanted, &folder);
        }
        is_confirmed
    }
}
