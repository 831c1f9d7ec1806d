//! The names that one logic can use, resolved as the compiler resolves them.

use daventry_formats::commands::Operand;
use daventry_formats::words::Group;
use typed_arena::Arena;

use super::declarations::Declarations;
use super::values::{LONGEST_CHAIN, without_ampersand};
use crate::environment::Defined;
use crate::names::Names;
use crate::reporter::Reporter;
use crate::source::Span;
use crate::syntax::marker;
use crate::text::unquote;
use crate::{Environment, Includes, Place, SourceFile};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Definition<'a> {
    /// As it was defined, which may differ in case from a use.
    pub name: &'a str,
    /// As it was written.
    pub value: &'a str,
    /// That of the name in its `#define`. A name that the game gives to every logic has none.
    pub place: Option<&'a Place>,
}

/// What a name or a literal comes to.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Meaning {
    /// A number, or a marker such as `v3`. It may be out of range.
    Numbered(Operand, i32),
    /// Without its quotes and escapes.
    Text(String),
}

pub struct Scope<'e> {
    environment: &'e Environment,
    /// The places of the name and of the value.
    own: Names<String, [Place; 2]>,
    sources: Vec<SourceFile>,
}

impl<'e> Scope<'e> {
    /// Passes over whatever in the source is wrong.
    pub fn of(source: &SourceFile, environment: &'e Environment, includes: &dyn Includes) -> Self {
        let (included, mut reporter) = (Arena::new(), Reporter::default());
        let mut declarations = Declarations::new(&included, includes);
        declarations.read(source, &mut reporter);
        let sources = reporter.sources().to_vec();
        let place =
            |span: Span| Place { source: sources[span.file as usize].clone(), span: span.range() };
        let mut own = Names::default();
        for (name, define) in declarations.defines.iter() {
            own.insert(name.into(), [define.name.span, define.value.span].map(place));
        }
        Self { environment, own, sources }
    }

    /// The logic's own file, and then each that it includes.
    pub fn sources(&self) -> &[SourceFile] {
        &self.sources
    }

    pub fn definition(&self, name: &str) -> Option<Definition<'_>> {
        Some(match self.environment.resolve(&self.own, name)? {
            Defined::Own([name, value]) => {
                Definition { name: name.text(), value: value.text(), place: Some(name) }
            }
            Defined::Shared(name, value) => Definition { name, value, place: None },
        })
    }

    /// Every name that no other hides, in no order.
    pub fn definitions(&self) -> impl Iterator<Item = Definition<'_>> {
        let shared = self.environment.defines.names();
        let shared =
            shared.filter_map(|name| self.definition(name).filter(|it| it.place.is_none()));
        self.own.names().filter_map(|name| self.definition(name)).chain(shared)
    }

    /// Takes a name, a marker, a number or a string in quotes.
    pub fn meaning<'a>(&'a self, mut text: &'a str) -> Option<Meaning> {
        let mut is_pointer = false;
        for _ in 0..LONGEST_CHAIN {
            if let Some((operand, number)) = marker(text) {
                let operand = if is_pointer { Operand::Number } else { operand };
                return Some(Meaning::Numbered(operand, number));
            }
            if text.starts_with('"') {
                let (page, mut bytes) = (self.environment.code_page, Vec::new());
                unquote(text, page, self.environment.spaces_strings, &mut bytes);
                return Some(Meaning::Text(page.decode(&bytes).into()));
            }
            let (next, points) = without_ampersand(self.definition(text)?.value);
            (text, is_pointer) = (next, is_pointer || points);
        }
        None
    }

    /// The item that a text names.
    pub fn item(&self, name: &str) -> Option<u8> {
        self.environment.items.any_case(name).copied()
    }

    /// The group that a text names in `said`.
    pub fn group(&self, word: &str) -> Option<Group> {
        let words = &self.environment.words;
        Some(words.get(word).or_else(|| words.get(&word.to_lowercase()))?.group)
    }
}
