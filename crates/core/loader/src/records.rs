//! A game's records, taken out of its volumes.

use std::collections::BTreeMap;

use daventry_formats::container::{self, Container, Entry, Record};
use daventry_formats::{Kind, ResourceId};

use crate::find::Layout;
use crate::load::GameFiles;
use crate::{LoadError, Platform, ResourceError};

pub(crate) struct Located {
    /// The volume's name, for errors.
    pub(crate) file: String,
    pub(crate) record: Record,
}

pub(crate) type Records = BTreeMap<ResourceId, Result<Located, ResourceError>>;

pub(crate) struct Volumes {
    pub(crate) records: Records,
    /// Which container's headers they have: the CoCo 3 mixes the two.
    pub(crate) headers: Container,
    /// For each volume, the entries that lead to no record at all.
    pub(crate) dangling: Vec<Vec<ResourceId>>,
}

/// One volume is in memory at a time. Damage is kept with the resource that it costs.
pub(crate) fn read(files: &mut GameFiles<'_>, layout: &Layout) -> Result<Volumes, LoadError> {
    let mut by_volume = BTreeMap::<u8, Vec<(ResourceId, usize)>>::new();
    for (id, entry) in entries(files, layout)? {
        by_volume.entry(entry.volume).or_default().push((id, entry.offset));
    }
    let (mut records, mut headers) = (Records::new(), layout.container);
    let mut dangling = Vec::new();
    for (number, entries) in by_volume {
        let name = layout.volume(number);
        let volume = files.read(&name)?;
        if let Some(volume) = volume.as_ref().filter(|_| headers == Container::V2) {
            let whole = |container| {
                let is_whole = |it: &&(_, _)| container::is_whole_record(volume, it.1, container);
                entries.iter().filter(is_whole).count()
            };
            if whole(Container::V3) > whole(Container::V2).max(entries.len() / 2) {
                headers = Container::V3;
            }
        }
        let leads_nowhere =
            |offset| !container::has_record(volume.as_deref().unwrap_or(&[]), offset);
        dangling
            .push(entries.iter().filter(|(_, at)| leads_nowhere(*at)).map(|&(id, _)| id).collect());
        for (id, offset) in entries {
            let file = name.clone();
            let read = volume.as_ref().map(|data| container::read_record(data, offset, headers));
            let located = match read {
                Some(Ok(record)) => Ok(Located { file, record }),
                Some(Err(error)) => Err(ResourceError::BadRecord { id, file, error }),
                None => Err(ResourceError::MissingVolume { id, file }),
            };
            let lost = files.disks.lost.get(&id).cloned();
            records.insert(id, lost.map_or(located, Err));
        }
    }
    Ok(Volumes { records, headers, dangling })
}

pub(crate) fn entries(
    files: &mut GameFiles<'_>,
    layout: &Layout,
) -> Result<Vec<(ResourceId, Entry)>, LoadError> {
    let mut entries = Vec::new();
    // The Amiga's `dirs` marks what is absent as version 2 does, with volume 15.
    let entries_as =
        if layout.naming == Platform::Amiga { Container::V2 } else { layout.container };
    let mut add = |kind: Kind, table: &[u8]| {
        let listed = container::read_directory(table, entries_as);
        entries.extend(listed.map(|(number, entry)| (kind.id(number), entry)));
    };
    match layout.container {
        Container::V2 => {
            for kind in Kind::ALL {
                add(kind, &directory(files, layout, kind)?);
            }
        }
        Container::V3 => {
            let (file, data) =
                (layout.directory(Kind::Logic), directory(files, layout, Kind::Logic)?);
            let tables = container::split_directory(&data)
                .map_err(|error| LoadError::BadDirectory { file, error })?;
            Kind::ALL.into_iter().zip(tables).for_each(|(kind, table)| add(kind, table));
        }
    }
    Ok(entries)
}

/// A game can do without any but that of its logics.
fn directory(files: &mut GameFiles<'_>, layout: &Layout, kind: Kind) -> Result<Vec<u8>, LoadError> {
    let name = layout.directory(kind);
    let data = files.read(&name)?;
    match &data {
        None => files.note(&name, "is missing"),
        Some(data) if container::is_cut_directory(data, layout.container) => {
            files.note(&name, "is cut short");
        }
        Some(_) => {}
    }
    match data {
        None if kind == Kind::Logic => Err(LoadError::NoDirectory(files.problems[&name].clone())),
        data => Ok(data.unwrap_or_default()),
    }
}

/// The records of one kind that could be read.
pub(crate) fn of_kind(records: &Records, kind: Kind) -> impl Iterator<Item = &Record> {
    records
        .range(kind.id(0)..=kind.id(u8::MAX))
        .filter_map(|(_, located)| Some(&located.as_ref().ok()?.record))
}
