//! Which fills and outlines belong together, though no group says so.

use daventry_formats::picture::{self, BITMAP_LENGTH, Brushes, Command, WIDTH};
use daventry_graphics::{Painter, Priority, Screens};
use daventry_workspace::text::{enclosed_area, inside_of};

use super::gaps::index;
use super::groups::Selection;
use super::ink::{Ink, WHITE};
use super::list::{List, Mark};
use super::shape::Form;

/// A fill, and the outlines of its own group, or of none, that enclose all its points.
#[derive(Debug, Clone)]
pub struct Figure {
    pub fill: usize,
    pub outlines: Selection,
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

/// The newest outlines that are enough to enclose a point, of those that its fill would touch.
fn enclosing(seed: picture::Point, owners: &Owners, outlines: &[usize]) -> Option<Selection> {
    let area = |oldest: usize| enclosed_area(seed, |at| owners[at] < Some(oldest));
    let is_shut_in = |&it: &usize| owners[index(seed)] >= Some(it) || area(it).is_some();
    let oldest = *outlines[..outlines.partition_point(is_shut_in)].last()?;
    let round = area(oldest)?.into_iter().flat_map(|at| [at - 1, at + 1, at - WIDTH, at + WIDTH]);
    Some(round.filter_map(|at| owners[at]).filter(|&it| it >= oldest).collect())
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
                let each = list.points(at).iter().map(|&it| enclosing(it, owners, &outlines));
                if let Some(each) = each.collect::<Option<Vec<_>>>().filter(|it| !it.is_empty()) {
                    figures
                        .push(Figure { fill: at, outlines: each.into_iter().flatten().collect() });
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

    pub fn of_fill(&self, fill: usize) -> Option<&Figure> {
        self.0.iter().find(|figure| figure.fill == fill)
    }

    /// Whether it is a fill that no outlines of its own enclose, as the sky and the ground are.
    pub fn is_background(&self, list: &List, at: usize) -> bool {
        list.drawings[at].form() == Some(Form::Fill) && self.of_fill(at).is_none()
    }

    /// Those of a selection that lie in no group.
    pub fn loose<'a>(
        &'a self,
        list: &'a List,
        selection: &'a Selection,
    ) -> impl Iterator<Item = &'a Figure> {
        self.0.iter().filter(|it| selection.contains(&it.fill) && list.drawings[it.fill].depth == 0)
    }

    /// With each figure of which a part is selected, and the details that are drawn inside it.
    pub fn completed(&self, list: &List, selection: &Selection) -> Selection {
        let mut whole = selection.clone();
        let mut others: Vec<&Figure> = self.0.iter().collect();
        let is_touched = |figure: &Figure, whole: &Selection| {
            whole.contains(&figure.fill) || !figure.outlines.is_disjoint(whole)
        };
        while let Some(found) = others.iter().position(|it| is_touched(it, &whole)) {
            let figure = others.remove(found);
            whole.insert(figure.fill);
            whole.extend(&figure.outlines);
            if list.drawings[figure.fill].depth == 0 {
                whole.extend(details(list, figure));
            }
        }
        whole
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
