//! What a debugger may change in a machine, and a player may not. None of it can be replayed.

use std::sync::Arc;

use daventry_formats::{Flag, Var};

use crate::state::Event;
use crate::text::fit;
use crate::{Key, Machine, PreparedGame};

impl Machine {
    /// Makes the next cycle begin without delay, as if this line had just been typed and entered.
    /// This is for trying a command on a copy of the game.
    pub fn suppose_line(&mut self, line: &[u8]) {
        self.state.console.line = fit(line);
        self.state.keyboard.queue.clear();
        self.state.keyboard.send(Event::Key { key: Key::ENTER });
        self.state.clock.beats_since_cycle = u8::MAX;
    }

    pub fn set_var(&mut self, var: Var, value: u8) {
        self.state.memory[var] = value;
        if [Var::SCORE, Var::MAX_SCORE].contains(&var) {
            self.run(&mut ()).refresh_status_line();
        }
    }

    pub fn set_flag(&mut self, flag: Flag, value: bool) {
        self.state.memory[flag] = value;
        if flag == Flag::SOUND_ON {
            self.run(&mut ()).refresh_status_line();
        }
    }

    /// An item that the game lacks is passed over.
    pub fn set_item_room(&mut self, item: u8, room: u8) {
        if let Some(place) = self.state.memory.items.get_mut(usize::from(item)) {
            *place = room;
        }
    }

    /// Moves an object to the nearest place where it may stand, as `reposition.to` would.
    pub fn place_object(&mut self, object: u8, x: u8, y: u8) {
        self.run(&mut ()).place_object(object, x, y);
    }

    /// Gives an object a view, a loop and a cel, as the three commands would.
    pub fn dress_object(&mut self, object: u8, view: u8, loop_number: u8, cel: u8) {
        self.run(&mut ()).dress_object(object, [view, loop_number, cel]);
    }

    /// Leaves for a room as `new.room` would, closing any window. Its logic runs in the next tick.
    pub fn go_to_room(&mut self, room: u8) {
        self.run(&mut ()).go_to_room(room);
    }

    /// Goes on in another build of the game, whose pictures and views show at once. The cycle starts
    /// again after a fault, or if a logic that was running has changed.
    pub fn set_prepared(&mut self, prepared: Arc<PreparedGame>) {
        let earlier = std::mem::replace(&mut self.prepared, prepared);
        self.run(&mut ()).follow_rebuild(earlier.game());
    }
}
