use std::path::{Path, PathBuf};

use daventry_host::Outputs;
use daventry_loader::{Game, Platform, Profile};
use daventry_player::Script;
use daventry_workspace::Build;

/// Overrides what a game's files say about the interpreter that it needs.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct EditionArgs {
    /// Behave as this version of Sierra's interpreter, such as 2.936
    #[arg(long, value_name = "VERSION")]
    profile: Option<Profile>,
    /// The machine that the game is for: pc, amiga, atari-st, mac, iigs, coco3 or apple2
    #[arg(long, value_name = "NAME", conflicts_with = "profile")]
    platform: Option<Platform>,
}

impl EditionArgs {
    pub fn is_given(&self) -> bool {
        self.profile.is_some() || self.platform.is_some()
    }

    pub fn open(&self, path: &Path) -> anyhow::Result<Game> {
        Ok(self.open_with_sources(path)?.0)
    }

    /// With the build that the game came from, if it is a project.
    pub fn open_with_sources(&self, path: &Path) -> anyhow::Result<(Game, Option<Build>)> {
        self.open_to_play(path, crate::output::warn)
    }

    /// `warn` is told if a project's sources do not build, so that its volumes are opened.
    pub fn open_to_play(
        &self,
        path: &Path,
        warn: impl FnOnce(String),
    ) -> anyhow::Result<(Game, Option<Build>)> {
        let (mut game, build) = daventry_host::open_to_play(path, self.profile, warn)?;
        game.set_platform(self.platform.unwrap_or(game.profile.platform));
        Ok((game, build))
    }

    /// Gives a game the profile that a script names, unless the arguments name one.
    pub fn follow(&self, script: &Script, game: &mut Game) {
        if let Some(profile) = script.profile().filter(|_| !self.is_given()) {
            game.set_profile(profile);
        }
    }
}

/// The arguments of every command that takes a game.
#[derive(clap::Args)]
pub struct GameArgs {
    /// A game's folder, any file inside it, a zip, a disk image or a project
    #[arg(value_name = "GAME")]
    pub path: PathBuf,
    #[command(flatten)]
    pub edition: EditionArgs,
}

impl GameArgs {
    pub fn open(&self) -> anyhow::Result<Game> {
        self.edition.open(&self.path)
    }

    /// For a command that reads this game.
    pub fn outputs(&self, command: &'static str, force: bool) -> Outputs {
        Outputs::new(command, force).reading_game(&self.path)
    }
}
