use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const VARIABLE: &str = "DAVENTRY_WEB_PLAYER";
/// Both are empty unless `build.rs` could compile them.
const WASM: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/player.wasm.gz"));
const BINDINGS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/player.js"));

#[derive(Debug, thiserror::Error)]
pub enum WebPlayerError {
    #[error(
        "this Daventry has no browser player, which only a release build with Rust's WebAssembly \
         target has. In Daventry's source folder, run:\n\n    \
         rustup target add wasm32-unknown-unknown\n    \
         cargo install --force --path crates/cli"
    )]
    NotBuilt,
    #[error("cannot read the browser player that {VARIABLE} names: {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
}

/// The engine as compressed WebAssembly, with the script that binds it to a page.
#[derive(Debug, Clone)]
pub struct WebPlayer {
    pub(crate) wasm: Cow<'static, [u8]>,
    pub(crate) bindings: Cow<'static, [u8]>,
}

impl WebPlayer {
    /// The one in the folder that `DAVENTRY_WEB_PLAYER` names, or else the one built in.
    pub fn find() -> Result<Self, WebPlayerError> {
        match env::var_os(VARIABLE).filter(|folder| !folder.is_empty()) {
            Some(folder) => Self::read(Path::new(&folder)),
            None if WASM.is_empty() => Err(WebPlayerError::NotBuilt),
            None => Ok(Self { wasm: WASM.into(), bindings: BINDINGS.into() }),
        }
    }

    /// Takes a folder that `crates/web/builder` wrote.
    pub fn read(folder: &Path) -> Result<Self, WebPlayerError> {
        let read = |name: &str| {
            let path = folder.join(name);
            fs::read(&path)
                .map(Cow::Owned)
                .map_err(|cause| WebPlayerError::Unreadable { path, cause })
        };
        Ok(Self { wasm: read("player.wasm.gz")?, bindings: read("player.js")? })
    }
}
