//! Going on after progress, going back when a stage leads nowhere, and where to start again.

use std::sync::Arc;

use super::Search;
use super::loss::LOST_ENDING;
use super::node::Node;
use super::priority::FATAL;
use super::stage::Stage;
use crate::chart::{GoalKind, Id};
use crate::code::Site;
use crate::offers::Offer;

/// How many stages before the open one keep their tasks, and how many each keeps.
const KEPT_STAGES: usize = 4;
const KEPT_TASKS: usize = 150;
/// A stage that runs dry within this many moves was a trap, and no place to be stuck in.
const FEWEST_MOVES: u32 = 25;
/// A stage that dies this often in its one room may have begun at the wrong moment.
const FEWEST_DEATHS: u32 = 3;
/// A trail with less money than this may not get far.
const PURSE: u32 = 100;
const MOST_SETBACKS: u32 = 12;
/// In cycles, for an episode that is only to try one thing.
const SHORT_PATIENCE: u64 = 700;
const PRACTICE_PATIENCE: u64 = 10_000;

/// How one episode differs from the others.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Policy {
    pub salt: u64,
    /// How much chance adds to ranks.
    pub noise: u32,
    /// How long a stage may go without finding anything, in quarters of the usual.
    pub patience: u64,
    /// Whether it ends with its first stage that finds nothing.
    pub is_short: bool,
    /// Whether it began by going on with the frontier.
    pub is_resumed: bool,
    /// Whether progress that wins nothing waits until the rest of its stage has been looked through.
    pub is_frugal: bool,
    /// Whether it takes a one-way step early, where there is more to be had behind it.
    pub is_bold: bool,
    /// Whether it began as practice, and the room and the move of that until it has got further.
    pub is_practice: bool,
    pub practised: Option<(u8, u64)>,
    /// A statement to run, in place of all other goals.
    pub target: Option<(Id, Site)>,
    /// Whether that gives points, and is to be gone on from.
    pub is_pursuit: bool,
}

impl Search {
    /// Much of what the chart wants is not needed, and costs time or money that is.
    pub(super) fn puts_off(&self, node: &Node) -> bool {
        self.policy.is_frugal
            && self.stage.follows_gain
            && self.stage.root.steers()
            && !self.has_gained(node)
    }

    pub(super) fn has_gained(&self, node: &Node) -> bool {
        let root = &self.stage.root;
        node.trail.standing() > root.trail.standing()
            || node.carries_more_than(root) && !root.carries_more_than(node)
            || node.wealth(&self.code) > root.wealth(&self.code)
    }

    /// Begins a stage.
    pub(super) fn commit(&mut self, node: Arc<Node>, offers: Option<Vec<Offer>>) {
        let mut root = Arc::unwrap_or_clone(node);
        let loss = std::mem::take(&mut root.loss);
        root.lost += loss;
        if offers.is_none() {
            root.agenda = self.agenda(self.chart().state_of(&root.machine), &root.progress);
        }
        (root.depth, root.novelty, root.has_progressed, root.cause) = (0, 0, false, None);
        (root.staleness, root.is_wasteful) = (0, false);
        let root = Arc::new(root);
        self.note_lead(&root);
        if root.trail.peak > self.stage.root.trail.peak {
            (self.last_gain, self.last_prize) = (self.total.cycles, self.spent);
        }
        if loss > 0 {
            self.accepted_losses.push(Arc::clone(&root));
            self.doubt_lost_goals(&root);
            if root.trail.standing() < self.stage.root.trail.standing() {
                self.knowledge.record_mut(root.opener).regret += 300;
            }
        }
        if loss > 0 || self.policy.is_resumed && offers.is_some() {
            self.keep_as_frontier();
        }
        let follows_gain = self.has_gained(&root)
            || root.level <= self.stage.root.level
            || self.stage.follows_gain && !self.stage.root.steers();
        let mut before =
            std::mem::replace(&mut self.stage, Stage::new(Arc::clone(&root), self.spent));
        self.stage.follows_gain = follows_gain;
        before.thin(KEPT_TASKS);
        // Progress that wins nothing may be none, so what was in hand stays so.
        if offers.is_some()
            && root.trail.standing() == before.root.trail.standing()
            && !root.carries_more_than(&before.root)
        {
            self.stage.take_over(&before);
        }
        self.earlier.push(before);
        self.earlier.drain(..self.earlier.len().saturating_sub(KEPT_STAGES));
        if self.tip.as_ref().is_none_or(|tip| self.promise(&root) >= self.promise(tip)) {
            self.tip = Some(Arc::clone(&root));
        }
        let offers = offers.unwrap_or_else(|| self.offers(&root));
        self.expand(&root, offers);
    }

