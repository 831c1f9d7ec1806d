//! Which place a click on the picture means.

use daventry_engine::{Machine, ObjectView, WalkRules};
use daventry_formats::{Area, Direction, EGO, Point};
use daventry_graphics::{Control, Priority};

use crate::goal::{Goal, plan, threshold};
use crate::route::{Leg, distance};
use crate::{Marks, Terrain, Walker};

/// A click this near to an edge of the picture asks to leave by it.
const EDGE_MARGIN: i16 = 3;
/// A click on the sky leaves by the horizon only if the way there is this near to its column.
const SKY_MARGIN: u16 = 24;
/// The foot of a thing is no further than this below a click on it.
const TALLEST_THING: i16 = 64;

pub(super) struct Click {
    /// For the left end of ego's baseline.
    pub place: Point,
    /// The edge that it asks to leave by.
    pub exit: Option<Direction>,
    /// How far along that edge a way out may be.
    pub margin: u16,
    half_width: i16,
}

impl Click {
    pub fn new(machine: &Machine, x: u8, y: u8) -> Self {
        let walk_rules = machine.walk_rules();
        let width = i16::from(walk_rules.width(Direction::Still));
        let (x, y) = Area::PICTURE.nearest((x.into(), y.into()));
        let Area { right, bottom, .. } = Area::PICTURE;
        let place = ((x - width / 2).min(right + 1 - width).max(0), y);
        let inside = Self { place, exit: None, margin: u16::MAX, half_width: width / 2 };
        let edges = [
            (Direction::Left, x < EDGE_MARGIN),
            (Direction::Right, x > right - EDGE_MARGIN),
            (Direction::Down, y > bottom - EDGE_MARGIN),
            (Direction::Up, y < EDGE_MARGIN),
        ];
        let mut asked = edges.into_iter().filter(|edge| edge.1).map(|edge| Some(edge.0));
        let has_way = |click: &Self| click.way_out(machine, &walk_rules).is_some();
        if let Some(exit) = asked.next() {
            // In a corner either edge will do.
            let other = asked.map(|exit| Self { exit, ..inside }).find(has_way);
            let first = Self { exit, ..inside };
            return other.filter(|_| !has_way(&first)).unwrap_or(first);
        }
        let sky = Self { exit: Some(Direction::Up), margin: SKY_MARGIN, ..inside };
        if y <= walk_rules.horizon().into() && has_way(&sky) {
            return sky;
        }
        let place = (place.0, foot_of(machine, (x, y)).unwrap_or(y));
        Self { place: ground_below(machine, &walk_rules, place).unwrap_or(place), ..inside }
    }

    pub fn distance(&self, place: Point) -> u16 {
        distance(self.place, place)
    }

    pub fn middle_of(&self, (x, y): Point) -> Point {
        (x + self.half_width, y)
    }

    fn way_out(&self, machine: &Machine, walk_rules: &WalkRules<'_>) -> Option<Vec<Leg>> {
        let goal = Goal { place: self.place, exit: Some(self.exit?) };
        let route = plan(walk_rules, machine.position(EGO)?, goal);
        let leaves = route.first().is_some_and(|last| self.is_way_out(last));
        leaves.then_some(route)
    }

    pub fn is_way_out(&self, leg: &Leg) -> bool {
        leg.walk_step.touches_edge
            && Some(leg.direction) == self.exit
            && leg.from.0.abs_diff(self.place.0) <= self.margin
    }

    /// The shortest way that the control lines allow.
    pub fn walker(&self, machine: &Machine) -> Walker {
        let walk_rules = machine.walk_rules();
        if let Some(route) = self.way_out(machine, &walk_rules) {
            return Walker::along(
                machine,
                Goal { place: self.place, exit: self.exit },
                None,
                route,
            );
        }
        let goal = Goal { place: self.place, exit: None };
        let Some(start) = machine.position(EGO) else {
            return Walker::along(machine, goal, None, Vec::new());
        };
        let route = plan(&walk_rules, start, goal);
        let crosses = route.iter().any(|leg| leg.walk_step.on_signal);
        match crosses.then(|| threshold(&walk_rules, start, goal)).flatten() {
            Some(via) => Walker::along(machine, goal, Some(via), plan(&walk_rules, start, via)),
            None => Walker::along(machine, goal, None, route),
        }
    }
}

/// For a click on an object, or on scenery that would hide ego there: the row in front of it.
fn foot_of(machine: &Machine, (x, y): Point) -> Option<i16> {
    let bands = machine.bands();
    let ego = machine.objects().find(|object| object.number == EGO)?;
    // On stairs and ledges the game sets ego's priority itself, and rows say nothing of depth.
    if ego.priority != bands.priority_at(ego.y) {
        return None;
    }
    let is_hit = |it: &ObjectView| {
        it.number != EGO
            && (it.x..it.x + i16::from(it.width)).contains(&x)
            && (it.y + 1 - i16::from(it.height)..=it.y).contains(&y)
    };
    let scenery = machine.scenery();
    let depth = scenery.depth_at(x as usize, y as usize);
    let foot = match machine.objects().filter(is_hit).map(|object| object.y).max() {
        Some(baseline) => baseline + 2,
        None if bands.priority_at(y) < depth && depth < Priority::TOP => {
            let is_part = |&row: &i16| {
                scenery.baseline(x, row, 1).iter().any(|&it| it == depth.0 || Control::is_line(it))
            };
            let band = bands.top_of(depth)..bands.top_of(Priority(depth.0 + 1));
            band.clone().find(|row| !is_part(row)).unwrap_or(band.end)
        }
        None => return None,
    };
    (foot - y <= TALLEST_THING).then_some(foot.min(Area::PICTURE.bottom - 1))
}

/// For a place in a wall, such as a door: the floor under it, unless other floor is much nearer.
fn ground_below(machine: &Machine, walk_rules: &WalkRules<'_>, (x, y): Point) -> Option<Point> {
    let terrain = Terrain::survey(walk_rules, machine.position(EGO)?);
    let drop = (0..=TALLEST_THING).find(|drop| terrain.has((x, y + drop), Marks::NONE))?;
    // Pixels are twice as wide as they are high.
    let beside = Area { left: x - drop / 6, right: x + drop / 6, ..Area::around((x, y), drop / 3) };
    (drop > 0 && terrain.places(beside, Marks::NONE).next().is_none()).then_some((x, y + drop))
}
