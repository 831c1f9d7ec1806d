//! The search from one piece of progress to the next: best first, with priorities that only grow.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::sync::Arc;

use daventry_analysis::ByteSet;
use rustc_hash::FxHashMap;

use super::node::Node;
use crate::bits::Bits;
use crate::offers::Offer;

/// A task holds a snapshot, so this bounds the memory.
const MOST_TASKS: usize = 4000;

#[derive(Clone)]
pub(crate) enum Work {
    /// A move, with how soon the chart wants what it does, and how often it has failed from here.
    Offer { offer: Arc<Offer>, rank: u32, retries: u32 },
    /// A known way out of the node's place.
    Travel { way: usize, offer: Arc<Offer>, retries: u32 },
    /// The next step of a counter, or a wait for the game's answer to the last.
    Repeat(Arc<Offer>),
    /// The next of a series of random moves.
    Random(u32),
    /// Finding the moves from a node that is like so many before it.
    Expand(u32),
    /// Going on from the node, in spite of what was lost on the way to it.
    Commit,
}

#[derive(Clone)]
pub(crate) struct Task {
    pub priority: u32,
    /// Among equals, the latest goes first.
    serial: u64,
    pub node: Arc<Node>,
    pub work: Work,
}

#[derive(Clone)]
pub(super) struct Stage {
    pub root: Arc<Node>,
    open: BinaryHeap<Task>,
    serial: u64,
    /// How often each move has been made, by a hash of it and its circumstances.
    pub tries: FxHashMap<u64, u32>,
    /// Whether it is the first since points, an item or money were won.
    pub follows_gain: bool,
    /// Tells it from every other stage.
    pub number: u64,
    /// What had been spent when it began, or last looked for points that it has put off.
    pub reviewed: u64,
    /// The places that it has looked at.
    pub swept: Bits,
    /// The statements that its moves have run.
    pub ran: Bits,
    /// Of the budget, since anything new was found.
    pub spent: u64,
    pub moves: u32,
    pub deaths: u32,
    /// Whether any of its moves has left the player in control of ego.
    pub has_steered: bool,
    /// Where its moves have led with nothing lost.
    pub rooms: ByteSet,
}

impl Stage {
    pub fn new(root: Arc<Node>, number: u64) -> Self {
        Self {
            rooms: ByteSet::one(root.room()),
            root,
            open: BinaryHeap::new(),
            serial: 0,
            tries: FxHashMap::default(),
            ran: Bits::default(),
            follows_gain: true,
            swept: Bits::default(),
            number,
            reviewed: number,
            spent: 0,
            moves: 0,
            deaths: 0,
            has_steered: false,
        }
    }

    pub fn tries(&self, key: u64) -> u32 {
        self.tries.get(&key).copied().unwrap_or(0)
    }

    pub fn push(&mut self, priority: u32, node: Arc<Node>, work: Work) {
        self.serial += 1;
        self.open.push(Task { priority, serial: self.serial, node, work });
        if self.open.len() > MOST_TASKS {
            self.thin(MOST_TASKS / 2);
        }
    }

    pub fn take_over(&mut self, before: &Self) {
        let is_sound = |task: &&Task| task.node.steers() && task.node.level + 4 > self.root.level;
        self.open.extend(before.open.iter().filter(is_sound).cloned());
        (self.serial, self.rooms) = (before.serial, self.rooms | before.rooms);
    }

    pub fn pop(&mut self) -> Option<Task> {
        self.open.pop()
    }

    pub fn least_priority(&self) -> Option<u32> {
        self.open.peek().map(|task| task.priority)
    }

    /// Keeps the best tasks, and some of the losses that could be accepted.
    pub fn thin(&mut self, count: usize) {
        let (mut place, mut commits) = (0, 0);
        let best_first = std::mem::take(&mut self.open).into_sorted_vec().into_iter().rev();
        self.open.extend(best_first.filter(|task| {
            place += 1;
            commits += usize::from(matches!(task.work, Work::Commit));
            place <= count || (matches!(task.work, Work::Commit) && commits <= count / 8)
        }));
    }

    pub fn commits(&self) -> impl Iterator<Item = &Arc<Node>> {
        self.open.iter().filter(|task| matches!(task.work, Work::Commit)).map(|task| &task.node)
    }

    /// The least bad of the losses that could be accepted.
    pub fn take_commit(&mut self, will_do: impl Fn(&Arc<Node>) -> bool) -> Option<Task> {
        let commits = self.open.iter().filter(|task| matches!(task.work, Work::Commit));
        let best = commits.filter(|task| will_do(&task.node)).max()?;
        let task = Task { node: Arc::clone(&best.node), work: Work::Commit, ..*best };
        self.open.retain(|other| other.serial != task.serial);
        Some(task)
    }

    /// Whether nearly everything that is tried from here is fatal.
    pub fn is_doomed(&self) -> bool {
        self.deaths >= 12 && 3 * self.deaths >= 2 * self.moves
    }
}

impl Work {
    pub fn offer(&self) -> Option<&Arc<Offer>> {
        match self {
            Self::Offer { offer, .. } | Self::Travel { offer, .. } | Self::Repeat(offer) => {
                Some(offer)
            }
            Self::Random(_) | Self::Expand(_) | Self::Commit => None,
        }
    }
}

impl Task {
    pub fn with_priority(self, priority: u32) -> Self {
        Self { priority, ..self }
    }
}

impl Ord for Task {
    fn cmp(&self, other: &Self) -> Ordering {
        (other.priority, self.serial).cmp(&(self.priority, other.serial))
    }
}

impl PartialOrd for Task {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Task {
    fn eq(&self, other: &Self) -> bool {
        self.serial == other.serial
    }
}

impl Eq for Task {}
