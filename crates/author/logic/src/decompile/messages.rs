//! How each message is written so that it gets its number back.
//!
//! Text stands where it is printed. A `#message` is added only where the compiler would choose
//! another number, or where the game depends on the number.

use std::collections::HashMap;

use daventry_formats::bytecode::Operation;
use daventry_formats::commands::{Action, Dialect, Operand};
use daventry_formats::logic::Logic;
use daventry_formats::message::insertions;

use super::listing::Listing;

/// With more messages than this, an edited copy of a text might find no free number.
const CROWDED: usize = 245;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// `m7` alone: it has no text, or its `#message` has been written.
    Number,
    /// `m7`, with its `#message` above the first use.
    Declared,
    /// The text, which gets the right number by itself.
    Literal,
    /// The text, and a `#message` at the end.
    Pinned,
    /// Only a `#message` at the end.
    Unused,
}

/// Indexed by message number.
pub(super) struct Plan(pub [Form; 256]);

impl Plan {
    pub fn new(number: u8, logic: &Logic, listing: &Listing<'_>, dialect: Dialect) -> Self {
        let usage = Usage::of(listing, dialect);
        let mut forms = [Form::Number; 256];
        let mut copies: HashMap<&[u8], (u8, usize)> = HashMap::new();
        let mut embedded = [false; 256];
        for (message, text) in logic.numbered_messages() {
            forms[usize::from(message)] = Form::Unused;
            copies.entry(text).or_insert((message, 0)).1 += 1;
            for (letter, inner) in insertions(text) {
                embedded[usize::from(inner)] |= letter == 'm';
            }
        }
        let crowded = logic.numbered_messages().count() > CROWDED;
        // `%g` reaches the messages of logic 0 from any other.
        let numbers_matter = usage.computes_numbers || number == 0;
        let first_gap = 1 + logic.messages.iter().take_while(|text| text.is_some()).count();
        let mut free = Vec::new();
        for &message in &usage.first_uses {
            let Some(text) = logic.message(message) else { continue };
            let (at, (lowest, count)) = (usize::from(message), copies[text]);
            let single = count == 1 && (!crowded || usage.counts[at] == 1);
            let declared = lowest != message || embedded[at];
            forms[at] = if declared || crowded { Form::Declared } else { Form::Pinned };
            if !declared && single && !numbers_matter && at < first_gap {
                free.push(message);
            }
        }
        longest_ascent(&free).for_each(|message| forms[usize::from(message)] = Form::Literal);
        Self(forms)
    }
}

struct Usage {
    first_uses: Vec<u8>,
    counts: [usize; 256],
    /// Some command takes a message's number from a variable.
    computes_numbers: bool,
}

impl Usage {
    fn of(listing: &Listing<'_>, dialect: Dialect) -> Self {
        let mut usage = Self { first_uses: Vec::new(), counts: [0; 256], computes_numbers: false };
        for operation in &listing.operations {
            let Operation::Action(action, bytes) = *operation else { continue };
            usage.computes_numbers |=
                matches!(action, Action::PrintV | Action::DisplayV | Action::PrintAtV);
            for (&operand, &message) in dialect.operands(action).iter().zip(bytes) {
                if operand == Operand::Message {
                    let count = &mut usage.counts[usize::from(message)];
                    usage.first_uses.extend((*count == 0).then_some(message));
                    *count += 1;
                }
            }
        }
        usage
    }
}

/// The most numbers that are first used in ascending order, last first. Once all the others are
/// declared, each of these is the first free number when its turn comes.
fn longest_ascent(numbers: &[u8]) -> impl Iterator<Item = u8> {
    let mut tails: Vec<u8> = Vec::new();
    let mut before = [None; 256];
    for &number in numbers {
        let length = tails.partition_point(|&tail| tail < number);
        before[usize::from(number)] = length.checked_sub(1).map(|shorter| tails[shorter]);
        match tails.get_mut(length) {
            Some(tail) => *tail = number,
            None => tails.push(number),
        }
    }
    std::iter::successors(tails.last().copied(), move |&number| before[usize::from(number)])
}
