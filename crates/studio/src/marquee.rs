//! The dashed lines and the handles that show a selection over any colours.

use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};

use crate::look;

/// Clockwise from the top left.
pub fn corners(rect: Rect) -> [Pos2; 4] {
    [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()]
}

pub fn dashed_line(painter: &Painter, points: &[Pos2]) {
    for side in points.windows(2) {
        painter.line_segment([side[0], side[1]], Stroke::new(1.0, Color32::BLACK));
        painter.extend(Shape::dashed_line(side, Stroke::new(1.0, Color32::WHITE), 4.0, 4.0));
    }
}

pub fn dashed_rect(painter: &Painter, rect: Rect) {
    dashed_line(painter, &[&corners(rect)[..], &[rect.min]].concat());
}

pub fn handle(painter: &Painter, at: Pos2, is_lit: bool) {
    let fill = if is_lit { look::ACCENT } else { Color32::WHITE };
    let rect = Rect::from_center_size(at, Vec2::splat(7.0));
    painter.rect(rect, 1, fill, Stroke::new(1.0, Color32::BLACK), StrokeKind::Inside);
}
