//! Every use of a name, or of what a marker, a word or a number stands for.

use std::collections::{BTreeMap, BTreeSet};

use daventry_logic::editing::{Role, Scope};
use daventry_logic::{Place, SourceFile};
use daventry_workspace::Build;

use crate::Query;
use crate::subject::Subject;
use crate::term::{Term, terms};

/// A file, and a byte of it.
pub(crate) type Spot = (String, usize);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reference {
    pub place: Place,
    pub usage: Usage,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usage {
    Declared,
    Set,
    Tested,
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Logic,
    Project,
}

impl Query<'_> {
    /// In the whole project, in the order of the files and their text.
    pub fn references(&self) -> Option<Vec<Reference>> {
        Some(self.uses(&self.term()?, Reach::Project))
    }

    /// The references in this source.
    pub fn highlights(&self) -> Option<Vec<Reference>> {
        let mut found = self.uses(&self.term()?, Reach::Logic);
        found.retain(|it| it.place.source.name() == self.source.name());
        Some(found)
    }

    pub(crate) fn uses(&self, term: &Term<'_>, reach: Reach) -> Vec<Reference> {
        if self.define_of(term).is_some() {
            return self.uses_of_name(term, reach);
        }
        let Some(subject) = Subject::of(term, &self.scope) else { return Vec::new() };
        // A label in an included file belongs to each logic that includes it.
        let is_shared = self.scope.sources()[0].name() != self.source.name();
        let mut found = BTreeMap::new();
        let reach = if subject.is_local() && !is_shared { Reach::Logic } else { reach };
        self.for_each_scope(reach, |scope, sources| {
            if subject.is_local() && !sources.iter().any(|it| it.name() == self.source.name()) {
                return;
            }
            // The value in a `#define` is found with its name.
            let is_use = |term: &Term<'_>| {
                term.role != Role::DirectiveValue
                    && Subject::of(term, scope).as_ref() == Some(&subject)
            };
            found
                .extend(sources.iter().flat_map(terms).filter(is_use).map(|term| reference(&term)));
        });
        found.into_values().collect()
    }

    /// A term in an included file may mean another `#define` in each logic that includes it. Such
    /// definitions, and all their uses, count as one name: renaming only some would break the others.
    fn uses_of_name(&self, start: &Term<'_>, reach: Reach) -> Vec<Reference> {
        let lower = start.text.to_lowercase();
        let is_alike = |text: &str| text.len() == start.text.len() && text.to_lowercase() == lower;
        let mut candidates = BTreeMap::new();
        // Each use with a definition that it means, which is `None` for one of the game's own.
        let mut links = BTreeSet::<(Spot, (Option<Spot>, String))>::new();
        self.for_each_scope(reach, |scope, sources| {
            for term in
                sources.iter().flat_map(terms).filter(|it| is_alike(it.text) && it.is_name())
            {
                let Some(definition) = scope.definition(term.text) else { continue };
                let defined = definition.place.map(spot);
                let (spot, found) = reference(&term);
                links.insert((spot.clone(), (defined, definition.name.into())));
                candidates.insert(spot, found);
            }
        });
        let mut spots = BTreeSet::from([(self.source.name().to_owned(), start.span.start)]);
        loop {
            let linked = links.iter().filter(|(spot, _)| spots.contains(spot));
            let meant: BTreeSet<_> = linked.map(|(_, definition)| definition).collect();
            let count = spots.len();
            let alike = links.iter().filter(|(_, definition)| meant.contains(definition));
            spots.extend(alike.map(|(spot, _)| spot.clone()));
            if spots.len() == count {
                return spots.iter().filter_map(|spot| candidates.remove(spot)).collect();
            }
        }
    }

    /// The cursor's own logic comes first.
    pub(crate) fn for_each_scope(
        &self,
        reach: Reach,
        mut visit: impl FnMut(&Scope<'_>, &[SourceFile]),
    ) {
        visit(&self.scope, self.scope.sources());
        if let Some(build) = self.build.filter(|_| reach == Reach::Project) {
            for_each_scope(build, visit);
        }
    }
}

/// Visits the names of each logic, with the files that they hold in.
pub(crate) fn for_each_scope(build: &Build, mut visit: impl FnMut(&Scope<'_>, &[SourceFile])) {
    for main in build.logics().filter_map(|(_, compiled)| compiled.map.sources().first()) {
        let scope = Scope::of(main, build.environment(), build);
        visit(&scope, scope.sources());
    }
    // Seen from inside, its names are its own. Seen from an empty logic, they are the game's.
    if let Some(globals) = build.globals() {
        visit(&Scope::of(&SourceFile::new("", ""), build.environment(), build), &[globals]);
    }
}

/// Each file that the logics are made of, once.
pub(crate) fn sources_of(build: &Build) -> Vec<SourceFile> {
    let globals = build.globals();
    let sources = build.logics().flat_map(|(_, logic)| logic.map.sources()).chain(&globals);
    let by_name: BTreeMap<_, _> = sources.map(|source| (source.name(), source)).collect();
    by_name.into_values().cloned().collect()
}

fn reference(term: &Term<'_>) -> (Spot, Reference) {
    (spot(&term.place()), Reference { place: term.place(), usage: term.usage() })
}

pub(crate) fn spot(place: &Place) -> Spot {
    (place.source.name().into(), place.span.start)
}
