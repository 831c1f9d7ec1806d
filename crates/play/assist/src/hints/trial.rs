//! One cycle of a copy of the game, with a line typed into it.

use std::ops::ControlFlow;

use daventry_analysis::{Analysis, Site};
use daventry_drive::{CycleEnd, Drive, Driver};
use daventry_engine::{Key, Machine, Observer};

/// A cycle that has not ended after this many ticks, or steps, is judged as far as it got.
const LONGEST_SPIN: u32 = 20;
const MOST_STEPS: usize = 30_000;
/// How often a game that waits in mid-cycle is given a key.
const MOST_KEYS: usize = 4;

pub(super) struct Trial {
    pub after: Machine,
    pub steps: Vec<Site>,
}

impl Trial {
    /// Messages are closed, and a question or a new room ends the trial.
    pub fn run(analysis: &Analysis, start: &Machine, line: &str) -> Self {
        let witness = Witness { analysis, steps: Vec::new(), has_left: false };
        let mut driver = Driver::new(start.clone(), witness);
        driver.machine.set_followed(true);
        driver.machine.suppose_line(line.as_bytes());
        for _ in 0..MOST_KEYS {
            if driver.finish_cycle(LONGEST_SPIN) != CycleEnd::Spinning {
                break;
            }
            driver.key(Key::ENTER);
        }
        Self { after: driver.machine, steps: driver.observer.steps }
    }
}

/// The game as it will be once the player has closed whatever is open.
pub(super) fn settled(machine: &Machine) -> Machine {
    let mut driver = Driver::new(machine.clone(), ());
    for _ in 0..MOST_KEYS {
        if driver.machine.is_between_cycles() {
            break;
        }
        match driver.finish_cycle(LONGEST_SPIN) {
            CycleEnd::Finished => break,
            CycleEnd::Spinning => driver.key(Key::ENTER),
            CycleEnd::Stopped => driver.key(Key::ESCAPE),
        }
        driver.wait_tick();
    }
    driver.machine
}

struct Witness<'a> {
    analysis: &'a Analysis,
    steps: Vec<Site>,
    has_left: bool,
}

impl Witness<'_> {
    fn has_seen_enough(&self) -> bool {
        self.has_left || self.steps.len() >= MOST_STEPS
    }
}

impl Observer for Witness<'_> {
    fn room(&mut self, _: u8) {
        self.has_left = true;
    }

    fn step(&mut self, logic: u8, offset: u16) -> ControlFlow<()> {
        if self.has_seen_enough() {
            return ControlFlow::Break(());
        }
        let statement = self.analysis.code(logic).and_then(|code| code.containing(offset));
        self.steps.extend(statement.map(|statement| statement.site));
        ControlFlow::Continue(())
    }
}
