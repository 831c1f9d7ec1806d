//! The tools that write the game out: build, translate and publish.

use std::path::{Path, PathBuf};

use anyhow::Context;
use daventry_host::{Format, Outputs, read_limited};
use daventry_player::Assist;
use daventry_publish::GameFiles;
use daventry_tasks::{Interpreter, LARGEST_PO_FILE, Written, publish, write_game};
use daventry_workspace::translate::{export, translate};
use daventry_workspace::{Build, Diagnostic};
use eframe::egui::Ui;

use super::{Report, Tool};
use crate::app::chooser::Wanted;
use crate::app::dialogs::{Form, folder_name};
use crate::app::path_box::PathBox;
use crate::app::session::Session;
use crate::look::counted;
use crate::page::PageContext;
use crate::problems::Problem;
use crate::project::OpenProject;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Output {
    Game,
    DosRelease,
    Texts,
    Translation,
    Page,
}

#[derive(Clone)]
pub struct OutputForm {
    output: Output,
    from: Option<PathBox>,
    to: PathBox,
    force: bool,
    is_plain: bool,
}

impl Output {
    /// Its heading, its button, and what comes of it.
    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Game => ("Build the game", "Build", "Any AGI interpreter plays these files."),
            Self::DosRelease => (
                "Put together a release for DOS",
                "Build",
                "Sierra's interpreter is copied beside the game, from a folder that has it. Whether you may pass it on is yours to find out.",
            ),
            Self::Texts => (
                "Export the text for translating",
                "Export",
                "A gettext PO file has the messages, the items and the words, for an editor such as Poedit.",
            ),
            Self::Translation => {
                ("Build a translation", "Build", "The game is built with the text of a PO file.")
            }
            Self::Page => (
                "Publish for the web",
                "Publish",
                "One page holds the game and its player. A name that ends in .zip gives the zip that itch.io takes.",
            ),
        }
    }
}

impl OutputForm {
    pub fn new(output: Output, project: &OpenProject) -> Self {
        let (root, name) = (&project.origin, folder_name(&project.title).unwrap_or("game".into()));
        let in_build = |label, file: &str| PathBox::to_make(label, &root.join("build").join(file));
        let (from, to) = match output {
            Output::Game => (None, in_build("Folder to write", &name)),
            Output::DosRelease => (
                Some(PathBox::to_read("Folder of the interpreter", Wanted::Folder, root)),
                in_build("Folder to write", "dos"),
            ),
            Output::Texts => {
                (None, PathBox::to_make("File to write", &root.join(format!("{name}.po"))))
            }
            Output::Translation => (
                Some(PathBox::to_read("PO file", Wanted::Files(&["po"]), root)),
                in_build("Folder to write", &format!("{name}-translated")),
            ),
            Output::Page => (None, in_build("File to write", &format!("{name}.html"))),
        };
        Self { output, from, to, force: false, is_plain: false }
    }
}

impl Form for OutputForm {
    fn words(&self) -> (String, &'static str) {
        (self.output.words().0.into(), self.output.words().1)
    }

    fn fields(&mut self, ui: &mut Ui, is_new: bool, _: &mut PageContext<'_>) -> bool {
        ui.weak(self.output.words().2);
        let is_entered = self.from.as_mut().is_some_and(|from| from.ui(ui, is_new));
        let is_entered = self.to.ui(ui, is_new && self.from.is_none()) || is_entered;
        if self.output == Output::Page {
            ui.checkbox(
                &mut self.is_plain,
                "Switch off hints, rewinding and every other assist but autosave",
            );
        }
        ui.checkbox(&mut self.force, "Write over files that are in the way");
        is_entered
    }

    fn confirm(&mut self, session: &mut Session) -> Result<(), String> {
        let root = session.project.origin.clone();
        let from = self.from.as_ref().map(PathBox::required).transpose()?.map(|it| root.join(it));
        let to = root.join(self.to.required()?);
        let task = Task {
            output: self.output,
            from: from.unwrap_or_default(),
            to,
            root,
            force: self.force,
            is_plain: self.is_plain,
        };
        session.start(Tool::Write(self.output), move |build, _| task.run(build))?;
        session.tools.forms.insert(self.output, Self { force: false, ..self.clone() });
        Ok(())
    }
}

struct Task {
    output: Output,
    root: PathBuf,
    from: PathBuf,
    to: PathBuf,
    force: bool,
    is_plain: bool,
}

impl Task {
    /// Under the command's name, so that each may replace what the other wrote.
    fn outputs(&self, command: &'static str) -> Outputs {
        Outputs::new(command, self.force).reading_game(&self.root)
    }

    fn run(&self, build: &Build) -> anyhow::Result<Report> {
        let (Self { from, to, .. }, shown) = (self, self.to.display());
        let (summary, warnings) = match self.output {
            Output::Game | Output::DosRelease => {
                let is_for_dos = self.output == Output::DosRelease;
                let interpreter = is_for_dos.then(|| Interpreter::read(from)).transpose()?;
                let Written { resources, warnings } = write_game(
                    build.unlinked()?,
                    interpreter.as_ref(),
                    &self.outputs("build"),
                    to,
                )?;
                (format!("Built {} into {shown}.", counted(resources, "resource")), warnings)
            }
            Output::Texts => {
                let exported = export(&build.link()?.load()?);
                self.outputs("translate").write(&[(
                    to,
                    Format::Commented,
                    exported.text.as_bytes(),
                )])?;
                (
                    format!("Wrote {} to {shown}.", counted(exported.entries, "text")),
                    exported.problems,
                )
            }
            Output::Translation => self.translate(build, from)?,
            Output::Page => {
                let page = publish(&self.outputs("web"), to, || {
                    let mut game = GameFiles::open(&self.root, None)?;
                    game.forbidden = Assist::of_play().filter(|_| self.is_plain).collect();
                    Ok(game)
                })?;
                let warnings = page.problems.into_iter().map(Diagnostic::warning).collect();
                (format!("Published {shown} ({} KB).", page.bytes.div_ceil(1000)), warnings)
            }
        };
        Ok(Report {
            summary,
            problems: warnings.into_iter().map(Problem::from).collect(),
            replay: None,
        })
    }

    fn translate(&self, build: &Build, po: &Path) -> anyhow::Result<(String, Vec<Diagnostic>)> {
        let file = read_limited(po, LARGEST_PO_FILE)
            .with_context(|| format!("cannot read {}", po.display()))?;
        let done = translate(&build.link()?.load()?, &po.to_string_lossy(), &file, None)?;
        let written =
            write_game(done.game, None, &self.outputs("translate").reading_files([po]), &self.to)?;
        let summary = format!(
            "Translated {} of {} texts into {}.",
            done.used,
            done.entries,
            self.to.display()
        );
        Ok((summary, written.warnings))
    }
}
