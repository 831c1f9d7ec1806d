//! Running a game line by line.

mod edit;
mod motion;
mod scripts;
mod stopping;

use std::collections::{BTreeSet, VecDeque};
use std::fmt;

use daventry_drive::Slots;
use daventry_engine::{Input, InputFocus, Machine, Outcome};
use daventry_formats::commands::Operand;
use daventry_formats::{Flag, Var};

pub use self::edit::{Edit, EditError};
use self::motion::Tick;

use crate::{Program, Recording, Replay, SourceLine, swap};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// To the very next line, in whatever logic.
    Into,
    /// Past the logics that this one calls.
    Over,
    /// To the logic that called this one.
    Out,
}

/// Something whose change stops the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Watch {
    Var(Var),
    Flag(Flag),
}

impl Watch {
    fn read(self, vars: &[u8; 256], flags: &[bool; 256]) -> u8 {
        match self {
            Self::Var(Var(number)) => vars[usize::from(number)],
            Self::Flag(Flag(number)) => flags[usize::from(number)].into(),
        }
    }
}

/// Why the game stands still.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Stop {
    Paused,
    Stepped,
    Breakpoint,
    /// The game stands just after the change. `by` is `None` if the interpreter made it.
    Changed {
        watch: Watch,
        from: u8,
        to: u8,
        by: Option<SourceLine>,
    },
    Fault(String),
}

impl Stop {
    /// `name` gives what a variable or flag is called, if anything.
    fn describe<'a>(&self, name: impl Fn(Operand, u8) -> Option<&'a str>) -> String {
        let (watch, from, to, by) = match self {
            Self::Paused | Self::Stepped => return "paused".into(),
            Self::Breakpoint => return "stopped at a breakpoint".into(),
            Self::Fault(message) => return message.clone(),
            Self::Changed { watch, from, to, by } => (*watch, from, to, by),
        };
        let called = |operand, letter, number| {
            name(operand, number).map_or_else(|| format!("{letter}{number}"), String::from)
        };
        let change = match watch {
            Watch::Var(Var(it)) => {
                format!("{} went from {from} to {to}", called(Operand::Var, 'v', it))
            }
            Watch::Flag(Flag(it)) if *to == 0 => called(Operand::Flag, 'f', it) + " was reset",
            Watch::Flag(Flag(it)) => called(Operand::Flag, 'f', it) + " was set",
        };
        match by {
            Some(place) => format!("{change} at {place}"),
            None => change + " by the interpreter",
        }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|_, _| None))
    }
}

/// A logic in mid-run.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Call {
    pub logic: u8,
    /// Where it will go on.
    pub offset: u16,
    /// The line that is about to run, or the one that it waits in.
    pub place: Option<SourceLine>,
}

/// A running game, with its breakpoints and its recent past.
pub struct Debugger {
    program: Program,
    seed: u32,
    /// As it is at this moment, which may be in mid-tick.
    machine: Machine,
    history: VecDeque<Tick>,
    /// The tick of the history that the game is in. `None` when a new one comes next.
    cursor: Option<usize>,
    /// How many steps of that tick it has come to, and so will not stop at again.
    passed: u32,
    stop: Option<Stop>,
    /// While stepping, the most logics that may be in mid-run at the line to stop on.
    depth: Option<usize>,
    inputs: Vec<Input>,
    breakpoints: BTreeSet<SourceLine>,
    /// The same, as logics and offsets.
    sites: BTreeSet<(u8, u16)>,
    watches: BTreeSet<Watch>,
    slots: Slots,
    replay: Option<Replay>,
    recording: Option<Recording>,
    /// The title and the introduction are over.
    has_begun: bool,
}

impl Debugger {
    /// The game is about to start, and is not stopped.
    pub fn new(program: Program, seed: u32) -> Self {
        Self {
            machine: power_on(&program, seed),
            program,
            seed,
            history: VecDeque::new(),
            cursor: None,
            passed: 0,
            stop: None,
            depth: None,
            inputs: Vec::new(),
            breakpoints: BTreeSet::new(),
            sites: BTreeSet::new(),
            watches: BTreeSet::new(),
            slots: Slots::default(),
            replay: None,
            recording: None,
            has_begun: false,
        }
    }

