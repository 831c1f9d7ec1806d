use std::path::PathBuf;

use daventry_player::Assist;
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
    /// Switch these assists off for all who play the page, such as hints,xray,rewind
    #[arg(long, value_name = "ASSISTS", value_delimiter = ',')]
    without: Vec<Assist>,
    /// Switch off every assist but autosave
    #[arg(long, conflicts_with = "without")]
    plain: bool,
    /// Write over files that are in the way
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let page =
        daventry_tasks::publish(&args.game.outputs("web", args.force), &args.output, || {
            let mut files = GameFiles::open(&args.game.path, Some(args.game.open()?.profile))?;
            files.forbidden =
                if args.plain { Assist::of_play().collect() } else { args.without.clone() };
            Ok(files)
        })?;
    let size = page.bytes.div_ceil(1000);
    output::print(format_args!("wrote {} ({size} KB)", args.output.display()))?;
    Ok(Status::lacking(&page.problems))
}
