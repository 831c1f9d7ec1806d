//! How objects that move to a place, follow or wander choose their direction.

use daventry_formats::{Direction, Flag, Var};
use daventry_loader::Profile;

use crate::state::{EGO, Memory, Motion, ObjectTable, Random};

/// As the length of a follower's detour: it has only just set out.
const SETTING_OUT: u8 = 255;

/// The way to go, where anything nearer than `tolerance` along an axis is near enough.
fn heading(dx: i16, dy: i16, tolerance: u8) -> Direction {
    let reach = i16::from(tolerance);
    let sign = |delta: i16| if delta <= -reach { -1 } else { i16::from(delta >= reach) };
    Direction::towards(sign(dx), sign(dy))
}

/// The parts of a machine that decide where objects head.
pub(super) struct Steering<'a> {
    pub(super) stage: &'a mut ObjectTable,
    pub(super) memory: &'a mut Memory,
    pub(super) random: &'a mut Random,
    pub(super) profile: &'a Profile,
}

impl Steering<'_> {
    pub(super) fn start_moving(&mut self, number: u8, [x, y]: [u8; 2], step_size: u8, done: Flag) {
        let object = &mut self.stage[number];
        (object.motion, object.updating) = (Motion::MoveTo, true);
        object.parameters = [x, y, object.step_size, done.0];
        if step_size != 0 {
            object.step_size = step_size;
        }
        self.memory[done] = false;
        self.stage.player_steers &= number != EGO;
        if self.profile.aims_at_once {
            self.head_for_target(number);
        }
    }

    pub(super) fn start_following(&mut self, number: u8, distance: u8, done: Flag) {
        let object = &mut self.stage[number];
        (object.motion, object.updating) = (Motion::Follow, true);
        object.parameters[..3].copy_from_slice(&[
            distance.max(object.step_size),
            done.0,
            SETTING_OUT,
        ]);
        self.memory[done] = false;
    }

    pub(super) fn start_wandering(&mut self, number: u8) {
        let object = &mut self.stage[number];
        (object.motion, object.updating) = (Motion::Wander, true);
        self.stage.player_steers &= number != EGO;
    }

    /// Runs before the logics, for each object whose step is due in this cycle.
    pub(super) fn steer_objects(&mut self) {
        for number in self.stage.numbers() {
            let object = &self.stage[number];
            if object.is_active() && object.step_countdown == 1 {
                match object.motion {
                    Motion::Normal => {}
                    Motion::Wander => self.wander(number),
                    Motion::Follow => self.follow(number),
                    Motion::MoveTo => self.head_for_target(number),
                }
                if self.stage.block_stops(&self.stage[number]) {
                    self.point(number, Direction::Still);
                }
            }
        }
    }

    fn point(&mut self, number: u8, direction: Direction) {
        self.stage[number].direction = direction;
        if number == EGO {
            self.memory[Var::EGO_DIRECTION] = direction.number();
        }
    }

    fn head_for_target(&mut self, number: u8) {
        let object = &self.stage[number];
        let [x, y, ..] = object.parameters.map(i16::from);
        let direction = heading(x - object.x, y - object.y, object.step_size);
        self.point(number, direction);
        if direction == Direction::Still {
            self.arrive(number);
        }
    }

    pub(super) fn arrive(&mut self, number: u8) {
        let object = &mut self.stage[number];
        let [.., step_size, done] = object.parameters;
        (object.step_size, object.motion) = (step_size, Motion::Normal);
        self.memory[Flag(done)] = true;
        if number == EGO {
            self.stage.player_steers = true;
            self.memory[Var::EGO_DIRECTION] = 0;
        }
    }

    fn follow(&mut self, number: u8) {
        let (ego, random) = (self.stage[EGO], &mut self.random);
        let object = &mut self.stage[number];
        let [distance, done, detour, _] = &mut object.parameters;
        let (dx, dy) = (ego.centre() - object.x - i16::from(object.width / 2), ego.y - object.y);
        let direct = heading(dx, dy, *distance);
        if direct == Direction::Still {
            self.memory[Flag(*done)] = true;
            (object.direction, object.motion) = (direct, Motion::Normal);
        } else if *detour != SETTING_OUT && object.stuck {
            object.direction = Direction::from_number(random.at_least(1, 9));
            let span = (dx.unsigned_abs() + dy.unsigned_abs()) / 2 + 1;
            let step = object.step_size;
            *detour = if span <= step.into() { step } else { random.at_least(step, span) };
        } else if *detour != SETTING_OUT && *detour != 0 {
            // The PC compares these as signed bytes.
            let is_over = if self.profile.counts_in_words {
                *detour < object.step_size
            } else {
                (*detour as i8) < object.step_size as i8
            };
            *detour = if is_over { 0 } else { detour.wrapping_sub(object.step_size) };
        } else {
            (*detour, object.direction) = (0, direct);
        }
    }

    /// On a PC a count that runs out wraps to 255 and is kept, so long walks are the rule.
    fn wander(&mut self, number: u8) {
        let (object, random) = (&mut self.stage[number], &mut self.random);
        let steps = &mut object.parameters[0];
        let turns = *steps == 0 || object.stuck;
        let in_words = self.profile.counts_in_words;
        *steps = if in_words { steps.saturating_sub(1) } else { steps.wrapping_sub(1) };
        if turns {
            let direction = Direction::from_number(random.byte() % 9);
            if *steps < 6 {
                *steps = random.at_least(6, 51);
            }
            self.point(number, direction);
        }
    }
}
