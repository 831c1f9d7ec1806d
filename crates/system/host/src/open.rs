//! Opening a game from whatever path the user has for it.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use daventry_loader::{
    Archive, Files, Game, LoadError, Profile, Within, describe_foreign, game_folders, load,
};
use daventry_workspace::{
    Build, BuildError, Diagnostic, Linked, ProjectKind, Workspace, project_folders,
};

use crate::Project;
use crate::disks::{disk_games, is_disk_image};
use crate::output::last_whole_build;
use crate::walk::{Folder, has_extension, path_within};

/// How many folders below the given one a game is looked for.
pub(crate) const DEEPEST: usize = 4;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("cannot open {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("cannot open {}: {cause}", path.display())]
    Load { path: PathBuf, cause: LoadError },
    #[error("cannot build {}: {cause}", path.display())]
    Build { path: PathBuf, cause: BuildError },
    /// Another tool's project, which holds the game's own files too.
    #[error(
        "cannot build {}: {cause}\n\nto open the game as it was last built, name its VOL.0",
        path.display()
    )]
    Rebuild { path: PathBuf, cause: BuildError },
}

/// Opens a game's folder, a folder above it, any file inside it, a zip, or its disk images. A
/// project is taken in the same ways, and built in memory. Nothing is written.
///
/// A path may go on into a zip or an image, to name one of several games there.
///
/// A `profile` overrides the game's own.
pub fn open(path: &Path, profile: Option<Profile>) -> Result<Game, OpenError> {
    open_with(path, &|files, name| load(files, name, profile))
}

/// As [`open`], with the build that the game came from if it is a project.
pub fn open_with_sources(
    path: &Path,
    profile: Option<Profile>,
) -> Result<(Game, Option<Build>), OpenError> {
    find(path, &|files, name| load(files, name, profile))
}

/// As [`open_with_sources`], but if another tool's project does not build, the game is that in its
/// volumes. `warn` is then told so, and why.
pub fn open_to_play(
    path: &Path,
    profile: Option<Profile>,
    warn: impl FnOnce(String),
) -> Result<(Game, Option<Build>), OpenError> {
    let failure = match open_with_sources(path, profile) {
        Err(OpenError::Rebuild { cause, .. }) => cause,
        opened => return opened,
    };
    let game = open_game(path, &|files, name| load(files, name, profile))?;
    let game = game.map_err(|cause| OpenError::Load { path: path.into(), cause })?;
    let first = failure.errors().next().map(Diagnostic::summary).unwrap_or_default();
    warn(format!("the sources do not build, so this is the game in the volumes ({first})"));
    Ok((game, None))
}

/// Takes a game's files and what the user calls them, as [`load`] does.
type Loader<'a, T> = &'a dyn Fn(&mut dyn Files, &str) -> Result<T, LoadError>;

/// Finds or builds a game as [`open`] does, and hands its files to `loader`.
pub fn open_with<T>(path: &Path, loader: Loader<'_, T>) -> Result<T, OpenError> {
    Ok(find(path, loader)?.0)
}

fn find<T>(path: &Path, loader: Loader<'_, T>) -> Result<(T, Option<Build>), OpenError> {
    let failed = |cause| OpenError::Load { path: path.into(), cause };
    let built = match Project::named_by(path) {
        Some(project) => match link(project.build()) {
            Err(cause)
                if project.kind() == ProjectKind::Foreign
                    && matches!(open_game(path, loader), Ok(Ok(_))) =>
            {
                return Err(OpenError::Rebuild { path: path.into(), cause });
            }
            built => built,
        },
        None => match open_game(path, loader)? {
            Err(cause @ (LoadError::NoGame | LoadError::Foreign(_))) => {
                let Some(build) = build_nearby(path) else {
                    let on_disks = open_disks(path, "", loader).unwrap_or(Err(cause));
                    return Ok((on_disks.map_err(failed)?, None));
                };
                link(build)
            }
            loaded => return Ok((loaded.map_err(failed)?, None)),
        },
    };
    let (mut linked, build) =
        built.map_err(|cause| OpenError::Build { path: path.into(), cause })?;
    Ok((loader(&mut linked.files, "").map_err(failed)?, Some(build)))
}

fn link(build: Result<Build, BuildError>) -> Result<(Linked, Build), BuildError> {
    build.and_then(|build| Ok((build.link()?, build)))
}

/// The project in a zip, or else the one that a path lies in, or else the only one below it.
fn build_nearby(path: &Path) -> Option<Result<Build, BuildError>> {
    if is_zip(path) {
        let zip = archive(path).ok().filter(|zip| !project_folders(&zip.names()).is_empty())?;
        return Some(Workspace::new(zip, &path.file_stem()?.to_string_lossy()).build());
    }
    let below = || match project_folders(&search(path).ok()?.names())[..] {
        [only] => Project::at(&path.join(only)),
        _ => None,
    };
    Some(Project::around(path).or_else(below)?.build())
}

