//! What the logics mean as they are now, unsaved edits included.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use daventry_analysis::{Analysis, Site};
use daventry_inspect::atlas::{MappedRoom, room_map};
use daventry_loader::Game;
use daventry_logic::Place;
use daventry_workspace::Build;

use crate::look;
use crate::project::{OpenProject, Version};

pub struct Survey {
    pub build: Build,
    pub game: Game,
    pub analysis: Analysis,
    map: OnceCell<BTreeMap<u8, MappedRoom>>,
}

impl Survey {
    pub fn of(project: &mut OpenProject) -> Result<Self, String> {
        let build = project.build()?;
        let game = build.link().and_then(|mut linked| linked.load());
        let game = game.map_err(|error| look::first_error(&error))?;
        Ok(Self { analysis: Analysis::of(&game), build, game, map: OnceCell::new() })
    }

    pub fn map(&self) -> &BTreeMap<u8, MappedRoom> {
        self.map.get_or_init(|| room_map(&self.game))
    }

    /// Where the command or the test at an offset was written.
    pub fn place(&self, logic: u8, offset: u16) -> Option<Place> {
        self.build.source_map(logic)?.place(offset.into())
    }

    pub fn place_of(&self, site: Site) -> Option<Place> {
        self.place(site.logic, self.analysis[site].offset)
    }
}

/// Keeps the survey of the last text that had no errors.
#[derive(Default)]
pub struct Surveyor {
    version: Option<Version>,
    pub survey: Option<Survey>,
    /// The first error of the present text.
    pub error: Option<String>,
}

impl Surveyor {
    /// Says whether anything has changed.
    pub fn follow(&mut self, project: &mut OpenProject) -> bool {
        let version = Some(project.last_change());
        if std::mem::replace(&mut self.version, version) == version {
            return false;
        }
        self.error = Survey::of(project).map(|survey| self.survey = Some(survey)).err();
        true
    }
}
