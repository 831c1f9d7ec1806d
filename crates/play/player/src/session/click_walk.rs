//! A walk to where the player clicked.

use daventry_drive::{Progress, Walker};
use daventry_engine::{Attention, Input, Key, Machine};
use daventry_formats::picture::{HEIGHT, WIDTH};
use daventry_formats::{Direction, Var};
use daventry_graphics::Rgb;

use crate::Picture;
use crate::picture::OPAQUE;

/// For how many ticks a place that could not be reached stays marked.
const LINGER: u32 = 60;
/// A route that ends further than this from the click does not get there.
const NEAR: i16 = 6;
const ROUTE: Rgb = [0xFF, 0xFF, 0xFF];
const SHORT: Rgb = [0xFF, 0x55, 0x55];
const OUTLINE: Rgb = [0, 0, 0];

pub(super) struct ClickWalk {
    clicked: (i16, i16),
    phase: Phase,
}

enum Phase {
    Walking(Walker),
    /// A room or a window came between. Ego would walk on this way, so it is stopped when it can be.
    Stopping(Direction),
    Lingering(u32),
}

fn heading(machine: &Machine) -> Direction {
    Direction::from_number(machine.var(Var::EGO_DIRECTION))
}

impl ClickWalk {
    /// For a pixel of the screen. One outside the picture stands for its edge.
    pub(super) fn new(machine: &Machine, (x, y): (u16, u16)) -> Self {
        let x = (x / 2).min(WIDTH as u16 - 1) as u8;
        let y = y.saturating_sub(machine.picture_top()).min(HEIGHT as u16 - 1) as u8;
        Self {
            clicked: (x.into(), y.into()),
            phase: Phase::Walking(Walker::to_click(machine, x, y)),
        }
    }

    pub(super) fn paint(&self, machine: &Machine, picture: &mut Picture) {
        if machine.attention() != Attention::Game || machine.shows_text_screen() {
            return;
        }
        let top = i32::from(machine.picture_top());
        let mut mark = |(x, y): (i16, i16), shape: &[(i32, i32)], colour| {
            for (rim, colour) in [(1, OUTLINE), (0, colour)] {
                for (dx, dy) in shape {
                    let (x, y) = (2 * i32::from(x) + dx, top + i32::from(y) + dy);
                    picture.tint(x - rim..x + 1 + rim, y - rim..y + 1 + rim, colour, OPAQUE);
                }
            }
        };
        let end = match &self.phase {
            Phase::Walking(walker) => {
                let route: Vec<_> = walker.route().collect();
                // Counted from the end, so that the dots stand still.
                route
                    .iter()
                    .rev()
                    .step_by(5)
                    .skip(1)
                    .for_each(|&at| mark(at, &[(0, 0), (1, 0)], ROUTE));
                let Some(&end) = route.last() else { return };
                mark(end, &RING, ROUTE);
                Some(end)
            }
            Phase::Stopping(_) => return,
            Phase::Lingering(_) => None,
        };
        let (x, y) = self.clicked;
        if end.is_none_or(|end| (end.0 - x).abs().max((end.1 - y).abs()) > NEAR) {
            mark(self.clicked, &CROSS, SHORT);
        }
    }
}

#[rustfmt::skip]
const RING: [(i32, i32); 14] = [
    (-1, -2), (0, -2), (1, -2), (-2, -1), (2, -1), (-3, -1), (3, -1),
    (-1, 1), (0, 1), (1, 1), (-2, 0), (2, 0), (-3, 0), (3, 0),
];
const CROSS: [(i32, i32); 9] =
    [(0, 0), (-1, -1), (1, -1), (-1, 1), (1, 1), (-2, -2), (2, -2), (-2, 2), (2, 2)];

impl ClickWalk {
    pub(super) fn is_walking(&self) -> bool {
        matches!(self.phase, Phase::Walking(_))
    }

    pub(super) fn moves_ego(&self) -> bool {
        !matches!(self.phase, Phase::Lingering(_))
    }

    /// Adds the input for the next tick. `None` once the walk is over.
    pub(super) fn steer(
        self,
        machine: &Machine,
        is_caught_up: bool,
        inputs: &mut Vec<Input>,
    ) -> Option<Self> {
        let phase = match self.phase {
            Phase::Walking(mut walker) => match walker.steer(machine, inputs) {
                Progress::Walking => Phase::Walking(walker),
                Progress::Blocked => Phase::Lingering(LINGER),
                _ => Phase::Stopping(heading(machine)),
            },
            Phase::Stopping(way) if way == Direction::Still || heading(machine) != way => {
                return None;
            }
            Phase::Stopping(way) if machine.player_steers() && is_caught_up => {
                inputs.extend([Input::Press(Key::towards(way)), Input::Release(Key::towards(way))]);
                return None;
            }
            Phase::Stopping(way) => Phase::Stopping(way),
            Phase::Lingering(left) => Phase::Lingering(left.checked_sub(1)?),
        };
        Some(Self { phase, clicked: self.clicked })
    }
}
