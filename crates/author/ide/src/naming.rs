//! Writing the `#define` for a bare marker such as `v84`, or for a name that has none.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use daventry_formats::commands::Operand;
use daventry_logic::editing::{Class, Command, Meaning, Role, Scope};
use daventry_logic::{Language, SourceFile, is_name};
use daventry_workspace::Build;

use crate::references::{for_each_scope, sources_of};
use crate::respell::replacing;
use crate::term::{Term, terms};
use crate::{Change, Edit, Query, Reach};

/// Made beside the logics if they share no file of names.
const NAMES: &str = "names.lgh";

impl<'a> Query<'a> {
    /// The marker at the cursor, if it is written as a letter and a number.
    pub(crate) fn bare_marker(&self) -> Option<(Term<'a>, Operand)> {
        let term = self.term()?;
        match marker(&term, &self.scope)? {
            (Operand::Number, _) => None,
            _ if term.role == Role::DirectiveValue => None,
            (operand, _) => Some((term, operand)),
        }
    }

    /// Defines a name for the bare marker at the cursor, and puts it in place of the marker's uses.
    pub fn name(&self, name: &str, reach: Reach) -> Result<Change, String> {
        let (start, _) = self.bare_marker().ok_or("only a marker such as `v84` can be named")?;
        let (name, meant) = (name.trim(), marker(&start, &self.scope));
        if !is_name(name) || Command::named(name).is_some() {
            return Err(format!("`{name}` cannot be a name"));
        }
        let build = self.build.filter(|_| reach == Reach::Project);
        let (mut places, mut logics, mut is_taken) = (Vec::new(), Vec::new(), false);
        let mut visit = |scope: &Scope<'_>, sources: &[SourceFile]| {
            let count = places.len();
            let is_use =
                |it: &Term<'_>| it.role != Role::DirectiveValue && marker(it, scope) == meant;
            places.extend(sources.iter().flat_map(terms).filter(is_use).map(|it| it.place()));
            if places.len() > count {
                logics.push(sources.to_vec());
            }
            is_taken |= scope.definition(name).is_some();
        };
        match build {
            Some(build) => for_each_scope(build, visit),
            None => visit(&self.scope, std::slice::from_ref(self.source)),
        }
        if is_taken {
            return Err(format!("`{name}` has a meaning already"));
        }
        let value = start.text.to_lowercase();
        let mut change = match build {
            Some(build) => define_for(build, &logics, name, &value),
            None => vec![define_in(self.source, name, &value)].into(),
        };
        change.edits.extend(replacing(places, name));
        Ok(change)
    }

    /// Gives a name that has no meaning the first marker of its kind that no source has.
    pub(crate) fn define_anew(&self, name: &str, operand: Operand) -> Option<(String, Change)> {
        // The interpreter has its own uses for the first variables and flags.
        let (letter, first, last) = match operand {
            Operand::Var => ('v', 30, 255),
            Operand::Flag => ('f', 30, 255),
            Operand::Controller => ('c', 0, 49),
            Operand::Object => ('o', 1, 255),
            _ => return None,
        };
        let build = self.build.filter(|build| build.language() == Language::Fan)?;
        // Each room has its own objects.
        let is_local = operand == Operand::Object;
        let sources = if is_local { self.scope.sources().to_vec() } else { sources_of(build) };
        let markers = sources.iter().flat_map(terms).filter_map(|it| marker(&it, &self.scope));
        let taken: BTreeSet<_> = markers.filter(|it| it.0 == operand).map(|it| it.1).collect();
        let value = format!("{letter}{}", (first..=last).find(|it| !taken.contains(it))?);
        let change = if is_local {
            vec![define_in(self.source, name, &value)].into()
        } else {
            define_for(build, &[self.scope.sources().to_vec()], name, &value)
        };
        Some((value, change))
    }
}

