//! Taking hold of drawings and their points.

use daventry_formats::picture::Point;
use eframe::egui::{Modifiers, Pos2};

use super::advice::{Layer, painter_of};
use super::shape::{Form, Shape};
use super::tools::{GRASP, Gesture};
use super::{Ink, PictureEditor};
use crate::look::Grid;
use crate::page::PageContext;

impl PictureEditor {
    /// The selected point, if its drawing can spare it, or else the selected drawings.
    pub(super) fn delete(&mut self, cx: &mut PageContext<'_>) {
        let shape = self.chosen().and_then(|at| self.list.shape(at));
        let can_spare = shape.is_some_and(|it| it.points.len() > 1 && it.form != Form::Box);
        if let Some(point) = self.point.take().filter(|_| can_spare) {
            return self.reshape(cx, |_, shape| shape.remove_point(point));
        }
        let range = self.selection.clone();
        self.step = self.step.map(|step| step - (range.end.min(step) - range.start.min(step)));
        self.edit(cx, |list| list.remove(range));
        self.select(0..0);
    }

    pub(super) fn grasp(
        &mut self,
        at: Pos2,
        point: Point,
        grid: Grid,
        screen: Layer,
        modifiers: Modifiers,
        cx: &mut PageContext<'_>,
    ) {
        let place = |point: Point| grid.middle(point.x, point.y);
        let handle = |shape: &Shape| {
            let distances = shape.points.iter().map(|&it| place(it).distance(at)).enumerate();
            distances.filter(|it| it.1 <= GRASP).min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
        };
        let side = |shape: &Shape| {
            let is_near =
                |ends: &[Point]| distance(at, place(ends[0]), place(ends[1])) <= GRASP / 2.0;
            shape.outline().windows(2).position(is_near)
        };
        if let Some(shape) = self.chosen().and_then(|it| self.list.shape(it)) {
            let split = side(shape).filter(|_| modifiers.command && handle(shape).is_none());
            self.point = handle(shape).or(split.map(|side| side + 1));
            if let Some(side) = split {
                self.reshape(cx, |_, shape| shape.split(side, point));
            }
            if let Some(point) = self.point {
                self.gesture = Some(Gesture::Point(point));
                return;
            }
        }
        let on_screen = |at: &usize| {
            let Ink { colour, priority, .. } = self.list.drawings[*at].ink;
            let is_overlaid = self.canvas.is_overlaid();
            is_overlaid
                || if screen == Layer::Visual { colour.is_some() } else { priority.is_some() }
        };
        let mut candidates =
            self.selection.clone().chain((0..self.shown()).rev().filter(on_screen));
        let outline =
            candidates.find(|&at| self.list.shape(at).is_some_and(|it| side(it).is_some()));
        let Some(found) =
            outline.or_else(|| painter_of(&self.list, self.shown(), self.brushes, screen, point))
        else {
            return self.select(0..0);
        };
        // Only what was selected already is dragged, so that a careless click moves nothing.
        if self.selection.contains(&found) {
            let shapes = self.selection.clone().map(|at| self.list.shape(at).cloned());
            self.gesture = Some(Gesture::Whole(point, shapes.collect()));
        } else {
            self.select(found..found + 1);
        }
    }
}

/// From a place to the line between two others.
fn distance(place: Pos2, from: Pos2, to: Pos2) -> f32 {
    let along = (place - from).dot(to - from) / (to - from).length_sq().max(1.0);
    place.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}