    pub(super) fn keep_as_frontier(&mut self) {
        let stage = &self.stage;
        let is_open = stage.moves >= FEWEST_MOVES
            && !stage.is_doomed()
            && stage.least_priority().is_some_and(|it| it <= super::HOPELESS);
        let promise = self.prospects(&stage.root);
        if is_open
            && !self.policy.is_short
            && self.policy.practised.is_none()
            && self.frontier.as_ref().is_none_or(|it| promise >= self.prospects(&it.root))
        {
            self.frontier = Some(stage.clone());
        }
    }

    /// The chart cannot see every trap, so each episode that ends in one state lowers its promise.
    pub(super) fn prospects(&self, node: &Node) -> i32 {
        let stalls = self.knowledge.stalls.get(&node.holdings()).copied().unwrap_or(0);
        let known = 3 * self.known_points(node);
        self.promise(node) + known - stalls * i32::from(node.trail.max_score).max(20) / 4
    }

    /// Twice the points in hand, and those still to be had.
    pub(super) fn promise(&self, node: &Node) -> i32 {
        let goals = self.chart().goals.iter().enumerate();
        let open = goals.filter(|(index, goal)| {
            node.agenda.reachable.has(goal.id as usize) && !node.progress.goals.has(*index)
        });
        let (mut points, mut can_end) = (0, false);
        for (_, goal) in open {
            match goal.kind {
                GoalKind::Points(amount) => points += i32::from(amount),
                GoalKind::Ending(_) => can_end = true,
                _ => {}
            }
        }
        let max_score = i32::from(node.trail.max_score).max(20);
        let ahead = points.min(max_score - node.trail.standing()).max(0);
        8 * node.trail.standing()
            + 4 * ahead
            + i32::from(can_end) * max_score
            + node.wealth(&self.code).min(PURSE) as i32 * max_score / 400
            + node.trail.rooms.len() as i32
            + node.progress.facts.len() as i32 / 4
    }

    /// Few games cannot be won without losing points, so few episodes try that.
    pub(super) fn takes_any_loss(&self) -> bool {
        self.episodes % 6 == 5
    }

    /// The open stage has run dry, or has used up its patience.
    pub(super) fn give_up_stage(&mut self, is_dry: bool) {
        let is_cornered = self.stage.rooms.len() == 1
            && self.stage.deaths >= FEWEST_DEATHS
            && self.stage.root.root.is_some()
            && self.setbacks < MOST_SETBACKS / 3;
        let is_trap = self.stage.is_doomed()
            || (is_dry && self.stage.moves < FEWEST_MOVES)
            || !self.stage.has_steered;
        if is_trap && self.has_passed_ending(&self.stage.root) {
            return self.note_win(&Arc::clone(&self.stage.root.trail));
        }
        if self.policy.practised.is_some() {
            return self.begin_episode();
        }
        if self.take_one_way_step() {
            return;
        }
        if !self.policy.is_short
            && let Some(task) = self.stage.take_commit(|_| true)
            && (task.node.loss < LOST_ENDING || (self.takes_any_loss() && !is_trap))
        {
            return self.commit(task.node, None);
        }
        if !is_trap && !is_cornered {
            return self.give_up_episode();
        }
        if !is_trap {
            self.keep_as_frontier();
        }
        if self.policy.is_short || self.setbacks >= MOST_SETBACKS {
            return self.begin_episode();
        }
        // One trap is a death. Several in a row mean that the mistake was made earlier.
        self.setbacks += 1;
        let mut root = Arc::clone(&self.stage.root);
        for _ in 0..1 + self.setbacks / 3 {
            self.knowledge.record_mut(root.opener).regret += 40;
            if self.tip.as_ref().is_some_and(|tip| Arc::ptr_eq(tip, &root)) {
                self.tip.clone_from(&root.root);
            }
            let Some(before) = root.root.clone() else { return self.begin_episode() };
            root = before;
        }
        match self.earlier.iter().rposition(|stage| Arc::ptr_eq(&stage.root, &root)) {
            Some(at) => {
                self.earlier.truncate(at + 1);
                self.stage = self.earlier.remove(at);
                (self.stage.spent, self.stage.moves, self.stage.deaths) = (0, 0, 0);
                let offers = self.offers(&root);
                self.expand(&root, offers);
            }
            None => self.reopen(&root),
        }
    }

