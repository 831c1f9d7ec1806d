//! The rules, a subject to a file, and what they share.

mod absent;
mod boxes;
mod dos;
mod dos_words;
mod messages;
mod names;
mod phrases;
mod room_load;
mod rooms;
mod score;
mod staging;
mod unset;
mod vocabulary;

use std::collections::BTreeSet;

use daventry_analysis::{Analysis, ByteSet, Statement};
use daventry_formats::Kind;
use daventry_formats::commands::Operand;
use daventry_loader::Game;
use daventry_logic::{Address, Diagnostic};

pub(crate) use self::boxes::Surveys;
pub(crate) use self::vocabulary::CheckedWords;
pub use self::vocabulary::place_of_word;
use crate::{Checker, Rule};

/// Gives the findings, and why some rules could not be applied.
pub(crate) fn apply(checker: &Checker, game: &Game) -> (Vec<Diagnostic>, Vec<String>) {
    let context = Context {
        checker,
        game,
        analysis: &checker.analysis,
        unread_logic: unread_logic(checker, game),
        vocabulary: checker
            .vocabulary
            .get_or_init(|| CheckedWords::new(game, checker.words.as_ref())),
    };
    let mut found =
        Found { checker, findings: Vec::new(), notes: Vec::new(), told: BTreeSet::new() };
    found.findings.extend_from_slice(&context.vocabulary.faults);
    for rule in [
        absent::apply,
        messages::apply,
        phrases::apply,
        unset::apply,
        boxes::apply,
        rooms::apply,
        score::apply,
        names::apply,
        dos::apply,
        room_load::apply,
    ] {
        rule(&context, &mut found);
    }
    (found.findings, found.notes)
}

struct Context<'a> {
    checker: &'a Checker,
    game: &'a Game,
    analysis: &'a Analysis,
    vocabulary: &'a CheckedWords,
    unread_logic: Option<u8>,
}

/// A logic whose code is not all known, and which may therefore do anything.
fn unread_logic(checker: &Checker, game: &Game) -> Option<u8> {
    game.listed(Kind::Logic).find(|number| {
        let is_damaged = checker.analysis.code(*number).is_some_and(|it| it.damage().is_some());
        is_damaged || checker.logics.get(number).is_none_or(|it| !it.is_known())
    })
}

impl Context<'_> {
    /// The numbers that the logic itself shows an action to name. Only these raise an alarm.
    fn evident(&self, statement: &Statement, kind: Operand) -> ByteSet {
        let value = statement.named(kind);
        value.map_or(ByteSet::NONE, |value| self.analysis.evident(statement.site.logic, value))
    }

    /// Such as "`doorOpen` (f40)", or just "f40" where the logic has no name for it.
    fn flag_name(&self, logic: u8, flag: u8) -> String {
        let map = self.checker.logics.get(&logic).and_then(|script| script.map.as_ref());
        let mut names = map.into_iter().flat_map(|map| map.names());
        match names.find(|&(kind, number, _)| (kind, number) == (Operand::Flag, flag)) {
            Some((.., name)) => format!("`{name}` (f{flag})"),
            None => format!("f{flag}"),
        }
    }

    /// How a finding in `from` points at a second place.
    fn second_place(&self, from: u8, logic: u8, offset: u16) -> String {
        let place =
            self.checker.logics.get(&logic).and_then(|it| it.map.as_ref()?.place(offset.into()));
        let within = match place {
            Some(place) => format!("line {}", place.line()),
            None => format!("offset {offset}"),
        };
        if logic == from { within } else { format!("{within} of logic {logic}") }
    }
}

struct Found<'a> {
    checker: &'a Checker,
    findings: Vec<Diagnostic>,
    notes: Vec<String>,
    told: BTreeSet<(Rule, u8, String)>,
}

impl Found<'_> {
    fn add(&mut self, rule: Rule, logic: u8, offset: u16, message: String) {
        let script = self.checker.logics.get(&logic);
        let place = script.and_then(|script| script.map.as_ref()?.place(offset.into()));
        self.findings.push(rule.finding(
            Address::Code { logic, offset: offset.into() },
            place,
            message,
        ));
    }

    /// For what one change mends at every place in the logic, so that the first is enough.
    fn add_once(&mut self, rule: Rule, at: &Statement, message: String) {
        self.add_once_at(rule, at.site.logic, at.offset, message);
    }

    fn add_once_at(&mut self, rule: Rule, logic: u8, offset: u16, message: String) {
        if self.told.insert((rule, logic, message.clone())) {
            self.add(rule, logic, offset, message);
        }
    }

    fn skip(&mut self, rule: Rule, why: String) {
        self.notes.push(format!("{} was not applied: {why}", rule.name()));
    }
}
