//! What a project's sources say to `explore`: the ending, the dead ends that are meant, and names.

use anyhow::Context;
use daventry_analysis::Cell;
use daventry_check::{Rule, is_allowed};
use daventry_formats::commands::Operand;
use daventry_loader::Ending;
use daventry_logic::Place;
use daventry_solver::{Location, Naming};
use daventry_workspace::Build;

/// With no build, or for a logic that has no source, places are offsets.
pub struct Sources(pub Option<Build>);

impl Sources {
    pub fn ending(&self) -> anyhow::Result<Option<(Cell, u8)>> {
        let Some(build) = &self.0 else { return Ok(None) };
        let ending = build.ending().map_err(anyhow::Error::msg);
        let ending = ending.context("cannot use the ending that daventry.toml names")?;
        Ok(ending.map(|ending| match ending {
            Ending::Flag(flag) => (Cell::Flag(flag), 1),
            Ending::Room(room) => (Cell::ROOM, room),
        }))
    }

    pub fn allow_dead_end(&self, at: Location) -> bool {
        self.source_of(at).is_some_and(|place| is_allowed(Rule::DeadEnd, &place))
    }

    pub fn source_of(&self, Location { logic, offset }: Location) -> Option<Place> {
        let places = self.0.as_ref()?.source_map(logic)?.places();
        Some(places.take_while(|&(at, _)| at <= offset.into()).last()?.1)
    }

    fn line(&self, at: Location) -> Option<(String, usize)> {
        let place = self.source_of(at)?;
        Some((self.0.as_ref()?.path_of(&place.source).into(), place.line()))
    }
}

impl Naming for Sources {
    fn logic(&self, logic: u8) -> String {
        let file = |build: &Build| {
            Some(build.path_of(build.source_map(logic)?.sources().first()?).to_owned())
        };
        self.0.as_ref().and_then(file).unwrap_or_else(|| ().logic(logic))
    }

    fn place(&self, at: Location) -> String {
        self.line(at).map_or_else(|| ().place(at), |(path, line)| format!("{path}:{line}"))
    }

    fn stretch(&self, logic: u8, first: u16, last: u16) -> String {
        match [first, last].map(|offset| self.line(Location { logic, offset })) {
            [Some((path, from)), Some((other, to))] if path != other => {
                format!("{path}:{from} to {other}:{to}")
            }
            [Some((path, from)), Some((_, to))] if from != to => format!("{path}:{from}-{to}"),
            [Some((path, line)), _] => format!("{path}:{line}"),
            [None, _] => ().stretch(logic, first, last),
        }
    }

    fn cell(&self, at: Option<Location>, cell: Cell) -> Option<String> {
        let kind = if matches!(cell, Cell::Flag(_)) { Operand::Flag } else { Operand::Var };
        // Rooms use the same cells for their own ends, so another logic's name might mislead.
        let mut names = self.0.as_ref()?.source_map(at?.logic)?.names();
        let (.., name) =
            names.find(|&(operand, number, _)| (operand, number) == (kind, cell.number()))?;
        Some(name.into())
    }
}
