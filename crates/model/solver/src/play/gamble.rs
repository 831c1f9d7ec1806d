//! Winning at a game of chance, as a player does who restores after each loss.

use daventry_drive::{CycleEnd, Drive};
use daventry_engine::Key;
use daventry_formats::Var;

use super::settle::LONGEST_SPIN;
use super::{Move, Runner};
use crate::bits::Rng;
use crate::code::total;

/// A variable holds little more.
pub(crate) const RICH: u32 = 240;
/// The game is left after so many rounds in a row that bring no new riches.
const MOST_ROUNDS: usize = 24;
/// How often a bet is made at another moment before the round is taken to be lost.
const MOST_TRIES: usize = 4;
/// If that has not helped in so many rounds, waiting does not change the dice.
const MOST_VAIN_ROUNDS: i32 = 4;
/// In cycles. A key that has taken no stake after the first made no bet.
const STAKE_TIME: u32 = 12;
const LONGEST_BET: u32 = 250;
/// How often a key that may raise the stake is pressed.
const RAISES: [usize; 2] = [20, 4];

impl Runner<'_> {
    pub(super) fn gamble(&mut self, mut rng: Rng, keys: &[Key], outing: &[Move]) {
        let mut richest = self.checkpoint();
        let mut stakes = self.raise_stakes(keys);
        if stakes.is_empty() {
            // The last round may not be over.
            self.idle(LONGEST_BET);
            stakes = self.raise_stakes(keys);
        }
        let (mut rounds, mut slowest_win, mut vain_rounds) = (0, None, 0);
        while let (Some(least), Some(most)) = (stakes.first(), stakes.last())
            && rounds < MOST_ROUNDS
            && self.is_running()
            && self.rooms_entered == 0
            && self.wealth() < RICH
        {
            let longest = slowest_win.map_or(LONGEST_BET, |cycles| 2 * cycles);
            let is_vain = vain_rounds >= MOST_VAIN_ROUNDS;
            let tries = if is_vain && outing.is_empty() { 1 } else { MOST_TRIES };
            let win = (0..tries).find_map(|attempt| {
                let checkpoint = self.checkpoint();
                let goes_out = is_vain && attempt > 0;
                let wait = rng.below(if goes_out { 50 } else { 8 } << rounds.min(4)) as u32;
                let is_ready = self.go_out(if goes_out { outing } else { &[] }, wait);
                let win = if is_ready { self.bet(most.1, longest) } else { None };
                match win {
                    None => self.roll_back(checkpoint),
                    Some(_) if attempt > 0 && !is_vain => vain_rounds = i32::MIN,
                    Some(_) => {}
                }
                win
            });
            vain_rounds += i32::from(win.is_none());
            if win.is_none() && is_vain {
                self.lose_little(least, longest);
            }
            slowest_win = slowest_win.max(win);
            self.idle(slowest_win.unwrap_or(0));
            rounds += 1;
            if self.wealth() > total(&self.watch.code.survey.funds, &richest.machine) {
                (richest, rounds) = (self.checkpoint(), 0);
            }
        }
        self.roll_back(richest);
    }

    /// Makes a small bet, as that surely changes the dice, unless it would end the game.
    fn lose_little(&mut self, &(stake, key): &(u32, Key), longest: u32) {
        let (checkpoint, wealth) = (self.checkpoint(), self.wealth());
        self.bet(key, longest);
        let can_bet = self.rooms_entered == 0 && self.is_running() && wealth > 3 * stake;
        if !can_bet {
            self.roll_back(checkpoint);
        }
    }

    /// Makes some moves that leave the room and come back, with a wait after the first. Says whether
    /// that worked.
    fn go_out(&mut self, outing: &[Move], wait: u32) -> bool {
        let (room, mut moves) = (self.machine.var(Var::ROOM), outing.iter());
        moves.next().into_iter().for_each(|it| _ = self.make(it));
        self.idle(wait);
        for play in moves {
            self.rooms_entered = 0;
            self.make(play);
        }
        if !outing.is_empty() {
            self.rooms_entered = 0;
        }
        self.machine.var(Var::ROOM) == room
    }

    fn wealth(&self) -> u32 {
        total(&self.watch.code.survey.funds, &self.machine)
    }

    /// Presses the key that makes the stakes highest, if one does. Gives the keys that then make a
    /// bet, each after its stake, the least first.
    fn raise_stakes(&mut self, keys: &[Key]) -> Vec<(u32, Key)> {
        let (start, wealth) = (self.checkpoint(), self.wealth());
        let raise = |runner: &mut Self, (key, count)| {
            for _ in 0..count {
                runner.key(key);
                runner.idle(2);
            }
        };
        let mut best = (self.stakes(keys), None);
        let bets = best.0.clone();
        for &key in keys.iter().filter(|&&key| bets.iter().all(|it| it.1 != key)) {
            for count in RAISES {
                raise(self, (key, count));
                let stakes = if self.wealth() == wealth { self.stakes(keys) } else { Vec::new() };
                let most = |stakes: &[(u32, Key)]| stakes.last().map(|it| it.0);
                if most(&stakes) > most(&best.0) && most(&stakes) <= Some(wealth / 3) {
                    best = (stakes, Some((key, count)));
                }
                self.roll_back(start.clone());
            }
        }
        best.1.into_iter().for_each(|it| raise(self, it));
        best.0
    }

    fn stakes(&mut self, keys: &[Key]) -> Vec<(u32, Key)> {
        let (start, wealth, mut stakes) = (self.checkpoint(), self.wealth(), Vec::new());
        for &key in keys {
            self.key(key);
            self.idle(STAKE_TIME);
            stakes.extend((self.wealth() < wealth).then(|| (wealth - self.wealth(), key)));
            self.roll_back(start.clone());
        }
        stakes.sort_by_key(|it| it.0);
        stakes
    }

    /// Gives the cycles that it took, if it won more than its stake.
    fn bet(&mut self, key: Key, longest: u32) -> Option<u32> {
        let wealth = self.wealth();
        self.key(key);
        let cycles = (0..longest).find(|&cycles| {
            self.finish_cycle(LONGEST_SPIN) == CycleEnd::Stopped
                || self.wealth() > wealth
                || self.wealth() == wealth && cycles > STAKE_TIME
        });
        cycles.filter(|_| self.wealth() > wealth)
    }
}
