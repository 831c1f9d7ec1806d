//! What an editor can ask about LOGIC source, in terms of no protocol. `docs/editors.md` lists it.
//!
//! A [`Query`] is a cursor in a source, with a build of its project if there is one. All of it works
//! on broken source. Sources must be named by their paths in the project.

mod change;
mod completion;
mod fixes;
mod hover;
mod lists;
mod naming;
mod navigation;
mod references;
mod rename;
mod resources;
mod respell;
mod scripts;
mod subject;
mod symbols;
mod term;

use std::sync::LazyLock;

use daventry_formats::commands::Dialect;
use daventry_logic::editing::Scope;
use daventry_logic::{
    Diagnostic, Environment, Includes, Language, NoIncludes, SourceFile, compile,
};
use daventry_workspace::Build;

pub use self::change::{Change, Edit, Move, edited, format};
pub use self::completion::{Completion, CompletionKind, Completions};
pub use self::fixes::{Fix, fixes};
pub use self::hover::{Hover, Marker, Signature};
pub use self::lists::{item_edits, word_edits};
pub use self::references::{Reach, Reference, Usage};
pub use self::rename::Renamable;
pub use self::resources::{move_resource, resource_edits};
pub use self::symbols::{Symbol, SymbolKind, project_symbols, symbols};
use self::term::{Term, term_at};

/// For a file that belongs to no project.
static BARE: LazyLock<Environment> = LazyLock::new(Environment::default);

pub struct Query<'a> {
    build: Option<&'a Build>,
    source: &'a SourceFile,
    /// Of the cursor, in bytes.
    offset: usize,
    /// The logic that the source is, or the first that includes it.
    logic: Option<u8>,
    /// The names of that logic.
    scope: Scope<'a>,
}

impl<'a> Query<'a> {
    /// The build may be of an earlier text of the source, unless the question is about the whole
    /// project, as references and changes are.
    pub fn new(build: Option<&'a Build>, source: &'a SourceFile, offset: usize) -> Self {
        let logic = build.and_then(|build| build.logic_with(source.name()));
        let main = logic.map_or(source, |(_, compiled)| &compiled.map.sources()[0]);
        let current = |file: &SourceFile| {
            if file.name() == source.name() { source.clone() } else { file.clone() }
        };
        let scope = match build {
            Some(build) => {
                let includes =
                    |from: &SourceFile, path: &str| Ok(current(&build.read(from, path)?));
                Scope::of(&current(main), build.environment(), &includes)
            }
            None => Scope::of(main, &BARE, &NoIncludes),
        };
        Self { build, source, offset, logic: logic.map(|(number, _)| number), scope }
    }

    fn term(&self) -> Option<Term<'a>> {
        term_at(self.source, self.offset)
    }

    fn dialect(&self) -> Dialect {
        self.build.map_or_else(Dialect::default, |build| build.settings().profile.dialect)
    }
}

/// The faults of a source that the build does not read. With no build, nothing is known of names,
/// words or items, so only its syntax is judged.
pub fn stray_diagnostics(build: Option<&Build>, source: &SourceFile) -> Vec<Diagnostic> {
    let Some(build) = build else {
        return daventry_logic::format(source).err().unwrap_or_default();
    };
    let name = source.name();
    if build.logic_with(name).is_some() || build.globals().is_some_and(|it| it.name() == name) {
        return Vec::new();
    }
    // A file that is meant for including need not end like a logic.
    let ended = match source.language() {
        Language::Fan => source.with_text(format!("{}\nreturn();", source.text())),
        // Sierra's headers lean on those that a logic includes before them.
        Language::Sierra if Language::of_file(name) == Language::Fan => {
            return stray_diagnostics(None, source);
        }
        Language::Sierra => source.clone(),
    };
    compile(&ended, build.environment(), build).diagnostics
}
