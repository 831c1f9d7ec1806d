//! What shows the selection on the picture.

use eframe::egui::Painter;

use super::PictureEditor;
use super::select::Hold;
use super::tools::Tool;
use crate::look::{self, Grid};
use crate::marquee::{corners, dashed_line, dashed_rect, handle};

impl PictureEditor {
    pub(super) fn paint_handles(&self, painter: &Painter, grid: Grid) {
        let is_selecting = self.tool == Tool::Select;
        for shape in self.selection.iter().filter_map(|&at| self.list.shape(at)) {
            if is_selecting {
                let outline: Vec<_> =
                    shape.outline().iter().map(|it| grid.middle(it.x, it.y)).collect();
                dashed_line(painter, &outline);
            }
            if self.chosen().is_some() && (is_selecting || self.open_line.is_some()) {
                for (at, point) in shape.points.iter().enumerate() {
                    handle(painter, grid.middle(point.x, point.y), self.point == Some(at));
                }
            }
        }
        if let Some(marquee) = self.hold.as_ref().and_then(Hold::marquee) {
            dashed_rect(painter, marquee);
        } else if let Some(frame) = self.frame(grid).filter(|_| is_selecting) {
            painter.rect_stroke(frame, 0, (1.0, look::SELECTED), eframe::egui::StrokeKind::Middle);
            corners(frame).into_iter().for_each(|corner| handle(painter, corner, true));
        }
    }
}
