use std::path::PathBuf;

use anyhow::ensure;
use daventry_formats::counted;
use daventry_host::Outputs;
use daventry_testing::{FOLDER, TestRunner, find_tests, is_script};

use super::report::{find_project, is_within, or_show, show};
use crate::{Status, output};

#[derive(clap::Args)]
pub struct Args {
    /// A project, or a folder or script among its tests
    #[arg(value_name = "PATH", default_value = ".")]
    path: PathBuf,
    /// Fail wherever Sierra's interpreter would stop. This is the default
    #[arg(long, overrides_with = "lenient")]
    strict: bool,
    /// Warn and go on where Sierra's interpreter would stop, as in play
    #[arg(long)]
    lenient: bool,
    /// Write over files that are in the way
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let project = find_project(&args.path)?;
    let folder = project.folder().join(FOLDER);
    let folder = folder.strip_prefix(".").unwrap_or(&folder);
    let is_chosen = is_within(&args.path, folder) || is_script(&args.path);
    let start = if is_chosen { &args.path } else { folder };
    let scripts = find_tests(start);
    ensure!(!scripts.is_empty(), "there is no .play script in {}", start.display());

    let build = or_show(project.build())?;
    let outputs = Outputs::new("test", args.force).reading_game(project.folder());
    let mut runner = or_show(TestRunner::new(&build, outputs))?.with_strictness(!args.lenient);
    show(runner.build_warnings());
    let mut failed = 0;
    for path in &scripts {
        let result = or_show(runner.run(path))?;
        result.warnings.iter().for_each(output::warn);
        match result.failure {
            None => output::print(format!("ok    {}", path.display()))?,
            Some(failure) => {
                failed += 1;
                let report = failure.to_string().replace('\n', "\n  ");
                output::print(format!("FAIL  {}\n  {report}", path.display()))?;
            }
        }
    }
    ensure!(failed == 0, "{failed} of {} failed", counted(scripts.len(), "test"));
    output::print(format!("{} passed", counted(scripts.len(), "test")))?;
    Ok(Status::Done)
}
