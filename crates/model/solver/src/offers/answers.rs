//! What to give a game that is waiting: a string, a number, an item or a key.

use std::sync::Arc;

use daventry_analysis::Condition;
use daventry_drive::one_line;
use daventry_engine::{InputFocus, Key};
use daventry_formats::Var;
use daventry_formats::commands::{Action, Test};

use super::{Kind, Offer, Situation};
use crate::bits::{distinct, hash};
use crate::code::Op;
use crate::play::Act;

/// For a prompt that compares its answer with nothing.
const NAME: &str = "Alex";
const MOST_NUMBERS: usize = 16;
const MOST_STRINGS: usize = 120;
/// No string holds more.
const LONGEST_STRING: usize = 39;

impl<'a> Situation<'a> {
    pub(super) fn answers(self) -> Vec<Offer> {
        let typed = |texts: Vec<Arc<str>>| {
            texts.into_iter().map(|text| (hash(&text), Act::Type(text))).collect()
        };
        let acts: Vec<(u64, Act)> = match self.machine.input_focus() {
            InputFocus::String(slot) if self.is_free_text(slot) => typed(vec![NAME.into()]),
            InputFocus::String(_) => typed(self.strings()),
            InputFocus::Number(var) => {
                typed(self.numbers(var).iter().map(|it| it.to_string().into()).collect())
            }
            InputFocus::Inventory => {
                let carried = (0..=u8::MAX).filter(|&item| self.machine.carries(item));
                carried
                    .map(|item| (item.into(), Act::Choose(item)))
                    .chain([(256, Act::Key(Key::ESCAPE))])
                    .collect()
            }
            // A search may start at an open window, which any move closes.
            _ => vec![(0, Act::Nothing)],
        };
        let answer = |(order, (tag, act))| Offer { order, ..self.answer(tag, act) };
        (0..).zip(acts).map(answer).collect()
    }

    /// For a logic that waits in a loop.
    pub(super) fn awaited_keys(self) -> Vec<Offer> {
        let compared = compared_with(Var::KEY_PRESSED, self.checks_here()).filter(|&key| key != 0);
        let keys = distinct([Key::ENTER].into_iter().chain(compared.map(Key::character)));
        keys.into_iter()
            .take(MOST_NUMBERS)
            .map(|key| self.answer(key.0.into(), Act::Key(key)))
            .collect()
    }

    fn answer(self, tag: u64, act: Act) -> Offer {
        let logics = Vec::from_iter(self.machine.calls().map(|call| call.0));
        let place =
            self.machine.calls().last().filter(|_| self.machine.input_focus() != InputFocus::Game);
        // A loop stops at any of its commands, so what it has shown tells one page from the next.
        let page = place.is_none().then_some(self.familiar);
        Offer::new(
            hash((self.room(), logics, place, page, self.answered, tag)),
            Kind::Answer,
            act.into(),
        )
    }

    /// What follows the waiting command in its logic comes first, then the rest of that, then the
    /// other logics that are at work.
    fn ops_in_reach(self) -> impl Iterator<Item = &'a Op> {
        let (logic, offset) = self.machine.calls().last().unwrap_or_default();
        let own = self.code.ops_of(logic);
        let (before, after) = own.split_at(own.partition_point(|op| op.offset < offset));
        let others = self
            .machine
            .calls()
            .map(|call| call.0)
            .chain([self.room()])
            .chain(self.machine.loaded_logics());
        let others = distinct(others.filter(|&other| other != logic));
        let ops = after
            .iter()
            .chain(before)
            .chain(others.into_iter().flat_map(|other| self.code.ops_of(other)));
        ops.filter(|op| !op.is_debug)
    }

    fn checks_here(self) -> impl Iterator<Item = &'a Condition> {
        self.ops_in_reach().flat_map(|op| op.conditions())
    }

    /// Whether the next prompt comes before the answer is looked at, and it is not looked at later.
    fn is_free_text(self, slot: u8) -> bool {
        let reads = |op: &Op| {
            op.action().is_some_and(|it| it.0 == Action::Parse)
                || op.conditions().any(|it| it.test == Test::CompareStrings)
        };
        let mut ops = self.ops_in_reach().skip_while(|op| op.is(Action::GetString));
        let next = ops.find(|op| reads(op) || op.is(Action::GetString)).and_then(|op| op.action());
        let compares =
            |it: &Condition| it.test == Test::CompareStrings && it.operands[..2].contains(&slot);
        matches!(next, Some((Action::GetString, [other, ..])) if other == slot || !self.checks_here().any(compares))
    }

    fn numbers(self, var: Var) -> Vec<u8> {
        let copies = self.ops_in_reach().take(8).filter_map(|op| match op.action()? {
            (Action::AssignV, [copy, source, ..]) if source == var.0 => Some(Var(copy)),
            _ => None,
        });
        let compared = [var].into_iter().chain(copies).flat_map(|var| {
            let others =
                self.checks_here().filter_map(move |check| match (check.test, check.operands) {
                    (Test::EqualV | Test::LessV | Test::GreaterV, [a, b, ..])
                        if a == var.0 || b == var.0 =>
                    {
                        Some(self.machine.var(Var(a ^ b ^ var.0)))
                    }
                    _ => None,
                });
            compared_with(var, self.checks_here()).chain(others)
        });
        let mut numbers = distinct(compared);
        numbers.truncate(MOST_NUMBERS);
        distinct(numbers.into_iter().chain([1]))
    }

    fn strings(self) -> Vec<Arc<str>> {
        let game = self.machine.game();
        let text = |bytes: &[u8]| {
            let line = one_line(&game.code_page.decode(bytes));
            (1..=LONGEST_STRING).contains(&line.chars().count()).then(|| Arc::from(line))
        };
        let is_compared = |slot: u8| {
            self.checks_here().any(|check| {
                check.test == Test::CompareStrings && check.operands[..2].contains(&slot)
            })
        };
        let compared = Vec::from_iter((0..24).filter(|&slot| is_compared(slot)));
        let written = self.ops_in_reach().filter_map(|op| match op.action()? {
            (Action::SetString, [slot, message, ..]) if compared.contains(&slot) => {
                text(game.logic(op.site.logic).ok()?.message(message)?)
            }
            _ => None,
        });
        let held = compared.iter().filter_map(|&slot| text(self.machine.string(slot)));
        let is_parsed =
            self.ops_in_reach().take(12).any(|op| matches!(op.action(), Some((Action::Parse, _))));
        let said = self.ops_in_reach().filter(|_| is_parsed).filter_map(|op| {
            let mut phrases =
                op.conditions().filter(|check| check.test == Test::Said && !check.negated);
            phrases.find_map(|check| self.spell(&check.phrase, op.site.logic))
        });
        let mut strings = distinct(written.chain(held).chain(said).take(4 * MOST_STRINGS));
        strings.truncate(MOST_STRINGS);
        strings.push(NAME.into());
        strings
    }
}

/// For each test of the variable, a value that passes it.
fn compared_with<'a>(
    var: Var,
    checks: impl Iterator<Item = &'a Condition>,
) -> impl Iterator<Item = u8> {
    checks.filter(move |check| check.operands[0] == var.0).filter_map(|check| match check.test {
        Test::EqualN => Some(check.operands[1]),
        Test::LessN => check.operands[1].checked_sub(1),
        Test::GreaterN => check.operands[1].checked_add(1),
        _ => None,
    })
}
