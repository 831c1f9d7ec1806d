//! The names that WinAGI gives to every logic.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use daventry_logic::{Diagnostic, Language, SourceFile, is_name};

use super::assets::Assets;
use super::wag::Wag;
use crate::files::ProjectFiles;

pub(super) const GLOBALS: &str = "globals.txt";
/// Each reserved name of a text, and the key in the `.wag` file that holds the text.
const TEXTS: [(&str, &str); 3] =
    [("gameID", "gameid"), ("gameVersionMsg", "gameversion"), ("gameAboutMsg", "about")];

/// The reserved names of WinAGI 1, each with its value. They are those of AGI Studio's template.
const FIRST_NAMES: &str = include_str!("winagi_1_names.txt");

/// Both are files of `#define`s. A name in `globals` hides one in `ids`.
#[derive(Default)]
pub(crate) struct Names {
    pub ids: Option<SourceFile>,
    pub globals: Option<SourceFile>,
}

impl Names {
    pub(super) fn read(
        files: &ProjectFiles,
        folder: &str,
        wag: Option<&Wag>,
        assets: &Assets,
    ) -> Result<Self, Diagnostic> {
        // In Sierra's syntax a logic has only the names that it declares or includes.
        let Some(wag) = wag.filter(|wag| wag.language() == Language::Fan) else {
            return Ok(Self::default());
        };
        // WinAGI 3 moved the file in among the sources.
        let places = [format!("{folder}{GLOBALS}"), GLOBALS.into()];
        let found =
            places.iter().filter_map(|path| files.find(path)).map(|path| files.source(path));
        let found = found.collect::<Result<Vec<_>, _>>()?;
        let is_version_3 = wag.get("winagiversion").is_some_and(|version| version >= "3");
        let mut found = found.into_iter().filter(|source| !source.text().trim().is_empty());
        let globals = if is_version_3 { found.next() } else { found.next_back() };
        Ok(Self { ids: Some(ids(wag, assets)), globals: globals.map(with_directives) })
    }

    pub fn sources(&self) -> impl Iterator<Item = &SourceFile> {
        self.ids.iter().chain(&self.globals)
    }
}

pub(crate) fn is_globals(path: &str) -> bool {
    path.to_ascii_lowercase().ends_with(GLOBALS)
}

fn ids(wag: &Wag, assets: &Assets) -> SourceFile {
    let mut text = String::from("// The names that WinAGI gave to every logic.\n\n");
    let mut taken = BTreeSet::new();
    for (name, key) in TEXTS {
        // A line break is stored as `\n`, which source text reads in the same way.
        let value = wag.get(key).unwrap_or_default().replace("\\\"", "\"");
        let value = value.replace('\\', "\\\\").replace("\\\\n", "\\n").replace('"', "\\\"");
        _ = writeln!(text, "#define {name} \"{value}\"");
        taken.insert(name.to_owned());
    }
    let all = assets.game.resources.keys().chain(assets.paths.keys()).chain(wag.ids.keys());
    let all: BTreeMap<_, _> = all.map(|&id| (id, wag.id_of(id))).collect();
    for (id, name) in all {
        if is_name(&name) && taken.insert(name.clone()) {
            _ = writeln!(text, "#define {name} {}", id.number);
        }
    }
    if wag.is_binary {
        for (name, value) in FIRST_NAMES.lines().filter_map(|line| line.split_once(' ')) {
            if taken.insert(name.into()) {
                _ = writeln!(text, "#define {name} {value}");
            }
        }
    }
    SourceFile::new("the names in the .wag file", text)
}

/// WinAGI 1 wrote each global as a name, a tab and a value, and began comments with `#`.
fn with_directives(source: SourceFile) -> SourceFile {
    if source.text().to_ascii_lowercase().contains("#define") {
        return source;
    }
    let lines = source.text().lines().map(|line| match line.trim_start().chars().next() {
        None | Some('[' | '/') => format!("{line}\n"),
        Some('#') => format!("[{line}\n"),
        Some(_) => format!("#define {line}\n"),
    });
    SourceFile::new(source.name(), lines.collect::<String>())
}