    /// A large map always has something else to try, so points that cost something would wait for ever.
    pub(super) fn take_dear_points(&mut self) {
        self.stage.reviewed = self.spent;
        let standing = self.stage.root.trail.standing();
        let is_gain = |node: &Arc<Node>| node.loss < FATAL && node.trail.standing() > standing;
        if !self.policy.is_short
            && self.policy.practised.is_none()
            && let Some(task) = self.stage.take_commit(is_gain)
        {
            let node = self.shortcut(&task.node).map_or(task.node, Arc::new);
            self.commit(node, None);
        }
    }

    /// Takes a step that was put off, if there is more to be had behind it.
    pub(super) fn take_one_way_step(&mut self) -> bool {
        let mut stage = std::mem::replace(&mut self.stage, Stage::new(Arc::clone(&self.start), 0));
        let is_due =
            |node: &Node| node.loss < LOST_ENDING && self.has_more_behind(node, &stage.swept);
        let due = Vec::from_iter(stage.commits().filter(|it| is_due(it)).map(Arc::as_ptr));
        let task = stage.take_commit(|node| due.contains(&Arc::as_ptr(node)));
        self.stage = stage;
        let Some(task) = task.filter(|_| !self.policy.is_short) else { return false };
        (self.last_gain, self.last_prize) = (self.total.cycles, self.spent);
        self.commit(task.node, None);
        true
    }

    pub(super) fn give_up_episode(&mut self) {
        let before = if self.policy.is_short || self.policy.practised.is_some() {
            None
        } else {
            self.note_region()
        };
        self.begin_episode_from(before);
    }

    /// If the open stage is newly found to be cut off from an earlier one, gives the root of that.
    fn note_region(&mut self) -> Option<Arc<Node>> {
        let (rooms, regions) = (self.stage.rooms, &mut self.knowledge.map.regions);
        // What a stage has got back to was not behind a one-way step after all.
        let own = self.stage.root.room();
        regions.retain(|it| !it.contains(own) || (rooms - *it).len() <= it.len() / 2);
        let is_known = regions.iter().any(|it| it.contains(own));
        let before = self
            .stage
            .root
            .checkpoints()
            .find(|it| it.steers() && !rooms.contains(it.room()))
            .or(Some(&self.start));
        let before = before.filter(|it| {
            !is_known
                && !rooms.contains(it.room())
                && 2 * rooms.len() <= self.knowledge.map.rooms.len()
        })?;
        regions.push(rooms);
        Some(Arc::clone(before))
    }

    pub(super) fn reopen(&mut self, root: &Arc<Node>) {
        let tip = self.tip.clone();
        self.commit(Arc::new(Self::without_loss(root)), None);
        self.earlier.clear();
        self.tip = tip.or(self.tip.take());
    }

    pub(super) fn without_loss(node: &Node) -> Node {
        let mut node = node.clone();
        (node.loss, node.momentum) = (0, 0);
        node
    }

    pub(super) fn patience(&self) -> u64 {
        match self.policy.patience {
            _ if self.policy.practised.is_some() => PRACTICE_PATIENCE,
            0 => SHORT_PATIENCE,
            quarters => quarters * (2000 + 50 * self.knowledge.map.places.len().min(160) as u64),
        }
    }
}
