//! A `group` while it is being built, and `solid` shapes.

use daventry_formats::picture::{self, BITMAP_LENGTH, Brushes, Command, Point};
use daventry_graphics::{Painter, Screens};

use super::area::{enclosed_area, inside_of, strokes};

const BLANK_COLOUR: u8 = 15;
const BLANK_PRIORITY: u8 = 4;

/// What is chosen at some point of a picture.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Ink {
    pub colour: Option<u8>,
    pub priority: Option<u8>,
    pub pen: picture::Pen,
}

impl Ink {
    pub fn follow(&mut self, data: &[u8]) {
        for command in picture::commands(data) {
            match command {
                Command::Colour(colour) => self.colour = colour,
                Command::Priority(priority) => self.priority = priority,
                Command::Pen(pen) => self.pen = pen,
                _ => {}
            }
        }
    }
}

/// The strokes that fill the outline which these commands draw.
pub(super) fn inside(outline: &[u8]) -> Vec<u8> {
    let mut screens = Box::<Screens>::default();
    screens.draw_picture(&[&[picture::opcode::COLOUR, 0], outline].concat(), Brushes::default());
    let is_outline = |at: usize| screens.visual[at] != BLANK_COLOUR;
    strokes(&inside_of(is_outline), is_outline)
}

/// A group's own drawings, on screens of their own.
pub(super) struct Group {
    /// Where the bytes begin that are not on `screens` yet.
    drawn: usize,
    first_ink: Ink,
    /// Made for the group's first fill.
    drawing: Option<(Painter, Box<Screens>)>,
}

impl Group {
    pub fn new(start: usize, ink: Ink) -> Self {
        Self { drawn: start, first_ink: ink, drawing: None }
    }

    /// `data` is the picture so far. A plain fill is left out, since it is bounded by other things.
    fn screens(&mut self, data: &[u8]) -> &Screens {
        let Ink { colour, priority, pen } = self.first_ink;
        let (painter, screens) = self.drawing.get_or_insert_with(|| {
            let (mut painter, mut screens) = (Painter::new(Brushes::default()), Box::default());
            for command in [Command::Colour(colour), Command::Priority(priority), Command::Pen(pen)]
            {
                painter.apply(command, &mut screens);
            }
            (painter, screens)
        });
        let new = &data[std::mem::replace(&mut self.drawn, data.len())..];
        for command in picture::commands(new).filter(|it| !matches!(it, Command::Fill(_))) {
            painter.apply(command, screens);
        }
        screens
    }

    /// The strokes for a fill from `seed`, if the group's own drawings enclose it.
    pub fn cover(&mut self, data: &[u8], seed: Point, ink: Ink) -> Option<Vec<u8>> {
        let Screens { visual, priority } = self.screens(data);
        let (screen, blank) = match (ink.colour, ink.priority) {
            (Some(_), _) => (visual, BLANK_COLOUR),
            (None, Some(_)) => (priority, BLANK_PRIORITY),
            (None, None) => return None,
        };
        let area = enclosed_area(seed, |at| screen[at] == blank)?;
        let mut wanted = vec![false; BITMAP_LENGTH];
        area.into_iter().for_each(|at| wanted[at] = true);
        let has_the_ink = |at: usize| {
            screen[at] != blank
                && ink.colour.is_none_or(|it| it == visual[at])
                && ink.priority.is_none_or(|it| it == priority[at] && it != BLANK_PRIORITY)
        };
        Some(strokes(&wanted, has_the_ink))
    }
}
