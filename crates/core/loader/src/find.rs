//! Telling from file names where a game is, or what else has been given.

use std::collections::BTreeMap;

use daventry_formats::Kind;
use daventry_formats::container::Container;

use crate::{LoadError, Platform};

/// One folder's files, by upper-case name.
#[derive(Debug, Default)]
pub(crate) struct Folder {
    pub(crate) path: String,
    files: BTreeMap<String, String>,
}

/// How a folder's files make a game.
pub(crate) struct Layout {
    pub(crate) container: Container,
    /// What comes before `DIR` and `VOL.n` in version 3.
    pub(crate) prefix: String,
    /// The machine whose version 3 names the files have.
    pub(crate) naming: Platform,
}

impl Layout {
    const AMIGA_DIRECTORY: &str = "DIRS";

    pub(crate) fn directory(&self, kind: Kind) -> String {
        match self.naming {
            _ if self.container == Container::V2 => kind.directory_file().into(),
            Platform::Amiga => Self::AMIGA_DIRECTORY.into(),
            _ => format!("{}DIR", self.prefix),
        }
    }

    pub(crate) fn volume(&self, number: u8) -> String {
        let prefix = if self.naming == Platform::Pc { &self.prefix } else { "" };
        format!("{prefix}VOL.{number}")
    }
}

impl Folder {
    /// The top of a tree with no folders, whose names are in upper case.
    pub(crate) fn flat<'a>(names: impl Iterator<Item = &'a String>) -> Self {
        Self {
            path: String::new(),
            files: names.map(|name| (name.clone(), name.clone())).collect(),
        }
    }

    /// The full path of a file, in the case that it really has.
    pub(crate) fn file(&self, upper_case_name: &str) -> Option<&str> {
        self.files.get(upper_case_name).map(String::as_str)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// A folder with some files of a game counts too, so that what is missing can be named.
    pub(crate) fn layout(&self) -> Option<Layout> {
        let has = |name: &str| self.files.contains_key(name);
        let is_v2_directory =
            |name: &str| Kind::ALL.iter().any(|kind| kind.directory_file() == name);
        let naming = Platform::Pc;
        let v3 = |prefix: &str| Layout { container: Container::V3, prefix: prefix.into(), naming };
        let v2 = Layout { container: Container::V2, prefix: String::new(), naming };
        let names = || self.names();
        let combined = || {
            names()
                .filter(|name| !is_v2_directory(name))
                .filter_map(|name| name.strip_suffix("DIR"))
        };

        if let Some(prefix) = combined().find(|prefix| has(&format!("{prefix}VOL.0"))) {
            return Some(v3(prefix));
        }
        let v2_files = names().filter(|name| is_v2_directory(name) || *name == "VOL.0").count();
        if v2_files >= 2 {
            return Some(v2);
        }
        if has(Layout::AMIGA_DIRECTORY) && (has("VOL.0") || has("WORDS.TOK")) {
            return Some(Layout { naming: Platform::Amiga, ..v3("") });
        }
        if let Some(prefix) = combined().next().filter(|_| has("VOL.0")) {
            return Some(Layout { naming: Platform::Mac, ..v3(prefix) });
        }
        let prefix = combined().chain(names().filter_map(|name| name.strip_suffix("VOL.0"))).next();
        let prefix = prefix.filter(|_| has("WORDS.TOK"))?;
        Some(if prefix.is_empty() { v2 } else { v3(prefix) })
    }
}

/// Leftovers of macOS and of version control.
pub(crate) fn is_clutter(path: &str) -> bool {
    path.split('/').any(|part| part.starts_with("._") || matches!(part, "__MACOSX" | ".git"))
}

/// The folders that hold a game. A copy kept inside a game's own folder does not count.
pub(crate) fn games(names: &[String]) -> Vec<(Folder, Layout)> {
    let mut folders = BTreeMap::<&str, Folder>::new();
    for path in names.iter().filter(|path| !is_clutter(path)) {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let entry = folders
            .entry(folder)
            .or_insert_with(|| Folder { path: folder.into(), ..Folder::default() });
        entry.files.entry(name.to_ascii_uppercase()).or_insert_with(|| path.clone());
    }
    let mut found: Vec<(Folder, Layout)> = Vec::new();
    for folder in folders.into_values() {
        let holds = |outer: &Folder| {
            outer.path.is_empty()
                || folder.path.strip_prefix(&outer.path).is_some_and(|rest| rest.starts_with('/'))
        };
        if let Some(layout) =
            folder.layout().filter(|_| !found.iter().any(|(outer, _)| holds(outer)))
        {
            found.push((folder, layout));
        }
    }
    found
}

