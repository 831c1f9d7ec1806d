//! A snapshot at which the player has a choice.

use std::sync::Arc;

use daventry_analysis::{ByteSet, Cell};
use daventry_drive::Terrain;
use daventry_engine::Machine;
use daventry_formats::inventory::CARRIED;
use rustc_hash::FxHashMap;

use super::Trail;
use super::map::PlaceId;
use super::stage::Task;
use crate::bits::Bits;
use crate::chart::Agenda;
use crate::code::{Code, Site, read, total};
use crate::play::Move;

/// What a trail has done so far.
#[derive(Clone, Default)]
pub(crate) struct Progress {
    /// By their indexes in the chart.
    pub goals: Bits,
    /// The facts that hold, and those that have held.
    pub state: Bits,
    pub facts: Bits,
    /// The statements that have changed a cell at the player's bidding.
    pub changes: Bits,
    /// The nearest that the player has brought each counter to a value that is wanted of it.
    pub nearest: FxHashMap<(Cell, u64), u8>,
    /// The most money that the player has had since the last points.
    pub wealth: u32,
}

#[derive(Clone)]
pub(crate) struct Node {
    pub machine: Machine,
    pub trail: Arc<Trail>,
    pub progress: Arc<Progress>,
    pub agenda: Arc<Agenda>,
    /// `None` unless the player steers ego.
    pub terrain: Option<Arc<Terrain>>,
    pub place: PlaceId,
    /// A hash of [`Self::entry`], of what bars ego's way and of the discrete cells that its room tests.
    pub circumstances: u64,
    /// Roughly where ego came into it, as a line that leaves the room may cut it in two.
    pub entry: Option<daventry_formats::Point>,
    /// The moves since this place was entered that may have opened a way out of it.
    pub openers: Vec<Move>,
    /// What has run lately, sorted.
    pub familiar: Arc<[Site]>,
    /// The answers given to the prompts just before this one.
    pub answers: Vec<u64>,
    /// A hash of what the player has changed here, which comes back as it was if that is undone.
    pub mode: u64,
    /// How many waits in a row ran out while the game was still busy.
    pub lulls: u8,
    /// The cycles since the root of its stage.
    pub depth: u32,
    /// The priority of the move that led here, which a scene that goes on keeps.
    pub momentum: u32,
    /// How bad the loss is of what could still be had at that root.
    pub loss: u32,
    /// The sum of the losses that were accepted on the way to it.
    pub lost: u32,
    /// The family of the last move that the player chose while in control.
    pub opener: u64,
    /// If the last move brought a counter nearer: itself unless that is enough, and the waits since.
    pub to_repeat: Option<(Option<u64>, u8)>,
    /// Nothing more will happen unless the player does something.
    pub is_at_rest: bool,
    /// Where the last walk was cut short.
    pub stopped_at: Option<daventry_formats::Point>,
    /// How many wanted things have come to hold for the first time since the root of its stage.
    pub novelty: u32,
    /// The move that led here ran a statement that its stage had not seen, and stayed in the room.
    pub is_fresh: bool,
    /// How many moves since the root of its stage have brought nothing new.
    pub staleness: u32,
    /// Since that root it has parted with an item or with money, and has got nothing for it.
    pub is_wasteful: bool,
    /// How many steps of progress its trail has made.
    pub level: u32,
    /// Progress was made in the scene that is still going on.
    pub has_progressed: bool,
    /// In a scene, the task that set it off, which is to blame if it ends badly.
    pub cause: Option<Arc<Task>>,
    /// The root of its stage. That of a root is the one before it.
    pub root: Option<Arc<Node>>,
}

impl Node {
    pub fn room(&self) -> u8 {
        self.trail.room
    }

    /// Nodes of one stage that agree in this differ only in where and when they are.
    pub fn class(&self) -> u64 {
        crate::bits::hash((
            self.machine.item_rooms(),
            self.progress.facts.len(),
            self.progress.changes.len(),
            self.novelty,
        ))
    }

    /// The same for nodes that differ only in counters, and in where things stand.
    pub fn likeness(&self, code: &Code) -> u64 {
        let values = code.survey.discrete.iter().map(|&cell| read(cell, &self.machine));
        let objects = self.machine.objects().skip(1).map(|it| (it.number, it.view));
        crate::bits::hash((
            self.place,
            self.entry,
            self.mode,
            self.novelty,
            self.to_repeat,
            Vec::from_iter(values),
            Vec::from_iter(objects),
        ))
    }

    pub fn carries_more_than(&self, other: &Self) -> bool {
        let mut rooms = self.machine.item_rooms().iter().zip(other.machine.item_rooms());
        rooms.any(|(&own, &other)| own == CARRIED && other != CARRIED)
    }

    /// A hash of its points and items.
    pub fn holdings(&self) -> u64 {
        crate::bits::hash((self.trail.standing(), self.machine.item_rooms()))
    }

    /// `None` unless the player steers it.
    pub fn ego_view(&self) -> Option<u8> {
        self.machine.objects().next().filter(|_| self.steers()).map(|ego| ego.view)
    }

    pub fn wealth(&self, code: &Code) -> u32 {
        total(&code.survey.funds, &self.machine)
    }

    /// Whether the game is in the state that its deaths lead to.
    pub fn is_dead(&self, code: &Code) -> bool {
        let deaths = code.analysis.deaths();
        let holds = |&(cell, values): &(Cell, ByteSet)| values.contains(read(cell, &self.machine));
        !self.steers() && (deaths.rooms.contains(self.room()) || deaths.states.iter().any(holds))
    }

    pub fn steers(&self) -> bool {
        self.terrain.is_some()
    }

    /// Itself, and the roots of the stages that led to it, the latest first.
    pub fn checkpoints(self: &Arc<Self>) -> impl Iterator<Item = &Arc<Self>> {
        std::iter::successors(Some(self), |node| node.root.as_ref())
    }
}

impl Drop for Node {
    /// A long chain of stages, or of moves in one scene, would overflow the stack.
    fn drop(&mut self) {
        let earlier = |node: &mut Self| {
            let cause = node.cause.take().and_then(Arc::into_inner).map(|task| task.node);
            [node.root.take(), cause].into_iter().flatten().filter_map(Arc::into_inner)
        };
        let mut pending = Vec::from_iter(earlier(self));
        while let Some(mut node) = pending.pop() {
            pending.extend(earlier(&mut node));
        }
    }
}
