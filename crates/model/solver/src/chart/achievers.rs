//! The statements that can make a fact hold.

use super::build::{Builder, Context, Key, Mode};
use super::{ALWAYS, Fact, Id, Label, NEVER, Operator, Scope};
use crate::bits::hash;
use daventry_analysis::{
    self as analysis, Arithmetic, ByteSet, Cell, Effect, Source, Statement, Target, Value,
};
use daventry_formats::Var;
use std::collections::BTreeMap;
use std::sync::Arc;

/// For what the code only might bring about: time passing, or a write through an unknown pointer.
const GUESS_COST: u8 = 40;
/// More writes of one kind than this share a vertex, which the other facts of their cell use too.
const MOST_APART: usize = 3;

impl Builder {
    pub(super) fn is_lasting(&self, Fact { cell, values, scope }: Fact) -> bool {
        let undoes = |(statement, effect): (&Statement, Effect)| {
            let is_in_play =
                || self.analysis.rooms().by_number.values().any(|it| it.runs(statement.site));
            statement.stored(effect).known().is_none_or(|it| !(it - values).is_empty())
                && effect.source != Source::Completion
                && is_in_play()
        };
        scope == Scope::Global
            && (matches!(cell, Cell::Item(_)) || !self.analysis.writers(cell).any(undoes))
    }

    pub(super) fn achievers(&mut self, fact: Fact) -> Vec<Id> {
        let Fact { cell, values, scope } = fact;
        if let (Cell::ROOM, Some(to)) = (cell, values.only()) {
            let entrances = self.entrances[usize::from(to)].clone();
            return entrances
                .into_iter()
                .map(|(site, it)| self.vertex(Key::Exit(site, it, to)))
                .collect();
        }
        if let Scope::Tally(_) = scope {
            return Vec::new();
        }
        if let Scope::Entering(to) = scope {
            let mut entrances = self.entrances[usize::from(to)].clone();
            entrances.retain(|(_, from)| from.is_none_or(|from| values.contains(from)));
            return entrances
                .into_iter()
                .map(|(site, it)| self.vertex(Key::Exit(site, it, to)))
                .collect();
        }
        if cell == Cell::Var(Var::PREVIOUS_ROOM.0) {
            let rooms = values & self.analysis.rooms().numbers();
            return rooms.iter().map(|room| self.room(room)).collect();
        }
        if fact.is_clock() {
            let waiting = Operator { site: u32::MAX, rooms: ByteSet::ALL, exit: None };
            return vec![self.add(Label::Operator(waiting), true, GUESS_COST, vec![ALWAYS])];
        }
        let analysis = Arc::clone(&self.analysis);
        let writers = Vec::from_iter(analysis.writers(cell).map(|it| (it.0.site, it.1)));
        let mut found = self.writes(&writers, fact);
        // A room that does not set a borrowed cell itself does wait for another room to.
        let global = Key::Fact(Fact { scope: Scope::Global, ..fact });
        if found.is_empty() && matches!(scope, Scope::Borrowed(_) | Scope::Scratch(..)) {
            found.push(self.vertex(global));
        } else if matches!(scope, Scope::Borrowed(_)) && self.handed_on[cell.index()] {
            let global = self.vertex(global);
            found.push(self.add(Label::None, false, GUESS_COST, vec![global]));
        }
        if found.is_empty() || self.mode == Mode::Proving {
            let mut wild = self.wild_writes.clone();
            wild.retain(|it| matches!(it.1.target, Target::Through { kind, .. } if kind == cell.with_number(0)));
            let guesses = self.writes(&wild, fact);
            if !guesses.is_empty() {
                found.push(self.add(Label::None, false, GUESS_COST, guesses));
            }
        }
        found
    }

    fn writes(&mut self, writers: &[(analysis::Site, Effect)], fact: Fact) -> Vec<Id> {
        let (analysis, mut groups) = (Arc::clone(&self.analysis), BTreeMap::new());
        for &(site, effect) in writers {
            let is_here = |room| analysis.rooms().get(room).is_some_and(|it| it.runs(site));
            let contexts = match fact.scope {
                Scope::Global | Scope::Entering(_) => self.contexts(site),
                Scope::Local(room) | Scope::Borrowed(room) if is_here(room) => {
                    vec![self.context_in(site, room)]
                }
                Scope::Scratch(logic, context) if logic == site.logic => vec![context],
                _ => Vec::new(),
            };
            for context in contexts {
                let needed = self.needed_to_store(&analysis[site], effect, fact.values, context);
                if needed != NEVER {
                    let operator = self.vertex(Key::Operator(site, context));
                    let kind = (needed, hash((effect.arithmetic, effect.source)));
                    groups.entry(kind).or_insert_with(Vec::new).push(operator);
                }
            }
        }
        let mut found = Vec::new();
        for ((needed, _), mut operators) in groups {
            if operators.len() > MOST_APART {
                operators = vec![self.combine(false, operators)];
            }
            found.extend(operators.into_iter().map(|it| self.combine(true, vec![it, needed])));
        }
        found
    }

    /// That enough is left to do for a tally to get to one of some values.
    fn within_tally(&mut self, effect: Effect, values: ByteSet) -> Option<Id> {
        let cell @ Cell::Var(var) = effect.cell()? else { return None };
        let is_tame = self.wild_writes.is_empty() && !values.contains(0);
        let scope = Scope::Tally(self.analysis.tally(var).filter(|_| is_tame)?);
        Some(self.vertex(Key::Fact(Fact { cell, values, scope })))
    }

    /// What else must be so for an effect to store one of some values.
    fn needed_to_store(
        &mut self,
        statement: &Statement,
        effect: Effect,
        values: ByteSet,
        context: Context,
    ) -> Id {
        let stored = Value::stored_by(effect, |var| self.value_in(statement, var, context));
        let possible = |is_possible| if is_possible { ALWAYS } else { NEVER };
        if let Some(numbers) = stored.known() {
            return possible(numbers.meets(values));
        }
        // Adding and subtracting may wrap round.
        let is_small =
            matches!(effect.arithmetic, Some(Arithmetic::Increment | Arithmetic::Decrement))
                || self.mode == Mode::Planning;
        match (effect.arithmetic, effect.source) {
            (None, Source::Copy(Target::Cell(from))) => {
                self.requirement(statement, from, values, context)
            }
            // Counting up does not bring a number below a bound, nor counting down above one.
            (Some(Arithmetic::Increment | Arithmetic::Add), _) if is_small => {
                let can_rise = possible(values != ByteSet::below(values.len().min(255) as u8));
                let has_enough = self.within_tally(effect, values).unwrap_or(ALWAYS);
                self.combine(true, vec![can_rise, has_enough])
            }
            (Some(Arithmetic::Decrement | Arithmetic::Subtract), _)
                if is_small && !values == ByteSet::below((!values).len().min(255) as u8) =>
            {
                NEVER
            }
            // It stops at zero, so a timer runs out only if something has started it.
            (Some(Arithmetic::Decrement), _) => match (effect.cell(), values.iter().next()) {
                (Some(cell), Some(least)) => {
                    self.requirement(statement, cell, ByteSet::above(least), context)
                }
                _ => ALWAYS,
            },
            _ => ALWAYS,
        }
    }
}
