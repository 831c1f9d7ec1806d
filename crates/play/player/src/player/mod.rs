mod dos_saves;
mod time;

use std::cell::LazyCell;
use std::sync::Arc;

use daventry_drive::{Playable, Script, survival};
use daventry_engine::{Input, Machine, Observer, Outcome, PreparedGame, Request, Slot, dos};
use daventry_loader::{BuildMatch, Game, Identity, fingerprint};

use crate::history::History;
use crate::save_file::SaveFile;
use crate::{MemorySlots, SaveError, SlotStore};

/// The seed of a run that names none.
pub const DEFAULT_SEED: u32 = 1;

/// A machine, with somewhere for its saves.
pub struct Player {
    machine: Machine,
    pub(crate) slots: Box<dyn SlotStore>,
    /// Takes a pass over all the art, and most runs never need it.
    identity: LazyCell<Identity, Box<dyn FnOnce() -> Identity>>,
    strict: bool,
    /// Not while a recording is written, which must do without them.
    offers_dos_saves: bool,
    /// `None` once a save has taken the place of what it started.
    seed: Option<u32>,
    /// The seed that it was made with, whatever has been loaded since.
    pub(crate) first_seed: u32,
    /// An assist is steering ego, which would walk on blindly in a save.
    pub(crate) is_steered: bool,
    history: Option<History>,
    played: u64,
    /// What saves are stamped with, in milliseconds since 1970.
    pub(crate) time: u64,
}

impl Playable for Player {
    fn machine(&self) -> &Machine {
        &self.machine
    }

    fn input(&mut self, input: Input) {
        self.input(input);
    }

    fn tick(&mut self, observer: &mut dyn Observer) {
        self.tick(observer);
    }

    fn load(&mut self, save: &[u8]) -> Result<(), String> {
        self.restore(save).map(drop).map_err(|error| error.to_string())
    }

    fn replace(&mut self, machine: Machine) -> Result<(), String> {
        self.jump_to(machine, self.played);
        Ok(())
    }
}

impl Player {
    /// The game's own Save keeps its slots in memory, until [`Self::with_slots`].
    pub fn new(game: Game, seed: u32) -> Self {
        let machine = Machine::new(Arc::new(PreparedGame::new(game)), seed);
        Self { seed: Some(seed), first_seed: seed, offers_dos_saves: true, ..Self::around(machine) }
    }

    /// With a script's profile and seed.
    pub fn for_script(mut game: Game, script: &Script) -> Self {
        game.set_profile(script.profile().unwrap_or(game.profile));
        Self::new(game, script.seed().unwrap_or(DEFAULT_SEED))
    }

    pub(crate) fn around(machine: Machine) -> Self {
        let prepared = Arc::clone(machine.prepared());
        Self {
            machine,
            slots: Box::new(MemorySlots::default()),
            identity: LazyCell::new(Box::new(move || Identity::of(prepared.game()))),
            strict: false,
            offers_dos_saves: false,
            seed: None,
            first_seed: DEFAULT_SEED,
            is_steered: false,
            history: None,
            played: 0,
            time: 0,
        }
    }

    pub fn with_slots(self, slots: impl SlotStore + 'static) -> Self {
        Self { slots: Box::new(slots), ..self }
    }

    /// See [`Machine::set_strict`].
    pub fn with_strictness(mut self, strict: bool) -> Self {
        self.machine.set_strict(strict);
        Self { strict, ..self }
    }

    /// For reading the game: its screen, its sound, its outcome and its variables.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// A game that has not begun, or has ended, has nothing to go on from.
    pub(crate) fn is_worth_saving(&self) -> bool {
        self.played > 0 && *self.machine.outcome() == Outcome::Running
    }

    pub(crate) fn identity(&self) -> &Identity {
        &self.identity
    }

    fn serve_all(&mut self, mut next: Option<Request>, observer: &mut dyn Observer) {
        while let Some(request) = next {
            if let Err(problem) = self.serve(request, observer) {
                self.machine.tell(&problem, observer);
            }
            next = self.machine.take_request();
        }
    }

    /// The machine as a save should have it.
    pub(crate) fn saveable(&self) -> Machine {
        if self.is_steered { survival::standing(&self.machine) } else { self.machine.clone() }
    }

    /// A save of this very tick, whatever is on the screen.
    pub fn save(&mut self) -> Vec<u8> {
        let slots = self.slots.in_memory().map(|slots| slots.0.clone()).unwrap_or_default();
        SaveFile { slots, ..self.save_of(&self.machine, "") }.encode()
    }

