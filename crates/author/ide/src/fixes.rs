//! Changes that answer a diagnostic.

use daventry_formats::commands::Operand;
use daventry_logic::editing::{Meaning, Role, noun, quoted};
use daventry_logic::{Address, Diagnostic, Place};
use daventry_workspace::Build;

use crate::lists::{add_item, add_word};
use crate::term::Term;
use crate::{Change, Edit, Query};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fix {
    pub title: String,
    pub change: Change,
}

impl Fix {
    fn new(title: String, edit: Edit) -> Self {
        Self { title, change: vec![edit].into() }
    }
}

/// Takes the compiler's "did you mean", supplies a missing word, item or name, or allows a finding.
pub fn fixes(build: Option<&Build>, diagnostic: &Diagnostic) -> Vec<Fix> {
    let Some(place) = &diagnostic.place else { return Vec::new() };
    let mut fixes = Vec::new();
    if let Some(text) = diagnostic.replacement.clone() {
        fixes.push(Fix::new(format!("Change to {text}"), Edit { place: place.clone(), text }));
    }
    match diagnostic.rule {
        Some(rule) => fixes.extend(allow(rule, place, diagnostic.address.as_ref())),
        None if diagnostic.is_error() => {
            fixes.extend(Query::new(build, &place.source, place.span.start).supply(place));
        }
        None => {}
    }
    fixes
}

fn allow(rule: &str, place: &Place, address: Option<&Address>) -> Option<Fix> {
    let code = &place.source.text()[place.source.line(place.line())?];
    let indent = &code[..code.len() - code.trim_start().len()];
    let opener = if matches!(address, Some(Address::Word(_))) {
        "#"
    } else {
        place.source.language().comment_opener()
    };
    let line = format!("{indent}{opener} check: allow {rule}");
    let edit = Edit::lines_before(&place.source, place.line(), &line);
    Some(Fix::new(format!("Allow {rule} here"), edit))
}

impl Query<'_> {
    /// What the game lacks, for the term at a place to have a meaning.
    fn supply(&self, place: &Place) -> Option<Fix> {
        let term = self.term().filter(|term| term.span == place.span)?;
        match self.scope.meaning(term.text) {
            Some(Meaning::Text(word)) if term.is_in_said() => {
                let title = format!("Add the word {}", quoted(&word));
                Some(Fix::new(title, add_word(self.build?, &word)?))
            }
            Some(Meaning::Text(name)) if term.operand() == Some(Operand::Item) => {
                let title = format!("Add the item {}", quoted(&name));
                Some(Fix::new(title, add_item(self.build?, &name)?))
            }
            None if term.is_name() && self.scope.definition(term.text).is_none() => {
                let operand = wanted_for(&term)?;
                let (marker, change) = self.define_anew(term.text, operand)?;
                let title = format!("Define {} as a new {} ({marker})", term.text, noun(operand));
                Some(Fix { title, change })
            }
            Some(_) | None => None,
        }
    }
}

fn wanted_for(term: &Term<'_>) -> Option<Operand> {
    match term.role {
        Role::Test if term.is_compared() => Some(Operand::Var),
        Role::Test => Some(Operand::Flag),
        Role::Statement if ["=", "+=", "-=", "++", "--"].contains(&term.after()) => {
            Some(Operand::Var)
        }
        _ => term.operand(),
    }
}
