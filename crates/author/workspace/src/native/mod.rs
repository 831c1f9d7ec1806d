//! The plan of a project in our own format.

mod art;

use std::collections::BTreeMap;
use std::sync::Arc;

use daventry_analysis::Code;
use daventry_formats::commands::Action;
use daventry_formats::inventory::{Inventory, Item};
use daventry_formats::logic::Logic;
use daventry_formats::words::Vocabulary;
use daventry_formats::{Kind, ResourceId, encode};
use daventry_loader::MemoryFiles;
use daventry_logic::{Diagnostic, Environment, SourceFile};

pub(crate) use self::art::ArtCache;
use crate::files::ProjectFiles;
use crate::layout::{
    COPIED, Form, OBJECT, WORDS, find_resources, folder_of, is_container_file, resource_name, under,
};
use crate::plan::Plan;
use crate::text::{items, words};
use crate::{Build, Settings, Unlinked, settings};

/// The other files are then read as the settings declare.
pub(crate) fn read_settings(
    files: &mut ProjectFiles,
    name: &str,
) -> Result<(Settings, Inventory), Diagnostic> {
    files.code_page = None;
    let (settings, inventory) = settings::read(&files.source(settings::FILE)?, name)?;
    files.code_page = settings.source_code_page();
    Ok((settings, inventory))
}

/// Goes on after an error, so that one run reports them all.
pub(crate) fn plan(
    files: &mut ProjectFiles,
    name: &str,
    art: &mut ArtCache,
) -> Result<Plan, Diagnostic> {
    let (settings, inventory) = read_settings(files, name)?;
    let mut planner =
        Planner { files, settings, loose_files: MemoryFiles::new(), problems: Vec::new() };
    planner.copy_files();
    let [words, items] =
        [words::FILE, items::FILE].map(|path| files.find(path).map(|it| files.source(it)));
    let (words, items) = (words.transpose()?, items.transpose()?);
    let vocabulary = planner.vocabulary(words.as_ref());
    let inventory = planner.inventory(items.as_ref(), inventory);
    let paths = find_resources(files.paths(), &files.shown(""), &mut planner.problems);
    let (environment, names) = planner.environment(&vocabulary, &inventory, &paths);

    let Planner { settings, loose_files, mut problems, .. } = planner;
    let (mut logics, mut resources) = (BTreeMap::new(), BTreeMap::new());
    for (&id, path) in &paths {
        if id.kind == Kind::Logic && Form::of(id.kind, path) == Some(Form::Text) {
            logics.insert(id.number, path.clone());
            continue;
        }
        match art.make(id, path, files, &settings, &mut problems) {
            Ok(data) => _ = resources.insert(id, data),
            Err(problem) => problems.push(problem),
        }
    }
    if !paths.contains_key(&Kind::Logic.id(0)) {
        problems.push(Diagnostic::warning("there is no logic 0, so the game cannot start"));
    }
    let game = Unlinked { settings, resources, loose_files, warnings: problems };
    let environment = Arc::new(environment);
    Ok(Plan {
        game,
        vocabulary,
        inventory,
        environment,
        names,
        paths,
        logics,
        words,
        items,
        foreign: None,
    })
}

struct Planner<'a> {
    files: &'a ProjectFiles,
    settings: Settings,
    loose_files: MemoryFiles,
    problems: Vec<Diagnostic>,
}

