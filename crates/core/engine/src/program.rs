//! A logic decoded once into steps, with each `if` flattened to one branch for each test.

use std::hint::{cold_path, select_unpredictable};

use daventry_formats::bytecode::{self, Clause, Condition, Instruction, Operation};
use daventry_formats::commands::{Action, Dialect, Operands, Test, padded};
use daventry_formats::words::Group;
use daventry_formats::{DecodeError, Flag, Var};
use daventry_loader::fingerprint;

use crate::state::Memory;

#[derive(Debug, Clone, Copy)]
pub(crate) enum Op {
    Act(Action, Operands),
    Test(Test, Operands),
    /// Indexes [`Program::phrases`].
    Said(u16),
    Jump,
    /// Indexes [`Program::errors`].
    Undecodable(u16),
}

/// Holds if a variable, or a flag as 0 or 1, is `least` or up to `span` more.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Comparison {
    is_flag: bool,
    number: u8,
    least: u8,
    span: u8,
}

impl Comparison {
    fn of(op: Op) -> Option<Self> {
        let Op::Test(test, [number, value, ..]) = op else { return None };
        let (least, most) = match test {
            Test::IsSet => (1, 1),
            Test::EqualN => (value, value),
            Test::LessN => (0, value.checked_sub(1)?),
            Test::GreaterN => (value.checked_add(1)?, u8::MAX),
            _ => return None,
        };
        Some(Self { is_flag: test == Test::IsSet, number, least, span: most - least })
    }

    #[inline(always)]
    pub(crate) fn holds(&self, memory: &Memory) -> bool {
        let (flag, var) = (memory[Flag(self.number)], memory[Var(self.number)]);
        select_unpredictable(self.is_flag, flag.into(), var).wrapping_sub(self.least) <= self.span
    }
}

/// Where a step can lead, which decides how little needs checking as it runs.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Course {
    /// Only to later steps, so it closes no loop.
    Forward,
    /// The same, for a test of a flag or of a variable against a number, as most steps are.
    Comparison(Comparison),
    /// It tests the typed line or a controller. In a cycle with neither, so many `steps` from this
    /// one on do nothing but lead `to` another.
    Input {
        to: u32,
        steps: u16,
    },
    Backward,
}

/// The size is a power of two, which makes the next step quicker to find.
#[derive(Debug, Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Step {
    pub(crate) op: Op,
    /// Where it is in the bytecode.
    pub(crate) offset: u16,
    /// The step after it; for a test, when it holds.
    pub(crate) next: u32,
    /// The step after a test that fails.
    pub(crate) otherwise: u32,
    pub(crate) course: Course,
}

impl Step {
    /// That of a test.
    #[inline(always)]
    pub(crate) fn successor(&self, holds: bool) -> u32 {
        if holds {
            // A branch lets the processor run ahead, where a choice of values would not.
            cold_path();
            self.next
        } else {
            self.otherwise
        }
    }
}

pub(crate) struct Program {
    pub(crate) steps: Vec<Step>,
    pub(crate) phrases: Vec<Vec<Group>>,
    pub(crate) errors: Vec<DecodeError>,
    /// Of the bytecode, so that a saved offset is never used in other code.
    pub(crate) fingerprint: u64,
    /// The step for each offset at which one starts.
    index: Vec<u32>,
}

const NO_STEP: u32 = u32::MAX;

