//! What must be so for a statement to run, and in which rooms it can.

use super::build::{Builder, Context, Key, MOST_CONTEXTS};
use super::{ALWAYS, Id, Scope};
use daventry_analysis::{self as analysis, ByteSet, Cell, Statement, Unknown, Value};
use daventry_formats::commands::Action;
use std::sync::Arc;

impl Builder {
    /// All that must be so for a statement to run.
    pub(super) fn guard(&mut self, mut site: analysis::Site, context: Context) -> Id {
        let (analysis, mut passed) = (Arc::clone(&self.analysis), Vec::new());
        let id = loop {
            if let Some(&id) = self.guards.get(&(site, context)) {
                break id;
            }
            passed.push(site);
            match *analysis[site].guard {
                [] => break self.vertex(Key::Entry(site.logic, context)),
                [branch] if self.is_free(branch, context) => site = branch.site,
                [branch] => break self.vertex(Key::Branch(branch, context)),
                _ => break self.vertex(Key::Either(site, context)),
            }
        };
        self.guards.extend(passed.into_iter().map(|site| ((site, context), id)));
        id
    }

    pub(super) fn callers(&mut self, logic: u8, context: Context) -> Vec<Id> {
        let analysis = Arc::clone(&self.analysis);
        let homes = self.homes[usize::from(logic)];
        let mut calls = Vec::new();
        match context {
            None if logic == 0 => return vec![ALWAYS],
            Some(room) if logic == 0 => return vec![self.room(room)],
            Some(room) => {
                let callers =
                    analysis.rooms().get(room).into_iter().flat_map(|it| it.callers(logic));
                calls.extend(callers.map(|site| (site, context)));
                if calls.is_empty() {
                    return vec![self.room(room)];
                }
            }
            None => {
                for room in analysis.rooms().all().filter(|room| homes.contains(room.number)) {
                    let context = |site| self.context_in(site, room.number);
                    calls.extend(room.callers(logic).map(|site| (site, context(site))));
                }
            }
        }
        if homes.is_empty() {
            let named = analysis
                .statements()
                .filter(|it| it.is(Action::Call) && !analysis.debug().covers(it.site));
            let named =
                named.filter(|it| it.resource().is_some_and(|it| it.1.numbers.contains(logic)));
            for site in named.map(|it| it.site).chain(self.wild_calls.iter().copied()) {
                calls.extend(self.contexts(site).into_iter().map(|context| (site, context)));
            }
        }
        let mut ways =
            Vec::from_iter(calls.into_iter().map(|(site, context)| self.guard(site, context)));
        // A room that only a computed number leads to.
        if homes.is_empty() && analysis.rooms().get(logic).is_some() {
            ways.push(self.room(logic));
        }
        ways
    }

    pub(super) fn context_in(&self, site: analysis::Site, room: u8) -> Context {
        (1..=MOST_CONTEXTS).contains(&self.homes[usize::from(site.logic)].len()).then_some(room)
    }

    pub(super) fn contexts(&self, site: analysis::Site) -> Vec<Context> {
        let (homes, rooms) = (self.homes[usize::from(site.logic)], self.analysis.rooms());
        if self.analysis.debug().covers(site) {
            return Vec::new();
        }
        if !(1..=MOST_CONTEXTS).contains(&homes.len()) {
            return vec![None];
        }
        homes.iter().filter(|&it| rooms.get(it).is_some_and(|it| it.runs(site))).map(Some).collect()
    }

    /// The statement, in any room that it runs in.
    pub(super) fn anywhere(&mut self, site: analysis::Site) -> Vec<Id> {
        self.contexts(site).into_iter().map(|it| self.vertex(Key::Operator(site, it))).collect()
    }

    pub(super) fn scope(
        &self,
        reader: analysis::Site,
        cell: Cell,
        values: ByteSet,
        context: Context,
    ) -> Scope {
        let is_cleared = |room| {
            reader.logic == room
                && self.cleared.get(&(room, cell)).is_some_and(|&at| at < reader.index)
        };
        match context {
            Some(room) if self.locals[cell.index()] || is_cleared(room) => Scope::Local(room),
            Some(room) if self.borrowed[cell.index()] && !values.contains(0) => {
                Scope::Borrowed(room)
            }
            _ => Scope::Global,
        }
    }

    pub(super) fn value_in(&self, statement: &Statement, var: u8, context: Context) -> Value {
        match (context.and_then(|room| self.analysis.rooms().get(room)), statement.var(var)) {
            (Some(room), Value { unknown: Some(Unknown::Room), .. }) => Value::exactly(room.number),
            (Some(room), _) if room.var(statement, var).only().is_some() => {
                room.var(statement, var)
            }
            (_, value) => value,
        }
    }
}
