//! The editor of logics, and of any other file as plain text.
//!
//! The text box is egui's. What it knows of LOGIC is asked of `daventry-ide`, as the language server asks.

mod bar;
mod buffer;
mod colours;
mod commands;
mod completion;
mod hover;
mod margin;

use std::ops::Range;

use daventry_debug::Debugger;
use daventry_ide::Query;
use daventry_logic::{Diagnostic, Place, SourceFile};
use daventry_workspace::Build;
use eframe::egui::text::{CCursorRange, LayoutJob};
use eframe::egui::text_edit::TextEditOutput;
use eframe::egui::{
    Align, CentralPanel, Color32, Context, Event, EventFilter, Frame, Id, Key, Margin, Panel,
    ScrollArea, TextBuffer, TextEdit, Ui,
};

use crate::look;
use crate::page::{Cached, PageContext};
use crate::problems::Problem;
use crate::project::{Difference, OpenProject, Version, follow_place, is_logic_text};
use buffer::Buffer;
use completion::Completer;
use margin::GUTTER;

/// Typing that pauses for this many seconds is one step to undo, and is then offered its fixes.
const PAUSE: f64 = 0.6;

pub struct Code {
    path: String,
    is_logic: bool,
    buffer: Buffer,
    /// The buffer as it was last laid out.
    source: SourceFile,
    job: LayoutJob,
    /// Of the document, when the buffer was last the same.
    version: Option<Version>,
    /// In bytes, from where it began to the cursor.
    selection: [usize; 2],
    /// The selection has been set here, and the text box is to take it, with the focus or without.
    sets_selection: Option<Focus>,
    marked: Option<Range<usize>>,
    /// The next change from elsewhere is an undo, which the cursor goes to.
    follows_change: bool,
    last_typed: f64,
    is_typing: bool,
    completer: Completer,
    advice: bar::Advice,
    hovered: Cached<(Option<Version>, usize), hover::Meaning>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    Take,
    Leave,
}

/// A diagnostic, with its bytes in the text as it is now.
struct Finding<'a> {
    span: Range<usize>,
    diagnostic: &'a Diagnostic,
    colour: Color32,
}

fn id_of(path: &str) -> Id {
    Id::unique(("code", path))
}

impl Code {
    pub fn new(path: &str, project: &mut OpenProject) -> Self {
        let mut code = Self {
            path: path.into(),
            is_logic: is_logic_text(path),
            buffer: Buffer::default(),
            source: SourceFile::new(path, ""),
            job: colours::coloured(&SourceFile::new(path, ""), false),
            version: None,
            selection: [0; 2],
            sets_selection: None,
            marked: None,
            follows_change: false,
            last_typed: 0.0,
            is_typing: false,
            completer: Completer::default(),
            advice: bar::Advice::default(),
            hovered: Cached::default(),
        };
        code.follow(project);
        code.select(0..0, Focus::Take);
        code
    }

    pub fn has_focus(path: &str, context: &Context) -> bool {
        context.memory(|memory| memory.has_focus(id_of(path)))
    }

    /// Marks a place, which may be in an earlier text of the file, and puts the cursor at its start.
    pub fn reveal(&mut self, place: &Place, focus: Focus, project: &mut OpenProject) {
        self.follow(project);
        let span = follow_place(place, &self.buffer.text);
        self.select(span.start..span.start, focus);
        self.marked = Some(span);
    }

    pub fn take_focus(&mut self) {
        self.sets_selection = Some(Focus::Take);
    }

    pub fn follow_next_change(&mut self) {
        self.follows_change = true;
    }

    fn cursor(&self) -> usize {
        self.selection[1]
    }

    fn selected(&self) -> Range<usize> {
        self.selection[0].min(self.cursor())..self.selection[0].max(self.cursor())
    }

    fn select(&mut self, span: Range<usize>, focus: Focus) {
        self.selection = [span.start, span.end].map(|it| self.buffer.text.floor_char_boundary(it));
        self.sets_selection = Some(focus);
    }

    fn query<'a>(&'a self, project: &'a OpenProject, offset: usize) -> Query<'a> {
        Query::new(project.latest_build(), &self.source, offset)
    }

    /// Takes up what has changed the document elsewhere.
    fn follow(&mut self, project: &mut OpenProject) {
        // The files that a conversion shows are in the fan syntax, and no build reads them.
        let build = project.latest_build().filter(|build| build.find(&self.path).is_some());
        let language = build.map(Build::language);
        if let Some(language) = language.filter(|&it| self.is_logic && it != self.source.language())
        {
            self.source = self.source.clone().in_language(language);
            self.lay_out();
        }
        let is_read_only = project.folder().is_none();
        let (document, follows) =
            (project.document(&self.path), std::mem::take(&mut self.follows_change));
        self.buffer.is_read_only = is_read_only || document.is_undecoded();
        if self.version.replace(document.version()) == Some(document.version())
            || document.text() == self.buffer.text
        {
            return;
        }
        let (old, new) = (&self.buffer.text, document.text());
        let difference = Difference::between(old, new);
        let cursor =
            if follows { difference.new_end } else { difference.follow(self.cursor(), old, new) };
        self.buffer.text = new.into();
        self.select(cursor..cursor, Focus::Leave);
        self.completer.close();
        self.lay_out();
    }

    fn lay_out(&mut self) {
        self.marked = None;
        self.source = self.source.with_text(&self.buffer.text);
        self.job = colours::coloured(&self.source, self.is_logic);
    }

