//! The way to a state of the game.

use std::sync::Arc;

use daventry_analysis::ByteSet;
use daventry_drive::Step;
use daventry_formats::Var;

use crate::code::Site;
use crate::play::{Move, Runner};

/// A move and what came of it, after those before it. It holds no snapshot, so it is small.
#[derive(Default)]
pub(crate) struct Trail {
    pub before: Option<Arc<Trail>>,
    pub play: Move,
    pub steps: Vec<Step>,
    /// The rooms entered, each with how many of the steps lead there.
    pub entered: Vec<(u8, usize)>,
    /// From the start of the search.
    pub ticks: u64,
    pub rooms: ByteSet,
    pub room: u8,
    pub score: u8,
    pub max_score: u8,
    /// The score as if it had not wrapped round when points were lost, and the most that it has been.
    pub points: i32,
    pub peak: i32,
    /// Those of the points that were won for a second time.
    pub repeated: i32,
    /// What the game last said since the player had control.
    pub message: Option<Arc<str>>,
    /// The statement of an ending, if its move ran one.
    pub finale: Option<Site>,
    /// One that won points for the first time.
    pub scored: Option<Site>,
    /// If the player steers: a hash of the place and of all that lasts.
    pub signature: Option<u64>,
    pub is_won: bool,
}

impl Trail {
    pub fn extended(self: &Arc<Self>, play: &Move, runner: &mut Runner<'_>) -> Self {
        let [room, score, max_score] =
            [Var::ROOM, Var::SCORE, Var::MAX_SCORE].map(|var| runner.machine.var(var));
        let points = match score.wrapping_sub(self.score) as i8 {
            _ if score <= max_score && max_score < u8::MAX => score.into(),
            change => self.points + i32::from(change),
        };
        Self {
            before: Some(Arc::clone(self)),
            play: play.clone(),
            rooms: self.rooms | runner.entered.iter().map(|it| it.0).collect(),
            entered: std::mem::take(&mut runner.entered),
            steps: std::mem::take(&mut runner.steps),
            ticks: self.ticks + runner.ticks,
            room,
            score,
            max_score,
            points,
            peak: self.peak.max(points),
            repeated: self.repeated,
            message: runner
                .message()
                .or_else(|| self.message.clone().filter(|_| !runner.machine.player_steers())),
            finale: None,
            scored: None,
            signature: None,
            is_won: false,
        }
    }

    /// Each move from the first.
    pub fn legs(&self) -> Vec<&Self> {
        let mut legs =
            Vec::from_iter(std::iter::successors(Some(self), |leg| leg.before.as_deref()));
        legs.pop();
        legs.reverse();
        legs
    }

    pub fn all_steps(&self) -> impl Iterator<Item = &Step> {
        self.legs().into_iter().flat_map(|leg| &leg.steps)
    }

    /// Points count once, and up to the game's maximum.
    pub fn standing(&self) -> i32 {
        let points = self.points - self.repeated;
        if self.max_score == 0 { points } else { points.min(self.max_score.into()) }
    }
}

impl Drop for Trail {
    /// A long trail would overflow the stack.
    fn drop(&mut self) {
        let mut next = self.before.take();
        while let Some(mut leg) = next.and_then(Arc::into_inner) {
            next = leg.before.take();
        }
    }
}
