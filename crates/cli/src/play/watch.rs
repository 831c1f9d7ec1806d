//! `play --watch`: the game follows its project's files.

use std::path::Path;

use anyhow::Context;
use daventry_debug::{Program, swap};
use daventry_host::{Project, Watcher};
use daventry_player::Session;
use daventry_workspace::Diagnostic;

use crate::output;

pub(super) struct Watch {
    watcher: Watcher<Program>,
    /// Why the newest files do not build.
    problem: Option<String>,
}

impl Watch {
    pub(super) fn new(path: &Path) -> anyhow::Result<Self> {
        let project = Project::around(path).with_context(|| {
            format!(
                "{} is no project, so it cannot be watched; `daventry unpack` makes one",
                path.display()
            )
        })?;
        Ok(Self { watcher: Watcher::new(project, Program::load)?, problem: None })
    }

    pub(super) fn follow(&mut self, session: &mut Session) -> Option<&str> {
        match self.watcher.poll() {
            Some(Ok(build)) => {
                session.rebuilt(swap(session.machine(), &build));
                self.problem = None;
            }
            Some(Err(error)) => {
                output::error(&error);
                self.problem =
                    Some(error.errors().map(Diagnostic::summary).collect::<Vec<_>>().join("\n"));
            }
            None => {}
        }
        self.problem.as_deref()
    }
}
