use daventry_formats::{Direction, InterpreterText};
use serde::{Deserialize, Serialize};

use crate::{PointerKeys, Slot};

/// The list of the game's own Save or Restore.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct SlotList {
    pub(crate) saving: bool,
    pub(crate) slots: Vec<Slot>,
    /// Counts the rows.
    pub(crate) selected: u8,
}

impl SlotList {
    pub(crate) const HEADING_ROWS: u8 = 3;

    /// Two lines.
    pub(crate) fn heading(&self) -> InterpreterText {
        if self.saving { InterpreterText::ChooseSlot } else { InterpreterText::ChooseSave }
    }

    pub(crate) fn current(&self) -> Option<&Slot> {
        self.slots.get(usize::from(self.selected))
    }

    pub(crate) fn steer(&mut self, direction: Direction) {
        let last = self.slots.len().saturating_sub(1) as u8;
        self.selected = match direction {
            Direction::Up => self.selected.checked_sub(1).unwrap_or(last),
            Direction::Down if self.selected < last => self.selected + 1,
            Direction::Down | Direction::UpLeft | Direction::UpRight => 0,
            Direction::DownLeft | Direction::DownRight => last,
            Direction::Still | Direction::Left | Direction::Right => self.selected,
        };
    }

    /// `row` counts from the window's first line of text.
    pub(crate) fn pointer_keys(&self, row: i16) -> PointerKeys {
        match usize::try_from(row - i16::from(Self::HEADING_ROWS)) {
            Ok(to) if to < self.slots.len() => {
                PointerKeys::row(self.selected.into(), to, self.slots.len())
            }
            _ => PointerKeys::default(),
        }
    }
}
