//! What the authoring commands share.

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use daventry_formats::counted;
use daventry_host::Project;
use daventry_workspace::{BuildError, Diagnostic};

use crate::output;

/// Where a command writes a folder of files.
#[derive(clap::Args)]
pub struct Destination {
    /// The folder to write
    #[arg(short, long = "output", value_name = "DIR")]
    pub output: PathBuf,
    /// Write over files that are in the way
    #[arg(long)]
    pub force: bool,
}

pub fn find_project(path: &Path) -> anyhow::Result<Project> {
    fs::metadata(path).with_context(|| format!("cannot open {}", path.display()))?;
    Project::around(path).with_context(|| {
        let hint = match daventry_host::open(path, None) {
            Ok(_) => "`daventry unpack` makes one from a game",
            Err(_) => "`daventry new` starts one",
        };
        format!("{} is not a project, for it has no daventry.toml; {hint}", path.display())
    })
}

pub fn show(problems: &[Diagnostic]) {
    let colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    for problem in problems {
        if problem.place.is_some() {
            _ = io::stderr().write_all((problem.render(colour) + "\n\n").as_bytes());
        } else if problem.is_error() {
            output::error(&problem.message);
        } else {
            output::warn(&problem.message);
        }
    }
}

/// Shows the errors of a failed build last, where they are seen.
pub fn or_show<T>(result: Result<T, BuildError>) -> anyhow::Result<T> {
    result.or_else(|mut failure| {
        failure.problems.sort_by_key(Diagnostic::is_error);
        show(&failure.problems);
        bail!("stopped by {}; nothing was written", counted(failure.errors().count(), "error"))
    })
}

/// Whether `file` is `path`, or lies below it.
pub fn is_within(file: &Path, path: &Path) -> bool {
    matches!((fs::canonicalize(file), fs::canonicalize(path)), (Ok(a), Ok(b)) if a.starts_with(&b))
}