impl Planner<'_> {
    fn copy_files(&mut self) {
        for path in self.files.paths() {
            let Some(name) = under(COPIED, path) else { continue };
            let upper = name.to_ascii_uppercase();
            let copied = if is_container_file(&upper, &self.settings.prefix) {
                Err(self.files.error(path, "the build makes the file of this name"))
            } else if name.contains('\\') {
                Err(self.files.error(path, "a name cannot hold a backslash"))
            } else {
                self.files.bytes(path)
            };
            let is_read_by_games = [WORDS, OBJECT].contains(&&*upper) || upper.starts_with("PAL.");
            let name = if is_read_by_games { upper } else { name.into() };
            match copied {
                Ok(data) => _ = self.loose_files.insert(name, data.into()),
                Err(problem) => self.problems.push(problem),
            }
        }
    }

    /// Keeps the file made from `path`. The project may hold that file ready-made, but not both.
    fn add_made(&mut self, name: &str, path: &str, made: Result<Vec<u8>, encode::EncodeError>) {
        let problem = match made.map(|data| self.loose_files.insert(name.into(), data)) {
            Ok(None) => return,
            Ok(Some(_)) => {
                self.files.error(path, format!("{COPIED}{name} stands for this; remove one"))
            }
            Err(error) => self.files.error(path, error),
        };
        self.problems.push(problem);
    }

    fn vocabulary(&mut self, source: Option<&SourceFile>) -> Vocabulary {
        let vocabulary = match (source, self.loose_files.get(WORDS)) {
            (Some(source), _) => words::read(source, &mut self.problems),
            (None, Some(file)) => return Vocabulary::decode(file).unwrap_or_default(),
            (None, None) => Vocabulary::default(),
        };
        match encode::word_files(vocabulary.words(), self.settings.code_page) {
            Ok(files) => {
                files.into_iter().for_each(|it| self.add_made(it.0, words::FILE, Ok(it.1)))
            }
            Err(error) => self.add_made(WORDS, words::FILE, Err(error)),
        }
        vocabulary
    }

    fn inventory(&mut self, source: Option<&SourceFile>, mut inventory: Inventory) -> Inventory {
        let Settings { key, code_page, .. } = self.settings;
        inventory.items = match (source, self.loose_files.get(OBJECT)) {
            (Some(source), _) => items::read(source, code_page, &mut self.problems),
            (None, Some(file)) => return Inventory::decode(file, key).unwrap_or_default(),
            (None, None) => vec![Item { name: b"?".into(), room: 0 }],
        };
        self.add_made(OBJECT, items::FILE, encode::inventory(&inventory, key));
        inventory
    }

    /// Gives the names that it has for resources, too.
    fn environment(
        &mut self,
        vocabulary: &Vocabulary,
        inventory: &Inventory,
        paths: &BTreeMap<ResourceId, String>,
    ) -> (Environment, Vec<String>) {
        let Settings { profile, code_page, .. } = self.settings;
        let mut environment = Environment::new(vocabulary, inventory, profile.dialect, code_page);
        let mut named = BTreeMap::<String, Vec<ResourceId>>::new();
        for (&id, path) in paths {
            let name = resource_name(path);
            if !name.is_empty() {
                named.entry(format!("{}.{name}", id.kind.name())).or_default().push(id);
            }
        }
        let mut names = Vec::new();
        for (name, ids) in named {
            if let [one, other, ..] = ids[..] {
                let message =
                    format!("{one} and {other} have one name, so logics cannot use `{name}`");
                self.problems.push(Diagnostic::warning(message));
            } else {
                environment.define_number(&name, ids[0].number);
                names.push(format!("{name} {}", ids[0].number));
            }
        }
        (environment, names)
    }
}

/// Warns of the files that only the compiled logics show to be of no use.
pub(crate) fn unused_files(build: &Build) -> Vec<Diagnostic> {
    let (files, folder) = (&build.files, folder_of(Kind::Logic));
    let is_unnumbered = |file: &str| {
        !file.starts_with(|first: char| first.is_ascii_digit())
            && !file.contains('/')
            && Form::of(Kind::Logic, file) == Some(Form::Text)
    };
    let unnumbered = files.paths().filter(|path| under(&folder, path).is_some_and(is_unnumbered));
    let strays =
        unnumbered.map(|path| files.shown(path)).filter(|it| build.logic_with(it).is_none());
    let mut messages: Vec<String> = strays
        .map(|it| format!("{it} is not used: a logic's name must begin with its number"))
        .collect();

    let mut paths = build.plan.paths.iter();
    if let Some((_, path)) = paths.find(|(id, path)| Form::of(id.kind, path) == Some(Form::Bitmap))
        && !draws_bitmaps(build)
    {
        messages.push(format!(
            "{} is an AGI256 picture, but no logic has the `set.simple` that draws one; \
             `daventry import` turns a PNG into an ordinary picture",
            files.shown(path)
        ));
    }
    messages.into_iter().map(Diagnostic::warning).collect()
}

fn draws_bitmaps(build: &Build) -> bool {
    let dialect = build.settings().profile.dialect;
    let draws =
        |logic: &Logic| Code::of(0, logic, dialect).live().any(|it| it.is(Action::SetSimple));
    let mut raw = build.plan.game.resources.range(..=Kind::Logic.id(u8::MAX));
    let mut compiled = build.logics.values();
    compiled.any(|it| *it.draws_bitmaps.get_or_init(|| it.logic().is_some_and(draws)))
        || raw.any(|(_, data)| Logic::decode(data, None).is_ok_and(|logic| draws(&logic)))
}
