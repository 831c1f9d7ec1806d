//! What the archive holds on each system.

use std::env::consts::{EXE_SUFFIX, OS};
use std::path::Path;

use daventry_host::path_within;

use super::files::Files;
use super::{VERSION, notices, read};
use crate::command;
use crate::player::Player;

/// Each program, with the name that a desktop shows for it.
const PROGRAMS: [(&str, &str); 2] =
    [("daventry", "Daventry"), ("daventry-studio", "Daventry Studio")];
const LAUNCHER: &str = "daventry-launcher";

/// Builds them, and lays them out as `bin/` and `share/`, with what a double-click starts.
pub fn programs(player: &Player) -> anyhow::Result<Files> {
    let mut cargo = player.embedding_cargo();
    cargo.args(["build", "--release", "--locked", "--package", LAUNCHER]);
    command::run(cargo.args(PROGRAMS.map(|(name, _)| format!("--package={name}"))))?;
    let built = |name: &str| command::target_dir().join(format!("release/{name}{EXE_SUFFIX}"));

    let (mut files, launcher) = (Files::default(), read(&built(LAUNCHER))?);
    for (name, title) in PROGRAMS {
        let (path, program) = (format!("bin/{name}{EXE_SUFFIX}"), read(&built(name))?);
        match OS {
            "windows" => files.add_program(format!("{title}.exe"), &*launcher),
            "macos" => {
                // A downloaded bundle is run from a copy, where it finds nothing that lay beside it.
                files.add_program(format!("{title}.app/Contents/MacOS/{path}"), &*program);
                files.add_program(format!("{title}.app/Contents/MacOS/{title}"), &*launcher);
                files.add(format!("{title}.app/Contents/Info.plist"), info_plist(name, title));
            }
            _ => {
                let entry = read(&command::root().join(format!("xtask/assets/{name}.desktop")))?;
                files.add(format!("share/applications/{name}.desktop"), entry);
                let icon = read(&command::root().join("crates/system/publish/assets/icon.svg"))?;
                files.add(format!("share/icons/hicolor/scalable/apps/{name}.svg"), icon);
            }
        }
        files.add_program(path, program);
        files.add_below("share", &manuals(&built(name))?);
    }
    Ok(files)
}

pub fn documents() -> anyhow::Result<Files> {
    let mut files = notices::files()?;
    for path in command::tracked_files(&["README.md", "CHANGELOG.md", "docs"])? {
        files.add(&path, read(&command::root().join(&path))?);
    }
    Ok(files)
}

fn info_plist(name: &str, title: &str) -> String {
    let template = include_str!("../../assets/Info.plist");
    template.replace("%name%", name).replace("%title%", title).replace("%version%", VERSION)
}

fn manuals(program: &Path) -> anyhow::Result<Files> {
    let (share, mut files) = (tempfile::tempdir()?, Files::default());
    command::run(command::new(program).arg("--write-manuals").arg(share.path()))?;
    // The top holds only the record of what was written.
    for entry in walkdir::WalkDir::new(share.path()).min_depth(2) {
        let path = entry?.into_path();
        if let Some(name) = path_within(share.path(), &path).filter(|_| path.is_file()) {
            files.add(name, read(&path)?);
        }
    }
    Ok(files)
}
