//! Running one tick, watching for a reason to stop.

use std::collections::BTreeSet;
use std::ops::{ControlFlow, Range};

use daventry_engine::{Machine, Observer, Shown, Warning};

use super::{Stop, Watch};
use crate::Program;

/// Stands for the moment after a tick's last step, when objects have moved.
pub(super) const END: u32 = u32::MAX - 1;

/// What to stop for.
#[derive(Clone, Copy)]
pub(super) struct StopConditions<'a> {
    pub program: &'a Program,
    pub sites: &'a BTreeSet<(u8, u16)>,
    pub watches: &'a BTreeSet<Watch>,
    /// Any line that runs with no more than this many logics in mid-run.
    pub depth: Option<usize>,
}

pub(super) struct Run {
    pub machine: Machine,
    /// How many steps were announced.
    pub steps: u32,
    /// The number of the step, or [`END`], and why to stop before it.
    pub found: Option<(u32, Stop)>,
}

impl StopConditions<'_> {
    /// Stops at the first find within a range of steps, or else at its end. `host` hears what the
    /// steps before that range have not already told it.
    pub fn first(self, start: &Machine, within: Range<u32>, host: &mut dyn Observer) -> Run {
        self.run(start, within, true, host)
    }

    pub fn last(self, start: &Machine, before: u32) -> Option<(u32, Stop)> {
        self.run(start, 0..before, false, &mut ()).found
    }

    /// The machine as it was just before a step.
    pub fn replay(self, start: &Machine, step: u32) -> Machine {
        self.run(start, step..step, false, &mut ()).machine
    }

    fn run(self, start: &Machine, within: Range<u32>, halts: bool, host: &mut dyn Observer) -> Run {
        let values = self.watches.iter().map(|watch| watch.read(start.vars(), start.flags()));
        let mut stopper = StopObserver {
            conditions: self,
            within,
            halts,
            host,
            values: values.collect(),
            steps: 0,
            depth: 0,
            previous: None,
            change: None,
            found: None,
        };
        let mut machine = start.clone();
        machine.tick(&mut stopper);
        if stopper.within.contains(&END) && !(halts && stopper.found.is_some()) {
            // At the end of a cycle it is the interpreter that changes things, and no line.
            stopper.previous.take_if(|_| machine.calls().next().is_none());
            stopper.memory(0, machine.vars(), machine.flags());
            stopper.found = stopper.change.map(|change| (END, change)).or(stopper.found);
        }
        Run { machine, steps: stopper.steps, found: stopper.found }
    }
}

struct StopObserver<'a, 'h> {
    conditions: StopConditions<'a>,
    within: Range<u32>,
    halts: bool,
    host: &'h mut dyn Observer,
    /// Of the watches, in their order.
    values: Vec<u8>,
    steps: u32,
    depth: usize,
    previous: Option<(u8, u16)>,
    change: Option<Stop>,
    found: Option<(u32, Stop)>,
}

impl StopObserver<'_, '_> {
    fn tell(&mut self, news: impl FnOnce(&mut dyn Observer)) {
        if self.steps >= self.within.start {
            news(self.host);
        }
    }
}

impl Observer for StopObserver<'_, '_> {
    fn memory(&mut self, depth: usize, vars: &[u8; 256], flags: &[bool; 256]) {
        (self.depth, self.change) = (depth, None);
        for (&watch, known) in self.conditions.watches.iter().zip(&mut self.values) {
            let to = watch.read(vars, flags);
            let from = std::mem::replace(known, to);
            if from != to {
                let by =
                    self.previous.and_then(|(logic, at)| self.conditions.program.line(logic, at));
                self.change = Some(Stop::Changed { watch, from, to, by });
            }
        }
    }

    fn step(&mut self, logic: u8, offset: u16) -> ControlFlow<()> {
        let (number, conditions) = (self.steps, self.conditions);
        if number >= self.within.end {
            return ControlFlow::Break(());
        }
        (self.steps, self.previous) = (number + 1, Some((logic, offset)));
        let is_stepped_to = || {
            conditions.depth.is_some_and(|it| self.depth <= it)
                && conditions.program.starts_line(logic, offset)
        };
        let stop = (self.change.take())
            .or_else(|| conditions.sites.contains(&(logic, offset)).then_some(Stop::Breakpoint))
            .or_else(|| is_stepped_to().then_some(Stop::Stepped));
        if let Some(stop) = stop.filter(|_| number >= self.within.start) {
            self.found = Some((number, stop));
            if self.halts {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    fn text(&mut self, how: Shown, text: &[u8]) {
        self.tell(|host| host.text(how, text));
    }

    fn log(&mut self, entry: &[u8]) {
        self.tell(|host| host.log(entry));
    }

    fn warn(&mut self, warning: Warning<'_>) {
        self.tell(|host| host.warn(warning));
    }

    fn room(&mut self, number: u8) {
        self.tell(|host| host.room(number));
    }
}
