//! Resources in files of their own: Sierra's `PIC/PIC.1`, and what WinAGI and AGI Studio export.

use std::collections::BTreeMap;

use daventry_formats::{Kind, ResourceId, encode};
use daventry_logic::Diagnostic;

use super::Tool;
use super::assets::Assets;
use super::sources::{is_compiled, number_between};
use super::wag::default_id;
use crate::files::ProjectFiles;

/// How Sierra's paths begin, and WinAGI's extension.
const fn spellings(kind: Kind) -> (&'static str, &'static str) {
    match kind {
        Kind::Logic => ("lgc/rm.", "agl"),
        Kind::Picture => ("pic/pic.", "agp"),
        Kind::View => ("view/view.", "agv"),
        Kind::Sound => ("snd/snd.", "ags"),
    }
}

/// Sierra made volumes from such files, so there a file counts. The other tools edit the volumes and
/// export copies, so there a file only stands in for what the volumes lack.
pub(super) fn add(
    files: &ProjectFiles,
    folder: &str,
    tool: &Tool,
    sources: &BTreeMap<u8, String>,
    has_volumes: bool,
    assets: &mut Assets,
) {
    let (mut outdated, mut compiled) = (Vec::new(), Vec::new());
    for (id, path) in find(files, folder, tool, has_volumes) {
        // A compilation that failed leaves an empty file.
        let is_empty = || files.bytes(path).is_ok_and(<[u8]>::is_empty);
        if id.kind == Kind::Logic && (sources.contains_key(&id.number) || is_empty()) {
            continue;
        }
        let mut data = files.bytes(path).map(Vec::from);
        if let (Kind::Logic, Ok(data)) = (id.kind, &mut data) {
            encode::crypt_messages(data, assets.game.settings.key);
        }
        match assets.game.resources.get(&id).filter(|_| !matches!(tool, Tool::Sierra)) {
            Some(stored) if data.as_ref() == Ok(stored) => {}
            Some(_) => outdated.push(path),
            None => {
                compiled.extend((id.kind == Kind::Logic).then_some(path));
                assets.add(id, path, data);
            }
        }
    }
    for (paths, what) in [
        (outdated, "files that differ from the volumes are not used"),
        (compiled, "logics with no source are taken as they were compiled"),
    ] {
        if !paths.is_empty() {
            assets.game.warnings.push(Diagnostic::warning(format!("{what}: {}", paths.join(", "))));
        }
    }
}

fn find<'f>(
    files: &'f ProjectFiles,
    folder: &str,
    tool: &Tool,
    has_volumes: bool,
) -> BTreeMap<ResourceId, &'f str> {
    let mut found = BTreeMap::new();
    for kind in Kind::ALL {
        let (sierras, extension) = spellings(kind);
        let studios = format!("{folder}{}.", kind.name());
        for path in files.paths() {
            // AGI Studio for Linux has a logic's source under the same name.
            let is_resource = || kind != Kind::Logic || files.bytes(path).is_ok_and(is_compiled);
            let exported = || number_between(&studios, path, "").filter(|_| is_resource());
            found.extend(
                number_between(sierras, path, "").or_else(exported).map(|it| (kind.id(it), path)),
            );
        }
        let Some(wag) = tool.wag() else { continue };
        for id in (0..=u8::MAX).map(|number| kind.id(number)) {
            // WinAGI leaves the file behind when a resource is removed from the game.
            let name = wag.ids.get(&id).cloned().or_else(|| (!has_volumes).then(|| default_id(id)));
            let path = name.and_then(|name| files.find(&format!("{folder}{name}.{extension}")));
            found.extend(path.map(|path| (id, path)));
        }
    }
    found
}
