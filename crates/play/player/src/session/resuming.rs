//! Keeping the playthrough, and going on with one.

use super::Session;
use super::autosave::{Autosave, News};
use super::panels::PanelKind;
use super::stored::Continuation;
use crate::SaveError;
use crate::playthrough::{Journal, Playthroughs};

impl Session {
    /// Call it before the window or the page goes. Without it the last few seconds may be lost.
    pub fn autosave(&mut self) {
        self.autosave.remind();
        self.write_playthrough(true);
    }

    /// The same after a panic, when the engine must not run again.
    pub fn autosave_input(&mut self) {
        self.write_playthrough(false);
    }

    pub(super) fn write_playthrough(&mut self, with_snapshot: bool) {
        if !self.settings.values.autosave {
            return;
        }
        match self.autosave.write(&mut self.player, with_snapshot) {
            Some(News::Failed(error)) => {
                self.alert(format!("Your play is not being saved: {error}"))
            }
            Some(News::Recovered) => {
                self.notice("Your play is being saved again, and none is lost")
            }
            None => {}
        }
    }

    /// The folders of the store that hold the playthroughs of all editions of this game.
    pub fn playthrough_folders(&self) -> Vec<String> {
        let others = self.edition.others(self.player.identity());
        others.iter().chain([&self.edition]).map(|edition| edition.playthroughs()).collect()
    }

    fn find_continuation(&mut self, now: u64) -> Option<Continuation> {
        self.player.time = now;
        if !self.settings.values.autosave {
            return None;
        }
        let mut problems = Vec::new();
        let continuation = self.stored().continuation(&mut problems);
        problems.into_iter().for_each(|problem| self.notice(problem));
        continuation
    }

    /// Asks whether to go on, if there is anything to go on from. `now` is as for [`Self::advance`].
    pub fn offer_to_resume(&mut self, now: u64) {
        if let Some(continuation) = self.find_continuation(now) {
            self.panels.push(self.stored().resume_panel(&continuation));
        }
    }

    /// Goes on without asking, unless that would be from another edition.
    pub fn resume(&mut self, now: u64) {
        match self.find_continuation(now) {
            Some(Continuation::Save { stored, .. }) if !self.saves.holds(&stored.key) => {
                self.open(PanelKind::Resume);
            }
            found => found.into_iter().for_each(|continuation| self.go_on_from(continuation)),
        }
    }

    /// Looks again, as another window may have played on since it was offered.
    pub(super) fn continue_latest(&mut self) {
        match self.stored().continuation(&mut Vec::new()) {
            Some(continuation) => self.go_on_from(continuation),
            None => self.notice("There is nothing to go on from"),
        }
    }

    pub(super) fn continue_playthrough(&mut self, name: &str) {
        self.autosave();
        let all = Playthroughs::read(&self.edition);
        let all = all.map_err(|error| SaveError::Unreadable(error.to_string()));
        match all.and_then(|all| all.open(name, &self.player)) {
            Ok(opened) => self.go_on_from(Continuation::of(opened)),
            Err(error) => self.notice(format!("The playthrough cannot be loaded: {error}")),
        }
    }

    fn go_on_from(&mut self, continuation: Continuation) {
        let remark = continuation.remark();
        match continuation {
            Continuation::Playthrough { opened, machine } => {
                self.autosave = Autosave::new(
                    &self.edition,
                    &self.saves,
                    Journal::continuing(&self.edition, &opened),
                );
                if opened.history.is_of_other_build() {
                    self.warn_of_other_build();
                }
                self.time.resumed_at = Some(opened.history.now());
                self.player.adopt(opened.history, *machine);
                self.close_panels();
                self.after_jump();
            }
            Continuation::Save { stored, .. } => self.load(&stored),
        }
        remark.into_iter().for_each(|remark| self.notice(remark));
    }

    pub(super) fn delete_playthrough(&mut self, name: &str) {
        let delete = |all: Playthroughs| {
            all.delete(name)?;
            // The map goes with the last one.
            if all.all().len() == 1 { self.map.folder.forget_rooms() } else { Ok(()) }
        };
        if let Err(error) = Playthroughs::read(&self.edition).and_then(delete) {
            self.notice(format!("The playthrough was not deleted: {error}"));
        }
        self.return_to(&[PanelKind::Playthroughs]);
    }
}
