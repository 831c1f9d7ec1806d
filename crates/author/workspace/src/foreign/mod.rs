//! WinAGI and AGI Studio projects, which `docs/existing-projects.md` describes: a game's files,
//! with the sources of its logics beside them.

mod convert;
mod includes;
mod names;
mod sources;
mod wag;

use std::io::{self, Read};
use std::sync::Arc;

use daventry_formats::Kind;
use daventry_formats::logic::Logic;
use daventry_loader::{Files, Game, LoadError, load};
use daventry_logic::{Compiled, Diagnostic, Environment, Severity, SourceFile};

pub(crate) use self::convert::convert;
use self::names::Names;
pub(crate) use self::names::is_globals;
pub(crate) use self::sources::is_project;
use self::wag::Wag;
use crate::Unlinked;
use crate::files::ProjectFiles;
use crate::plan::Plan;

pub(crate) struct Foreign {
    /// Only WinAGI has one.
    pub wag: Option<Wag>,
    pub names: Names,
    volumes: Game,
    /// The folder of the sources, as the start of a path.
    folder: String,
}

/// The logics that have a source are to be compiled, and all else is taken from the volumes.
pub(crate) fn plan(files: &mut ProjectFiles, name: &str) -> Result<Plan, Diagnostic> {
    let mut problems = Vec::new();
    let wag = Wag::find(files, name, &mut problems)?;
    let volumes = volumes(files, name, wag.as_ref())?;
    // These tools copy the bytes of a source into the game.
    files.code_page = Some(volumes.code_page);
    let folder = sources::folder(files, wag.as_ref());
    let logics = sources::find(files, &folder, wag.as_ref(), &volumes, &mut problems);
    let names = Names::read(files, &folder, wag.as_ref(), &volumes)?;
    let mut environment = match wag {
        Some(_) => environment_of(&volumes).with_words_from_one(),
        None => environment_of(&volumes).ignoring_case(),
    };
    problems.extend(names.sources().flat_map(|source| environment.add_defines(source)));
    let mut game = Unlinked::from_game(&volumes);
    game.warnings.extend(problems);
    let texts = names.sources().map(|source| source.text().into()).collect();
    Ok(Plan {
        game,
        vocabulary: volumes.vocabulary.clone(),
        inventory: volumes.inventory.clone(),
        environment: Arc::new(environment),
        names: texts,
        paths: logics
            .iter()
            .map(|(&number, path)| (Kind::Logic.id(number), path.clone()))
            .collect(),
        logics,
        words: None,
        items: None,
        foreign: Some(Foreign { wag, names, volumes, folder }),
    })
}

/// Versions of AGI Studio differ in how they join strings, and only the volumes tell which was used.
/// Finding out takes two whole builds.
pub(crate) fn settle_spacing(plan: &mut Plan, files: &ProjectFiles) {
    let Some(foreign @ Foreign { wag: None, .. }) = &plan.foreign else { return };
    let includes = |from: &SourceFile, path: &str| foreign.include(files, from, path);
    // How many more of the sources' messages are in the volumes than are not.
    let agreement = |environment: &Environment| -> isize {
        let scores = plan.logics.iter().filter_map(|(&number, path)| {
            let stored = foreign.volumes.logic(number).ok()?;
            let compiled =
                daventry_logic::compile(&files.source(path).ok()?, environment, &includes);
            let texts =
                compiled.logic.or(compiled.draft)?.messages.into_iter().filter(Option::is_some);
            Some(
                texts
                    .map(|text| if stored.messages.contains(&text) { 1 } else { -1 })
                    .sum::<isize>(),
            )
        });
        scores.sum()
    };
    let spaced = Environment::clone(&plan.environment).with_spaced_strings();
    if agreement(&spaced) > agreement(&plan.environment) {
        plan.environment = Arc::new(spaced);
    }
}

impl Foreign {
    /// Tells whether a source is a leftover, and if so turns its errors into warnings.
    ///
    /// These tools compile a logic only when asked, so a source often names a word or an item that
    /// has been removed since. That is no error while the source shows no sign of a later edit.
    pub fn excuse_leftover(
        &self,
        number: u8,
        name: &str,
        compiled: &Compiled,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> bool {
        let stored = self.volumes.logic(number).ok();
        let is_unedited = |draft: &Logic| stored.is_none_or(|stored| look_alike(draft, stored));
        let why = match (&compiled.logic, &compiled.draft) {
            (Some(logic), _) if *logic == Logic::default() => "holds no code",
            (_, Some(draft)) if is_unedited(draft) => "names words or items that the game lacks",
            _ => return false,
        };
        diagnostics.retain(Diagnostic::is_error);
        diagnostics.iter_mut().for_each(|it| it.severity = Severity::Warning);
        let outcome = if stored.is_some() { "taken from the volumes" } else { "left out" };
        diagnostics
            .push(Diagnostic::warning(format!("{name} {why}, so logic {number} is {outcome}")));
        true
    }
}

/// As much code, and the same messages.
fn look_alike(one: &Logic, other: &Logic) -> bool {
    let has_text = |&(_, text): &(u8, &[u8])| !text.is_empty();
    one.code.len() == other.code.len()
        && one.numbered_messages().filter(has_text).eq(other.numbered_messages().filter(has_text))
}

fn environment_of(game: &Game) -> Environment {
    Environment::new(&game.vocabulary, &game.inventory, game.profile.dialect, game.code_page)
}

/// The game in the project's own folder, with what the `.wag` file says of it.
fn volumes(files: &ProjectFiles, name: &str, wag: Option<&Wag>) -> Result<Game, Diagnostic> {
    let loaded = load(&mut OwnFolder(files), name, wag.and_then(|wag| wag.profile));
    let mut game = loaded.map_err(|error| {
        if !matches!(error, LoadError::NoGame | LoadError::Foreign(_)) {
            return Diagnostic::error(error);
        }
        Diagnostic::error(format!(
            "there is no {}: the project needs the game's own files, which hold its words, items, \
             pictures, views and sounds",
            files.shown("VOL.0")
        ))
    })?;
    if let Some(wag) = wag {
        game.code_page = wag.code_page.unwrap_or(game.code_page);
        game.title = wag.title().map_or(game.title, String::from);
    }
    Ok(game)
}

/// Without the folders below, which often hold backups of the game.
struct OwnFolder<'a>(&'a ProjectFiles);

impl Files for OwnFolder<'_> {
    fn names(&self) -> Vec<String> {
        self.0.paths().filter(|path| !path.contains('/')).map(String::from).collect()
    }

    fn open(&mut self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(self.0.bytes(name).map_err(|problem| io::Error::other(problem.summary()))?))
    }
}