    /// Goes on from exactly where a save was made, and says whether that was in this build. It may
    /// be a save of Sierra's DOS interpreter.
    pub fn restore(&mut self, file: &[u8]) -> Result<BuildMatch, SaveError> {
        let save = match SaveFile::decode(file) {
            Err(SaveError::NotASave) if dos::is_save(file) => return self.restore_from_dos(file),
            decoded => decoded?,
        };
        let mut machine = self.saved_machine(&save)?;
        if let Some(slots) = self.slots.in_memory() {
            slots.0.clone_from(&save.slots);
        }
        let build_match = self.build_match(&save);
        if build_match == BuildMatch::OtherBuild {
            machine.redraw_picture();
        }
        self.jump_to(machine, save.played);
        Ok(build_match)
    }

    /// Whether a save has a higher score or more ticks of play than this. `None` unless the save is
    /// of this game, and was made with no clock, so by a command and not by a person.
    pub fn is_behind(&self, file: &[u8]) -> Option<bool> {
        let save = SaveFile::decode(file).ok().filter(|save| save.saved_at == 0)?;
        let score = |machine: &Machine| machine.var(daventry_formats::Var::SCORE);
        let theirs = score(&self.saved_machine(&save).ok()?);
        Some(theirs > score(&self.machine) || save.played > self.played)
    }

    fn restore_from_dos(&mut self, file: &[u8]) -> Result<BuildMatch, SaveError> {
        let prepared = Arc::clone(self.machine.prepared());
        let is_this_build = dos::differences(&prepared, file).is_empty();
        let imported = dos::import(prepared, file);
        let (_, machine) = imported.map_err(|error| SaveError::Dos(error.to_string()))?;
        self.jump_to(machine, 0);
        Ok(if is_this_build { BuildMatch::SameBuild } else { BuildMatch::OtherBuild })
    }

    /// Covers all the state that decides what happens next.
    pub fn state_hash(&mut self) -> u64 {
        let mut state = self.machine.save();
        for (number, file) in self.slots.in_memory().iter().flat_map(|slots| &slots.0) {
            // Not the whole file, which also holds what the game's folder is called.
            let content =
                SaveFile::decode(file).map(|save| [save.name.as_bytes(), &save.state].concat());
            state.push(*number);
            state.extend(fingerprint(&content.unwrap_or_default()).to_be_bytes());
        }
        fingerprint(&state)
    }

    pub(crate) fn save_of(&self, machine: &Machine, name: &str) -> SaveFile {
        let Identity { id, build, art } = self.identity.clone();
        let (title, state) = (self.machine.game().title.clone(), machine.save());
        SaveFile {
            name: name.into(),
            title,
            id,
            build,
            art: art.into_iter().collect(),
            state,
            slots: Vec::new(),
            saved_at: self.time,
            played: self.played,
            slot: None,
        }
    }

    pub(crate) fn build_match(&self, save: &SaveFile) -> BuildMatch {
        self.identity.build_match(&save.identity())
    }

    pub(crate) fn saved_machine(&self, save: &SaveFile) -> Result<Machine, SaveError> {
        if self.build_match(save) == BuildMatch::OtherGame {
            return Err(SaveError::OtherGame(save.title.clone()));
        }
        Ok(Machine::restore(Arc::clone(self.machine.prepared()), &save.state)?)
    }

    /// Fails with a message for the player.
    fn serve(&mut self, request: Request, observer: &mut dyn Observer) -> Result<(), String> {
        match request {
            Request::ListSlots => {
                let mut slots = self
                    .stored()?
                    .iter()
                    .map(|(number, file)| self.describe(*number, file))
                    .collect();
                self.add_dos_slots(&mut slots);
                self.machine.offer_slots(slots, observer);
            }
            Request::Save { slot, name } => {
                let file = self.save_of(&self.saveable(), &name).encode();
                let written = self.slots.write(&self.identity, slot, &file);
                written.map_err(|error| format!("The game was not saved: {error}."))?;
            }
            Request::Restore { slot } => {
                let stored = self.stored()?.into_iter().find(|stored| stored.0 == slot);
                if stored.is_none()
                    && let Some(machine) = self.dos_machine(slot)
                {
                    self.machine.adopt(machine, observer);
                    self.played = 0;
                    return Ok(());
                }
                let (_, file) = stored.unwrap_or_default();
                let refused = |error| format!("Save {slot} cannot be restored: {error}.");
                let save = SaveFile::decode(&file).map_err(refused)?;
                self.machine.adopt(self.saved_machine(&save).map_err(refused)?, observer);
                self.played = save.played;
            }
        }
        Ok(())
    }

    fn stored(&mut self) -> Result<Vec<(u8, Vec<u8>)>, String> {
        self.slots
            .read_all(&self.identity)
            .map_err(|error| format!("The saved games cannot be read: {error}."))
    }

    /// A file that cannot be restored is listed too, so that it is not overwritten unseen.
    fn describe(&self, number: u8, file: &[u8]) -> Slot {
        match SaveFile::decode(file) {
            Ok(save) => {
                let other_build = self.build_match(&save) == BuildMatch::OtherBuild;
                Slot { number, name: save.name, other_build }
            }
            Err(_) => Slot { number, name: "(unreadable)".into(), other_build: false },
        }
    }
}