    /// Gives the document what has been done to the buffer.
    fn commit(&mut self, project: &mut OpenProject) {
        if self.source.text() != self.buffer.text {
            self.lay_out();
        }
        let document = project.document(&self.path);
        document.edit(self.buffer.text.clone());
        self.version = Some(document.version());
    }

    fn findings<'a>(&self, problems: &'a [Problem]) -> Vec<Finding<'a>> {
        let found = problems.iter().filter_map(|Problem { diagnostic, kind, .. }| {
            let place = diagnostic.place.as_ref().filter(|it| it.source.name() == self.path)?;
            Some(Finding {
                span: follow_place(place, &self.buffer.text),
                diagnostic,
                colour: kind.colour(),
            })
        });
        found.collect()
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        mut debugger: Option<&mut Debugger>,
        problems: &[Problem],
        cx: &mut PageContext<'_>,
    ) {
        self.follow(cx.project);
        self.end_pause(ui, cx.project);
        if Self::has_focus(&self.path, ui.ctx()) {
            self.completion_keys(ui, cx.project);
            self.command_keys(ui, cx);
        }
        Panel::top("code tools").frame(look::bar()).show(ui, |ui| self.tools(ui, cx));
        let findings = self.findings(problems);
        let advice = Panel::bottom("code advice").frame(look::bar()).exact_size(bar::HEIGHT);
        advice.show(ui, |ui| self.advise(ui, &findings, cx));
        self.follow(cx.project);
        let well = CentralPanel::no_frame().frame(Frame::new().fill(look::WELL));
        well.show(ui, |ui| {
            let size = ui.available_size();
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let backdrop = ui.painter().add(eframe::egui::Shape::Noop);
                let output = self.text_box(ui, size, cx.project);
                let findings = self.findings(problems);
                self.margins(ui, &output, backdrop, &findings, debugger.as_deref_mut(), cx.project);
                self.hover(&output, &findings, debugger.as_deref(), cx);
                self.completions(ui, &output, cx.project);
                self.pointer_commands(&output, cx);
            });
        });
    }

    fn end_pause(&mut self, ui: &Ui, project: &mut OpenProject) {
        let left = self.last_typed + PAUSE - ui.input(|input| input.time);
        if self.is_typing && left > 0.0 {
            ui.ctx().request_repaint_after_secs(left as f32);
        } else if std::mem::take(&mut self.is_typing) {
            project.document(&self.path).end_step();
        }
    }

    fn text_box(
        &mut self,
        ui: &mut Ui,
        size: eframe::egui::Vec2,
        project: &mut OpenProject,
    ) -> TextEditOutput {
        let (id, focus) = (id_of(&self.path), self.sets_selection.take());
        if focus.is_some() {
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            let [anchor, cursor] = self.selection.map(|it| self.buffer.cursor(it));
            state.cursor.set_char_range(Some(CCursorRange::two(anchor, cursor)));
            state.store(ui.ctx(), id);
        }
        if focus == Some(Focus::Take) && !Self::has_focus(&self.path, ui.ctx()) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let Self { buffer, source, job, is_logic, .. } = self;
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            if source.text() != text.as_str() {
                *source = source.with_text(text.as_str());
                *job = colours::coloured(source, *is_logic);
            }
            job.wrap.max_width = width;
            // Asked in each frame, since egui drops the lines that a frame does not ask for.
            ui.fonts_mut(|fonts| fonts.layout_job(job.clone()))
        };
        let keys =
            EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };
        let margin = Margin { left: GUTTER as i8, right: 14, top: 8, bottom: 60 };
        let edit = TextEdit::multiline(buffer).id(id).font(colours::font()).event_filter(keys);
        let edit =
            edit.frame(Frame::new().inner_margin(margin)).desired_width(size.x).min_size(size);
        let output = edit.layouter(&mut layouter).show(ui);
        let response = (*output.response).clone().accessible_name(format!("Text of {}", self.path));
        if let Some(range) = output.state.cursor.char_range() {
            self.selection = [range.secondary, range.primary].map(|it| self.buffer.offset(it));
        }
        if focus.is_some() {
            let cursor = output.galley.pos_from_cursor(self.buffer.cursor(self.cursor()));
            let cursor = cursor.translate(output.galley_pos.to_vec2());
            if !ui.clip_rect().expand2([99.0, -colours::ROW].into()).contains_rect(cursor) {
                ui.scroll_to_rect(cursor, self.marked.as_ref().map(|_| Align::Center));
            }
        }
        // The box claims the arrows and Tab only in its second frame with the focus.
        if response.gained_focus() {
            ui.ctx().request_repaint();
        }
        if response.changed() {
            self.note_typing(ui, project);
        } else if response.is_pointer_button_down_on() {
            self.marked = None;
            self.completer.close();
        }
        output
    }

    fn note_typing(&mut self, ui: &Ui, project: &mut OpenProject) {
        self.commit(project);
        (self.marked, self.is_typing, self.last_typed) = (None, true, ui.input(|input| input.time));
        let last_typed = ui.input(|input| {
            input.events.iter().rev().find_map(|event| match event {
                Event::Text(text) => text.chars().next_back(),
                Event::Key { key: Key::Enter, pressed: true, .. } => Some('\n'),
                _ => None,
            })
        });
        if last_typed == Some('\n') {
            project.document(&self.path).end_step();
        }
        self.complete_after(last_typed, project);
        ui.ctx().request_repaint();
    }
}
