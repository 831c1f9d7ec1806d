//! Writing a game's files.

use std::path::Path;

use anyhow::ensure;
use daventry_formats::Kind;
use daventry_host::Outputs;
use daventry_workspace::{Diagnostic, Unlinked};

use crate::Interpreter;

pub struct Written {
    pub resources: usize,
    pub warnings: Vec<Diagnostic>,
}

/// With an interpreter, the folder is a release for DOS.
pub fn write_game(
    game: Unlinked,
    interpreter: Option<&Interpreter>,
    outputs: &Outputs,
    folder: &Path,
) -> anyhow::Result<Written> {
    let can_start = game.resources.contains_key(&Kind::Logic.id(0));
    ensure!(can_start, "there is no logic 0, so the game could not start; nothing was written");
    let (resources, settings) = (game.resources.len(), game.settings.clone());
    let mut built = game.link()?;
    if let Some(interpreter) = interpreter {
        interpreter.add_to(&mut built, &settings)?;
    }
    outputs.write_game(folder, &built.files)?;
    Ok(Written { resources, warnings: built.warnings })
}
