use daventry_formats::counted;
use daventry_host::Project;
use daventry_workspace::{Diagnostic, unpack};

use super::report::{Destination, or_show, show};
use crate::game::GameArgs;
use crate::{Status, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    to: Destination,
}

pub fn run(Args { game, to }: &Args) -> anyhow::Result<Status> {
    let project = Project::named_by(&game.path).map(|project| project.workspace());
    let unpacked = match or_show(project.transpose())?.and_then(|mut it| it.convert()) {
        Some(converted) => or_show(converted)?,
        None => unpack(&game.open()?),
    };
    game.outputs("unpack", to.force).write_project(&to.output, &unpacked.files)?;
    show(&unpacked.problems);
    let count = counted(unpacked.files.len(), "file");
    output::print(format!("wrote {count} to {}", to.output.display()))?;
    Ok(if unpacked.problems.iter().any(Diagnostic::is_error) {
        Status::Failed
    } else {
        Status::Done
    })
}
