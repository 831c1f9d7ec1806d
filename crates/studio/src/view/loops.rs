//! A view's loops, each a strip of cels.

use eframe::egui::{
    Align2, ComboBox, FontId, Role, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, vec2,
};

use super::ViewEditor;
use super::art::Art;
use super::outline::Outline;
use crate::look::{self, Icon};
use crate::page::PageContext;

const STRIP: f32 = 54.0;

impl ViewEditor {
    pub(super) fn loops(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        if let Some((across, down)) = cx.arrow(ui) {
            let moved = |place: usize, by: i32| place.saturating_add_signed(by as isize);
            self.choose(moved(self.number, down), moved(self.cel, across));
        }
        if cx.is_editable() {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                self.loop_buttons(ui, cx);
                ui.add_space(18.0);
                self.cel_buttons(ui, cx);
            });
        }
        let count = self.outline.view.loops.len();
        ScrollArea::both().auto_shrink(false).show_rows(ui, STRIP, count, |ui, numbers| {
            for number in numbers {
                ui.horizontal(|ui| self.strip(ui, number));
            }
        });
    }

    /// A clear cel of the chosen one's size.
    fn blank(&self) -> Art {
        self.art().map_or(Art::clear(8, 16), |art| Art::clear(art.width.max(1), art.height.max(1)))
    }

    fn loop_buttons(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        let (number, count) = (self.number, self.outline.view.loops.len());
        // Some of these turn a mirror image into rows of pixels.
        let is_free = count > 0
            && (self.can_paint(cx) || (0..count).all(|it| self.outline.mirrors(it).is_none()));
        look::caption(ui, "Loop ");
        if Icon::PLUS.button(ui, "Add a loop", true) {
            let blank = self.blank();
            self.edit(cx, |outline, _, _| outline.add_loop(&[blank]));
            self.choose(count, 0);
        }
        if Icon::COPY.button(ui, "Duplicate the loop", count > 0) {
            self.edit(cx, |outline, number, _| outline.copy_loop(number));
            self.choose(count, self.cel);
        }
        let can_copy = count > 0 && self.can_paint(cx);
        if Icon::PAGES.button(ui, "Copy the loop (to paste into any view)", can_copy) {
            self.copy_loop(ui);
        }
        if Icon::UP.button(ui, "Move the loop up", is_free && number > 0) {
            self.edit(cx, |outline, number, _| outline.swap_loops(number - 1));
            self.choose(number - 1, self.cel);
        }
        if Icon::DOWN.button(ui, "Move the loop down", is_free && number + 1 < count) {
            self.edit(cx, |outline, number, _| outline.swap_loops(number));
            self.choose(number + 1, self.cel);
        }
        if Icon::DELETE.button(ui, "Delete the loop", is_free) {
            self.edit(cx, |outline, number, _| outline.remove_loop(number));
        }
        let old = self.outline.mirrors(self.number);
        let name = |source: Option<usize>| {
            source.map_or("Its own cels".into(), |it| format!("Mirror of loop {it}"))
        };
        let mut source = old;
        ui.add_enabled_ui(self.number > 0 && self.can_paint(cx), |ui| {
            let choices =
                ComboBox::from_id_salt("mirroring").selected_text(name(old)).show_ui(ui, |ui| {
                    for choice in std::iter::once(None).chain((0..self.number).map(Some)) {
                        ui.selectable_value(&mut source, choice, name(choice));
                    }
                });
            choices.response.accessible_name("Mirroring");
        });
        if source != old {
            self.edit(cx, |outline, number, _| outline.set_mirror(number, source));
        }
    }

    fn cel_buttons(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        let (number, cel, count) = (self.number, self.cel, self.cel_count());
        look::caption(ui, "Cel ");
        if Icon::PLUS.button(ui, "Add a cel", number < self.outline.view.loops.len()) {
            let blank = self.blank();
            self.edit(cx, |outline, number, cel| outline.add_cel(number, cel, &blank));
            self.choose(number, cel + 1);
        }
        if Icon::COPY.button(ui, "Duplicate the cel", count > 0) {
            self.edit(cx, Outline::copy_cel);
            self.choose(number, cel + 1);
        }
        if Icon::LEFT.button(ui, "Move the cel left", cel > 0) {
            self.edit(cx, |outline, number, cel| outline.swap_cels(number, cel - 1));
            self.choose(number, cel - 1);
        }
        if Icon::RIGHT.button(ui, "Move the cel right", cel + 1 < count) {
            self.edit(cx, Outline::swap_cels);
            self.choose(number, cel + 1);
        }
        if Icon::DELETE.button(ui, "Delete the cel", count > 0) {
            self.edit(cx, Outline::remove_cel);
        }
    }

    fn strip(&mut self, ui: &mut Ui, number: usize) {
        let (rect, label) = ui.allocate_exact_size(vec2(116.0, STRIP), Sense::click());
        let name = format!("Loop {number}");
        label
            .widget_info(|| WidgetInfo::selected(Role::Button, true, self.number == number, &name));
        let painter = ui.painter_at(rect);
        let colour = if self.number == number { look::ACCENT } else { look::TEXT };
        painter.text(
            rect.left_center(),
            Align2::LEFT_BOTTOM,
            &name,
            FontId::proportional(14.0),
            colour,
        );
        let mirror = self.outline.mirrors(number).map(|source| format!("mirror of loop {source}"));
        let note = mirror.as_deref().or(self.outline.note(number)).unwrap_or_default();
        painter.text(
            rect.left_center(),
            Align2::LEFT_TOP,
            note,
            FontId::proportional(11.5),
            look::FAINT,
        );
        if label.clicked() {
            self.choose(number, self.cel);
        }
        for cel in 0..self.outline.view.loops[number].cels.len() {
            let (rect, response) = ui.allocate_exact_size(vec2(STRIP, STRIP), Sense::click());
            let is_chosen = (self.number, self.cel) == (number, cel);
            response.widget_info(|| {
                WidgetInfo::selected(Role::Button, true, is_chosen, format!("{name}, cel {cel}"))
            });
            if response.clicked() {
                self.choose(number, cel);
            }
            if ui.is_rect_visible(rect) {
                let painter = ui.painter_at(rect);
                painter.rect_filled(rect, 4, look::RAISED.lerp_to_gamma(look::FAINT, 0.2));
                self.paint_standing(&painter, rect.shrink(4.0), (number, cel), 3.0);
                if is_chosen {
                    painter.rect_stroke(rect, 4, (2.0, look::ACCENT), StrokeKind::Inside);
                }
            }
        }
    }
}
