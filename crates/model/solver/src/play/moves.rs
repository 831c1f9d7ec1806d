//! The things that the solver does, each from one moment of choice to the next.

use std::sync::Arc;

use daventry_analysis::ByteSet;
use daventry_drive::{CycleEnd, Drive, PATIENCE, Step};
use daventry_engine::{Button, InputFocus, Key};
use daventry_formats::commands::Action;
use daventry_formats::inventory::CARRIED;
use daventry_formats::{Direction, Var};

use super::settle::LONGEST_SPIN;
use super::{Goal, Runner};
use crate::bits::Rng;
use crate::chart::Fact;
use crate::code::{Cell, Site};

/// How many scenes may come in the way of one walk.
const MOST_STOPS: usize = 3;
/// How often an act is tried for its timing, and with how many cycles between.
const MOST_MOMENTS: usize = 60;
const BETWEEN_MOMENTS: usize = 5;

#[derive(Debug, Clone, Default)]
pub(crate) enum Act {
    #[default]
    Nothing,
    Type(Arc<str>),
    Key(Key),
    /// Which menu, and which row of it.
    Menu(u8, u8),
    /// On the inventory screen.
    Choose(u8),
    Click(u16, u16, Button),
    /// Holds a direction key for so many cycles.
    Push(Direction, u32),
    /// Presses these keys at random, for so many cycles.
    Mash {
        seed: u64,
        keys: Arc<[Key]>,
        cycles: u32,
    },
    /// Steers clear of losing control, and of adding to these counters.
    Dodge(u64, Arc<[Cell]>),
    /// Tries heading after heading, to get to any room but these.
    Roam(u64, ByteSet),
    /// Plays a game of chance with these keys, for as long as that wins money. The moves go out of
    /// the room and back, for a game whose dice do not change while the player waits.
    Gamble(u64, Arc<[Key]>, Arc<[Move]>),
    /// For up to so many cycles, until something runs that is not among these.
    Wait(u32, Arc<[Site]>),
    /// For so many cycles, or longer while one of these comes nearer, until one of them holds.
    Await(u32, Arc<[Fact]>),
}

impl Act {
    pub(crate) fn is_wait(&self) -> bool {
        matches!(self, Self::Wait(..) | Self::Await(..))
    }
}

/// It is said in terms of the game, not of ticks, so it can be made again from another state.
#[derive(Debug, Clone, Default)]
pub(crate) struct Move {
    /// The moves to make before it, for as long as ego stays in the room.
    pub(crate) openers: Arc<[Move]>,
    /// Cycles to let pass first, which changes what the dice and the other characters do.
    pub(crate) delay: u32,
    /// Each is walked to in turn.
    pub(crate) goals: Vec<Goal>,
    /// If the way there is to be found by trial and error: a seed, and the cycles that it may take.
    pub(crate) evasion: Option<(u64, u64)>,
    pub(crate) act: Act,
    /// If there are any, the act is put off until a moment at which it runs these.
    pub(crate) timed_for: Vec<Site>,
    /// Flags that are set when what it starts has ended.
    pub(crate) awaited: Vec<u8>,
    /// It is expected to change only what is shown.
    pub(crate) is_aside: bool,
}

impl From<Act> for Move {
    fn from(act: Act) -> Self {
        Self { act, ..Self::default() }
    }
}

