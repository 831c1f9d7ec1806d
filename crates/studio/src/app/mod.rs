//! The window as a whole: what is open in it, its menus and its dialogs.

mod banners;
mod chooser;
mod dialogs;
mod dock;
mod menu;
mod outside;
mod pages;
mod path_box;
mod recent;
mod rename;
mod requests;
mod session;
mod tools;

use std::path::{Path, PathBuf};

use daventry_host::path_within;
use eframe::egui::{Button, Context, Label, RichText, Ui, ViewportCommand};

use crate::look;
use crate::project::OpenProject;
use crate::speaker::Speaker;
use chooser::{Chooser, Wanted};
pub use dialogs::Form;
use dialogs::{Dialog, Question, destination};
pub use session::Session;
pub use tools::Tool;

const NAME: &str = "Daventry Studio";

/// What leaves the open project, and so waits for its work to be saved.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Departure {
    New,
    Choose,
    Open(PathBuf),
    Close,
    Quit,
}

/// The whole editor, for any window that runs egui.
pub struct Studio {
    home: Option<PathBuf>,
    editor: Option<String>,
    session: Option<Session>,
    dialog: Option<Dialog>,
    speaker: Speaker,
    recent: Vec<PathBuf>,
    /// Why something could not be opened.
    failure: Option<String>,
    /// The window's, as last set.
    title: String,
}

impl Studio {
    /// Unsaved work and the list of recent projects are kept in the folder `home`.
    pub fn new(home: Option<PathBuf>) -> Self {
        let recent = home.as_deref().map(recent::read).unwrap_or_default();
        let (speaker, title) = (Speaker::default(), String::new());
        Self {
            home,
            editor: None,
            session: None,
            dialog: None,
            speaker,
            recent,
            failure: None,
            title,
        }
    }

    /// Opens no sound device.
    pub fn muted(self) -> Self {
        Self { speaker: Speaker::mute(), ..self }
    }

    /// Names the program that "Open in your editor" starts, in place of the system's.
    pub fn with_editor(self, editor: Option<String>) -> Self {
        Self { editor, ..self }
    }

    /// Opens a project to edit or a game to read. If that fails, what was open stays open.
    pub fn open(&mut self, path: &Path, context: &Context) -> Result<(), String> {
        self.session.iter_mut().for_each(|session| session.project.keep_drafts());
        let project = OpenProject::open(path, self.home.as_deref())?;
        if let Some(home) = &self.home {
            self.recent = recent::add(home, &project.origin);
        }
        let file = path.canonicalize().ok().and_then(|it| path_within(&project.origin, &it));
        let mut session = Session::new(project, self.editor.clone(), context);
        file.into_iter().for_each(|file| session.start_at(file));
        (self.session, self.failure) = (Some(session), None);
        Ok(())
    }

    /// One frame.
    pub fn ui(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        if self.title.is_empty() {
            look::install(&context);
            ui.set_style(context.global_style());
        }
        self.ask_before_closing(&context);
        let mut departure = self.menu(ui);
        match &mut self.session {
            Some(session) => {
                let question = session.ui(ui, &mut self.speaker, self.dialog.is_none());
                question.into_iter().for_each(|question| self.ask(question));
            }
            None => departure = departure.or(self.welcome(ui)),
        }
        match departure.or_else(|| self.dropped(&context)) {
            Some(departure) if self.has_unsaved_work() => self.ask(Question::Leave(departure)),
            Some(departure) => self.run(departure, &context),
            None => {}
        }
        self.dialog(&context);
        self.name_window(&context);
    }

    /// A minimised or covered window gets no frames, but can still be closed.
    pub fn while_hidden(&mut self, context: &Context) {
        if context.input(|input| input.viewport().visible()) == Some(false) {
            self.session.iter_mut().for_each(|session| session.project.keep_drafts());
            self.ask_before_closing(context);
        }
    }

    fn ask_before_closing(&mut self, context: &Context) {
        if context.input(|input| input.viewport().close_requested()) && self.has_unsaved_work() {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
            context.send_viewport_cmd(ViewportCommand::Focus);
            self.ask(Question::Leave(Departure::Quit));
        }
    }

    fn has_unsaved_work(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.project.unsaved().next().is_some())
    }

    /// An image that is dropped on the window is traced, and anything else is opened.
    fn dropped(&mut self, context: &Context) -> Option<Departure> {
        let path = context
            .input(|input| input.raw.dropped_files.first().map(|it| it.path().to_owned()))?;
        let is_image = crate::project::has_extension(&path, "png");
        let Some(session) = self.session.as_mut().filter(|_| is_image) else {
            return Some(Departure::Open(path));
        };
        match crate::picture::Tracing::open(&path) {
            Ok(tracing) => session.trace(tracing),
            Err(failure) => session.project.notify(failure),
        }
        None
    }

    fn run(&mut self, departure: Departure, context: &Context) {
        let latest = self.recent.first().and_then(|path| path.parent()).map(Path::to_owned);
        let near = latest.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        match departure {
            Departure::New => {
                self.ask(Question::New { title: String::new(), to: destination(&near, "") })
            }
            Departure::Choose => self.ask(Question::Open(Chooser::new(Wanted::Game, &near))),
            Departure::Open(path) => match (self.open(&path, context), &mut self.session) {
                (Err(failure), Some(session)) => session.project.notify(failure),
                (opened, _) => self.failure = opened.err(),
            },
            Departure::Close => self.session = None,
            Departure::Quit => context.send_viewport_cmd(ViewportCommand::Close),
        }
        context.request_repaint();
    }

    fn name_window(&mut self, context: &Context) {
        let mark = if self.has_unsaved_work() { "*" } else { "" };
        let open = self.session.as_ref().map(|it| format!("{mark}{} - ", it.project.title));
        let title = format!("{}{NAME}", open.unwrap_or_default());
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn welcome(&self, ui: &mut Ui) -> Option<Departure> {
        let mut departure = None;
        look::well().show(ui, |ui| {
            ui.vertical_centered(|ui| {
                ui.add_space(ui.available_height() * 0.2);
                ui.label(RichText::new(NAME).size(36.0));
                ui.weak("Draw a room, walk through it, and see it in the running game.");
                ui.add_space(24.0);
                let new = Button::new("New project…").fill(look::SELECTED);
                for (button, meaning) in [
                    (new, Departure::New),
                    (Button::new("Open a project or a game…"), Departure::Choose),
                ] {
                    if ui.add_sized([260.0, 34.0], button).clicked() {
                        departure = Some(meaning);
                    }
                }
                ui.add_space(24.0);
                if !self.recent.is_empty() {
                    look::caption(ui, "Recent");
                }
                for path in &self.recent {
                    if ui.link(path.to_string_lossy()).clicked() {
                        departure = Some(Departure::Open(path.clone()));
                    }
                }
                if let Some(failure) = &self.failure {
                    ui.add(Label::new(RichText::new(failure).color(look::ERROR)));
                }
            });
        });
        departure
    }
}
