use std::path::{Path, PathBuf};

use daventry_formats::container::Container;
use daventry_formats::counted;
use daventry_host::Outputs;
use daventry_tasks::{Interpreter, write_game};
use daventry_workspace::{BuildError, Unlinked};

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
    /// Copy Sierra's interpreter from this folder, to make a release for DOS
    #[arg(long, value_name = "DIR")]
    interpreter: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let project = find_project(&args.path)?;
    let mut compiled = or_show(project.build().and_then(|build| build.unlinked()))?;
    if let Some(name) = &args.container {
        compiled.settings.container = if name == "v3" { Container::V3 } else { Container::V2 };
    }
    let outputs = Outputs::new("build", args.to.force).reading_game(project.folder());
    let interpreter = args.interpreter.as_deref().map(Interpreter::read).transpose()?;
    write(compiled, interpreter.as_ref(), &outputs, &args.to.output)
}

pub fn write(
    compiled: Unlinked,
    interpreter: Option<&Interpreter>,
    outputs: &Outputs,
    folder: &Path,
) -> anyhow::Result<Status> {
    let written = write_game(compiled, interpreter, outputs, folder)
        .or_else(|error| or_show(Err(error.downcast::<BuildError>()?)))?;
    show(&written.warnings);
    let count = counted(written.resources, "resource");
    output::print(format!("built {count} into {}", folder.display()))?;
    Ok(Status::Done)
}
