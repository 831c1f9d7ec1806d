//! The questions that the studio asks.

use std::path::{Path, PathBuf};

use daventry_workspace::new_project;
use eframe::egui::{Button, Context, DragValue, Id, Modal, RichText, Ui};

use super::chooser::{Chooser, Wanted, typed_path};
use super::{Departure, Studio};
use crate::look;
use crate::page::Request;
use crate::picture::Tracing;
use crate::project::{Addition, make_project};

/// Where a project is to be made.
pub struct Destination {
    typed: String,
    browser: Option<Chooser>,
}

pub enum Question {
    New {
        title: String,
        to: Destination,
    },
    Unpack(Destination),
    Open(Chooser),
    Trace(Chooser),
    Add {
        addition: Addition,
        number: u8,
        name: String,
    },
    /// Whether to save before leaving for an departure.
    Leave(Departure),
}

pub struct Dialog {
    question: Question,
    /// Why the last answer did not work.
    failure: Option<String>,
    is_new: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Yes,
    Discard,
    Cancel,
}

/// A title as the name of a folder.
fn folder_name(title: &str) -> String {
    let words = title.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("-").to_lowercase();
    if name.is_empty() { "my-game".into() } else { name }
}

impl Destination {
    pub fn new(parent: &Path, title: &str) -> Self {
        Self { typed: parent.join(folder_name(title)).to_string_lossy().into(), browser: None }
    }

    fn path(&self) -> PathBuf {
        typed_path(&self.typed)
    }

    /// Says whether Enter was pressed.
    fn ui(&mut self, ui: &mut Ui) -> bool {
        look::caption(ui, "Folder");
        let path = self.path();
        let row = ui.horizontal(|ui| {
            let width = ui.available_width() - 90.0;
            let entry = look::entry(ui, "Folder of the project", &mut self.typed, width);
            if ui.selectable_label(self.browser.is_some(), "Browse…").clicked()
                && self.browser.take().is_none()
            {
                let near =
                    path.ancestors().skip(1).find(|it| it.is_dir()).unwrap_or(Path::new("/"));
                self.browser = Some(Chooser::new(Wanted::Folder, near));
            }
            look::is_entered(&entry)
        });
        if let Some(browser) = &mut self.browser {
            let before = browser.path();
            browser.ui(ui);
            if browser.path() != before {
                self.typed = browser
                    .path()
                    .join(path.file_name().unwrap_or_default())
                    .to_string_lossy()
                    .into();
            }
        }
        row.inner
    }
}

impl Dialog {
    pub fn new(question: Question) -> Self {
        Self { question, failure: None, is_new: true }
    }

    /// Its heading, and the button that confirms it.
    fn words(&self) -> (String, &'static str) {
        match &self.question {
            Question::New { .. } => ("New project".into(), "Create"),
            Question::Unpack(_) => ("Unpack this game as a project".into(), "Unpack"),
            Question::Open(_) => ("Open a project or a game".into(), "Open"),
            Question::Trace(_) => ("Choose a PNG to trace".into(), "Trace"),
            Question::Add { addition, .. } => (format!("Add a {}", addition.name()), "Add"),
            Question::Leave(_) => ("Save your work first?".into(), "Save all"),
        }
    }

    /// Says whether it is confirmed from the keyboard.
    fn fields(&mut self, ui: &mut Ui, unsaved: &[String]) -> bool {
        let (width, is_new) = (ui.available_width(), std::mem::take(&mut self.is_new));
        let first_entry = |ui: &mut Ui, name: &str, text: &mut String| {
            look::caption(ui, name);
            let entry = look::entry(ui, name, text, width);
            if is_new {
                entry.request_focus();
            }
            look::is_entered(&entry)
        };
        match &mut self.question {
            Question::New { title, to } => {
                let (path, before) = (to.path(), folder_name(title));
                let is_entered = first_entry(ui, "Title", title);
                // The folder follows the title until it is given a name of its own.
                if folder_name(title) != before && path.ends_with(before) {
                    to.typed = path.with_file_name(folder_name(title)).to_string_lossy().into();
                }
                to.ui(ui) || is_entered
            }
            Question::Unpack(to) => to.ui(ui),
            Question::Open(chooser) | Question::Trace(chooser) => chooser.ui(ui),
            Question::Add { number, name, .. } => {
                look::caption(ui, "Number");
                ui.add(DragValue::new(number).speed(0.1)).accessible_name("Number");
                first_entry(ui, "Name", name)
            }
            Question::Leave(_) => {
                unsaved
                    .iter()
                    .take(10)
                    .for_each(|path| _ = ui.label(format!("{path} is not saved.")));
                false
            }
        }
    }

