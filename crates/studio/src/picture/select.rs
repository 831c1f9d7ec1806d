//! Taking hold of objects, drawings and their points with the pointer.

use daventry_formats::picture::Point;
use eframe::egui::{Modifiers, Pos2, Rect};

use super::advice::{Layer, painter_of};
use super::figures::Figures;
use super::groups::{Bounds, Selection};
use super::shape::{Form, Shape, clamped};
use super::tools::{GRASP, Gesture};
use super::transform::Grip;
use super::{Ink, PictureEditor};
use crate::look::Grid;
use crate::marquee::corners;
use crate::page::PageContext;

/// The frame round a selection stands this far off, clear of the selection's own points.
const FRAME_GAP: f32 = 9.0;

/// A press with the Select tool, which may become a drag.
pub struct Hold {
    from: Pos2,
    has_moved: bool,
    drag: Drag,
    /// What is selected if it stays a click.
    click: Option<Selection>,
}

enum Drag {
    Move(Grip),
    /// By the corner at the right or the left, and at the bottom or the top.
    Resize(Grip, [bool; 2]),
    /// Selects what lies between the press and the pointer, with what was selected before.
    Box {
        to: Pos2,
        kept: Selection,
    },
}

impl Hold {
    pub fn marquee(&self) -> Option<Rect> {
        match self.drag {
            Drag::Box { to, .. } if self.has_moved => Some(Rect::from_two_pos(self.from, to)),
            _ => None,
        }
    }
}

/// From a place to the line between two others.
fn distance(place: Pos2, from: Pos2, to: Pos2) -> f32 {
    let along = (place - from).dot(to - from) / (to - from).length_sq().max(1.0);
    place.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}

fn point_near(shape: &Shape, at: Pos2, grid: Grid) -> Option<usize> {
    let distances = shape.points.iter().map(|it| grid.middle(it.x, it.y).distance(at)).enumerate();
    distances.filter(|it| it.1 <= GRASP).min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
}

fn side_near(shape: &Shape, at: Pos2, grid: Grid) -> Option<usize> {
    let place = |point: Point| grid.middle(point.x, point.y);
    let is_near = |ends: &[Point]| distance(at, place(ends[0]), place(ends[1])) <= GRASP / 2.0;
    shape.outline().windows(2).position(is_near)
}

pub fn pixel(grid: Grid, place: Pos2) -> Point {
    let (x, y) = grid.pixel_at(place);
    clamped(x, y)
}

impl PictureEditor {
    /// Round the selection, with a handle at each corner. One box has handles enough of its own.
    pub(super) fn frame(&self, grid: Grid) -> Option<Rect> {
        let shape = self.chosen().and_then(|at| self.list.shape(at));
        if shape.is_some_and(|it| it.points.len() <= 2 || it.form == Form::Fill) {
            return None;
        }
        let Bounds { min, max } = self.list.bounds(self.selection.iter().copied())?;
        Some(
            Rect::from_min_max(grid.middle(min.x, min.y), grid.middle(max.x, max.y))
                .expand(FRAME_GAP),
        )
    }

    pub(super) fn grasp(
        &mut self,
        at: Pos2,
        grid: Grid,
        screen: Layer,
        modifiers: Modifiers,
        cx: &mut PageContext<'_>,
    ) {
        if cx.is_editable() && !modifiers.shift && self.grasp_handle(at, grid, modifiers, cx) {
            return;
        }
        let found = self.drawing_at(at, grid, screen);
        let figures = self.figures.get(self.version, || Figures::of(&self.list));
        let mut group: Selection =
            found.into_iter().flat_map(|it| self.list.group_round(it, 0)).collect();
        let fill = found
            .filter(|&it| group.len() == 1 && self.list.drawings[it].form() == Some(Form::Fill));
        let outlines = fill.and_then(|fill| figures.outlines_at(fill, pixel(grid, at)));
        // The sky and the ground are everywhere, so a drag that begins on them draws a box.
        let is_background = found.is_none() || (fill.is_some() && outlines.is_none());
        let mut is_selected = found.is_some_and(|it| self.selection.contains(&it));
        if let Some(outlines) = outlines {
            is_selected |= outlines.is_subset(&self.selection) && self.selection.len() > 1;
            group.clone_from(outlines);
        } else if let Some(outlines) =
            found.filter(|_| group.len() == 1).and_then(|it| figures.outlines_with(it))
        {
            group.clone_from(outlines);
        }
        let object = if is_background { group } else { figures.completed(&self.list, &group) };
        let is_wide = self.list.bounds(object.iter().copied()).is_some_and(Bounds::is_full_width);
        let is_backdrop = is_background || (is_wide && !is_selected);
        let (drag, click) = if modifiers.shift {
            let others = &self.selection - &object;
            let toggled =
                if object.is_subset(&self.selection) { others } else { &others | &object };
            (Some(Drag::Box { to: at, kept: self.selection.clone() }), Some(toggled))
        } else if is_backdrop || !cx.is_editable() {
            (Some(Drag::Box { to: at, kept: Selection::new() }), Some(object))
        } else if let Some(found) = found.filter(|_| is_selected) {
            (self.grip().map(Drag::Move), Some(self.part_at(found, object)))
        } else {
            self.select(object);
            (self.grip().map(Drag::Move), None)
        };
        self.hold = drag.map(|drag| Hold { from: at, has_moved: false, drag, click });
    }

