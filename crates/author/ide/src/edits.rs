//! Renaming, formatting and quick fixes.

use daventry_logic::{Diagnostic, Place, SourceFile, is_name};

use crate::Query;
use crate::references::Reach;
use crate::subject::Subject;
use crate::term::{Term, terms};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Edit {
    pub place: Place,
    /// What is to stand there.
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fix {
    pub title: String,
    pub edit: Edit,
}

impl<'a> Query<'a> {
    /// What a renaming here would start from, or why there can be none.
    pub fn renamable(&self) -> Result<Place, String> {
        Ok(self.renamable_term()?.place())
    }

    fn renamable_term(&self) -> Result<Term<'a>, String> {
        const RULE: &str = "only a label, or a name that a `#define` gives, can be renamed";
        let term = self.term().ok_or(RULE)?;
        if term.is_label() || self.define_of(&term).is_some() {
            return Ok(term);
        }
        if let Some(Subject::Resource(id)) = Subject::of(&term, &self.scope)
            && term.is_name()
        {
            return Err(format!(
                "`{}` comes from the project's name for {id}, so change that",
                term.text
            ));
        }
        Err(RULE.into())
    }

    /// The edits of every file, in the order of the files and their text.
    pub fn rename(&self, new_name: &str) -> Result<Vec<Edit>, String> {
        let (term, new_name) = (self.renamable_term()?, new_name.trim());
        if !is_name(new_name) {
            return Err(format!("`{new_name}` cannot be a name"));
        }
        let uses = self.uses(&term, Reach::Project);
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
        Ok(uses.into_iter().map(|it| Edit { place: it.place, text: new_name.into() }).collect())
    }
}

/// At most one edit, of the lines from the first that changes to the last. `None` with a syntax error.
pub fn format(source: &SourceFile) -> Option<Vec<Edit>> {
    let (old, new) = (source.text(), daventry_logic::format(source).ok()?);
    let [old_lines, new_lines] = [old, &new].map(|text| text.split_inclusive('\n'));
    let shared = |(old, new): (&str, &str)| (old == new).then_some(old.len());
    let start: usize = old_lines.zip(new_lines).map_while(shared).sum();
    let [old_lines, new_lines] = [old, &new].map(|it| it[start..].split_inclusive('\n').rev());
    let kept: usize = old_lines.zip(new_lines).map_while(shared).sum();
    let place = Place { source: source.clone(), span: start..old.len() - kept };
    let edit = Edit { place, text: new[start..new.len() - kept].into() };
    Some(if old == new { Vec::new() } else { vec![edit] })
}

/// Takes the compiler's "did you mean", or allows a finding.
pub fn fix(diagnostic: &Diagnostic) -> Option<Fix> {
    let place = diagnostic.place.clone()?;
    if let Some(text) = diagnostic.replacement.clone() {
        return Some(Fix { title: format!("Change to {text}"), edit: Edit { place, text } });
    }
    let (rule, line) = (diagnostic.rule?, place.source.line(place.line())?);
    let (code, rest) = place.source.text()[line.start..].split_at(line.len());
    let indent = &code[..code.len() - code.trim_start().len()];
    let ending = if rest.starts_with("\r\n") { "\r\n" } else { "\n" };
    let opener = if matches!(diagnostic.address, Some(daventry_logic::Address::Word(_))) {
        "#"
    } else {
        "//"
    };
    let text = format!("{indent}{opener} check: allow {rule}{ending}");
    let edit = Edit { place: Place { span: line.start..line.start, ..place }, text };
    Some(Fix { title: format!("Allow {rule} here"), edit })
}
