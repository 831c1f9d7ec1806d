//! One open project or game, with its editors round it.

use std::collections::BTreeMap;
use std::time::Duration;

use daventry_formats::Kind;
use daventry_ide::Move;
use eframe::egui::{Color32, Context, Label, Panel, Popup, Ui};

use super::chooser::{Chooser, Wanted};
use super::dialogs::{Destination, Question};
use super::pages::{Editor, open_outside};
use crate::browser::{self, Browser};
use crate::game::Live;
use crate::index::GameIndex;
use crate::look::{self, Icon};
use crate::map::Map;
use crate::page::{Page, PageContext, Request};
use crate::picture::Tracing;
use crate::project::OpenProject;
use crate::speaker::Speaker;
use crate::thumbnails::Thumbnails;

/// The most work that a crash can lose.
const DRAFT_DELAY: Duration = Duration::from_millis(500);

pub struct Session {
    pub project: OpenProject,
    pub live: Live,
    pub requests: Vec<Request>,
    game_index: GameIndex,
    page: Page,
    editors: BTreeMap<String, Editor>,
    browser: Browser,
    map: Map,
    thumbnails: Thumbnails,
    /// When the unsaved edits are next to be put in the data folder, and what was put there last.
    draft_time: Option<f64>,
    drafted: Vec<crate::project::Version>,
}

fn banner(ui: &mut Ui, id: &str, tint: Color32, text: &str, buttons: impl FnOnce(&mut Ui)) {
    let frame = look::bar().fill(look::PANEL.lerp_to_gamma(tint, 0.22));
    Panel::top(("banner", id)).frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            look::at_right(ui, |ui| {
                buttons(ui);
                look::at_left(ui, |ui| {
                    ui.add(Label::new(text).wrap());
                });
            });
        });
    });
}

impl Session {
    pub fn new(mut project: OpenProject, context: &Context) -> Self {
        let live = Live::new(&mut project, context);
        // The first page is restored work, or else on a small game's first picture.
        let mut pictures = project.resources.iter().filter(|(id, _)| id.kind == Kind::Picture);
        let only = pictures.next().filter(|_| pictures.next().is_none()).map(|(_, path)| path);
        let page = project.unsaved().next().or(only).cloned().map_or(Page::Map, Page::File);
        Self {
            project,
            live,
            requests: Vec::new(),
            game_index: GameIndex::default(),
            page,
            editors: BTreeMap::new(),
            browser: Browser::default(),
            map: Map::default(),
            thumbnails: Thumbnails::default(),
            draft_time: None,
            drafted: Vec::new(),
        }
    }

    pub fn heading(&self) -> String {
        let Page::File(path) = &self.page else { return self.project.title.clone() };
        self.project.id_of(path).map_or_else(|| path.clone(), |id| browser::title(id, path))
    }

    /// The file that Undo is for.
    pub fn edited_path(&self) -> Option<String> {
        let Page::File(path) = &self.page else { return None };
        self.editors.get(path).is_some_and(Editor::edits).then(|| path.clone())
    }

    pub fn trace(&mut self, tracing: Tracing) {
        match self.edited_path().and_then(|path| self.editors.get_mut(&path)) {
            Some(Editor::Picture(editor)) => editor.tracing = Some(tracing),
            _ => self.project.notify("Open a picture to trace an image on it.".into()),
        }
    }

    /// `is_free` while no dialog is open.
    pub fn ui(&mut self, ui: &mut Ui, speaker: &mut Speaker, is_free: bool) -> Option<Question> {
        let context = ui.ctx().clone();
        self.live.follow(&mut self.project);
        self.project.follow_edits(&context);
        self.follow_moves();
        self.game_index.follow(self.live.program());
        if context.input(|input| input.pointer.any_pressed()) {
            self.end_steps();
        }
        let unpacks = self.banners(ui);
        let has_keys = is_free
            && !self.live.has_keys(&context)
            && !context.text_edit_focused()
            && !Popup::is_any_open(&context);
        let Self { project, game_index, requests, live, page, editors, thumbnails, .. } = self;
        let cx = &mut PageContext { project, game_index, speaker, requests, has_keys };
        let editor = match page {
            Page::File(path) => {
                Some(editors.entry(path.clone()).or_insert_with(|| Editor::new(path, cx)))
            }
            Page::Map => None,
        };
        live.advance(&context, !editor.as_deref().is_some_and(Editor::has_speaker), cx);
        let diagnostics = live.diagnostics();
        live.problems(ui, &diagnostics, cx);
        let browser =
            Panel::left("browser").frame(look::bar()).default_size(210.0).size_range(150.0..=280.0);
        browser.show(ui, |ui| self.browser.ui(ui, page, thumbnails, cx));
        if live.is_shown {
            let widths = 340.0..=(ui.available_width() - 340.0).max(340.0);
            let game =
                Panel::right("game").frame(look::bar()).default_size(420.0).size_range(widths);
            game.show(ui, |ui| live.ui(ui, cx));
        }
        match (editor, &*page) {
            (Some(editor), Page::File(path)) => {
                ui.push_id(path, |ui| editor.ui(ui, path, live, &diagnostics, thumbnails, cx));
            }
            _ => self.map.ui(ui, thumbnails, cx),
        }
        if !context.input(|input| input.pointer.any_down()) && !context.text_edit_focused() {
            self.end_steps();
        }
        self.keep_drafts(&context);
        speaker.rest(&context);
        let requests = std::mem::take(&mut self.requests).into_iter();
        requests.filter_map(|request| self.carry_out(request, &context)).last().or(unpacks)
    }

