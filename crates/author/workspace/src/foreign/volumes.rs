//! The game that a tool has built into its project's own folder.

use std::io::{self, Read};

use daventry_loader::{Files, Game, LoadError, load};
use daventry_logic::Diagnostic;

use super::Tool;
use crate::files::ProjectFiles;

/// With what the `.wag` file says of it.
pub(super) fn read(
    files: &ProjectFiles,
    name: &str,
    tool: &Tool,
) -> Result<Option<Game>, Diagnostic> {
    let wag = tool.wag();
    let mut game = match load(&mut OwnFolder(files), name, wag.and_then(|wag| wag.profile)) {
        // agikit builds into a folder below, so no game here is its own.
        _ if matches!(tool, Tool::Agikit) => return Ok(None),
        Ok(game) => game,
        Err(LoadError::NoGame | LoadError::Foreign(_)) => return Ok(None),
        // Sierra's volumes are only made from the other files, and may be half made.
        Err(_) if matches!(tool, Tool::Sierra) => return Ok(None),
        Err(error) => return Err(Diagnostic::error(error)),
    };
    if let Some(wag) = wag {
        game.code_page = wag.code_page.unwrap_or(game.code_page);
        game.title = wag.title().map_or(game.title, String::from);
    }
    Ok(Some(game))
}

/// Without the folders below, which often hold backups of the game.
struct OwnFolder<'a>(&'a ProjectFiles);

impl Files for OwnFolder<'_> {
    fn names(&self) -> Vec<String> {
        self.0.paths().filter(|path| !path.contains('/')).map(String::from).collect()
    }

    fn open(&mut self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(self.0.bytes(name).map_err(|problem| io::Error::other(problem.summary()))?))
    }
}
