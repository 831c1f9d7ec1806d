//! The arguments of a command as they were written, and edits that give them other numbers.

use daventry_ide::Edit;
use daventry_logic::Place;
use daventry_logic::editing::{Class, Role, Scope};
use daventry_workspace::Build;

/// A name that is defined by another is followed this far.
const LONGEST_CHAIN: usize = 8;

pub fn argument(call: &Place, index: usize) -> Option<Place> {
    let mut lexemes = call.source.syntax().within(&call.span).iter();
    let word = lexemes.find(|it| {
        it.class == Class::Word && matches!(it.role, Role::Argument(it) if it.index == index)
    })?;
    Some(Place { source: call.source.clone(), span: word.span.clone() })
}

/// The words in quotes of a `said`, as the author spelt them.
pub fn phrase(said: &Place) -> String {
    let words = said.source.syntax().within(&said.span).iter().filter(|it| it.class == Class::Text);
    let words = words.map(|it| said.source.text()[it.span.clone()].trim_matches('"'));
    words.collect::<Vec<_>>().join(" ")
}

/// An argument that is a name keeps it, and the name's `#define` gets the number.
pub fn renumbered(build: &Build, logic: u8, call: &Place, numbers: &[(usize, u8)]) -> Vec<Edit> {
    let Some(main) = build.source_map(logic).and_then(|map| map.sources().first()) else {
        return Vec::new();
    };
    let scope = Scope::of(main, build.environment(), build);
    let value_of = |word: &Place| {
        let name = scope.definition(word.text())?.place?;
        let mut after = name.source.syntax().within(&(name.span.end..usize::MAX)).iter();
        let value = after.find(|it| it.class == Class::Word && it.role == Role::DirectiveValue)?;
        Some(Place { source: name.source.clone(), span: value.span.clone() })
    };
    let edit = |&(index, number): &(usize, u8)| {
        let chain = std::iter::successors(argument(call, index), value_of);
        Some(Edit { place: chain.take(LONGEST_CHAIN).last()?, text: number.to_string() })
    };
    numbers.iter().filter_map(edit).collect()
}
