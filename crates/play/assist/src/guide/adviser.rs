//! Putting questions to a [`Guide`] that may be elsewhere, such as in a browser's worker.

use std::sync::Arc;

use daventry_analysis::Analysis;
use daventry_engine::{Machine, PreparedGame};
use serde::{Deserialize, Serialize};

use super::{Guide, PointsLeft, Question, State, USUAL_BUDGET, script_of};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    /// Goes on from the last such search, unless that has been forgotten.
    Advice(Question),
    /// As [`Guide::is_dead_end`].
    IsDeadEnd,
    /// As [`Guide::may_win`].
    MayWin,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reply {
    /// No answer yet, with this percentage of the budget spent.
    Progress(u64),
    Advice(Advice),
    Verdict(bool),
    /// Why there will be no answer.
    Failure(String),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Advice {
    pub state: State,
    pub is_winnable: Option<bool>,
    #[serde(with = "PointsLeftForm")]
    pub points_left: PointsLeft,
    /// The best way to the next gain, if that was asked for and found.
    pub script: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "PointsLeft")]
enum PointsLeftForm {
    Yes,
    Perhaps,
    No,
}

/// Works on one request at a time, and only while it is polled.
pub trait Adviser {
    /// Takes the place of any request that is still unanswered.
    fn ask(&mut self, request: Request, machine: &Machine);

    /// `None` if there is no news.
    fn poll(&mut self) -> Option<Reply>;

    /// Drops the last search. Call it before asking for advice on another moment.
    fn forget(&mut self);
}

/// An adviser that thinks within each poll.
pub struct LocalAdviser {
    cycles_a_poll: u64,
    asked: Option<(Request, Machine)>,
    game: Option<(Arc<PreparedGame>, Arc<Analysis>)>,
    search: Option<Guide>,
    /// Gives verdicts while there is no search. It has no budget, and so holds no snapshots.
    judge: Option<Guide>,
}

impl LocalAdviser {
    pub fn new(cycles_a_poll: u64) -> Self {
        Self { cycles_a_poll, asked: None, game: None, search: None, judge: None }
    }
}

impl Adviser for LocalAdviser {
    fn ask(&mut self, request: Request, machine: &Machine) {
        if self.game.as_ref().is_some_and(|(game, _)| !Arc::ptr_eq(game, machine.prepared())) {
            *self = Self::new(self.cycles_a_poll);
        }
        self.asked = Some((request, machine.clone()));
    }

    fn poll(&mut self) -> Option<Reply> {
        let (request, machine) = self.asked.take()?;
        let (_, analysis) = self.game.get_or_insert_with(|| {
            (Arc::clone(machine.prepared()), Arc::new(Analysis::of(machine.game())))
        });
        let guide = match (request, &mut self.search) {
            (_, Some(search)) => search,
            (Request::Advice(_), none) => none.insert(Guide::new(analysis, &machine, USUAL_BUDGET)),
            _ => self.judge.get_or_insert_with(|| Guide::new(analysis, &machine, 0)),
        };
        Some(match request {
            Request::IsDeadEnd => Reply::Verdict(guide.is_dead_end(&machine)),
            Request::MayWin => Reply::Verdict(guide.may_win(&machine)),
            Request::Advice(question) => match guide.think(question, self.cycles_a_poll) {
                Some(percent) => {
                    self.asked = Some((request, machine));
                    Reply::Progress(percent)
                }
                None => Reply::Advice(advice(guide, question)),
            },
        })
    }

    fn forget(&mut self) {
        self.search = None;
    }
}

fn advice(guide: &mut Guide, question: Question) -> Advice {
    let is_winnable = guide.is_winnable();
    let way = if question == Question::WhatNext { guide.solver.ways(1).pop() } else { None };
    Advice {
        state: guide.state(),
        is_winnable,
        points_left: guide.points_left(),
        script: way.map(|way| script_of(&way.steps)),
    }
}
