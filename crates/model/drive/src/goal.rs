//! The way that a `walk` takes to a place, or as near to it as ego can get.

use daventry_engine::{WalkRules, WalkStep};
use daventry_formats::{Area, Direction, Point};

use crate::route::{Leg, Search};

/// More than any dry way round, since water and signal lines are where these games kill.
const HAZARD_COST: u32 = 100_000;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Goal {
    pub(crate) place: Point,
    /// For a goal on an edge of the picture, the way out there.
    pub(crate) exit: Option<Direction>,
}

impl Goal {
    pub(crate) fn new(place: Point, horizon: u8) -> Self {
        let exit = match place {
            (0, _) => Some(Direction::Left),
            (x, _) if x >= Area::PICTURE.right => Some(Direction::Right),
            (_, y) if y >= Area::PICTURE.bottom => Some(Direction::Down),
            (_, y) => (y <= horizon.into()).then_some(Direction::Up),
        };
        Self { place, exit }
    }

    fn squared_distance(self, (x, y): Point) -> u32 {
        u32::from(x.abs_diff(self.place.0)).pow(2) + u32::from(y.abs_diff(self.place.1)).pow(2)
    }

    pub(crate) fn way_out(self, walk_rules: &WalkRules<'_>, from: Point) -> Option<Leg> {
        let direction = self.exit?;
        let walk_step =
            walk_rules.walk_step(from, direction).filter(|walk_step| walk_step.touches_edge)?;
        Some(Leg { from, direction, walk_step })
    }
}

/// The legs to the goal, or else to the nearest place to it, last first. Edges are touched only to
/// leave by the goal's exit.
pub(crate) fn plan(walk_rules: &WalkRules<'_>, start: Point, goal: Goal) -> Vec<Leg> {
    search(walk_rules, start, goal, false)
}

/// Where the goal lies just beyond a signal line, the place on that line which is nearest to it.
/// That is the door that was meant, while the shortest crossing may be the edge of a cliff.
pub(crate) fn threshold(walk_rules: &WalkRules<'_>, start: Point, goal: Goal) -> Option<Goal> {
    let last = *search(walk_rules, start, goal, true).first()?;
    last.walk_step.on_signal.then_some(Goal { place: last.walk_step.to, exit: None })
}

fn search(
    walk_rules: &WalkRules<'_>,
    start: Point,
    goal: Goal,
    stops_at_signals: bool,
) -> Vec<Leg> {
    let toll = |walk_step: WalkStep| {
        Some(if walk_step.on_water || walk_step.on_signal { HAZARD_COST } else { 0 })
    };
    let is_level = |leg: Leg| match leg.direction {
        Direction::Left | Direction::Right => leg.from.1 == goal.place.1,
        _ => leg.from.0 == goal.place.0,
    };
    let mut search = Search::new(walk_rules, start, Area::around(goal.place, 0));
    let (mut end, mut least_shortfall) = (start, (true, u32::MAX));
    while let Some(reached @ (place, _)) = search.next() {
        let exit = goal.way_out(walk_rules, place);
        let shortfall = (goal.exit.is_some() && exit.is_none(), goal.squared_distance(place));
        if shortfall == (false, 0) || exit.is_some_and(is_level) {
            end = place;
            break;
        }
        // Of two places as good, the first is the cheaper.
        if shortfall < least_shortfall {
            (end, least_shortfall) = (place, shortfall);
        }
        if !(stops_at_signals && search.arrival(place).is_some_and(|leg| leg.walk_step.on_signal)) {
            search.expand(reached, toll);
        }
    }
    goal.way_out(walk_rules, end).into_iter().chain(search.legs_to(end)).collect()
}
