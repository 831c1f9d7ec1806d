use std::path::PathBuf;

use daventry_formats::CodePage;
use daventry_host::Format;
use daventry_tasks::LARGEST_PO_FILE;
use daventry_workspace::translate::{export, translate};

use super::report::{Destination, or_show, show};
use crate::game::GameArgs;
use crate::session::read_limited;
use crate::{Status, output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write a game's messages, items and words as a gettext PO file
    Export(ExportArgs),
    /// Build a game with the text of a PO file
    Build(BuildArgs),
}

#[derive(clap::Args)]
pub struct ExportArgs {
    #[command(flatten)]
    game: GameArgs,
    /// The file to write
    #[arg(short, long, value_name = "FILE.po")]
    output: PathBuf,
    /// Write over files that are in the way
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
pub struct BuildArgs {
    #[command(flatten)]
    game: GameArgs,
    /// The translation
    #[arg(value_name = "FILE.po")]
    po: PathBuf,
    #[command(flatten)]
    to: Destination,
    /// Such as 437, 850 or 1251 [default: one that has all the letters]
    #[arg(long, value_name = "NUMBER")]
    code_page: Option<CodePage>,
}

pub fn run(command: &Command) -> anyhow::Result<Status> {
    match command {
        Command::Export(args) => run_export(args),
        Command::Build(args) => run_build(args),
    }
}

fn run_export(args: &ExportArgs) -> anyhow::Result<Status> {
    let name = args.output.display();
    let exported = export(&args.game.open()?);
    let outputs = args.game.outputs("translate", args.force);
    outputs.write(&[(&args.output, Format::Commented, exported.text.as_bytes())])?;
    show(&exported.problems);
    if args.output.is_file() {
        output::print(format!("wrote {} texts to {name}", exported.entries))?;
    }
    Ok(if exported.problems.is_empty() { Status::Done } else { Status::Failed })
}

fn run_build(args: &BuildArgs) -> anyhow::Result<Status> {
    let (name, po) = (args.po.display().to_string(), read_limited(&args.po, LARGEST_PO_FILE)?);
    let game = args.game.open()?;
    let mut done = or_show(translate(&game, &name, &po, args.code_page))?;
    let lost = game.problems();
    done.game.warnings.retain(|warning| !lost.contains(&warning.summary()));
    let page = done.game.settings.code_page.number();
    let outputs = args.game.outputs("translate", args.to.force).reading_files([&args.po]);
    super::build::write(done.game, None, &outputs, &args.to.output)?;
    output::print(format!(
        "translated {} of {} texts, in code page {page}",
        done.used, done.entries
    ))?;
    Ok(Status::lacking(&lost))
}
