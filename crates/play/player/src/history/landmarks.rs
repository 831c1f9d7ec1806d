//! The moments that one key goes back to.

use daventry_engine::{InputFocus, Machine, Observer, Outcome, Shown, TICKS_PER_SECOND, Warning};

/// Going back to before a room goes this far, which leaves time to turn away.
const RUN_UP: u32 = 3 * TICKS_PER_SECOND / 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Landmark {
    Command,
    Room,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Mark {
    pub(crate) kind: Landmark,
    pub(crate) happened: u32,
    pub(crate) before: u32,
}

pub(super) struct Landmarks {
    marks: Vec<Mark>,
    /// The last tick at which nothing was being typed or asked.
    idle: u32,
    /// The ticks at which saves were loaded. A run-up starts no earlier than the last.
    jumps: Vec<u32>,
}

impl Landmarks {
    pub(super) fn new(marks: Vec<Mark>, idle: u32) -> Self {
        Self { marks, idle, jumps: Vec::new() }
    }

    pub(super) fn marks(&self) -> &[Mark] {
        &self.marks
    }

    pub(super) fn run_up(&self) -> u32 {
        self.idle.saturating_sub(RUN_UP).max(self.jumps.last().copied().unwrap_or(0))
    }

    pub(super) fn note_jump(&mut self, tick: u32) {
        self.jumps.push(tick);
        self.idle = tick;
    }

    pub(super) fn forget_after(&mut self, tick: u32) {
        self.marks.retain(|mark| mark.happened < tick);
        self.jumps.retain(|&jump| jump <= tick);
        self.idle = self.idle.min(tick);
    }

    /// For the tick that began at `happened`.
    pub(super) fn note_tick(&mut self, happened: u32, machine: &Machine, seen: &[Landmark]) {
        for &kind in seen {
            let before = if kind == Landmark::Command { self.idle } else { self.run_up() };
            let last = self.marks.iter().rfind(|mark| mark.kind == kind);
            if last.is_none_or(|last| last.before != before) {
                self.marks.push(Mark { kind, happened, before });
            }
        }
        let is_busy = machine.has_unread_input() || !machine.typed().is_empty();
        if machine.input_focus() == InputFocus::Game
            && !is_busy
            && *machine.outcome() == Outcome::Running
        {
            self.idle = happened + 1;
        }
    }
}

/// Hears the landmarks of one tick, and passes everything on.
pub(crate) struct LandmarkObserver<'a> {
    pub(crate) seen: Vec<Landmark>,
    pub(crate) has_restarted: bool,
    pub(crate) inner: &'a mut dyn Observer,
}

impl Observer for LandmarkObserver<'_> {
    fn text(&mut self, how: Shown, text: &[u8]) {
        if how == Shown::Typed {
            self.seen.push(Landmark::Command);
        }
        self.inner.text(how, text);
    }

    fn log(&mut self, entry: &[u8]) {
        self.inner.log(entry);
    }

    fn warn(&mut self, warning: Warning<'_>) {
        self.inner.warn(warning);
    }

    fn room(&mut self, number: u8) {
        self.seen.push(Landmark::Room);
        self.inner.room(number);
    }

    fn restart(&mut self) {
        self.has_restarted = true;
        self.inner.restart();
    }
}
