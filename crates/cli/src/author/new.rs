use std::fs;
use std::path::PathBuf;

use daventry_host::{Outputs, add_gitignore};
use daventry_workspace::new_project;

use crate::{Status, output};

const SETTINGS: &str = "daventry.toml";

#[derive(clap::Args)]
pub struct Args {
    /// The folder for the project
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The game's title [default: the folder's name]
    #[arg(long)]
    title: Option<String>,
    /// Write over files that are in the way
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let whole = std::path::absolute(&args.folder)?;
    let name = whole.file_name().unwrap_or_default().to_string_lossy();
    let mut files = new_project(args.title.as_deref().unwrap_or(&name));
    add_gitignore(&args.folder, &mut files);
    // Each run draws another id, which alone must not keep the command from being run twice.
    if let Ok(earlier) = fs::read(args.folder.join(SETTINGS))
        && files.get(SETTINGS).is_some_and(|ours| without_id(ours).eq(without_id(&earlier)))
    {
        files.insert(SETTINGS.into(), earlier);
    }
    Outputs::new("new", args.force).write_project(&args.folder, &files)?;
    output::print(format!(
        "made a project in {}; in that folder,\n  \
         daventry play .          plays it\n  \
         daventry test            runs its tests\n  \
         daventry build -o build  writes its game files",
        args.folder.display()
    ))?;
    Ok(Status::Done)
}

fn without_id(settings: &[u8]) -> impl Iterator<Item = &[u8]> {
    settings.split(|&byte| byte == b'\n').filter(|line| !line.starts_with(b"id = "))
}
