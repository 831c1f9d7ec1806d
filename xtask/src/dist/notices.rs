//! Our licences, and those of the crates that are compiled in.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use anyhow::Context;
use daventry_host::has_extension;

use super::files::Files;
use super::{LICENCES, Package, read};
use crate::command;

const HEADING: &str = "\
Daventry holds code and fonts from the crates below, and Rust's standard library (MIT OR Apache-2.0).
Their notices follow the list. For a crate that comes with none, the usual text of its licence applies.
";

pub fn files() -> anyhow::Result<Files> {
    let mut files = Files::default();
    for name in LICENCES {
        files.add(name, read(&command::root().join(name))?);
    }
    files.add("THIRD-PARTY-NOTICES.txt", third_party()?);
    Ok(files)
}

fn third_party() -> anyhow::Result<String> {
    let mut tree = command::cargo();
    tree.args(["tree", "--locked", "--workspace", "--exclude=xtask", "--prefix=none"]);
    let tree = command::read(tree.arg("--edges=normal,no-proc-macro"))?;
    let used = BTreeSet::from_iter(tree.lines().map(|line| line.trim_end_matches(" (*)")));

    let mut list = format!("{HEADING}\n");
    let mut users_of_text = BTreeMap::<String, BTreeSet<String>>::new();
    for package in Package::list("--filter-platform=host-tuple")? {
        let name = format!("{} v{}", package.name, package.version);
        if package.source.is_none() || !used.contains(&name[..]) {
            continue;
        }
        let licence = package.license.as_ref().with_context(|| format!("{name} has no licence"))?;
        writeln!(list, "{name}: {licence}")?;
        for credit in package.authors.iter().chain(&package.repository) {
            writeln!(list, "    {credit}")?;
        }
        for text in notices(&package)? {
            users_of_text.entry(text).or_default().insert(name.clone());
        }
    }
    for (text, users) in users_of_text {
        write!(list, "\n{:=<80}\n{}\n\n{text}\n", "", Vec::from_iter(users).join(", "))?;
    }
    Ok(list)
}

/// A crate's C code and fonts have their own, further down. A font's is named after the font.
fn notices(package: &Package) -> anyhow::Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in walkdir::WalkDir::new(package.folder()) {
        let path = entry?.into_path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_named =
            ["licen", "copying", "copyright", "notice"].iter().any(|it| name.contains(it));
        let is_with_fonts = path.parent().is_some_and(|folder| folder.ends_with("fonts"));
        let is_notice = is_named || is_with_fonts && has_extension(&path, "txt");
        if is_notice && path.is_file() && !has_extension(&path, "rs") {
            texts.push(String::from_utf8_lossy(&read(&path)?).trim().replace("\r\n", "\n"));
        }
    }
    Ok(texts)
}
