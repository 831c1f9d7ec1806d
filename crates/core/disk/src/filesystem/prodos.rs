//! ProDOS, as the Apple IIgs has it. Only data forks are read.

use super::{Entry, FileSystem, FileTree, Node, SHORT_FILE, walk};
use crate::DiskError;
use crate::medium::{Drive, Medium, Visited, le};

const BLOCK: usize = 512;
const ROOT: usize = 2;
const ENTRY_LENGTH: usize = 39;
const ENTRIES_PER_BLOCK: u8 = 13;
/// An index block has the low bytes of so many blocks' numbers, then the high bytes.
const INDEX_ENTRIES: usize = 256;

/// How an entry is stored. The first three are files with 0, 1 and 2 levels of index.
const SEEDLING: usize = 1;
const TREE: usize = 3;
const FORKED: usize = 5;
const FOLDER: usize = 13;

pub(crate) fn recognise(head: &[u8]) -> bool {
    let root = head.get(ROOT * BLOCK..).unwrap_or_default();
    matches!(root, [0, 0, _, _, 0xF1..=0xFF, ..])
        && root.get(35..37) == Some(&[ENTRY_LENGTH as u8, ENTRIES_PER_BLOCK])
}

pub(crate) fn list(medium: &Medium<'_>) -> Result<FileTree, DiskError> {
    walk(&ProDos(Drive::new(medium)), ROOT)
}

struct ProDos<'a>(Drive<'a>);

struct File {
    storage: usize,
    block: usize,
    length: usize,
}

impl ProDos<'_> {
    /// Appends what lies under a block with so many levels of index, up to `length` in all.
    fn gather(
        &self,
        block: usize,
        levels: u32,
        length: usize,
        data: &mut Vec<u8>,
    ) -> Result<(), DiskError> {
        let wanted = (BLOCK * INDEX_ENTRIES.pow(levels)).min(length - data.len());
        if block == 0 {
            // Blocks of zeros are not stored.
            self.0.charge(wanted)?;
            data.resize(data.len() + wanted, 0);
        } else if levels == 0 {
            data.extend(self.0.read(block, BLOCK, wanted)?);
        } else {
            let (low, high) = self.0.block(block, BLOCK)?.split_at(INDEX_ENTRIES);
            for (&low, &high) in low.iter().zip(high) {
                if data.len() < length {
                    self.gather(u16::from_le_bytes([low, high]).into(), levels - 1, length, data)?;
                }
            }
        }
        Ok(())
    }
}

impl FileSystem for ProDos<'_> {
    type File = File;

    fn entries(&self, folder: usize) -> Result<Vec<Entry<File>>, DiskError> {
        let (mut entries, mut visited) = (Vec::new(), Visited::new("a folder's chain of blocks"));
        let mut next = folder;
        while next != 0 {
            visited.visit(next)?;
            let table = self.0.block(next, BLOCK)?;
            for row in table[4..].as_chunks::<ENTRY_LENGTH>().0 {
                let (storage, block) = (usize::from(row[0] >> 4), le(row, 17, 2));
                let node = match storage {
                    SEEDLING..=TREE | FORKED => {
                        Node::File(File { storage, block, length: le(row, 21, 3) })
                    }
                    FOLDER => Node::Folder(block),
                    _ => continue,
                };
                entries.push(Entry { name: row[1..][..usize::from(row[0] & 15)].into(), node });
            }
            next = le(table, 2, 2);
        }
        Ok(entries)
    }

    fn read(&self, mut file: File) -> Result<Vec<u8>, DiskError> {
        if file.storage == FORKED {
            let fork = self.0.block(file.block, BLOCK)?;
            file = File { storage: le(fork, 0, 1), block: le(fork, 1, 2), length: le(fork, 5, 3) };
        }
        if !(SEEDLING..=TREE).contains(&file.storage) || (file.block == 0 && file.length > 0) {
            return Err(SHORT_FILE);
        }
        let mut data = Vec::new();
        self.gather(file.block, (file.storage - SEEDLING) as u32, file.length, &mut data)?;
        // A file may end in zeros that its index does not reach.
        self.gather(0, 2, file.length, &mut data)?;
        Ok(data)
    }
}
