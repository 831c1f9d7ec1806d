//! Starting a game, for `play` and `run` alike.

use std::path::{Path, PathBuf};

use anyhow::Context;
use daventry_host::EarlierSave;
use daventry_loader::{BuildMatch, Game};
use daventry_player::{LARGEST_SAVE, Player, Script};
use daventry_testing::{LARGEST_SCRIPT, ProjectScripts};
use daventry_workspace::Build;

#[derive(clap::Args, Default)]
pub struct SessionArgs {
    /// Start chance from this number. A restored game keeps its own
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Go on from this save, ours or the DOS interpreter's
    #[arg(long, value_name = "FILE")]
    pub restore: Option<PathBuf>,
    /// Stop wherever Sierra's interpreter would have, instead of warning and going on
    #[arg(long)]
    strict: bool,
}

impl SessionArgs {
    pub fn says_where_to_start(&self) -> bool {
        self.seed.is_some() || self.restore.is_some()
    }

    /// `seed` is used unless the arguments name one.
    pub fn start(
        &self,
        game: Game,
        seed: u32,
        warnings: &mut Vec<String>,
    ) -> anyhow::Result<Player> {
        warnings.extend(game.problems());
        let mut player = Player::new(game, self.seed.unwrap_or(seed)).with_strictness(self.strict);
        if let Some(path) = &self.restore {
            let restored = player.restore(&read_limited(path, LARGEST_SAVE)?);
            if restored.with_context(|| format!("cannot restore {}", path.display()))?
                == BuildMatch::OtherBuild
            {
                warnings
                    .push(format!("{} was saved from another build of this game", path.display()));
            }
        }
        Ok(player)
    }
}

pub fn compare_save(player: &Player, earlier: &[u8]) -> EarlierSave {
    match player.is_behind(earlier) {
        Some(true) => EarlierSave::Ahead,
        Some(false) => EarlierSave::Behind,
        None => EarlierSave::Unrelated,
    }
}

/// With the names and states of the project that the game was built from, if it was.
pub fn read_script(path: &Path, sources: Option<&Build>) -> anyhow::Result<Script> {
    let file = read_limited(path, LARGEST_SCRIPT)?;
    let script = match sources {
        Some(build) => Script::parse_in(&file, &ProjectScripts::new(build)),
        None => Script::parse(&file),
    };
    script.with_context(|| path.display().to_string())
}

pub fn read_limited(path: &Path, limit: usize) -> anyhow::Result<Vec<u8>> {
    daventry_host::read_limited(path, limit)
        .with_context(|| format!("cannot read {}", path.display()))
}
