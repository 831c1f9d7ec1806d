//! Moving through time. A stop is a tick's first state and a count of steps, and every move replays
//! that tick from its start. So stopping never disturbs the game, and going back is no harder than
//! going on.

use daventry_engine::{Input, Machine, Observer, Outcome};

use super::stopping::{END, Run, StopConditions};
use super::{Debugger, Step, Stop};
use crate::opening::is_in_play;

/// How many ticks in which logics ran are kept to go back through.
const LONGEST_HISTORY: usize = 400;
/// Inputs that wait while the game is stopped.
const MOST_WAITING_INPUTS: usize = 64;

pub(super) struct Tick {
    /// With the tick's inputs already given.
    start: Machine,
    /// The step before which an edit was made. The game went on from the edited machine instead.
    cut: u32,
}

impl Debugger {
    /// The game gets it at the start of its next tick.
    pub fn input(&mut self, input: Input) {
        if self.inputs.len() == MOST_WAITING_INPUTS {
            self.inputs.remove(0);
        }
        self.inputs.push(input);
    }

    /// Advances by a sixtieth of a second, or to the next stop. It does nothing while stopped.
    ///
    /// After going back, the game retraces its history, with the keys that were pressed then, until
    /// a new key is pressed or something is edited.
    pub fn tick(&mut self, observer: &mut dyn Observer) {
        if self.stop.is_some() {
            return;
        }
        let index = self.cursor.unwrap_or_else(|| self.begin_tick(observer));
        let Tick { ref start, cut } = self.history[index];
        let Run { machine, steps, found } =
            self.conditions(self.depth).first(start, self.passed..cut, observer);
        self.machine = machine;
        if let Some((step, stop)) = found {
            return self.halt(index, step, stop);
        }
        let is_pressed = self.inputs.iter().any(|input| matches!(input, Input::Press(_)));
        if is_pressed && cut > END && self.replay.is_none() {
            if index + 1 < self.history.len() {
                self.end_recording();
            }
            self.history.truncate(index + 1);
        }
        (self.cursor, self.passed) = (Some(index + 1).filter(|&next| next < self.history.len()), 0);
        if self.cursor.is_none() && steps == 0 {
            self.history.pop_back();
        }
        if let (Outcome::Fault(fault), None) = (self.machine.outcome(), self.cursor) {
            self.stop = Some(Stop::Fault(fault.to_string()));
        }
    }

    fn begin_tick(&mut self, observer: &mut dyn Observer) -> usize {
        self.slots.answer(&mut self.machine, observer);
        self.has_begun = self.has_begun || is_in_play(&self.machine);
        self.give_inputs();
        self.record()
    }

    /// Adds a tick that starts from the machine as it stands, and gives its index.
    pub(super) fn record(&mut self) -> usize {
        if self.history.len() == LONGEST_HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(Tick { start: self.machine.clone(), cut: u32::MAX });
        self.history.len() - 1
    }

    fn conditions(&self, depth: Option<usize>) -> StopConditions<'_> {
        StopConditions { program: &self.program, sites: &self.sites, watches: &self.watches, depth }
    }

    fn halt(&mut self, index: usize, step: u32, stop: Stop) {
        (self.cursor, self.passed, self.stop) = (Some(index), step + 1, Some(stop));
    }

    /// Whether the machine stands just before a step, and not between two ticks.
    pub(super) fn is_before_step(&self) -> bool {
        (1..=END).contains(&self.passed)
    }

    pub fn pause(&mut self) {
        self.stop.get_or_insert(Stop::Paused);
    }

    /// Runs on, from the next tick, until a breakpoint, a watched change or a fault.
    pub fn resume(&mut self) {
        (self.stop, self.depth) = (None, None);
    }

    /// Runs on, from the next tick, to another line. The game may want a key on the way.
    pub fn step(&mut self, step: Step) {
        (self.stop, self.depth) = (None, Some(self.depth_for(step)));
    }

    /// Goes back to the line before. Says whether the history had one.
    pub fn step_back(&mut self, step: Step) -> bool {
        self.go_back(Some(self.depth_for(step)))
    }

    /// Goes back to the last breakpoint or watched change. Says whether the history had one.
    pub fn run_back(&mut self) -> bool {
        self.go_back(None)
    }

    fn depth_for(&self, step: Step) -> usize {
        match (step, self.machine.calls().count()) {
            (Step::Into, _) | (_, 0) => usize::MAX,
            (Step::Over, depth) => depth,
            (Step::Out, depth) => (depth - 1).max(1),
        }
    }

    fn go_back(&mut self, depth: Option<usize>) -> bool {
        let (conditions, count) =
            (self.conditions(depth), self.cursor.map_or(self.history.len(), |it| it + 1));
        let found = self.history.range(..count).enumerate().rev().find_map(|(index, tick)| {
            let is_now = self.cursor == Some(index);
            let before = if is_now { self.passed.saturating_sub(1) } else { tick.cut };
            let (step, stop) = conditions.last(&tick.start, before)?;
            Some((index, step, stop, conditions.replay(&tick.start, step)))
        });
        let Some((index, step, stop, machine)) = found else { return false };
        self.machine = machine;
        self.halt(index, step, stop);
        true
    }

    /// Makes the machine as it stands the present, so that it may be changed. What came after goes.
    pub(super) fn branch_off(&mut self) {
        self.end_recording();
        let is_before_step = self.is_before_step();
        if let Some(index) = self.cursor.take() {
            self.history.truncate(index + usize::from(self.passed > 0));
            if is_before_step {
                self.history[index].cut = self.passed - 1;
            }
        }
        // The next tick starts with the step that it stands before, and must not stop there again.
        self.passed = is_before_step.into();
    }
}
