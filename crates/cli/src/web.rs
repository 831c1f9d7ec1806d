use std::path::PathBuf;

use daventry_publish::GameFiles;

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
    let page =
        daventry_tasks::publish(&args.game.outputs("web", args.force), &args.output, || {
            Ok(GameFiles::open(&args.game.path, Some(args.game.open()?.profile))?)
        })?;
    let size = page.bytes.div_ceil(1000);
    output::print(format_args!("wrote {} ({size} KB)", args.output.display()))?;
    Ok(Status::lacking(&page.problems))
}
