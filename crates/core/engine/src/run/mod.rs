//! The interpreter's rules. Each file adds one subject's methods to [`Run`].

mod actions;
mod animation;
mod conditions;
mod cycle;
mod drawing;
mod execute;
mod inventory;
mod lifecycle;
mod menu;
mod movement;
mod object_actions;
mod placement;
mod prompt;
mod repairs;
mod resources;
mod slots;
mod steering;
mod trace;
mod typing;
mod waiting;
mod walk_rules;
mod windows;
mod wording;
mod writing;

pub(crate) use inventory::{keys_to_inventory, keys_to_item};
pub use walk_rules::{EmptyRoom, WalkRules, WalkStep};

use std::fmt;

use daventry_formats::{ResourceId, Var};
use daventry_loader::{Game, ResourceError};

use self::steering::Steering;
use crate::formatter::Formatter;
use crate::state::State;
use crate::{Fault, Observer, Outcome, PreparedGame, Request, Warning};

/// What a machine keeps that is no part of the game, and so is not saved.
#[derive(Clone, Default)]
pub(crate) struct Unsaved {
    pub(crate) strict: bool,
    pub(crate) followed: bool,
    pub(crate) reports_actions: bool,
    pub(crate) cycles: u64,
    pub(crate) request: Option<Request>,
    /// Whether ego was kept to water, and to land, in the last cycle. Logics say so anew in each.
    pub(crate) ego_limits: (bool, bool),
}

/// A machine at work, for the length of one tick.
pub(crate) struct Run<'a> {
    prepared: &'a PreparedGame,
    game: &'a Game,
    state: &'a mut State,
    unsaved: &'a mut Unsaved,
    observer: &'a mut dyn Observer,
    /// The logic and offset of the command being carried out.
    place: Option<(u8, u16)>,
    /// The work done in this tick, in commands.
    spent: u32,
    /// The steps of logics among that work.
    steps: u32,
    /// A script has read the mouse in this tick.
    mouse_read: bool,
}

impl<'a> Run<'a> {
    pub(crate) fn new(
        prepared: &'a PreparedGame,
        state: &'a mut State,
        unsaved: &'a mut Unsaved,
        observer: &'a mut dyn Observer,
    ) -> Self {
        Self {
            game: prepared.game(),
            prepared,
            state,
            unsaved,
            observer,
            place: None,
            spent: 0,
            steps: 0,
            mouse_read: false,
        }
    }

    fn var(&self, number: u8) -> u8 {
        self.state.memory[Var(number)]
    }

    fn set_var(&mut self, number: u8, value: u8) {
        self.state.memory[Var(number)] = value;
    }

    fn stop_sound(&mut self) {
        self.state.speaker.stop(&mut self.state.memory);
    }

    fn steering(&mut self) -> Steering<'_> {
        let State { stage, memory, random, .. } = &mut *self.state;
        Steering { stage, memory, random, profile: &self.game.profile }
    }

    fn formatter(&self) -> Formatter<'_> {
        Formatter { prepared: self.prepared, state: self.state }
    }

    /// Whether the game may take its next step in this tick.
    fn can_go_on(&self) -> bool {
        self.state.wait.is_none()
            && self.unsaved.request.is_none()
            && matches!(self.state.outcome, Outcome::Running)
            && !self.is_held()
    }

    /// Ends the game. The first fault is the one reported.
    #[cold]
    fn fail(&mut self, problem: fmt::Arguments<'_>, resource: Option<ResourceId>) {
        if self.state.outcome == Outcome::Running {
            let message = Warning { place: self.place, problem }.to_string();
            self.state.outcome = Outcome::Fault(Fault { message, resource });
            self.state.speaker.playing = None;
        }
    }

    /// For what would have stopped the original, where the caller goes on as the author meant.
    #[cold]
    fn warn(&mut self, problem: fmt::Arguments<'_>) {
        self.warn_about(problem, None);
    }

    fn warn_about(&mut self, problem: fmt::Arguments<'_>, resource: Option<ResourceId>) {
        if self.unsaved.strict {
            self.fail(problem, resource);
        } else {
            self.observer.warn(Warning { place: self.place, problem });
        }
    }

    /// For a resource that the game cannot do without.
    #[inline]
    fn require<T>(&mut self, resource: Result<T, ResourceError>) -> Option<T> {
        resource.map_err(|error| self.fail_for(error)).ok()
    }

    #[cold]
    fn fail_for(&mut self, error: ResourceError) {
        self.fail(format_args!("{error}"), Some(error.id()));
    }

    /// For a resource that it can.
    fn optional<T>(&mut self, resource: Result<T, ResourceError>) -> Option<T> {
        resource.map_err(|error| self.warn_about(format_args!("{error}"), Some(error.id()))).ok()
    }
}
