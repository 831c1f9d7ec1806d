//! The Macintosh's Hierarchical File System. Only data forks are read.

use std::collections::BTreeMap;

use super::{Entry, FileSystem, FileTree, MOST_ENTRIES, Node, SHORT_FILE, walk};
use crate::DiskError;
use crate::medium::{Drive, Medium, Visited, be, slice};

const SECTOR: usize = 512;
const HEADER_SECTOR: usize = 2;
const HFS: &[u8] = b"BD";
const HFS_PLUS: &[u8] = b"H+";
const MFS: &[u8] = b"\xD2\xD7";

const ROOT: usize = 2;
const EXTENTS_FILE: usize = 3;
const CATALOG_FILE: usize = 4;
const NODE_LENGTH: usize = 512;
const LEAF: usize = 0xFF;
const FOLDER_RECORD: usize = 1;
const FILE_RECORD: usize = 2;
const DATA_FORK: usize = 0;
const BAD_TREE: DiskError = DiskError::Damaged("a node of its catalog is malformed");

/// Three runs of blocks, each as its first block and its count.
type Extents = [[usize; 2]; 3];

#[derive(Clone, Copy)]
struct Fork {
    file: usize,
    length: usize,
    extents: Extents,
}

fn extents(bytes: &[u8], start: usize) -> Extents {
    [0, 4, 8].map(|at| [be(bytes, start + at, 2), be(bytes, start + at + 2, 2)])
}

/// Its relatives count too, so that they can be named.
pub(crate) fn recognise(head: &[u8]) -> bool {
    let header = head.get(HEADER_SECTOR * SECTOR..).unwrap_or_default();
    let block_length = be(header, 20, 4);
    let has_blocks = (1..=1 << 20).contains(&block_length) && block_length.is_multiple_of(SECTOR);
    header.starts_with(b"H+\0\x04")
        || (has_blocks && (header.starts_with(HFS) || header.starts_with(MFS)))
}

pub(crate) fn list(medium: &Medium<'_>) -> Result<FileTree, DiskError> {
    let drive = Drive::new(medium);
    let header = drive.block(HEADER_SECTOR, SECTOR)?;
    if !header.starts_with(HFS) || header[124..].starts_with(HFS_PLUS) {
        return Err(DiskError::Unsupported(
            "a Macintosh disk with MFS or HFS Plus, not HFS; copy the game's files out of it",
        ));
    }
    let fork =
        |file, at| Fork { file, length: be(header, at, 4), extents: extents(header, at + 4) };
    let mut hfs = Hfs {
        drive,
        first_sector: be(header, 28, 2),
        block_length: be(header, 20, 4),
        overflow: BTreeMap::new(),
        folders: BTreeMap::new(),
    };
    for record in leaf_records(&hfs.read(fork(EXTENTS_FILE, 130))?)? {
        if be(record, 1, 1) == DATA_FORK {
            hfs.overflow.insert([be(record, 2, 4), be(record, 6, 2)], extents(record, 8));
        }
    }
    let catalog = hfs.read(fork(CATALOG_FILE, 146))?;
    let records = leaf_records(&catalog)?;
    // A folder has a second record, which leads back to its parent.
    if records.len() > 2 * MOST_ENTRIES {
        return Err(DiskError::TooManyEntries);
    }
    for record in records {
        hfs.folders.entry(be(record, 2, 4)).or_default().push(record);
    }
    walk(&hfs, ROOT)
}

/// The records of a B-tree in order, each as its key and then its data.
fn leaf_records(tree: &[u8]) -> Result<Vec<&[u8]>, DiskError> {
    let (mut records, mut visited) = (Vec::new(), Visited::new("its catalog"));
    let mut next = be(tree, 24, 4);
    while next != 0 {
        visited.visit(next)?;
        let node = slice(tree, next.saturating_mul(NODE_LENGTH), NODE_LENGTH)?;
        let count = be(node, 10, 2);
        if be(node, 8, 1) != LEAF || count > NODE_LENGTH / 16 {
            return Err(BAD_TREE);
        }
        // Where the records begin is listed backwards from the node's end.
        let start = |index| be(node, NODE_LENGTH - 2 * (index + 1), 2);
        for index in 0..count {
            records.push(node.get(start(index)..start(index + 1)).ok_or(BAD_TREE)?);
        }
        next = be(node, 0, 4);
    }
    Ok(records)
}

struct Hfs<'a> {
    drive: Drive<'a>,
    first_sector: usize,
    block_length: usize,
    /// The further extents of a file in more than three pieces, by the file and its blocks so far.
    overflow: BTreeMap<[usize; 2], Extents>,
    /// The catalog's records, by the folder that they lie in.
    folders: BTreeMap<usize, Vec<&'a [u8]>>,
}

impl FileSystem for Hfs<'_> {
    type File = Fork;

    fn entries(&self, folder: usize) -> Result<Vec<Entry<Fork>>, DiskError> {
        let mut entries = Vec::new();
        for record in self.folders.get(&folder).into_iter().flatten() {
            let name = slice(record, 7, be(record, 6, 1)).or(Err(BAD_TREE))?.to_vec();
            let data = record.get((1 + be(record, 0, 1)).next_multiple_of(2)..).ok_or(BAD_TREE)?;
            let node = match be(data, 0, 1) {
                FOLDER_RECORD => Node::Folder(be(data, 6, 4)),
                FILE_RECORD => Node::File(Fork {
                    file: be(data, 20, 4),
                    length: be(data, 26, 4),
                    extents: extents(data, 74),
                }),
                _ => continue,
            };
            entries.push(Entry { name, node });
        }
        Ok(entries)
    }

    fn read(&self, fork: Fork) -> Result<Vec<u8>, DiskError> {
        let (mut data, mut extents, mut blocks) = (Vec::new(), fork.extents, 0);
        loop {
            let before = blocks;
            for [first, count] in extents {
                let sector = self.first_sector + first * (self.block_length / SECTOR);
                let wanted = count.saturating_mul(self.block_length).min(fork.length - data.len());
                if wanted > 0 {
                    data.extend(self.drive.read(sector, SECTOR, wanted)?);
                }
                blocks += count;
            }
            if data.len() == fork.length {
                return Ok(data);
            }
            let further = self.overflow.get(&[fork.file, blocks]).filter(|_| blocks > before);
            extents = *further.ok_or(SHORT_FILE)?;
        }
    }
}