impl Program {
    pub(crate) fn decode(code: &[u8], dialect: Dialect) -> Self {
        let mut program = Self {
            steps: Vec::new(),
            phrases: Vec::new(),
            errors: Vec::new(),
            fingerprint: fingerprint(code),
            index: vec![NO_STEP; code.len() + 1],
        };
        let instructions = bytecode::reachable(code, dialect);
        let mut count = 0;
        for (&offset, instruction) in &instructions {
            program.index[offset] = count;
            count += instruction.as_ref().map_or(1, |instruction| branches(instruction).max(1));
        }
        program.index[code.len()] = count;
        program.steps.reserve_exact(count as usize + 1);
        for (offset, instruction) in instructions {
            match instruction {
                Ok(instruction) => program.add(offset, &instruction),
                Err(error) => {
                    program.push(Op::Undecodable(program.errors.len() as u16), offset, 0, 0);
                    program.errors.push(error);
                }
            }
        }
        // Running off the end returns.
        program.push(Op::Act(Action::Return, Operands::default()), code.len(), 0, 0);
        for (number, step) in (0..).zip(&program.steps) {
            let entry = &mut program.index[usize::from(step.offset)];
            if *entry == NO_STEP {
                *entry = number;
            }
        }
        for number in (0..program.steps.len()).rev() {
            program.steps[number].course = program.course_of(number);
        }
        program
    }

    /// That of each later step must be known.
    fn course_of(&self, number: usize) -> Course {
        let Step { op, next, otherwise, .. } = self.steps[number];
        let is_test = matches!(op, Op::Test(..) | Op::Said(_));
        if next as usize <= number || (is_test && otherwise as usize <= number) {
            return Course::Backward;
        }
        if !matches!(op, Op::Test(Test::Controller, _) | Op::Said(_)) {
            return Comparison::of(op).map_or(Course::Forward, Course::Comparison);
        }
        match self.steps[otherwise as usize].course {
            Course::Input { to, steps } if steps < u16::MAX => {
                Course::Input { to, steps: steps + 1 }
            }
            _ => Course::Input { to: otherwise, steps: 1 },
        }
    }

    pub(crate) fn step_at(&self, offset: u16) -> Option<u32> {
        self.index.get(usize::from(offset)).copied().filter(|&step| step != NO_STEP)
    }

    fn push(&mut self, op: Op, offset: usize, next: u32, otherwise: u32) {
        let course = Course::Backward;
        self.steps.push(Step { op, offset: offset as u16, next, otherwise, course });
    }

    fn add(&mut self, offset: usize, instruction: &Instruction<'_>) {
        let after = self.index[instruction.end];
        match &instruction.operation {
            Operation::Action(action, operands) => {
                self.push(Op::Act(*action, padded(operands)), offset, after, 0)
            }
            Operation::Goto(target) => self.push(Op::Jump, offset, self.index[*target], 0),
            Operation::If { clauses, otherwise } if branches(instruction) == 0 => {
                let next = if clauses.is_empty() { after } else { self.index[*otherwise] };
                self.push(Op::Jump, offset, next, 0);
            }
            Operation::If { clauses, otherwise } => {
                self.add_branches(clauses, after, self.index[*otherwise])
            }
        }
    }

    fn add_branches(&mut self, clauses: &[Clause<'_>], body: u32, otherwise: u32) {
        for (number, clause) in (1..).zip(clauses) {
            let next_clause = (self.steps.len() + clause.conditions().len()) as u32;
            let holds = if number == clauses.len() { body } else { next_clause };
            for condition in clause.conditions() {
                let next_alternative = self.steps.len() as u32 + 1;
                let fails =
                    if next_alternative == next_clause { otherwise } else { next_alternative };
                let (next, otherwise) =
                    if condition.negated { (fails, holds) } else { (holds, fails) };
                let op = self.test(condition);
                self.push(op, condition.offset, next, otherwise);
            }
        }
    }

    fn test(&mut self, condition: &Condition<'_>) -> Op {
        if condition.test != Test::Said {
            return Op::Test(condition.test, padded(condition.operands));
        }
        self.phrases.push(condition.groups().collect());
        Op::Said(self.phrases.len() as u16 - 1)
    }
}

/// How many tests an instruction makes. An `if` with an empty OR never holds, so it makes none.
fn branches(instruction: &Instruction<'_>) -> u32 {
    match &instruction.operation {
        Operation::If { clauses, .. }
            if clauses.iter().any(|clause| clause.conditions().is_empty()) =>
        {
            0
        }
        _ => instruction.conditions().count() as u32,
    }
}
