//! A logic to source text that compiles to the same bytecode and messages.

mod expressions;
mod listing;
mod messages;
mod shape;
mod writer;

use daventry_formats::DecodeError;
use daventry_formats::logic::Logic;

use self::listing::Listing;
use self::messages::Plan;
use self::shape::Shape;
use crate::Environment;
use crate::compile::LARGEST_LOGIC;

/// The source of the logic with this number.
///
/// Fails only for what no source compiles to: an unknown opcode, a jump out of the logic, and
/// the like.
pub fn decompile(
    number: u8,
    logic: &Logic,
    environment: &Environment,
) -> Result<String, DecodeError> {
    let texts = || logic.messages.iter().flatten();
    if logic.messages.len() > 255 || texts().any(|text| text.contains(&0)) {
        return Err(problem(logic.code.len(), "messages that cannot be stored"));
    }
    if logic.stored_size() > LARGEST_LOGIC {
        return Err(problem(logic.code.len(), "more text than one logic can hold"));
    }
    let listing = Listing::decode(&logic.code, environment.dialect)?;
    let plan = Plan::new(number, logic, &listing, environment.dialect);
    writer::write(logic, &listing, &Shape::of(&listing), plan, environment)
}

fn problem(offset: usize, problem: &'static str) -> DecodeError {
    DecodeError { offset, problem: problem.into() }
}
