//! Writing a game as a page.

use std::path::Path;

use daventry_host::{Format, Outputs, has_extension};
use daventry_publish::{GameFiles, WebPlayer};

pub struct Published {
    pub bytes: usize,
    /// The damage that loading came across.
    pub problems: Vec<String>,
}

/// A path that ends in `.zip` gets the zip that itch.io takes. The game is opened only if the path is free.
pub fn publish(
    outputs: &Outputs,
    path: &Path,
    open: impl FnOnce() -> anyhow::Result<GameFiles>,
) -> anyhow::Result<Published> {
    let is_zip = has_extension(path, "zip");
    let format = if is_zip { Format::Zip } else { Format::Html };
    outputs.check(&[(path, format)])?;
    let (game, player) = (open()?, WebPlayer::find()?);
    let file = if is_zip { game.itch_zip(&player) } else { game.page(&player).into() };
    outputs.write(&[(path, format, &file)])?;
    Ok(Published { bytes: file.len(), problems: game.problems })
}