fn open_game<T>(path: &Path, loader: Loader<'_, T>) -> Result<Result<T, LoadError>, OpenError> {
    let failed = |cause| OpenError::Io { path: path.into(), cause };
    if let Some((file, place)) = file_above(path) {
        let absent = || failed(io::ErrorKind::NotFound.into());
        return open_inside(file, &place, loader).ok_or_else(absent);
    }
    if is_disk_image(path)
        && let Some(loaded) = open_disks(path, "", loader)
        && !matches!(loaded, Err(LoadError::NoGame))
    {
        return Ok(loaded);
    }
    Ok(if fs::metadata(path).map_err(failed)?.is_dir() {
        let path = &last_whole_build(path).unwrap_or(path.into());
        open_folder(path, search(path).map_err(failed)?, loader)
    } else {
        let zipped = is_zip(path).then(|| match open_zip(path, loader) {
            Err(LoadError::NoGame) => {
                open_disks(path, "", loader).unwrap_or(Err(LoadError::NoGame))
            }
            loaded => loaded,
        });
        match zipped {
            None | Some(Err(LoadError::NoGame)) => match game_around(path) {
                Some((root, folder)) => open_folder(&root, folder, loader),
                None => zipped.unwrap_or_else(|| Err(describe(path))),
            },
            Some(loaded) => loaded,
        }
    })
}

/// The zip or image that a path leads on into, and the place in it.
fn file_above(path: &Path) -> Option<(&Path, String)> {
    let file = path.ancestors().skip(1).find(|it| it.is_file())?;
    Some((file, path_within(file, path)?))
}

fn open_inside<T>(file: &Path, place: &str, loader: Loader<'_, T>) -> Option<Result<T, LoadError>> {
    match archive(file) {
        Ok(mut zip) if !game_folders(&zip.names()).is_empty() => {
            let files = &mut Within { files: &mut zip, folder: place };
            (!files.names().is_empty()).then(|| loader(files, ""))
        }
        _ => open_disks(file, place, loader),
    }
}

/// The game on the disk images at `path`, if there are any. A `place` chooses among several.
fn open_disks<T>(path: &Path, place: &str, loader: Loader<'_, T>) -> Option<Result<T, LoadError>> {
    let mut games = match disk_games(path) {
        Ok(games) => games,
        Err(error) => return Some(Err(error)),
    };
    games.retain(|(own, _)| Path::new(own).starts_with(place));
    if games.len() > 1 {
        let root = if path.is_dir() { path } else { Path::new("") };
        let places = games.iter().map(|(place, _)| root.join(place).display().to_string());
        return Some(Err(LoadError::SeveralGames(places.collect())));
    }
    let (_, mut game) = games.pop()?;
    // Disks named only by their numbers are called after what holds them.
    let whole = fs::canonicalize(path).unwrap_or_default();
    let holder = if is_disk_image(path) { whole.parent().unwrap_or(&whole) } else { &whole };
    let holder = if holder.is_dir() { holder.file_name() } else { holder.file_stem() };
    let name =
        game.name().map_or(holder.unwrap_or_default().to_string_lossy().into(), String::from);
    Some(loader(&mut game, &name))
}

/// The files under a folder, without those in the folders below a game, which may be its backups.
fn search(root: &Path) -> io::Result<Folder> {
    let own = Folder::walk(root, 0)?;
    if !game_folders(&own.names()).is_empty() {
        return Ok(own);
    }
    let mut all = Folder::walk(root, DEEPEST)?;
    let games: Vec<PathBuf> = game_folders(&all.names()).into_iter().map(PathBuf::from).collect();
    all.retain(|name| {
        !Path::new(name).ancestors().skip(2).any(|it| games.iter().any(|game| game == it))
    });
    Ok(all)
}

fn open_folder<T>(root: &Path, mut folder: Folder, loader: Loader<'_, T>) -> Result<T, LoadError> {
    let mut games = game_folders(&folder.names());
    if games.is_empty() {
        games =
            folder.names().into_iter().filter(|name| is_zipped_game(&root.join(name))).collect();
        if let [only] = games.as_slice() {
            return open_zip(&root.join(only), loader);
        }
    }
    if games.len() > 1 {
        let paths = games.iter().map(|game| root.join(game).display().to_string());
        return Err(LoadError::SeveralGames(paths.collect()));
    }
    let root = fs::canonicalize(root).unwrap_or_default();
    loader(&mut folder, &root.file_name().unwrap_or_default().to_string_lossy())
}

/// The folder of the game that a file lies in. A project further in is the file's first home.
fn game_around(file: &Path) -> Option<(PathBuf, Folder)> {
    let whole = std::path::absolute(file).ok()?;
    let reach = if Project::around(file).is_some() { 1 } else { DEEPEST };
    whole.ancestors().skip(1).take(reach).find_map(|root| {
        let folder = Folder::walk(root, 0).ok()?;
        (!game_folders(&folder.names()).is_empty()).then(|| (root.into(), folder))
    })
}

fn describe(file: &Path) -> LoadError {
    let what = describe_foreign(&[file.to_string_lossy().into_owned()]);
    LoadError::Foreign(
        what.unwrap_or("not a zip or a disk image, nor a file in the folder of an AGI game"),
    )
}

fn open_zip<T>(path: &Path, loader: Loader<'_, T>) -> Result<T, LoadError> {
    loader(&mut archive(path)?, &path.file_stem().unwrap_or_default().to_string_lossy())
}

pub(crate) fn archive(path: &Path) -> Result<Archive<BufReader<File>>, LoadError> {
    let file = File::open(path).map_err(|error| LoadError::BadArchive(error.to_string()))?;
    Archive::new(BufReader::new(file))
}

pub(crate) fn is_zip(path: &Path) -> bool {
    let mut start = [0; 4];
    let signed =
        path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    has_extension(path, "zip") || (signed && start == *b"PK\x03\x04")
}

fn is_zipped_game(path: &Path) -> bool {
    has_extension(path, "zip")
        && archive(path).is_ok_and(|zip| !game_folders(&zip.names()).is_empty())
}
