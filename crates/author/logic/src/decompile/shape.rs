//! Which jumps are the edges of blocks, and which need a label.

use std::ops::Range;

use daventry_formats::bytecode::Operation;

use super::listing::Listing;
use crate::syntax::DEEPEST;

pub(super) struct Shape {
    /// For each operation: whether it is an `if` with a block.
    pub structured: Vec<bool>,
    /// For each operation: the `if` whose `else` it is the jump of.
    pub else_of: Vec<Option<usize>>,
    /// For each operation and the end: the number of the label before it, or 0.
    pub labels: Vec<usize>,
}

impl Shape {
    pub fn of(listing: &Listing<'_>) -> Self {
        let count = listing.operations.len();
        let mut shape = Self {
            structured: vec![false; count],
            else_of: vec![None; count],
            labels: vec![0; count + 1],
        };
        shape.block(listing, 0..count, 0);
        for (number, label) in (1..).zip(shape.labels.iter_mut().filter(|label| **label != 0)) {
            *label = number;
        }
        shape
    }

    fn block(&mut self, listing: &Listing<'_>, block: Range<usize>, depth: usize) {
        let Listing { operations, skips, .. } = listing;
        let mut at = block.start;
        while at < block.end {
            at = match operations[at] {
                Operation::If { otherwise, .. }
                    if at < otherwise
                        && otherwise <= block.end
                        && depth < DEEPEST
                        && skips[at] == 0 =>
                {
                    self.structured[at] = true;
                    let body = at + 1..otherwise;
                    // Near the limit, a `goto` saves the depth for the `if`s that need it.
                    let may_have_else = depth < DEEPEST / 2 && skips[otherwise - 1] == 0;
                    match else_end(operations, &body, block.end).filter(|_| may_have_else) {
                        Some(end) => {
                            self.else_of[otherwise - 1] = Some(at);
                            self.block(listing, body.start..otherwise - 1, depth + 1);
                            self.block(listing, otherwise..end, depth + 1);
                            end
                        }
                        None => {
                            self.block(listing, body, depth + 1);
                            otherwise
                        }
                    }
                }
                Operation::If { otherwise: target, .. } | Operation::Goto(target) => {
                    self.labels[target] = 1;
                    at + 1
                }
                Operation::Action(..) => at + 1,
            };
        }
    }
}

/// Where the `else` block ends, if the body ends in a jump that can be read as one without
/// cutting through another `if`.
fn else_end(operations: &[Operation<'_>], body: &Range<usize>, limit: usize) -> Option<usize> {
    let (&Operation::Goto(end), before) = operations[body.clone()].split_last()? else {
        return None;
    };
    let ends_in = |operations: &[Operation<'_>], first: usize, last: usize| {
        operations.iter().any(|each| match each {
            Operation::If { otherwise, .. } => (first..=last).contains(otherwise),
            _ => false,
        })
    };
    let fits = (body.end..=limit).contains(&end)
        && !ends_in(before, body.end, body.end)
        && !ends_in(&operations[body.end..end], end + 1, limit);
    fits.then_some(end)
}
