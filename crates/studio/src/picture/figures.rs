//! Which fills and outlines belong together, though no group says so.

use daventry_formats::picture::{self, BITMAP_LENGTH, Brushes, Command, Point, WIDTH};
use daventry_graphics::{Painter, Priority, Screens};
use daventry_workspace::text::{enclosed_area, inside_of};

use super::gaps::index;
use super::groups::{Bounds, Selection};
use super::ink::{Ink, WHITE};
use super::list::{List, Mark};
use super::shape::{Form, Shape};

/// A figure with more outlines than this is what lies between other things, as a wall does.
const FEW: usize = 8;

/// One point of a fill, and the outlines of the fill's own group, or of none, that go round it.
#[derive(Debug, Clone)]
struct Figure {
    fill: usize,
    seed: Point,
    outlines: Selection,
    bounds: Bounds,
}

#[derive(Debug, Clone, Default)]
pub struct Figures(Vec<Figure>);

/// For each pixel of one screen, the last outline there that would stop a fill.
type Owners = Vec<Option<usize>>;

/// Black where these drawings go.
fn silhouette(list: &List, drawings: impl IntoIterator<Item = usize>) -> Box<Screens> {
    let (mut painter, mut screens) = (Painter::new(Brushes::default()), Box::<Screens>::default());
    painter.apply(Command::Colour(Some(0)), &mut screens);
    for at in drawings {
        let commands = picture::commands(&list.data[list.drawings[at].bytes.clone()]);
        commands.for_each(|command| painter.apply(command, &mut screens));
    }
    screens
}

fn is_outline(list: &List, at: usize) -> bool {
    list.shape(at).is_some_and(|shape| shape.form.is_outline() && !shape.is_solid)
}

/// The newest outlines that are enough to enclose a point, without the islands among them.
fn enclosing(seed: Point, owners: &Owners, outlines: &[usize]) -> Option<Selection> {
    let area = |oldest: usize| enclosed_area(seed, |at| owners[at] < Some(oldest));
    let is_shut_in = |&it: &usize| owners[index(seed)] >= Some(it) || area(it).is_some();
    let area = area(*outlines[..outlines.partition_point(is_shut_in)].last()?)?;
    let mut is_area = vec![false; BITMAP_LENGTH];
    area.iter().for_each(|&at| is_area[at] = true);
    let is_island = inside_of(|at| is_area[at]);
    let round = area.into_iter().flat_map(|at| [at - 1, at + 1, at - WIDTH, at + WIDTH]);
    Some(round.filter(|&at| !is_area[at] && !is_island[at]).filter_map(|at| owners[at]).collect())
}

impl Figures {
    pub fn of(list: &List) -> Self {
        let blank = || [vec![None; BITMAP_LENGTH], vec![None; BITMAP_LENGTH]];
        let (mut own, mut outer): ([Owners; 2], Vec<_>) = (blank(), Vec::new());
        let (mut outlines, mut figures) = (Vec::new(), Vec::new());
        for (at, drawing) in list.drawings.iter().enumerate() {
            let Ink { colour, priority, .. } = drawing.ink;
            if drawing.mark == Some(Mark::Open) {
                outer.push(std::mem::replace(&mut own, blank()));
            } else if drawing.mark == Some(Mark::Close) {
                own = outer.pop().unwrap_or_else(blank);
            } else if drawing.form() == Some(Form::Fill) {
                let owners = &own[usize::from(colour.is_none())];
                for &seed in list.points(at) {
                    let outlines = enclosing(seed, owners, &outlines).unwrap_or_default();
                    let bounds = list.bounds(outlines.iter().copied());
                    // A frame round the picture encloses the sky too.
                    if let Some(bounds) = bounds.filter(|it| !it.is_full_width()) {
                        figures.push(Figure { fill: at, seed, outlines, bounds });
                    }
                }
            } else if let Some(bounds) = list.bounds([at]).filter(|_| is_outline(list, at)) {
                outlines.push(at);
                let stops = [
                    colour.is_some_and(|it| it != WHITE),
                    priority.is_some_and(|it| it != Priority::BACKGROUND.0),
                ];
                let drawn = silhouette(list, [at]);
                for pixel in
                    (index(bounds.min)..=index(bounds.max)).filter(|&it| drawn.visual[it] == 0)
                {
                    for (owners, _) in own.iter_mut().zip(stops).filter(|(_, stops)| *stops) {
                        owners[pixel] = Some(at);
                    }
                }
            }
        }
        Self(figures)
    }

