//! What a command may write over. `docs/files.md` states the rule.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use file_id::get_file_id;
use soft_canonicalize::soft_canonicalize;

use super::file::{WriteError, at, is_stream, replace};
use super::protected::{Protected, Protection};
use super::seal;

/// No output is larger, so no more of a file is needed to know that it is none.
const LARGEST_OUTPUT: u64 = 256 << 20;

#[derive(Debug, thiserror::Error)]
pub enum OutputError {
    #[error("{} {why}; choose another name", path.display())]
    Protected { path: PathBuf, why: &'static str },
    #[error("{} {why}; choose another name, or add --force to write over it", path.display())]
    InTheWay { path: PathBuf, why: &'static str },
    #[error(transparent)]
    Write(#[from] WriteError),
}

/// The format of an output, which decides how an earlier one is known.
#[derive(Clone, Copy)]
pub enum Format<'a> {
    Png,
    Html,
    Zip,
    /// Text in which `#` begins a comment.
    Commented,
    /// A log or a transcript, which takes the place of any plain text.
    Log,
    /// With what compares a file to the new save.
    Save(&'a dyn Fn(&[u8]) -> EarlierSave),
    /// Known only where it comes out the same.
    Other,
}

/// How a file compares with the save that is to replace it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EarlierSave {
    /// A command made it, of this game, with no more play than the new one.
    Behind,
    Ahead,
    /// A player's own save, another game's, or no save at all.
    Unrelated,
}

/// One run of a command: what it reads, and so what it may write.
#[derive(Debug, Default)]
pub struct Outputs {
    pub(super) command: &'static str,
    pub(super) force: bool,
    pub(super) protected: Protected,
    makes_sources: bool,
    restored: Option<PathBuf>,
}

/// What is to be done for an output that the rule allows.
pub(super) enum Action {
    Nothing,
    Create(PathBuf),
    Replace(PathBuf),
}

impl Action {
    pub(super) fn carry_out(&self, data: &[u8]) -> io::Result<()> {
        match self {
            Self::Nothing => Ok(()),
            Self::Create(real) => replace(real, data, false),
            Self::Replace(real) => replace(real, data, true),
        }
    }
}

impl Protection {
    pub(super) fn refuse(self, path: &Path) -> OutputError {
        let why = match self {
            Self::Input => "is being read",
            Self::Source | Self::Test => "is among a project's sources",
            Self::GameFile => "is part of a game",
        };
        OutputError::Protected { path: path.into(), why }
    }
}

impl Outputs {
    pub fn new(command: &'static str, force: bool) -> Self {
        Self { command, force, ..Self::default() }
    }

    pub fn reading_files<P: AsRef<Path>>(mut self, files: impl IntoIterator<Item = P>) -> Self {
        self.protected.files.extend(files.into_iter().map(|file| file.as_ref().into()));
        self
    }

    /// A game or a project, by any path that opens it.
    pub fn reading_game(mut self, path: &Path) -> Self {
        self.protected.games.push(path.into());
        self
    }

    /// A save that is read, and that only the save of the same play may replace.
    pub fn restoring(self, save: Option<&Path>) -> Self {
        Self { restored: save.map(Into::into), ..self.reading_files(save) }
    }

    /// Lets the command add sources to a project, and replace those that it added.
    pub fn making_sources(self) -> Self {
        Self { makes_sources: true, ..self }
    }

    /// Refuses before the work what [`Self::write`] would refuse after it.
    pub fn check(&self, outputs: &[(&Path, Format<'_>)]) -> Result<(), OutputError> {
        let mut taken = Vec::new();
        for &(path, format) in outputs.iter().filter(|(path, _)| !is_stream(path)) {
            self.judge(path, format, None, None)?;
            let real = real_path(path)?;
            if taken.contains(&real) {
                let why = "is named for two outputs";
                return Err(OutputError::Protected { path: path.into(), why });
            }
            taken.push(real);
        }
        Ok(())
    }

    /// Writes none of the files if one is refused, and otherwise all that it can.
    pub fn write(&self, outputs: &[(&Path, Format<'_>, &[u8])]) -> Result<(), OutputError> {
        let judge = |&(path, format, data)| self.judge(path, format, Some(data), None);
        let actions: Vec<_> = outputs.iter().map(judge).collect::<Result<_, _>>()?;
        let mut result = Ok(());
        for (&(path, format, data), action) in outputs.iter().zip(actions) {
            let sealed = seal::with_seal(format, self.command, data);
            result =
                result.and(action.carry_out(sealed.as_deref().unwrap_or(data)).map_err(at(path)));
        }
        Ok(result?)
    }

    /// The rule. `listed` is the hash that the folder's index has for the file.
    pub(super) fn judge(
        &self,
        path: &Path,
        format: Format<'_>,
        new: Option<&[u8]>,
        listed: Option<u64>,
    ) -> Result<Action, OutputError> {
        if is_stream(path) {
            return Ok(Action::Replace(path.into()));
        }
        let real = real_path(path)?;
        let protection = self.protected.by_name(path, &real);
        let may_add = protection == Some(Protection::Test)
            || (self.makes_sources && protection == Some(Protection::Source));
        if matches!(format, Format::Save(_)) && self.was_restored(&real) {
            return Ok(Action::Replace(real));
        } else if let Some(protection) = protection.filter(|_| !may_add) {
            return Err(protection.refuse(path));
        }
        let Some(old) = read_earlier(&real).map_err(at(path))? else {
            return Ok(Action::Create(real));
        };
        let is_sealed = || seal::is_intact(format, self.command, &old);
        let is_listed = || listed.is_some_and(|hash| hash == seal::hash(self.command, &old));
        if new == Some(&old) && seal::with_seal(format, self.command, &old).is_none() {
            return Ok(Action::Nothing);
        } else if new == Some(&old) || is_sealed() || is_listed() {
            return Ok(Action::Replace(real));
        } else if let Some(protection) =
            protection.or_else(|| self.protected.by_search(&real, &old))
        {
            return Err(protection.refuse(path));
        }
        let why = match format {
            _ if self.force => None,
            // One of the others may be a source.
            _ if has_hard_links(&real) => Some("has other names, as hard links"),
            _ if old.is_empty() => None,
            // Every other format that is at all common has one of these early on.
            Format::Log if !old.contains(&0) && !old.contains(&0x1A) => None,
            Format::Log => Some("exists, and is not plain text"),
            Format::Save(compare) => match compare(&old) {
                EarlierSave::Behind => None,
                EarlierSave::Ahead => Some("has more play in it than the new save"),
                EarlierSave::Unrelated => {
                    Some("exists, and is no save that this command made of this game")
                }
            },
            Format::Png | Format::Html | Format::Zip | Format::Commented | Format::Other => {
                Some("exists, and is not as this command left it")
            }
        };
        match why {
            Some(why) => Err(OutputError::InTheWay { path: path.into(), why }),
            None => Ok(Action::Replace(real)),
        }
    }

    fn was_restored(&self, real: &Path) -> bool {
        let id = get_file_id(real).ok();
        id.is_some() && self.restored.as_ref().and_then(|save| get_file_id(save).ok()) == id
    }

    /// Removes an output that would now mislead, if it is as the command left it.
    pub fn remove(&self, path: &Path, format: Format<'_>) {
        if fs::read(path).is_ok_and(|file| seal::is_intact(format, self.command, &file)) {
            _ = fs::remove_file(path);
        }
    }
}

/// Where a path leads through links and `..`, whether or not anything is there.
pub(super) fn real_path(path: &Path) -> Result<PathBuf, WriteError> {
    soft_canonicalize(path).map_err(at(path))
}

/// Fails where a new file could not take its place.
fn read_earlier(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        file => file?,
    };
    if file.metadata()?.permissions().readonly() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let mut data = Vec::new();
    file.take(LARGEST_OUTPUT).read_to_end(&mut data)?;
    Ok(Some(data))
}

#[cfg(unix)]
fn has_hard_links(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| std::os::unix::fs::MetadataExt::nlink(&file) > 1)
}

/// They cannot be counted here. Replacing a file leaves its other names as they were.
#[cfg(not(unix))]
fn has_hard_links(_: &Path) -> bool {
    false
}