    /// Starts the game afresh. Breakpoints, watches and saves stay.
    pub fn restart(&mut self) {
        self.restart_from(self.seed);
    }

    fn restart_from(&mut self, seed: u32) {
        self.end_recording();
        (self.machine, self.replay, self.has_begun) = (power_on(&self.program, seed), None, false);
        (self.cursor, self.passed) = (None, 0);
        self.history.clear();
        self.inputs.clear();
        self.resume();
    }

    /// Goes on in a new build, as [`swap`] does, and forgets the history. Breakpoints move with
    /// their lines. A stopped game stays so, unless it had faulted or its cycle must start again.
    pub fn reload(&mut self, program: Program) {
        self.branch_off();
        self.history.clear();
        let swapped = swap(&self.machine, &program);
        if !swapped.calls().eq(self.machine.calls()) || swapped.outcome() != self.machine.outcome()
        {
            self.passed = 0;
            self.resume();
        }
        let moved = |SourceLine { path, line }| {
            let texts = self.program.source(&path).zip(program.source(&path));
            SourceLine { line: texts.map_or(line, |(old, new)| follow_line(line, old, new)), path }
        };
        self.breakpoints = std::mem::take(&mut self.breakpoints).into_iter().map(moved).collect();
        (self.machine, self.program) = (swapped, program);
        self.find_sites();
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// `None` while the game runs.
    pub fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    /// Why the game stands still, with the project's names.
    pub fn describe(&self, stop: &Stop) -> String {
        stop.describe(|operand, number| self.name(operand, number))
    }

    /// Innermost first. It is empty between cycles.
    pub fn call_stack(&self) -> Vec<Call> {
        let is_waiting = self.machine.input_focus() != InputFocus::Game
            || *self.machine.outcome() != Outcome::Running;
        let calls: Vec<_> = self.machine.calls().collect();
        let calls = calls.into_iter().rev().enumerate().map(|(depth, (logic, offset))| {
            // A logic that waits, or has called another, is already past that command.
            let at = offset.saturating_sub((depth > 0 || is_waiting).into());
            Call { logic, offset, place: self.program.line(logic, at) }
        });
        calls.collect()
    }

    /// On a line without code, it stops at the next that has some.
    pub fn set_breakpoint(&mut self, place: SourceLine, is_set: bool) {
        set_member(&mut self.breakpoints, place, is_set);
        self.find_sites();
    }

    pub fn breakpoints(&self) -> &BTreeSet<SourceLine> {
        &self.breakpoints
    }

    pub fn set_watch(&mut self, watch: Watch, is_set: bool) {
        set_member(&mut self.watches, watch, is_set);
    }

    pub fn watches(&self) -> &BTreeSet<Watch> {
        &self.watches
    }

    /// The project's name for a variable, flag, object, item, string or controller. One that a logic
    /// defines for itself counts only in that room, or while that logic runs.
    pub fn name(&self, operand: Operand, number: u8) -> Option<&str> {
        let innermost = self.machine.calls().last().map(|(logic, _)| logic);
        let logics = innermost.into_iter().chain([self.machine.var(Var::ROOM), 0]);
        self.program.names().find(logics, operand, number)
    }

    fn find_sites(&mut self) {
        self.sites = self.breakpoints.iter().flat_map(|place| self.program.sites(place)).collect();
    }
}

fn power_on(program: &Program, seed: u32) -> Machine {
    let mut machine = Machine::new(program.prepared().clone(), seed);
    machine.set_followed(true);
    machine
}

fn set_member<T: Ord>(set: &mut BTreeSet<T>, member: T, is_in: bool) {
    _ = if is_in { set.insert(member) } else { set.remove(&member) };
}

/// Where a line has gone: it moves with the unchanged start or end of the file, or else to the
/// nearest line between them that reads the same.
pub fn follow_line(line: usize, old: &str, new: &str) -> usize {
    let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    let start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
    let end = ends.take_while(|(old, new)| old == new).count();
    if line <= start || line > old.len() {
        return line;
    }
    if line > old.len() - end {
        return line + new.len() - old.len();
    }
    let alike =
        (start + 1..=new.len() - end).filter(|it| new[it - 1].trim() == old[line - 1].trim());
    alike.min_by_key(|it| it.abs_diff(line)).unwrap_or(line.min(new.len() - end + 1))
}
