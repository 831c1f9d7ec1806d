//! The Tools menu. Each tool is what the command of its name does, run as a [`Job`].

mod import;
mod job;
mod output;
mod playing;
mod preview;
mod recording;

use std::collections::BTreeMap;
use std::time::Duration;

use daventry_debug::Replay;
use daventry_formats::Kind;
use daventry_host::OutputError;
use daventry_workspace::{Build, BuildError};
use eframe::egui::{Label, RichText, Ui};

use super::dialogs::Question;
use super::dock::Tab;
use super::session::Session;
use crate::look;
use crate::problems::{self, Problem, Script};
use import::Import;
use job::{Job, Progress};
pub use output::Output;
use output::OutputForm;
pub use recording::SaveRecording;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tool {
    Import(Kind),
    Check,
    Test,
    Record,
    Explore,
    Replay,
    Write(Output),
}

/// What a tool has to say when it is done.
#[derive(Default)]
struct Report {
    summary: String,
    problems: Vec<Problem>,
    replay: Option<Replay>,
}

#[derive(Default)]
pub struct Tools {
    jobs: BTreeMap<Tool, Job<Report>>,
    /// Of the last that ended, and whether it failed.
    summary: Option<(String, bool)>,
    /// Each tool's stay until it is run again.
    problems: BTreeMap<Tool, Vec<Problem>>,
    /// As they were last confirmed.
    forms: BTreeMap<Output, OutputForm>,
}

impl Tool {
    fn doing(self) -> &'static str {
        match self {
            Self::Test => "Testing",
            Self::Explore => "Exploring",
            Self::Replay => "Reading the script",
            Self::Import(_) | Self::Check | Self::Record | Self::Write(_) => "Writing",
        }
    }
}

impl Tools {
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.problems.values().flatten()
    }

    /// In the bar at the foot of the window.
    pub fn status(&self, ui: &mut Ui) {
        for (tool, job) in &self.jobs {
            ui.separator();
            if matches!(tool, Tool::Test | Tool::Explore) && ui.button("Stop").clicked() {
                job.progress.stop();
            }
            ui.add(Label::new(format!("{}… {}", tool.doing(), job.progress.text())).truncate());
            ui.ctx().request_repaint_after(Duration::from_millis(250));
        }
        if let Some((summary, has_failed)) = &self.summary {
            ui.separator();
            let colour = if *has_failed { look::ERROR } else { look::TEXT };
            ui.add(Label::new(RichText::new(summary).color(colour)).truncate());
        }
    }
}

/// The command's advice about `--force` is of no use here.
fn explain(error: &anyhow::Error) -> String {
    match (error.downcast_ref(), error.downcast_ref::<BuildError>()) {
        (Some(OutputError::InTheWay { path, why }), _) => {
            format!("{} {why}; choose another name, or tick \"Write over\"", path.display())
        }
        (_, Some(failure)) => {
            format!("stopped by {}", look::counted(failure.errors().count(), "error"))
        }
        _ => format!("{error:#}"),
    }
}

impl Session {
    pub(super) fn use_tool(&mut self, tool: Tool) -> Option<Question> {
        let started = match tool {
            Tool::Import(kind) => return Some(Question::form(Import::new(kind, &self.project))),
            Tool::Write(output) => {
                let last = self.tools.forms.get(&output).cloned();
                return Some(Question::form(
                    last.unwrap_or_else(|| OutputForm::new(output, &self.project)),
                ));
            }
            Tool::Check => {
                self.dock.open(Tab::Problems);
                Ok(())
            }
            Tool::Record => self.live.record(),
            Tool::Test => {
                let folder = self.project.origin.clone();
                self.start(tool, move |build, progress| playing::test(build, &folder, progress))
            }
            Tool::Explore => self.start(tool, playing::explore),
            Tool::Replay => Ok(()),
        };
        if let Err(problem) = started {
            self.tools.summary = Some((format!("That was not done: {problem}."), true));
        }
        None
    }

    pub(super) fn replay(&mut self, script: Script) {
        if let Err(problem) =
            self.start(Tool::Replay, move |build, _| playing::replay(build, &script))
        {
            self.tools.summary = Some((format!("Nothing is replayed: {problem}."), true));
        }
    }

    /// Saves first, so that the tool, the game and the command all see the same files.
    fn start(
        &mut self,
        tool: Tool,
        work: impl FnOnce(&Build, &Progress) -> anyhow::Result<Report> + Send + 'static,
    ) -> Result<(), String> {
        if self.tools.jobs.contains_key(&tool) {
            return Err("that tool is still at work".into());
        }
        if self.project.unsaved().next().is_some() && !self.save() {
            return Err("some files are not saved".into());
        }
        let build = self.project.build()?;
        if BuildError::check(build.diagnostics()).is_err() {
            self.dock.open(Tab::Problems);
            return Err("the game does not build".into());
        }
        let job = Job::start(&self.context, move |progress| work(&build, progress));
        self.tools.jobs.insert(tool, job);
        self.tools.problems.remove(&tool);
        self.tools.summary = None;
        Ok(())
    }

    /// Takes up the report of a tool that has ended.
    pub(super) fn follow_tools(&mut self) {
        let ended = self.tools.jobs.iter().find_map(|(tool, job)| Some((*tool, job.poll()?)));
        let Some((tool, result)) = ended else { return };
        let has_failed = result.is_err();
        let report = result.unwrap_or_else(|error| {
            let summary = format!("That was not done: {}.", explain(&error));
            let problems = match error.downcast::<BuildError>() {
                Ok(failure) => failure.problems.into_iter().map(Problem::from).collect(),
                Err(_) => {
                    self.project.notify(summary.clone());
                    Vec::new()
                }
            };
            Report { summary, problems, replay: None }
        });
        let mut found = report.problems;
        let known = self.project.diagnostics().unwrap_or_default();
        found.retain(|it| !known.contains(&it.diagnostic));
        if tool == Tool::Explore || found.iter().any(|it| it.kind != problems::Kind::Note) {
            self.dock.open(Tab::Problems);
        }
        self.tools.problems.insert(tool, found);
        self.tools.jobs.remove(&tool);
        self.tools.summary = Some((report.summary, has_failed)).filter(|it| !it.0.is_empty());
        report.replay.into_iter().for_each(|replay| self.live.replay(replay));
    }
}
