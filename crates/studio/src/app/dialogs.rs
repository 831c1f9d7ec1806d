//! The questions that the studio asks.

use std::path::Path;

use daventry_workspace::new_project;
use eframe::egui::{Button, Context, DragValue, Id, Key, Modal, RichText, Ui};

use super::chooser::Chooser;
use super::path_box::PathBox;
use super::session::Session;
use super::{Departure, Studio};
use crate::look;
use crate::page::{PageContext, Request};
use crate::picture::Tracing;
use crate::project::{Addition, make_project};

const WIDTH: f32 = 520.0;
const UNNAMED: &str = "my-game";

/// A dialog about the open project.
pub trait Form {
    /// Its heading, and the button that confirms it.
    fn words(&self) -> (String, &'static str);

    fn width(&self) -> f32 {
        WIDTH
    }

    /// Says whether it is confirmed from the keyboard.
    fn fields(&mut self, ui: &mut Ui, is_new: bool, cx: &mut PageContext<'_>) -> bool;

    /// After a failure the dialog stays, and shows the reason.
    fn confirm(&mut self, session: &mut Session) -> Result<(), String>;
}

pub enum Question {
    New {
        title: String,
        to: PathBox,
    },
    Unpack(PathBox),
    Form(Box<dyn Form>),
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

impl Question {
    pub fn form(form: impl Form + 'static) -> Self {
        Self::Form(Box::new(form))
    }
}

/// A title as the name of a folder or a file.
pub fn folder_name(title: &str) -> Option<String> {
    let words = title.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    Some(words.collect::<Vec<_>>().join("-").to_lowercase()).filter(|name| !name.is_empty())
}

/// Where a project is to be made.
pub fn destination(parent: &Path, title: &str) -> PathBox {
    PathBox::to_make(
        "Folder of the project",
        &parent.join(folder_name(title).unwrap_or(UNNAMED.into())),
    )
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
            Question::Form(form) => form.words(),
            Question::Open(_) => ("Open a project or a game".into(), "Open"),
            Question::Trace(_) => ("Choose a PNG to trace".into(), "Trace"),
            Question::Add { addition, .. } => (format!("Add a {}", addition.name()), "Add"),
            Question::Leave(_) => ("Save your work first?".into(), "Save all"),
        }
    }

    /// Says whether it is confirmed from the keyboard.
    fn fields(&mut self, ui: &mut Ui, cx: Option<&mut PageContext<'_>>) -> bool {
        let is_new = std::mem::take(&mut self.is_new);
        match &mut self.question {
            Question::New { title, to } => {
                let name = |title: &str| folder_name(title).unwrap_or(UNNAMED.into());
                let (path, before) = (to.path(), name(title));
                let is_entered = look::first_entry(ui, "Title", title, is_new);
                // The folder follows the title until it is given a name of its own.
                if name(title) != before && path.ends_with(before) {
                    to.set(&path.with_file_name(name(title)));
                }
                to.ui(ui, false) || is_entered
            }
            Question::Unpack(to) => to.ui(ui, is_new),
            Question::Form(form) => cx.is_some_and(|cx| form.fields(ui, is_new, cx)),
            Question::Open(chooser) | Question::Trace(chooser) => chooser.ui(ui),
            Question::Add { number, name, .. } => {
                look::caption(ui, "Number");
                ui.add(DragValue::new(number).speed(0.1)).accessible_name("Number");
                look::first_entry(ui, "Name", name, is_new)
            }
            Question::Leave(_) => {
                cx.iter()
                    .flat_map(|cx| cx.project.unsaved())
                    .take(10)
                    .for_each(|path| _ = ui.label(format!("{path} is not saved.")));
                false
            }
        }
    }

    fn ui(&mut self, ui: &mut Ui, cx: Option<&mut PageContext<'_>>) -> Option<Answer> {
        let (heading, confirmation) = self.words();
        ui.set_width(if let Question::Form(form) = &self.question { form.width() } else { WIDTH });
        ui.heading(heading);
        ui.add_space(6.0);
        // A box or a button that has the focus has its own use for Enter.
        let is_entered = !self.is_new
            && ui.memory(|memory| memory.focused().is_none())
            && ui.input(|input| input.key_pressed(Key::Enter));
        let mut answer = (self.fields(ui, cx) || is_entered).then_some(Answer::Yes);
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
        let mut cx = self.session.as_mut().map(|it| it.page_context(&mut self.speaker));
        let frame = eframe::egui::Frame::popup(&context.global_style()).inner_margin(18);
        let modal = Modal::new(Id::unique("dialog"))
            .frame(frame)
            .show(context, |ui| dialog.ui(ui, cx.as_mut()));
        let is_cancelled = context.input(|input| input.key_pressed(Key::Escape));
        match modal.inner.or(is_cancelled.then_some(Answer::Cancel)) {
            None => self.dialog = Some(dialog),
            Some(Answer::Cancel) => {
                self.session.iter_mut().filter_map(Session::code_mut).for_each(|it| it.take_focus())
            }
            Some(answer) => {
                if let Err(failure) = self.act(&mut dialog.question, answer, context) {
                    self.dialog = Some(Dialog { failure: Some(failure), ..dialog });
                }
                context.request_repaint();
            }
        }
    }

    fn act(
        &mut self,
        question: &mut Question,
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
            (Question::Form(form), Some(session)) => form.confirm(session),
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
                if session.save() {
                    self.run(departure.clone(), context);
                }
                Ok(())
            }
            (_, None) => Ok(()),
        }
    }
}
