//! A logic's source, to read and to set breakpoints in. It is written in the author's own editor.

use std::ops::Range;

use daventry_debug::{Debugger, SourceLine};
use daventry_formats::commands::Operand;
use daventry_formats::{Flag, Var};
use daventry_logic::SourceFile;
use daventry_logic::editing::{self, Class};
use daventry_workspace::Diagnostic;
use eframe::egui::text::{LayoutJob, TextFormat};
use eframe::egui::{
    Align, Align2, Color32, FontId, Panel, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2,
    vec2,
};

use crate::game::describe;
use crate::look;
use crate::page::{Cached, PageContext, Request};
use crate::project::Version;

const ROW: f32 = 19.0;
const GUTTER: f32 = 58.0;
const KEYWORD: Color32 = Color32::from_rgb(0xd2, 0xa8, 0xff);
const NUMBER: Color32 = Color32::from_rgb(0xff, 0xb0, 0x7a);
/// The rest of a longer line is not shown.
const LONGEST_LINE: usize = 2000;

#[derive(Default)]
pub struct Code {
    path: String,
    source: Cached<Version, SourceFile>,
    marked: Option<usize>,
    reveals: bool,
}

fn font() -> FontId {
    FontId::monospace(13.0)
}

/// The bytes of a line that are shown.
fn shown(source: &SourceFile, line: usize) -> Range<usize> {
    let line = source.line(line).unwrap_or_default();
    line.start..line.end.min(source.text().floor_char_boundary(line.start + LONGEST_LINE))
}

/// A line in the colours of its lexemes.
fn coloured(source: &SourceFile, line: &Range<usize>) -> LayoutJob {
    let (mut job, mut start) = (LayoutJob::default(), line.start);
    for lexeme in source.syntax().within(line) {
        let text = &source.text()[start..lexeme.span.end.min(line.end)];
        let colour = match lexeme.class {
            Class::Comment => look::FAINT,
            Class::Text => look::GOOD,
            Class::Keyword => KEYWORD,
            Class::Word if lexeme.role == editing::Role::Command => look::ACCENT,
            Class::Word if text.trim_start().starts_with(|it: char| it.is_ascii_digit()) => NUMBER,
            Class::Word | Class::Symbol => look::TEXT,
        };
        job.append(&text.replace('\t', "    "), 0.0, TextFormat::simple(font(), colour));
        start += text.len();
    }
    job.append(
        source.text()[start..line.end].trim_end(),
        0.0,
        TextFormat::simple(font(), look::FAINT),
    );
    job
}

/// What the variables and flags that a line names hold now.
fn values(source: &SourceFile, line: &Range<usize>, debugger: &Debugger) -> String {
    let machine = debugger.machine();
    let value = |word: &str| {
        let named = |operand, letter| {
            let numbered = word.strip_prefix(letter).and_then(|digits: &str| digits.parse().ok());
            numbered.or_else(|| (0..=u8::MAX).find(|&it| debugger.name(operand, it) == Some(word)))
        };
        let var = named(Operand::Var, 'v').map(|it| format!("{word} = {}", machine.var(Var(it))));
        let flag =
            |it| format!("{word} is {}", if machine.flag(Flag(it)) { "set" } else { "not set" });
        var.or_else(|| named(Operand::Flag, 'f').map(flag))
    };
    let words = source.syntax().within(line).iter().filter(|it| it.class == Class::Word);
    let mut values: Vec<_> =
        words.filter_map(|it| value(&source.text()[it.span.clone()])).collect();
    values.dedup();
    values.join(", ")
}

