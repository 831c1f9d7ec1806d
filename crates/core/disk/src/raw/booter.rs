//! The PC booter of Donald Duck's Playground, whose interpreter is 2.001.
//!
//! The second sector is a master directory. Its entries lead to one volume, and to records that hold
//! OBJECT, WORDS.TOK and the four directories. Which entry is which is told from what it leads to.

use std::collections::BTreeSet;

use daventry_formats::container::{self, Container};
use daventry_formats::{Kind, words};

use crate::FileTree;
use crate::medium::le;

pub(crate) const LENGTH: usize = 360 << 10;
const MASTER_DIRECTORY: std::ops::Range<usize> = 512..512 + 3 * 16;
/// The edition's OBJECT does not say. Its first logic asks for 25 objects.
const LAST_OBJECT: u8 = 25;

/// The files that the game would have under DOS.
pub(crate) fn files(sectors: &[u8]) -> Option<FileTree> {
    let master = container::read_directory(sectors.get(MASTER_DIRECTORY)?, Container::V2);
    let read =
        |offset| Some((offset, container::read_record(sectors, offset, Container::V2).ok()?));
    let records = Vec::from_iter(master.filter_map(|(_, entry)| read(entry.offset)));
    let contents = || records.iter().map(|(_, record)| record.data.as_slice());

    let (volume, directories) = records.iter().find_map(|&(offset, _)| {
        let volume = &sectors[offset..];
        let directories = Vec::from_iter(contents().filter(|it| is_directory(it, volume)));
        Some((volume, <[&[u8]; 4]>::try_from(directories).ok()?))
    })?;
    let mut files = FileTree::new();
    files.insert("VOL.0".into(), Ok(volume.into()));
    for (kind, directory) in Kind::ALL.into_iter().zip(directories) {
        files.insert(kind.directory_file().into(), Ok(directory.into()));
    }
    let others = || contents().filter(|it| !directories.contains(it));
    if let Some(words) = others().find(|it| !words::is_cut(it)) {
        files.insert("WORDS.TOK".into(), Ok(words.into()));
    }
    if let Some(items) = others().find(|it| is_inventory(it)) {
        // Later versions put a header before the same bytes: the table's length and the last object.
        files.insert("OBJECT".into(), Ok([&items[..2], &[LAST_OBJECT], items].concat()));
    }
    Some(files)
}

fn is_directory(table: &[u8], volume: &[u8]) -> bool {
    let entries = Vec::from_iter(container::read_directory(table, Container::V2));
    // Any run of zeros is a list of entries for the first record.
    let offsets = entries.iter().filter(|(_, it)| it.volume == 0).map(|(_, it)| it.offset);
    let mut found = BTreeSet::new();
    found.extend(offsets.filter(|&at| container::has_record(volume, at)));
    2 * found.len() > entries.len()
}

/// The table has no header, and ends where the first item's name begins.
fn is_inventory(file: &[u8]) -> bool {
    let table_length = le(file, 0, 2);
    let has_name = |entry: &[u8; 3]| (table_length..file.len()).contains(&le(entry, 0, 2));
    match file.get(..table_length).map(<[u8]>::as_chunks) {
        Some((entries @ [_, ..], [])) => entries.iter().all(has_name),
        _ => false,
    }
}
