//! Which folder is a project, and which file of it is what. Only names are looked at.

use std::collections::{BTreeMap, BTreeSet};

use daventry_formats::{Kind, ResourceId};
use daventry_loader::Manifest;
use daventry_logic::Diagnostic;

use crate::{foreign, settings};

pub(crate) const WORDS: &str = "WORDS.TOK";
pub(crate) const OBJECT: &str = "OBJECT";
/// Where the files are that go into the built game as they are.
pub(crate) const COPIED: &str = "files/";
/// The extension of a resource that is kept as bytes.
pub(crate) const RAW: &str = "bin";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ProjectKind {
    Native,
    /// Another tool's, which a build only reads.
    Foreign,
}

impl ProjectKind {
    /// Of a folder. `list` gives the names in it for `""`, and those in a folder within it.
    pub fn of(list: impl Fn(&str) -> Vec<String>) -> Option<Self> {
        let names = list("");
        if names.iter().any(|name| name.eq_ignore_ascii_case(settings::FILE)) {
            return Some(Self::Native);
        }
        foreign::is_project(&names, list).then_some(Self::Foreign)
    }
}

/// The folder of the one project among these paths, and its kind.
pub(crate) fn locate(paths: &[String], shown: &str) -> (String, Result<ProjectKind, Diagnostic>) {
    let list = |root: &str, folder: &str| {
        let start = if folder.is_empty() { root.into() } else { format!("{root}{folder}/") };
        let inside = paths.iter().filter_map(|path| path.strip_prefix(&start)?.split('/').next());
        let mut names: Vec<&str> = inside.collect();
        names.dedup();
        names.into_iter().map(String::from).collect()
    };
    let kind_at = |root: &str| ProjectKind::of(|folder| list(root, folder));
    if let Some(kind) = kind_at("") {
        return (String::new(), Ok(kind));
    }
    let why = match project_folders(paths)[..] {
        [only] => return (only.into(), Ok(kind_at(only).unwrap_or(ProjectKind::Native))),
        [] => format!("there is no {shown}{}", settings::FILE),
        _ => "there are several projects here; name one of them".into(),
    };
    (String::new(), Err(Diagnostic::error(why)))
}

/// The outermost folders that hold a project with no volumes of its own, each as the start of a path.
pub fn project_folders(names: &[String]) -> Vec<&str> {
    let folders = names.iter().filter(|name| !is_hidden(name)).filter_map(|name| {
        let (folder, file) = name.split_at(name.rfind('/').map_or(0, |at| at + 1));
        file.eq_ignore_ascii_case(settings::FILE)
            .then_some(folder)
            .or_else(|| foreign::folder_marked_by(name))
    });
    let all: BTreeSet<&str> = folders.collect();
    let is_inner = |folder: &str| all.iter().any(|&it| it != folder && folder.starts_with(it));
    all.iter().copied().filter(|folder| !is_inner(folder)).collect()
}

/// Whether a build reads the folder of this name in a project.
pub fn is_source_folder(name: &str) -> bool {
    let name = format!("{}/", name.to_lowercase());
    name == COPIED || Kind::ALL.into_iter().any(|kind| name == folder_of(kind))
}

/// Whether an upper-case name is that of a directory, a volume or the manifest.
pub fn is_container_file(name: &str, prefix: &str) -> bool {
    let bare = name.strip_prefix(prefix).unwrap_or(name);
    let is_volume =
        |name: &str| name.strip_prefix("VOL.").is_some_and(|it| it.parse::<u8>().is_ok());
    Kind::ALL.iter().any(|kind| kind.directory_file() == name)
        || name == Manifest::FILE
        || bare == "DIR"
        || is_volume(name)
        || is_volume(bare)
}

pub(crate) fn is_hidden(path: &str) -> bool {
    path.split('/').any(|part| part.starts_with('.') || part == "__MACOSX")
}

/// A logic, or a file for logics to include.
pub(crate) fn is_logic_text(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    !path.starts_with(COPIED) && (path.ends_with(".lgc") || path.ends_with(".lgh"))
}

