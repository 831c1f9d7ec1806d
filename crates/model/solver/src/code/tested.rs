//! A machine's state as one number, as far as the tests of its room can tell.

use std::collections::BTreeMap;

use daventry_analysis::{ByteSet, Target};
use daventry_engine::Machine;
use daventry_formats::commands::Operand;
use daventry_formats::{Direction, Flag, Var};

use super::{Cell, Code, read};
use crate::bits::hash;

/// Each cell that a room tests. A counter has the values at which some test turns, sorted.
pub(super) type Tested = Vec<(Cell, Option<Vec<u8>>)>;

impl Code {
    /// Where two machines agree in this, the same moves most likely do the same things.
    pub(crate) fn tested_state(&self, machine: &Machine) -> u64 {
        let room = machine.var(Var::ROOM);
        let tested = self.tested[usize::from(room)].get_or_init(|| self.tested_in(room));
        let classes = Vec::from_iter(tested.iter().map(|(cell, turns)| {
            let value = read(*cell, machine);
            turns.as_ref().map_or(value, |it| it.partition_point(|&turn| turn <= value) as u8)
        }));
        let objects = Vec::from_iter(machine.objects().map(|it| match it.number {
            0 => (it.width, it.view, false),
            number => (number, it.view, it.direction == Direction::Still),
        }));
        let resumes = Vec::from_iter(machine.loaded_logics().map(|it| machine.scan_start(it)));
        let controls = [machine.player_steers(), machine.takes_commands()];
        hash((room, classes, objects, resumes, controls, machine.flag(Flag::ON_WATER)))
    }

    fn tested_in(&self, room: u8) -> Tested {
        let logics = self.analysis.rooms().get(room).map_or(ByteSet::ALL, |it| it.logics());
        let mut turns: BTreeMap<Cell, Vec<u8>> = BTreeMap::new();
        for op in (logics | ByteSet::one(0)).iter().flat_map(|logic| self.ops_of(logic)) {
            for check in op.conditions() {
                for target in check.reads() {
                    let Target::Cell(cell) = target else { continue };
                    let turns = turns.entry(cell).or_default();
                    if let [_, Operand::Number] = check.test.operands() {
                        turns.extend([check.operands[1], check.operands[1].saturating_add(1)]);
                    }
                }
            }
        }
        let is_read = |cell: &Cell| {
            !self.survey.readers[cell.index()].is_empty()
                || [Var::SCORE, Var::PREVIOUS_ROOM].iter().any(|var| *cell == Cell::Var(var.0))
        };
        let classes = |(cell, mut turns): (Cell, Vec<u8>)| {
            let is_exact = !matches!(cell, Cell::Var(_))
                || self.survey.discrete.contains(&cell)
                || self.survey.funds.contains(&cell);
            turns.sort_unstable();
            turns.dedup();
            (cell, (!is_exact).then_some(turns))
        };
        turns.into_iter().filter(|it| is_read(&it.0)).map(classes).collect()
    }
}
