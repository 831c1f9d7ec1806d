//! The tests of an `if`.

use arrayvec::ArrayVec;
use daventry_formats::commands::Operands;
use daventry_formats::commands::Test;
use daventry_formats::inventory::CARRIED;
use daventry_formats::parser::{self, MOST_WORDS};
use daventry_formats::words::Group;
use daventry_formats::{Flag, Var};

use super::Run;
use crate::state::{Event, State};

/// What `compare.strings` passes over.
const IGNORED: &[u8] = b" \t.,;:'!-";

impl Run<'_> {
    #[inline(always)]
    pub(super) fn test(&mut self, test: Test, operands: &Operands) -> bool {
        let [a, b, ..] = *operands;
        let memory = &self.state.memory;
        let room_of = |item: u8| memory.items.get(usize::from(item)).copied();
        match test {
            // `said` has operands of its own kind, and a step of its own.
            Test::ReturnFalse | Test::Said => false,
            // Clicks reach the game as direction keys.
            Test::WalksToClick => false,
            Test::EqualN => self.var(a) == b,
            Test::EqualV => self.var(a) == self.var(b),
            Test::LessN => self.var(a) < b,
            Test::LessV => self.var(a) < self.var(b),
            Test::GreaterN => self.var(a) > b,
            Test::GreaterV => self.var(a) > self.var(b),
            Test::IsSet => memory[Flag(a)],
            Test::IsSetV => memory[Flag(self.var(a))],
            Test::Has => room_of(a) == Some(CARRIED),
            Test::ObjInRoom => room_of(a) == Some(self.var(b)),
            Test::Controller => self.state.keyboard.controllers.contains(&a),
            Test::HaveKey => self.have_key(),
            Test::CompareStrings => self.compare_strings(a, b),
            Test::Posn | Test::ObjInBox | Test::CenterPosn | Test::RightPosn => {
                self.is_in_box(test, operands)
            }
        }
    }

    /// Whether any `said` or `controller` could hold.
    #[inline]
    pub(super) fn has_input(&self) -> bool {
        self.has_unmatched_line() || !self.state.keyboard.controllers.is_empty()
    }

    fn has_unmatched_line(&self) -> bool {
        let State { memory, console, .. } = &*self.state;
        memory[Flag::HAVE_INPUT] && !memory[Flag::INPUT_MATCHED] && !console.words.is_empty()
    }

    pub(super) fn said(&mut self, phrase: &[Group]) -> bool {
        if !self.has_unmatched_line() {
            return false;
        }
        let (memory, words) = (&mut self.state.memory, &self.state.console.words);
        let typed: ArrayVec<Group, MOST_WORDS> = words.iter().map(|word| word.group).collect();
        let understood =
            self.game.profile.has_rest_of_line || !phrase.contains(&Group::REST_OF_LINE);
        memory[Flag::INPUT_MATCHED] = understood && parser::matches(phrase, &typed);
        memory[Flag::INPUT_MATCHED]
    }

    /// Reads the queue itself, so it sees keys that are mapped to controllers too. Function keys
    /// do not count.
    #[inline(never)]
    fn have_key(&mut self) -> bool {
        if self.state.memory[Var::KEY_PRESSED] != 0 {
            return true;
        }
        while let Some(event) = self.state.keyboard.next_event() {
            if let Event::Key { key } = event {
                self.state.memory[Var::KEY_PRESSED] = key.byte();
                return key.byte() != 0;
            }
        }
        false
    }

    #[inline(never)]
    fn compare_strings(&self, first: u8, second: u8) -> bool {
        let letters = |slot| {
            let text = self.formatter().string(slot).iter();
            text.filter(|byte| !IGNORED.contains(byte)).map(u8::to_ascii_lowercase)
        };
        let compared = if self.game.profile.prefix_compares_equal {
            letters(first).count()
        } else {
            usize::MAX
        };
        letters(first).eq(letters(second).take(compared))
    }

    fn is_in_box(&self, test: Test, operands: &Operands) -> bool {
        let object = &self.state.stage[operands[0]];
        let [_, left, top, right, bottom, ..] = operands.map(i16::from);
        let last = object.x + i16::from(object.width) - 1;
        let (from, to) = match test {
            Test::ObjInBox => (object.x, last),
            Test::CenterPosn => (object.centre(), object.centre()),
            Test::RightPosn => (last, last),
            _ => (object.x, object.x),
        };
        left <= from && to <= right && (top..=bottom).contains(&object.y)
    }
}
