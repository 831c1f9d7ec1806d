//! The lines and dabs on one screen, and the shapes that they have at a higher resolution.

use daventry_formats::picture::{BITMAP_LENGTH, Point, WIDTH};

use super::canvas::Enlargement;
use crate::brush::Dab;
use crate::line;
use crate::painter::index;

/// A line that is further than this from its true course has gone astray, and stays as it is.
const MOST_DRIFT: f32 = 0.75;

#[derive(Debug, Clone, Copy)]
enum Shape {
    /// `before` and `after` are the neighbouring points of its path.
    Segment {
        before: Option<Point>,
        from: Point,
        to: Point,
        after: Option<Point>,
    },
    Dot(Point),
    Dab(Dab),
}

#[derive(Debug, Clone)]
pub(super) struct Marks {
    /// The value that a fill replaces.
    blank: u8,
    /// With their values, in the order of drawing.
    shapes: Vec<(Shape, u8)>,
    /// For each pixel, the last shape to cover it, from 1.
    owners: Vec<u32>,
}

impl Marks {
    pub(super) fn new(blank: u8) -> Self {
        Self { blank, shapes: Vec::new(), owners: vec![0; BITMAP_LENGTH] }
    }

    pub(super) fn covers(&self, at: usize) -> bool {
        self.owners[at] != 0
    }

    pub(super) fn add_path(&mut self, points: &[Point], value: u8) {
        let mut points = points.to_vec();
        points.dedup();
        if let [only] = points[..] {
            self.add(Shape::Dot(only), value);
        }
        for (at, &[from, to]) in points.array_windows().enumerate() {
            let before = at.checked_sub(1).map(|before| points[before]);
            self.add(
                Shape::Segment { before, from, to, after: points.get(at + 2).copied() },
                value,
            );
        }
    }

    pub(super) fn add_dab(&mut self, dab: Dab, value: u8) {
        self.add(Shape::Dab(dab), value);
    }

    fn add(&mut self, shape: Shape, value: u8) {
        self.shapes.push((shape, value));
        shape.pixels().into_iter().for_each(|at| self.owners[at] = self.shapes.len() as u32);
    }

    pub(super) fn draw(&self, canvas: &mut Enlargement<'_>) {
        for (owner, &(shape, value)) in (1..).zip(&self.shapes) {
            let pixels = shape.pixels();
            // What each pixel shows of this shape. One that was drawn blank may since be filled.
            let shown = pixels.iter().map(|&at| {
                let is_kept = value != self.blank && canvas.original(at) == value;
                (is_kept || self.owners[at] == owner).then(|| canvas.original(at))
            });
            let shown: Vec<Option<u8>> = shown.collect();
            match shape {
                Shape::Segment { before, from, to, after } => {
                    let line = Segment { before, from, to, after };
                    line.draw(canvas, &pixels, &shown);
                }
                Shape::Dab(dab) if is_disc(dab) && value != self.blank => {
                    draw_disc(canvas, dab, value);
                }
                Shape::Dot(_) | Shape::Dab(_) => {
                    for (&at, value) in pixels.iter().zip(shown) {
                        value.inspect(|&value| canvas.paint(at, 0, value, |_, _| true));
                    }
                }
            }
        }
    }
}

impl Shape {
    fn pixels(self) -> Vec<usize> {
        let mut pixels = Vec::new();
        match self {
            Self::Dot(point) => pixels.push(index(point)),
            Self::Segment { from, to, .. } => {
                pixels.push(index(from));
                line::visit(from, to, |at| pixels.push(at));
            }
            Self::Dab(dab) => dab.visit(|at, is_painted| {
                pixels.extend((is_painted && at < BITMAP_LENGTH).then_some(at));
            }),
        }
        pixels
    }
}

/// A small round brush is no rounder than a square one, and one past the edge is in two pieces.
fn is_disc(Dab { pen, left, .. }: Dab) -> bool {
    let size = usize::from(pen.size());
    !pen.is_square() && !pen.is_spray() && size >= 2 && left + size < WIDTH
}

fn draw_disc(canvas: &mut Enlargement<'_>, dab: Dab, value: u8) {
    let size = usize::from(dab.pen.size());
    let (across, down) = ((size + 1) as f32 / 2.0, size as f32 + 0.5);
    for row in 0..=2 * size {
        for column in 0..=size {
            let (left, top) = (column as f32 + 0.5 - across, row as f32 + 0.5 - down);
            let at = (dab.top + row) * WIDTH + dab.left + column;
            canvas.paint(at, 0, value, |x, y| {
                ((left + x) / across).powi(2) + ((top + y) / down).powi(2) <= 1.0
            });
        }
    }
}

struct Segment {
    before: Option<Point>,
    from: Point,
    to: Point,
    after: Option<Point>,
}

impl Segment {
    /// Each pixel becomes a parallelogram on the true course. That keeps a line's weight, and
    /// lets lines that lie side by side still cover all between them.
    fn draw(&self, canvas: &mut Enlargement<'_>, pixels: &[usize], shown: &[Option<u8>]) {
        let Self { before, from, to, after } = *self;
        let (dx, dy) = (f32::from(to.x) - f32::from(from.x), f32::from(to.y) - f32::from(from.y));
        let is_flat = dx.abs() >= dy.abs();
        // From x and y to the distance along the longer axis and that across it.
        let turn =
            |x: f32, y: f32| if is_flat { (x * dx.signum(), y) } else { (y * dy.signum(), x) };
        let (length, rise) = turn(dx, dy);
        let is_bent = |other: Option<Point>, corner| {
            other.is_some_and(|other| rise != 0.0 || !is_straight(other, corner))
        };
        for (step, &at) in pixels.iter().enumerate() {
            // A line goes on for a pixel under one that crosses it, or a gap would open.
            let beside = || shown[step.saturating_sub(1)].or(*shown.get(step + 1)?);
            let Some(value) = shown[step].or_else(beside) else { continue };
            let (x, y) = ((at % WIDTH) as f32, (at / WIDTH) as f32);
            let (along, aside) = turn(x - f32::from(from.x), y - f32::from(from.y));
            let drift = aside - along * rise / length;
            if drift.abs() > MOST_DRIFT {
                canvas.paint(at, 0, value, |_, _| true);
                continue;
            }
            let starts_bend = step == 0 && is_bent(before, from);
            let ends_bend = step + 1 == pixels.len() && is_bent(after, to);
            canvas.paint(at, usize::from(rise != 0.0), value, |x, y| {
                let (along, aside) = turn(x, y);
                if (starts_bend && along < 0.0) || (ends_bend && along > 0.0) {
                    return x.abs() + y.abs() <= 0.5;
                }
                along.abs() < 0.5 && (-0.5..0.5).contains(&(drift + aside - along * rise / length))
            });
        }
    }
}

fn is_straight(from: Point, to: Point) -> bool {
    from.x == to.x || from.y == to.y
}
