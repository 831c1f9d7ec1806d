//! Which view, loop and cel an object shows.

use daventry_formats::picture::WIDTH;
use daventry_formats::view::{Cel, View};
use daventry_formats::{Direction, Flag, Kind};
use daventry_loader::{Game, ManyLoops};

use super::Run;
use crate::state::{Cycling, Object, State};

impl Object {
    /// Takes the cel's size too, and moves in from the right and the top if it no longer fits.
    fn show_cel(&mut self, number: u8, cels: &[Cel], horizon: u8) {
        let Cel { width, height, .. } = cels[usize::from(number)];
        (self.cel, self.width, self.height) = (number, width, height);
        let (last_x, first_y) = (WIDTH as i16 - i16::from(width), i16::from(height) - 1);
        if self.x > last_x {
            (self.x, self.repositioned) = (last_x, true);
        }
        if self.y < first_y {
            (self.y, self.repositioned) = (first_y, true);
            self.keep_below(horizon);
        }
    }
}

/// The loop that a view of so many loops shows for a direction, if it has one for it.
pub(super) fn facing_loop(
    direction: Direction,
    loops: u8,
    state: &State,
    game: &Game,
) -> Option<u8> {
    let (facing, loops_needed) = match direction {
        Direction::Still => return None,
        Direction::UpRight | Direction::Right | Direction::DownRight => (0, 2),
        Direction::UpLeft | Direction::Left | Direction::DownLeft => (1, 2),
        Direction::Down => (2, 4),
        Direction::Up => (3, 4),
    };
    let many_turn = match game.profile.many_loops {
        ManyLoops::Never => false,
        ManyLoops::Always => true,
        ManyLoops::OnRequest => state.memory[Flag::TURN_MANY_LOOPS],
    };
    (loops >= loops_needed && (loops <= 4 || many_turn)).then_some(facing)
}

impl<'a> Run<'a> {
    fn view_of(&self, number: u8) -> Option<&'a View> {
        let object = &self.state.stage[number];
        self.game.view(object.view).ok().filter(|_| object.has_view)
    }

    pub(super) fn loop_count(&self, number: u8) -> u8 {
        self.view_of(number).map_or(0, |view| view.loops.len() as u8)
    }

    /// Those of the object's loop.
    fn cels_of(&self, number: u8) -> &'a [Cel] {
        let index = usize::from(self.state.stage[number].loop_number);
        self.view_of(number).and_then(|view| view.loops.get(index)).map_or(&[], |each| &each.cels)
    }

    pub(super) fn cel_count(&self, number: u8) -> u8 {
        self.cels_of(number).len() as u8
    }

    /// The loop and the cel stay as they are if the new view has them.
    pub(super) fn set_view(&mut self, number: u8, view: u8) {
        let Some(loops) = self.require(self.game.view(view)).map(|view| view.loops.len()) else {
            return;
        };
        self.expect_loaded(Kind::View.id(view));
        let object = &mut self.state.stage[number];
        (object.view, object.has_view) = (view, true);
        let kept = Some(object.loop_number).filter(|&kept| usize::from(kept) < loops);
        self.set_loop(number, kept.unwrap_or(0));
    }

    pub(super) fn set_loop(&mut self, number: u8, wanted: u8) {
        let Some(chosen) = self.choose(number, "loop", wanted, self.loop_count(number)) else {
            return;
        };
        self.state.stage[number].loop_number = chosen;
        let kept = Some(self.state.stage[number].cel).filter(|&kept| kept < self.cel_count(number));
        self.set_cel(number, kept.unwrap_or(0));
    }

    pub(super) fn set_cel(&mut self, number: u8, wanted: u8) {
        let (cels, horizon) = (self.cels_of(number), self.state.stage.horizon);
        if let Some(chosen) = self.choose(number, "cel", wanted, cels.len() as u8) {
            self.state.stage[number].show_cel(chosen, cels, horizon);
        }
    }

    /// A loop or cel past the last stands for the last.
    fn choose(&mut self, number: u8, what: &str, wanted: u8, count: u8) -> Option<u8> {
        let Object { has_view, view, .. } = self.state.stage[number];
        if !has_view {
            self.warn(format_args!("object {number} is given a {what} before it has a view"));
        } else if wanted >= count {
            self.warn(format_args!(
                "object {number} is given {what} {wanted}, which view {view} lacks"
            ));
        }
        Some(wanted.min(count.checked_sub(1)?))
    }

    /// Turns an object to face its direction, and moves its cel on when that is due.
    pub(super) fn animate_object(&mut self, number: u8) {
        let object = &self.state.stage[number];
        if !object.fixed_loop
            && object.direction != Direction::Still
            && (object.step_countdown == 1 || self.game.profile.turns_between_steps)
            && let Some(facing) =
                facing_loop(object.direction, self.loop_count(number), self.state, self.game)
                    .filter(|&facing| facing != object.loop_number)
        {
            self.set_loop(number, facing);
        }
        let object = &mut self.state.stage[number];
        if object.cycles && object.cycle_countdown != 0 {
            object.cycle_countdown -= 1;
            if object.cycle_countdown == 0 {
                object.cycle_countdown = object.cycle_time;
                self.advance_cel(number);
            }
        }
    }

    fn advance_cel(&mut self, number: u8) {
        let (cels, horizon) = (self.cels_of(number), self.state.stage.horizon);
        let Some(last) = (cels.len() as u8).checked_sub(1) else { return };
        let object = &mut self.state.stage[number];
        if std::mem::take(&mut object.holds_cel) {
            return;
        }
        let cel = object.cel.min(last);
        let (next, ends) = match object.cycling {
            Cycling::Forward => (if cel < last { cel + 1 } else { 0 }, false),
            Cycling::Backward => (cel.checked_sub(1).unwrap_or(last), false),
            Cycling::ToLast => (last.min(cel + 1), cel + 1 >= last),
            Cycling::ToFirst => (cel.saturating_sub(1), cel <= 1),
        };
        if ends {
            self.state.memory[Flag(object.parameters[0])] = true;
            (object.cycles, object.cycling, object.direction) =
                (false, Cycling::Forward, Direction::Still);
        }
        object.show_cel(next, cels, horizon);
    }
}
