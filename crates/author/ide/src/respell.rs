//! Putting other text for a number or a string, wherever it stands for one thing.

use std::collections::BTreeMap;

use daventry_logic::Place;
use daventry_logic::editing::{Role, Scope};
use daventry_workspace::Build;

use crate::Edit;
use crate::references::{Spot, for_each_scope, spot};
use crate::term::{Term, terms};

/// The uses of one `#define`.
#[derive(Default)]
struct Uses {
    meant: Vec<Place>,
    has_others: bool,
}

/// `is_meant` is given the terms of a file and the index of one. A name that stands only for the thing
/// gets another value. One that is used for more gives way to the text where the thing is meant.
pub(crate) fn respell(
    build: &Build,
    text: &str,
    is_meant: impl Fn(&Scope<'_>, &[Term<'_>], usize) -> bool,
) -> Vec<Edit> {
    let mut places = Vec::new();
    let mut defines = BTreeMap::<Spot, (Place, Uses)>::new();
    let globals = build.globals();
    for_each_scope(build, |scope, sources| {
        for source in sources {
            let terms: Vec<_> = terms(source).collect();
            for (index, term) in terms.iter().enumerate() {
                if term.role == Role::NewName {
                    continue;
                }
                let is_meant = is_meant(scope, &terms, index);
                if !term.is_name() {
                    places.extend(is_meant.then(|| term.place()));
                } else if let Some(name) = term.define(scope, globals.as_ref()) {
                    let (_, uses) = defines.entry(spot(&name)).or_insert((name, Uses::default()));
                    uses.meant.extend(is_meant.then(|| term.place()));
                    uses.has_others |= !is_meant;
                }
            }
        }
    });
    for (name, uses) in defines.into_values().filter(|(_, uses)| !uses.meant.is_empty()) {
        match terms(&name.source).find(|it| it.span.start >= name.span.end) {
            // A resource's own name follows its file.
            Some(value) if crate::subject::kind_in_name(value.text).is_some() => {}
            Some(value) if !uses.has_others && value.before() != "&" => places.push(value.place()),
            _ => places.extend(uses.meant),
        }
    }
    replacing(places, text)
}

/// In the order of the files and their text. A place in an included file may be given many times.
pub(crate) fn replacing(places: Vec<Place>, text: &str) -> Vec<Edit> {
    let places: BTreeMap<_, _> = places.into_iter().map(|it| (spot(&it), it)).collect();
    let changed = places.into_values().filter(|place| place.text() != text);
    changed.map(|place| Edit { place, text: text.into() }).collect()
}
