//! What the guards of a statement mean: what the player must do, and what must be so.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use daventry_formats::commands::{Action, Test};
use daventry_formats::words::Group;
use daventry_formats::{Area, Flag, Var};

use crate::{Analysis, Branch, ByteSet, Cell, Condition, EGO, Edge, Site, Statement, Unknown};

/// Through how many calls the guards of a logic's callers are carried.
const DEEPEST_CALL: usize = 3;

/// One test, as it must come out.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Requirement {
    Said(Box<[Group]>),
    Controller(u8),
    AnyKey,
    /// Ego touches this edge of the picture.
    Edge(Edge),
    /// The room has just been entered.
    Entering,
    /// Ego touches a signal line.
    OnSignal,
    OnWater(bool),
    Place {
        object: u8,
        area: Area,
        is_inside: bool,
    },
    /// What `distance` gives for two objects, of which ego is the first if it is one.
    Distance {
        objects: [u8; 2],
        values: ByteSet,
    },
    /// So many of the numbers that `random` may give.
    Chance {
        passing: usize,
        of: usize,
    },
    /// The player's answer to `get.num`.
    Answer(ByteSet),
    ItemHere {
        item: u8,
        is_here: bool,
    },
    Holds {
        cell: Cell,
        values: ByteSet,
    },
    Compares {
        vars: [u8; 2],
        order: Ordering,
        holds: bool,
    },
    StringsMatch {
        strings: [u8; 2],
        holds: bool,
    },
}

impl Requirement {
    /// Whether the player does it at one moment, and on purpose.
    pub fn is_command(&self) -> bool {
        matches!(self, Self::Said(_) | Self::Controller(_) | Self::Edge(_))
    }

    /// Whether the player brings it about here and now, by a command or by walking.
    pub fn is_act(&self) -> bool {
        match self {
            Self::Place { object, is_inside, .. } => *object == EGO && *is_inside,
            Self::Distance { objects, values } => {
                objects[0] == EGO && *values == ByteSet::below(values.len() as u8)
            }
            Self::AnyKey | Self::Entering | Self::OnSignal | Self::OnWater(true) => true,
            _ => self.is_command(),
        }
    }
}

/// Requirements of which one must be met.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Clause {
    /// The `if` that asks for it.
    pub site: Site,
    pub any_of: Vec<Requirement>,
}

impl Clause {
    pub fn is_command(&self) -> bool {
        self.any_of.iter().any(Requirement::is_command)
    }

    pub fn is_act(&self) -> bool {
        self.is_command() || self.any_of.iter().all(Requirement::is_act)
    }

    /// The cell and its values, if that is all that the clause asks about.
    pub fn cell(&self) -> Option<(Cell, ByteSet)> {
        match self.any_of[..] {
            [Requirement::Holds { cell, values }] => Some((cell, values)),
            _ => None,
        }
    }

    /// As [`Self::cell`], for a flag or variable of the game's own that some statement must set first.
    pub fn awaited(&self) -> Option<(Cell, ByteSet)> {
        self.cell().filter(|(cell, values)| {
            !cell.is_reserved() && !values.contains(0) && !matches!(cell, Cell::Item(_))
        })
    }

    /// Takes in another clause about the same thing, and says whether it could.
    fn absorb(&mut self, other: &Self) -> bool {
        use Requirement::{Distance, Holds, Place};
        if self.any_of == other.any_of {
            return true;
        }
        let ([own], [other]) = (&mut self.any_of[..], &other.any_of[..]) else { return false };
        // Tests that exclude each other have a write between them, and the later one counts.
        let narrow = |own: &mut ByteSet, other: ByteSet| {
            if own.meets(other) {
                *own = *own & other;
            }
        };
        match (own, other) {
            (Holds { cell, values }, Holds { cell: same, values: more }) if cell == same => {
                narrow(values, *more);
            }
            (Distance { objects, values }, Distance { objects: same, values: more })
                if objects == same =>
            {
                narrow(values, *more);
            }
            (
                Place { object, area, is_inside: true },
                Place { object: same, area: more, is_inside: true },
            ) if object == same => *area = area.intersection(*more).unwrap_or(*area),
            _ => return false,
        }
        true
    }
}

