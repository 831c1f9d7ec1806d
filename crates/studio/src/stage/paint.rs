//! How props look, on the picture and in their list.

use daventry_formats::picture::WIDTH;
use daventry_graphics::{Bands, Screens, Sprite};
use eframe::egui::{
    Align2, Color32, CursorIcon, FontId, Painter, Pos2, Rect, ScrollArea, Sense, StrokeKind, Ui,
    Vec2, vec2,
};

use super::props::{Prop, Sort};
use super::{GRASP, Stage};
use crate::look::{self, Grid};
use crate::marquee::{corners, handle};
use crate::page::{PageContext, Request};

/// With more props than this, only the chosen one and the one under the pointer are named.
const MOST_NAMED: usize = 10;

pub fn colour(sort: Sort) -> Color32 {
    match sort {
        Sort::Horizon => look::WARNING,
        Sort::Block => look::ERROR,
        Sort::Box => look::ACCENT,
        Sort::Door => Color32::from_rgb(0xff, 0x8a, 0xf0),
        Sort::Goal => look::GOOD,
        Sort::Object => Color32::WHITE,
    }
}

impl Prop {
    pub fn rect(&self, grid: Grid) -> Rect {
        let pixel = |x: u8, y: u8| Rect::from_min_size(grid.corner(x.into(), y.into()), grid.pixel);
        match (&self.numbers[..], &self.cel) {
            (&[left, top, right, bottom], _) => {
                pixel(left, top).union(pixel(right, bottom)).intersect(grid.rect)
            }
            (&[x, y], Some(cel)) => {
                let (foot, size) =
                    (pixel(x, y).left_bottom(), vec2(cel.width.into(), -f32::from(cel.height)));
                Rect::from_two_pos(foot, foot + grid.pixel * size)
            }
            (&[x, y], None) => {
                Rect::from_center_size(pixel(x, y).center(), Vec2::splat(2.0 * GRASP))
            }
            (&[row], _) => {
                let below = f32::from(row) + 1.0;
                Rect::from_min_max(grid.corner(0.0, below), grid.corner(WIDTH as f32, below))
            }
            _ => Rect::NOTHING,
        }
    }

    /// For each number of a box, whether its side is at the pointer. A box's middle is at none.
    pub fn sides_near(&self, at: Pos2, grid: Grid) -> [bool; 4] {
        let &[left, top, right, bottom] = &self.numbers[..] else { return [false; 4] };
        let rect = self.rect(grid);
        let inner = rect.shrink2((rect.size() / 4.0).min(Vec2::splat(GRASP)));
        let mut sides =
            [at.x < inner.left(), at.y < inner.top(), at.x > inner.right(), at.y > inner.bottom()];
        if left > right {
            sides.swap(0, 2);
        }
        if top > bottom {
            sides.swap(1, 3);
        }
        sides
    }

    fn describe(&self) -> String {
        match self.numbers[..] {
            [left, top, right, bottom] => format!("{left},{top} to {right},{bottom}"),
            [x, y] => format!("{x},{y}"),
            _ => format!("row {}", self.numbers[0]),
        }
    }
}

impl Stage {
    /// As the game would show them, behind what is nearer.
    pub fn draw_objects(&self, screens: &mut Screens, bands: Bands) {
        let scenery = screens.priority;
        for (_, prop) in self.shown() {
            if let (Some(cel), &[x, y]) = (&prop.cel, &prop.numbers[..]) {
                let priority = prop.priority.unwrap_or(bands.priority_at(y.into()));
                Sprite { cel, x: x.into(), y: y.into(), priority }.draw(screens);
            }
        }
        screens.priority = scenery;
    }

    /// `pointer` is `None` while it is over no pane.
    pub fn hover(&mut self, ui: &Ui, pointer: Option<(Pos2, Grid)>) {
        self.hovered = pointer.and_then(|(at, grid)| self.prop_at(at, grid));
        let (Some((at, grid)), Some(hovered)) = (pointer, self.hovered) else { return };
        ui.ctx().set_cursor_icon(match self.props[hovered].sides_near(at, grid) {
            [true, true, ..] | [.., true, true] => CursorIcon::ResizeNwSe,
            [true, _, _, true] | [_, true, true, _] => CursorIcon::ResizeNeSw,
            [true, ..] | [_, _, true, _] => CursorIcon::ResizeHorizontal,
            [_, true, ..] | [.., true] => CursorIcon::ResizeVertical,
            _ => CursorIcon::Grab,
        });
    }

    pub fn paint(&self, painter: &Painter, grid: Grid) {
        let is_crowded = self.shown().count() > MOST_NAMED;
        for (index, prop) in self.shown() {
            let (rect, colour) = (prop.rect(grid), colour(prop.sort));
            let is_lit = [self.chosen, self.hovered].contains(&Some(index));
            if prop.sort != Sort::Object {
                painter.rect_filled(
                    rect,
                    0,
                    colour.gamma_multiply(if is_lit { 0.35 } else { 0.15 }),
                );
            }
            let width = if is_lit { 2.0 } else { 1.0 };
            painter.rect_stroke(
                rect,
                0,
                (width + 2.0, Color32::from_black_alpha(160)),
                StrokeKind::Middle,
            );
            painter.rect_stroke(rect, 0, (width, colour), StrokeKind::Middle);
            if self.chosen == Some(index) && prop.numbers.len() == 4 {
                corners(rect).into_iter().for_each(|corner| handle(painter, corner, false));
            }
            if is_lit || !is_crowded {
                let text = if is_lit {
                    format!("{}  {}", prop.name, prop.describe())
                } else {
                    prop.name.clone()
                };
                look::tag(
                    painter,
                    rect.left_top() - vec2(0.0, 3.0),
                    Align2::LEFT_BOTTOM,
                    text,
                    colour,
                );
            }
        }
    }

    pub fn list(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        look::caption(ui, "In the logic");
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut rows: Vec<_> = self.shown().collect();
        rows.sort_by_key(|(_, prop)| (prop.logic, prop.place.span.start));
        let mut chosen = self.chosen;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (index, prop) in rows {
                let name = format!("{} at {}", prop.name, prop.describe());
                let row = look::row(ui, 22.0, &name, chosen == Some(index), Sense::click());
                let (rect, small) = (row.rect.shrink(4.0), FontId::proportional(11.5));
                let numbers = ui.painter().text(
                    rect.right_center(),
                    Align2::RIGHT_CENTER,
                    prop.describe(),
                    small,
                    look::FAINT,
                );
                let painter = ui.painter_at(row.rect.with_max_x(numbers.left() - 4.0));
                painter.text(
                    rect.left_center(),
                    Align2::LEFT_CENTER,
                    &prop.name,
                    FontId::proportional(13.5),
                    colour(prop.sort),
                );
                if row.double_clicked() {
                    cx.requests.push(Request::ShowPlace(prop.place.clone()));
                } else if row.clicked() {
                    chosen = Some(index);
                }
            }
        });
        self.chosen = chosen;
    }
}
