use daventry_formats::Var;
use daventry_graphics::Rect;
use serde::{Deserialize, Serialize};

use super::SlotList;
use crate::text::Line;

/// What the game stands still for. Sound goes on, and so does the clock unless it is paused.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "is", rename_all = "lowercase")]
pub(crate) enum Wait {
    /// A window, until Enter or Escape, or until its ticks run out.
    Message {
        purpose: Purpose,
        #[serde(rename = "ticks left")]
        ticks_left: Option<u16>,
    },
    /// A line being typed, whose first character is at `row` and `column`.
    Prompt {
        answer: Answer,
        row: u8,
        column: u8,
        limit: u8,
        text: Line,
    },
    Menu,
    /// `selected` counts the carried items; `None` where the player may only look.
    Inventory {
        selected: Option<u8>,
    },
    #[serde(rename = "priority screen")]
    PriorityScreen,
    Shake {
        #[serde(rename = "ticks left")]
        ticks_left: u16,
    },
    Slots(SlotList),
    #[serde(rename = "trace")]
    TraceStep,
}

/// What a message window is for.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(tag = "is", rename_all = "lowercase")]
pub(crate) enum Purpose {
    Read,
    Pause,
    /// The description of a cel that is shown in this area of the picture.
    #[serde(rename = "show.obj")]
    ShowObj {
        area: Rect,
    },
    Quit,
    Restart,
    Restore {
        slot: u8,
    },
}

/// Where a prompt's answer goes.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(tag = "is", rename_all = "lowercase")]
pub(crate) enum Answer {
    String {
        slot: u8,
    },
    Number {
        var: Var,
    },
    #[serde(rename = "save name")]
    SaveName {
        slot: u8,
    },
}

impl Wait {
    /// How long a shaken screen stays in one place.
    const SWING_TICKS: u16 = 4;

    /// A shake is four swings out and back.
    pub(crate) fn shake(count: u8) -> Self {
        Self::Shake { ticks_left: u16::from(count) * 8 * Self::SWING_TICKS }
    }

    pub(crate) fn displaces_screen(&self) -> bool {
        matches!(self, Self::Shake { ticks_left } if ticks_left.div_ceil(Self::SWING_TICKS) % 2 == 0)
    }

    pub(crate) fn pauses_clock(&self) -> bool {
        matches!(
            self,
            Self::Message { purpose: Purpose::Pause | Purpose::Restore { .. }, .. }
                | Self::Prompt { answer: Answer::SaveName { .. }, .. }
                | Self::Slots { .. }
        )
    }
}
