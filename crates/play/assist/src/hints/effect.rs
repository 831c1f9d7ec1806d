//! Whether a command that was tried changed anything that matters.

use daventry_analysis::{Cell, Site, Source, Statement};
use daventry_engine::Machine;
use daventry_formats::commands::Action;
use daventry_formats::{Flag, Var};

use super::trial::Trial;
use super::{Handler, Survey};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Payoff {
    /// It wins points or an item.
    Gain,
    Change,
}

impl Survey<'_> {
    /// `None` also if another handler took the line first, or if it saves, restores or restarts.
    pub(super) fn payoff(&self, handler: &Handler<'_>, line: &str) -> Option<Payoff> {
        let (logic, body) = (handler.code.number, handler.code.body(handler.test));
        let mut actions = handler.code[body.clone()].iter().filter(|it| it.action().is_some());
        // Most handlers only talk, and need no trial.
        if actions.clone().next().is_some()
            && actions.all(|it| it.shows_text() || it.is(Action::Random))
        {
            return None;
        }
        let Trial { after, steps } = Trial::run(self.analysis, &self.start, line);
        let is_inside = |site: &Site| site.logic == logic && body.contains(&site.index);
        let steps = &steps[steps.iter().position(is_inside)?..];
        let end = steps.iter().position(|site| site.logic == logic && !is_inside(site));
        let (answer, sequel) = steps.split_at(end.unwrap_or(steps.len()));
        let mut ran: Vec<&Statement> = answer.iter().map(|&site| &self.analysis[site]).collect();
        let does = |action| ran.iter().any(|statement| statement.is(action));
        let housekeeping = [Action::SaveGame, Action::RestoreGame, Action::RestartGame];
        let has_failed = matches!(after.outcome(), daventry_engine::Outcome::Fault(_));
        if has_failed || housekeeping.into_iter().any(does) {
            return None;
        }
        // Once chance has been drawn on, the rest of the cycle may differ for that reason alone.
        if !does(Action::Random) && ran.iter().any(|it| !it.effects().is_empty()) {
            let fresh = sequel.iter().filter(|site| !self.has_passed(**site));
            ran.extend(fresh.map(|&site| &self.analysis[site]));
        }
        let others = [&self.start, &self.idle.after];
        let carried = |machine: &Machine| (0..=u8::MAX).filter(|&it| machine.carries(it)).count();
        let gains = |before: &&Machine| {
            after.var(Var::SCORE) > before.var(Var::SCORE) || carried(&after) > carried(before)
        };
        if others.iter().all(gains) {
            return Some(Payoff::Gain);
        }
        // A variable that takes a distance or a throw of the dice is only scratch.
        let is_scratch = |cell| {
            let mut effects =
                ran.iter().flat_map(|it| it.effects()).filter(|it| it.cell() == Some(cell));
            effects.any(|it| matches!(it.source, Source::Measurement | Source::Random(..)))
        };
        let changes = |cell: Cell| {
            let read = |machine: &Machine| match cell {
                Cell::Flag(flag) => machine.flag(Flag(flag)).into(),
                Cell::Var(var) => machine.var(Var(var)),
                Cell::Item(_) => 0,
            };
            !cell.is_reserved()
                && others.iter().all(|other| read(other) != read(&after))
                && self.analysis.is_tested(cell)
                && !is_scratch(cell)
        };
        let has_effect = |statement: &&Statement| {
            let effects = statement.effects().iter();
            let mut cells = effects.flat_map(|it| self.analysis.cells(statement, it.target));
            statement.action().is_some_and(|it| is_event(it.0)) || cells.any(changes)
        };
        let moves_items = others.iter().all(|before| before.item_rooms() != after.item_rooms());
        (moves_items || ran.iter().any(has_effect)).then_some(Payoff::Change)
    }
}

/// Whether the player would see something happen, other than a message.
fn is_event(action: Action) -> bool {
    use Action::*;
    let journeys = [NewRoom, NewRoomV, MoveObj, MoveObjV, RepositionTo, RepositionToV, FollowEgo];
    let sights = [Draw, Erase, EndOfLoop, ReverseLoop, DrawPic, OverlayPic, AddToPic];
    journeys.contains(&action) || sights.contains(&action) || [GetString, GetNum].contains(&action)
}
