//! Where things are defined.

use daventry_check::place_of_word;
use daventry_formats::commands::Operand;
use daventry_logic::editing::{Meaning, Role};
use daventry_logic::{Includes, Place, SourceFile};
use daventry_workspace::Build;
use daventry_workspace::text::place_of_item;

use crate::Query;
use crate::subject::Subject;
use crate::term::{Term, terms};

/// The start of a file, which need not be text.
pub(crate) fn start_of(path: &str) -> Place {
    Place { source: SourceFile::new(path, ""), span: 0..0 }
}

impl Query<'_> {
    pub fn definition(&self) -> Option<Place> {
        let (term, scope) = (self.term()?, &self.scope);
        if let Some(place) = self.define_of(&term) {
            return Some(place);
        }
        if term.role == Role::Path {
            let included = self.build?.read(self.source, term.text.trim_matches('"')).ok()?;
            return self.build?.find(included.name()).map(start_of);
        }
        match Subject::of(&term, scope)? {
            Subject::Resource(id) => Some(start_of(self.build?.resource_files().get(&id)?)),
            Subject::Word(_) => match scope.meaning(term.text)? {
                Meaning::Text(word) => place_of_word(&word.to_lowercase(), self.build?.words()?),
                Meaning::Numbered(..) => None,
            },
            Subject::Marker(Operand::Item, item) => {
                place_of_item(self.build?.items()?, self.build?.settings().code_page, item)
            }
            subject @ (Subject::Label(_) | Subject::Marker(Operand::Message, _)) => {
                let mut declarations =
                    scope.sources().iter().flat_map(terms).filter(Term::is_declaration);
                Some(
                    declarations
                        .find(|it| Subject::of(it, scope).as_ref() == Some(&subject))?
                        .place(),
                )
            }
            Subject::Command(_) | Subject::Marker(..) => None,
        }
    }

    pub(crate) fn define_of(&self, term: &Term<'_>) -> Option<Place> {
        term.define(&self.scope, self.build.and_then(Build::globals).as_ref())
    }
}
