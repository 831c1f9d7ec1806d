//! The sides of a game for the Apple II.
//!
//! The first side has an index in a record at track 1, sector 3. That has the number of sides; the
//! side, track, sector and offset of eight records; and for each volume, the sector where it begins
//! on each side. The volumes and directories are otherwise as version 2's.

mod view;

use std::collections::{BTreeMap, BTreeSet};

use daventry_formats::container;
use daventry_formats::{Kind, ResourceId};

use super::{RECORD_HEADER, chained_records};
use crate::image::apple2::{SECTOR, SECTORS_PER_TRACK, SIDE_LENGTH};
use crate::medium::{Medium, be, le};
use crate::{DiskError, EarlyEdition, FileTree};

const INDEX: usize = (SECTORS_PER_TRACK + 3) * SECTOR;
/// The records' places in the index. The first is the interpreter's, the last the copy protection's.
const OBJECT: usize = 1;
const WORDS: usize = 2;
const DIRECTORIES: usize = 3;
const VOLUME_MAP: usize = 1 + 4 * 8;
const MOST_SIDES: usize = 32;
const MOST_VOLUMES: usize = 32;
const NOT_ON_SIDE: usize = 0xFFFF;
const ABSENT: usize = 0xFF_FFFF;

/// Later games have five bits for the volume, which leaves this many for the offset.
const LATER_OFFSET_BITS: u32 = 19;
const OFFSET_BITS: u32 = 20;
/// A directory of version 2 has room for so many volumes. Later ones share the same files.
const VOLUME_FILES: usize = 15;
/// The greatest offset, which stands for a record that is not there.
const NOWHERE: usize = (1 << OFFSET_BITS) - 1;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Side(Medium<'static>);

/// A game put together from the sides that there are.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Assembly {
    /// The files that it would have under DOS.
    pub files: FileTree,
    /// Which of the other sides belong to it.
    pub used: BTreeSet<usize>,
    /// The side that each missing resource is on, such as `side 2 of 5`.
    pub missing: BTreeMap<ResourceId, String>,
    /// The resources that are there and cannot be read.
    pub damaged: BTreeMap<ResourceId, DiskError>,
    /// Where each record has been put in its volume's file.
    offsets: BTreeMap<ResourceId, usize>,
}

/// A directory's entry.
#[derive(Clone, Copy)]
struct Placed {
    id: ResourceId,
    volume: usize,
    offset: usize,
}

struct Index<'a> {
    record: &'a [u8],
    sides: usize,
}

impl Index<'_> {
    fn place(&self, slot: usize) -> usize {
        let [track, sector, offset] = [2, 3, 4].map(|at| le(self.record, 4 * slot + at, 1));
        (track * SECTORS_PER_TRACK + sector) * SECTOR + offset
    }

    /// Sides count from 0.
    fn start(&self, volume: usize, side: usize) -> Option<usize> {
        let at = VOLUME_MAP + 2 * (volume * self.sides + side);
        let sector = le(self.record.get(at..at + 2)?, 0, 2);
        (sector != NOT_ON_SIDE).then_some(sector * SECTOR)
    }

    fn sides_with(&self, volume: usize) -> impl Iterator<Item = usize> {
        (0..self.sides).filter(move |&side| self.start(volume, side).is_some())
    }

    fn name_sides(&self, volume: usize) -> Option<String> {
        let numbers = Vec::from_iter(self.sides_with(volume).map(|side| (side + 1).to_string()));
        let choice = match numbers.split_last()? {
            (only, []) => only.clone(),
            (last, others) => format!("{} or {last}", others.join(", ")),
        };
        Some(format!("side {choice} of {}", self.sides))
    }
}

impl Side {
    /// Takes the order of sectors in which the index or else the most records are whole.
    pub(crate) fn in_either(orders: [Medium<'static>; 2]) -> Result<Self, DiskError> {
        let [given, other] = orders.map(Self);
        let [ours, theirs] =
            [&given, &other].map(|it| (it.is_first(), chained_records(it.0.bytes())));
        let side = if theirs > ours { other } else { given };
        if ours.max(theirs) > (false, 0) {
            return Ok(side);
        }
        Err(side.early_edition().map_or(DiskError::NoFileSystem, DiskError::Early))
    }

    /// Whether it has the index.
    pub fn is_first(&self) -> bool {
        self.index().is_some()
    }

    /// For a side that no index accounts for.
    pub fn early_edition(&self) -> Option<EarlyEdition> {
        EarlyEdition::of_apple_side(self.0.bytes())
    }

    fn index(&self) -> Option<Index<'_>> {
        let record = &self.record(INDEX).ok()?[RECORD_HEADER..];
        let index = Index { record, sides: le(record, 0, 1) };
        let has_directory = |slot| container::has_record(self.0.bytes(), index.place(slot));
        let is_sound = (1..=MOST_SIDES).contains(&index.sides)
            && record.len() > VOLUME_MAP
            && (DIRECTORIES..DIRECTORIES + 4).filter(|&slot| has_directory(slot)).count() > 2;
        is_sound.then_some(index)
    }

    /// With its header.
    fn record(&self, at: usize) -> Result<&[u8], DiskError> {
        let header = self.0.get(at, RECORD_HEADER)?;
        if !container::has_record(header, 0) {
            return Err(DiskError::Damaged("no record lies where its index says"));
        }
        self.0.get(at, RECORD_HEADER + le(header, 3, 2))
    }

