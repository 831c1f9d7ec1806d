//! The rules of a step, applied to places where ego is not.

use std::hash::{Hash, Hasher};

use daventry_formats::Direction;
use daventry_loader::Game;

use super::animation::facing_loop;
use super::drawing::Layer;
use super::movement::keep_inside;
use super::placement::Ground;
use crate::screen::Drawing;
use crate::state::{EGO, Object, State};

/// One step that the rules allow.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct WalkStep {
    pub to: (i16, i16),
    /// The step would set v2, which most rooms take for leaving.
    pub touches_edge: bool,
    pub on_water: bool,
    pub on_signal: bool,
}

/// Where ego could step, with everything else standing as it does now.
pub struct WalkRules<'a> {
    state: &'a State,
    game: &'a Game,
    /// Ego as it would be when heading each way, in the widest cel that it would then show.
    poses: [Object; 9],
}

/// A picture with no object on it, for asking where ego could walk without running the game.
pub struct EmptyRoom(State);

impl EmptyRoom {
    /// `horizon` is `None` if ego ignores it.
    pub fn new(game: &Game, picture: u8, horizon: Option<u8>) -> Self {
        let mut state = State::default();
        state.stage.horizon = horizon.unwrap_or(0);
        state.stage[EGO].ignores_horizon = horizon.is_none();
        state.screen.add_drawing(Drawing::Picture { number: picture }, game);
        Self(state)
    }

    /// For an ego of this width and height, which takes steps of one pixel.
    pub fn walk_rules<'a>(
        &'a self,
        game: &'a Game,
        size: (u8, u8),
        ignores_blocks: bool,
    ) -> WalkRules<'a> {
        let (width, height) = size;
        let poses = std::array::from_fn(|number| Object {
            direction: Direction::from_number(number as u8),
            width,
            height,
            step_size: 1,
            ignores_blocks,
            ignores_objects: true,
            ..self.0.stage[EGO]
        });
        WalkRules { state: &self.0, game, poses }
    }
}

impl<'a> WalkRules<'a> {
    pub(crate) fn new(
        state: &'a State,
        game: &'a Game,
        (needs_water, needs_land): (bool, bool),
    ) -> Self {
        let ego = state.stage[EGO];
        let loops = game.view(ego.view).map_or(&[][..], |view| &view.loops);
        let poses = std::array::from_fn(|number| {
            let direction = Direction::from_number(number as u8);
            let facing =
                facing_loop(direction, loops.len() as u8, state, game).filter(|_| !ego.fixed_loop);
            let cels = loops
                .get(usize::from(facing.unwrap_or(ego.loop_number)))
                .map_or(&[][..], |each| &each.cels);
            let widest = cels.iter().map(|cel| (cel.width, cel.height)).max();
            let (width, height) = widest.unwrap_or((ego.width, ego.height));
            Object { direction, width, height, needs_water, needs_land, ..ego }
        });
        Self { state, game, poses }
    }

    pub fn step_size(&self) -> u8 {
        self.poses[0].step_size
    }

    /// How many cycles pass between steps.
    pub fn step_time(&self) -> u8 {
        self.poses[0].step_time.max(1)
    }

    /// How wide ego's baseline is while it heads that way.
    pub fn width(&self, direction: Direction) -> u8 {
        self.poses[usize::from(direction.number())].width
    }

    /// Steps that end in one place come out the same if this is the same for their directions.
    /// `None` if it also matters where they begin.
    pub fn shape(&self, direction: Direction) -> Option<(u8, u8)> {
        let pose = &self.poses[usize::from(direction.number())];
        let is_free =
            pose.ignores_objects && (self.state.stage.block.is_none() || pose.ignores_blocks);
        is_free.then_some((pose.width, pose.height))
    }

    pub fn horizon(&self) -> u8 {
        if self.poses[0].ignores_horizon { 0 } else { self.state.stage.horizon }
    }

    /// The objects that ego cannot pass: the left end of each baseline, and its width.
    pub fn obstacles(&self) -> impl Iterator<Item = (i16, i16, u8)> + use<'a> {
        let ego_is_solid = !self.poses[0].ignores_objects;
        let others = self.state.stage.objects.iter().skip(1);
        others
            .filter(move |other| ego_is_solid && other.is_shown() && !other.ignores_objects)
            .map(|other| (other.x, other.y, other.width))
    }

    /// The same rules, with no other object in the way.
    pub fn alone(mut self) -> Self {
        self.poses.iter_mut().for_each(|pose| pose.ignores_objects = true);
        self
    }

    /// Hashes what decides a step apart from the objects, so that a map of steps can be kept.
    pub fn hash_ground(&self, hasher: &mut impl Hasher) {
        let (ego, stage) = (&self.poses[0], &self.state.stage);
        let block = stage.block.map(|block| [block.left, block.top, block.right, block.bottom]);
        let floats = ego.fixed_priority && ego.priority == daventry_graphics::Priority::TOP;
        (block, self.horizon(), ego.step_size, floats).hash(hasher);
        (ego.ignores_blocks, ego.needs_water, ego.needs_land).hash(hasher);
        self.poses[1..].iter().for_each(|pose| (pose.width, pose.height).hash(hasher));
        self.state.screen.scene.scenery.priority.hash(hasher);
    }

    /// `None` if a wall, the block, another object or the water limit would stop it.
    pub fn walk_step(&self, (x, y): (i16, i16), direction: Direction) -> Option<WalkStep> {
        let stage = &self.state.stage;
        let mut ego = Object {
            x,
            y,
            previous_x: x,
            previous_y: y,
            ..self.poses[usize::from(direction.number())]
        };
        if stage.block_stops(&ego) {
            return None;
        }
        (ego.x, ego.y) = ego.next_place();
        let edge = keep_inside(&mut ego, stage.horizon, self.game.profile.column_zero_is_edge);
        let ground = Ground::under(&ego, &self.state.screen.scene, Layer::Frozen, self.game);
        let walk_step = WalkStep {
            to: (ego.x, ego.y),
            touches_edge: edge.is_some(),
            on_water: ground.is_water,
            on_signal: ground.has_signal,
        };
        (ground.bears && !stage.obstructs(EGO, &ego)).then_some(walk_step)
    }
}
