use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use include_dir::{Dir, include_dir};

const VARIABLE: &str = "DAVENTRY_WEB_PLAYER";
/// Empty unless `build.rs` was given a player.
static EMBEDDED: Dir<'_> = include_dir!("$EMBEDDED_PLAYER");

#[derive(Debug, thiserror::Error)]
pub enum WebPlayerError {
    #[error(
        "this Daventry was built without the browser player. For one that has it, run this in \
         Daventry's source folder:\n\n    cargo xtask install"
    )]
    NotBuilt,
    #[error("cannot read the browser player that {VARIABLE} names: {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
}

#[derive(Debug, Clone)]
pub struct WebPlayer {
    /// All that it takes to play.
    pub(crate) engine: Module,
    /// The solver, and the readers of zips and disk images.
    pub(crate) worker: Module,
}

/// Compressed WebAssembly, with the script that binds it to a page.
#[derive(Debug, Clone)]
pub(crate) struct Module {
    pub(crate) wasm: Cow<'static, [u8]>,
    pub(crate) bindings: Cow<'static, [u8]>,
}

impl WebPlayer {
    /// The one in the folder that `DAVENTRY_WEB_PLAYER` names, or else the one built in.
    pub fn find() -> Result<Self, WebPlayerError> {
        match env::var_os(VARIABLE).filter(|folder| !folder.is_empty()) {
            Some(folder) => Self::read(Path::new(&folder)),
            None => Self::from_files(|name| {
                Ok(EMBEDDED.get_file(name).ok_or(WebPlayerError::NotBuilt)?.contents().into())
            }),
        }
    }

    /// Takes a folder that `crates/web/builder` wrote.
    pub fn read(folder: &Path) -> Result<Self, WebPlayerError> {
        Self::from_files(|name| {
            let path = folder.join(name);
            fs::read(&path)
                .map(Cow::Owned)
                .map_err(|cause| WebPlayerError::Unreadable { path, cause })
        })
    }

    fn from_files(
        read: impl Fn(&str) -> Result<Cow<'static, [u8]>, WebPlayerError>,
    ) -> Result<Self, WebPlayerError> {
        let module = |name: &str| {
            let (wasm, bindings) = (format!("{name}.wasm.gz"), format!("{name}.js"));
            Ok(Module { wasm: read(&wasm)?, bindings: read(&bindings)? })
        };
        Ok(Self { engine: module("player")?, worker: module("worker")? })
    }
}
