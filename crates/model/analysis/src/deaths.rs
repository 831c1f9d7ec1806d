//! How the player dies.
//!
//! AGI has no command for it. Most games have a flag or a variable on which logic 0 stops the play
//! and offers to restore, and the rest have a room for it, or only words.

use daventry_formats::commands::Action;

use crate::story::speaks_of;
use crate::{Analysis, ByteSet, Cell, Clause, Room, Site, Statement};

/// What a game says to a player who has died, and hardly ever otherwise.
const LAST_WORDS: [&str; 10] = [
    "you die.",
    "you die!",
    "you died",
    "you have died",
    "you've died",
    "you are dead",
    "you are now dead",
    "you're dead",
    "game over",
    "game is over",
];
/// What logic 0 says to one, where a room might say it of a lost bet.
const CONDOLENCES: [&str; 4] = ["better luck", "next time", "have failed", "did not succeed"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Death {
    /// The statement that kills.
    pub site: Site,
    /// The one that tells of it, where that is elsewhere, in the game's routine for deaths.
    pub notice: Option<Site>,
}

#[derive(Debug, Clone, Default)]
pub struct Deaths {
    /// In the order of the code.
    pub all: Vec<Death>,
    /// Each cell with the values that it has once the player is dead.
    pub states: Vec<(Cell, ByteSet)>,
    /// The rooms that are there only to die in.
    pub rooms: ByteSet,
}

impl Deaths {
    pub(crate) fn of(analysis: &Analysis) -> Self {
        let mut deaths = Self::default();
        deaths.find_states(analysis);
        let mut next = 0;
        while let Some(&(cell, values)) = deaths.states.get(next) {
            next += 1;
            deaths.add_setters(analysis, cell, values);
        }
        let rooms = &analysis.rooms().by_number;
        deaths.rooms =
            rooms.values().filter(|it| is_for_dying(analysis, it)).map(|it| it.number).collect();
        for exit in rooms.values().flat_map(|room| &room.exits) {
            if deaths.rooms.contains(exit.to) && !deaths.rooms.contains(exit.site.logic) {
                let notice =
                    analysis.statements_of(exit.to).iter().find(|it| it.message().is_some());
                let notice = analysis.narration(exit.site).or(notice).map(|it| it.site);
                deaths.all.push(Death { site: exit.site, notice });
            }
        }
        deaths.all.retain(|death| !deaths.rooms.contains(death.site.logic));
        if deaths.all.is_empty() {
            let told = analysis.statements().filter(|it| says(analysis, it, &LAST_WORDS));
            deaths.all.extend(told.map(|it| Death { site: it.site, notice: None }));
        }
        let mut all = std::mem::take(&mut deaths.all);
        all.retain(|it| !analysis.requirements(it.site).iter().any(|it| deaths.is_state(it)));
        all.sort_unstable();
        all.dedup_by(|one, other| analysis.block(one.site).any(|it| it.site == other.site));
        Self { all, ..deaths }
    }

    /// Whether a clause only asks that the player is still alive.
    pub(crate) fn goes_without_saying(&self, clause: &Clause) -> bool {
        clause.cell().is_some_and(|(cell, values)| {
            self.states.iter().any(|&(own, dead)| own == cell && (!values - dead).is_empty())
        })
    }

    fn is_state(&self, clause: &Clause) -> bool {
        clause.awaited().is_some_and(|(cell, values)| {
            self.states.iter().any(|&(own, dead)| own == cell && (values - dead).is_empty())
        })
    }

    fn add_state(&mut self, cell: Cell, values: ByteSet) {
        match self.states.iter_mut().find(|state| state.0 == cell) {
            Some(state) => state.1 |= values,
            None => self.states.push((cell, values)),
        }
    }

    /// The outermost thing that logic 0 waits for before it tells of a death unasked.
    fn find_states(&mut self, analysis: &Analysis) {
        let rooms = analysis.rooms();
        for code in rooms.everywhere.iter().filter_map(|logic| analysis.code(logic)) {
            let has = |action| code.live().any(|it| it.is(action));
            let only_restores =
                code.number != 0 && has(Action::RestoreGame) && !has(Action::SaveGame);
            for statement in code.live().filter(|it| rooms.is_common(it.site)) {
                let offers_restart = says(analysis, statement, &["restore"])
                    && says(analysis, statement, &["restart", "start over"]);
                let is_notice = offers_restart
                    || says(analysis, statement, &LAST_WORDS)
                    || says(analysis, statement, &CONDOLENCES);
                let mut clauses = if is_notice {
                    analysis.requirements(statement.site)
                } else if only_restores && statement.is(Action::RestoreGame) {
                    Vec::new()
                } else {
                    continue;
                };
                // A room may call the routine too, but it is logic 0 that knows the state.
                let mut callers = rooms.by_number.values().flat_map(|it| it.callers(code.number));
                if let Some(call) = callers.find(|call| call.logic == 0) {
                    clauses.extend(analysis.requirements(call));
                }
                if !clauses.iter().any(Clause::is_command)
                    && let Some((cell, values)) = clauses.iter().rev().find_map(Clause::awaited)
                {
                    self.add_state(cell, values);
                }
            }
        }
    }

    fn add_setters(&mut self, analysis: &Analysis, cell: Cell, values: ByteSet) {
        for site in analysis.setters(cell, values, ByteSet::ALL) {
            let mut clauses = analysis.requirements(site);
            clauses.retain(|it| it.awaited().is_some() || it.is_act());
            // Rooms may set one flag, on which logic 0 sets another.
            if let [only] = &clauses[..]
                && let Some((flag @ Cell::Flag(_), values)) = only.awaited()
                && site.logic == 0
                && analysis.rooms().is_common(site)
                && analysis.setters(flag, values, ByteSet::ALL).len() > 1
            {
                self.add_state(flag, values);
            } else {
                self.all.push(Death { site, notice: notice(analysis, site, cell) });
            }
        }
    }
}

fn says(analysis: &Analysis, statement: &Statement, words: &[&str]) -> bool {
    analysis.text_of(statement).is_some_and(|text| speaks_of(&text, words))
}

/// The text that the routine for deaths chooses by the number that a statement gives it.
fn notice(analysis: &Analysis, site: Site, cell: Cell) -> Option<Site> {
    let statement = &analysis[site];
    let number = statement.stored(*statement.effects().first()?).only()?;
    let wanted = Some((cell, ByteSet::one(number)));
    let mut tests = analysis.readers(cell).filter(|test| {
        analysis.rooms().is_common(test.site)
            && test.conditions().any(|it| it.requirement(|var| test.var(var)) == wanted)
    });
    tests.find_map(|test| {
        let code = analysis.code(test.site.logic)?;
        code[code.body(test)].iter().find(|it| it.message().is_some()).map(|it| it.site)
    })
}

/// A room that leads nowhere, answers no phrase of the story, and speaks of death.
fn is_for_dying(analysis: &Analysis, room: &Room) -> bool {
    let statements = analysis.statements_of(room.number);
    let is_death = |it: &Statement| {
        it.is(Action::RestoreGame)
            || says(analysis, it, &LAST_WORDS)
            || (says(analysis, it, &["restore"]) && says(analysis, it, &["restart"]))
    };
    let scores = |it: &Statement| it.effects().iter().any(|it| it.cell() == Some(Cell::SCORE));
    analysis.is_final(room)
        && Some(room.number) != analysis.rooms().first()
        && statements.iter().any(is_death)
        && !statements.iter().any(scores)
        && statements.iter().filter(|it| it.phrases().next().is_some()).count() <= 4
}
