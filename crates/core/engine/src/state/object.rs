use daventry_formats::{Direction, Flag};
use daventry_graphics::{Priority, Rect};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "is", rename_all = "lowercase")]
pub(crate) enum Motion {
    #[default]
    Normal,
    Wander,
    Follow,
    #[serde(rename = "move")]
    MoveTo,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "is", rename_all = "lowercase")]
pub(crate) enum Cycling {
    #[default]
    Forward,
    Backward,
    #[serde(rename = "to last")]
    ToLast,
    #[serde(rename = "to first")]
    ToFirst,
}

/// As v2 and v5 report it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Edge {
    Top = 1,
    Right = 2,
    Bottom = 3,
    Left = 4,
}

impl Edge {
    pub(crate) fn from_number(number: u8) -> Option<Self> {
        [Self::Top, Self::Right, Self::Bottom, Self::Left]
            .into_iter()
            .find(|&edge| edge as u8 == number)
    }
}

/// A screen object.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Object {
    /// The left end of the baseline.
    pub(crate) x: i16,
    pub(crate) y: i16,
    /// Where it stood after its last step.
    #[serde(rename = "previous x")]
    pub(crate) previous_x: i16,
    #[serde(rename = "previous y")]
    pub(crate) previous_y: i16,
    pub(crate) view: u8,
    #[serde(rename = "loop")]
    pub(crate) loop_number: u8,
    pub(crate) cel: u8,
    #[serde(rename = "has view")]
    pub(crate) has_view: bool,
    pub(crate) width: u8,
    pub(crate) height: u8,
    /// The size of the cel last put on the display.
    #[serde(rename = "shown width")]
    pub(crate) shown_width: u8,
    #[serde(rename = "shown height")]
    pub(crate) shown_height: u8,
    pub(crate) priority: Priority,
    #[serde(with = "crate::save::direction")]
    pub(crate) direction: Direction,
    pub(crate) motion: Motion,
    pub(crate) cycling: Cycling,
    #[serde(rename = "step size")]
    pub(crate) step_size: u8,
    #[serde(rename = "step time")]
    pub(crate) step_time: u8,
    #[serde(rename = "step countdown")]
    pub(crate) step_countdown: u8,
    #[serde(rename = "cycle time")]
    pub(crate) cycle_time: u8,
    #[serde(rename = "cycle countdown")]
    pub(crate) cycle_countdown: u8,
    /// Motion and cycling share these, as in the original, where scripts can see them collide.
    ///
    /// | Mode | Bytes |
    /// | --- | --- |
    /// | move to | x, y, own step size, flag |
    /// | follow | distance, flag, length of detour |
    /// | wander | steps left |
    /// | to last, to first | flag |
    #[serde(with = "serde_bytes")]
    pub(crate) parameters: [u8; 4],
    pub(crate) animated: bool,
    pub(crate) drawn: bool,
    pub(crate) updating: bool,
    pub(crate) cycles: bool,
    #[serde(rename = "fixed priority")]
    pub(crate) fixed_priority: bool,
    #[serde(rename = "fixed loop")]
    pub(crate) fixed_loop: bool,
    #[serde(rename = "ignores blocks")]
    pub(crate) ignores_blocks: bool,
    #[serde(rename = "ignores horizon")]
    pub(crate) ignores_horizon: bool,
    #[serde(rename = "ignores objects")]
    pub(crate) ignores_objects: bool,
    #[serde(rename = "on water")]
    pub(crate) needs_water: bool,
    #[serde(rename = "on land")]
    pub(crate) needs_land: bool,
    /// The object was put somewhere, so it sits out its next step.
    pub(crate) repositioned: bool,
    /// The next change of cel is skipped.
    #[serde(rename = "holds cel")]
    pub(crate) holds_cel: bool,
    /// The last step got nowhere.
    pub(crate) stuck: bool,
    /// No place in the picture will take it, so a step does not search again.
    pub(crate) stranded: bool,
}

impl Object {
    pub(crate) const fn is_shown(&self) -> bool {
        self.animated && self.drawn
    }

    pub(crate) const fn is_active(&self) -> bool {
        self.is_shown() && self.updating
    }

    pub(crate) const fn centre(&self) -> i16 {
        self.x + (self.width / 2) as i16
    }

    pub(crate) const fn rect(&self) -> Rect {
        Rect::standing(self.x, self.y, self.width, self.height)
    }

    /// Where a step would take it, with nothing in the way.
    pub(crate) fn next_place(&self) -> (i16, i16) {
        let ((dx, dy), size) = (self.direction.delta(), i16::from(self.step_size));
        (self.x + dx * size, self.y + dy * size)
    }

    /// Notes that the object is being displayed, and gives the area of its old and new images.
    pub(crate) fn take_changed_area(&mut self) -> Rect {
        let old =
            Rect::standing(self.previous_x, self.previous_y, self.shown_width, self.shown_height);
        (self.shown_width, self.shown_height) = (self.width, self.height);
        old.union(self.rect())
    }

    /// Clears every option, but keeps the place, the view and the rates.
    pub(crate) fn animate(&mut self) {
        *self = Self {
            animated: true,
            updating: true,
            cycles: true,
            drawn: false,
            direction: Direction::Still,
            motion: Motion::Normal,
            cycling: Cycling::Forward,
            fixed_priority: false,
            fixed_loop: false,
            ignores_blocks: false,
            ignores_horizon: false,
            ignores_objects: false,
            needs_water: false,
            needs_land: false,
            repositioned: false,
            holds_cel: false,
            stuck: false,
            stranded: false,
            ..*self
        };
    }

    pub(crate) fn leave_room(&mut self) {
        *self = Self {
            animated: false,
            drawn: false,
            updating: true,
            has_view: false,
            step_size: 1,
            step_time: 1,
            step_countdown: 1,
            cycle_time: 1,
            cycle_countdown: 1,
            ..*self
        };
    }

    pub(crate) fn start_cycling_once(&mut self, cycling: Cycling, done: Flag) {
        self.parameters[0] = done.0;
        *self = Self { cycling, cycles: true, updating: true, holds_cel: true, ..*self };
    }
}
