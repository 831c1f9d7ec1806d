//! The moments at which a game's repairs apply. Which game has which is in the loader's table.

use daventry_formats::Var;
use daventry_loader::{Change, Workaround};

use super::Run;
use crate::TICKS_PER_SECOND;
use crate::state::TICKS_PER_BEAT;

/// Text that is wiped out in the cycle that wrote it, or in the next, cannot have been read.
const UNREAD_CYCLES: u8 = 2;
const READING_TICKS: u8 = 2 * TICKS_PER_SECOND as u8;

impl<'a> Run<'a> {
    fn workarounds(&self) -> impl Iterator<Item = Workaround> + use<'a> {
        self.prepared.workarounds.iter().copied()
    }

    /// The twentieths of a second between cycles, when v10 has this value.
    pub(super) fn cycle_delay(&self, asked: u8) -> u8 {
        let delay = asked.saturating_add(self.game.profile.extra_delay);
        self.workarounds().fold(delay, |delay, workaround| match workaround {
            Workaround::LeastDelay(least) => delay.max(least),
            _ => delay,
        })
    }

    pub(super) fn set_seconds(&mut self, seconds: u8) {
        self.state.memory[Var::SECONDS] = seconds;
        if self.workarounds().any(|workaround| workaround == Workaround::WholeSeconds) {
            self.state.clock.beats = 0;
        }
    }

    pub(super) fn has_reading_time(&self) -> bool {
        self.workarounds().any(|workaround| workaround == Workaround::ReadingTime)
    }

    /// For text over the picture that the game does not wait at.
    pub(super) fn note_unread_text(&mut self) {
        if self.has_reading_time() {
            self.state.clock.unread_for = UNREAD_CYCLES;
        }
    }

    /// The original now goes to the disk, with the old screen still showing.
    fn give_reading_time(&mut self) {
        if std::mem::take(&mut self.state.clock.unread_for) > 0 {
            self.state.clock.reading = READING_TICKS;
        }
    }

    pub(super) fn repair_room(&mut self, entered: u8) {
        self.give_reading_time();
        for workaround in self.workarounds() {
            match workaround {
                Workaround::InRoom(room, change) if room == entered => self.make_change(change),
                Workaround::InEveryRoom(change) => self.make_change(change),
                _ => {}
            }
        }
    }

    pub(super) fn repair_picture(&mut self, drawn: u8) {
        self.give_reading_time();
        for workaround in self.workarounds() {
            match workaround {
                Workaround::WithPicture(picture, change) if picture == drawn => {
                    self.make_change(change)
                }
                _ => {}
            }
        }
    }

    fn make_change(&mut self, change: Change) {
        match change {
            Change::CycleRate { var, delay } => {
                let ticks = u32::from(self.cycle_delay(delay)) * u32::from(TICKS_PER_BEAT);
                self.state.memory[var] = (TICKS_PER_SECOND / ticks.max(1)) as u8;
            }
            Change::Reset(flag) => self.state.memory[flag] = false,
        }
    }
}
