//! Small likenesses of pictures and views, with their unsaved edits.

use std::collections::BTreeMap;

use daventry_formats::{Kind, ResourceId};
use daventry_loader::Game;

use crate::look::{Pixels, Texture};
use crate::page::Cached;
use crate::picture::screens_of;
use crate::project::{OpenProject, Version, has_extension};

#[derive(Default)]
pub struct Thumbnails(BTreeMap<ResourceId, Cached<(Version, bool), Texture>>);

impl Thumbnails {
    /// Empty for a resource that has no looks, or that cannot be read.
    pub fn get(
        &mut self,
        id: ResourceId,
        project: &OpenProject,
        game: Option<&Game>,
    ) -> Option<&mut Texture> {
        let path = project.resources.get(&id)?;
        let make = || Texture::of(pixels(id, path, project, game).unwrap_or_default());
        Some(self.0.entry(id).or_default().get((project.version(path), game.is_some()), make))
    }
}

fn pixels(
    id: ResourceId,
    path: &str,
    project: &OpenProject,
    game: Option<&Game>,
) -> Option<Pixels> {
    match id.kind {
        Kind::Picture => Some(Pixels::of_screen(&screens_of(id.number, project, game)?.visual)),
        Kind::View if has_extension(path, "view") => {
            let view = project.view(path, &project.source(path)).ok()?;
            view.loops.iter().find_map(|each| each.cels.first()).map(Pixels::of_cel)
        }
        Kind::View | Kind::Logic | Kind::Sound => None,
    }
}
