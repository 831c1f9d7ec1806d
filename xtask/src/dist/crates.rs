//! The crates as a registry takes them. They are packaged from a copy of the source, to which the
//! browser player and the licences are added.

use std::fs;
use std::path::Path;

use daventry_host::{has_extension, write_file};

use super::{LICENCES, Package, empty_folder, read};
use crate::command::{self, root};
use crate::player::Player;

pub fn package(player: &Player, output: &Path) -> anyhow::Result<()> {
    let source = command::target_dir().join("dist-source");
    empty_folder(&source)?;
    for path in command::tracked_files(&["Cargo.toml", "Cargo.lock", "crates", "xtask"])? {
        write_file(&source.join(&path), &read(&root().join(&path))?)?;
    }
    for (name, data) in player.files()? {
        write_file(&source.join("crates/system/publish/player").join(name), &data)?;
    }
    let (mut cargo, scratch) = (command::cargo(), tempfile::tempdir()?);
    cargo.current_dir(&source).args(["package", "--quiet", "--locked", "--no-verify"]);
    cargo.args(["--registry=crates-io", "--target-dir"]).arg(scratch.path());
    for package in Package::list("--no-deps")? {
        let folder = source.join(package.folder().strip_prefix(root())?);
        for name in LICENCES {
            write_file(&folder.join(name), &read(&root().join(name))?)?;
        }
        if package.publish.is_none() {
            cargo.arg(format!("--package={}", package.name));
        }
    }
    command::run(&mut cargo)?;
    empty_folder(output)?;
    for entry in fs::read_dir(scratch.path().join("package"))? {
        let entry = entry?;
        if has_extension(entry.path(), "crate") {
            write_file(&output.join(entry.file_name()), &read(&entry.path())?)?;
        }
    }
    Ok(())
}