    fn follow_moves(&mut self) {
        for Move { from, to } in self.project.moved.drain(..) {
            self.editors.remove(&from);
            if self.page == Page::File(from) {
                self.page = Page::File(to);
            }
        }
    }

    fn end_steps(&mut self) {
        self.project.documents().for_each(|(_, document)| document.end_step());
    }

    fn keep_drafts(&mut self, context: &Context) {
        let versions: Vec<_> =
            self.project.unsaved().map(|path| self.project.version(path)).collect();
        if versions == self.drafted {
            return self.draft_time = None;
        }
        let now = context.input(|input| input.time);
        let due = *self.draft_time.get_or_insert(now + DRAFT_DELAY.as_secs_f64());
        if now < due && !versions.is_empty() {
            return context.request_repaint_after(Duration::from_secs_f64(due - now));
        }
        self.project.keep_drafts();
        (self.drafted, self.draft_time) = (versions, None);
    }

    fn banners(&mut self, ui: &mut Ui) -> Option<Question> {
        let mut question = None;
        if self.project.folder().is_none() {
            let text = "This is open for reading only. Unpack it as a project to change it.";
            banner(ui, "read-only", look::ACCENT, text, |ui| {
                if ui.button("Unpack…").clicked() {
                    let OpenProject { origin, title, .. } = &self.project;
                    let is_inside =
                        origin.is_file() && !crate::project::has_extension(origin, "zip");
                    let beside =
                        origin.ancestors().nth(1 + usize::from(is_inside)).unwrap_or(origin);
                    question = Some(Question::Unpack(Destination::new(
                        beside,
                        &format!("{title} source"),
                    )));
                }
            });
        }
        for (path, document) in self.project.documents().filter(|(_, it)| it.has_conflict()) {
            let text = format!(
                "{path} was changed on disk while you were editing it. It is not saved until you choose."
            );
            banner(ui, path, look::ERROR, &text, |ui| {
                if ui.button("Keep mine").on_hover_text("The next save replaces the file").clicked()
                {
                    document.keep_mine();
                }
                if ui.button("Take the disk's").on_hover_text("Undo brings yours back").clicked() {
                    document.take_theirs();
                }
            });
        }
        for (path, _) in self.project.documents().filter(|(_, it)| it.is_undecoded()) {
            let text = format!("{path} can be edited here once it is saved as UTF-8.");
            banner(ui, path, look::ERROR, &text, |_| {});
        }
        self.project.notices.retain(|notice| {
            let mut stays = true;
            banner(ui, notice, look::WARNING, notice, |ui| {
                stays = !Icon::CLOSE.button(ui, "Dismiss", true)
            });
            stays
        });
        question
    }

    fn carry_out(&mut self, request: Request, context: &Context) -> Option<Question> {
        context.request_repaint();
        match request {
            Request::Show(page) => self.page = page,
            Request::ShowResource(id) => {
                self.page = Page::File(self.project.resources.get(&id)?.clone())
            }
            Request::ShowLine(path, line) => {
                if let Some(code) = Editor::code(&path)
                    && let Editor::Code(code) = self.editors.entry(path.clone()).or_insert(code)
                {
                    code.reveal(line);
                }
                self.page = Page::File(path);
            }
            Request::ShowCode(logic, offset) => {
                let place = self.live.program()?.place(logic, offset);
                let line =
                    place.map(|place| Request::ShowLine(place.source.name().into(), place.line()));
                return self.carry_out(
                    line.unwrap_or(Request::ShowResource(Kind::Logic.id(logic))),
                    context,
                );
            }
            Request::OpenOutside(path) => {
                if let Err(error) = open_outside(&self.project.origin.join(&path)) {
                    self.project
                        .notify(format!("{path} cannot be opened in another program: {error}."));
                }
            }
            Request::GoToRoom(room) => self.live.go_to_room(room),
            Request::Add(addition) => {
                let number = self.project.free_number(addition);
                return Some(Question::Add { addition, number, name: String::new() });
            }
            Request::ChooseTracing => {
                let near = self.project.origin.ancestors().find(|it| it.is_dir())?;
                return Some(Question::Trace(Chooser::new(Wanted::Image, near)));
            }
        }
        None
    }
}
