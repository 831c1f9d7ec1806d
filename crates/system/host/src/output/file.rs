use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    pub path: PathBuf,
    pub cause: io::Error,
}

pub(super) fn at(path: &Path) -> impl FnOnce(io::Error) -> WriteError {
    move |cause| WriteError { path: path.into(), cause }
}

/// Writes a file whole or not at all, making its folder if need be. If this fails or the process
/// dies, what was there before is still there.
pub fn write_file(path: &Path, data: &[u8]) -> Result<(), WriteError> {
    replace(path, data, true).map_err(at(path))
}

/// These may stand for a file that the shell has opened, and is still writing.
const STANDARD_OUTPUT: [&str; 2] = ["/dev/stdout", "/dev/fd/1"];
const STANDARD_ERROR: [&str; 2] = ["/dev/stderr", "/dev/fd/2"];

/// A pipe or a device is written to, not replaced.
pub(super) fn is_stream(path: &Path) -> bool {
    STANDARD_OUTPUT.iter().chain(&STANDARD_ERROR).any(|name| path == *name)
        || fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir())
}

/// `sync` waits for the disk, which a file that takes no other's place can do without.
pub(super) fn replace(path: &Path, data: &[u8], sync: bool) -> io::Result<()> {
    if STANDARD_OUTPUT.iter().any(|name| path == *name) {
        return io::stdout().write_all(data).and_then(|()| io::stdout().flush());
    } else if STANDARD_ERROR.iter().any(|name| path == *name) {
        return io::stderr().write_all(data);
    } else if is_stream(path) {
        return fs::write(path, data);
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let folder =
        path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Opened here so that it gets the usual permissions, not a temporary file's private ones.
    let create = |name: &Path| fs::File::create_new(name);
    let mut file = tempfile::Builder::new().prefix(".daventry-").make_in(folder, create)?;
    if let Ok(old) = fs::metadata(&path) {
        if old.permissions().readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        // Some file systems have none to keep.
        _ = file.as_file().set_permissions(old.permissions());
    }
    file.write_all(data)?;
    if sync {
        file.as_file().sync_all()?;
    }
    file.persist(&path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_read_only_file_stays() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut permissions = file.path().metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(file.path(), permissions).unwrap();
        let refusal = write_file(file.path(), b"new").unwrap_err();
        assert_eq!(refusal.cause.kind(), io::ErrorKind::PermissionDenied);
    }

    #[test]
    fn a_file_is_replaced_and_nothing_else_is_left() {
        let scratch = tempfile::tempdir().unwrap();
        let path = scratch.path().join("new/file");
        write_file(&path, b"one").unwrap();
        write_file(&path, b"two").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"two");
        assert_eq!(fs::read_dir(scratch.path().join("new")).unwrap().count(), 1);
    }
}
