use std::path::{Path, PathBuf};

use anyhow::ensure;
use daventry_formats::container::Container;
use daventry_formats::{Kind, counted};
use daventry_host::Outputs;
use daventry_workspace::Unlinked;

use super::report::{Destination, find_project, or_show, show};
use crate::{Status, output};

#[derive(clap::Args)]
pub struct Args {
    /// A project's folder, or any file inside it
    #[arg(value_name = "PROJECT", default_value = ".")]
    path: PathBuf,
    #[command(flatten)]
    to: Destination,
    /// Store the game this way, whatever the project says
    #[arg(long, value_parser = ["v2", "v3"])]
    container: Option<String>,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let project = find_project(&args.path)?;
    let mut compiled = or_show(project.build().and_then(|build| build.unlinked()))?;
    if let Some(name) = &args.container {
        compiled.settings.container = if name == "v3" { Container::V3 } else { Container::V2 };
    }
    let outputs = Outputs::new("build", args.to.force).reading_game(project.folder());
    write(compiled, &outputs, &args.to.output)
}

pub fn write(compiled: Unlinked, outputs: &Outputs, folder: &Path) -> anyhow::Result<Status> {
    let can_start = compiled.resources.contains_key(&Kind::Logic.id(0));
    ensure!(can_start, "there is no logic 0, so the game could not start; nothing was written");
    let count = counted(compiled.resources.len(), "resource");
    let built = or_show(compiled.link())?;
    show(&built.warnings);
    outputs.write_game(folder, &built.files)?;
    output::print(format!("built {count} into {}", folder.display()))?;
    Ok(Status::Done)
}
