//! A walk to where the player clicked.

use daventry_drive::{Approach, Progress};
use daventry_engine::{Input, InputFocus, Machine};
use daventry_formats::picture::{HEIGHT, WIDTH};
use daventry_formats::{Point, Var};
use daventry_graphics::Rgb;

use crate::Picture;
use crate::picture::OPAQUE;

/// For how many ticks a place that could not be reached stays marked.
const LINGER: u32 = 60;
/// The same for a danger, during which a second click goes on.
const WARNING: u32 = 360;
/// A route that ends further than this from the click does not get there.
const NEAR: i16 = 6;
const ROUTE: Rgb = [0xFF, 0xFF, 0xFF];
const SHORT: Rgb = [0xFF, 0x55, 0x55];
const DANGER: Rgb = [0xFF, 0xFF, 0x55];
const OUTLINE: Rgb = [0, 0, 0];

pub(super) struct ClickWalk {
    clicked: Point,
    room: u8,
    approach: Approach,
    /// Once ego has stopped short, for how many more ticks that is shown.
    lingering: Option<u32>,
}

impl ClickWalk {
    /// For a pixel of the screen. One outside the picture stands for its edge. A click that insists
    /// on a danger which the walk before it has shown is obeyed.
    pub(super) fn new(machine: &Machine, (x, y): (u16, u16), before: Option<&Self>) -> Self {
        let x = (x / 2).min(WIDTH as u16 - 1) as u8;
        let y = y.saturating_sub(machine.picture_top()).min(HEIGHT as u16 - 1) as u8;
        let clicked = (x.into(), y.into());
        let insists = before.is_some_and(|it| it.is_warning() && is_near(it.clicked, clicked));
        let approach = if insists { Approach::reckless } else { Approach::careful }(machine, x, y);
        Self { clicked, room: machine.var(Var::ROOM), approach, lingering: None }
    }

    pub(super) fn is_walking(&self) -> bool {
        self.approach.route().is_some()
    }

    pub(super) fn moves_ego(&self) -> bool {
        self.lingering.is_none()
    }

    /// Whether ego has stopped short of a danger.
    pub(super) fn is_warning(&self) -> bool {
        self.lingering.is_some() && self.approach.danger().is_some()
    }

    /// Adds the input for the next tick. `None` once the walk is over.
    pub(super) fn steer(mut self, machine: &Machine, inputs: &mut Vec<Input>) -> Option<Self> {
        let is_here = machine.var(Var::ROOM) == self.room;
        self.lingering = match self.lingering {
            Some(left) => Some(left.checked_sub(1).filter(|_| is_here)?),
            None => match self.approach.steer(machine, inputs) {
                Progress::Walking => None,
                _ if is_here && self.approach.danger().is_some() => Some(WARNING),
                Progress::Blocked => Some(LINGER),
                Progress::Arrived | Progress::Interrupted => return None,
            },
        };
        Some(self)
    }

    pub(super) fn paint(&self, machine: &Machine, picture: &mut Picture) {
        if machine.input_focus() != InputFocus::Game || machine.shows_text_screen() {
            return;
        }
        let route = Vec::from_iter(self.approach.route().into_iter().flatten());
        // Counted from the end, so that the dots stand still.
        for &at in route.iter().rev().step_by(5).skip(1) {
            mark(machine, picture, at, &[(0, 0), (1, 0)], ROUTE);
        }
        route.last().into_iter().for_each(|&end| mark(machine, picture, end, &RING, ROUTE));
        let is_short = match route.last() {
            Some(&end) => !is_near(end, self.approach.target()),
            None => self.lingering.is_some(),
        };
        match self.approach.danger().filter(|_| self.is_walking() || self.is_warning()) {
            Some(danger) => mark(machine, picture, danger, &WARNING_SIGN, DANGER),
            None if is_short => mark(machine, picture, self.clicked, &CROSS, SHORT),
            None => {}
        }
    }
}

fn is_near(one: Point, other: Point) -> bool {
    (one.0 - other.0).abs().max((one.1 - other.1).abs()) <= NEAR
}

/// Draws a shape with an outline, round a pixel of the game's picture.
pub(super) fn mark(
    machine: &Machine,
    picture: &mut Picture,
    (x, y): Point,
    shape: &[(i32, i32)],
    colour: Rgb,
) {
    let top = i32::from(machine.picture_top());
    for (rim, colour) in [(1, OUTLINE), (0, colour)] {
        for (dx, dy) in shape {
            let (x, y) = (2 * i32::from(x) + dx, top + i32::from(y) + dy);
            picture.tint(x - rim..x + 1 + rim, y - rim..y + 1 + rim, colour, OPAQUE);
        }
    }
}

#[rustfmt::skip]
pub(super) const RING: [(i32, i32); 14] = [
    (-1, -2), (0, -2), (1, -2), (-2, -1), (2, -1), (-3, -1), (3, -1),
    (-1, 1), (0, 1), (1, 1), (-2, 0), (2, 0), (-3, 0), (3, 0),
];
const CROSS: [(i32, i32); 9] =
    [(0, 0), (-1, -1), (1, -1), (-1, 1), (1, 1), (-2, -2), (2, -2), (-2, 2), (2, 2)];
#[rustfmt::skip]
const WARNING_SIGN: [(i32, i32); 16] = [
    (0, -9), (1, -9), (0, -8), (1, -8), (0, -7), (1, -7), (0, -6), (1, -6),
    (0, -5), (1, -5), (0, -4), (1, -4), (0, -1), (1, -1), (0, 0), (1, 0),
];