/// What a term is, if it is a marker or a number and not a name for one.
fn marker(term: &Term<'_>, scope: &Scope<'_>) -> Option<(Operand, i32)> {
    if !term.text.ends_with(|it: char| it.is_ascii_digit()) || scope.language().is_name(term.text) {
        return None;
    }
    match scope.meaning(term.text)? {
        Meaning::Numbered(operand, number) => Some((operand, number)),
        Meaning::Text(_) => None,
    }
}

/// Writes a name where all logics can have it, and includes that file in those of `logics` that lack it.
fn define_for(build: &Build, logics: &[Vec<SourceFile>], name: &str, value: &str) -> Change {
    if let Some(globals) = build.globals() {
        return vec![define_in(&globals, name, value)].into();
    }
    let mut change = Change::default();
    let names = shared_names(build).unwrap_or_else(|| {
        let path = format!("{}{NAMES}", logics.first().map_or("", |it| folder_of(&it[0])));
        build.source(&path).unwrap_or_else(|| {
            change.created.push(path.clone());
            SourceFile::new(path, "")
        })
    });
    change.edits.push(define_in(&names, name, value));
    for sources in logics.iter().filter(|it| it.iter().all(|it| it.name() != names.name())) {
        let main = &sources[0];
        let path = names.name().strip_prefix(folder_of(main)).unwrap_or(names.name());
        let line = format!("#include \"{path}\"\n");
        change.edits.push(Edit::lines_before(main, first_code_line(main), &line));
    }
    change
}

fn folder_of(source: &SourceFile) -> &str {
    &source.name()[..source.name().rfind('/').map_or(0, |at| at + 1)]
}

/// Of the files that hold no code or messages, the one that most logics include.
fn shared_names(build: &Build) -> Option<SourceFile> {
    let mut counts = BTreeMap::new();
    for source in build.logics().flat_map(|(_, logic)| logic.map.sources().iter().skip(1)) {
        counts.entry(source.name()).or_insert((source, 0)).1 += 1;
    }
    let has_only_names = |source: &SourceFile| {
        terms(source).all(|it| matches!(it.role, Role::NewName | Role::DirectiveValue))
    };
    let candidates = counts.into_values().filter(|(source, _)| has_only_names(source));
    candidates.min_by_key(|&(_, count)| Reverse(count)).map(|(source, _)| source.clone())
}

/// After the last name for the same kind of thing, or else after the names at the top.
fn define_in(source: &SourceFile, name: &str, value: &str) -> Edit {
    let line = format!("#define {name} {value}");
    let is_code = |it: &Term<'_>| {
        !matches!(it.role, Role::NewName | Role::DirectiveValue | Role::Path | Role::MessageNumber)
    };
    let head: Vec<_> = terms(source).take_while(|it| !is_code(it)).collect();
    let is_alike = |it: &&Term<'_>| {
        it.role == Role::DirectiveValue && !it.is_name() && it.text.get(..1) == value.get(..1)
    };
    match head.iter().rfind(is_alike).or(head.last()) {
        Some(last) => Edit::lines_before(source, line_after(last), &line),
        None if terms(source).next().is_none() => Edit::lines_before(source, usize::MAX, &line),
        None => Edit::lines_before(source, first_code_line(source), &(line + "\n")),
    }
}

/// The first line after a term that no comment reaches into.
fn line_after(term: &Term<'_>) -> usize {
    let source = term.source;
    let mut line = source.line_of(term.span.end);
    for lexeme in source.syntax().within(&(term.span.end..usize::MAX)) {
        if source.line_of(lexeme.span.start) > line {
            break;
        }
        line = source.line_of(lexeme.span.end - 1);
    }
    line + 1
}

/// Below a heading that stands apart, but above a comment on the code itself.
fn first_code_line(source: &SourceFile) -> usize {
    let (mut first, mut last) = (1, 0);
    for lexeme in &source.syntax().lexemes {
        let line = source.line_of(lexeme.span.start);
        if line > last + 1 {
            first = line;
        }
        if lexeme.class != Class::Comment {
            break;
        }
        last = source.line_of(lexeme.span.end - 1);
    }
    first
}
