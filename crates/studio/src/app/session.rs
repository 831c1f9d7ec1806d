//! One open project or game, with its editors round it.

use std::collections::BTreeMap;
use std::time::Duration;

use daventry_formats::Kind;
use daventry_ide::Move;
use daventry_logic::Place;
use eframe::egui::{Context, Panel, Popup, Ui};

use super::dialogs::Question;
use super::dock::Dock;
use super::outside::Outside;
use super::pages::Editor;
use super::tools::Tools;
use crate::browser::{self, Browser};
use crate::code::Code;
use crate::game::Live;
use crate::index::GameIndex;
use crate::look;
use crate::map::Map;
use crate::page::{Page, PageContext, Request};
use crate::picture::Tracing;
use crate::problems::Problem;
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
    pub(super) context: Context,
    pub(super) page: Page,
    /// The pages before it, each with the place of its cursor.
    pub(super) trail: Vec<(Page, Option<Place>)>,
    pub(super) editors: BTreeMap<Page, Editor>,
    pub(super) dock: Dock,
    pub(super) tools: Tools,
    pub(super) outside: Outside,
    browser: Browser,
    map: Map,
    thumbnails: Thumbnails,
    /// When the unsaved edits are next to be put in the data folder, and what was put there last.
    draft_time: Option<f64>,
    drafted: Vec<crate::project::Version>,
}

impl Session {
    /// `editor` is the program that opens files outside the studio, if not the system's.
    pub fn new(mut project: OpenProject, editor: Option<String>, context: &Context) -> Self {
        project.follow_edits(context);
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
            context: context.clone(),
            page,
            trail: Vec::new(),
            dock: Dock::default(),
            tools: Tools::default(),
            outside: Outside::new(editor),
            editors: BTreeMap::new(),
            browser: Browser::default(),
            map: Map::default(),
            thumbnails: Thumbnails::default(),
            draft_time: None,
            drafted: Vec::new(),
        }
    }

    pub fn heading(&self) -> String {
        let Some(path) = self.page.path() else { return self.project.title.clone() };
        self.project.id_of(path).map_or_else(|| path.into(), |id| browser::title(id, path))
    }

    /// The file that Undo is for.
    pub fn edited_path(&self) -> Option<String> {
        self.page
            .path()
            .filter(|_| self.editors.get(&self.page).is_some_and(Editor::edits))
            .map(Into::into)
    }

    /// The editor that is shown, if it is of text.
    pub(super) fn code(&self) -> Option<&Code> {
        let Editor::Code(code) = self.editors.get(&self.page)? else { return None };
        Some(code)
    }

    pub(super) fn code_mut(&mut self) -> Option<&mut Code> {
        let Editor::Code(code) = self.editors.get_mut(&self.page)? else { return None };
        Some(code)
    }

    /// For a dialog.
    pub(super) fn page_context<'a>(&'a mut self, speaker: &'a mut Speaker) -> PageContext<'a> {
        let Self { project, game_index, requests, .. } = self;
        PageContext { project, game_index, speaker, requests, has_keys: false }
    }

    /// Says whether everything is saved.
    pub fn save(&mut self) -> bool {
        self.finish_renamings(true);
        self.project.save_all()
    }

    fn finish_renamings(&mut self, is_forced: bool) {
        for slot in self.editors.values_mut().filter_map(Editor::renaming) {
            if let Some(renaming) = slot.take_if(|it| is_forced || !it.is_going_on(&self.context)) {
                renaming.finish(&mut self.project);
            }
        }
    }

    /// The worst first.
    fn problems(&self) -> Vec<Problem> {
        let built = self.project.diagnostics().unwrap_or_default().iter().cloned();
        let mut all: Vec<_> = built.chain(self.live.warnings()).map(Problem::from).collect();
        all.extend(self.tools.problems().cloned());
        all.sort_by_key(|problem| problem.kind);
        all
    }

    pub fn trace(&mut self, tracing: Tracing) {
        match self.editors.get_mut(&self.page) {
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
        self.follow_tools();
        self.dock.follow(self.live.has_error);
        self.outside.failures.try_iter().for_each(|failure| self.project.notify(failure));
        self.game_index.follow(self.live.program());
        if context.input(|input| input.pointer.any_pressed()) {
            self.end_steps();
        }
        // A banner about a file needs it to have been read.
        self.edited_path().iter().for_each(|path| _ = self.project.document(path));
        let unpacks = self.banners(ui);
        let has_keys = is_free
            && !self.live.has_keys(&context)
            && !context.text_edit_focused()
            && !Popup::is_any_open(&context);
        let problems = self.problems();
        let Self { project, game_index, requests, live, page, editors, thumbnails, .. } = self;
        let cx = &mut PageContext { project, game_index, speaker, requests, has_keys };
        let editor = page
            .path()
            .map(|path| editors.entry(page.clone()).or_insert_with(|| Editor::new(page, path, cx)));
        live.advance(&context, !editor.as_deref().is_some_and(Editor::has_speaker), cx);
        self.dock.ui(ui, &problems, &self.tools, page.path(), cx);
        let browser =
            Panel::left("browser").frame(look::bar()).default_size(210.0).size_range(150.0..=280.0);
        browser.show(ui, |ui| self.browser.ui(ui, page, thumbnails, cx));
        if live.is_shown {
            let widths = 340.0..=(ui.available_width() - 340.0).max(340.0);
            let game =
                Panel::right("game").frame(look::bar()).default_size(420.0).size_range(widths);
            game.show(ui, |ui| live.ui(ui, cx));
        }
        match (editor, page.path()) {
            (Some(editor), Some(path)) => {
                ui.push_id(path, |ui| editor.ui(ui, path, live, &problems, thumbnails, cx));
            }
            _ => self.map.ui(ui, thumbnails, cx),
        }
        self.finish_renamings(false);
        self.project.follow_edits(&context);
        if !context.input(|input| input.pointer.any_down()) && !context.text_edit_focused() {
            self.end_steps();
        }
        self.keep_drafts(&context);
        speaker.rest(&context);
        let requests = std::mem::take(&mut self.requests).into_iter();
        requests.filter_map(|request| self.carry_out(request)).last().or(unpacks)
    }

    fn follow_moves(&mut self) {
        for Move { from, to } in self.project.moved.drain(..) {
            self.editors.retain(|page, _| page.path() != Some(&from));
            self.trail.retain(|(page, _)| page.path() != Some(&from));
            if let Page::File(path) | Page::Text(path) = &mut self.page
                && *path == from
            {
                *path = to;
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
}
