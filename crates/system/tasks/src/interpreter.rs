//! Sierra's interpreter for DOS, from a folder that the author names.

use std::path::Path;

use anyhow::{Context, ensure};
use daventry_formats::container::Container;
use daventry_host::{Folder, has_extension, read_limited};
use daventry_loader::{MemoryFiles, Profile};
use daventry_workspace::{Diagnostic, Linked, Settings};

const DATA: &str = "AGIDATA.OVL";
/// No file of a DOS program is larger.
const LARGEST_FILE: usize = 1 << 20;

pub struct Interpreter {
    /// By their names in upper case.
    files: MemoryFiles,
    /// If its files state a version.
    profile: Option<Profile>,
}

impl Interpreter {
    /// Takes the program, its overlays and its font, and nothing of a game that lies beside them.
    pub fn read(folder: &Path) -> anyhow::Result<Self> {
        let failed = |path: &Path| format!("cannot read {}", path.display());
        let mut files = MemoryFiles::new();
        for path in Folder::walk(folder, 0).with_context(|| failed(folder))?.paths() {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_uppercase();
            let is_part = ["AGI", "AGI.EXE", "HGC_FONT"].contains(&name.as_str())
                || ["ovl", "com"].iter().any(|extension| has_extension(path, extension));
            if is_part {
                files.insert(name, read_limited(path, LARGEST_FILE).with_context(|| failed(path))?);
            }
        }
        // A bare `AGI` is started by a loader, which most games named after themselves.
        let has_loader = files.keys().any(|name| has_extension(name, "com"));
        let has_program =
            files.contains_key("AGI.EXE") || (files.contains_key("AGI") && has_loader);
        ensure!(
            has_program && files.contains_key(DATA),
            "{} holds no interpreter for DOS, which is {DATA} with either AGI.EXE, or AGI and its .COM",
            folder.display()
        );
        let profile =
            [DATA, "AGI", "AGI.EXE"].iter().find_map(|&it| Profile::from_banner(files.get(it)?));
        Ok(Self { files, profile })
    }

    pub(crate) fn add_to(&self, game: &mut Linked, settings: &Settings) -> anyhow::Result<()> {
        game.files.retain(|name, _| !self.files.contains_key(&name.to_ascii_uppercase()));
        game.files.extend(self.files.clone());
        let Some(profile) = self.profile else { return Ok(()) };
        let (found, made_for) = (profile.name, settings.profile.name);
        let (wanted, word) =
            if found.starts_with('3') { (Container::V3, "v3") } else { (Container::V2, "v2") };
        ensure!(
            settings.container == wanted,
            "interpreter {found} reads only {word} games; set `container` and `profile` in daventry.toml"
        );
        if found != made_for {
            game.warnings.push(Diagnostic::warning(format!(
                "the interpreter is {found}, but the game is made and checked for {made_for}; \
                 set `profile` in daventry.toml"
            )));
        }
        Ok(())
    }
}
