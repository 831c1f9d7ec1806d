//! Where an object may stand.

use daventry_formats::Flag;
use daventry_graphics::{Control, Priority, Rect, spiral};
use daventry_loader::Game;

use super::Run;
use super::drawing::Layer;
use crate::screen::Scene;
use crate::state::{EGO, Object, ObjectTable};

impl Object {
    fn is_above(&self, horizon: u8) -> bool {
        !self.ignores_horizon && self.y <= horizon.into()
    }

    /// Says whether it had to move.
    pub(super) fn keep_below(&mut self, horizon: u8) -> bool {
        let moves = self.is_above(horizon);
        if moves {
            self.y = i16::from(horizon) + 1;
        }
        moves
    }

    /// Baselines collide if they touch, or if they have passed each other since the last step.
    fn collides_with(&self, other: &Self) -> bool {
        let abreast =
            self.x + i16::from(self.width) >= other.x && self.x <= other.x + i16::from(other.width);
        let crossed =
            (self.y - other.y).signum() * (self.previous_y - other.previous_y).signum() < 0;
        abreast && (self.y == other.y || crossed)
    }
}

impl Run<'_> {
    /// Moves an object to the nearest place where it may stand, while a logic runs.
    pub(super) fn find_position(&mut self, number: u8) {
        self.find_position_among(number, Layer::Updating);
    }

    /// `drawn` is the last layer of sprites that is in the picture at the time.
    pub(super) fn find_position_among(&mut self, number: u8, drawn: Layer) {
        let horizon = self.state.stage.horizon;
        let object = &mut self.state.stage[number];
        object.keep_below(horizon);
        let from = (object.x, object.y);
        let found = spiral(from.0, from.1).any(|place| {
            self.spent += 1;
            let object = &mut self.state.stage[number];
            (object.x, object.y) = place;
            Rect::PICTURE.contains(object.rect())
                && !object.is_above(horizon)
                && self.may_stand(number, drawn)
        });
        let object = &mut self.state.stage[number];
        object.stranded = !found;
        if !found {
            // The original would search for ever.
            (object.x, object.y) = from;
            self.warn(format_args!("there is no place where object {number} may stand"));
        }
    }

    /// Also gives the object its row's priority, and for ego sets the water and signal flags.
    pub(super) fn may_stand(&mut self, number: u8, drawn: Layer) -> bool {
        if self.state.stage.obstructs(number, &self.state.stage[number]) {
            return false;
        }
        let bands = self.state.stage.bands();
        let object = &mut self.state.stage[number];
        if !object.fixed_priority {
            object.priority = bands.priority_at(object.y);
        }
        let ground = Ground::under(object, &self.state.screen.scene, drawn, self.game);
        if number == EGO {
            self.state.memory[Flag::ON_WATER] = ground.is_water;
            self.state.memory[Flag::ON_SIGNAL] = ground.has_signal;
        }
        ground.bears
    }
}

impl ObjectTable {
    /// Whether another object is in the way of the one with this number, were it as `object` is.
    pub(super) fn obstructs(&self, number: u8, object: &Object) -> bool {
        let is_obstacle = |(index, other): (usize, &Object)| {
            other.is_shown()
                && !other.ignores_objects
                && index != usize::from(number)
                && object.collides_with(other)
        };
        !object.ignores_objects && self.objects.iter().enumerate().any(is_obstacle)
    }
}

/// What lies under an object's baseline.
pub(super) struct Ground {
    /// The object may stand on it.
    pub(super) bears: bool,
    pub(super) is_water: bool,
    pub(super) has_signal: bool,
}

impl Ground {
    pub(super) fn under(object: &Object, scene: &Scene, drawn: Layer, game: &Game) -> Self {
        if object.fixed_priority && object.priority == Priority::TOP {
            return Self { bears: true, is_water: false, has_signal: false };
        }
        let footing = scene.scenery.footing(object.x, object.y, object.width);
        // Sprites put their own priority over water.
        let is_water = footing.is_all_water() && {
            let count = scene
                .sprites
                .partition_point(|sprite| !sprite.updating || drawn == Layer::Updating);
            let value =
                |x| scene.value_at(&scene.sprites[..count], x as usize, object.y as usize, game);
            let span = object.rect().intersection(Rect::PICTURE);
            (span.left..span.right).all(|x| value(x) == Control::Water as u8)
        };
        let out_of_element = if is_water { object.needs_land } else { object.needs_water };
        let bears = !footing.is_barred(object.ignores_blocks) && !out_of_element;
        Self { bears, is_water, has_signal: footing.touches(Control::Signal) }
    }
}
