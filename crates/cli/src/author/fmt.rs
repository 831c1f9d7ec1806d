use std::path::{Path, PathBuf};

use daventry_formats::counted;
use daventry_host::Project;
use daventry_loader::LARGEST_FILE;
use daventry_workspace::Formatting;

use super::report::{find_project, is_within, or_show, show};
use crate::session::read_limited;
use crate::{Status, output};

#[derive(clap::Args)]
pub struct Args {
    /// A project, a folder inside one, or a logic
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Change nothing, and fail if anything would change
    #[arg(long)]
    check: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let (mut changed, mut is_sound) = (0, true);
    for path in &args.paths {
        let formatting = format(path)?;
        for (file, text) in &formatting.changes {
            if !args.check {
                daventry_host::write_file(file.as_ref(), text)?;
            }
            output::print(file)?;
        }
        show(&formatting.problems);
        changed += formatting.changes.len();
        is_sound &= formatting.problems.is_empty();
    }
    if args.check && changed > 0 {
        anyhow::bail!("`daventry fmt` would change {}", counted(changed, "file"));
    }
    Ok(if is_sound { Status::Done } else { Status::Failed })
}

fn format(path: &Path) -> anyhow::Result<Formatting> {
    if path.is_file()
        && Project::around(path).is_none()
        && let Some(name) = path.to_str()
        && let Some(alone) = Formatting::of_file(name, &read_limited(path, LARGEST_FILE)?)
    {
        return Ok(alone);
    }
    or_show(or_show(find_project(path)?.workspace())?.format(|file| is_within(file.as_ref(), path)))
}
