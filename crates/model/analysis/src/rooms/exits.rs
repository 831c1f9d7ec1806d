//! The ways out of a room, and what the player does to take each.

use daventry_formats::Var;
use daventry_formats::commands::Action;

use super::Room;
use crate::{
    Analysis, Branch, ByteSet, Cell, Condition, EGO, Site, Source, Statement, Target, Unknown,
    Value,
};

/// How many flags and variables a cause is traced back through.
const LONGEST_CHAIN: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edge {
    North,
    East,
    South,
    West,
}

impl Edge {
    /// In the order of their numbers in v2, from 1.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    pub fn step(self) -> (i32, i32) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    /// The edge that ego is at if a test comes out this way. Many rooms test a strip in place of v2.
    pub(crate) fn tested_by(condition: &Condition, holds: bool) -> Option<Self> {
        if let Some((cell, values)) = condition.requirement(Value::stored_in) {
            let number = if holds { values } else { !values }.only()?;
            let edge = Self::ALL.get(usize::from(number).checked_sub(1)?);
            return edge.copied().filter(|_| cell == Cell::Var(Var::EGO_EDGE.0));
        }
        let is_in = holds != condition.negated && condition.operands[0] == EGO;
        let area = condition.area(1).filter(|_| is_in)?;
        // The top edge is at the horizon.
        let sides = [area.bottom <= 40, area.left >= 145, area.top >= 162, area.right <= 6];
        Self::ALL.into_iter().zip(sides).find_map(|(edge, is_there)| is_there.then_some(edge))
    }
}

/// What the player does to bring something about.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cause {
    pub edge: Option<Edge>,
    /// The `if` that tests the typed line.
    pub said: Option<Site>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Exit {
    /// The `new.room`. [`Analysis::conditions`] gives its conditions.
    pub site: Site,
    pub to: u8,
    pub cause: Cause,
    /// Logic 0 offers it in most rooms, as it does a restart or a map.
    pub is_common: bool,
}

pub(super) fn of(analysis: &Analysis, room: &Room) -> Vec<Exit> {
    let tracer = Tracer { analysis, room };
    let mut exits = Vec::new();
    for statement in room.live.iter().map(|&site| &analysis[site]) {
        let Some((action @ (Action::NewRoom | Action::NewRoomV), [var, ..])) = statement.action()
        else {
            continue;
        };
        let value = room.operand(statement, 0);
        let mut destinations = value.candidates();
        // The room's own logic may act on a number that another room left for it.
        if destinations.is_empty()
            && room.own.contains(statement.site.logic)
            && let Some(Unknown::Stored(_)) = value.unknown
        {
            destinations = Value::among(analysis.possible(value).numbers).candidates();
        }
        for to in destinations.iter().filter(|&to| to != 0) {
            let mut causes = tracer.direct_causes(statement);
            if causes.is_empty() && action == Action::NewRoomV {
                causes = tracer.causes_of(Cell::Var(var), ByteSet::one(to), LONGEST_CHAIN);
            }
            if causes.is_empty() {
                causes = tracer.causes(statement, LONGEST_CHAIN);
            }
            if causes.is_empty() {
                causes.push(Cause::default());
            }
            let exit = |cause| Exit { site: statement.site, to, cause, is_common: false };
            exits.extend(causes.into_iter().map(exit));
        }
    }
    exits.sort_unstable();
    exits.dedup();
    exits
}

struct Tracer<'a> {
    analysis: &'a Analysis,
    room: &'a Room,
}

impl Tracer<'_> {
    /// The conditions of a branch that may be why it is taken, each with whether it holds.
    fn deciding(&self, branch: Branch) -> impl Iterator<Item = &Condition> {
        let test = &self.analysis[branch.site];
        // When an `if` of several clauses fails, nothing is known of any.
        test.conditions().filter(move |_| branch.holds || test.clauses().len() == 1)
    }

    /// From the tests round the statement itself.
    fn direct_causes(&self, statement: &Statement) -> Vec<Cause> {
        let cause_in = |branches: &[Branch]| {
            let conditions =
                || branches.iter().flat_map(|&it| self.deciding(it).map(move |c| (it, c)));
            let is_said = |(branch, it): &(Branch, &Condition)| {
                !it.phrase.is_empty() && branch.holds != it.negated
            };
            Cause {
                edge: conditions().find_map(|(branch, it)| Edge::tested_by(it, branch.holds)),
                said: conditions().find(is_said).map(|(branch, _)| branch.site),
            }
        };
        let mut causes = vec![cause_in(&self.analysis.conditions(statement.site, self.room))];
        // Several jumps may lead to one label, each for a cause of its own.
        if causes == [Cause::default()] && statement.guard.len() > 1 {
            causes = statement.guard.iter().map(|&branch| cause_in(&[branch])).collect();
        }
        causes.retain(|cause| *cause != Cause::default());
        causes
    }

    /// Also through the flags and variables that it waits for, as for a walk that "open door" began.
    fn causes(&self, statement: &Statement, chain: usize) -> Vec<Cause> {
        let direct = self.direct_causes(statement);
        if !direct.is_empty() || chain == 0 {
            return direct;
        }
        for branch in self.analysis.conditions(statement.site, self.room) {
            for condition in self.deciding(branch) {
                let Some((cell, values)) = condition.requirement(Value::stored_in) else {
                    continue;
                };
                let values = if branch.holds { values } else { !values };
                let is_awaited =
                    !cell.is_reserved() && !values.contains(0) && !matches!(cell, Cell::Item(_));
                let causes =
                    if is_awaited { self.causes_of(cell, values, chain - 1) } else { Vec::new() };
                // What several causes bring about is a state of the room, and no step on the way out.
                if causes.len() == 1 {
                    return causes;
                }
            }
        }
        Vec::new()
    }

    /// Of the statements that give a cell one of these values here.
    fn causes_of(&self, cell: Cell, values: ByteSet, chain: usize) -> Vec<Cause> {
        let mut causes = Vec::new();
        for (writer, effect) in self.analysis.writers(cell).filter(|it| self.room.runs(it.0.site)) {
            if !Value::stored_by(effect, |var| self.room.var(writer, var))
                .candidates()
                .meets(values)
            {
                continue;
            }
            let found = match (self.causes(writer, chain), effect.source) {
                (found, Source::Copy(Target::Cell(from))) if found.is_empty() && chain > 0 => {
                    self.causes_of(from, values, chain - 1)
                }
                (found, _) => found,
            };
            causes.extend(found);
        }
        causes.sort_unstable();
        causes.dedup();
        causes
    }
}
