//! FAT12, as DOS and the Atari ST write it. The `fatfs` crate refuses the ST's boot sector and the
//! first DOS disks, and follows loops.

use super::{Entry, FileSystem, FileTree, Node, SHORT_FILE, walk};
use crate::medium::{Drive, Medium, Visited, le};
use crate::{DiskError, Format};

const ROOT: usize = 0;
const FIRST_CLUSTER: usize = 2;
/// More than this need a table of 16 bits.
const MOST_CLUSTERS: usize = 4086;
const END_OF_CHAIN: usize = 0xFF8;
const ENTRY_LENGTH: usize = 32;
const DELETED: u8 = 0xE5;
/// Long names have this attribute too.
const LABEL: u8 = 0x08;
const FOLDER: u8 = 0x10;

/// In sectors, apart from the first and the last.
#[derive(Clone, Copy)]
struct Geometry {
    sector_length: usize,
    cluster: usize,
    reserved: usize,
    tables: usize,
    table: usize,
    total: usize,
    root_entries: usize,
}

impl Geometry {
    fn stated(boot: &[u8]) -> Option<Self> {
        let stated = Self {
            sector_length: le(boot, 11, 2),
            cluster: le(boot, 13, 1),
            reserved: le(boot, 14, 2),
            tables: le(boot, 16, 1),
            root_entries: le(boot, 17, 2),
            total: le(boot, 19, 2),
            table: le(boot, 22, 2),
        };
        let is_possible = [512, 1024, 2048].contains(&stated.sector_length)
            && stated.cluster.is_power_of_two()
            && (1..=2).contains(&stated.tables)
            && ![stated.reserved, stated.root_entries, stated.table].contains(&0)
            && stated.first_data_sector() < stated.total;
        is_possible.then_some(stated)
    }

    /// Before DOS 2, only the first byte of the table told one kind of disk from another.
    fn implied(head: &[u8]) -> Option<Self> {
        let (cluster, table, root_entries, total) = match head.get(512..515)? {
            [0xFE, 0xFF, 0xFF] => (1, 1, 64, 320),
            [0xFC, 0xFF, 0xFF] => (1, 2, 64, 360),
            [0xFF, 0xFF, 0xFF] => (2, 1, 112, 640),
            [0xFD, 0xFF, 0xFF] => (2, 2, 112, 720),
            _ => return None,
        };
        let (sector_length, reserved, tables) = (512, 1, 2);
        let has_copy = le(head, 512 * (reserved + table), 3) == le(head, 512, 3);
        let implied = Self { sector_length, cluster, reserved, tables, table, total, root_entries };
        (has_copy && matches!(head[0], 0xEB | 0xE9 | 0xFA)).then_some(implied)
    }

    fn of(head: &[u8]) -> Option<Self> {
        Self::stated(head).or_else(|| Self::implied(head))
    }

    fn root_sector(self) -> usize {
        self.reserved + self.tables * self.table
    }

    fn first_data_sector(self) -> usize {
        self.root_sector() + (self.root_entries * ENTRY_LENGTH).div_ceil(self.sector_length)
    }
}

/// A PC's boot sector begins with an 8086 jump and ends with a mark, though early ones have only the
/// jump. The ST writes the other kind of jump or none, and no mark.
pub(crate) fn recognise(head: &[u8]) -> Option<Format> {
    Geometry::of(head)?;
    let is_pc = matches!(head[0], 0xEB | 0xFA)
        || (head[0] != 0x60 && le(head, 510, 2) == 0xAA55)
        || Geometry::stated(head).is_none();
    Some(if is_pc { Format::Fat } else { Format::AtariFat })
}

/// Whether a table lies where the boot sector says.
pub(crate) fn has_table(sectors: &[u8]) -> bool {
    Geometry::of(sectors)
        .is_some_and(|it| le(sectors, it.reserved * it.sector_length, 3) >= 0xFF_FFF0)
}

pub(crate) fn list(medium: &Medium<'_>) -> Result<FileTree, DiskError> {
    let geometry = Geometry::of(medium.bytes()).ok_or(DiskError::NoFileSystem)?;
    if (geometry.total - geometry.first_data_sector()) / geometry.cluster > MOST_CLUSTERS {
        return Err(DiskError::Unsupported(
            "a FAT16 hard disk, which cannot be read; copy the game's files out of it",
        ));
    }
    let drive = Drive::new(medium);
    let sector = geometry.sector_length;
    let table = drive.read(geometry.reserved, sector, geometry.table * sector)?;
    walk(&Fat { drive, geometry, table }, ROOT)
}

struct Fat<'a> {
    drive: Drive<'a>,
    geometry: Geometry,
    table: &'a [u8],
}

struct File {
    cluster: usize,
    length: usize,
}

impl Fat<'_> {
    /// Up to `length` bytes, or to the chain's end.
    fn chain(&self, mut cluster: usize, length: usize) -> Result<Vec<u8>, DiskError> {
        let Geometry { sector_length, cluster: sectors, .. } = self.geometry;
        let (mut data, mut visited) = (Vec::new(), Visited::new("its table of clusters"));
        while data.len() < length && (FIRST_CLUSTER..END_OF_CHAIN).contains(&cluster) {
            visited.visit(cluster)?;
            let sector = self.geometry.first_data_sector() + (cluster - FIRST_CLUSTER) * sectors;
            let wanted = (sectors * sector_length).min(length - data.len());
            data.extend(self.drive.read(sector, sector_length, wanted)?);
            cluster = le(self.table, cluster * 3 / 2, 2) >> (cluster % 2 * 4) & 0xFFF;
        }
        Ok(data)
    }
}

impl FileSystem for Fat<'_> {
    type File = File;

    fn entries(&self, folder: usize) -> Result<Vec<Entry<File>>, DiskError> {
        let geometry = self.geometry;
        let table = if folder == ROOT {
            let length = geometry.root_entries * ENTRY_LENGTH;
            self.drive.read(geometry.root_sector(), geometry.sector_length, length)?.to_vec()
        } else {
            self.chain(folder, usize::MAX)?
        };
        let rows = table.as_chunks::<ENTRY_LENGTH>().0.iter().take_while(|row| row[0] != 0);
        let in_use = rows.filter(|row| !matches!(row[0], DELETED | b'.') && row[11] & LABEL == 0);
        Ok(in_use.filter_map(entry).collect())
    }

    fn read(&self, file: File) -> Result<Vec<u8>, DiskError> {
        let data = self.chain(file.cluster, file.length)?;
        if data.len() < file.length { Err(SHORT_FILE) } else { Ok(data) }
    }
}

fn entry(row: &[u8; ENTRY_LENGTH]) -> Option<Entry<File>> {
    let name = match [&row[..8], &row[8..11]].map(<[u8]>::trim_ascii_end) {
        [stem, []] => stem.to_vec(),
        parts => parts.join(&b'.'),
    };
    let cluster = le(row, 26, 2);
    let node = match (row[11] & FOLDER, cluster) {
        (0, _) => Node::File(File { cluster, length: le(row, 28, 4) }),
        // Some disks draw a banner in their listing with entries that hold nothing.
        (_, ROOT) => return None,
        _ => Node::Folder(cluster),
    };
    Some(Entry { name, node })
}
