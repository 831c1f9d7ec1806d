//! A list's groups, and what is done to drawings that need not be neighbours.

use std::collections::BTreeSet;
use std::ops::Range;

use daventry_formats::picture::{Point, WIDTH};
use daventry_workspace::text::lines;

use super::list::{Drawing, Gap, List, Mark};

/// Places in a list. A group's own two lines are in it only with all that lies between them.
pub type Selection = BTreeSet<usize>;

/// The least box round some points.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    pub fn of(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(|it| Self { min: it, max: it }).reduce(|a, b| Self {
            min: Point { x: a.min.x.min(b.min.x), y: a.min.y.min(b.min.y) },
            max: Point { x: a.max.x.max(b.max.x), y: a.max.y.max(b.max.y) },
        })
    }

    pub fn contains(self, Point { x, y }: Point) -> bool {
        (self.min.x..=self.max.x).contains(&x) && (self.min.y..=self.max.y).contains(&y)
    }

    pub fn holds(self, other: Self) -> bool {
        self.contains(other.min) && self.contains(other.max)
    }

    pub fn is_full_width(self) -> bool {
        usize::from(self.max.x - self.min.x) + 1 == WIDTH
    }

    pub fn grown(self, by: u8) -> Self {
        let Self { min, max } = self;
        Self {
            min: Point { x: min.x.saturating_sub(by), y: min.y.saturating_sub(by) },
            max: Point::clamped(max.x + by, max.y + by),
        }
    }
}

/// The stretches of neighbours, in order.
fn runs(selection: &Selection) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for &at in selection {
        match runs.last_mut() {
            Some(run) if run.end == at => run.end += 1,
            _ => runs.push(at..at + 1),
        }
    }
    runs
}

impl List {
    pub fn mark(&self, at: usize) -> Option<Mark> {
        self.drawings.get(at)?.mark
    }

    /// The whole group, if this is its first or its last line, or else the one drawing.
    pub fn span(&self, at: usize) -> Range<usize> {
        self.group_round(at, self.drawings[at].depth)
    }

    /// Of the groups round a drawing, the one that lies this deep, or else the drawing itself.
    pub fn group_round(&self, at: usize, depth: usize) -> Range<usize> {
        let own = &self.drawings[at];
        if own.depth < depth || (own.depth == depth && own.mark.is_none()) {
            return at..at + 1;
        }
        let is = |mark| move |it: &Drawing| it.depth == depth && it.mark == Some(mark);
        let first = self.drawings[..=at].iter().rposition(is(Mark::Open)).unwrap_or(at);
        let length = self.drawings[at..].iter().position(is(Mark::Close)).unwrap_or(0);
        first..at + length + 1
    }

    /// The first place of each selected group and drawing that lies in no selected group.
    pub fn outermost(&self, selection: &Selection) -> Vec<usize> {
        let mut found: Vec<usize> = Vec::new();
        let mut end = 0;
        for &at in selection {
            if at >= end {
                found.push(at);
                end = self.span(at).end;
            }
        }
        found
    }

    pub fn points(&self, at: usize) -> &[Point] {
        self.shape(at).map_or(&[], |shape| &shape.points)
    }

    pub fn bounds(&self, places: impl IntoIterator<Item = usize>) -> Option<Bounds> {
        Bounds::of(places.into_iter().flat_map(|at| self.points(at)).copied())
    }

    /// Moves drawings to stand together before the one that is now at `before`.
    pub fn gather(&mut self, selection: &Selection, before: usize) -> Range<usize> {
        let runs = runs(selection);
        if let [run] = &runs[..] {
            return self.relocate(run.clone(), before);
        }
        let mut block = Vec::new();
        for run in runs.into_iter().rev() {
            block.splice(..0, self.take(run));
        }
        let at = before - selection.range(..before).count();
        self.put(at, block);
        at..at + selection.len()
    }

    pub fn remove_all(&mut self, selection: &Selection) {
        runs(selection).into_iter().rev().for_each(|run| self.remove(run));
    }

    /// The new group's place, with its own two lines.
    pub fn group(&mut self, range: Range<usize>) -> Range<usize> {
        let mut heading = std::mem::take(&mut self.gaps[range.start]);
        heading.is_disturbed = true;
        let depth = self.drawings[range.start].depth;
        self.drawings.insert(range.end, Drawing::marking(Mark::Close, depth));
        self.gaps.insert(range.end, Gap::default());
        self.drawings.insert(range.start, Drawing::marking(Mark::Open, depth));
        self.gaps.insert(range.start, heading);
        range.start..range.end + 2
    }

    pub fn group_name(&self, open: usize) -> String {
        let code = lines::code(&self.drawings[open].text);
        code.split_once(char::is_whitespace).map_or("", |(_, name)| name.trim()).into()
    }

    pub fn name_group(&mut self, open: usize, name: &str) {
        let text = &mut self.drawings[open].text;
        *text = lines::rewrite(text, &[format!("group {name}").trim().into()]);
    }

    /// Copies, as a picture of their own.
    pub fn extract(&self, selection: &Selection) -> Self {
        let mut copy = Self { gaps: vec![Gap::default()], ..Self::default() };
        copy.insert_copies(0, selection.iter().map(|&at| &self.drawings[at]));
        copy
    }

    pub fn insert_copies<'a>(
        &mut self,
        at: usize,
        drawings: impl IntoIterator<Item = &'a Drawing>,
    ) -> Range<usize> {
        let block: Vec<_> = drawings.into_iter().map(|it| (Gap::default(), it.clone())).collect();
        let end = at + block.len();
        self.put(at, block);
        at..end
    }
}
