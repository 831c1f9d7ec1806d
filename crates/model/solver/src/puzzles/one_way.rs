//! Steps that cannot be taken back, and what each puts out of reach.

use daventry_analysis::{Analysis, ByteSet, Cell};
use daventry_engine::Machine;

use super::plans::Plans;
use super::{Gain, Puzzle, Puzzles};
use crate::chart::{Estimate, Id};
use crate::code::read;

/// For each room, all that its exits lead to in the end. Deaths and restarts are no exits.
pub(super) struct RoomGraph(Vec<ByteSet>);

impl RoomGraph {
    pub fn of(analysis: &Analysis) -> Self {
        let mut exits = vec![ByteSet::NONE; 256];
        for room in analysis.rooms().all() {
            exits[usize::from(room.number)] |= analysis.own_exits(room).map(|it| it.to).collect();
        }
        let dying = analysis.deaths().rooms;
        let beyond = |room| ByteSet::one(room).closure(|it| exits[usize::from(it)] - dying);
        Self((0..=u8::MAX).map(beyond).collect())
    }

    /// Whether a room leads on to another scene at most.
    pub fn is_last(&self, room: u8) -> bool {
        self.0[usize::from(room)].len() <= 2
    }

    /// The rooms that could be visited before going from one room to another, and cannot after.
    pub fn left_behind(&self, from: u8, to: u8) -> ByteSet {
        let [before, after] = [from, to].map(|room| self.0[usize::from(room)]);
        before - after
    }
}

/// Plays each step on paper, after those that it needs, and sees which others are then out of reach.
pub(super) fn mark(
    puzzles: &mut Puzzles,
    operators: &[Vec<Id>],
    Plans { analysis, chart, .. }: &Plans<'_>,
    rooms: &RoomGraph,
    start: &Machine,
) {
    let count = puzzles.steps.len();
    let earlier = Vec::from_iter((0..count).map(|step| puzzles.needed_for([step])));
    let fresh = Vec::from_iter(Cell::all().map(|cell| read(cell, start)));
    for (step, is_needed) in earlier.iter().enumerate() {
        if puzzles.steps[step].gains.contains(&Gain::Ending) {
            continue;
        }
        let mut before = fresh.clone();
        for other in (0..step).filter(|&other| is_needed[other]) {
            take(&puzzles.steps[other], analysis, &mut before);
        }
        let puzzle = &puzzles.steps[step];
        if let Some(room) = puzzle.rooms.only() {
            before[Cell::ROOM.index()] = room;
        }
        let mut after = before.clone();
        take(puzzle, analysis, &mut after);
        let [from, to] = [&before, &after].map(|memory| memory[Cell::ROOM.index()]);
        let behind = rooms.left_behind(from, to);
        let [before, after] =
            [before, after].map(|it| chart.estimate(&chart.state(|cell| it[cell.index()]), &[]));
        let is_closed = |other: &usize| {
            let is_open = |it: &Estimate| operators[*other].iter().any(|&id| it.reaches(id));
            let is_behind =
                puzzles.steps[*other].rooms.only().is_some_and(|it| behind.contains(it));
            let is_related = is_needed[*other] || earlier[*other][step];
            !is_related && is_open(&before) && (is_behind || !is_open(&after))
        };
        puzzles.steps[step].closes = (0..count).filter(is_closed).collect();
    }
}

/// Makes the writes of all the statements that run with a step's own.
fn take(puzzle: &Puzzle, analysis: &Analysis, memory: &mut [u8]) {
    let stages = puzzle.way.stages.iter().map(|stage| stage.site);
    let mut sites = Vec::new();
    for statement in stages.chain(puzzle.sites.iter().copied()).flat_map(|it| analysis.block(it)) {
        if sites.contains(&statement.site) {
            continue;
        }
        sites.push(statement.site);
        for effect in statement.effects() {
            let value = effect.result(|cell| memory[cell.index()]);
            if let Some((cell, value)) = effect.cell().zip(value).filter(|it| !it.0.is_reserved()) {
                memory[cell.index()] = value;
            }
        }
    }
    for gain in &puzzle.gains {
        if let Gain::Passage(room) = *gain {
            memory[Cell::ROOM.index()] = room;
        }
    }
}