    /// The points of a fill that these drawings enclose.
    fn seeds_within(&self, fill: usize, drawings: &Selection) -> Vec<Point> {
        let own = self.0.iter().filter(|it| it.fill == fill && it.outlines.is_subset(drawings));
        own.map(|figure| figure.seed).collect()
    }

    /// The fills all of whose points these drawings enclose.
    pub fn fills_within(&self, list: &List, drawings: &Selection) -> Selection {
        let is_within = |&fill: &usize| self.seeds_within(fill, drawings) == list.points(fill);
        self.0.iter().map(|figure| figure.fill).filter(is_within).collect()
    }

    /// The outlines round the part of a fill that is at a point. The sky and the ground have none.
    pub fn outlines_at(&self, fill: usize, point: Point) -> Option<&Selection> {
        let own = self.0.iter().filter(|it| it.fill == fill && it.bounds.contains(point));
        own.min_by_key(|it| it.bounds.max.y - it.bounds.min.y).map(|figure| &figure.outlines)
    }

    /// All the outlines of the simplest figure that has this one among a few.
    pub fn outlines_with(&self, outline: usize) -> Option<&Selection> {
        let own = self.0.iter().map(|figure| &figure.outlines);
        own.filter(|it| it.contains(&outline) && it.len() <= FEW).min_by_key(|it| it.len())
    }

    /// Those of the selected fills that lie in no group.
    pub fn loose_outlines(&self, list: &List, selection: &Selection) -> Selection {
        let is_loose =
            |it: &&Figure| selection.contains(&it.fill) && list.drawings[it.fill].depth == 0;
        self.0.iter().filter(is_loose).flat_map(|figure| &figure.outlines).copied().collect()
    }

    /// With the outlines of its fills, the fills of its outlines, and the details inside them. A
    /// larger neighbour that shares an outline is left out.
    pub fn completed(&self, list: &List, selection: &Selection) -> Selection {
        let mut whole = selection.clone();
        let mut others: Vec<&Figure> = self.0.iter().collect();
        while let Some(bounds) = list.bounds(whole.iter().copied())
            && let Some(found) = others.iter().position(|it| {
                selection.contains(&it.fill)
                    || (!it.outlines.is_disjoint(&whole) && bounds.holds(it.bounds))
            })
        {
            let figure = others.remove(found);
            whole.extend(&figure.outlines);
            if list.drawings[figure.fill].depth == 0 {
                whole.extend(details(list, figure));
            }
        }
        &whole | &self.fills_within(list, &whole)
    }

    /// One fill often serves several things. This gives the points that the selection encloses a
    /// fill of their own, which is selected too. `None` if there are none.
    pub fn detached(&self, list: &List, selection: &Selection) -> Option<(List, Selection)> {
        let (mut split, mut selected) = (list.clone(), selection.clone());
        let fills: Selection = self.0.iter().map(|figure| figure.fill).collect();
        for &fill in (&fills - selection).iter().rev() {
            let seeds = self.seeds_within(fill, selection);
            if !seeds.is_empty() && seeds != list.points(fill) {
                split.reshape(fill, |shape| shape.points.retain(|it| !seeds.contains(it)));
                split.insert(fill + 1, Shape::new(Form::Fill, seeds), list.drawings[fill].ink);
                let moved = selected.iter().map(|&at| at + usize::from(at > fill));
                selected = moved.chain([fill + 1]).collect();
            }
        }
        (selected != *selection).then(|| Some((split.rebuilt().ok()?, selected)))?
    }
}

/// Such as the ripples on a pond. What lies in an area of the priority screen is not its own.
fn details(list: &List, figure: &Figure) -> Vec<usize> {
    let drawn = silhouette(list, figure.outlines.iter().copied());
    let inside = inside_of(|at| drawn.visual[at] == 0);
    let is_seen = list.drawings[figure.fill].ink.colour.is_some();
    let is_detail = |&at: &usize| {
        let (drawing, points) = (&list.drawings[at], list.points(at));
        drawing.depth == 0
            && drawing.form().is_some_and(|form| form != Form::Fill)
            && (is_seen || drawing.ink.colour.is_none())
            && points.iter().all(|&it| inside[index(it)] || drawn.visual[index(it)] == 0)
            && points.iter().any(|&it| inside[index(it)])
    };
    (0..list.drawings.len()).filter(is_detail).collect()
}