    /// A point of the one selected drawing, or a corner of the frame.
    fn grasp_handle(
        &mut self,
        at: Pos2,
        grid: Grid,
        modifiers: Modifiers,
        cx: &mut PageContext<'_>,
    ) -> bool {
        if let Some(shape) = self.chosen().and_then(|it| self.list.shape(it)) {
            let handle = point_near(shape, at, grid);
            let split =
                side_near(shape, at, grid).filter(|_| modifiers.command && handle.is_none());
            self.point = handle.or(split.map(|side| side + 1));
            if let Some(side) = split {
                self.reshape(cx, |shape| shape.split(side, pixel(grid, at)));
            }
            if let Some(point) = self.point {
                self.gesture = Some(Gesture::Point(point));
                return true;
            }
        }
        let Some(frame) = self.frame(grid) else { return false };
        let Some(corner) = corners(frame).into_iter().find(|it| it.distance(at) <= GRASP) else {
            return false;
        };
        let sides = [corner.x == frame.right(), corner.y == frame.bottom()];
        let drag = self.grip().map(|grip| Drag::Resize(grip, sides));
        self.hold = drag.map(|drag| Hold { from: at, has_moved: false, drag, click: None });
        true
    }

    /// A selected outline comes first, then the topmost of what can be seen there.
    fn drawing_at(&self, at: Pos2, grid: Grid, screen: Layer) -> Option<usize> {
        let is_near =
            |&it: &usize| self.list.shape(it).is_some_and(|it| side_near(it, at, grid).is_some());
        let is_on_screen = |&it: &usize| {
            let Ink { colour, priority, .. } = self.list.drawings[it].ink;
            self.canvas.is_overlaid()
                || if screen == Layer::Visual { colour.is_some() } else { priority.is_some() }
        };
        self.selection.iter().copied().find(is_near).or_else(|| {
            let outline = (0..self.shown()).rev().filter(is_on_screen).find(is_near);
            let painter =
                painter_of(&self.list, self.shown(), self.brushes, screen, pixel(grid, at));
            let cover = painter.filter(|&it| self.list.drawings[it].is_covering);
            outline.max(cover).or(painter)
        })
    }

    /// What a click on something selected goes down to: its object, then each group within that,
    /// and at last the drawing itself.
    fn part_at(&self, found: usize, object: Selection) -> Selection {
        let depths = 0..=self.list.drawings[found].depth;
        let parts = depths.map(|depth| self.list.group_round(found, depth).collect());
        let is_less = |it: &Selection| it.len() < self.selection.len();
        std::iter::once(object).chain(parts).find(is_less).unwrap_or([found].into())
    }

    pub(super) fn drag_held(&mut self, at: Pos2, grid: Grid, cx: &mut PageContext<'_>) {
        let Some(mut hold) = self.hold.take() else { return };
        // A careless click moves nothing.
        hold.has_moved |= hold.from.distance(at) > GRASP / 2.0;
        let ((from_x, from_y), (x, y)) = (grid.pixel_at(hold.from), grid.pixel_at(at));
        let by = (x - from_x, y - from_y);
        match &mut hold.drag {
            _ if !hold.has_moved => {}
            Drag::Move(grip) => self.transform(grip, grip.shifted(by), cx),
            Drag::Resize(grip, [is_right, is_bottom]) => {
                let mut corners = [grip.bounds.min, grip.bounds.max];
                let (column, row) = (usize::from(*is_right), usize::from(*is_bottom));
                let to =
                    clamped(i32::from(corners[column].x) + by.0, i32::from(corners[row].y) + by.1);
                (corners[column].x, corners[row].y) = (to.x, to.y);
                self.transform(grip, corners, cx);
            }
            Drag::Box { to, kept } => {
                *to = at;
                let boxed = self.boxed([pixel(grid, hold.from), pixel(grid, at)]);
                self.select(&boxed | kept);
            }
        }
        self.hold = Some(hold);
    }

    pub(super) fn let_go(&mut self) {
        if let Some(Hold { has_moved: false, click: Some(selection), .. }) = self.hold.take() {
            self.select(selection);
        }
    }

    /// The groups and drawings that lie wholly in a box. A fill comes only with its outlines.
    fn boxed(&mut self, corners: [Point; 2]) -> Selection {
        let (shown, list) = (self.shown(), &self.list);
        let figures = self.figures.get(self.version, || Figures::of(list));
        let fits = |&at: &usize| {
            let own =
                list.bounds(list.span(at)).filter(|_| list.drawings[at].form() != Some(Form::Fill));
            Bounds::of(corners).zip(own).is_some_and(|(area, own)| area.holds(own))
        };
        let parts = list.outermost(&(0..shown).collect());
        let boxed = parts.into_iter().filter(fits).flat_map(|at| list.span(at)).collect();
        &boxed | &figures.fills_within(list, &boxed)
    }
}