    /// Whether most of these entries would lead to a record of their volume, were this that side.
    fn has_most(&self, entries: &[Placed], index: &Index<'_>, side: usize) -> bool {
        let (mut expected, mut found, sectors) = (0, 0, self.0.bytes());
        for entry in entries {
            let Some(start) = index.start(entry.volume, side) else { continue };
            let at = start + entry.offset;
            expected += 1;
            if container::has_record(sectors, at) && le(sectors, at + 2, 1) == entry.volume {
                found += 1;
            }
        }
        2 * found > expected
    }

    /// The game whose first side this is. The others may be in any order, and of other games too.
    pub fn assemble(&self, others: &[&Self]) -> Option<Assembly> {
        let index = self.index()?;
        let file = |slot| self.record(index.place(slot)).map(|it| it[RECORD_HEADER..].to_vec());
        let directories = Kind::ALL.map(|kind| file(DIRECTORIES + kind as usize));
        let entries = entries(&directories);
        let mut assembly = Assembly::default();
        assembly.files.extend([("OBJECT".into(), file(OBJECT)), ("WORDS.TOK".into(), file(WORDS))]);
        for volume in 0..MOST_VOLUMES {
            let mut own = Vec::from_iter(entries.iter().copied().filter(|it| it.volume == volume));
            own.sort_unstable_by_key(|entry| entry.offset);
            let on_another = |side| {
                let fits = |it: &&Self| {
                    it.has_most(&own, &index, side) && it.has_most(&entries, &index, side)
                };
                Some((others.iter().position(fits)?, index.start(volume, side)?))
            };
            if let Some(start) = index.start(volume, 0) {
                assembly.copy(self, start, &own);
            } else if let Some((other, start)) = index.sides_with(volume).find_map(on_another) {
                assembly.used.insert(other);
                assembly.copy(others[other], start, &own);
            } else if let Some(sides) = index.name_sides(volume) {
                assembly.missing.extend(own.iter().map(|entry| (entry.id, sides.clone())));
            }
        }
        for (kind, directory) in Kind::ALL.into_iter().zip(directories) {
            let rewritten = directory.map(|_| assembly.directory(kind, &entries));
            assembly.files.insert(kind.directory_file().into(), rewritten);
        }
        Some(assembly)
    }
}

impl Assembly {
    fn copy(&mut self, side: &Side, start: usize, entries: &[Placed]) {
        // The loader tells an entry that Sierra left behind from one that is needed.
        let is_stale = |at| side.0.get(at, 2).is_ok_and(|it| !container::has_record(it, 0));
        for entry in entries {
            let file = self.files.entry(format!("VOL.{}", entry.volume % VOLUME_FILES));
            let Ok(volume) = file.or_insert(Ok(Vec::new())) else { continue };
            let at = start + entry.offset;
            if is_stale(at) || at >= SIDE_LENGTH || volume.len() >= NOWHERE {
                continue;
            }
            match side.record(at).and_then(|record| for_pc(entry.id.kind, record)) {
                Ok(record) => {
                    self.offsets.insert(entry.id, volume.len());
                    volume.extend(record);
                }
                Err(error) => _ = self.damaged.insert(entry.id, error),
            }
        }
    }

    /// As version 2 has it.
    fn directory(&self, kind: Kind, entries: &[Placed]) -> Vec<u8> {
        let mut directory = Vec::new();
        for entry in entries.iter().filter(|entry| entry.id.kind == kind) {
            let offset = self.offsets.get(&entry.id).copied().unwrap_or(NOWHERE);
            let packed = (entry.volume % VOLUME_FILES) << OFFSET_BITS | offset;
            directory.resize(3 * usize::from(entry.id.number), 0xFF);
            directory.extend(&(packed as u32).to_be_bytes()[1..]);
        }
        directory
    }
}

fn for_pc(kind: Kind, record: &[u8]) -> Result<Vec<u8>, DiskError> {
    if kind != Kind::View {
        return Ok(record.into());
    }
    let convert = || {
        let view = view::for_pc(&record[RECORD_HEADER..])?;
        Some([&record[..3], &u16::try_from(view.len()).ok()?.to_le_bytes(), &view].concat())
    };
    convert().ok_or(DiskError::Damaged("a view is not laid out as the Apple II's are"))
}

fn entries(directories: &[Result<Vec<u8>, DiskError>; 4]) -> Vec<Placed> {
    let mut packed = Vec::new();
    for (kind, directory) in Kind::ALL.into_iter().zip(directories) {
        let rows = directory.as_deref().unwrap_or_default().as_chunks::<3>().0;
        packed
            .extend((0..=u8::MAX).zip(rows).map(|(number, row)| (kind.id(number), be(row, 0, 3))));
    }
    packed.retain(|&(_, entry)| entry != ABSENT);
    // Volume 1 begins thus in the later form, and no side is long enough for it in the earlier.
    let is_later = packed.iter().any(|&(_, entry)| entry == 1 << LATER_OFFSET_BITS);
    let bits = if is_later { LATER_OFFSET_BITS } else { OFFSET_BITS };
    let place =
        |(id, entry): (_, usize)| Placed { id, volume: entry >> bits, offset: entry % (1 << bits) };
    packed.into_iter().map(place).collect()
}
