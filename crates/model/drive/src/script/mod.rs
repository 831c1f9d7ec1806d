//! Scripts: what a player does and expects, one step a line.

mod change;
mod command;
mod condition;
mod migrate;
mod parse;
mod project;

use daventry_engine::{Input, InputFocus, Machine, Observer, Outcome};
use daventry_loader::Profile;

use crate::driver::CANNOT_SET;
use crate::{Drive, Record, Step};
pub use change::Change;
pub(crate) use command::enter_command;
pub use condition::Condition;
pub use parse::{ScriptError, seconds_to_ticks};
pub use project::ScriptProject;

#[derive(Debug, Clone, PartialEq, Eq)]
struct Line {
    number: usize,
    text: String,
    /// The file and line of a step that `start` brought in.
    origin: Option<String>,
    step: Step,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Script {
    seed: Option<u32>,
    profile: Option<Profile>,
    /// The state that its `start` names.
    start: Option<String>,
    lines: Vec<Line>,
}

/// A machine together with whatever keeps its saves, which a script can play.
pub trait Playable {
    fn machine(&self) -> &Machine;
    fn input(&mut self, input: Input);
    fn tick(&mut self, observer: &mut dyn Observer);
    fn load(&mut self, save: &[u8]) -> Result<(), String>;

    /// Goes on with a machine that `set` has changed.
    fn replace(&mut self, _machine: Machine) -> Result<(), String> {
        Err(CANNOT_SET.into())
    }
}

/// An `expect` or an `until` that did not hold, or a `walk` that did not get there.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: `{step}` failed: {found}")]
pub struct Unmet {
    pub line: usize,
    pub step: String,
    /// What was so instead.
    pub found: String,
}

impl Script {
    /// The seed that one of its first steps names.
    pub fn seed(&self) -> Option<u32> {
        self.seed
    }

    /// The profile that one of its first steps names.
    pub fn profile(&self) -> Option<Profile> {
        self.profile
    }

    /// Each with the number of its line.
    pub fn steps(&self) -> impl Iterator<Item = (usize, &Step)> {
        self.lines.iter().map(|line| (line.number, &line.step))
    }

    /// A fault ends the script, unless a `load` is still to come. After a quit no time passes, but
    /// conditions are still checked, so that a game which ends too soon does not pass.
    pub fn play(&self, player: &mut dyn Playable, record: &mut Record) -> Result<(), Unmet> {
        let mut playback = Playback { player, record, is_walking: false, is_reading_on: false };
        let last_load = self.lines.iter().rposition(|line| matches!(line.step, Step::Load(_)));
        for (index, line) in self.lines.iter().enumerate() {
            let result = playback.take(line.step.clone());
            let has_failed = matches!(playback.machine().outcome(), Outcome::Fault(_));
            if has_failed && Some(index) >= last_load {
                break;
            }
            result.map_err(|found| self.unmet(line, found))?;
        }
        Ok(())
    }

    fn unmet(&self, line: &Line, found: String) -> Unmet {
        let Line { number, text, origin, .. } = line;
        match (origin, &self.start) {
            (Some(origin), Some(state)) => Unmet {
                line: *number,
                step: format!("start {state}"),
                found: format!("{origin}: `{text}` failed: {found}"),
            },
            _ => Unmet { line: *number, step: text.clone(), found },
        }
    }

    /// Adds a wait to the end.
    pub fn then_wait(&mut self, ticks: u32) {
        self.lines.push(Line {
            number: 0,
            text: String::new(),
            origin: None,
            step: Step::Wait(ticks),
        });
    }
}

impl FromIterator<Step> for Script {
    fn from_iter<T: IntoIterator<Item = Step>>(steps: T) -> Self {
        let line = |(number, step): (usize, Step)| Line {
            number,
            text: step.to_string(),
            step,
            origin: None,
        };
        Self { lines: (1..).zip(steps).map(line).collect(), ..Self::default() }
    }
}

struct Playback<'a> {
    player: &'a mut dyn Playable,
    record: &'a mut Record,
    /// A walk counts as one input, however many keys it takes.
    is_walking: bool,
    /// The keys with which `do` closes windows count as none, so all of the reply can be checked.
    is_reading_on: bool,
}

impl Drive for Playback<'_> {
    fn machine(&self) -> &Machine {
        self.player.machine()
    }

    fn input(&mut self, input: Input) {
        let closes_window = self.is_reading_on && self.machine().input_focus() != InputFocus::Game;
        if !self.is_walking && !closes_window && !matches!(input, Input::WaitForSounds(_)) {
            self.record.note_input();
        }
        self.player.input(input);
    }

    fn tick(&mut self) {
        self.player.tick(self.record);
    }

    fn note(&mut self, step: &Step) {
        self.is_walking = matches!(step, Step::Walk { .. } | Step::Approach { .. });
        self.is_reading_on = matches!(step, Step::Do(_));
        if self.is_walking {
            self.record.note_input();
        }
    }

    fn record(&self) -> Option<&Record> {
        Some(self.record)
    }

    fn restore(&mut self, save: &[u8]) -> Result<(), String> {
        self.player.load(save)
    }

    fn replace(&mut self, machine: Machine) -> Result<(), String> {
        self.player.replace(machine)
    }
}
