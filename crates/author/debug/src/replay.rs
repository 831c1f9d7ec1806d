//! A script as the inputs that it comes to, so that a debugger can show it a tick at a time.

use std::collections::VecDeque;

use daventry_drive::{Playable, Record, Script, Slots, Unmet};
use daventry_engine::{Input, Machine, Observer};

use crate::Program;

/// What comes before a tick.
pub(crate) enum Cue {
    Input(Input),
    /// The script loads a save, or sets something.
    Jump(Box<Machine>),
}

/// Making one plays the whole script, which may take a while.
pub struct Replay {
    pub(crate) program: Program,
    pub(crate) seed: u32,
    /// Each with the number of ticks before it.
    pub(crate) cues: VecDeque<(u32, Cue)>,
    pub(crate) played: u32,
    length: u32,
    /// As the script leaves it.
    pub(crate) machine: Machine,
    slots: Slots,
    unmet: Option<Unmet>,
}

impl Replay {
    /// `seed` is used unless the script names one. A script that fails is replayed as far as that.
    pub fn new(program: Program, script: &Script, seed: u32) -> Result<Self, String> {
        let game = program.prepared().game();
        if let Some(profile) = script.profile().filter(|it| it.name != game.profile.name) {
            let own = game.profile.name;
            return Err(format!(
                "the script is for profile {}, and the game has {own}",
                profile.name
            ));
        }
        let (seed, mut record) = (script.seed().unwrap_or(seed), Record::new(game.code_page));
        let machine = Machine::new(program.prepared().clone(), seed);
        let (cues, slots) = Default::default();
        let mut replay =
            Self { program, seed, cues, played: 0, length: 0, machine, slots, unmet: None };
        replay.unmet = script.play(&mut replay, &mut record).err();
        Ok(replay)
    }

    /// In ticks.
    pub fn length(&self) -> u32 {
        self.length
    }

    pub fn ticks_left(&self) -> u32 {
        self.length - self.played
    }

    /// The step at which the script fails.
    pub fn unmet(&self) -> Option<&Unmet> {
        self.unmet.as_ref()
    }
}

impl Playable for Replay {
    fn machine(&self) -> &Machine {
        &self.machine
    }

    fn input(&mut self, input: Input) {
        self.cues.push_back((self.length, Cue::Input(input)));
        self.machine.input(input);
    }

    fn tick(&mut self, observer: &mut dyn Observer) {
        self.machine.tick(observer);
        self.slots.answer(&mut self.machine, observer);
        self.length = self.length.saturating_add(1);
    }

    fn load(&mut self, save: &[u8]) -> Result<(), String> {
        let saved = Machine::restore(self.program.prepared().clone(), save);
        self.replace(saved.map_err(|error| error.to_string())?)
    }

    fn replace(&mut self, machine: Machine) -> Result<(), String> {
        self.cues.push_back((self.length, Cue::Jump(machine.clone().into())));
        self.machine = machine;
        Ok(())
    }
}
