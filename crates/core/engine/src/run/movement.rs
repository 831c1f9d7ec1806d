//! The pass at the end of a cycle that animates, moves and redraws the objects.

use arrayvec::ArrayVec;
use daventry_formats::Var;
use daventry_formats::picture::{HEIGHT, WIDTH};

use super::Run;
use super::drawing::Layer;
use crate::state::{EGO, Edge, Motion, Object};

impl Run<'_> {
    pub(super) fn update_objects(&mut self) {
        let mut active = ArrayVec::<u8, 256>::new();
        for (number, object) in self.state.stage.objects.iter().enumerate() {
            if object.is_active() {
                active.push(number as u8);
            }
        }
        if active.is_empty() {
            return;
        }
        // All change their cels before any moves, since sizes decide collisions.
        active.iter().for_each(|&number| self.animate_object(number));
        for var in [Var::EGO_EDGE, Var::EDGE_OBJECT, Var::OBJECT_EDGE] {
            self.state.memory[var] = 0;
        }
        active.iter().for_each(|&number| self.step(number));
        self.redraw_and_show(Layer::Updating);
        let ego = &mut self.state.stage[EGO];
        self.unsaved.ego_limits = (ego.needs_water, ego.needs_land);
        (ego.needs_water, ego.needs_land) = (false, false);
    }

    fn step(&mut self, number: u8) {
        let horizon = self.state.stage.horizon;
        let object = &mut self.state.stage[number];
        if object.step_countdown > 1 {
            object.step_countdown -= 1;
            return;
        }
        object.step_countdown = object.step_time;
        let from = (object.x, object.y);
        if !std::mem::take(&mut object.repositioned) {
            (object.x, object.y) = object.next_place();
        }
        let edge = keep_inside(object, horizon, self.game.profile.column_zero_is_edge);

        if !self.may_stand(number, Layer::Frozen) {
            let object = &mut self.state.stage[number];
            (object.x, object.y) = from;
            if !object.stranded {
                self.find_position_among(number, Layer::Frozen);
            }
        } else if let Some(edge) = edge {
            self.touch_edge(number, edge);
        }
    }

    fn touch_edge(&mut self, number: u8, edge: Edge) {
        let memory = &mut self.state.memory;
        if number == EGO {
            memory[Var::EGO_EDGE] = edge as u8;
        } else {
            (memory[Var::EDGE_OBJECT], memory[Var::OBJECT_EDGE]) = (number, edge as u8);
        }
        if self.state.stage[number].motion == Motion::MoveTo {
            self.steering().arrive(number);
        }
    }
}

/// Moves an object back inside the picture. In a corner, the top or the bottom is the edge reported.
pub(super) fn keep_inside(
    object: &mut Object,
    horizon: u8,
    column_zero_is_edge: bool,
) -> Option<Edge> {
    let (last_x, first_y) = (WIDTH as i16 - i16::from(object.width), i16::from(object.height) - 1);
    let mut edge = None;
    if object.x < i16::from(column_zero_is_edge) {
        (object.x, edge) = (0, Some(Edge::Left));
    } else if object.x > last_x {
        (object.x, edge) = (last_x, Some(Edge::Right));
    }
    if object.y < first_y {
        (object.y, edge) = (first_y, Some(Edge::Top));
    } else if object.y >= HEIGHT as i16 {
        (object.y, edge) = (HEIGHT as i16 - 1, Some(Edge::Bottom));
    } else if object.keep_below(horizon) {
        edge = Some(Edge::Top);
    }
    edge
}
