//! The tests of an `if` as facts. What the player or chance decides costs nothing.

use std::sync::Arc;

use daventry_analysis::{Branch, ByteSet, Cell, Condition, Statement, Unknown};
use daventry_formats::Var;
use daventry_formats::commands::Test;
use daventry_formats::inventory::CARRIED;

use super::build::{Builder, Context, Key, Mode};
use super::{ALWAYS, Fact, Id, NEVER, Scope};

/// A test that this many rooms or items pass says nothing of where to go or what to fetch.
const MOST_CHOICES: usize = 40;

enum Literal {
    Always,
    /// With none, it never holds.
    AnyOf(Vec<Fact>),
}

impl Literal {
    fn constant(holds: bool) -> Self {
        if holds { Self::Always } else { Self::AnyOf(Vec::new()) }
    }

    fn each(facts: impl Iterator<Item = (Cell, ByteSet)>) -> Self {
        Self::AnyOf(
            facts.map(|(cell, values)| Fact { cell, values, scope: Scope::Global }).collect(),
        )
    }
}

impl Builder {
    /// Whether a branch can be taken whatever the state of the game.
    pub(super) fn is_free(&self, branch: Branch, context: Context) -> bool {
        let statement = &self.analysis[branch.site];
        let is_free =
            |it| matches!(self.literal(statement, it, branch.holds, context), Literal::Always);
        match branch.holds {
            true => statement.clauses().iter().all(|clause| clause.iter().any(is_free)),
            false => statement.clauses().iter().any(|clause| clause.iter().all(is_free)),
        }
    }

    /// What makes an `if` take a branch.
    pub(super) fn condition(&mut self, branch: Branch, context: Context) -> Id {
        if self.is_free(branch, context) {
            return ALWAYS;
        }
        let analysis = Arc::clone(&self.analysis);
        let (statement, mut clauses) = (&analysis[branch.site], Vec::new());
        for clause in statement.clauses() {
            let literals = Vec::from_iter(
                clause.iter().map(|it| self.literal(statement, it, branch.holds, context)),
            );
            if !(branch.holds && literals.iter().any(|it| matches!(it, Literal::Always))) {
                let ids =
                    literals.into_iter().map(|literal| self.literal_vertex(literal)).collect();
                clauses.push(self.combine(!branch.holds, ids));
            }
        }
        self.combine(branch.holds, clauses)
    }

    /// That a cell holds one of some values as a statement reads it.
    pub(super) fn requirement(
        &mut self,
        statement: &Statement,
        cell: Cell,
        values: ByteSet,
        context: Context,
    ) -> Id {
        let literal = self.as_read(statement, cell, values, context);
        self.literal_vertex(literal)
    }

    fn literal_vertex(&mut self, literal: Literal) -> Id {
        match literal {
            Literal::Always => ALWAYS,
            Literal::AnyOf(facts) if facts.is_empty() => NEVER,
            Literal::AnyOf(facts) => {
                let ids = facts.into_iter().map(|fact| self.vertex(Key::Fact(fact))).collect();
                self.combine(false, ids)
            }
        }
    }

    fn literal(
        &self,
        statement: &Statement,
        condition: &Condition,
        holds: bool,
        context: Context,
    ) -> Literal {
        let passes = holds != condition.negated;
        match condition.requirement(|var| self.value_in(statement, var, context)) {
            Some((cell, values)) => {
                self.as_read(statement, cell, if holds { values } else { !values }, context)
            }
            None if condition.test == Test::ReturnFalse => Literal::constant(!passes),
            // The item lies in whichever room this is.
            None if condition.test == Test::ObjInRoom
                && passes
                && statement.var(condition.operands[1]).unknown == Some(Unknown::Room) =>
            {
                let rooms = ByteSet::above(0) - ByteSet::one(CARRIED);
                Literal::each([(Cell::Item(condition.operands[0]), rooms)].into_iter())
            }
            None => Literal::Always,
        }
    }

    /// Looks through a variable that was set on the way here to what it was set from.
    fn as_read(
        &self,
        statement: &Statement,
        cell: Cell,
        values: ByteSet,
        context: Context,
    ) -> Literal {
        let Cell::Var(var) = cell else { return self.stored(statement, cell, values, context) };
        let value = self.value_in(statement, var, context);
        match value.unknown {
            None if !value.numbers.meets(values) => Literal::constant(false),
            None if (value.numbers - values).is_empty() || self.mode == Mode::Proving => {
                Literal::Always
            }
            None if value.is_from_test() => self.stored(statement, cell, values, context),
            None => {
                let scope = Scope::Scratch(statement.site.logic, context);
                Literal::AnyOf(vec![Fact { cell, values, scope }])
            }
            Some(Unknown::Room) if !value.numbers.meets(values) => {
                self.stored(statement, Cell::ROOM, values, context)
            }
            Some(Unknown::Stored(from)) if from == var || !value.numbers.meets(values) => {
                self.stored(statement, Cell::Var(from), values, context)
            }
            // A counter that is tested just after it has counted.
            Some(Unknown::Computed) if self.is_counted(statement, cell) => {
                self.stored(statement, cell, values, context)
            }
            Some(_) => Literal::Always,
        }
    }

    fn is_counted(&self, test: &Statement, cell: Cell) -> bool {
        let writers = self.analysis.writers(cell).map(|it| it.0);
        let mut before = writers
            .filter(|it| it.site.logic == test.site.logic && it.site.index < test.site.index);
        before.any(|it| crate::code::counts(it, cell))
    }

    fn stored(&self, test: &Statement, cell: Cell, values: ByteSet, context: Context) -> Literal {
        let fact = |scope| Literal::AnyOf(vec![Fact { cell, values, scope }]);
        let is_few = values.len() <= MOST_CHOICES;
        let Cell::Var(var) = cell else {
            return if cell.is_reserved() {
                Literal::Always
            } else {
                fact(self.scope(test.site, cell, values, context))
            };
        };
        match (Var(var), context) {
            (Var::ROOM, Some(room)) => Literal::constant(values.contains(room)),
            (Var::ROOM, None) if is_few => {
                Literal::each(values.iter().map(|it| (cell, ByteSet::one(it))))
            }
            (Var::PREVIOUS_ROOM, Some(room)) if is_few && self.mode == Mode::Planning => {
                fact(Scope::Entering(room))
            }
            (Var::PREVIOUS_ROOM, _) if is_few => fact(Scope::Global),
            (Var::SELECTED_ITEM, _)
                if is_few && !values.contains(0) && !values.contains(u8::MAX) =>
            {
                Literal::each(values.iter().map(|item| (Cell::Item(item), ByteSet::one(CARRIED))))
            }
            (Var::MINUTES | Var::HOURS, _) if !values.contains(0) => fact(Scope::Global),
            (Var::COMPUTER | Var::VOICES | Var::MONITOR, _) if self.mode == Mode::Planning => {
                fact(Scope::Global)
            }
            _ if cell.is_reserved() || self.ego_place.contains(var) => Literal::Always,
            _ => fact(self.scope(test.site, cell, values, context)),
        }
    }
}
