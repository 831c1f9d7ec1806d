use std::path::PathBuf;

use daventry_host::Format;
use daventry_publish::{GameFiles, WebPlayer};

use crate::game::GameArgs;
use crate::{Status, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The page to write. A name that ends in .zip gives the zip that itch.io takes
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    /// Write over files that are in the way
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let is_zip = args.output.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"));
    let format = if is_zip { Format::Zip } else { Format::Html };
    let outputs = args.game.outputs("web", args.force);
    outputs.check(&[(&args.output, format)])?;
    let edition = GameFiles::open(&args.game.path, Some(args.game.open()?.profile))?;
    let player = WebPlayer::find()?;
    let file = if is_zip { edition.itch_zip(&player) } else { edition.page(&player).into() };
    outputs.write(&[(&args.output, format, &file)])?;
    let size = file.len().div_ceil(1000);
    output::print(format_args!("wrote {} ({size} KB)", args.output.display()))?;
    Ok(Status::lacking(&edition.problems))
}
