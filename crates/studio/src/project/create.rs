//! New projects, and new resources in them.

use std::path::Path;

use daventry_formats::{Kind, ResourceId};
use daventry_host::{OutputError, Outputs, add_gitignore};
use daventry_loader::MemoryFiles;
use daventry_workspace::{SHARED_NAMES, room_logic};

use super::{Changes, OpenProject};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Addition {
    /// A logic and a picture with one number.
    Room,
    One(Kind),
}

impl Addition {
    pub fn name(self) -> &'static str {
        match self {
            Self::Room => "room",
            Self::One(kind) => kind.name(),
        }
    }

    fn ids(self, number: u8) -> Vec<ResourceId> {
        match self {
            Self::Room => vec![Kind::Picture.id(number), Kind::Logic.id(number)],
            Self::One(kind) => vec![kind.id(number)],
        }
    }
}

/// Nothing that is there already is written over.
pub fn make_project(folder: &Path, files: &MemoryFiles) -> Result<(), String> {
    let mut files = files.clone();
    add_gitignore(folder, &mut files);
    Outputs::default().write_project(folder, &files).map_err(|error| match error {
        OutputError::Protected { path, why } | OutputError::InTheWay { path, why } => {
            format!("{} {why}; choose another folder", path.display())
        }
        OutputError::Write(error) => error.to_string(),
    })
}

impl OpenProject {
    pub fn free_number(&self, addition: Addition) -> u8 {
        (1..=u8::MAX).find(|&number| self.clash(addition, number).is_none()).unwrap_or(0)
    }

    fn clash(&self, addition: Addition, number: u8) -> Option<ResourceId> {
        addition.ids(number).into_iter().find(|id| self.resources.contains_key(id))
    }

    /// Writes the files at once, and gives the resource to show.
    pub fn add(
        &mut self,
        addition: Addition,
        number: u8,
        name: &str,
    ) -> Result<ResourceId, String> {
        self.add_with(addition, number, name, &[])
    }

    /// `imported` are the files of the resource, or of a room's picture, each by its extension.
    pub fn add_with(
        &mut self,
        addition: Addition,
        number: u8,
        name: &str,
        imported: &[(&'static str, Vec<u8>)],
    ) -> Result<ResourceId, String> {
        self.refresh();
        if let Some(id) = self.clash(addition, number) {
            return Err(format!("there is a {id} already"));
        }
        let (ids, mut changes) = (addition.ids(number), Changes::default());
        for &id in &ids {
            let (extension, text) = self.first_text(addition, id);
            let is_imported = id == ids[0] && !imported.is_empty();
            for (extension, bytes) in
                if is_imported { imported.to_vec() } else { vec![(extension, text.into())] }
            {
                changes =
                    changes.create(&format!("{}.{extension}", self.stem_for(id, name)), bytes);
            }
        }
        self.apply(&format!("Add {} {number}", addition.name()), changes)?;
        Ok(ids[0])
    }

    /// The path of a new resource, without its extension.
    pub fn stem_for(&self, id: ResourceId, name: &str) -> String {
        let words = name.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
        let suffix: String = words.map(|word| format!("-{}", word.to_lowercase())).collect();
        format!("{}/{:03}{suffix}", self.folder_of(id.kind), id.number)
    }

    /// In the case that the project has it.
    fn folder_of(&self, kind: Kind) -> String {
        let other = self.resources.iter().find(|(id, _)| id.kind == kind);
        let folder = other.and_then(|(_, path)| path.split('/').next());
        folder.map_or_else(|| format!("{}s", kind.name()), Into::into)
    }

    fn first_text(&self, addition: Addition, id: ResourceId) -> (&'static str, String) {
        let has_names = self.files.contains_key(&self.spelling(SHARED_NAMES));
        let include = if has_names { "#include \"names.lgh\"\n\n" } else { "" };
        match id.kind {
            Kind::Logic if addition == Addition::Room => ("lgc", room_logic(id.number, has_names)),
            Kind::Logic => ("lgc", format!("{include}return();\n")),
            Kind::Picture => (
                "pic",
                "# `fill` floods only white. A `solid` shape covers whatever is beneath.\n".into(),
            ),
            Kind::View => ("view", format!("loop\n  cel\n{}", "    ........\n".repeat(16))),
            Kind::Sound => ("snd", "voice 1\n  C5 15\n".into()),
        }
    }
}