/// The paths of the folders that hold a game; `""` is the top.
pub fn game_folders(names: &[String]) -> Vec<String> {
    games(names).into_iter().map(|(folder, _)| folder.path).collect()
}

pub(crate) fn only_game(names: &[String]) -> Result<(Folder, Layout), LoadError> {
    let mut found = games(names);
    if found.len() > 1 {
        return Err(LoadError::SeveralGames(
            found.into_iter().map(|(folder, _)| folder.path).collect(),
        ));
    }
    found.pop().ok_or_else(|| describe_foreign(names).map_or(LoadError::NoGame, LoadError::Foreign))
}

/// What these files are, where their names show that they are something other than an AGI game.
pub fn describe_foreign(names: &[String]) -> Option<&'static str> {
    const KNOWN: [(&[&str], &str); 6] = [
        (
            &["resource.map", "resmap.000"],
            "an SCI game, made for Sierra's later engine, not for AGI",
        ),
        (&["000.lfl", "00.lfl", ".la0"], "a SCUMM game, not an AGI game"),
        (
            &[".img", ".ima", ".st", ".msa", ".adf", ".dsk", ".do", ".po", ".2mg", ".woz", ".nib"],
            "named as a disk image is, but its bytes are those of no disk that can be read",
        ),
        (&[".iso"], "the image of a CD, which cannot be opened; copy the game's files out of it"),
        (
            &[".7z", ".rar", ".tar", ".gz", ".lzh", ".lha", ".arj", ".sit"],
            "an archive of a kind that cannot be opened; unpack it first",
        ),
        (&[".zip"], "packed in a further zip; unpack that first"),
    ];
    let names: Vec<_> =
        names.iter().filter(|name| !is_clutter(name)).map(|name| name.to_lowercase()).collect();
    if names.is_empty() {
        return Some("empty");
    }
    let present = |ending: &&str| names.iter().any(|name| name.ends_with(ending));
    KNOWN.iter().find(|(endings, _)| endings.iter().any(present)).map(|&(_, what)| what)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(names: &str) -> Result<String, LoadError> {
        let names: Vec<_> = names.split_whitespace().map(String::from).collect();
        only_game(&names).map(|(folder, layout)| {
            format!("{}:{}:{}", folder.path, layout.container.name(), layout.prefix)
        })
    }

    #[test]
    fn a_game_is_found_in_any_case_among_clutter() {
        assert_eq!(
            find("a/b/Logdir a/b/vol.0 __MACOSX/a/LOGDIR __MACOSX/a/VOL.0").unwrap(),
            "a/b:v2:"
        );
        assert_eq!(find("grdir GRVOL.0 logdir.old").unwrap(), ":v3:GR");
        assert_eq!(find("logdir vol.0 backup/logdir backup/vol.0").unwrap(), ":v2:");
    }

    #[test]
    fn a_game_that_lost_a_file_is_still_recognised() {
        assert_eq!(find("picdir vol.0").unwrap(), ":v2:");
        assert_eq!(find("dmdir words.tok").unwrap(), ":v3:DM");
        assert_eq!(find("dmvol.0 words.tok").unwrap(), ":v3:DM");
    }

    #[test]
    fn other_things_are_named() {
        let several = LoadError::SeveralGames(vec!["a".into(), "ab".into()]);
        assert_eq!(find("a/logdir a/vol.0 ab/logdir ab/vol.0"), Err(several));
        assert_eq!(find(""), Err(LoadError::Foreign("empty")));
        assert_eq!(find("notes.txt"), Err(LoadError::NoGame));
        assert!(find("KQ4/RESOURCE.MAP").unwrap_err().to_string().contains("SCI"));
        assert!(find("kq1.IMG").unwrap_err().to_string().contains("disk image"));
    }
}
