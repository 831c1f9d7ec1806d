//! Other tools' projects, which `docs/existing-projects.md` describes: the sources of a game's logics,
//! with the rest of it in volumes or in files of their own.

mod agikit;
mod assets;
mod convert;
mod exports;
mod includes;
mod names;
mod sierra;
mod sources;
mod volumes;
mod wag;

use std::sync::Arc;

use daventry_formats::Kind;
use daventry_formats::logic::Logic;
use daventry_loader::{Game, game_folders};
use daventry_logic::{Compiled, Diagnostic, Environment, Language, Severity, SourceFile};

use self::assets::Assets;
pub(crate) use self::convert::convert;
use self::names::Names;
pub(crate) use self::names::is_globals;
use self::wag::{Wag, is_wag};
use crate::Settings;
use crate::files::ProjectFiles;
use crate::layout::WORDS;
use crate::plan::Plan;

pub(crate) enum Tool {
    WinAgi(Box<Wag>),
    AgiStudio,
    /// Sierra's own, in a folder laid out as theirs were.
    Sierra,
    Agikit,
}

impl Tool {
    fn find(
        files: &ProjectFiles,
        name: &str,
        problems: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        Ok(match Wag::find(files, name, problems)? {
            Some(wag) => Self::WinAgi(Box::new(wag)),
            None if files.find(agikit::FILE).is_some() => Self::Agikit,
            None if files.paths().any(sierra::is_source) => Self::Sierra,
            None => Self::AgiStudio,
        })
    }

    fn wag(&self) -> Option<&Wag> {
        match self {
            Self::WinAgi(wag) => Some(wag),
            Self::AgiStudio | Self::Sierra | Self::Agikit => None,
        }
    }

    fn language(&self) -> Language {
        match self {
            Self::WinAgi(wag) => wag.language(),
            Self::Sierra => Language::Sierra,
            Self::AgiStudio | Self::Agikit => Language::Fan,
        }
    }
}

pub(crate) struct Foreign {
    pub tool: Tool,
    pub names: Names,
    /// The game as the tool last built it.
    volumes: Option<Game>,
    /// The folder of the sources, as the start of a path.
    folder: String,
}

/// Whether a folder, whose entries have these names, is a project. `list` gives those of one of them.
pub(crate) fn is_project(names: &[String], list: impl Fn(&str) -> Vec<String>) -> bool {
    let has = |file: &str| names.iter().any(|name| name.eq_ignore_ascii_case(file));
    let holds_sierras = |name: &String| {
        name.eq_ignore_ascii_case("src")
            && list(name).iter().any(|file| sierra::is_source(&format!("{name}/{file}")))
    };
    let has_words = || has(WORDS) || !game_folders(names).is_empty();
    names.iter().any(|name| is_wag(name) || holds_sierras(name))
        || has(agikit::FILE)
        || (has_words() && sources::are_among(names, &list))
}

/// The folder of the project that this path shows to be there, if it is of a kind that has no volumes.
pub(crate) fn folder_marked_by(path: &str) -> Option<&str> {
    [agikit::FILE, sierra::FIRST_SOURCE].into_iter().find_map(|mark| {
        let (folder, end) = path.split_at_checked(path.len().checked_sub(mark.len())?)?;
        let is_whole = folder.is_empty() || folder.ends_with('/');
        (is_whole && end.eq_ignore_ascii_case(mark)).then_some(folder)
    })
}

/// The logics that have a source are to be compiled, and all else is taken as it is.
pub(crate) fn plan(files: &mut ProjectFiles, name: &str) -> Result<Plan, Diagnostic> {
    let mut problems = Vec::new();
    let tool = Tool::find(files, name, &mut problems)?;
    let volumes = volumes::read(files, name, &tool)?;
    let mut assets = match (&volumes, &tool) {
        (Some(game), _) => Assets::of_volumes(game),
        (None, Tool::Agikit) => Assets::new(agikit::settings(files, name)?),
        (None, Tool::WinAgi(wag)) => Assets::new(wag.settings(name)),
        (None, Tool::Sierra | Tool::AgiStudio) => Assets::new(settings_beside(files, name)),
    };
    assets.game.warnings.extend(problems);
    // These tools copy the bytes of a source into the game.
    files.code_page = Some(assets.game.settings.code_page);
    files.language = tool.language();

    let folder = sources::folder(files, &tool);
    let logics = match tool {
        Tool::Agikit => agikit::read(files, &mut assets)?,
        Tool::WinAgi(_) | Tool::AgiStudio | Tool::Sierra => {
            if matches!(tool, Tool::Sierra) || volumes.is_none() {
                sierra::read_lists(files, &tool, &mut assets)?;
            }
            let problems = &mut assets.game.warnings;
            let logics = sources::find(files, &folder, &tool, volumes.as_ref(), problems);
            exports::add(files, &folder, &tool, &logics, volumes.is_some(), &mut assets);
            logics
        }
    };
    assets
        .paths
        .extend(logics.iter().map(|(&number, path)| (Kind::Logic.id(number), path.clone())));
    let names = Names::read(files, &folder, tool.wag(), &assets)?;
    let Assets { mut game, vocabulary, inventory, paths } = assets;
    if volumes.is_none() && !paths.contains_key(&Kind::Logic.id(0)) {
        game.warnings.push(Diagnostic::warning("there is no logic 0, so the game cannot start"));
    }

    let Settings { profile, code_page, .. } = game.settings;
    let plain = Environment::new(&vocabulary, &inventory, profile.dialect, code_page);
    let mut environment = match tool {
        Tool::WinAgi(_) if files.language == Language::Fan => plain.with_words_from_one(),
        Tool::AgiStudio => plain.ignoring_case(),
        Tool::WinAgi(_) | Tool::Sierra | Tool::Agikit => plain,
    };
    game.warnings.extend(names.sources().flat_map(|source| environment.add_defines(source)));
    Ok(Plan {
        game,
        vocabulary,
        inventory,
        environment: Arc::new(environment),
        names: names.sources().map(|source| source.text().into()).collect(),
        paths,
        logics,
        words: None,
        items: None,
        foreign: Some(Foreign { tool, names, volumes, folder }),
    })
}

/// For the interpreter that lies in the project's folder, if one does.
fn settings_beside(files: &ProjectFiles, name: &str) -> Settings {
    let banner = files.bytes("AGIDATA.OVL").ok();
    let profile = banner.and_then(daventry_loader::Profile::from_banner);
    Settings::for_interpreter(name, profile.unwrap_or_default(), "")
}

/// Versions of AGI Studio differ in how they join strings, and only the volumes tell which was used.
/// Finding out takes two whole builds.
pub(crate) fn settle_spacing(plan: &mut Plan, files: &ProjectFiles) {
    let Some(foreign @ Foreign { tool: Tool::AgiStudio, volumes: Some(volumes), .. }) =
        &plan.foreign
    else {
        return;
    };
    let includes = |from: &SourceFile, path: &str| foreign.include(files, from, path);
    // How many more of the sources' messages are in the volumes than are not.
    let agreement = |environment: &Environment| -> isize {
        let scores = plan.logics.iter().filter_map(|(&number, path)| {
            let stored = volumes.logic(number).ok()?;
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
        let Some(volumes) = &self.volumes else { return false };
        let stored = volumes.logic(number).ok();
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