/// What follows a folder's name in a path below it.
pub(crate) fn under<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    let (start, rest) = path.split_at_checked(folder.len())?;
    start.eq_ignore_ascii_case(folder).then_some(rest)
}

pub(crate) const fn text_extension(kind: Kind) -> &'static str {
    match kind {
        Kind::Logic => "lgc",
        Kind::Picture => "pic",
        Kind::View => "view",
        Kind::Sound => "snd",
    }
}

pub(crate) fn folder_of(kind: Kind) -> String {
    format!("{}s/", kind.name())
}

/// Where a resource goes that has no name.
pub(crate) fn path_of(id: ResourceId, extension: &str) -> String {
    format!("{}{:03}.{extension}", folder_of(id.kind), id.number)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Text,
    Raw,
    Bitmap,
}

impl Form {
    pub fn of(kind: Kind, path: &str) -> Option<Self> {
        match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            text if text == text_extension(kind) => Some(Self::Text),
            RAW => Some(Self::Raw),
            "png" if kind == Kind::Picture => Some(Self::Bitmap),
            _ => None,
        }
    }
}

/// A file's name without its extension, as its number and what follows that.
fn number_and_name(path: &str) -> (&str, &str) {
    let file = path.rsplit('/').next().unwrap_or_default();
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    stem.split_at(stem.find(|it: char| !it.is_ascii_digit()).unwrap_or(stem.len()))
}

/// What logics call the resource of a file, after `view.` or the like. Empty if it has no name.
pub fn resource_name(path: &str) -> String {
    let words = number_and_name(path).1.split(|it: char| !it.is_alphanumeric() && it != '_');
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(".");
    name.trim_start_matches('_').into()
}

/// The file of each resource, among the paths of a project.
pub fn resource_files<'a>(
    paths: impl Iterator<Item = &'a str> + Clone,
) -> BTreeMap<ResourceId, String> {
    find_resources(paths, "", &mut Vec::new())
}

/// The files of each kind's own folder whose names begin with a number.
pub(crate) fn find_resources<'a>(
    paths: impl Iterator<Item = &'a str> + Clone,
    shown: &str,
    problems: &mut Vec<Diagnostic>,
) -> BTreeMap<ResourceId, String> {
    let mut candidates = BTreeMap::<ResourceId, Vec<&str>>::new();
    for kind in Kind::ALL {
        let folder = folder_of(kind);
        let is_own = |path: &&str| under(&folder, path).is_some_and(|file| !file.contains('/'));
        for path in paths.clone().filter(is_own) {
            let (digits, _) = number_and_name(path);
            // A logic with no number is there to be included.
            let is_included = kind == Kind::Logic && digits.is_empty();
            match digits.parse() {
                Ok(number) => candidates.entry(kind.id(number)).or_default().push(path),
                Err(_) if is_included || Form::of(kind, path) != Some(Form::Text) => {}
                Err(_) => problems.push(Diagnostic::error(format!(
                    "{shown}{path}: a {}'s name must begin with its number, from 0 to 255",
                    kind.name()
                ))),
            }
        }
    }
    let chosen = candidates.into_iter().filter_map(|(id, files)| {
        Some((id, choose(id, &files, shown).map_err(|problem| problems.push(problem)).ok()?))
    });
    chosen.collect()
}

/// Other files of a resource's number may be its sheet, a backup or the art it was made from.
fn choose(id: ResourceId, files: &[&str], shown: &str) -> Result<String, Diagnostic> {
    let known = files.iter().filter(|path| Form::of(id.kind, path).is_some());
    let (bitmaps, others): (Vec<&str>, Vec<&str>) =
        known.partition(|path| Form::of(id.kind, path) == Some(Form::Bitmap));
    match if others.is_empty() { &bitmaps[..] } else { &others[..] } {
        [only] => Ok((*only).into()),
        [one, other, ..] => {
            Err(Diagnostic::error(format!("{shown}{one} and {shown}{other} are both {id}")))
        }
        [] => {
            let (path, wanted) = (files[0], text_extension(id.kind));
            Err(Diagnostic::warning(format!(
                "{shown}{path} is not used: {id} needs a .{wanted} file"
            )))
        }
    }
}
