//! Icons, as strokes on a grid of 16 by 16.

use eframe::egui::{Color32, Rect, Response, Role, Sense, Shape, Stroke, Ui, WidgetInfo, vec2};

use super::{RAISED, SELECTED, TEXT};

#[derive(Debug, Clone, Copy)]
pub struct Icon(&'static [&'static [(u8, u8)]]);

#[rustfmt::skip]
impl Icon {
    pub const SELECT: Self = Self(&[&[(4, 1), (4, 13), (7, 10), (9, 15), (11, 14), (9, 9), (13, 9), (4, 1)]]);
    pub const LINE: Self = Self(&[&[(1, 14), (6, 4), (10, 11), (15, 2)]]);
    pub const CORNERS: Self = Self(&[&[(1, 14), (6, 14), (6, 8), (11, 8), (11, 2), (15, 2)]]);
    pub const BOX: Self = Self(&[&[(2, 3), (14, 3), (14, 13), (2, 13), (2, 3)]]);
    pub const OVAL: Self = Self(&[&[(1, 7), (3, 4), (6, 3), (10, 3), (13, 4), (15, 7), (15, 9), (13, 12), (10, 13), (6, 13), (3, 12), (1, 9), (1, 7)]]);
    pub const PENCIL: Self = Self(&[&[(2, 14), (3, 10), (11, 2), (14, 5), (6, 13), (2, 14)], &[(9, 4), (12, 7)]]);
    pub const FILL: Self = Self(&[&[(7, 3), (13, 9), (7, 15), (1, 9), (7, 3)], &[(4, 0), (7, 3)], &[(1, 9), (13, 9)], &[(15, 11), (15, 15)]]);
    pub const BRUSH: Self = Self(&[&[(7, 7), (14, 1), (15, 2), (9, 9), (7, 7)], &[(6, 9), (4, 10), (3, 13), (1, 15), (5, 15), (7, 13), (8, 11), (6, 9)]]);
    pub const PICK: Self = Self(&[&[(9, 5), (3, 11), (2, 14), (5, 13), (11, 7)], &[(8, 4), (12, 8)], &[(10, 6), (14, 2)]]);
    pub const WALK: Self = Self(&[&[(8, 1), (10, 1), (10, 3), (8, 3), (8, 1)], &[(8, 5), (7, 10), (4, 15)], &[(7, 10), (10, 12), (11, 15)], &[(4, 8), (5, 6), (8, 5), (10, 8), (13, 8)]]);
    pub const STAGE: Self = Self(&[&[(1, 5), (1, 1), (5, 1)], &[(11, 1), (15, 1), (15, 5)], &[(15, 11), (15, 15), (11, 15)], &[(5, 15), (1, 15), (1, 11)], &[(7, 4), (9, 4), (9, 6), (7, 6), (7, 4)], &[(8, 6), (8, 9), (6, 12)], &[(8, 9), (10, 12)], &[(5, 8), (11, 8)]]);
    pub const MORE: Self = Self(&[&[(8, 2), (8, 4)], &[(8, 7), (8, 9)], &[(8, 12), (8, 14)]]);
    pub const MARQUEE: Self = Self(&[&[(2, 6), (2, 3), (5, 3)], &[(7, 3), (9, 3)], &[(11, 3), (14, 3), (14, 6)], &[(14, 10), (14, 13), (11, 13)], &[(9, 13), (7, 13)], &[(5, 13), (2, 13), (2, 10)]]);
    pub const CUT: Self = Self(&[&[(4, 1), (10, 11), (13, 11), (13, 14), (10, 14), (10, 11)], &[(12, 1), (6, 11), (3, 11), (3, 14), (6, 14), (6, 11)]]);
    pub const PAGES: Self = Self(&[&[(6, 4), (14, 4), (14, 15), (6, 15), (6, 4)], &[(3, 12), (3, 1), (11, 1)], &[(8, 8), (12, 8)], &[(8, 11), (12, 11)]]);
    pub const PASTE: Self = Self(&[&[(5, 3), (3, 3), (3, 15), (13, 15), (13, 3), (11, 3)], &[(5, 1), (11, 1), (11, 5), (5, 5), (5, 1)]]);
    pub const FLIP_UP: Self = Self(&[&[(1, 8), (15, 8)], &[(4, 5), (12, 5), (12, 1), (4, 5)], &[(4, 11), (12, 11), (12, 15), (4, 11)]]);
    pub const GROUP: Self = Self(&[&[(1, 1), (15, 1), (15, 15), (1, 15), (1, 1)], &[(4, 4), (9, 4), (9, 9), (4, 9), (4, 4)], &[(9, 7), (12, 7), (12, 12), (7, 12), (7, 9)]]);
    pub const UNGROUP: Self = Self(&[&[(1, 1), (7, 1), (7, 7), (1, 7), (1, 1)], &[(9, 9), (15, 9), (15, 15), (9, 15), (9, 9)]]);
    pub const PLAY: Self = Self(&[&[(4, 2), (13, 8), (4, 14), (4, 2)]]);
    pub const PAUSE: Self = Self(&[&[(5, 3), (5, 13)], &[(11, 3), (11, 13)]]);
    pub const STOP: Self = Self(&[&[(3, 3), (13, 3), (13, 13), (3, 13), (3, 3)]]);
    pub const FIRST: Self = Self(&[&[(4, 3), (4, 13)], &[(12, 3), (7, 8), (12, 13)]]);
    pub const LAST: Self = Self(&[&[(12, 3), (12, 13)], &[(4, 3), (9, 8), (4, 13)]]);
    pub const LEFT: Self = Self(&[&[(10, 3), (5, 8), (10, 13)]]);
    pub const RIGHT: Self = Self(&[&[(6, 3), (11, 8), (6, 13)]]);
    pub const OPEN: Self = Self(&[&[(4, 6), (8, 10), (12, 6)]]);
    pub const CLOSED: Self = Self(&[&[(6, 4), (10, 8), (6, 12)]]);
    pub const WATCH: Self = Self(&[&[(1, 8), (4, 5), (8, 4), (12, 5), (15, 8), (12, 11), (8, 12), (4, 11), (1, 8)], &[(7, 7), (9, 7), (9, 9), (7, 9), (7, 7)]]);
    pub const UP: Self = Self(&[&[(3, 7), (8, 2), (13, 7)], &[(8, 2), (8, 14)]]);
    pub const DOWN: Self = Self(&[&[(3, 9), (8, 14), (13, 9)], &[(8, 2), (8, 14)]]);
    pub const PLUS: Self = Self(&[&[(3, 8), (13, 8)], &[(8, 3), (8, 13)]]);
    pub const MINUS: Self = Self(&[&[(3, 8), (13, 8)]]);
    pub const CLOSE: Self = Self(&[&[(4, 4), (12, 12)], &[(12, 4), (4, 12)]]);
    pub const COPY: Self = Self(&[&[(6, 6), (14, 6), (14, 14), (6, 14), (6, 6)], &[(2, 10), (2, 2), (10, 2)]]);
    pub const DELETE: Self = Self(&[&[(2, 4), (14, 4)], &[(6, 4), (6, 2), (10, 2), (10, 4)], &[(4, 4), (5, 14), (11, 14), (12, 4)]]);
    pub const FLIP: Self = Self(&[&[(8, 1), (8, 15)], &[(5, 4), (5, 12), (1, 12), (5, 4)], &[(11, 4), (11, 12), (15, 12), (11, 4)]]);
    pub const MOVE: Self = Self(&[&[(8, 1), (8, 15)], &[(1, 8), (15, 8)], &[(6, 3), (8, 1), (10, 3)], &[(6, 13), (8, 15), (10, 13)], &[(3, 6), (1, 8), (3, 10)], &[(13, 6), (15, 8), (13, 10)]]);
    pub const UNDO: Self = Self(&[&[(6, 2), (2, 6), (6, 10)], &[(2, 6), (11, 6), (13, 7), (14, 10), (13, 13), (11, 14), (7, 14)]]);
    pub const REDO: Self = Self(&[&[(10, 2), (14, 6), (10, 10)], &[(14, 6), (5, 6), (3, 7), (2, 10), (3, 13), (5, 14), (9, 14)]]);
    pub const RESTART: Self = Self(&[&[(2, 2), (2, 6), (6, 6)], &[(2, 6), (5, 3), (9, 2), (13, 4), (14, 8), (13, 12), (9, 14), (5, 13), (3, 11)]]);
    pub const STEP_OVER: Self = Self(&[&[(1, 9), (3, 5), (7, 3), (11, 4), (14, 8)], &[(14, 3), (14, 8), (9, 8)], &[(6, 13), (9, 13)]]);
    pub const STEP_BACK: Self = Self(&[&[(15, 9), (13, 5), (9, 3), (5, 4), (2, 8)], &[(2, 3), (2, 8), (7, 8)], &[(7, 13), (10, 13)]]);
    pub const STEP_INTO: Self = Self(&[&[(8, 1), (8, 10)], &[(4, 6), (8, 10), (12, 6)], &[(5, 14), (11, 14)]]);
    pub const STEP_OUT: Self = Self(&[&[(8, 1), (8, 10)], &[(4, 5), (8, 1), (12, 5)], &[(5, 14), (11, 14)]]);
    pub const REWIND: Self = Self(&[&[(12, 2), (3, 8), (12, 14), (12, 2)]]);
}

