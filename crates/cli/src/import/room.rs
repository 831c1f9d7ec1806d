//! The logic that makes a room of an imported picture.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use daventry_formats::Kind;
use daventry_host::{Project, path_within};
use daventry_workspace::{ProjectKind, SHARED_NAMES, resource_files, room_logic};

pub struct Room {
    pub number: u8,
    pub logic: PathBuf,
    /// `None` if the project has the logic already.
    pub text: Option<String>,
}

impl Room {
    /// For the picture that is to be written at this path.
    pub fn of(picture: &Path) -> anyhow::Result<Self> {
        let misplaced = || {
            format!(
                "{} is not a picture of a project; with --room, name one such as pictures/002-garden",
                picture.display()
            )
        };
        let root = picture.parent().and_then(Path::parent).with_context(misplaced)?;
        let project = Project::at(&Path::new(".").join(root));
        let project =
            project.filter(|it| it.kind() == ProjectKind::Native).with_context(misplaced)?;
        let own = path_within(root, picture).with_context(misplaced)?;
        let own_id = resource_files([own.as_str()].into_iter()).into_keys().next();
        let number = own_id.with_context(misplaced)?.number;
        ensure!(number > 0, "logic 0 is no room; give the picture another number");
        let files = project.files()?.stamps();
        let resources = resource_files(files.keys().map(String::as_str));
        if let Some(logic) = resources.get(&Kind::Logic.id(number)) {
            return Ok(Self { number, logic: root.join(logic), text: None });
        }
        let other = resources.iter().find(|(id, _)| id.kind == Kind::Logic);
        let folder = other.and_then(|(_, path)| path.split('/').next()).unwrap_or("logics");
        let name = picture.with_extension("lgc");
        let has_names = files.keys().any(|path| path.eq_ignore_ascii_case(SHARED_NAMES));
        let logic = root.join(folder).join(name.file_name().unwrap_or_default());
        Ok(Self { number, logic, text: Some(room_logic(number, has_names)) })
    }
}