/// Makes one clause of those that are about the same thing, and leaves out those that others imply.
pub(crate) fn merged(clauses: impl IntoIterator<Item = Clause>) -> Vec<Clause> {
    let mut all: Vec<Clause> = Vec::new();
    for clause in clauses {
        if !all.iter_mut().any(|known| known.absorb(&clause)) {
            all.push(clause);
        }
    }
    let sure =
        Vec::from_iter(all.iter().filter(|it| it.any_of.len() == 1).map(|it| it.any_of[0].clone()));
    all.retain(|clause| {
        clause.any_of.len() == 1 || !clause.any_of.iter().any(|it| sure.contains(it))
    });
    all
}

impl Analysis {
    /// What must be so for a statement to run, the nearest test first. Which room it is in, and that
    /// nothing else was typed or pressed, go without saying.
    pub fn requirements(&self, site: Site) -> Vec<Clause> {
        self.requirements_along(self.branches_to(site), site.logic)
    }

    /// As [`crate::Code::branches_to`].
    pub fn branches_to(&self, site: Site) -> impl Iterator<Item = Branch> {
        self.code(site.logic).into_iter().flat_map(move |code| code.branches_to(&self[site]))
    }

    pub(crate) fn requirements_along(
        &self,
        branches: impl Iterator<Item = Branch>,
        logic: u8,
    ) -> Vec<Clause> {
        let of_calls = self.derived.call_requirements.get_or_init(|| self.call_requirements());
        let own = branches.flat_map(|branch| self.clauses_of(branch));
        merged(own.chain(of_calls[usize::from(logic)].iter().cloned()))
    }

    /// For each logic but those of rooms, what all of its callers require.
    fn call_requirements(&self) -> Vec<Vec<Clause>> {
        let rooms = self.rooms();
        let calls = BTreeSet::from_iter(rooms.all().flat_map(|room| &room.calls));
        let calls = calls.into_iter().filter(|(logic, _)| rooms.get(*logic).is_none());
        let calls = Vec::from_iter(calls.map(|&(logic, site)| {
            let own = self.branches_to(site).flat_map(|branch| self.clauses_of(branch));
            (logic, site, merged(self.naming(site, logic).into_iter().chain(own)))
        }));
        let mut table = vec![Vec::new(); 256];
        for _ in 0..DEEPEST_CALL {
            let mut common: Vec<Option<Vec<Clause>>> = vec![None; 256];
            for (logic, site, own) in &calls {
                let all = merged(own.iter().chain(&table[usize::from(site.logic)]).cloned());
                let known = common[usize::from(*logic)].get_or_insert_with(|| all.clone());
                known.retain(|clause| all.iter().any(|it| it.any_of == clause.any_of));
            }
            table = common.into_iter().map(Option::unwrap_or_default).collect();
        }
        table
    }

    /// What makes a `call.v` or a `new.room.v` name this logic, if other code chooses the number.
    pub(crate) fn naming(&self, site: Site, logic: u8) -> Option<Clause> {
        let (action, [var, ..]) = self[site].action()?;
        let value = self[site].var(var);
        let is_chosen = value.only().is_none() && value.unknown != Some(Unknown::Room);
        let holds = Requirement::Holds { cell: Cell::Var(var), values: ByteSet::one(logic) };
        (action != action.plain_form() && is_chosen).then(|| Clause { site, any_of: vec![holds] })
    }

    fn clauses_of(&self, Branch { site, holds }: Branch) -> Vec<Clause> {
        let test = &self[site];
        let clauses: Vec<Vec<&Condition>> = match test.clauses() {
            all if holds => all.iter().map(Vec::from_iter).collect(),
            [only] => only.iter().map(|condition| vec![condition]).collect(),
            all if all.iter().all(|it| it.len() == 1) => vec![test.conditions().collect()],
            _ => Vec::new(),
        };
        let clause = |conditions: Vec<&Condition>| {
            let mut any_of = Vec::new();
            for condition in conditions {
                widen(&mut any_of, self.meaning(test, condition, holds)?);
            }
            let clause = Clause { site, any_of };
            let is_of_room = clause.cell().is_some_and(|(cell, _)| cell == Cell::ROOM);
            (!is_of_room && !clause.any_of.is_empty()).then_some(clause)
        };
        clauses.into_iter().filter_map(clause).collect()
    }

