//! OS-9's Random Block File system, as the CoCo has it.

use super::{Entry, FileSystem, FileTree, MOST_ENTRIES, Node, SHORT_FILE, walk};
use crate::DiskError;
use crate::medium::{Drive, Medium, be};

pub(crate) const SECTOR: usize = 256;
const ENTRY_LENGTH: usize = 32;
const NAME_LENGTH: usize = 29;
/// Set on a name's last letter, and among the attributes of a folder.
const HIGH_BIT: u8 = 0x80;
/// Where a file's descriptor lists its runs of sectors.
const SEGMENTS: usize = 16;

/// Sector 0 has no mark. It has the count of sectors, the length of a map with a bit for each
/// cluster of them, and the root, which follows the map.
pub(crate) fn recognise(head: &[u8]) -> bool {
    let [total, map, cluster, root] =
        [(0, 3), (4, 2), (6, 2), (8, 3)].map(|it| be(head, it.0, it.1));
    let after_map = 1 + map.div_ceil(SECTOR);
    cluster.is_power_of_two()
        && cluster <= 64
        && root < total
        && (total / cluster / 8..=total / cluster / 8 + SECTOR).contains(&map)
        && map > 0
        && (after_map..after_map + 64).contains(&root)
}

pub(crate) fn list(medium: &Medium<'_>) -> Result<FileTree, DiskError> {
    walk(&Os9(Drive::new(medium)), be(medium.bytes(), 8, 3))
}

struct Os9<'a>(Drive<'a>);

impl Os9<'_> {
    /// A descriptor that cannot be read is taken for a file's, whose reading then gives the cause.
    fn is_folder(&self, descriptor: usize) -> bool {
        self.0.read(descriptor, SECTOR, 1).is_ok_and(|attributes| attributes[0] & HIGH_BIT != 0)
    }
}

impl FileSystem for Os9<'_> {
    /// The sector of its descriptor.
    type File = usize;

    fn entries(&self, folder: usize) -> Result<Vec<Entry<usize>>, DiskError> {
        if !self.is_folder(folder) {
            return Err(DiskError::Damaged("its root is not a folder"));
        }
        let (table, mut entries) = (self.read(folder)?, Vec::new());
        for row in table.as_chunks::<ENTRY_LENGTH>().0.iter().filter(|row| row[0] != 0) {
            let last = row[..NAME_LENGTH].iter().position(|letter| letter & HIGH_BIT != 0);
            let letters = &row[..last.map_or(NAME_LENGTH, |last| last + 1)];
            let name = Vec::from_iter(letters.iter().map(|letter| letter & !HIGH_BIT));
            let descriptor = be(row, NAME_LENGTH, 3);
            let node = match &name[..] {
                b"." | b".." => continue,
                _ if entries.len() > MOST_ENTRIES => break,
                _ if self.is_folder(descriptor) => Node::Folder(descriptor),
                _ => Node::File(descriptor),
            };
            entries.push(Entry { name, node });
        }
        Ok(entries)
    }

    fn read(&self, descriptor: usize) -> Result<Vec<u8>, DiskError> {
        let descriptor = self.0.block(descriptor, SECTOR)?;
        let (mut data, length) = (Vec::new(), be(descriptor, 9, 4));
        for segment in descriptor[SEGMENTS..].as_chunks::<5>().0 {
            let wanted = (be(segment, 3, 2) * SECTOR).min(length - data.len());
            if wanted == 0 {
                break;
            }
            data.extend(self.0.read(be(segment, 0, 3), SECTOR, wanted)?);
        }
        if data.len() < length { Err(SHORT_FILE) } else { Ok(data) }
    }
}