impl Icon {
    pub fn paint(self, ui: &Ui, rect: Rect, colour: Color32) {
        let place =
            |&(x, y): &(u8, u8)| rect.center() + vec2(f32::from(x) - 8.0, f32::from(y) - 8.0);
        for stroke in self.0 {
            let mut points: Vec<_> = stroke.iter().map(place).collect();
            let pen = Stroke::new(1.4, colour);
            if stroke.first() == stroke.last() {
                points.pop();
                ui.painter().add(Shape::closed_line(points, pen));
            } else {
                ui.painter().add(Shape::line(points, pen));
            }
        }
    }

    /// `name` may end with its key, in brackets.
    pub fn toggle(self, ui: &mut Ui, name: &str, is_on: bool) -> Response {
        let (rect, response) = ui.allocate_exact_size(vec2(28.0, 24.0), Sense::click());
        let label = name.split(" (").next().unwrap_or(name);
        response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, label));
        if is_on || response.hovered() || response.has_focus() {
            ui.painter().rect_filled(rect, 4, if is_on { SELECTED } else { RAISED });
        }
        self.paint(ui, rect, TEXT);
        response.on_hover_text(name)
    }

    /// Whether it is clicked.
    pub fn button(self, ui: &mut Ui, name: &str, is_enabled: bool) -> bool {
        ui.add_enabled(is_enabled, |ui: &mut Ui| self.toggle(ui, name, false)).clicked()
    }
}