    /// `None` for what goes without saying.
    fn meaning(&self, test: &Statement, condition: &Condition, holds: bool) -> Option<Requirement> {
        let passes = holds != condition.negated;
        let [a, b, ..] = condition.operands;
        if let Some(area) = condition.area(1) {
            return Some(Requirement::Place { object: a, area, is_inside: passes });
        }
        match condition.test {
            Test::Said => return passes.then(|| Requirement::Said(condition.phrase.clone())),
            Test::Controller => return passes.then_some(Requirement::Controller(a)),
            Test::HaveKey => return passes.then_some(Requirement::AnyKey),
            Test::CompareStrings => {
                return Some(Requirement::StringsMatch { strings: [a, b], holds: passes });
            }
            Test::ObjInRoom
                if Var(b) == Var::ROOM || test.var(b).unknown == Some(Unknown::Room) =>
            {
                return Some(Requirement::ItemHere { item: a, is_here: passes });
            }
            _ => {}
        }
        let Some((cell, values)) = condition.requirement(|var| test.var(var)) else {
            let order = condition.order()?;
            return Some(Requirement::Compares { vars: [a, b], order, holds: passes });
        };
        let values = if holds { values } else { !values };
        let is_set = !values.contains(0);
        match cell {
            Cell::Flag(flag) => match Flag(flag) {
                Flag::NEW_ROOM => is_set.then_some(Requirement::Entering),
                Flag::ON_SIGNAL => is_set.then_some(Requirement::OnSignal),
                Flag::ON_WATER => Some(Requirement::OnWater(is_set)),
                Flag::HAVE_INPUT | Flag::INPUT_MATCHED => None,
                Flag::RESTARTED | Flag::RESTORED if !is_set => None,
                _ => Some(Requirement::Holds { cell, values }),
            },
            Cell::Var(var) if Var(var) == Var::EGO_EDGE => {
                match Edge::tested_by(condition, holds) {
                    Some(edge) => Some(Requirement::Edge(edge)),
                    None => is_set.then_some(Requirement::Holds { cell, values }),
                }
            }
            Cell::Var(var) if Var(var) == Var::UNKNOWN_WORD && !is_set => None,
            Cell::Var(var) => Some(
                self.measured(test, var, values).unwrap_or(Requirement::Holds { cell, values }),
            ),
            Cell::Item(_) => Some(Requirement::Holds { cell, values }),
        }
    }

    /// For a test of a variable that holds a distance, a place, a throw of the dice or an answer.
    fn measured(&self, test: &Statement, var: u8, values: ByteSet) -> Option<Requirement> {
        let cell = Cell::Var(var);
        let writes = |it: &Statement| it.effects().iter().any(|it| it.cell() == Some(cell));
        // Logic 0 of most games notes ego's place in every cycle.
        let tracks_ego = |it: &&Statement| {
            it.site.logic == 0 && matches!(it.action(), Some((Action::GetPosn, [EGO, ..])))
        };
        let source = self.code(test.site.logic)?.last_before(test, writes);
        let source = source.or_else(|| self.writers(cell).map(|it| it.0).find(tracks_ego))?;
        match source.action()? {
            (Action::Distance, [one, other, ..]) => {
                Some(Requirement::Distance { objects: [one.min(other), one.max(other)], values })
            }
            (Action::Random, [low, high, ..]) if low <= high => {
                let all = ByteSet::from_iter(low..=high);
                Some(Requirement::Chance { passing: (all & values).len(), of: all.len() })
            }
            (Action::GetNum, _) => Some(Requirement::Answer(values)),
            (Action::GetPosn, [object, x, ..]) => {
                let (from, to) = (values.iter().next()?, values.iter().last()?);
                let is_range = values.len() == usize::from(to - from) + 1;
                let area = match x == var {
                    true => Area { left: from.into(), right: to.into(), ..Area::PICTURE },
                    false => Area { top: from.into(), bottom: to.into(), ..Area::PICTURE },
                };
                let area = area.intersection(Area::PICTURE).filter(|_| is_range)?;
                Some(Requirement::Place { object, area, is_inside: true })
            }
            _ => None,
        }
    }
}

/// Adds an alternative to a clause.
fn widen(any_of: &mut Vec<Requirement>, new: Requirement) {
    for known in any_of.iter_mut() {
        match (known, &new) {
            (
                Requirement::Holds { cell, values },
                Requirement::Holds { cell: same, values: more },
            ) if cell == same => {
                return *values |= *more;
            }
            (known, new) if known == new => return,
            _ => {}
        }
    }
    any_of.push(new);
}