    fn ui(&mut self, ui: &mut Ui, unsaved: &[String]) -> Option<Answer> {
        let (heading, confirmation) = self.words();
        ui.set_width(520.0);
        ui.heading(heading);
        ui.add_space(6.0);
        let mut answer = self.fields(ui, unsaved).then_some(Answer::Yes);
        if let Some(failure) = &self.failure {
            ui.colored_label(look::ERROR, failure);
        }
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            look::at_right(ui, |ui| {
                let yes = Button::new(RichText::new(confirmation).strong()).fill(look::SELECTED);
                let discard = matches!(self.question, Question::Leave(_))
                    .then(|| (Button::new("Discard"), Answer::Discard));
                for (button, meaning) in
                    [(yes, Answer::Yes), (Button::new("Cancel"), Answer::Cancel)]
                        .into_iter()
                        .chain(discard)
                {
                    answer = ui
                        .add(button.min_size([84.0, 26.0].into()))
                        .clicked()
                        .then_some(meaning)
                        .or(answer);
                }
            });
        });
        answer
    }
}

impl Studio {
    pub(super) fn ask(&mut self, question: Question) {
        self.dialog = Some(Dialog::new(question));
    }

    pub(super) fn dialog(&mut self, context: &Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let unsaved: Vec<String> =
            self.session.iter().flat_map(|it| it.project.unsaved()).cloned().collect();
        let frame = eframe::egui::Frame::popup(&context.global_style()).inner_margin(18);
        let modal = Modal::new(Id::unique("dialog"))
            .frame(frame)
            .show(context, |ui| dialog.ui(ui, &unsaved));
        let is_cancelled = context.input(|input| input.key_pressed(eframe::egui::Key::Escape));
        match modal.inner.or(is_cancelled.then_some(Answer::Cancel)) {
            None => self.dialog = Some(dialog),
            Some(Answer::Cancel) => {}
            Some(answer) => {
                if let Err(failure) = self.act(&dialog.question, answer, context) {
                    self.dialog = Some(Dialog { failure: Some(failure), ..dialog });
                }
                context.request_repaint();
            }
        }
    }

    fn act(
        &mut self,
        question: &Question,
        answer: Answer,
        context: &Context,
    ) -> Result<(), String> {
        match (question, &mut self.session) {
            (Question::New { title, to }, _) => {
                let name = to.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
                make_project(
                    &to.path(),
                    &new_project(if title.trim().is_empty() { &name } else { title.trim() }),
                )?;
                self.open(&to.path(), context)
            }
            (Question::Open(chooser), _) => self.open(&chooser.path(), context),
            (Question::Unpack(_), Some(session))
                if session.live.has_error && session.project.sources().is_some() =>
            {
                Err("The project has errors. Mend them first.".into())
            }
            (Question::Unpack(to), Some(session)) => {
                make_project(&to.path(), session.project.files())?;
                self.open(&to.path(), context)
            }
            (Question::Trace(chooser), Some(session)) => {
                Tracing::open(&chooser.path()).map(|it| session.trace(it))
            }
            (Question::Add { addition, number, name }, Some(session)) => {
                let id = session.project.add(*addition, *number, name)?;
                session.requests.push(Request::ShowResource(id));
                Ok(())
            }
            (Question::Leave(departure), Some(session)) => {
                if answer == Answer::Discard {
                    session.project.discard_edits();
                }
                // If the save fails, the window says why.
                if session.project.save_all() {
                    self.run(departure.clone(), context);
                }
                Ok(())
            }
            (_, None) => Ok(()),
        }
    }
}
