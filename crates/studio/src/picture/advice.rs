//! Why a fill does nothing, where one leaks, and where a wall can be walked through.

use std::ops::Range;

use daventry_formats::picture::{self, Brushes, Point};
use daventry_graphics::{Control, Painter, Priority, Screens};

use super::gaps::{Flow, Gap, index};
use super::ink::{Ink, WHITE, colour_name, priority_name};
use super::list::List;
use super::shape::Form;

const BACKGROUND: u8 = Priority::BACKGROUND.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Visual,
    Priority,
}

impl Layer {
    pub fn of(self, screens: &Screens) -> &[u8] {
        match self {
            Self::Visual => &screens.visual,
            Self::Priority => &screens.priority,
        }
    }

    /// The screen that bounds a fill with this ink, the value that it floods, and what it writes.
    fn flooded_by(ink: Ink) -> Option<(Self, u8, u8)> {
        let visual = ink.colour.map(|colour| (Self::Visual, WHITE, colour));
        visual.or(ink.priority.map(|value| (Self::Priority, BACKGROUND, value)))
    }
}

/// Draws the first `count` drawings, showing `look` the screens before each and after the last.
fn watch(list: &List, count: usize, brushes: Brushes, mut look: impl FnMut(usize, &Screens)) {
    let (mut painter, mut screens) = (Painter::new(brushes), Box::<Screens>::default());
    for (at, drawing) in list.drawings[..count].iter().enumerate() {
        look(at, &screens);
        let ink = drawing.ink.settings().map(|setting| setting.command());
        let commands = ink.into_iter().chain(picture::commands(&list.data[drawing.bytes.clone()]));
        commands.for_each(|command| painter.apply(command, &mut screens));
    }
    look(count, &screens);
}

/// The last of the first `count` drawings to change a pixel.
pub fn painter_of(
    list: &List,
    count: usize,
    brushes: Brushes,
    screen: Layer,
    point: Point,
) -> Option<usize> {
    let (mut value, mut found) = (None, None);
    watch(list, count, brushes, |next, screens| {
        let now = screen.of(screens)[index(point)];
        if value.replace(now).is_some_and(|before| before != now) {
            found = Some(next - 1);
        }
    });
    found
}

/// The fills that change nothing.
pub fn idle_fills(list: &List, brushes: Brushes) -> Vec<usize> {
    let mut idle = Vec::new();
    watch(list, list.drawings.len(), brushes, |at, screens| {
        let Some(shape) = list.shape(at).filter(|shape| shape.form == Form::Fill) else { return };
        let floods =
            Layer::flooded_by(list.drawings[at].ink).is_some_and(|(screen, blank, value)| {
                value != blank
                    && shape.points.iter().any(|&seed| screen.of(screens)[index(seed)] == blank)
            });
        idle.extend((!floods && !list.drawings[at].is_covering).then_some(at));
    });
    idle
}

pub struct Explanation {
    pub text: String,
    /// The fill with its outline, and the earlier fill that they should go before.
    pub cure: Option<(Range<usize>, usize)>,
}

/// For one of the [`idle_fills`].
pub fn explain(list: &List, fill: usize, brushes: Brushes) -> Explanation {
    let said =
        |why: &str| Explanation { text: format!("This fill does nothing: {why}"), cure: None };
    let Some(&seed) = list.shape(fill).and_then(|shape| shape.points.first()) else {
        return said("it names no point.");
    };
    let screen = match Layer::flooded_by(list.drawings[fill].ink) {
        None => return said("both the colour and the priority are off."),
        Some((Layer::Visual, _, WHITE)) => {
            return said(
                "a fill floods white, so it cannot be white itself. \
                 To fill the priority screen alone, turn the colour off.",
            );
        }
        Some((Layer::Priority, _, BACKGROUND)) => {
            return said("with the colour off it floods priority 4, so it cannot be 4 itself.");
        }
        Some((screen, ..)) => screen,
    };
    let found = screen.of(&list.draw(fill, brushes))[index(seed)];
    let (rule, found) = match screen {
        Layer::Visual => ("a fill floods only white", colour_name(found)),
        Layer::Priority => ("with the colour off it floods only priority 4", priority_name(found)),
    };
    let cause = painter_of(list, fill, brushes, screen, seed);
    let by = cause.map(|at| format!(", from command {}", at + 1)).unwrap_or_default();
    let cover = cause.filter(|&at| list.drawings[at].form() == Some(Form::Fill));
    let cure = cover.and_then(|cover| {
        let is_outline = |at: &usize| {
            let drawing = &list.drawings[*at];
            drawing.form().is_some_and(Form::is_outline)
                && drawing.ink == list.drawings[fill - 1].ink
        };
        Some(((cover..fill).rev().take_while(is_outline).last()?..fill + 1, cover))
    });
    let why = format!("{rule}, and {},{} is already {found}{by}.", seed.x, seed.y);
    Explanation { cure, ..said(&why) }
}

/// Where a fill gets out of its outline, each with the ink that would close the gap.
pub fn leaks(list: &List, fill: usize, brushes: Brushes) -> Vec<(Gap, Ink)> {
    let is_plain = !list.drawings[fill].is_covering;
    let Some(shape) = list.shape(fill).filter(|shape| shape.form == Form::Fill && is_plain) else {
        return Vec::new();
    };
    let ink = list.drawings[fill].ink;
    let Some((screen, blank, _)) = Layer::flooded_by(ink) else { return Vec::new() };
    let before = list.draw(fill, brushes);
    let barrier = screen.of(&before).iter().map(|&value| value != blank).collect();
    let gaps = Flow { barrier, width: 1, top: 0 }.gaps(Some(&shape.points));
    let with_ink = |gap: Gap| {
        let outline = painter_of(list, fill, brushes, screen, gap.from);
        (gap, outline.map_or(ink, |at| list.drawings[at].ink))
    };
    gaps.into_iter().map(with_ink).collect()
}

/// Where feet of this width get through a wall, each with the ink that would close the gap.
pub fn wall_gaps(screens: &Screens, width: u8, horizon: u8) -> Vec<(Gap, Ink)> {
    let is_wall = |&value: &u8| value <= Control::ConditionalWall as u8;
    let barrier = screens.priority.iter().map(is_wall).collect();
    let flow = Flow { barrier, width: width.clamp(2, 40).into(), top: usize::from(horizon) + 1 };
    let ink =
        |gap: Gap| Ink { priority: Some(screens.priority[index(gap.from)]), ..Ink::default() };
    flow.gaps(None).into_iter().map(|gap| (gap, ink(gap))).collect()
}
