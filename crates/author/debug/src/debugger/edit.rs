//! Changing a game from outside.

use daventry_engine::Machine;
use daventry_formats::picture::{HEIGHT, WIDTH};
use daventry_formats::{Flag, Var};

use super::{Debugger, Stop};
use crate::opening::skip_opening;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edit {
    Var(Var, u8),
    Flag(Flag, bool),
    /// Room 255 is the inventory.
    Item {
        item: u8,
        room: u8,
    },
    /// The left end of its baseline goes to the nearest place where it may stand.
    Position {
        object: u8,
        x: u8,
        y: u8,
    },
    View {
        object: u8,
        view: u8,
        loop_number: u8,
        cel: u8,
    },
    /// Goes there as `new.room` would. A stopped game runs on. One that is still in its title or
    /// introduction is first played past that.
    Room(u8),
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct EditError(String);

impl Edit {
    fn check(self, machine: &Machine) -> Result<(), String> {
        let game = machine.game();
        match self {
            Self::Item { item, .. } if usize::from(item) >= machine.item_rooms().len() => {
                Err(format!("the game has no item {item}"))
            }
            Self::Position { object, .. } | Self::View { object, .. }
                if machine.position(object).is_none() =>
            {
                Err(format!("object {object} is not on the screen"))
            }
            Self::Position { x, y, .. } if usize::from(x) >= WIDTH || usize::from(y) >= HEIGHT => {
                Err(format!("({x}, {y}) is outside the picture, which is {WIDTH} by {HEIGHT}"))
            }
            Self::View { view, loop_number, cel, .. } => {
                let found =
                    game.view(view).map_err(|error| error.to_string())?.cel(loop_number, cel);
                found
                    .map(drop)
                    .ok_or(format!("view {view} has no cel {cel} in a loop {loop_number}"))
            }
            Self::Room(room) => game.logic(room).map(drop).map_err(|error| error.to_string()),
            _ => Ok(()),
        }
    }
}

impl Debugger {
    /// Works whether the game is stopped or not. An edit that is refused changes nothing.
    pub fn edit(&mut self, edit: Edit) -> Result<(), EditError> {
        edit.check(&self.machine).map_err(EditError)?;
        self.branch_off();
        self.stop_replay();
        let machine = &mut self.machine;
        match edit {
            Edit::Var(var, value) => machine.set_var(var, value),
            Edit::Flag(flag, value) => machine.set_flag(flag, value),
            Edit::Item { item, room } => machine.set_item_room(item, room),
            Edit::Position { object, x, y } => machine.place_object(object, x, y),
            Edit::View { object, view, loop_number, cel } => {
                machine.dress_object(object, view, loop_number, cel);
            }
            Edit::Room(room) => {
                if !std::mem::replace(&mut self.has_begun, true) {
                    *machine = skip_opening(machine);
                }
                machine.go_to_room(room);
                self.passed = 0;
                self.resume();
            }
        }
        // Recorded at once, so that a step back and a step on come to the edit again.
        if self.is_before_step() {
            self.cursor = Some(self.record());
        }
        if let Some(stop @ Stop::Changed { .. }) = &mut self.stop {
            *stop = Stop::Paused;
        }
        Ok(())
    }
}
