//! Messages and their `%` codes.

use std::io::Write;

use daventry_formats::Var;
use daventry_formats::message::{Piece, pieces};

use crate::PreparedGame;
use crate::state::State;
use crate::text::Text;

/// A message or string may insert itself, so nesting and the number of insertions are bounded.
const DEEPEST: usize = 16;
const MOST_INSERTIONS: usize = 512;
/// The original pads numbers in a buffer of this size.
const WIDEST_NUMBER: usize = 10;
/// The string that holds the prompt.
const PROMPT: u8 = 0;
const STRING_SIZE: usize = 40;
/// What a message counts for against a tick's budget.
const MESSAGE_COST: u32 = 20;

#[derive(Default)]
pub(crate) struct Expansion {
    pub(crate) text: Text,
    insertions: usize,
}

impl Expansion {
    pub(crate) fn cost(&self) -> u32 {
        MESSAGE_COST + (self.text.len() + self.insertions) as u32
    }
}

/// Reads the strings, words and variables of a state into text.
#[derive(Clone, Copy)]
pub(crate) struct Formatter<'a> {
    pub(crate) prepared: &'a PreparedGame,
    pub(crate) state: &'a State,
}

impl<'a> Formatter<'a> {
    /// `%m` takes the messages of the running logic.
    pub(crate) fn expand(self, source: &[u8]) -> Expansion {
        let mut expansion = Expansion::default();
        self.append(&mut expansion, source, self.state.scripts.running_logic(), 0);
        expansion
    }

    pub(crate) fn prompt(self) -> Expansion {
        self.expand(self.state.memory.string(PROMPT))
    }

    /// One that was never set is empty, unless it falls on the interpreter's banner.
    pub(crate) fn string(self, slot: u8) -> &'a [u8] {
        let text = self.state.memory.string(slot);
        let start = usize::from(slot) * STRING_SIZE;
        match self.prepared.game.profile.banner_offset {
            Some(banner) if text.is_empty() && start >= banner => {
                self.prepared.banner.as_bytes().get(start - banner..).unwrap_or_default()
            }
            _ => text,
        }
    }

    fn append(self, into: &mut Expansion, source: &[u8], logic: u8, depth: usize) {
        for piece in pieces(source) {
            match piece {
                _ if into.text.is_full() => return,
                Piece::Character(byte) => into.text.push(byte),
                Piece::Code { letter: b'v', number, width } => {
                    let width = width.min(WIDEST_NUMBER);
                    // Only a full buffer fails, and then the text is cut.
                    let _ = write!(into.text, "{:0width$}", self.state.memory[Var(number)]);
                }
                Piece::Code { letter, number, .. } => {
                    self.insert(into, letter, number, logic, depth)
                }
                Piece::Stray => {}
            }
        }
    }

    fn insert(self, into: &mut Expansion, letter: u8, number: u8, logic: u8, depth: usize) {
        let memory = &self.state.memory;
        let (text, logic) = match letter {
            b'g' => (self.prepared.message(0, number), 0),
            b'm' => (self.prepared.message(logic, number), logic),
            b's' => (Some(self.string(number)), logic),
            b'o' => {
                let item = self.prepared.game.inventory.items.get(usize::from(memory[Var(number)]));
                (item.map(|item| &item.name[..]), logic)
            }
            _ => {
                let word = self.state.console.words.get(usize::from(number.wrapping_sub(1)));
                (word.map(|word| &word.text[..]), logic)
            }
        };
        if depth < DEEPEST && into.insertions < MOST_INSERTIONS {
            into.insertions += 1;
            self.append(into, text.unwrap_or_default(), logic, depth + 1);
        }
    }
}
