//! What an operation means for the story.

use daventry_analysis::{Cell, Source, Statement};
use daventry_engine::Machine;
use daventry_formats::Var;
use daventry_formats::commands::Action::*;

use super::Survey;

pub(crate) fn read(cell: Cell, machine: &Machine) -> u8 {
    match cell {
        Cell::Flag(number) => machine.flags()[usize::from(number)].into(),
        Cell::Var(number) => machine.vars()[usize::from(number)],
        Cell::Item(number) => machine.item_rooms().get(usize::from(number)).map_or(0, |it| *it),
    }
}

pub(crate) fn total(cells: &[Cell], machine: &Machine) -> u32 {
    cells.iter().map(|&cell| u32::from(read(cell, machine))).sum()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    None,
    /// It shows something to the player.
    Talks,
    /// It writes a cell that some test reads.
    Writes(Cell),
    /// It writes a cell that a variable names.
    WritesAny,
    /// It starts something that sets this flag when it ends.
    Starts(u8),
    /// It changes where ego is or can go, or what the player can do.
    Stirs,
    /// It waits for an answer.
    Asks,
    Leaves,
    Calls,
}

impl Role {
    pub(super) fn of(statement: &Statement, survey: &Survey) -> Self {
        let Some((action, [a, ..])) = statement.action() else { return Self::None };
        let logic = statement.site.logic;
        if action == AssignN && [Var::EGO_EDGE, Var::EGO_DIRECTION].contains(&Var(a)) {
            return Self::Stirs;
        }
        if let Some(effect) = statement.effects().first() {
            let matters = effect.cell().is_some_and(|cell| survey.matters(cell, logic));
            return match (effect.source, effect.cell()) {
                (Source::Answer, _) => Self::Asks,
                (Source::Measurement | Source::Random(..), _) => Self::None,
                (Source::Completion, Some(flag)) if matters => Self::Starts(flag.number()),
                (Source::Completion, _) if action == Sound => Self::Talks,
                (Source::Completion, _) => Self::Stirs,
                (_, None) => Self::WritesAny,
                (_, Some(cell)) if matters || matches!(cell, Cell::Item(_)) => Self::Writes(cell),
                _ => Self::None,
            };
        }
        match action {
            NewRoom | NewRoomV => Self::Leaves,
            Call | CallV => Self::Calls,
            GetString => Self::Asks,
            RestartGame if survey.rooms.contains(logic) => Self::Stirs,
            SetView | SetViewV | SetPriority | SetPriorityV | ReleasePriority | IgnoreBlocks
            | ObserveBlocks | IgnoreHorizon | StepSize | ObjectOnAnything | StopMotion
                if a == 0 =>
            {
                Self::Stirs
            }
            Draw | Erase | Position | PositionV | Reposition | RepositionTo | RepositionToV
            | Block | Unblock | SetHorizon | IgnoreObjs | DrawPic | OverlayPic | AddToPic
            | AddToPicV | ProgramControl | PlayerControl | StartMotion | StartCycling
            | StartUpdate | SetDir | AcceptInput | SetScanStart | ResetScanStart | Parse => {
                // Most games start ego's cycling whenever it walks.
                if action == StartCycling && a == 0 { Self::None } else { Self::Stirs }
            }
            _ if statement.shows_text() => Self::Talks,
            _ => Self::None,
        }
    }

    /// Whether it may change what happens later.
    pub(crate) fn has_effect(self) -> bool {
        !matches!(self, Self::None | Self::Talks | Self::Calls)
    }
}
