//! What each of Sierra's names is in the fan syntax, whose kinds are finer: a plain number may be a
//! controller, a string or a message, and an object may be an item.

use std::collections::HashMap;

use daventry_formats::commands::{Dialect, Operand, Test};

use crate::editing::{Class, Command, Lexeme, NodeKind, Scope};
use crate::syntax::Declared;
use crate::{Place, SourceFile};

/// What the interpreter takes an argument for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Operand(Operand),
    Word,
}

/// Each argument of each call in a file, in the order of the text.
pub(super) fn arguments<'s>(
    source: &'s SourceFile,
    scope: &Scope<'_>,
    dialect: Dialect,
) -> Vec<(&'s Lexeme, Wanted)> {
    let mut found = Vec::new();
    let syntax = source.syntax();
    for call in syntax.nodes.iter().filter(|node| node.kind == NodeKind::Call) {
        let Some((name, rest)) = syntax.within(&call.span).split_first() else { continue };
        let words = rest.iter().filter(|it| matches!(it.class, Class::Word | Class::Keyword));
        let operands = match scope.command(&source.text()[name.span.clone()]) {
            Some(Command::Test(Test::Said)) => {
                found.extend(words.map(|word| (word, Wanted::Word)));
                continue;
            }
            Some(Command::Test(test)) => test.operands(),
            Some(Command::Action(action)) => dialect.operands(action),
            None => continue,
        };
        found.extend(words.zip(operands.iter().map(|&operand| Wanted::Operand(plain(operand)))));
    }
    found
}

/// A resource is named by a plain number.
fn plain(operand: Operand) -> Operand {
    if let Operand::Resource(_) = operand { Operand::Number } else { operand }
}

/// By the file and offset of a name's declaration, how often it is used as each kind.
pub(super) struct Kinds(HashMap<(String, usize), Vec<(Operand, usize)>>);

impl Kinds {
    pub fn of(scopes: &[Scope<'_>], dialect: Dialect) -> Self {
        let mut kinds = Self(HashMap::new());
        for scope in scopes {
            for source in scope.sources() {
                for (word, wanted) in arguments(source, scope, dialect) {
                    let origin = scope.origin(&source.text()[word.span.clone()]);
                    if let (Some((place, _)), Wanted::Operand(operand)) = (origin, wanted) {
                        kinds.count(place, operand);
                    }
                }
            }
        }
        kinds
    }

    fn count(&mut self, place: &Place, operand: Operand) {
        let counts = self.0.entry(key(place)).or_default();
        match counts.iter_mut().find(|(it, _)| *it == operand) {
            Some((_, count)) => *count += 1,
            None => counts.push((operand, 1)),
        }
    }

    /// Of the kinds that the declaration allows, the one that the name is most often used as.
    pub fn of_name(&self, name: &str, scope: &Scope<'_>) -> Option<Operand> {
        let (place, declared) = scope.origin(name)?;
        // `&` makes a number of any marker, so a use as a number decides nothing.
        let (unused, allowed): (_, &[Operand]) = match *declared {
            Declared::Command(_) => return None,
            Declared::Typed(Operand::Object) => {
                (Operand::Object, &[Operand::Object, Operand::Item])
            }
            Declared::Typed(operand) => return Some(plain(operand)),
            Declared::Alias => (
                Operand::Number,
                &[Operand::Controller, Operand::String, Operand::Message, Operand::Word],
            ),
        };
        let counts = self.0.get(&key(place)).into_iter().flatten();
        let fitting = counts.filter(|(it, _)| allowed.contains(it));
        Some(fitting.max_by_key(|(_, count)| count).map_or(unused, |&(operand, _)| operand))
    }
}

fn key(place: &Place) -> (String, usize) {
    (place.source.name().into(), place.span.start)
}
