//! The list of a picture's drawing commands.

use eframe::egui::{
    Align, Align2, Color32, FontId, Frame, Panel, Rect, Response, ScrollArea, Sense, Slider, Ui,
    pos2, vec2,
};

use super::PictureEditor;
use super::groups::Selection;
use super::list::Mark;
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
            self.arrange_buttons(ui, cx);
        }
        if let Some(open) = self.chosen_group().filter(|_| cx.is_editable()) {
            let panel = Panel::bottom("group name").frame(Frame::new().inner_margin(4));
            panel.show(ui, |ui| ui.horizontal(|ui| self.group_name(ui, open, cx)));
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

    fn group_name(&mut self, ui: &mut Ui, open: usize, cx: &mut PageContext<'_>) {
        ui.weak("Name  ");
        let (name, width) = (self.list.group_name(open), ui.available_width() - 14.0);
        look::field(ui, "Name of the group", &name, width, |typed| {
            if typed.contains('#') {
                return Err("A # would begin a comment".into());
            }
            self.edit(cx, |list| list.name_group(open, typed));
            Ok(())
        });
    }

    fn row(&self, ui: &mut Ui, at: usize) -> Response {
        let drawing = &self.list.drawings[at];
        let keyword = match (drawing.mark, &drawing.shape) {
            (Some(Mark::Open), _) => "group",
            (Some(Mark::Close), _) => "end group",
            (None, Some(shape)) if shape.is_solid => "solid",
            (None, Some(shape)) => shape.form.keyword(),
            (None, None) => "bytes",
        };
        let name = format!("Command {}: {keyword}", at + 1);
        let response =
            look::row(ui, ROW, &name, self.selection.contains(&at), Sense::click_and_drag());
        let mut painter = ui.painter_at(response.rect);
        painter.set_opacity(if at < self.shown() { 1.0 } else { 0.35 });
        let place = |x: f32| response.rect.left_center() + vec2(x, 0.0);
        let small = FontId::proportional(11.5);
        painter.text(place(28.0), Align2::RIGHT_CENTER, at + 1, small.clone(), look::FAINT);
        let place = |x: f32| place(x + 10.0 * drawing.depth as f32);
        let inks = [(41.0, drawing.ink.colour), (56.0, drawing.ink.priority)];
        for (x, value) in inks.into_iter().filter(|_| drawing.mark.is_none()) {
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
            place(if drawing.mark.is_some() { 35.0 } else { 68.0 }),
            Align2::LEFT_CENTER,
            keyword,
            FontId::proportional(13.5),
            if drawing.mark == Some(Mark::Close) { look::FAINT } else { look::TEXT },
        );
        let (note, colour) =
            match (drawing.comment(), drawing.shape.as_ref().map(|it| &it.points[..])) {
                _ if self.idle_fills.contains(&at) => ("does nothing".into(), look::WARNING),
                _ if drawing.mark == Some(Mark::Open) => (self.list.group_name(at), look::ACCENT),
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
            let modifiers = ui.input(|input| input.modifiers);
            let own: Selection = self.list.span(at).collect();
            match (self.selection.first(), self.selection.last()) {
                (Some(&first), Some(&last)) if modifiers.shift => {
                    self.select(first.min(at)..=last.max(at))
                }
                _ if modifiers.command && own.is_subset(&self.selection) => {
                    self.select(&self.selection - &own)
                }
                _ if modifiers.command => self.select(&self.selection | &own),
                _ => self.select(own),
            }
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
