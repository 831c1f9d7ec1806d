//! Messages that are named and have no text, or that do not fit their window.

use daventry_formats::commands::{Action, Operand};
use daventry_formats::logic::Logic;
use daventry_formats::message::{Piece, insertions, pieces};
use daventry_formats::wrapping::LineBreaker;

use super::{Context, Found};
use crate::Rule;

/// The most lines that a window of Sierra's interpreter shows.
const TALLEST: usize = 19;
/// The width of a window that is given none.
const USUAL_WIDTH: u8 = 30;

pub(super) fn apply(context: &Context<'_>, found: &mut Found<'_>) {
    let logic_of = |number| context.checker.logics.get(&number).map(|script| &script.logic);
    for statement in context.analysis.statements() {
        let Some((action, [_, _, _, width, ..])) = statement.action() else { continue };
        let logic = statement.site.logic;
        let window = match action.plain_form() {
            Action::PrintAt if width > 0 => Some(width),
            Action::Print | Action::PrintAt => Some(USUAL_WIDTH),
            _ => None,
        };
        let text_of = |owner, number| logic_of(owner).and_then(|it: &Logic| it.message(number));
        let mut add = |rule, message| found.add_once(rule, statement, message);
        for number in context.evident(statement, Operand::Message).iter() {
            let Some(text) = text_of(logic, number) else {
                add(Rule::AbsentMessage, format!("the logic has no message {number}"));
                continue;
            };
            for (code, inserted) in insertions(text) {
                let owner = if code == 'g' { 0 } else { logic };
                if text_of(owner, inserted).is_none() {
                    let message = format!(
                        "the text has %{code}{inserted}, and logic {owner} has no message {inserted}"
                    );
                    add(Rule::AbsentMessage, message);
                }
            }
            let lines = window.map_or(0, |width| fewest_lines(text, width.into()));
            if lines > TALLEST {
                let message = format!(
                    "message {number} takes {lines} lines, and Sierra's interpreter shows only a \
                     complaint for more than {TALLEST}"
                );
                add(Rule::DosWindow, message);
            }
        }
    }
}

/// The height of a text when each of its codes inserts nothing.
fn fewest_lines(text: &[u8], width: usize) -> usize {
    let mut breaker = LineBreaker::new(width);
    let breaks = pieces(text).filter_map(|piece| match piece {
        Piece::Character(byte) => breaker.push(byte),
        Piece::Code { .. } | Piece::Stray => None,
    });
    1 + breaks.count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_counted_as_the_engine_breaks_them() {
        assert_eq!(fewest_lines(b"Eleven wide fits, twelve wides", 12), 4);
        assert_eq!(fewest_lines(b"a b\nabcdefg", 5), 3);
        assert_eq!(fewest_lines(b"ab%v255|3%s1cd", 5), 1);
    }
}
