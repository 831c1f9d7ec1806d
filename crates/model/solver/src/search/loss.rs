//! What a move has put out of reach.

use super::Search;
use super::node::Node;
use super::priority::SECOND_EXIT;
use crate::chart::{GoalKind, Id};
use daventry_analysis::ByteSet;

/// What any loss adds to a priority, and what each lost point adds to that.
const LOSS: u32 = 50;
const LOSS_PER_POINT: u32 = 10;
/// Lost points are counted in parts of this size, as some are doubtful.
const WHOLE: u32 = 16;
/// The rank of a job that is not left behind lightly.
const WORTH_STAYING: u16 = 80;
const MOST_DOUBTS: u32 = 3;
pub(super) const LOST_ENDING: u32 = 1200;

impl Search {
    /// How bad it is that what could be had at the root of the stage no longer can.
    pub(super) fn loss(&self, node: &Node) -> u32 {
        let root = &self.stage.root;
        let gain = node.trail.standing() - root.trail.standing();
        let (mut points, mut endings) = (2 * WHOLE * (-gain).max(0) as u32, [false; 2]);
        for (index, goal) in self.chart().goals.iter().enumerate() {
            let [could, can] =
                [&root.agenda, &node.agenda].map(|it| it.reachable.has(goal.id as usize));
            let is_done = node.progress.goals.has(index);
            if let GoalKind::Ending(_) = goal.kind {
                endings = [
                    endings[0] | could,
                    endings[1] | can | (is_done && !root.progress.goals.has(index)),
                ];
            }
            if can || !could || is_done {
                continue;
            }
            // What has been had before is known to be within reach.
            let is_attained = self.knowledge.attained.has(index);
            let doubts = self.knowledge.doubts.get(&index).copied().unwrap_or(0);
            let weight = if is_attained { 3 * WHOLE } else { WHOLE / (1 + doubts * doubts) };
            points += weight
                * match goal.kind {
                    // Two statements often give the same points, for two ways of doing one thing.
                    GoalKind::Points(amount) if i32::from(amount) > gain => {
                        u32::from(amount) - gain.max(0) as u32
                    }
                    GoalKind::Item(_) if gain <= 0 => 1,
                    GoalKind::Room(room)
                        if !is_attained && gain <= 0 && !self.found.rooms.contains_key(&room) =>
                    {
                        1
                    }
                    _ => 0,
                };
        }
        // A win comes before any score.
        if !node.steers() && !node.is_dead(&self.code) && self.has_reached_ending(node) {
            return 0;
        }
        let is_ruin = -gain > 5 && 2 * node.trail.standing() < root.trail.standing();
        let has_died =
            node.is_dead(&self.code) && !root.is_dead(&self.code) && !self.has_passed_ending(node);
        let ending = if endings == [true, false] || is_ruin || has_died { LOST_ENDING } else { 0 };
        let (some, more) = (points.min(WHOLE), points.min(20 * WHOLE));
        ending
            + self.stranding(node)
            + ((LOSS * some + LOSS_PER_POINT * more + 2 * points) / WHOLE).min(600)
    }

    fn has_reached_ending(&self, node: &Node) -> bool {
        let legs = std::iter::successors(Some(&*node.trail), |it| it.before.as_deref());
        let mut scene = legs.take_while(|leg| leg.signature.is_none());
        scene.any(|leg| leg.finale.is_some()) && self.has_passed_ending(node)
    }

    /// The chart may not know what an item is for, and it knows nothing of amounts. Points
    /// that are won a second time only make a walkthrough longer.
    pub(super) fn is_wasteful(&self, node: &Node) -> bool {
        let root = &self.stage.root;
        node.trail.standing() <= root.trail.standing()
            && (root.carries_more_than(node)
                || node.wealth(&self.code) < root.wealth(&self.code)
                || node.trail.repeated > root.trail.repeated)
            && !node.carries_more_than(root)
    }

    /// The chart knows nothing of walls, so a way with no way back shows only on the map.
    fn stranding(&self, node: &Node) -> u32 {
        let (map, root) = (&self.knowledge.map, &self.stage.root);
        if !node.steers() || !root.steers() || node.place == root.place {
            return 0;
        }
        let is_known = |&place: &usize| {
            map.places[place].is_explored
                && map.places[place]
                    .untried
                    .iter()
                    .all(|it| it.1 > SECOND_EXIT || self.knowledge.record(it.0).tries > 0)
        };
        let rooms_of = |places: Vec<usize>| places.iter().map(|&it| map.places[it].room).collect();
        let closed = || {
            map.closure(node.place, Some(root.place))
                .filter(|it| it.iter().all(is_known))
                .map(rooms_of)
        };
        let mut regions = map.regions.iter().copied();
        let region = regions
            .find(|&it| it.contains(node.room()) && !it.contains(root.room()) && !map.is_open(it));
        let Some(rooms): Option<ByteSet> = region.or_else(closed) else { return 0 };
        let behind = map.closure(root.place, None).map_or(ByteSet::NONE, rooms_of);
        let is_left = |&&job: &&Id| {
            let operator = self.chart().operator(job).filter(|it| {
                it.exit.is_none_or(|to| !map.rooms.contains(to)) && !it.rooms.meets(rooms)
            });
            let difficulty = self.knowledge.difficulty.get(job as usize).copied().unwrap_or(0);
            operator.is_some_and(|it| it.rooms.meets(behind))
                && root.agenda.rank(job) + difficulty < WORTH_STAYING
        };
        let places = map.closure(root.place, None).into_iter().flatten().map(|it| &map.places[it]);
        let recipes = places.filter(|it| !rooms.contains(it.room)).flat_map(|it| &it.recipes);
        let recipes = recipes.filter(|it| self.is_due(it, node)).count();
        match (root.agenda.jobs.iter().filter(is_left).count() + recipes) as u32 {
            0 => 0,
            count => LOSS + LOSS_PER_POINT * count.min(15),
        }
    }

    /// What was given up after all else had been tried may never have been within reach.
    pub(super) fn doubt_lost_goals(&mut self, node: &Node) {
        for (index, goal) in self.builder.chart.goals.iter().enumerate() {
            let [could, can] = [&self.stage.root.agenda, &node.agenda]
                .map(|it| it.reachable.has(goal.id as usize));
            if could && !can && !node.progress.goals.has(index) {
                let doubts = self.knowledge.doubts.entry(index).or_default();
                *doubts = (*doubts + 1).min(MOST_DOUBTS);
            }
        }
    }
}
