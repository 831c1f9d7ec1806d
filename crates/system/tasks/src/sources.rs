//! What a project's sources say to `explore`: the ending, the dead ends that are meant, and names.

use anyhow::{Context, ensure};
use daventry_analysis::Cell;
use daventry_check::{Rule, is_allowed};
use daventry_formats::commands::Operand;
use daventry_logic::Place;
use daventry_solver::{Location, Naming};
use daventry_workspace::{Build, Ending};

/// With no build, or for a logic that has no source, places are offsets.
pub struct Sources(pub Option<Build>);

impl Sources {
    pub fn ending(&self) -> anyhow::Result<Option<(Cell, u8)>> {
        let Some(build) = &self.0 else { return Ok(None) };
        let ending = match &build.settings().ending {
            None => return Ok(None),
            Some(Ending::Flag(name)) => flag_named(build, name).map(|it| (Cell::Flag(it), 1)),
            Some(Ending::Room(room)) => {
                let source = build.source_map(*room);
                source.map(|_| (Cell::ROOM, *room)).context(format!("room {room} has no logic"))
            }
        };
        Ok(Some(ending.context("cannot use the ending that daventry.toml names")?))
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

fn flag_named(build: &Build, name: &str) -> anyhow::Result<u8> {
    if let Some(number) = name.strip_prefix('f').and_then(|digits| digits.parse().ok()) {
        return Ok(number);
    }
    let mut found = None;
    for (operand, number, used) in build.source_maps().flat_map(|(_, map)| map.names()) {
        if operand == Operand::Flag && used == name {
            let first = *found.get_or_insert(number);
            ensure!(first == number, "{name:?} is f{first} in one logic and f{number} in another");
        }
    }
    found.with_context(|| format!("no logic uses a flag called {name:?}"))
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
