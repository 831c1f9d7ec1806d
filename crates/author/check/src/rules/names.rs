//! Two names in use for one flag or variable, so that a change under one is a change under the other.

use std::collections::BTreeMap;

use daventry_analysis::Cell;
use daventry_formats::commands::Operand;
use daventry_logic::editing::Role;
use daventry_logic::{Address, Place, SourceFile, SourceMap};

use super::{Context, Found};
use crate::Rule;

/// One name, as the logics use it.
struct Name<'a> {
    text: &'a str,
    /// Those that use it, each with its map.
    logics: Vec<(u8, &'a SourceMap)>,
}

/// A `#define` that gives a name its number outright. One that gives another name is meant as an alias.
struct Define {
    place: Place,
    /// In the file of one logic, and not in one that is included.
    is_local: bool,
}

pub(super) fn apply(context: &Context<'_>, found: &mut Found<'_>) {
    let mut by_cell = BTreeMap::<Cell, Vec<Name<'_>>>::new();
    for (&logic, checked) in &context.checker.logics {
        let Some(map) = &checked.map else { continue };
        for (operand, number, text) in map.names() {
            let cell = match operand {
                Operand::Flag => Cell::Flag(number),
                Operand::Var => Cell::Var(number),
                _ => continue,
            };
            let names = by_cell.entry(cell).or_default();
            match names.iter_mut().find(|name| name.text.eq_ignore_ascii_case(text)) {
                Some(name) if name.logics.last().is_some_and(|last| last.0 == logic) => {}
                Some(name) => name.logics.push((logic, map)),
                None => names.push(Name { text, logics: vec![(logic, map)] }),
            }
        }
    }
    for (&cell, names) in
        by_cell.iter().filter(|(cell, names)| names.len() > 1 && !cell.is_reserved())
    {
        compare(context, cell, names, found);
    }
}

fn compare(context: &Context<'_>, cell: Cell, names: &[Name<'_>], found: &mut Found<'_>) {
    let marker =
        format!("{}{}", if matches!(cell, Cell::Flag(_)) { 'f' } else { 'v' }, cell.number());
    let mut defined: Vec<_> =
        names.iter().filter_map(|name| Some((name, define_of(name, &marker)?))).collect();
    defined.sort_by_key(|(_, it)| (it.is_local, it.place.span.start));
    for (index, (name, define)) in defined.iter().enumerate() {
        // Rooms may each have their own use for a number. One that several do is there for that.
        let clashes = |(other, theirs): &&(&Name<'_>, Define)| {
            let share_a_logic =
                name.logics.iter().any(|it| other.logics.iter().any(|that| it.0 == that.0));
            share_a_logic || (!theirs.is_local && (!define.is_local || names.len() == 2))
        };
        let Some((other, theirs)) = defined[..index].iter().find(clashes) else { continue };
        let logic = name.logics[0].0;
        let mut uses = context.analysis.uses(cell).iter().filter(|it| it.site.logic == logic);
        let offset = uses.next().map_or(0, |it| context.analysis[it.site].offset.into());
        let message = format!(
            "`{}` is {marker}, and so is `{}` ({}:{}); a change of one changes the other",
            name.text,
            other.text,
            theirs.place.source.name(),
            theirs.place.line()
        );
        let (address, place) = (Address::Code { logic, offset }, Some(define.place.clone()));
        found.findings.push(Rule::TwoNames.finding(address, place, message));
    }
}

fn define_of(name: &Name<'_>, marker: &str) -> Option<Define> {
    let mut sources = name.logics[0].1.sources().iter().enumerate();
    sources.find_map(|(index, source)| {
        Some(Define { place: defined_in(source, name.text, marker)?, is_local: index == 0 })
    })
}

fn defined_in(source: &SourceFile, name: &str, marker: &str) -> Option<Place> {
    let text = source.text();
    let mut names = source.syntax().lexemes.iter().filter(|lexeme| lexeme.role == Role::NewName);
    let span = names.find(|it| text[it.span.clone()].eq_ignore_ascii_case(name))?.span.clone();
    let value = text[span.end..].trim_start().split(|it: char| !it.is_alphanumeric()).next()?;
    value.eq_ignore_ascii_case(marker).then(|| Place { source: source.clone(), span })
}
