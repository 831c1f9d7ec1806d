//! The commands that look inside a game.

mod atlas;
mod depth;
mod export;
mod words;

use anyhow::Context;
use daventry_formats::CodePage;
use daventry_graphics::Palette;
use daventry_loader::Game;
use daventry_workspace::Build;

use crate::Status;
use crate::game::GameArgs;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show the vocabulary, what tests it, and how a sentence is parsed
    ///
    /// GAME may also be a lone WORDS.TOK.
    Words(words::Args),
    /// Write pictures, views, sounds and text as files that other programs open
    Export(export::Args),
    /// Show a room's visual and priority screens, and what they mean for a sprite
    Depth(depth::Args),
    /// Write the whole game as one page to browse: map, puzzle chart, points, rooms, items and code
    Atlas(atlas::Args),
}

pub fn run(command: Command) -> anyhow::Result<Status> {
    match command {
        Command::Words(args) => words::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Depth(args) => depth::run(&args),
        Command::Atlas(args) => atlas::run(&args),
    }
}

/// A game whose text will be shown.
#[derive(clap::Args)]
struct TextArgs {
    #[command(flatten)]
    game: GameArgs,
    /// Read the game's text in this code page, such as 437 or 866, instead of detecting it
    #[arg(long, value_name = "NUMBER")]
    code_page: Option<CodePage>,
}

impl TextArgs {
    fn open(&self) -> anyhow::Result<Game> {
        Ok(self.open_with_sources()?.0)
    }

    fn open_with_sources(&self) -> anyhow::Result<(Game, Option<Build>)> {
        let (mut game, build) = self.game.edition.open_with_sources(&self.game.path)?;
        game.code_page = self.code_page.unwrap_or(game.code_page);
        Ok((game, build))
    }
}

fn palette(game: &Game, number: Option<u8>) -> anyhow::Result<Palette> {
    let Some(number) = number else { return Ok(Palette::default()) };
    let colours =
        game.palette(number).with_context(|| format!("the game has no usable PAL.{number}"))?;
    Ok(Palette::with_vga_colours(&colours))
}
