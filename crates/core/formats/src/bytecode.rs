//! LOGIC bytecode as instructions.

use std::collections::BTreeMap;

use crate::DecodeError;
use crate::commands::{Action, Dialect, Test};
use crate::reader::Reader;
use crate::words::Group;

/// Opens and closes the conditions of an `if`.
pub const IF: u8 = 0xFF;
pub const GOTO: u8 = 0xFE;
/// Inverts the next test.
pub const NOT: u8 = 0xFD;
/// Opens and closes a list of alternatives.
pub const OR: u8 = 0xFC;

/// One test of an `if`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Condition<'a> {
    /// Where the test's opcode is.
    pub offset: usize,
    pub negated: bool,
    pub test: Test,
    /// For `said`, the groups without their count; see [`Self::groups`].
    pub operands: &'a [u8],
}

impl Condition<'_> {
    /// The word groups of a `said` test.
    pub fn groups(&self) -> impl Iterator<Item = Group> {
        self.operands.as_chunks().0.iter().map(|&pair| Group(u16::from_le_bytes(pair)))
    }
}

/// An `if` holds when all of its clauses do.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Clause<'a> {
    One(Condition<'a>),
    /// Between OR markers. There may be just one condition, or none.
    AnyOf(Vec<Condition<'a>>),
}

impl<'a> Clause<'a> {
    pub fn conditions(&self) -> &[Condition<'a>] {
        match self {
            Self::One(condition) => std::slice::from_ref(condition),
            Self::AnyOf(conditions) => conditions,
        }
    }
}

/// Jump targets are offsets in the code. They may equal its length, which ends the logic.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Operation<'a> {
    Action(Action, &'a [u8]),
    Goto(usize),
    If { clauses: Vec<Clause<'a>>, otherwise: usize },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Instruction<'a> {
    pub operation: Operation<'a>,
    /// The offset just past this instruction.
    pub end: usize,
}

impl<'a> Instruction<'a> {
    pub fn decode(code: &'a [u8], offset: usize, dialect: Dialect) -> Result<Self, DecodeError> {
        let mut reader = Reader::at(code, offset);
        let operation = match reader.byte()? {
            GOTO => Operation::Goto(read_target(&mut reader, code.len())?),
            IF => {
                let clauses = read_clauses(&mut reader, dialect)?;
                Operation::If { clauses, otherwise: read_target(&mut reader, code.len())? }
            }
            opcode => {
                let action = dialect.action(opcode).ok_or_else(|| {
                    DecodeError::new(offset, format!("unknown action {opcode:#04X}"))
                })?;
                Operation::Action(action, reader.bytes(dialect.operands(action).len())?)
            }
        };
        Ok(Self { operation, end: reader.offset })
    }

    /// The offsets at which execution can go on in the same logic.
    pub fn successors(&self) -> [Option<usize>; 2] {
        match self.operation {
            Operation::Action(Action::Return, _) => [None, None],
            Operation::Action(..) => [Some(self.end), None],
            Operation::Goto(target) => [None, Some(target)],
            Operation::If { otherwise, .. } => [Some(self.end), Some(otherwise)],
        }
    }

    /// The tests of an `if`, in order. Other instructions have none.
    pub fn conditions(&self) -> impl Iterator<Item = &Condition<'a>> {
        let clauses = match &self.operation {
            Operation::If { clauses, .. } => clauses.as_slice(),
            _ => &[],
        };
        clauses.iter().flat_map(Clause::conditions)
    }
}

/// Every instruction that execution can reach, by offset. Following the jumps, not the bytes,
/// passes over junk after a `return` and copes with a jump into the middle of an instruction.
pub fn reachable(
    code: &[u8],
    dialect: Dialect,
) -> BTreeMap<usize, Result<Instruction<'_>, DecodeError>> {
    // Building the map in one go is much quicker than adding to it.
    let (mut found, mut is_found) = (Vec::new(), vec![false; code.len()]);
    let mut pending = vec![0];
    // Instructions may overlap, so without a budget crafted code would take quadratic memory.
    let mut budget = 4 * code.len();
    while let Some(offset) = pending.pop() {
        if offset >= code.len() || std::mem::replace(&mut is_found[offset], true) {
            continue;
        }
        let decoded = match budget {
            0 => Err(DecodeError::new(offset, "too many overlapping instructions")),
            _ => Instruction::decode(code, offset, dialect),
        };
        let end = decoded.as_ref().map_or_else(|error| error.offset, |instruction| instruction.end);
        budget = budget.saturating_sub(end.saturating_sub(offset));
        for successor in decoded.as_ref().map_or([None; 2], Instruction::successors) {
            pending.extend(successor);
        }
        found.push((offset, decoded));
    }
    found.sort_unstable_by_key(|&(offset, _)| offset);
    BTreeMap::from_iter(found)
}

fn read_target(reader: &mut Reader<'_>, code_length: usize) -> Result<usize, DecodeError> {
    let offset = reader.offset;
    // The original adds in 16 bits, so in a long logic a jump can go forwards past 32,767.
    let target = (usize::from(reader.word()?) + reader.offset) & 0xFFFF;
    if target > code_length {
        return Err(DecodeError::new(offset, "a jump out of the logic"));
    }
    Ok(target)
}

fn read_clauses<'a>(
    reader: &mut Reader<'a>,
    dialect: Dialect,
) -> Result<Vec<Clause<'a>>, DecodeError> {
    let mut clauses = Vec::new();
    let mut alternatives: Option<Vec<Condition<'a>>> = None;
    let mut negated = false;
    loop {
        let offset = reader.offset;
        match reader.byte()? {
            IF if alternatives.is_some() => {
                return Err(DecodeError::new(offset, "an OR that is never closed"));
            }
            IF => return Ok(clauses),
            NOT => negated = !negated,
            OR => match alternatives.take() {
                Some(conditions) => clauses.push(Clause::AnyOf(conditions)),
                None => alternatives = Some(Vec::new()),
            },
            opcode => {
                let test = dialect.test(opcode).ok_or_else(|| {
                    DecodeError::new(offset, format!("unknown test {opcode:#04X}"))
                })?;
                let length = match test {
                    Test::Said => 2 * usize::from(reader.byte()?),
                    _ => test.operands().len(),
                };
                let negated = std::mem::take(&mut negated);
                let condition =
                    Condition { offset, negated, test, operands: reader.bytes(length)? };
                match &mut alternatives {
                    Some(conditions) => conditions.push(condition),
                    None => clauses.push(Clause::One(condition)),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn problem(code: &[u8]) -> String {
        Instruction::decode(code, 0, Dialect::default()).unwrap_err().to_string()
    }

    #[test]
    fn an_if_has_clauses_and_a_target() {
        let code = [IF, NOT, 7, 5, OR, 14, 1, 0x0F, 0x27, 13, OR, IF, 1, 0, 0, 0];
        let instruction = Instruction::decode(&code, 0, Dialect::default()).unwrap();
        assert_eq!(instruction.successors(), [Some(14), Some(15)]);
        let tests: Vec<_> =
            instruction.conditions().map(|each| (each.negated, each.test)).collect();
        assert_eq!(tests, [(true, Test::IsSet), (false, Test::Said), (false, Test::HaveKey)]);
        let said = instruction.conditions().nth(1).unwrap();
        assert_eq!(said.groups().collect::<Vec<_>>(), [Group::REST_OF_LINE]);
    }

    #[test]
    fn a_jump_into_an_instruction_is_followed() {
        let code = [IF, 13, IF, 1, 0, Action::Quit.opcode(), 0];
        assert_eq!(reachable(&code, Dialect::default()).into_keys().collect::<Vec<_>>(), [0, 5, 6]);
    }

    #[test]
    fn bad_code_is_named() {
        assert_eq!(problem(&[0xC8]), "unknown action 0xC8 at offset 0");
        assert_eq!(problem(&[IF, 0x20]), "unknown test 0x20 at offset 1");
        assert_eq!(problem(&[GOTO, 0xF0, 0xFF]), "a jump out of the logic at offset 1");
        assert_eq!(problem(&[3, 1]), "the data ends too soon at offset 1");
    }
}
