//! AmigaDOS's old and fast file systems, through `affs_read`.

use std::cell::{Cell, RefCell};

use affs_read::{AffsError, AffsReader, BlockDevice, EntryType};

use super::{Entry, FileSystem, FileTree, Node, SHORT_FILE, walk};
use crate::DiskError;
use crate::medium::{Drive, Medium, Visited};

const BLOCK: usize = 512;
const BOOT_BLOCKS: u32 = 2;
const CHAIN: &str = "a chain of its blocks";

pub(crate) fn recognise(head: &[u8]) -> bool {
    matches!(head, [b'D', b'O', b'S', 0..=5, ..])
}

pub(crate) fn list(medium: &Medium<'_>) -> Result<FileTree, DiskError> {
    // The root is in the middle of 80 cylinders, though an image may have up to 84 or be cut short.
    let blocks = match medium.bytes().len() / BLOCK {
        ..=1848 => 1760,
        3520..=3696 => 3520,
        blocks => blocks as u32,
    };
    let (visited, failure) = (RefCell::new(Visited::new(CHAIN)), Cell::new(None));
    let device = Device { drive: Drive::new(medium), visited, failure };
    let reader = device.attempt(|| AffsReader::with_size(&device, blocks))?;
    walk(&Amiga { device: &device, reader: &reader }, reader.root_block() as usize)
}

/// Gives the reader its blocks, and stops it at a loop.
struct Device<'a> {
    drive: Drive<'a>,
    /// The blocks of the file or folder that is being read.
    visited: RefCell<Visited>,
    /// The reader only learns that a block failed.
    failure: Cell<Option<DiskError>>,
}

impl Device<'_> {
    fn attempt<T>(&self, read: impl FnOnce() -> Result<T, AffsError>) -> Result<T, DiskError> {
        self.visited.replace(Visited::new(CHAIN));
        read().map_err(|error| match (self.failure.take(), error) {
            (Some(failure), _) => failure,
            (None, AffsError::EndOfFile) => SHORT_FILE,
            (None, AffsError::ChecksumMismatch) => DiskError::Damaged("a block fails its checksum"),
            (None, _) => DiskError::Damaged("a block is not what AmigaDOS would have there"),
        })
    }
}

impl BlockDevice for Device<'_> {
    fn read_block(&self, block: u32, buffer: &mut [u8; BLOCK]) -> Result<(), ()> {
        let visit = self.visited.borrow_mut().visit(block as usize);
        let read = visit.and_then(|()| self.drive.block(block as usize, BLOCK));
        buffer.copy_from_slice(read.map_err(|failure| self.failure.set(Some(failure)))?);
        // Loaders and viruses leave boot blocks that the reader would refuse. Only the type counts.
        if block < BOOT_BLOCKS {
            buffer[4..].fill(0);
        }
        Ok(())
    }
}

struct Amiga<'a> {
    device: &'a Device<'a>,
    reader: &'a AffsReader<'a, Device<'a>>,
}

impl FileSystem for Amiga<'_> {
    /// The block of its header.
    type File = u32;

    fn entries(&self, folder: usize) -> Result<Vec<Entry<u32>>, DiskError> {
        self.device.attempt(|| {
            let mut entries = Vec::new();
            for entry in self.reader.read_dir(folder as u32)? {
                let entry = entry?;
                let node = match entry.entry_type {
                    EntryType::Dir => Node::Folder(entry.block as usize),
                    EntryType::File => Node::File(entry.block),
                    _ => continue,
                };
                entries.push(Entry { name: entry.name().into(), node });
            }
            Ok(entries)
        })
    }

    fn read(&self, header: u32) -> Result<Vec<u8>, DiskError> {
        self.device.attempt(|| {
            let mut file = self.reader.read_file(header)?;
            let (mut data, mut buffer) = (Vec::new(), [0; BLOCK]);
            while !file.is_eof() {
                match file.read(&mut buffer)? {
                    0 => return Err(AffsError::EndOfFile),
                    count => data.extend(&buffer[..count]),
                }
            }
            Ok(data)
        })
    }
}
