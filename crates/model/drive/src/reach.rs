//! Everywhere that ego could walk to.

use daventry_engine::Machine;
use daventry_formats::picture::{HEIGHT, WIDTH};
use daventry_formats::{Area, Direction, EGO};

use crate::route::{Ground, directions, index};
use crate::{Marks, Terrain};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Never,
    /// Only by crossing a signal line, where the game may step in.
    PastSignal,
    Freely,
}

/// For each of the picture's 160x168 pixels, row by row, whether ego's baseline can get to it from
/// where it stands, with other objects staying as they are.
pub fn walkable(machine: &Machine) -> Vec<Reach> {
    let mut trodden = vec![Reach::Never; WIDTH * HEIGHT];
    let Some(start) = machine.position(EGO) else { return trodden };
    let walk_rules = machine.walk_rules();
    let terrain = Terrain::survey(&walk_rules, start);
    let mut tread = |(x, y), direction, reach: Reach| {
        let baseline = x..x + i16::from(walk_rules.width(direction));
        baseline.filter_map(|x| index((x, y))).for_each(|at| trodden[at] = reach.max(trodden[at]));
    };
    tread(start, Direction::Still, Reach::Freely);
    for from in terrain.places(Area::PICTURE, Marks::NONE) {
        for direction in directions() {
            let Some(walk_step) = terrain.walk_step(from, direction) else { continue };
            let is_free = terrain.has(from, Marks::FREE) && !walk_step.on_signal;
            let (dx, dy) = direction.delta();
            for part in 1..=i16::from(terrain.step_size()) {
                let reach = if is_free { Reach::Freely } else { Reach::PastSignal };
                tread((from.0 + dx * part, from.1 + dy * part), direction, reach);
            }
        }
    }
    trodden
}
