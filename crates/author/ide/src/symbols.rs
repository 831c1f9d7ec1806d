//! The outline of a source, and the names of a whole project.

use daventry_logic::editing::{NodeKind, Role};
use daventry_logic::{Place, SourceFile};
use daventry_workspace::Build;

use crate::navigation::start_of;
use crate::references::sources_of;
use crate::term::{Term, terms};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SymbolKind {
    File,
    Name,
    Message,
    Label,
    Phrase,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Symbol {
    pub name: String,
    pub kind: SymbolKind,
    pub place: Place,
}

/// The names, labels and numbered messages of a text, and the phrases that it answers.
pub fn symbols(source: &SourceFile) -> Vec<Symbol> {
    let mut found = Vec::new();
    for term in terms(source).filter(Term::is_declaration) {
        let (name, kind) = if term.role == Role::MessageNumber {
            (format!("m{}", term.text), SymbolKind::Message)
        } else {
            (term.text.into(), if term.is_label() { SymbolKind::Label } else { SymbolKind::Name })
        };
        found.push(Symbol { name, kind, place: term.place() });
    }
    let syntax = source.syntax();
    for call in syntax.nodes.iter().filter(|node| node.kind == NodeKind::Call) {
        let mut terms = syntax.within(&call.span).iter().filter_map(|it| Term::of(source, it));
        if terms.next().is_some_and(|name| name.text.eq_ignore_ascii_case("said")) {
            let words = terms.flat_map(|word| [" ", word.text.trim_matches('"')]);
            let name = ["said"].into_iter().chain(words).collect();
            let place = Place { source: source.clone(), span: call.span.clone() };
            found.push(Symbol { name, kind: SymbolKind::Phrase, place });
        }
    }
    found.sort_by_key(|symbol| symbol.place.span.start);
    found
}

/// The resources' files, the names and the phrases that hold the letters of `wanted` in that order.
pub fn project_symbols(build: &Build, wanted: &str) -> Vec<Symbol> {
    let files = build.resource_files().iter().map(|(id, path)| {
        let file = path.rsplit('/').next().unwrap_or_default();
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        Symbol { name: format!("{id} ({stem})"), kind: SymbolKind::File, place: start_of(path) }
    });
    let inside = sources_of(build).into_iter().flat_map(|source| symbols(&source));
    let inside = inside.filter(|it| matches!(it.kind, SymbolKind::Name | SymbolKind::Phrase));
    let is_wanted = |symbol: &Symbol| {
        let mut letters = symbol.name.chars().flat_map(char::to_lowercase);
        wanted.chars().flat_map(char::to_lowercase).all(|letter| letters.any(|it| it == letter))
    };
    files.chain(inside).filter(is_wanted).collect()
}
