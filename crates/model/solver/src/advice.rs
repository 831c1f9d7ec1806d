//! What a solver can tell a player about the moment that it started from.

use std::sync::Arc;

use daventry_drive::Step;
use daventry_drive::survival::{can_live, is_left_in_peace};
use daventry_engine::Machine;

use crate::Solver;
use crate::shorten::Editor;

/// What is spent before a gain is trusted: one that play has gone on from to further points, one
/// that it has not, and one that gives something up or has shown no way back.
const ENOUGH: [u64; 3] = [50_000, 100_000, 500_000];
/// In cycles, for each way.
const FOR_SHORTENING: u64 = 80_000;
/// A way of more moves than this is looked for again, so many times and with so many cycles each.
const DIRECT: usize = 12;
const MOST_RETRIES: u32 = 3;
const FOR_RETRY: u64 = 15_000;

/// A way to the next points, or else to an item, that leaves the game ready for input.
#[derive(Debug, Clone)]
pub struct Way {
    pub steps: Vec<Step>,
    pub points: u8,
    /// It ends the game, and so leaves nothing to be played.
    pub wins: bool,
}

/// Whether there are points to be had in a room.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PointsLeft {
    /// Play has won some there.
    Yes,
    /// The code has some that nothing rules out.
    Perhaps,
    No,
}

impl Solver {
    /// Works for about so many cycles, and says whether more is unlikely to find a better next step.
    pub fn step_to_advice(&mut self, cycles: u64) -> bool {
        let (search, start) = (&self.search, &self.search.start.trail);
        let best = search.ranked_leads().first().copied();
        let is_enough = best.is_some_and(|lead| {
            let has_points = lead.trail.standing() > start.standing() || start.max_score == 0;
            let enough = match lead.is_risky() {
                false if has_points && lead.peak > lead.trail.standing() => ENOUGH[0],
                false if has_points => ENOUGH[1],
                _ => ENOUGH[2],
            };
            lead.wins || search.spent >= enough
        });
        if let Some(lead) = best.filter(|_| is_enough && search.spent >= self.retried.1) {
            let trail = &search.shortest_like(lead).trail;
            let is_direct =
                trail.legs().len() <= DIRECT && trail.repeated == 0 && !search.repeats(lead);
            if is_direct || self.retried.0 == MOST_RETRIES {
                return true;
            }
            self.retried = (self.retried.0 + 1, search.spent + FOR_RETRY);
            self.search.start_over();
        }
        self.step(cycles).is_finished
    }

    /// Best first. None ends where the player cannot live on, unless the game is won there.
    pub fn ways(&mut self, most: usize) -> Vec<Way> {
        let (mut ways, mut ends) = (Vec::new(), Vec::new());
        let mut routes = std::mem::take(&mut self.search.routes);
        let (search, start) = (&self.search, &self.search.start);
        for lead in search.ranked_leads() {
            if ways.len() == most {
                break;
            }
            let lead = search.shortest_like(lead);
            let end = (lead.trail.room, lead.trail.score);
            let is_fatal =
                || lead.root.as_ref().is_some_and(|it| !lead.wins && !can_live(&it.machine));
            if ends.contains(&end) || is_fatal() {
                continue;
            }
            // A shorter way has other timing, and may end with a monster at the player's heels.
            let is_safe_end = lead.root.as_ref().is_some_and(|it| is_left_in_peace(&it.machine));
            let lives = if is_safe_end { is_left_in_peace } else { can_live };
            let is_as_good = |machine: &Machine| {
                let root = lead.root.as_ref();
                root.is_none_or(|root| search.is_as_good(root, machine) && lives(machine))
            };
            let machine = start.machine.clone();
            let mut editor = Editor::new(&search.code, routes, machine, FOR_SHORTENING);
            let trail: Arc<_> = editor.shorten_to(&lead.trail, &is_as_good);
            routes = editor.routes;
            ends.push(end);
            let points = trail.score.saturating_sub(start.trail.score);
            ways.push(Way {
                steps: trail.all_steps().cloned().collect(),
                points,
                wins: lead.root.is_none(),
            });
        }
        self.search.routes = routes;
        ways
    }

    /// In the room that it started in.
    pub fn points_left(&self) -> PointsLeft {
        let room = self.search.start.room();
        if self.search.found.scoring_rooms.contains(room) {
            PointsLeft::Yes
        } else if self.search.may_score_in(room) {
            PointsLeft::Perhaps
        } else {
            PointsLeft::No
        }
    }

    /// Whether the code shows that no ending can be reached from a moment of this game.
    pub fn is_dead_end(&mut self, machine: &Machine) -> bool {
        self.search.is_dead_end(machine)
    }

    /// The quick half of that question, which takes no account of what is under way.
    pub fn may_win(&mut self, machine: &Machine) -> bool {
        self.search.may_win(machine, &[])
    }

    /// Whether the game was won already at its start. `is_over` says that no play is left.
    pub fn starts_won(&self, is_over: bool) -> bool {
        self.search.starts_won(is_over)
    }
}
