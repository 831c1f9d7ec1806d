//! What is drawn round the text: line numbers, breakpoints, underlines, and notes at the ends of lines.

use std::ops::Range;

use daventry_debug::{Debugger, SourceLine};
use daventry_logic::{Place, SourceFile};
use eframe::egui::layers::ShapeIdx;
use eframe::egui::text_edit::TextEditOutput;
use eframe::egui::{Align2, Color32, Rect, Role, Sense, Shape, Ui, WidgetInfo, pos2, vec2};

use super::colours::{ROW, font};
use super::hover::value;
use super::{Code, Finding};
use crate::look;
use crate::project::{OpenProject, follow_place};

pub const GUTTER: f32 = 58.0;

/// A line that can be seen.
struct Line {
    number: usize,
    bytes: Range<usize>,
    /// All of its rows, from the gutter to the right edge.
    rect: Rect,
    /// Where its text ends.
    end: f32,
}

/// The number that a line of one text has in another.
fn follow_line(from: &SourceFile, line: usize, to: &SourceFile) -> Option<usize> {
    let place = Place { source: from.clone(), span: from.line(line)? };
    Some(to.line_of(follow_place(&place, to.text()).start))
}

impl Code {
    fn lines(&self, ui: &Ui, output: &TextEditOutput) -> Vec<Line> {
        let mut lines = Vec::new();
        let paragraphs = output.galley.rows.split_inclusive(|row| row.ends_with_newline);
        for (number, rows) in (1..).zip(paragraphs) {
            let (top, last) = (output.galley_pos.y, rows[rows.len() - 1].rect());
            let rect = Rect::from_x_y_ranges(
                output.response.rect.x_range(),
                top + rows[0].min_y()..=top + last.bottom(),
            );
            if let Some(bytes) =
                ui.is_rect_visible(rect).then(|| self.source.line(number)).flatten()
            {
                lines.push(Line { number, bytes, rect, end: output.galley_pos.x + last.right() });
            }
        }
        lines
    }

    /// A rectangle for each row that some bytes of one line lie in.
    fn rects(&self, output: &TextEditOutput, line: &Line, span: &Range<usize>) -> Vec<Rect> {
        if span.end < line.bytes.start || span.start > line.bytes.end {
            return Vec::new();
        }
        let [start, end] =
            [span.start.max(line.bytes.start), span.end.min(line.bytes.end)].map(|it| {
                output
                    .galley
                    .pos_from_cursor(self.buffer.cursor(it))
                    .translate(output.galley_pos.to_vec2())
            });
        if start.top() == end.top() {
            return vec![start.with_max_x(end.right().max(start.left() + 7.0))];
        }
        vec![start.with_max_x(line.rect.right() - 14.0), end.with_min_x(output.galley_pos.x)]
    }

    pub(super) fn margins(
        &self,
        ui: &Ui,
        output: &TextEditOutput,
        backdrop: ShapeIdx,
        findings: &[Finding<'_>],
        mut debugger: Option<&mut Debugger>,
        project: &OpenProject,
    ) {
        // The debugger's lines are those of the text that it runs.
        let built = debugger
            .as_ref()
            .filter(|_| self.is_logic)
            .and_then(|it| it.program().build().source(&self.path));
        let shown = |place: &SourceLine| {
            follow_line(
                built.as_ref().filter(|_| place.path == self.path)?,
                place.line,
                &self.source,
            )
        };
        let stopped = debugger.as_deref().filter(|it| it.stop().is_some());
        let current = stopped.and_then(|it| shown(&it.call_stack().into_iter().next()?.place?));
        let breakpoints = debugger.iter().flat_map(|it| it.breakpoints());
        let breakpoints: Vec<_> =
            breakpoints.filter_map(|it| Some((shown(it)?, it.clone()))).collect();
        let mut behind = Vec::new();
        for line in self.lines(ui, output) {
            let here =
                |span: &Range<usize>| (line.bytes.start..=line.bytes.end).contains(&span.start);
            let note = match (debugger.as_deref(), findings.iter().find(|it| here(&it.span))) {
                (Some(debugger), _) if current == Some(line.number) => {
                    let markers = self.query(project, 0).markers(&line.bytes);
                    let mut values: Vec<_> =
                        markers.iter().filter_map(|it| value(it, debugger)).collect();
                    values.dedup();
                    Some((values.join(", "), look::WARNING, 0.22))
                }
                (_, Some(it)) => Some((it.diagnostic.message.clone(), it.colour, 0.08)),
                _ => None,
            };
            if let Some((text, colour, tint)) = note {
                behind.push(Shape::rect_filled(line.rect, 0, colour.gamma_multiply(tint)));
                self.note(ui, &line, &text, colour);
            }
            for rect in self
                .marked
                .iter()
                .filter(|span| !span.is_empty())
                .flat_map(|span| self.rects(output, &line, span))
            {
                behind.push(Shape::rect_filled(rect, 2, look::SELECTED.gamma_multiply(0.6)));
            }
            for finding in findings {
                for rect in self.rects(output, &line, &finding.span) {
                    ui.painter().hline(rect.x_range(), rect.bottom() - 2.0, (1.5, finding.colour));
                }
            }
            let rect = Rect::from_min_size(line.rect.min, vec2(GUTTER - 12.0, ROW - 2.0));
            let is_at_cursor = here(&(self.cursor()..self.cursor()));
            let colour = if is_at_cursor { look::TEXT } else { look::FAINT.gamma_multiply(0.7) };
            ui.painter().text(
                rect.right_center(),
                Align2::RIGHT_CENTER,
                line.number,
                font(),
                colour,
            );
            if let (Some(debugger), Some(built)) = (debugger.as_deref_mut(), &built) {
                let set = breakpoints.iter().find(|(at, _)| *at == line.number);
                if breakpoint(ui, rect, line.number, set.is_some()) {
                    self.toggle(debugger, built, line.number, set.map(|(_, place)| place.clone()));
                }
            }
        }
        ui.painter().set(backdrop, behind);
    }

    fn note(&self, ui: &Ui, line: &Line, text: &str, colour: Color32) {
        let at = pos2(line.end + 24.0, line.rect.bottom() - ROW);
        let rect =
            ui.painter().text(at, Align2::LEFT_TOP, text, font(), colour.gamma_multiply(0.85));
        let label = format!("{} {text}", self.buffer.text[line.bytes.clone()].trim());
        let response = ui.interact(rect, ui.scope_id().with(("note", line.number)), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &label));
    }

    fn toggle(
        &self,
        debugger: &mut Debugger,
        built: &SourceFile,
        line: usize,
        set: Option<SourceLine>,
    ) {
        if let Some(place) = set {
            return debugger.set_breakpoint(place, false);
        }
        let place = follow_line(&self.source, line, built)
            .map(|line| SourceLine { path: self.path.clone(), line });
        if let Some(line) = place.and_then(|place| debugger.program().stopping_line(&place)) {
            debugger.set_breakpoint(SourceLine { path: self.path.clone(), line }, true);
        }
    }
}

/// Says whether it is clicked.
fn breakpoint(ui: &Ui, rect: Rect, line: usize, is_set: bool) -> bool {
    let response = ui.interact(rect, ui.scope_id().with(line), Sense::CLICK | Sense::DRAG);
    let name = format!("Breakpoint at line {line}");
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, is_set, &name));
    if is_set || response.hovered() {
        let colour = look::ERROR.gamma_multiply(if is_set { 1.0 } else { 0.35 });
        ui.painter().circle_filled(rect.left_center() + vec2(10.0, 0.0), 5.0, colour);
    }
    response.clicked()
}