impl Code {
    pub fn new(path: &str) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    pub fn reveal(&mut self, line: usize) {
        (self.marked, self.reveals) = (Some(line), true);
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        debugger: Option<&mut Debugger>,
        diagnostics: &[Diagnostic],
        cx: &mut PageContext<'_>,
    ) {
        let (path, marked) = (&self.path, self.marked);
        let source = &*self.source.get(cx.project.version(path), || cx.project.source(path));
        let (text, lines) = (source.text(), source.line_of(source.text().len().saturating_sub(1)));
        // Lines mean something to the debugger only in the text that it is running.
        let is_stale = debugger
            .as_ref()
            .is_none_or(|it| it.program().source(path).is_some_and(|built| built != text));
        let mut debugger = debugger.filter(|_| !is_stale);
        Panel::top("code tools").frame(look::bar()).show(ui, |ui| {
            ui.horizontal(|ui| {
                if cx.project.is_on_disk(path) && ui.button("Open in your editor").clicked() {
                    cx.requests.push(Request::OpenOutside(path.clone()));
                }
                ui.weak(if is_stale {
                    "Breakpoints wait until this text builds."
                } else {
                    "Click a line's number to stop there."
                });
            });
        });
        let stopped = debugger.as_ref().filter(|it| it.stop().is_some());
        let current = stopped
            .and_then(|it| it.call_stack().into_iter().next()?.place)
            .filter(|it| it.path == *path);
        let reveals = std::mem::take(&mut self.reveals);
        look::well().show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ScrollArea::both().id_salt(path).auto_shrink(false).show_rows(
                ui,
                ROW,
                lines,
                |ui, range| {
                    if let Some(line) = marked.filter(|_| reveals) {
                        let top =
                            ui.max_rect().top() + ROW * (line as f32 - 1.0 - range.start as f32);
                        let rect = Rect::from_min_size(
                            pos2(ui.clip_rect().center().x, top),
                            vec2(0.0, ROW),
                        );
                        if !ui.clip_rect().shrink(2.0 * ROW).contains_rect(rect) {
                            ui.scroll_to_rect(rect, Some(Align::Center));
                        }
                    }
                    for line in range.start + 1..=range.end {
                        let (place, bytes) =
                            (SourceLine { path: path.clone(), line }, shown(source, line));
                        let is_here = |it: &&Diagnostic| {
                            it.place
                                .as_ref()
                                .is_some_and(|it| it.source.name() == path && it.line() == line)
                        };
                        let finding = diagnostics.iter().find(is_here);
                        let (tint, note) = match (
                            debugger.as_deref().filter(|_| current.as_ref() == Some(&place)),
                            finding,
                        ) {
                            (Some(debugger), _) => {
                                (Some(look::WARNING), values(source, &bytes, debugger))
                            }
                            (_, Some(it)) => (
                                Some(if it.is_error() { look::ERROR } else { look::FAINT }),
                                describe(it),
                            ),
                            _ => ((marked == Some(line)).then_some(look::SELECTED), String::new()),
                        };
                        let rect = row(ui, coloured(source, &bytes), tint, &note);
                        gutter(ui, rect, place, debugger.as_deref_mut());
                    }
                },
            );
        });
    }
}

fn row(ui: &mut Ui, mut job: LayoutJob, tint: Option<Color32>, note: &str) -> Rect {
    let label = format!("{} {note}", job.text);
    job.append(note, 24.0, TextFormat::simple(font(), tint.unwrap_or_default()));
    let galley = ui.painter().layout_job(job);
    let size = vec2(ui.available_width().max(GUTTER + galley.size().x), ROW);
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, label.trim()));
    ui.painter().rect_filled(rect, 0, tint.unwrap_or_default().gamma_multiply(0.2));
    ui.painter().galley(
        rect.left_center() + vec2(GUTTER, -galley.size().y / 2.0),
        galley,
        look::TEXT,
    );
    rect
}

fn gutter(ui: &Ui, row: Rect, place: SourceLine, debugger: Option<&mut Debugger>) {
    let rect = row.with_max_x(row.left() + GUTTER - 8.0);
    ui.painter().text(
        rect.right_center(),
        Align2::RIGHT_CENTER,
        place.line,
        font(),
        look::FAINT.gamma_multiply(0.7),
    );
    let Some(debugger) = debugger else { return };
    let response = ui.interact(rect, ui.scope_id().with(place.line), Sense::CLICK);
    let is_set = debugger.breakpoints().contains(&place);
    response.widget_info(|| {
        WidgetInfo::selected(
            Role::CheckBox,
            true,
            is_set,
            format!("Breakpoint at line {}", place.line),
        )
    });
    if is_set || response.hovered() {
        let colour = look::ERROR.gamma_multiply(if is_set { 1.0 } else { 0.35 });
        ui.painter().circle_filled(rect.left_center() + vec2(8.0, 0.0), 5.0, colour);
    }
    if response.clicked() && is_set {
        debugger.set_breakpoint(place, false);
    } else if let Some(line) =
        debugger.program().stopping_line(&place).filter(|_| response.clicked())
    {
        debugger.set_breakpoint(SourceLine { line, ..place }, true);
    }
}
