//! The actions whose first operand is a screen object.

use daventry_formats::commands::Action::{self, *};
use daventry_formats::commands::Operands;
use daventry_formats::{Direction, Flag, Var};
use daventry_graphics::Priority;

use super::Run;
use crate::state::{Cycling, EGO, Motion};

/// What `distance` gives when an object is not on the screen.
const NO_DISTANCE: u8 = 255;

impl Run<'_> {
    pub(super) fn act_on_object(&mut self, action: Action, [number, b, c, d, e, ..]: Operands) {
        let memory = &mut self.state.memory;
        let value = memory[Var(b)];
        let object = &mut self.state.stage[number];
        match action {
            AnimateObj => self.animate(number),
            Draw => self.draw_object(number),
            Erase => self.erase_object(number),
            StopUpdate => self.set_updating(number, false),
            StartUpdate => self.set_updating(number, true),
            ForceUpdate => self.force_update(),

            Position => self.position(number, b, c),
            RepositionTo => self.reposition(number, b.into(), c.into()),
            Reposition => {
                let (x, y) =
                    (object.x + i16::from(value as i8), object.y + i16::from(memory[Var(c)] as i8));
                self.reposition(number, x, y);
            }
            GetPosn => (memory[Var(b)], memory[Var(c)]) = (object.x as u8, object.y as u8),
            Distance => self.set_var(c, self.distance(number, b)),

            SetView => self.set_view(number, b),
            SetLoop => self.set_loop(number, b),
            SetCel => {
                object.holds_cel = false;
                self.set_cel(number, b);
            }
            FixLoop | ReleaseLoop => object.fixed_loop = action == FixLoop,
            CurrentCel => memory[Var(b)] = object.cel,
            CurrentLoop => memory[Var(b)] = object.loop_number,
            CurrentView => memory[Var(b)] = object.view,
            LastCel => self.set_var(b, self.cel_count(number).saturating_sub(1)),
            NumberOfLoops => self.set_var(b, self.loop_count(number)),

            SetPriority => (object.fixed_priority, object.priority) = (true, Priority(b)),
            ReleasePriority => object.fixed_priority = false,
            GetPriority => memory[Var(b)] = object.priority.0,

            IgnoreHorizon | ObserveHorizon => object.ignores_horizon = action == IgnoreHorizon,
            IgnoreObjs | ObserveObjs => object.ignores_objects = action == IgnoreObjs,
            IgnoreBlocks | ObserveBlocks => object.ignores_blocks = action == IgnoreBlocks,
            ObjectOnWater => object.needs_water = true,
            ObjectOnLand => object.needs_land = true,
            ObjectOnAnything => (object.needs_water, object.needs_land) = (false, false),

            StartCycling | StopCycling => object.cycles = action == StartCycling,
            NormalCycle => (object.cycles, object.cycling) = (true, Cycling::Forward),
            ReverseCycle => (object.cycles, object.cycling) = (true, Cycling::Backward),
            EndOfLoop | ReverseLoop => {
                object.start_cycling_once(
                    if action == EndOfLoop { Cycling::ToLast } else { Cycling::ToFirst },
                    Flag(b),
                );
                memory[Flag(b)] = false;
            }
            CycleTime => (object.cycle_time, object.cycle_countdown) = (value, value),

            StepSize => object.step_size = value,
            StepTime => (object.step_time, object.step_countdown) = (value, value),
            SetDir => object.direction = Direction::from_number(value),
            GetDir => memory[Var(b)] = object.direction.number(),
            NormalMotion => object.motion = Motion::Normal,
            StopMotion => {
                object.direction = Direction::Still;
                self.hand_over(number, false);
            }
            StartMotion => self.hand_over(number, true),
            MoveObj => self.steering().start_moving(number, [b, c], d, Flag(e)),
            FollowEgo => self.steering().start_following(number, b, Flag(c)),
            Wander => self.steering().start_wandering(number),

            _ => unreachable!("{} is carried out before it gets here", action.name()),
        }
    }

    fn animate(&mut self, number: u8) {
        let inventory = &self.game.inventory;
        if number > inventory.last_object && !inventory.items.is_empty() {
            self.warn(format_args!("object {number} is past the last that OBJECT allows"));
        }
        let object = &mut self.state.stage[number];
        if !object.animated {
            object.animate();
        }
    }

    fn position(&mut self, number: u8, x: u8, y: u8) {
        let object = &mut self.state.stage[number];
        (object.x, object.y) = (x.into(), y.into());
        if self.game.profile.position_searches && object.drawn {
            self.find_position(number);
        }
        let object = &mut self.state.stage[number];
        (object.previous_x, object.previous_y) = (object.x, object.y);
    }

    fn reposition(&mut self, number: u8, x: i16, y: i16) {
        let object = &mut self.state.stage[number];
        (object.x, object.y) = (x.clamp(0, 400), y.clamp(0, 400));
        object.repositioned = true;
        self.find_position(number);
    }

    fn distance(&self, first: u8, second: u8) -> u8 {
        let (first, second) = (&self.state.stage[first], &self.state.stage[second]);
        if !(first.drawn && second.drawn) {
            return NO_DISTANCE;
        }
        let distance = first.centre().abs_diff(second.centre()) + first.y.abs_diff(second.y);
        if self.game.profile.distance_saturates {
            distance.min(u16::from(NO_DISTANCE) - 1) as u8
        } else {
            distance as u8
        }
    }

    /// Ends an object's scripted motion, and says who steers if it is ego.
    fn hand_over(&mut self, number: u8, to_player: bool) {
        if self.game.profile.stopping_ends_motion {
            self.state.stage[number].motion = Motion::Normal;
        }
        if number == EGO {
            self.state.memory[Var::EGO_DIRECTION] = 0;
            self.state.stage.player_steers = to_player;
        }
    }
}
