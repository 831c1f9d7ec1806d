//! Letting the game answer: closing its windows, and sitting through its scenes.

use daventry_drive::{CycleEnd, Drive};
use daventry_engine::Machine;
use daventry_formats::commands::Action;
use daventry_formats::{Direction, Flag, Var};
use rustc_hash::FxHashSet;

use super::Runner;
use crate::bits::hash;
use crate::chart::Fact;
use crate::code::{Cell, Op, Role, Site, read};

/// A move is over after this many cycles in which nothing new ran.
const QUIET: u32 = 2;
/// Or this many, if it took the controls away,
const QUIET_IN_SCENE: u32 = 40;
/// or this many, if something that it started has yet to end.
const QUIET_WHILE_AWAITING: u32 = 250;
/// Cycles for which ego may be walked about by the game and count as something new.
const LONGEST_ESCORT: u32 = 1500;
/// A logic that runs on for this many ticks is waiting for something.
pub(super) const LONGEST_SPIN: u32 = 20;
/// No counter is waited for for longer.
const LONGEST_COUNT: u32 = 8000;
/// A wait ends after this many cycles in states that it has seen. At full speed it is a second.
const LONGEST_STANDSTILL: u32 = 64;

impl Runner<'_> {
    /// Some games go from their introduction to their first room by restarting.
    pub(super) fn restarts_to_begin(&self) -> bool {
        let last = self.watch.sites.last().map(|&site| self.watch.code.op(site));
        let is_restart = |op: &Op| {
            op.role == Role::Stirs && matches!(op.action(), Some((Action::RestartGame, _)))
        };
        self.machine.var(Var::SCORE) == 0 && last.is_some_and(is_restart)
    }

    pub(super) fn offers_items(&self) -> bool {
        self.machine.flag(Flag::SELECT_ITEMS) && self.watch.code.survey.chooses_items
    }

    /// Plays on until nothing more comes of what was done. `awaited` are flags that it will set.
    pub(super) fn settle(&mut self, steered: bool, awaited: &[u8]) {
        let mut awaited = awaited.to_vec();
        let (mut quiet, mut escorted, mut rooms) = (0, 0, self.rooms_entered);
        let mut is_scene = steered || rooms > 0;
        loop {
            let (sites, place) = (self.watch.sites.len(), self.machine.position(0));
            let had_input = self.machine.has_unread_input();
            self.head(Direction::Still);
            if self.finish_cycle(LONGEST_SPIN) != CycleEnd::Finished {
                return;
            }
            let steers = self.machine.player_steers();
            if std::mem::replace(&mut rooms, self.rooms_entered) != rooms {
                is_scene = true;
                awaited.clear();
            }
            let is_escorted =
                !steers && place != self.machine.position(0) && escorted < LONGEST_ESCORT;
            escorted += u32::from(is_escorted);
            let has_ended = !had_input
                && awaited.extract_if(.., |flag| self.machine.flag(Flag(*flag))).count() > 0;
            quiet = if self.watch.sites.len() > sites || is_escorted || has_ended {
                0
            } else {
                quiet + 1
            };
            let enough = match () {
                () if !awaited.is_empty() => QUIET_WHILE_AWAITING,
                () if is_scene && !steers => QUIET_IN_SCENE,
                () => QUIET,
            };
            if quiet >= enough {
                return;
            }
        }
    }

    /// Stands by until something happens that is not `familiar`, which is sorted, or until the game
    /// only goes round in circles.
    pub(super) fn wait(&mut self, cycles: u32, familiar: &[Site]) {
        let controls =
            |runner: &Self| (runner.machine.player_steers(), runner.machine.takes_commands());
        let (before, mut left) = (controls(self), cycles);
        let (mut states, mut stale) = (FxHashSet::default(), 0);
        let (mask, mut has_changed) = (self.watched_vars(), false);
        while left > 0 && stale < LONGEST_STANDSTILL {
            let sites = self.watch.sites.len();
            let turn = self.finish_cycle(LONGEST_SPIN);
            let is_listening = !before.0 && self.machine.sound().is_some();
            stale =
                if states.insert(self.state_hash(&mask)) || is_listening { 0 } else { stale + 1 };
            left = if self.watch.sites.len() > sites { left.max(cycles / 2) } else { left - 1 };
            let mut fresh = self.watch.sites[sites..]
                .iter()
                .filter(|site| familiar.binary_search(site).is_err());
            has_changed |= is_listening || fresh.clone().next().is_some();
            let is_notable = |op: &Op| op.role.has_effect() && op.is_weighty;
            if turn == CycleEnd::Stopped
                || self.rooms_entered > 0
                || controls(self) != before
                || fresh.any(|&site| is_notable(self.watch.code.op(site)))
            {
                return;
            }
        }
        self.is_at_rest = stale >= LONGEST_STANDSTILL || !has_changed;
    }

    pub(crate) fn idle(&mut self, cycles: u32) {
        _ = (0..cycles).all(|_| self.finish_cycle(LONGEST_SPIN) != CycleEnd::Stopped);
    }

    /// Stands by until one of some facts holds, the score changes or the game takes control.
    pub(super) fn wait_for(&mut self, cycles: u32, facts: &[Fact]) {
        let holds = |fact: &Fact, machine: &Machine| fact.holds(|cell| read(cell, machine));
        let facts = Vec::from_iter(facts.iter().filter(|fact| !holds(fact, &self.machine)));
        let counters = facts.iter().filter(|fact| matches!(fact.cell, Cell::Var(_)));
        let mut counters =
            Vec::from_iter(counters.map(|fact| (fact, read(fact.cell, &self.machine))));
        let (score, mask) = (self.machine.var(Var::SCORE), self.watched_vars());
        let (mut states, mut stale, mut left) = (FxHashSet::default(), 0, cycles);
        for _ in 0..LONGEST_COUNT.min(8 * cycles) {
            let is_over = self.finish_cycle(LONGEST_SPIN) == CycleEnd::Stopped
                || self.rooms_entered > 0
                || !self.machine.player_steers()
                || self.machine.var(Var::SCORE) != score
                || facts.iter().any(|fact| holds(fact, &self.machine));
            self.watch.cost.work += 10 * facts.len() as u64;
            stale = if states.insert(self.state_hash(&mask)) { 0 } else { stale + 1 };
            left -= 1;
            for (fact, last) in &mut counters {
                let now = read(fact.cell, &self.machine);
                if now.abs_diff(*last) == 1 && fact.distance(now) < fact.distance(*last) {
                    left = left.max(cycles);
                }
                *last = now;
            }
            if is_over || left == 0 || stale >= LONGEST_STANDSTILL {
                return;
            }
        }
    }

    /// All ones for each variable that counts. The clock does only where it is looked at.
    fn watched_vars(&self) -> [u8; 256] {
        let code = self.watch.code;
        let logics = self.machine.loaded_logics().chain(self.machine.calls().map(|call| call.0));
        let is_timed = logics.flat_map(|logic| code.ops_of(logic)).any(Op::reads_clock);
        std::array::from_fn(|var| {
            let is_clock = (Var::SECONDS..=Var::DAYS).contains(&Var(var as u8));
            let counts =
                if is_clock { is_timed } else { code.survey.weighty[Cell::Var(var as u8).index()] };
            if counts { u8::MAX } else { 0 }
        })
    }

    fn state_hash(&self, mask: &[u8; 256]) -> u64 {
        let vars: [u8; 256] = std::array::from_fn(|var| self.machine.vars()[var] & mask[var]);
        let poses =
            self.machine.objects().map(|each| hash((each.number, each.x, each.y, each.cel)));
        hash((vars, poses.fold(0, u64::wrapping_add)))
    }
}
