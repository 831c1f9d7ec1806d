//! Renaming whatever is at the cursor.

use daventry_formats::ResourceId;
use daventry_formats::commands::Operand;
use daventry_logic::editing::{Meaning, noun};
use daventry_logic::{Place, SourceFile, is_name};

use crate::lists::{rename_item, rename_word};
use crate::subject::Subject;
use crate::term::{Term, terms};
use crate::{Change, Edit, Query, Reach, move_resource, scripts};

/// What a renaming would start from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Renamable {
    /// Of a string, the text between its quotes.
    pub place: Place,
    /// Such as `word` or `variable`.
    pub noun: &'static str,
    /// For a bare marker, the logics in which [`Query::rename`] names it.
    pub naming: Option<Reach>,
}

enum Target {
    Name,
    Marker(Operand),
    Word(String),
    Item(u8),
    Resource(ResourceId),
}

impl<'a> Query<'a> {
    /// Fails with the reason why nothing can be renamed here.
    pub fn renamable(&self) -> Result<Renamable, String> {
        let (term, target) = self.target()?;
        let mut place = term.place();
        if term.is_string() {
            place.span = place.span.start + 1..place.span.end - 1;
        }
        let (noun, naming) = match target {
            Target::Name => (if term.is_label() { "label" } else { "name" }, None),
            Target::Marker(operand) => (noun(operand), Some(self.usual_reach(&term))),
            Target::Word(_) => ("word", None),
            Target::Item(_) => ("item", None),
            Target::Resource(id) => (id.kind.name(), None),
        };
        Ok(Renamable { place, noun, naming })
    }

    fn usual_reach(&self, marker: &Term<'_>) -> Reach {
        let is_local = Subject::of(marker, &self.scope).is_none_or(|it| it.is_local());
        if is_local { Reach::Logic } else { Reach::Project }
    }

    fn target(&self) -> Result<(Term<'a>, Target), String> {
        const RULE: &str =
            "only a name, a label, a marker, a word, an item or a resource can be renamed";
        if let Some((term, operand)) = self.bare_marker() {
            return Ok((term, Target::Marker(operand)));
        }
        let term = self.term().ok_or(RULE)?;
        if term.is_label() || self.define_of(&term).is_some() {
            return Ok((term, Target::Name));
        }
        let is_quoted = term.is_string() && term.text.len() > 2 && term.text.ends_with('"');
        let target = match (Subject::of(&term, &self.scope), self.scope.meaning(term.text)) {
            (Some(Subject::Resource(id)), _) => Target::Resource(id),
            (Some(Subject::Word(_)), Some(Meaning::Text(word))) if is_quoted => Target::Word(word),
            (Some(Subject::Marker(Operand::Item, item)), _) if is_quoted => Target::Item(item),
            (Some(Subject::Marker(..)), _) if term.is_name() => {
                return Err(format!("`{}` is a reserved name", term.text));
            }
            _ => return Err(RULE.into()),
        };
        Ok((term, target))
    }

    /// Changes every use, and the list or the file's name that gives the thing its name.
    pub fn rename(&self, new_name: &str) -> Result<Change, String> {
        let ((term, target), new_name) = (self.target()?, new_name.trim());
        let build = self.build.ok_or("this file is in no project");
        let unquoted = new_name.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
        let text = unquoted.unwrap_or(new_name);
        Ok(match target {
            Target::Name => self.rename_name(&term, new_name)?.into(),
            Target::Marker(_) => self.name(new_name, self.usual_reach(&term))?,
            Target::Word(word) => rename_word(build?, &word, text)?.into(),
            Target::Item(item) => rename_item(build?, item, text)?.into(),
            Target::Resource(id) => self.rename_resource(&term, id, new_name)?,
        })
    }

    /// A resource that is written as its number here is then written by its name.
    fn rename_resource(
        &self,
        term: &Term<'_>,
        id: ResourceId,
        new: &str,
    ) -> Result<Change, String> {
        let (build, lead) = (self.build.ok_or("this file is in no project")?, id.kind.name());
        let name = new.strip_prefix(&format!("{lead}.")).unwrap_or(new);
        if !is_name(&format!("{lead}.{name}")) || name.is_empty() {
            return Err(format!("`{new}` cannot be a name"));
        }
        let mut change = move_resource(build, id, id.number, name)?;
        if let Some(file) = change.moves.first().filter(|_| !term.is_name()) {
            let name = format!("{lead}.{}", daventry_workspace::resource_name(&file.to));
            let uses = self.uses(term, Reach::Project).into_iter().map(|it| it.place);
            let numbers = uses.filter(|place| !is_name(place.text()));
            change.edits.extend(numbers.map(|place| Edit { place, text: name.clone() }));
        }
        Ok(change)
    }

    /// A label, or a name that a `#define` gives.
    fn rename_name(&self, term: &Term<'_>, new_name: &str) -> Result<Vec<Edit>, String> {
        if !self.source.language().is_name(new_name) {
            return Err(format!("`{new_name}` cannot be a name"));
        }
        let uses = self.uses(term, Reach::Project);
        let is_touched =
            |source: &SourceFile| uses.iter().any(|it| it.place.source.name() == source.name());
        let is_new = |name: &str| name.to_lowercase() == new_name.to_lowercase();
        let mut is_taken = false;
        self.for_each_scope(Reach::Project, |scope, sources| {
            if !sources.iter().any(is_touched) {
                return;
            }
            is_taken |= if term.is_label() {
                let mut labels = sources.iter().flat_map(terms).filter(Term::is_label);
                !is_new(term.text) && labels.any(|label| is_new(label.text))
            } else {
                scope
                    .definition(new_name)
                    .is_some_and(|taken| scope.definition(term.text) != Some(taken))
            };
        });
        if is_taken {
            return Err(format!("`{new_name}` has a meaning already"));
        }
        let mut edits: Vec<_> =
            uses.into_iter().map(|it| Edit { place: it.place, text: new_name.into() }).collect();
        if let Some(build) = self.build.filter(|_| !term.is_label()) {
            edits.extend(scripts::name_edits(build, term.text, new_name));
        }
        Ok(edits)
    }
}
