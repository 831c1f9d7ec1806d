//! Where a project's scripts are, and what they may name.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use daventry_drive::ScriptProject;
use daventry_formats::commands::Operand;
use daventry_host::{Folder, has_extension};
use daventry_logic::editing::{Meaning, Scope, noun};
use daventry_workspace::Build;

/// Of a project, where its tests are.
pub const FOLDER: &str = "tests";
pub const LARGEST_SCRIPT: usize = 16 << 20;
const EXTENSION: &str = "play";
const DEEPEST: usize = 8;

pub fn is_script(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !is_hidden && path.is_file() && has_extension(path, EXTENSION)
}

/// The script that a path names, or all those below it, in the order of their names.
pub fn find_tests(path: &Path) -> Vec<PathBuf> {
    if is_script(path) {
        return vec![path.into()];
    }
    let files = Folder::walk(path, DEEPEST).unwrap_or_default();
    files.paths().filter(|path| is_script(path)).map(PathBuf::from).collect()
}

/// For [`daventry_drive::Script::parse_in`]. Nothing is read until a script needs it.
pub struct ProjectScripts<'a> {
    build: &'a Build,
    scopes: OnceCell<Vec<Scope<'a>>>,
    tests: OnceCell<Vec<(String, Vec<u8>)>>,
}

impl<'a> ProjectScripts<'a> {
    pub fn new(build: &'a Build) -> Self {
        Self { build, scopes: OnceCell::new(), tests: OnceCell::new() }
    }

    fn scopes(&self) -> &[Scope<'a>] {
        self.scopes.get_or_init(|| {
            let sources = self.build.source_maps().filter_map(|(_, map)| map.sources().first());
            sources.map(|source| Scope::of(source, self.build.environment(), self.build)).collect()
        })
    }

    fn file_of<'s>(&self, scope: &'s Scope<'_>, name: &str) -> &'s str {
        let place = scope.definition(name).and_then(|definition| definition.place);
        place.map_or("the project", |place| self.build.path_of(&place.source))
    }
}

impl ScriptProject for ProjectScripts<'_> {
    /// A name of any logic will do, as long as all agree about it.
    fn number(&self, operand: Operand, name: &str) -> Result<u8, String> {
        let mut meanings = self.scopes().iter().filter_map(|it| Some((it, it.meaning(name)?)));
        let (scope, meaning) =
            meanings.next().ok_or_else(|| format!("no logic knows the name `{name}`"))?;
        if let Some((other, _)) = meanings.find(|(_, other)| *other != meaning) {
            let [first, second] = [scope, other].map(|scope| self.file_of(scope, name));
            return Err(format!("`{name}` differs between {first} and {second}; write its number"));
        }
        match meaning {
            Meaning::Numbered(found, number) if found == operand => {
                u8::try_from(number).map_err(|_| format!("`{name}` is {number}, not 0 to 255"))
            }
            _ => Err(format!("`{name}` is not a {}", noun(operand))),
        }
    }

    fn tests(&self) -> &[(String, Vec<u8>)] {
        self.tests.get_or_init(|| {
            let is_test =
                |path: &&str| Path::new(path).starts_with(FOLDER) && has_extension(path, EXTENSION);
            // One that cannot be read fails as a test of its own.
            let read = |path: &str| Some((path.into(), self.build.bytes(path).ok()?.into()));
            self.build.paths().filter(is_test).filter_map(read).collect()
        })
    }
}
