//! What a project calls its variables, flags, objects and items.

use std::collections::{HashMap, HashSet};
use std::mem::{Discriminant, discriminant};

use daventry_formats::commands::Operand;
use daventry_logic::SourceFile;
use daventry_logic::editing::Role;
use daventry_workspace::Build;

/// The logic that uses a name, or `None` for a name that holds everywhere; then what it names.
type Key = (Option<u8>, Discriminant<Operand>, u8);

pub(crate) struct Names(HashMap<Key, String>);

impl Names {
    pub fn new(build: &Build) -> Self {
        let mut names = HashMap::new();
        let mut add = |logic, operand: Operand, number, name: &str| {
            names.entry((logic, discriminant(&operand), number)).or_insert_with(|| name.to_owned());
        };
        for (number, item) in (0..=u8::MAX).zip(&build.inventory().items) {
            add(None, Operand::Item, number, &build.settings().code_page.decode(&item.name));
        }
        for (logic, map) in build.source_maps() {
            // Rooms use the same variables for their own ends, so a logic's own names stay with it.
            let own = map.sources().first().map(defined_in).unwrap_or_default();
            for (operand, number, name) in map.names() {
                add(Some(logic), operand, number, name);
                if !own.contains(name) {
                    add(None, operand, number, name);
                }
            }
        }
        let mut shared: Vec<_> = build.environment().names().collect();
        shared.sort_by_key(|&(.., name)| name);
        shared.into_iter().for_each(|(operand, number, name)| add(None, operand, number, name));
        Self(names)
    }

    /// The name in the first of these logics that has one, or else the project's.
    pub fn find(
        &self,
        logics: impl Iterator<Item = u8>,
        operand: Operand,
        number: u8,
    ) -> Option<&str> {
        let mut scopes = logics.map(Some).chain([None]);
        let name = scopes.find_map(|logic| self.0.get(&(logic, discriminant(&operand), number)));
        name.map(String::as_str)
    }
}

fn defined_in(source: &SourceFile) -> HashSet<&str> {
    let names = source.syntax().lexemes.iter().filter(|lexeme| lexeme.role == Role::NewName);
    names.map(|name| &source.text()[name.span.clone()]).collect()
}