impl Runner<'_> {
    /// Says whether it got as far as the act.
    pub(crate) fn make(&mut self, play: &Move) -> bool {
        for opener in play.openers.iter() {
            if self.rooms_entered == 0 {
                self.make(opener);
            }
        }
        let steered = self.machine.player_steers();
        let is_destination =
            |goal: &Goal| matches!(play.act, Act::Nothing) && goal.marks.exit().is_none();
        let is_ready = (0..play.delay).all(|_| {
            self.finish_cycle(LONGEST_SPIN) != CycleEnd::Stopped && self.rooms_entered == 0
        }) && play.goals.iter().all(|goal| match play.evasion {
            _ if self.rooms_entered > 0 => false,
            Some((seed, cycles)) => self.evade(goal, is_destination(goal), Rng(seed), cycles),
            None => self.reach(goal, is_destination(goal)),
        });
        let is_here = is_ready && self.rooms_entered == 0 && self.is_running();
        if is_here && !self.perform_in_time(play) {
            self.perform(&play.act);
        }
        if is_here || self.ticks > 0 {
            self.settle(steered, if is_here { &play.awaited } else { &[] });
        }
        self.let_go();
        is_here || (is_ready && matches!(play.act, Act::Nothing))
    }

    /// Walks on after a scene that cut the walk short.
    fn reach(&mut self, goal: &Goal, is_destination: bool) -> bool {
        let mut stops = Vec::new();
        while !self.walk(goal, is_destination) {
            let is_new = |at: &_| stops.len() < MOST_STOPS && !stops.contains(at);
            let Some(at) = self.stopped_at.filter(is_new).filter(|_| self.rooms_entered == 0)
            else {
                return false;
            };
            stops.push(at);
            self.settle(true, &[]);
            if self.rooms_entered > 0 || !self.machine.player_steers() {
                return false;
            }
        }
        true
    }

    /// Tries the act again and again, and takes back each try that is too early.
    fn perform_in_time(&mut self, Move { act, timed_for, .. }: &Move) -> bool {
        if timed_for.is_empty() {
            return false;
        }
        let (start, mut throws_dice) = (self.checkpoint(), false);
        for _ in 0..MOST_MOMENTS {
            let checkpoint = self.checkpoint();
            self.perform(act);
            self.idle(1);
            // Chance may have several good outcomes, and one that uses up an item is the last.
            let is_used_up = throws_dice && self.machine.item_rooms() != start.machine.item_rooms();
            if is_used_up || timed_for.iter().all(|&site| self.watch.seen.has(site as usize)) {
                return true;
            }
            // An act that draws its own number would draw the same one if it were taken back.
            let mut ran =
                self.watch.sites[checkpoint.sites..].iter().map(|&it| self.watch.code.op(it));
            throws_dice |= ran.any(|op| op.is(Action::Random));
            if !(throws_dice && self.rooms_entered == 0 && self.machine.player_steers()) {
                self.roll_back(checkpoint);
            }
            self.head(Direction::Still);
            if !self.stays_for(BETWEEN_MOMENTS) {
                break;
            }
        }
        self.roll_back(start);
        false
    }

    fn perform(&mut self, act: &Act) {
        if !matches!(act, Act::Nothing | Act::Push(..)) && self.machine.var(Var::EGO_EDGE) == 0 {
            self.head(Direction::Still);
            if self.machine.has_unread_input() && self.machine.is_between_cycles() {
                self.finish_cycle(LONGEST_SPIN);
            }
        }
        match *act {
            Act::Nothing => {}
            Act::Type(ref text) => {
                self.clear_line();
                _ = self.take(Step::Type(text[..].into()));
            }
            Act::Key(key) => self.key(key),
            Act::Menu(menu, row) => self.use_menu(menu, row),
            Act::Choose(item) => self.choose(item),
            Act::Click(x, y, button) => _ = self.take(Step::Click { x, y, button }),
            Act::Push(direction, cycles) => self.push(direction, cycles),
            Act::Mash { seed, ref keys, cycles } => self.mash(Rng(seed), keys, cycles),
            Act::Dodge(seed, ref counters) => self.dodge(Rng(seed), counters),
            Act::Roam(seed, known) => self.roam(Rng(seed), known),
            Act::Gamble(seed, ref keys, ref outing) => self.gamble(Rng(seed), keys, outing),
            Act::Wait(cycles, ref familiar) => self.wait(cycles, familiar),
            Act::Await(cycles, ref facts) => self.wait_for(cycles, facts),
        }
    }

    /// A key that was pressed for its own sake may have landed on the input line too.
    fn clear_line(&mut self) {
        let line =
            self.machine.input_line().filter(|_| self.machine.input_focus() == InputFocus::Game);
        for _ in 0..line.map_or(0, |line| line.text.len()) {
            self.key(Key::BACKSPACE);
            self.finish_cycle(LONGEST_SPIN);
        }
    }

    fn push(&mut self, direction: Direction, cycles: u32) {
        if self.machine.player_steers() {
            self.head(direction);
        } else {
            self.hold(Key::towards(direction));
        }
        let _ = (0..cycles).all(|_| {
            self.finish_cycle(LONGEST_SPIN) == CycleEnd::Finished && self.rooms_entered == 0
        });
    }

    fn mash(&mut self, mut rng: Rng, keys: &[Key], cycles: u32) {
        let (pace, score) = ([2, 6, 20][rng.below(3)], self.machine.var(Var::SCORE));
        for _ in 0..cycles {
            match rng.pick(keys).filter(|_| rng.one_in(pace)) {
                Some(&key) if key.direction().is_some() => self.hold(key),
                Some(&key) => self.key(key),
                None => {}
            }
            if self.finish_cycle(LONGEST_SPIN) == CycleEnd::Stopped
                || self.rooms_entered > 0
                || self.machine.var(Var::SCORE) > score
            {
                return;
            }
        }
    }

    fn use_menu(&mut self, menu: u8, row: u8) {
        self.key(Key::ESCAPE);
        let asked = self.machine.cycles();
        while self.machine.input_focus() == InputFocus::Game
            && self.machine.cycles() < asked + 3
            && self.ticks < PATIENCE.into()
            && self.wait_tick()
        {}
        if self.machine.input_focus() == InputFocus::Menu {
            let across = std::iter::repeat_n(self.machine.sideways_keys()[0], menu.into());
            let down = std::iter::repeat_n(Key::DOWN, row.into());
            self.press_all([Key::HOME].into_iter().chain(across).chain([Key::PAGE_UP]).chain(down));
        }
    }

    fn choose(&mut self, item: u8) {
        let rooms = self.machine.item_rooms();
        let place_of =
            |item: u8| rooms.iter().take(item.into()).filter(|&&room| room == CARRIED).count();
        let last = self.machine.var(Var::SELECTED_ITEM);
        let (from, to) =
            (if self.machine.carries(last) { place_of(last) } else { 0 }, place_of(item));
        self.press_all(std::iter::repeat_n(
            self.machine.sideways_keys()[usize::from(to < from)],
            from.abs_diff(to),
        ));
    }

    /// And then Enter.
    fn press_all(&mut self, keys: impl Iterator<Item = Key>) {
        for key in keys.chain([Key::ENTER]) {
            self.key(key);
            self.wait_tick();
        }
    }
}
