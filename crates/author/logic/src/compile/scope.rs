//! The names that one logic can use, resolved as the compiler resolves them.

use daventry_formats::commands::Operand;
use daventry_formats::letters;
use daventry_formats::words::Group;
use typed_arena::Arena;

use super::declarations::Declarations;
use super::declared::refined;
use super::values::{LONGEST_CHAIN, without_ampersand};
use crate::environment::Defined;
use crate::names::Names;
use crate::reporter::Reporter;
use crate::source::Span;
use crate::syntax::lossless::{Command, Role};
use crate::syntax::{Declared, sierra};
use crate::text::unquote;
use crate::{Environment, Includes, Language, Place, SourceFile};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Definition<'a> {
    /// As it was defined, which may differ in case from a use.
    pub name: &'a str,
    /// Such as `#define` or `%var`.
    pub directive: &'static str,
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

struct Own {
    name: Place,
    value: Place,
    declared: Declared,
}

pub struct Scope<'e> {
    environment: &'e Environment,
    own: Names<String, Own>,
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
            let (value, declared) = (place(define.value.span), define.declared.clone());
            own.insert(name.into(), Own { name: place(define.name.span), value, declared });
        }
        Self { environment, own, sources }
    }

    /// The logic's own file, and then each that it includes.
    pub fn sources(&self) -> &[SourceFile] {
        &self.sources
    }

    pub fn language(&self) -> Language {
        self.sources[0].language()
    }

    pub fn definition(&self, name: &str) -> Option<Definition<'_>> {
        Some(match self.environment.resolve(self.language(), &self.own, name)? {
            Defined::Own(Own { name, value, declared }) => {
                let directive = directive(self.language(), declared);
                Definition { name: name.text(), directive, value: value.text(), place: Some(name) }
            }
            Defined::Shared(name, value) => {
                Definition { name, directive: "#define", value, place: None }
            }
        })
    }

    /// The action or test that a name calls. In Sierra's syntax its declaration tells.
    pub fn command(&self, name: &str) -> Option<Command> {
        if self.language() == Language::Fan {
            return Command::named(name);
        }
        let dialect = self.environment.dialect;
        match self.origin(name)?.1 {
            Declared::Command(it) if it.is_test => dialect.test(it.opcode).map(Command::Test),
            Declared::Command(it) => dialect.action(it.opcode).map(Command::Action),
            Declared::Alias | Declared::Typed(_) => None,
        }
    }

    /// Follows the logic's own names that only stand for others, to the last of them.
    pub(crate) fn origin(&self, name: &str) -> Option<(&Place, &Declared)> {
        let mut own = self.own.exact(name)?;
        for _ in 0..LONGEST_CHAIN {
            match self.own.exact(own.value.text()) {
                Some(next) if own.declared == Declared::Alias => own = next,
                _ => return Some((&own.name, &own.declared)),
            }
        }
        None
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
        let (language, mut cast) = (self.language(), None);
        for _ in 0..LONGEST_CHAIN {
            if let Some((operand, number)) = language.literal(text) {
                return Some(Meaning::Numbered(cast.unwrap_or(operand), number));
            }
            if text.starts_with('"') {
                let (page, mut bytes) = (self.environment.code_page, Vec::new());
                unquote(&language.strings(text), page, self.environment.spaces_strings, &mut bytes);
                return Some(Meaning::Text(page.decode(&bytes).into()));
            }
            let (next, inner_cast) = match self.environment.resolve(language, &self.own, text)? {
                Defined::Own(Own { declared: Declared::Typed(operand), value, .. }) => {
                    (value.text(), Some(*operand))
                }
                Defined::Own(own) => without_ampersand(own.value.text()),
                Defined::Shared(_, value) => without_ampersand(value),
            };
            (text, cast) = (next, cast.or(inner_cast));
        }
        None
    }

    /// As [`Self::meaning`], for text with this role. Sierra's `said` has its words with no quotes,
    /// and plain numbers stand for its messages, strings and controllers.
    pub fn meaning_as(&self, role: Role, text: &str) -> Option<Meaning> {
        let (Language::Sierra, Role::Argument(parameter)) = (self.language(), role) else {
            return self.meaning(text);
        };
        if parameter.is_said() {
            return Some(Meaning::Text(sierra::word_of(text)));
        }
        Some(match self.meaning(text)? {
            Meaning::Numbered(found, number) => {
                Meaning::Numbered(refined(found, parameter.operand()), number)
            }
            text @ Meaning::Text(_) => text,
        })
    }

    /// The item that a text names.
    pub fn item(&self, name: &str) -> Option<u8> {
        self.environment.items.any_case(name).copied()
    }

    /// The group that a text names in `said`.
    pub fn group(&self, word: &str) -> Option<Group> {
        let words = &self.environment.words;
        Some(words.get(word).or_else(|| words.get(&letters::plain(word)))?.group)
    }
}

fn directive(language: Language, declared: &Declared) -> &'static str {
    match declared {
        Declared::Alias if language == Language::Fan => "#define",
        Declared::Alias => "%define",
        Declared::Typed(Operand::Var) => "%var",
        Declared::Typed(Operand::Flag) => "%flag",
        Declared::Typed(Operand::Object) => "%object",
        Declared::Typed(_) => "%view",
        Declared::Command(prototype) if prototype.is_test => "%test",
        Declared::Command(_) => "%action",
    }
}
