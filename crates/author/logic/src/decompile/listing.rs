//! Every instruction of a logic in order, reachable or not.

use daventry_formats::DecodeError;
use daventry_formats::bytecode::{Clause, Condition, IF, Instruction, NOT, OR, Operation};
use daventry_formats::commands::{Action, Dialect, Test};

use super::problem;

pub(super) struct Listing<'a> {
    code: &'a [u8],
    /// The targets of jumps are indexes into this list, or its length.
    pub operations: Vec<Operation<'a>>,
    /// For each operation: how many bytes into its target it jumps.
    pub skips: Vec<usize>,
}

impl<'a> Listing<'a> {
    pub fn decode(code: &'a [u8], dialect: Dialect) -> Result<Self, DecodeError> {
        let (mut offsets, mut operations) = (Vec::new(), Vec::new());
        let mut is_target = vec![false; code.len() + 1];
        is_target[code.len()] = true;
        let mut offset = 0;
        while offset < code.len() {
            let mut dialect = dialect;
            // Code written for the oldest interpreters shows itself by a `quit` whose operand
            // would be the start of something else.
            if code[offset] == Action::Quit.opcode() && is_target[offset + 1] {
                dialect.quit_has_operand = false;
            }
            let Instruction { mut operation, end } = Instruction::decode(code, offset, dialect)?;
            if let Operation::If { clauses, .. } = &operation {
                check_negations(code, offset, clauses)?;
            }
            if let Some(&mut target) = target_of(&mut operation) {
                is_target[target] = true;
            }
            offsets.push(offset);
            operations.push(operation);
            offset = end;
        }
        offsets.push(code.len());
        let mut skips = vec![0; operations.len()];
        for (operation, skip) in operations.iter_mut().zip(&mut skips) {
            if let Some(target) = target_of(operation) {
                let index = offsets.partition_point(|offset| offset <= target) - 1;
                (*target, *skip) = (index, *target - offsets[index]);
            }
        }
        Ok(Self { code, operations, skips })
    }

    /// How many NOTs stand before a test, given where the test before it ended.
    pub fn negations(&self, condition: &Condition<'_>, from: usize) -> usize {
        self.code[from..condition.offset].iter().rev().take_while(|&&byte| byte == NOT).count()
    }
}

/// The offset just past a test.
pub(super) fn end_of(condition: &Condition<'_>) -> usize {
    let count = usize::from(condition.test == Test::Said);
    condition.offset + 1 + count + condition.operands.len()
}

fn target_of<'o>(operation: &'o mut Operation<'_>) -> Option<&'o mut usize> {
    match operation {
        Operation::Action(..) => None,
        Operation::Goto(target) | Operation::If { otherwise: target, .. } => Some(target),
    }
}

/// Source can put a NOT only straight before a test.
fn check_negations(code: &[u8], start: usize, clauses: &[Clause<'_>]) -> Result<(), DecodeError> {
    let expect = |at: usize, marker: u8| match code[at] == marker {
        true => Ok(at + 1),
        false => Err(problem(at, "a NOT that stands before no test")),
    };
    let mut at = start + 1;
    for clause in clauses {
        at = match clause {
            Clause::One(condition) => end_of(condition),
            Clause::AnyOf(conditions) => {
                let inside = expect(at, OR)?;
                expect(conditions.last().map_or(inside, end_of), OR)?
            }
        };
    }
    expect(at, IF).map(drop)
}
