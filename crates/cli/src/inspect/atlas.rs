use std::path::PathBuf;

use daventry_host::Format;
use daventry_inspect::atlas::Atlas;

use super::TextArgs;
use crate::{Status, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: TextArgs,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    /// Write over files that are in the way
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let outputs = args.game.game.outputs("atlas", args.force);
    outputs.check(&[(&args.output, Format::Html)])?;
    let atlas = Atlas::of(&args.game.open()?);
    outputs.write(&[(&args.output, Format::Html, atlas.html.as_bytes())])?;
    let status = Status::lacking(&atlas.problems);
    output::print(format_args!("wrote {}", args.output.display()))?;
    Ok(status)
}
