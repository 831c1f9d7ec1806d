//! Running logics, a step at a time, with the call stack as data.

mod intervention;

use std::ops::ControlFlow;

use daventry_formats::Kind;
use daventry_formats::commands::Action;

use super::Run;
use crate::program::{Course, Op, Program, Step};
use crate::state::{Address, Call, State};

/// Commands in one tick. A loop that outlasts it goes on in the next, so nothing can hang the
/// host.
const BUDGET: u32 = 10_000;
/// Code without loops or calls runs whole, up to this much work.
const CEILING: u32 = 20 * BUDGET;
/// Sierra's stack gave out well before this.
const DEEPEST_CALL: usize = 256;

/// Why a logic stopped running for now.
enum Pause {
    /// The call stack changed, or the game waits.
    Switch,
    /// Nothing more will happen in this tick.
    Yield,
    /// Logic 0 returned.
    Finished,
}

impl Run<'_> {
    /// Says whether logic 0 has returned, which ends the cycle.
    #[inline(never)]
    pub(super) fn run_logics(&mut self) -> bool {
        let mut pause = Pause::Switch;
        while matches!(pause, Pause::Switch) && self.can_go_on() && self.spent < BUDGET {
            match self.state.scripts.calls.last() {
                Some(call) if self.unsaved.followed => pause = self.resume::<true>(call.place),
                Some(call) => pause = self.resume::<false>(call.place),
                None => self.call(0),
            }
        }
        self.place = None;
        if self.unsaved.reports_actions {
            self.observer.steps_taken(self.steps);
        }
        matches!(pause, Pause::Finished)
    }

    pub(super) fn call(&mut self, logic: u8) {
        let Some(program) = self.require(self.prepared.program(logic)) else { return };
        let scripts = &mut self.state.scripts;
        if scripts.calls.len() >= DEEPEST_CALL {
            return self.fail(
                format_args!("calls to logic {logic} nest more than {DEEPEST_CALL} deep"),
                None,
            );
        }
        let is_running = scripts.calls.iter().any(|call| call.place.logic == logic);
        let transient = !is_running && !scripts.is_loaded(Kind::Logic.id(logic));
        let place =
            Address { logic, offset: scripts.scan_start(logic), fingerprint: program.fingerprint };
        scripts.calls.push(Call { place, transient });
        if self.state.trace.active {
            self.trace_call(logic);
        }
    }

    /// Makes the running logic start after this command from now on, or else at its top.
    pub(super) fn set_scan_start(&mut self, here: bool) {
        let scripts = &mut self.state.scripts;
        if let Some(&Call { place, .. }) = scripts.calls.last() {
            scripts.reset_scan_start(place.logic);
            scripts.scan_starts.extend(here.then_some(place));
        }
    }

    fn resume<const FOLLOWED: bool>(&mut self, place: Address) -> Pause {
        let Some(program) = self.require(self.prepared.program(place.logic)) else {
            return Pause::Yield;
        };
        let Some(mut at) = program.step_at(place.offset) else {
            self.fail(
                format_args!("logic {} has no command at offset {}", place.logic, place.offset),
                None,
            );
            return Pause::Yield;
        };
        // The last backward jump, if no action has been carried out since.
        let mut idle_since = None;
        loop {
            if !FOLLOWED
                && !self.state.trace.active
                && self.spent as usize + program.steps.len() < CEILING as usize
            {
                let has_acted;
                (at, has_acted) = self.run_forward(place.logic, &program.steps, at);
                idle_since = idle_since.filter(|_| !has_acted);
            }
            let step = &program.steps[at as usize];
            if FOLLOWED && self.announce_step(place.logic, step.offset).is_break() {
                self.go_on_at(program, at);
                return Pause::Yield;
            }
            self.count_steps(1);
            if let Op::Act(..) = step.op {
                self.report_action(place.logic, step);
            }
            let next = match step.op {
                Op::Act(Action::Return, _) => return self.leave(),
                Op::Act(action, operands) => {
                    self.place = Some((place.logic, step.offset));
                    if self.state.trace.active && self.trace_action(action, operands) {
                        self.go_on_at(program, at);
                        return Pause::Switch;
                    }
                    idle_since = None;
                    if !self.compute(action, &operands) {
                        self.go_on_at(program, step.next);
                        let depth = self.state.scripts.calls.len();
                        self.act(action, operands);
                        if self.state.scripts.calls.len() != depth || !self.can_go_on() {
                            return Pause::Switch;
                        }
                    }
                    step.next
                }
                Op::Test(test, operands) => {
                    let holds = self.test(test, &operands);
                    self.branch(place.logic, step, holds)
                }
                Op::Said(phrase) => {
                    let holds = self.said(&program.phrases[usize::from(phrase)]);
                    self.branch(place.logic, step, holds)
                }
                Op::Jump => step.next,
                Op::Undecodable(error) => {
                    let error = &program.errors[usize::from(error)];
                    self.place = None;
                    self.fail(
                        format_args!("logic {}: {error}", place.logic),
                        Some(Kind::Logic.id(place.logic)),
                    );
                    return Pause::Yield;
                }
            };
            // Going round with no action means waiting for a key, the clock or a sound.
            let spins = next <= at && (self.spent >= BUDGET || idle_since.replace(at) == Some(at));
            if spins || self.spent >= CEILING || self.state.wait.is_some() {
                self.go_on_at(program, next);
                return Pause::Yield;
            }
            at = next;
        }
    }

    /// Runs the steps after which nothing needs checking, as most are: tests, jumps and sums that
    /// lead forward. Gives the first of another kind, and says whether any was an action.
    #[inline(always)]
    fn run_forward(&mut self, logic: u8, steps: &[Step], mut at: u32) -> (u32, bool) {
        let (mut count, mut has_acted) = (0, false);
        loop {
            let mut step = &steps[at as usize];
            while let Course::Comparison(comparison) = &step.course {
                at = step.successor(comparison.holds(&self.state.memory));
                (step, count) = (&steps[at as usize], count + 1);
            }
            at = match (step.course, &step.op) {
                (Course::Forward, Op::Test(test, operands)) => {
                    step.successor(self.test(*test, operands))
                }
                (Course::Forward, Op::Act(action, operands)) if self.compute(*action, operands) => {
                    self.report_action(logic, step);
                    has_acted = true;
                    step.next
                }
                (Course::Forward, Op::Jump) => step.next,
                (Course::Input { to, steps }, _) if !self.has_input() => {
                    count += u32::from(steps) - 1;
                    to
                }
                _ => break,
            };
            count += 1;
        }
        self.count_steps(count);
        (at, has_acted)
    }

    fn count_steps(&mut self, count: u32) {
        self.spent += count;
        self.steps += count;
    }

    fn report_action(&mut self, logic: u8, step: &Step) {
        if self.unsaved.reports_actions {
            self.observer.action(logic, step.offset);
        }
    }

    fn announce_step(&mut self, logic: u8, offset: u16) -> ControlFlow<()> {
        let State { memory, scripts, .. } = &*self.state;
        self.observer.memory(scripts.calls.len(), &memory.vars, &memory.flags);
        self.observer.step(logic, offset)
    }

    fn branch(&mut self, logic: u8, step: &Step, holds: bool) -> u32 {
        if self.state.trace.active {
            self.trace_test(logic, step.op, holds);
        }
        step.successor(holds)
    }

    fn go_on_at(&mut self, program: &Program, step: u32) {
        if let Some(call) = self.state.scripts.calls.last_mut() {
            call.place.offset = program.steps[step as usize].offset;
        }
    }

    fn leave(&mut self) -> Pause {
        let scripts = &mut self.state.scripts;
        if let Some(Call { place, transient: true }) = scripts.calls.pop() {
            scripts.reset_scan_start(place.logic);
            self.redraw_for_memory();
        }
        if self.state.scripts.calls.is_empty() { Pause::Finished } else { Pause::Switch }
    }
}
