//! From another tool's project to one of ours, with the author's text.

use std::collections::BTreeMap;

use daventry_formats::{Kind, ResourceId};
use daventry_loader::{Game, MemoryFiles};
use daventry_logic::{Conversion, Environment, Includes, Language, SourceFile};

use super::Foreign;
use super::names::Names;
use super::wag::default_id;
use crate::layout::path_of;
use crate::{Build, BuildError, Diagnostic, Unpacked, unpack};

const LOGICS: &str = "logics/";
const INCLUDED: &str = "lgh";
/// What a converted project has for the ids in the `.wag` file.
const IDS: &str = "names";

/// Logics keep their text, and the other resources are unpacked from the volumes.
pub(crate) fn convert(build: &Build, foreign: &Foreign) -> Result<Unpacked, BuildError> {
    let mut built = build.link()?;
    let game = built.load()?;
    let mut unpacked = unpack(&game);
    // What the volumes lack is missing from the result too.
    let lost = foreign.volumes.as_ref().map(Game::problems).unwrap_or_default();
    built.warnings.retain(|warning| !lost.contains(&warning.summary()));
    unpacked
        .problems
        .extend(built.warnings.into_iter().chain(lost.into_iter().map(Diagnostic::error)));

    let sources = build.plan.logics.values().map(|path| build.files.source(path));
    let sources = sources.collect::<Result<Vec<_>, _>>()?;
    let conversion = (build.language() == Language::Sierra)
        .then(|| Conversion::new(&sources, build.environment(), build));
    let mut mover = Mover {
        build,
        conversion: conversion.as_ref(),
        names: BTreeMap::new(),
        files: BTreeMap::new(),
    };
    let shared = mover.shared_names(&foreign.names);
    let environment =
        Environment::new(&game.vocabulary, &game.inventory, game.profile.dialect, game.code_page);
    for (&number, source) in build.plan.logics.keys().zip(&sources) {
        let text = mover.text_of(source);
        let heading = shared.iter().filter(|line| !text.contains(line.trim_end()));
        let source = SourceFile::new("", heading.cloned().collect::<String>() + &text);
        let logic = daventry_logic::compile(&source, &environment, &mover).logic;
        let is_same = logic.is_some_and(|logic| game.logic(number).is_ok_and(|it| *it == logic));
        place(&mut unpacked, Kind::Logic.id(number), source.text(), is_same);
    }
    let included = mover.files.into_iter();
    unpacked.files.extend(included.map(|(name, it)| (format!("{LOGICS}{name}"), it.text().into())));
    if let Some(wag) = foreign.tool.wag() {
        let given = wag.ids.iter().filter(|&(&id, name)| *name != default_id(id));
        given.for_each(|(&id, name)| rename(&mut unpacked.files, id, name));
    }
    Ok(unpacked)
}

/// Gathers included files into the folder of the logics.
struct Mover<'a> {
    build: &'a Build,
    /// Only for sources in Sierra's syntax.
    conversion: Option<&'a Conversion<'a>>,
    /// The new name of each included file, by its old one.
    names: BTreeMap<String, String>,
    /// By their new names.
    files: BTreeMap<String, SourceFile>,
}

impl Mover<'_> {
    /// The lines that include the names that WinAGI supplied unasked.
    fn shared_names(&mut self, names: &Names) -> Vec<String> {
        let ids = names.ids.as_ref().map(|ids| SourceFile::new(IDS, ids.text()));
        let lines = ids.iter().chain(&names.globals).map(|source| self.adopt(source));
        lines.map(|name| format!("#include \"{name}\"\n")).collect()
    }

    fn text_of(&mut self, source: &SourceFile) -> String {
        let (build, conversion) = (self.build, self.conversion);
        let relocate = |path: &str| Some(self.adopt(&build.read(source, path).ok()?));
        match conversion {
            Some(conversion) => conversion.text(source, relocate).unwrap_or_default(),
            None => build.environment().respell(source, relocate),
        }
    }

    /// Gives the file's new name. It begins with no digit, or it would pass for a logic.
    fn adopt(&mut self, source: &SourceFile) -> String {
        if let Some(name) = self.names.get(source.name()) {
            return name.clone();
        }
        let file = source.name().rsplit(['/', '\\']).next().unwrap_or_default();
        let stem = match self.conversion {
            // Only their extensions tell Sierra's `RM4.H` and `RM4.MSG` apart.
            Some(_) => plain(&file.to_lowercase().replace('.', "-")),
            None => plain(file.rsplit_once('.').map_or(file, |(stem, _)| stem)),
        };
        let mut stem =
            if stem.starts_with(char::is_alphabetic) { stem } else { format!("_{stem}") };
        let is_taken = |name: &str| self.names.values().any(|it| it.to_lowercase() == name);
        while is_taken(&format!("{}.{INCLUDED}", stem.to_lowercase())) {
            stem.push('_');
        }
        let name = format!("{stem}.{INCLUDED}");
        self.names.insert(source.name().into(), name.clone());
        let text = self.text_of(source);
        self.files.insert(name.clone(), SourceFile::new(&name, text));
        name
    }
}

impl Includes for Mover<'_> {
    fn read(&self, _: &SourceFile, path: &str) -> Result<SourceFile, String> {
        self.files.get(path).cloned().ok_or_else(|| "it was not moved".into())
    }
}

/// Puts the author's text in place of the decompiled one. If it would compile to something else
/// here, being out of date or relying on a name's case being ignored, it is only kept for reading.
fn place(unpacked: &mut Unpacked, id: ResourceId, text: &str, is_same: bool) {
    let mut path = path_of(id, "lgc");
    if is_same {
        unpacked.files.remove(&path_of(id, "bin"));
    } else {
        path = format!("{LOGICS}original/{:03}.txt", id.number);
        let message = format!("the source of {id} does not give what the game has");
        unpacked
            .problems
            .push(Diagnostic::warning(format!("{message}, so it is only kept in {path}")));
    }
    unpacked.files.insert(path, text.into());
}

/// Puts a resource's id into the names of its files: `001.pic` becomes `001-pic.Hall.pic`.
fn rename(files: &mut MemoryFiles, id: ResourceId, name: &str) {
    let start = path_of(id, "");
    let stem = start.trim_end_matches('.');
    let moved: Vec<_> = files.extract_if(.., |path, _| path.starts_with(&start)).collect();
    for (path, data) in moved {
        files.insert(format!("{stem}-{}{}", plain(name), &path[stem.len()..]), data);
    }
}

/// What any file system takes as part of a name.
fn plain(name: &str) -> String {
    let safe = |it: char| if it.is_alphanumeric() || "._-".contains(it) { it } else { '_' };
    name.chars().take(60).map(safe).collect()
}
