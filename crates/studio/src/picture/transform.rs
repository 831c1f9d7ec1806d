//! Moving, flipping and resizing drawings without harm to the rest of the picture.

use daventry_formats::picture::{BITMAP_LENGTH, Brushes, HEIGHT, Point, WIDTH};
use daventry_graphics::Screens;

use super::figures::Figures;
use super::gaps::point_at;
use super::groups::{Bounds, Selection};
use super::list::List;
use super::shape::{Form, clamped};

/// How far the largest brush paints from its point.
const BRUSH_REACH: u8 = 8;

/// Where two opposite corners of a selection go. If they change sides, it is flipped.
pub type Corners = [Point; 2];

/// Drawings that are to be changed as one, and the picture as it was before.
pub struct Grip {
    list: List,
    selection: Selection,
    pub bounds: Bounds,
    brushes: Brushes,
    screens: Box<Screens>,
    /// The outlines of its fills, if those lie in no group yet.
    loose_outlines: Selection,
    /// Just after the last other fill that may start where it lands, if it can go there.
    above_fills: Option<usize>,
}

pub struct Changed {
    pub list: List,
    pub selection: Selection,
    /// Other fills end at its outline, so a copy of that stays behind.
    pub leaves_outline: bool,
}

#[derive(Clone, Copy)]
enum Plan {
    InPlace,
    AboveFills(usize),
    LeavingOutline,
}

impl Grip {
    /// `shown` drawings are in sight.
    pub fn new(
        list: List,
        figures: &Figures,
        selection: Selection,
        shown: usize,
        brushes: Brushes,
    ) -> Option<Self> {
        let loose_outlines = figures.loose_outlines(&list, &selection);
        let parts = list.outermost(&selection);
        let covers = |&at: &usize| list.shape(at).is_none_or(|shape| shape.is_solid);
        let is_object = parts.iter().all(|&at| list.drawings[at].depth == 0)
            && (!loose_outlines.is_empty() || parts.iter().all(covers));
        let is_plain_fill = |&at: &usize| {
            list.drawings[at].form() == Some(Form::Fill) && !list.drawings[at].is_covering
        };
        let last_fill = (selection.last()? + 1..shown).rfind(is_plain_fill).filter(|_| is_object);
        Some(Self {
            above_fills: last_fill.map(|at| list.group_round(at, 0).end),
            bounds: list.bounds(selection.iter().copied())?,
            screens: list.draw(usize::MAX, brushes),
            list,
            selection,
            brushes,
            loose_outlines,
        })
    }

    /// As far as the edges of the picture allow, since a point cannot lie beyond them.
    pub fn shifted(&self, (across, down): (i32, i32)) -> Corners {
        let Bounds { min, max } = self.bounds;
        let across = across.clamp(-i32::from(min.x), WIDTH as i32 - 1 - i32::from(max.x));
        let down = down.clamp(-i32::from(min.y), HEIGHT as i32 - 1 - i32::from(max.y));
        [min, max].map(|it| clamped(i32::from(it.x) + across, i32::from(it.y) + down))
    }

    /// Of the ways to order the commands, takes the one that changes least outside the drawings.
    pub fn moved_to(&self, corners: Corners) -> Changed {
        let Bounds { min, max } = self.bounds;
        let mut list = self.list.clone();
        if corners == [min, max] {
            return Changed { list, selection: self.selection.clone(), leaves_outline: false };
        }
        let [from, to] = corners;
        for &at in &self.selection {
            list.reshape(at, |shape| {
                for point in &mut shape.points {
                    point.x = along(point.x, [min.x, max.x], [from.x, to.x]);
                    point.y = along(point.y, [min.y, max.y], [from.y, to.y]);
                }
            });
        }
        let raised = self.above_fills.map(Plan::AboveFills);
        let plans = if self.loose_outlines.is_empty() {
            [Some(Plan::InPlace), raised, None]
        } else {
            [raised, Some(Plan::InPlace), Some(Plan::LeavingOutline)]
        };
        let swept = Bounds::of([min, max, from, to]).unwrap_or(self.bounds).grown(BRUSH_REACH);
        let mut best = (usize::MAX, Plan::InPlace);
        for plan in plans.into_iter().flatten() {
            let harm = self.harm(&self.arranged(list.clone(), plan).list, swept);
            if harm < best.0 {
                best = (harm, plan);
            }
            if harm == 0 {
                break;
            }
        }
        self.arranged(list, best.1)
    }

    /// Loose fills are grouped with their outlines, so that they cover what they land on.
    fn arranged(&self, mut list: List, plan: Plan) -> Changed {
        let own_end = self.selection.last().map_or(0, |last| list.group_round(*last, 0).end);
        let before = match plan {
            Plan::InPlace if self.loose_outlines.is_empty() => {
                return Changed { list, selection: self.selection.clone(), leaves_outline: false };
            }
            Plan::InPlace => own_end,
            Plan::AboveFills(before) => before,
            Plan::LeavingOutline => self.above_fills.unwrap_or(own_end),
        };
        let mut range = list.gather(&self.selection, before);
        if !self.loose_outlines.is_empty() {
            range = list.group(range);
        }
        let leaves_outline = matches!(plan, Plan::LeavingOutline);
        for &at in self.loose_outlines.iter().rev().filter(|_| leaves_outline) {
            let mut outline = self.list.drawings[at].clone();
            outline.ink.priority.take_if(|_| outline.ink.colour.is_some());
            list.insert_copies(at - self.selection.range(..at).count(), [&outline]);
            range = range.start + 1..range.end + 1;
        }
        Changed { list, selection: range.collect(), leaves_outline }
    }

    /// How many pixels have changed outside an area.
    fn harm(&self, list: &List, swept: Bounds) -> usize {
        let Ok(built) = list.rebuilt() else { return usize::MAX };
        let (old, new) = (&self.screens, built.draw(usize::MAX, self.brushes));
        let differs =
            |&at: &usize| old.visual[at] != new.visual[at] || old.priority[at] != new.priority[at];
        (0..BITMAP_LENGTH).filter(differs).filter(|&at| !swept.contains(point_at(at))).count()
    }
}

/// A place between two ends, when those have moved.
fn along(place: u8, old: [u8; 2], new: [u8; 2]) -> u8 {
    let [from, to] = new.map(f32::from);
    let share = f32::from(place - old[0]) / f32::from((old[1] - old[0]).max(1));
    (from + share * (to - from)).round() as u8
}
