//! How a player moves in time: by input and ticks, by loads, and along its history.

use std::sync::Arc;

use daventry_drive::survival;
use daventry_engine::{Input, Machine, Observer, TICKS_PER_SECOND};
use daventry_formats::Var;

use super::Player;
use crate::history::{FreshStart, History, LandmarkObserver, Snapshot, Trail, serve_nothing};
use crate::save_file::SaveFile;

/// A restart after this much play, or after any points, begins another playthrough.
const WORTH_KEEPING_AT_RESTART: u64 = 120 * TICKS_PER_SECOND as u64;
/// So does a load that goes back this far. A nearer one is part of playing, and can be rewound.
const WORTH_KEEPING_AT_LOAD: u64 = 600 * TICKS_PER_SECOND as u64;

impl Player {
    /// Keeps every moment from here on, for [`Self::seek`] and [`Self::recording`].
    pub fn with_history(mut self) -> Self {
        if self.history.is_none() {
            self.begin_history();
        }
        self
    }

    fn begin_history(&mut self) {
        let seed = self.seed.filter(|_| self.played == 0 && !self.machine.has_unread_input());
        let first = self.snapshot_of(&self.machine, 0, self.played, true);
        let trail = Trail::new(vec![first], &self.machine, self.identity.build);
        self.history = trail.map(|trail| History::new(trail, seed));
    }

    /// Goes on with a stored history, which stands at `machine`.
    pub(crate) fn adopt(&mut self, history: History, machine: Machine) {
        self.played = history.played_at(history.now());
        (self.history, self.machine, self.seed) = (Some(history), machine, None);
    }

    fn snapshot_of(&self, machine: &Machine, tick: u32, played: u64, is_seam: bool) -> Snapshot {
        let file = SaveFile { played, ..self.save_of(machine, "Playthrough") }.encode();
        Snapshot { tick, played, is_seam, file, key: None }
    }

    /// Takes one of a tick of the history, unless it has one.
    pub(crate) fn snapshot(&mut self, tick: u32, is_seam: bool) {
        let Some(history) = &mut self.history else { return };
        let last = history.trail.before(tick);
        if last.tick < tick || is_seam && !last.is_seam {
            let (machine, played) = (history.machine_at(tick), history.played_at(tick));
            let snapshot = self.snapshot_of(&machine, tick, played, is_seam);
            if let Some(history) = &mut self.history {
                history.trail.add(snapshot);
            }
        }
    }

    /// Ends a tick of the history.
    fn note_snapshot(&mut self, is_seam: bool, fresh_start: Option<FreshStart>) {
        let Some(history) = &self.history else { return };
        if is_seam || history.trail.is_due(history.now()) {
            let snapshot = self.snapshot_of(&self.machine, history.now(), self.played, is_seam);
            if let Some(history) = &mut self.history {
                history.trail.add(snapshot);
                history.fresh_starts.extend(fresh_start);
            }
        }
    }

    pub(crate) fn history(&self) -> Option<&History> {
        self.history.as_ref()
    }

    pub(crate) fn history_mut(&mut self) -> Option<&mut History> {
        self.history.as_mut()
    }

    /// In the past, this and [`Self::tick`] start a new future in place of the old.
    pub fn input(&mut self, input: Input) {
        if let Some(history) = &mut self.history {
            history.note_input(input);
        }
        self.machine.input(input);
    }

    /// Advances by a sixtieth of a second.
    pub fn tick(&mut self, observer: &mut dyn Observer) {
        self.played = self.played.saturating_add(1);
        let Some(history) = &mut self.history else {
            self.machine.tick(observer);
            let request = self.machine.take_request();
            return self.serve_all(request, observer);
        };
        history.go_live();
        let start = FreshStart { after: history.now(), run_up: history.run_up() };
        let (played, score) = (self.played, self.machine.var(Var::SCORE));
        let mut watch =
            LandmarkObserver { seen: Vec::new(), has_restarted: false, inner: observer };
        self.machine.tick(&mut watch);
        let mut is_seam = false;
        if let Some(request) = self.machine.take_request() {
            let mut replayed = self.machine.clone();
            serve_nothing(&mut replayed, Some(request.clone()));
            self.serve_all(Some(request), &mut watch);
            is_seam = replayed.save() != self.machine.save();
        }
        let restarts = watch.has_restarted && (score > 0 || played >= WORTH_KEEPING_AT_RESTART);
        if restarts {
            self.played = 1;
        }
        if let Some(history) = &mut self.history {
            history.note_tick(&self.machine, &watch.seen);
        }
        let is_fresh = restarts || played.saturating_sub(self.played) >= WORTH_KEEPING_AT_LOAD;
        self.note_snapshot(is_seam || is_fresh, is_fresh.then_some(start));
    }

    /// Goes to a tick of the history, or as near as it reaches, and says which that was.
    pub fn seek(&mut self, tick: u32) -> u32 {
        let Some(history) = &mut self.history else { return 0 };
        self.machine = history.seek(tick);
        self.played = history.played_at(history.now());
        history.now()
    }

    /// In the past, lives the next tick again. Says whether there was one.
    pub(crate) fn follow(&mut self, observer: &mut dyn Observer) -> bool {
        let Some(history) = &mut self.history else { return false };
        let followed = history.follow(&mut self.machine, observer);
        self.played = history.played_at(history.now());
        followed
    }

    /// A script that plays from the start of the history to the present tick.
    pub fn recording(&self) -> Option<String> {
        Some(self.history.as_ref()?.to_script(|machine| self.save_of(machine, "").encode()))
    }

    /// Goes on in another build of the game, in which the history is replayed from now on.
    pub fn rebuilt(&mut self, machine: Machine) {
        self.identity = Self::around(machine.clone()).identity;
        if let Some(history) = &mut self.history {
            history.set_build(Arc::clone(machine.prepared()), self.identity.build);
        }
        self.jump_to(machine, self.played);
    }

    /// Plays on from this tick with ego standing still, and makes a seam of it.
    pub(crate) fn stand(&mut self) {
        let standing = survival::standing(&self.machine);
        if standing.save() != self.machine.save() {
            self.jump_to(standing, self.played);
        } else if let Some(history) = &self.history {
            self.snapshot(history.now(), true);
        }
    }

    pub(super) fn jump_to(&mut self, machine: Machine, played: u64) {
        let is_fresh = self.played.saturating_sub(played) >= WORTH_KEEPING_AT_LOAD;
        (self.machine, self.seed, self.played) = (machine, None, played);
        self.machine.set_strict(self.strict);
        match &mut self.history {
            Some(history) if history.end() > 0 => {
                let start = FreshStart { after: history.now(), run_up: history.now() };
                history.note_jump(&self.machine);
                self.note_snapshot(true, is_fresh.then_some(start));
            }
            Some(_) => self.begin_history(),
            None => {}
        }
    }
}
