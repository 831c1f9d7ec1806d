//! A project at one moment, as far as it builds.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use daventry_formats::commands::Operand;
use daventry_formats::inventory::Inventory;
use daventry_formats::logic::Logic;
use daventry_formats::words::Vocabulary;
use daventry_formats::{Kind, ResourceId, encode};
use daventry_loader as loader;
use daventry_logic::{
    Compiled, Diagnostic, Environment, Includes, Language, SourceFile, SourceMap,
};

use crate::compilation::Compilations;
use crate::files::ProjectFiles;
use crate::plan::Plan;
use crate::{BuildError, Ending, Linked, Settings, Unlinked, native};

/// Clones share their contents, and later edits do not reach them. Paths are from the project's
/// folder, with `/` between folders.
#[derive(Clone)]
pub struct Build {
    pub(crate) files: ProjectFiles,
    pub(crate) plan: Arc<Plan>,
    pub(crate) logics: Compilations,
}

impl Build {
    /// The errors and warnings of every file.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        // A fault in a file that many logics include is found for each of them.
        let mut seen = BTreeSet::new();
        let compiled = self.logics.values().flat_map(|logic| &logic.diagnostics);
        let mut diagnostics = Vec::new();
        for diagnostic in self.plan.game.warnings.iter().chain(compiled) {
            let place = diagnostic.place.as_ref().map(|it| (it.source.name(), it.span.start));
            if seen.insert((place, &diagnostic.message)) {
                diagnostics.push(diagnostic.clone());
            }
        }
        if self.plan.foreign.is_none() {
            diagnostics.extend(native::unused_files(self));
        }
        diagnostics
    }

    /// Fails if there is an error.
    pub fn unlinked(&self) -> Result<Unlinked, BuildError> {
        Ok(self.assemble(BuildError::check(self.diagnostics())?))
    }

    pub fn link(&self) -> Result<Linked, BuildError> {
        self.unlinked()?.link()
    }

    /// A logic with errors is there, if only empty, so that what names it is not faulted too.
    pub(crate) fn assemble(&self, warnings: Vec<Diagnostic>) -> Unlinked {
        let mut game = Unlinked { warnings, ..self.plan.game.clone() };
        // An ending that is not there is the error of the commands that need one.
        game.settings.ending = self.ending().unwrap_or_default().map(Ending::from);
        for (&number, logic) in self.logics.iter().filter(|(_, logic)| !logic.is_leftover) {
            let data = game.resources.entry(Kind::Logic.id(number));
            let data = data.or_insert_with(|| encode::logic(&Logic::default()).unwrap_or_default());
            if let Some(compiled) = &logic.data {
                data.clone_from(compiled);
            }
        }
        game
    }

    /// Whether nothing differs from an earlier build of one workspace, not even the lines of the code.
    pub fn is_like(&self, other: &Self) -> bool {
        self.plan.is_like(&other.plan)
            && self.logics.values().map(Arc::as_ptr).eq(other.logics.values().map(Arc::as_ptr))
    }

    pub fn settings(&self) -> &Settings {
        &self.plan.game.settings
    }

    /// The ending that the settings name, by its number.
    pub fn ending(&self) -> Result<Option<loader::Ending>, String> {
        match &self.settings().ending {
            Some(Ending::Room(room)) if self.source_map(*room).is_none() => {
                Err(format!("room {room} has no logic"))
            }
            Some(ending @ Ending::Flag(name)) if ending.numbered().is_none() => {
                Ok(Some(loader::Ending::Flag(self.flag_named(name)?)))
            }
            ending => Ok(ending.as_ref().and_then(Ending::numbered)),
        }
    }

    fn flag_named(&self, name: &str) -> Result<u8, String> {
        let names = self.source_maps().flat_map(|(_, map)| map.names());
        let mut numbers = names.filter(|it| it.0 == Operand::Flag && it.2 == name).map(|it| it.1);
        let first = numbers.next().ok_or(format!("no logic uses a flag called {name:?}"))?;
        match numbers.find(|&number| number != first) {
            Some(other) => {
                Err(format!("{name:?} is f{first} in one logic and f{other} in another"))
            }
            None => Ok(first),
        }
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        &self.plan.vocabulary
    }

    pub fn inventory(&self) -> &Inventory {
        &self.plan.inventory
    }

    pub fn environment(&self) -> &Environment {
        &self.plan.environment
    }

    /// What the project declares for its files that are not Unicode.
    pub fn source_code_page(&self) -> Option<daventry_formats::CodePage> {
        self.files.code_page
    }

    /// The syntax of every logic, and of the files that they include.
    pub fn language(&self) -> Language {
        self.files.language
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.paths()
    }

    /// The path as the file really has it, if the project has one.
    pub fn find(&self, path: &str) -> Option<&str> {
        self.files.find(path)
    }

    /// The text of any file of the project.
    pub fn source(&self, path: &str) -> Option<SourceFile> {
        self.files.source(path).ok()
    }

    /// Whether the project is in our own format.
    pub fn is_native(&self) -> bool {
        self.plan.foreign.is_none()
    }

    /// Of any file of the project.
    pub fn bytes(&self, path: &str) -> Result<&[u8], Diagnostic> {
        self.files.bytes(path)
    }

    pub fn path_of<'a>(&self, source: &'a SourceFile) -> &'a str {
        self.files.path_of(source)
    }

    /// The path of each resource that has a file of its own.
    pub fn resource_files(&self) -> &BTreeMap<ResourceId, String> {
        &self.plan.paths
    }

    /// The bytes of a resource that is not compiled.
    pub fn resource(&self, id: ResourceId) -> Option<&[u8]> {
        self.plan.game.resources.get(&id).map(Vec::as_slice)
    }

    pub fn words(&self) -> Option<&SourceFile> {
        self.plan.words.as_ref()
    }

    pub fn items(&self) -> Option<&SourceFile> {
        self.plan.items.as_ref()
    }

    /// The file of names that WinAGI gives to every logic.
    pub fn globals(&self) -> Option<SourceFile> {
        let globals = self.plan.foreign.as_ref()?.names.globals.as_ref()?;
        self.files.source(self.files.path_of(globals)).ok()
    }

    /// Each logic that has a source, even one with errors.
    pub fn logics(&self) -> impl Iterator<Item = (u8, &Compiled)> {
        self.logics.iter().map(|(&number, logic)| (number, &logic.compiled))
    }

    /// The logic whose file has this name, or else the first that includes that file.
    pub fn logic_with(&self, name: &str) -> Option<(u8, &Compiled)> {
        let holding = |files: usize| {
            self.logics()
                .find(|(_, it)| it.map.sources().iter().take(files).any(|it| it.name() == name))
        };
        holding(1).or_else(|| holding(usize::MAX))
    }

    /// `None` unless the game's logic came from a source.
    pub fn source_map(&self, logic: u8) -> Option<&SourceMap> {
        let compilation = self.logics.get(&logic)?;
        compilation.logic().map(|_| &compilation.compiled.map)
    }

    pub fn source_maps(&self) -> impl Iterator<Item = (u8, &SourceMap)> {
        self.logics.keys().filter_map(|&logic| Some((logic, self.source_map(logic)?)))
    }
}

impl Includes for Build {
    fn read(&self, from: &SourceFile, path: &str) -> Result<SourceFile, String> {
        match &self.plan.foreign {
            Some(foreign) => foreign.include(&self.files, from, path),
            None => self.files.read(from, path),
        }
    }
}
