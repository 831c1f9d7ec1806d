//! When the playthrough is written.

use std::io;

use daventry_engine::{Outcome, TICKS_PER_SECOND};

use crate::Player;
use crate::edition::Edition;
use crate::playthrough::{Journal, Playthroughs, Stamp};
use crate::save_folder::{SaveFolder, StoredSave};

/// Frames from one write to the next, with a key press in between and without.
const INTERVAL: (u32, u32) = (TICKS_PER_SECOND, 3 * TICKS_PER_SECOND);
/// While writes fail, the player is told again after this many frames.
const REMINDER: u32 = 120 * TICKS_PER_SECOND;

pub(super) struct Autosave {
    edition: Edition,
    saves: SaveFolder,
    pub(super) journal: Journal,
    /// When the player last pressed something. A title screen that was only looked at is not kept.
    pressed_at: Option<u64>,
    has_new_press: bool,
    written_at: u64,
    /// If the clock has been put back, a time after all that was stored before.
    earliest: Option<u64>,
    frames: u32,
    /// While writes fail: frames since the player was told.
    failing: Option<u32>,
}

/// What the player must be told of a write.
pub(super) enum News {
    Failed(io::Error),
    Recovered,
}

impl Autosave {
    pub(super) fn new(edition: &Edition, saves: &SaveFolder, journal: Journal) -> Self {
        Self {
            edition: edition.clone(),
            saves: saves.clone(),
            journal,
            pressed_at: None,
            has_new_press: false,
            written_at: 0,
            earliest: None,
            frames: 0,
            failing: None,
        }
    }

    pub(super) fn note_press(&mut self, now: u64) {
        (self.pressed_at, self.has_new_press) = (Some(now), true);
    }

    pub(super) fn is_played(&self) -> bool {
        self.pressed_at.is_some()
    }

    /// Counts a frame, and says whether a write is due.
    pub(super) fn is_due(&mut self) -> bool {
        self.frames = self.frames.saturating_add(1);
        self.failing = self.failing.map(|frames| frames.saturating_add(1));
        // A save that is newer than the playthrough would be what Continue takes.
        let has_saved = self.saves.last_saved() > self.written_at && self.failing.is_none();
        has_saved || self.frames >= if self.has_new_press { INTERVAL.0 } else { INTERVAL.1 }
    }

    /// So that a failure is told even if it has been before.
    pub(super) fn remind(&mut self) {
        self.failing = self.failing.map(|_| REMINDER);
    }

    /// A snapshot makes this very moment last, whatever becomes of the rules or the game.
    pub(super) fn write(&mut self, player: &mut Player, with_snapshot: bool) -> Option<News> {
        if self.saves.last_saved() > self.written_at {
            self.note_press(player.time);
        }
        let written = self.write_since(self.pressed_at?, player, with_snapshot);
        (self.frames, self.has_new_press) = (0, false);
        match written {
            Ok(()) => self.failing.take().map(|_| News::Recovered),
            Err(_) if self.failing.is_some_and(|frames| frames < REMINDER) => None,
            Err(error) => {
                self.failing = Some(0);
                Some(News::Failed(error))
            }
        }
    }

    fn write_since(
        &mut self,
        pressed_at: u64,
        player: &mut Player,
        with_snapshot: bool,
    ) -> io::Result<()> {
        let earliest = match self.earliest {
            Some(earliest) => earliest,
            None => {
                self.edition.label(player.save_of(player.machine(), ""))?;
                let played = Playthroughs::read(&self.edition)?.written_at();
                let saved = self.saves.all()?.first().map_or(0, StoredSave::saved_at);
                let latest = played.max(saved);
                *self.earliest.insert(if latest >= player.time {
                    latest.saturating_add(1)
                } else {
                    0
                })
            }
        };
        let written_at = player.time.max(earliest).max(self.saves.last_saved());
        let (window, played_at) = (player.first_seed, pressed_at.max(earliest));
        let has_ended = *player.machine().outcome() != Outcome::Running;
        let Some(history) = player.history() else { return Ok(()) };
        let resume = if has_ended { history.run_up() } else { history.now() };
        if with_snapshot {
            player.snapshot(resume, false);
        }
        if let Some(history) = player.history_mut()
            && (self.journal.is_behind(history, resume)
                || self.saves.last_saved() > self.written_at)
        {
            self.journal.write(history, &Stamp { resume, written_at, played_at, window })?;
            self.written_at = written_at;
        }
        Ok(())
    }
}
