//! The list of a picture's drawing commands.

use eframe::egui::{
    Align, Align2, Color32, FontId, Rect, Response, ScrollArea, Sense, Slider, Ui, pos2, vec2,
};

use super::PictureEditor;
use super::shape::Form;
use super::tools::Tool;
use crate::look::{self, Icon};
use crate::page::PageContext;

const ROW: f32 = 21.0;

/// A comment in the file, or a drawing.
enum Row {
    Heading(String),
    Drawing(usize),
}

impl PictureEditor {
    pub(super) fn commands(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        ui.horizontal(|ui| {
            look::caption(ui, "Commands");
            look::at_right(ui, |ui| ui.weak(look::counted(self.list.data.len(), "byte")));
        });
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.horizontal(|ui| self.stepper(ui));
        if cx.is_editable() {
            ui.horizontal(|ui| self.list_buttons(ui, cx));
        }
        ui.separator();
        let rows = (0..self.list.drawings.len()).flat_map(|at| {
            let heading = self.list.heading(at).map(|text| Row::Heading(text.into()));
            heading.into_iter().chain([Row::Drawing(at)])
        });
        let rows: Vec<Row> = rows.collect();
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, rows.len(), |ui, range| {
            let top = ui.max_rect().top() - ROW * range.start as f32;
            let is_selected =
                |row: &Row| matches!(row, Row::Drawing(at) if self.selection.contains(at));
            if let Some(row) =
                rows.iter().position(is_selected).filter(|_| std::mem::take(&mut self.reveals))
            {
                let rect = Rect::from_min_size(
                    pos2(ui.max_rect().left(), top + ROW * row as f32),
                    vec2(1.0, ROW),
                );
                ui.scroll_to_rect(
                    rect,
                    (!ui.clip_rect().intersects(rect)).then_some(Align::Center),
                );
            }
            for row in &rows[range] {
                match *row {
                    Row::Heading(ref text) => heading(ui, text),
                    Row::Drawing(at) if at < self.list.drawings.len() => {
                        let response = ui.push_id(at, |ui| self.row(ui, at)).inner;
                        self.answer_row(ui, &response, at, &rows, top, cx);
                    }
                    Row::Drawing(_) => {}
                }
            }
        });
    }

    fn stepper(&mut self, ui: &mut Ui) {
        let (shown, all) = (self.shown(), self.list.drawings.len());
        let mut count = shown;
        if Icon::FIRST.button(ui, "Show no commands (Home)", shown > 0) {
            count = 0;
        }
        if Icon::LEFT.button(ui, "One command back (,)", shown > 0) {
            count -= 1;
        }
        ui.spacing_mut().slider_width = ui.available_width() - 58.0;
        ui.add(Slider::new(&mut count, 0..=all).show_value(false).trailing_fill(true))
            .accessible_name("Commands shown");
        if Icon::RIGHT.button(ui, "One command on (.)", shown < all) {
            count += 1;
        }
        if Icon::LAST.button(ui, "Show all commands (End)", shown < all) {
            count = all;
        }
        if count != shown {
            self.step_to(count);
        }
    }

    fn list_buttons(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        let (range, any) = (self.selection.clone(), !self.selection.is_empty());
        if Icon::UP.button(ui, "Draw earlier", any && range.start > 0) {
            self.relocate(cx, range.start - 1);
        }
        if Icon::DOWN.button(ui, "Draw later", any && range.end < self.list.drawings.len()) {
            self.relocate(cx, range.end + 1);
        }
        if Icon::COPY.button(ui, "Duplicate", any) {
            self.step =
                self.step.map(|step| if step < range.end { step } else { step + range.len() });
            let copies = self.edit(cx, |list| list.duplicate(range.clone()));
            self.select(copies);
            self.choose_tool(Tool::Select);
        }
        if Icon::DELETE.button(ui, "Delete (Del)", any) {
            self.delete(cx);
        }
        look::at_right(ui, |ui| {
            let repaint = ui.add_enabled(any, eframe::egui::Button::new("Repaint"));
            if repaint.on_hover_text("Gives the selection the chosen colour and priority").clicked()
            {
                let (ink, takes_pen) = (self.ink, self.tool == Tool::Brush);
                self.edit(cx, |list| {
                    for at in range {
                        let pen = if takes_pen { ink.pen } else { list.drawings[at].ink.pen };
                        list.repaint(at, super::Ink { pen, ..ink });
                    }
                });
            }
        });
    }

    pub(super) fn relocate(&mut self, cx: &mut PageContext<'_>, before: usize) {
        let range = self.selection.clone();
        let moved = self.edit(cx, |list| list.relocate(range, before));
        self.select(moved);
    }

    fn row(&self, ui: &mut Ui, at: usize) -> Response {
        let drawing = &self.list.drawings[at];
        let keyword = drawing.form().map_or("bytes", Form::keyword);
        let name = format!("Command {}: {keyword}", at + 1);
        let response =
            look::row(ui, ROW, &name, self.selection.contains(&at), Sense::click_and_drag());
        let mut painter = ui.painter_at(response.rect);
        painter.set_opacity(if at < self.shown() { 1.0 } else { 0.35 });
        let place = |x: f32| response.rect.left_center() + vec2(x, 0.0);
        let small = FontId::proportional(11.5);
        painter.text(place(28.0), Align2::RIGHT_CENTER, at + 1, small.clone(), look::FAINT);
        for (x, value) in [(41.0, drawing.ink.colour), (56.0, drawing.ink.priority)] {
            let square = Rect::from_center_size(place(x), vec2(12.0, 12.0));
            let fill = value.map_or(Color32::TRANSPARENT, look::colour);
            painter.rect(
                square,
                2,
                fill,
                (1.0, Color32::from_white_alpha(40)),
                eframe::egui::StrokeKind::Inside,
            );
        }
        let word = painter.text(
            place(68.0),
            Align2::LEFT_CENTER,
            keyword,
            FontId::proportional(13.5),
            look::TEXT,
        );
        let (note, colour) =
            match (drawing.comment(), drawing.shape.as_ref().map(|it| &it.points[..])) {
                _ if self.idle_fills.contains(&at) => ("does nothing".into(), look::WARNING),
                (Some(comment), _) => (comment.into(), look::GOOD),
                (None, Some([one])) => (format!("{},{}", one.x, one.y), look::FAINT),
                (None, Some(points)) => (look::counted(points.len(), "point"), look::FAINT),
                (None, None) => (String::new(), look::FAINT),
            };
        painter.text(
            word.right_center() + vec2(7.0, 1.0),
            Align2::LEFT_CENTER,
            note,
            small,
            colour,
        );
        if self.step == Some(at) {
            ui.painter().hline(response.rect.x_range(), response.rect.top(), (2.0, look::ACCENT));
        }
        response
    }

    /// `top` is that of the first row, which may be out of sight.
    fn answer_row(
        &mut self,
        ui: &Ui,
        response: &Response,
        at: usize,
        rows: &[Row],
        top: f32,
        cx: &mut PageContext<'_>,
    ) {
        if response.double_clicked() {
            self.step_to(at + 1);
        } else if response.clicked() || (response.drag_started() && !self.selection.contains(&at)) {
            let extends = ui.input(|input| input.modifiers.shift) && !self.selection.is_empty();
            let old = if extends { self.selection.clone() } else { at..at + 1 };
            self.select(old.start.min(at)..old.end.max(at + 1));
            self.reveals = false;
            if self.tool != Tool::Walk {
                self.choose_tool(Tool::Select);
            }
        }
        let is_moving = cx.is_editable() && (response.dragged() || response.drag_stopped());
        let Some(pointer) = response.interact_pointer_pos().filter(|_| is_moving) else { return };
        let slot = (((pointer.y - top) / ROW).round().max(0.0) as usize).min(rows.len());
        ui.painter().hline(response.rect.x_range(), top + ROW * slot as f32, (2.0, look::WARNING));
        if response.drag_stopped() {
            self.relocate(
                cx,
                rows[..slot].iter().filter(|row| matches!(row, Row::Drawing(_))).count(),
            );
        }
    }
}

fn heading(ui: &mut Ui, text: &str) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
    let label = eframe::egui::RichText::new(text).size(12.0).color(look::GOOD);
    let label = eframe::egui::WidgetText::from(label);
    let line = label.into_galley(
        ui,
        Some(eframe::egui::TextWrapMode::Truncate),
        rect.width() - 4.0,
        FontId::default(),
    );
    ui.painter().galley(rect.left_bottom() + vec2(2.0, -2.0 - line.size().y), line, look::GOOD);
    response.on_hover_text(text);
}
