//! Telling the player of a death or a dead end, and going back to before it.

use daventry_assist::{Reply, Request};
use daventry_drive::survival::{can_live, is_safe};
use daventry_engine::{Machine, TICKS_PER_SECOND};
use daventry_formats::Var;

use super::{Event, Session};
use crate::playthrough::last_safe_tick;

/// For how long the game may be in control before it is asked whether the player lives. Each later
/// check waits twice as long.
const FIRST_CHECK: u32 = 2 * TICKS_PER_SECOND;

#[derive(Default)]
pub(super) struct Peril {
    /// For how many ticks the game has been in control, if the player has been since the last jump.
    unsteered: Option<u32>,
    pub(super) is_over: bool,
    /// The room, the score and the items at the last check for a dead end. A typed line clears it.
    pub(super) judged: Option<(u8, u8, Vec<u8>)>,
    /// Whether the adviser has yet to answer that check.
    is_waiting: bool,
    is_dead_end: bool,
}

impl Peril {
    /// The adviser is needed for something else, so a check that it has not answered is made again.
    pub(super) fn give_way(&mut self) {
        if std::mem::take(&mut self.is_waiting) {
            self.judged = None;
        }
    }

    fn note_control(&mut self, machine: &Machine, can_walk: bool) {
        if can_walk {
            (self.unsteered, self.is_over) = (Some(0), false);
        } else if let Some(ticks) = &mut self.unsteered {
            *ticks = ticks.saturating_add(1);
            if !self.is_over
                && ticks.is_multiple_of(FIRST_CHECK)
                && (*ticks / FIRST_CHECK).is_power_of_two()
            {
                self.is_over = !can_live(machine);
            }
        }
    }
}

impl Session {
    /// Whether the player has died, so that a front end should offer the last safe moment.
    pub fn is_over(&self) -> bool {
        self.peril.is_over
    }

    /// Call it after each tick of live play.
    pub(super) fn watch_for_peril(&mut self) {
        let (machine, values) = (self.player.machine(), &self.settings.values);
        let (was_over, can_walk) = (self.peril.is_over, machine.player_steers());
        if values.rewind {
            self.peril.note_control(machine, can_walk);
        }
        if values.hints && values.dead_ends && can_walk && machine.is_between_cycles() {
            self.watch_for_dead_end();
        }
        if self.peril.is_over != was_over {
            self.touch();
        }
    }

    fn watch_for_dead_end(&mut self) {
        let machine = self.player.machine();
        let now =
            Some((machine.var(Var::ROOM), machine.var(Var::SCORE), machine.item_rooms().into()));
        if self.peril.judged == now {
            return;
        }
        (self.peril.judged, self.peril.is_waiting) = (now, true);
        let request = if self.peril.is_dead_end { Request::MayWin } else { Request::IsDeadEnd };
        self.guide.adviser.ask(request, machine);
    }

    /// Call it once a frame.
    pub(super) fn await_dead_end_check(&mut self) {
        if !self.peril.is_waiting {
            return;
        }
        match self.guide.adviser.poll() {
            Some(Reply::Verdict(may_win)) if self.peril.is_dead_end => {
                self.peril.is_dead_end = !may_win;
            }
            Some(Reply::Verdict(true)) => {
                self.peril.is_dead_end = true;
                self.notice("The game can no longer be won. Hints has a way back");
            }
            Some(Reply::Verdict(false)) => {}
            Some(Reply::Failure(cause)) => {
                self.events.push(Event::Warning(format!("cannot check for a dead end: {cause}")));
            }
            _ => return,
        }
        self.peril.is_waiting = false;
    }

    pub(super) fn go_back_to_safety(&mut self) {
        if is_safe(self.machine()) {
            return self.notice("You are in no danger");
        }
        let now = self.now();
        let found = self.player.history_mut().and_then(|history| last_safe_tick(history, now));
        self.go_back_to(found, "There is no safe moment to go back to");
    }

    /// Stands still at that tick.
    pub(super) fn go_back_to(&mut self, tick: Option<u32>, if_none: &str) {
        self.close_panels();
        let Some(tick) = tick else { return self.notice(if_none) };
        self.seek(tick);
        // Ego would walk on into the same trouble.
        self.time.resumed_at = Some(tick);
    }
}
