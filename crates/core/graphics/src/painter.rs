use daventry_formats::picture::{Brushes, Command, Path, Pen, Point, WIDTH};

use crate::brush::Dab;
use crate::fill::{self, Frontier};
use crate::screens::Screen;
use crate::{Screens, line};

/// What a drawing command writes. `None` leaves that screen alone.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Ink {
    pub(crate) colour: Option<u8>,
    pub(crate) priority: Option<u8>,
}

impl Ink {
    #[inline(always)]
    fn on_each(self, screens: &mut Screens, draw: impl Fn(&mut Screen, u8)) {
        if let Some(colour) = self.colour {
            draw(&mut screens.visual, colour);
        }
        if let Some(priority) = self.priority {
            draw(&mut screens.priority, priority);
        }
    }
}

/// Carries out a picture's commands one at a time.
#[derive(Debug, Clone)]
pub struct Painter {
    brushes: Brushes,
    pub(crate) ink: Ink,
    pen: Pen,
    pending: Vec<Frontier>,
}

impl Painter {
    pub fn new(brushes: Brushes) -> Self {
        Self { brushes, ink: Ink::default(), pen: Pen::default(), pending: Vec::new() }
    }

    #[inline]
    pub fn apply(&mut self, command: Command<'_>, screens: &mut Screens) {
        match command {
            Command::Colour(colour) => self.ink.colour = colour,
            Command::Priority(priority) => self.ink.priority = priority,
            Command::Pen(_) if self.brushes == Brushes::Points => {}
            Command::Pen(pen) => self.pen = pen,
            // The two common kinds each get a loop of their own from the compiler.
            Command::Path(Path::Lines, operands) => {
                self.ink.on_each(
                    screens,
                    #[inline(always)]
                    |screen, value| line::draw(screen, points(operands), value),
                );
            }
            Command::Path(Path::Steps, operands) => self.ink.on_each(screens, |screen, value| {
                line::draw(screen, Path::Steps.points(operands), value);
            }),
            Command::Path(path, operands) => {
                self.ink.on_each(screens, |screen, value| {
                    line::draw(screen, path.points(operands), value)
                });
            }
            Command::Fill(operands) => {
                fill::fill(screens, points(operands), self.ink, &mut self.pending);
            }
            Command::Plot(operands) => self.ink.on_each(screens, |screen, value| {
                self.dabs(operands).for_each(|dab| dab.draw(screen, value));
            }),
        }
    }

    pub(crate) fn dabs(&self, operands: &[u8]) -> impl Iterator<Item = Dab> {
        Dab::all(self.pen, self.brushes, operands)
    }
}

/// From an x and a y for each.
#[inline(always)]
fn points(operands: &[u8]) -> impl Iterator<Item = Point> {
    operands.as_chunks().0.iter().map(|&[x, y]| Point::clamped(x, y))
}

pub(crate) fn index(point: Point) -> usize {
    usize::from(point.y) * WIDTH + usize::from(point.x)
}
