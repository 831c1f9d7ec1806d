//! Directories, which say where each resource lies, and the records in volumes that hold them.

mod lzw;
mod nibbles;

use crate::DecodeError;
use crate::reader::Reader;

const SIGNATURE: [u8; 2] = [0x12, 0x34];
/// Set in a version 3 record's volume byte when it holds a packed picture.
const PACKED_PICTURE: u8 = 0x80;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Container {
    /// Four directory files, and records stored as they are.
    V2,
    /// One directory file, and records that may be compressed.
    V3,
}

impl Container {
    pub const fn name(self) -> &'static str {
        match self {
            Self::V2 => "v2",
            Self::V3 => "v3",
        }
    }
}

/// Where a record begins.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    pub volume: u8,
    pub offset: usize,
}

/// How a record lay in its volume.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    Plain,
    Lzw,
    Nibbles,
}

/// A resource's bytes, expanded.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    pub data: Vec<u8>,
    pub storage: Storage,
}

/// The entries in use, by resource number. Only the first 256 can be addressed.
pub fn read_directory(table: &[u8], container: Container) -> impl Iterator<Item = (u8, Entry)> {
    (0..=u8::MAX).zip(table.as_chunks().0).filter_map(move |(number, &[high, middle, low])| {
        let packed = u32::from_be_bytes([0, high, middle, low]);
        let entry = Entry { volume: high >> 4, offset: (packed & 0xF_FFFF) as usize };
        let absent = match container {
            Container::V2 => entry.volume == 15,
            Container::V3 => packed == 0xFF_FFFF,
        };
        (!absent).then_some((number, entry))
    })
}

/// The tables of a version 3 directory file, in the order of [`crate::Kind::ALL`].
pub fn split_directory(file: &[u8]) -> Result<[&[u8]; 4], DecodeError> {
    let mut header = Reader::at(file, 0);
    let mut cuts = [file.len(); 5];
    for cut in &mut cuts[..4] {
        *cut = usize::from(header.word()?).min(file.len());
    }
    if cuts[0] < header.offset || !cuts.is_sorted() {
        return Err(DecodeError::new(0, "the directory's sections are out of order"));
    }
    Ok(std::array::from_fn(|section| &file[cuts[section]..cuts[section + 1]]))
}

/// Whether a record with this container's header lies at `offset`, and ends where the next begins
/// or the volume does.
pub fn is_whole_record(volume: &[u8], offset: usize, container: Container) -> bool {
    let stored_length = match container {
        Container::V2 => 3,
        Container::V3 => 5,
    };
    let mut reader = Reader::at(volume, offset + stored_length);
    let end = reader.word().map(|length| reader.offset + usize::from(length));
    has_record(volume, offset)
        && end.is_ok_and(|end| end == volume.len() || has_record(volume, end))
}

/// Whether a record begins at `offset`, whole or not.
pub fn has_record(volume: &[u8], offset: usize) -> bool {
    volume.get(offset..).is_some_and(|rest| rest.starts_with(&SIGNATURE))
}

/// Whether a directory file ends inside an entry, or before one of its tables.
pub fn is_cut_directory(file: &[u8], container: Container) -> bool {
    let last_table = match container {
        Container::V2 => Ok(0),
        Container::V3 => Reader::at(file, 6).word(),
    };
    // Old ways of copying a file pad it, with bytes that make no entry.
    let is_cut =
        |table: &[u8]| table.as_chunks::<3>().1.iter().any(|it| !matches!(it, 0x1A | 0xFF));
    last_table.ok().and_then(|start| file.get(start.into()..)).is_none_or(is_cut)
}

/// Reads the record at `offset`. The volume number in its header is not checked: tools that move
/// records between volumes leave it stale.
pub fn read_record(
    volume: &[u8],
    offset: usize,
    container: Container,
) -> Result<Record, DecodeError> {
    let cut_off = |_| DecodeError::new(offset, "the volume ends inside or before the record");
    let mut reader = Reader::at(volume, offset);
    if reader.bytes(2).map_err(cut_off)? != SIGNATURE {
        return Err(DecodeError::new(offset, "no record signature"));
    }
    let marker = reader.byte().map_err(cut_off)?;
    let length = usize::from(reader.word().map_err(cut_off)?);
    let stored_length = match container {
        Container::V2 => length,
        Container::V3 => usize::from(reader.word().map_err(cut_off)?),
    };
    let stored = reader.bytes(stored_length).map_err(cut_off)?;
    let (data, storage) = if container == Container::V3 && marker & PACKED_PICTURE != 0 {
        (nibbles::expand(stored), Storage::Nibbles)
    } else if stored_length == length {
        (stored.to_vec(), Storage::Plain)
    } else {
        let expanded = lzw::expand(stored, length);
        (
            expanded.ok_or(DecodeError::new(offset, "bad compressed data in the record"))?,
            Storage::Lzw,
        )
    };
    // agikit gives a picture's packed length in both fields.
    if data.len() != length && stored_length != length {
        return Err(DecodeError::new(offset, "the wrong expanded length for the record"));
    }
    Ok(Record { data, storage })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn volume_15_is_absent_only_in_version_2() {
        let table = [0x10, 0x01, 0x02, 0xFF, 0xFF, 0xFF, 0xF0, 0x00, 0x05, 0x00];
        let read = |container| read_directory(&table, container).collect::<Vec<_>>();
        let first = (0, Entry { volume: 1, offset: 0x102 });
        assert_eq!(read(Container::V2), [first]);
        assert_eq!(read(Container::V3), [first, (2, Entry { volume: 15, offset: 5 })]);
    }

    #[test]
    fn only_256_entries_count() {
        assert_eq!(read_directory(&[0; 3 * 662], Container::V3).count(), 256);
    }

    #[test]
    fn a_packed_picture_is_expanded() {
        let volume = [0x12, 0x34, 0x80, 5, 0, 4, 0, 0xF0, 0xAF, 0x2B, 0xFF];
        let record = read_record(&volume, 0, Container::V3).unwrap();
        assert_eq!(
            record,
            Record { data: vec![0xF0, 10, 0xF2, 11, 0xFF], storage: Storage::Nibbles }
        );
    }

    #[test]
    fn a_packed_picture_may_state_its_packed_length_twice() {
        let read = |length| {
            read_record(
                &[0x12, 0x34, 0x80, length, 0, 4, 0, 0xF0, 0xAF, 0x2B, 0xFF],
                0,
                Container::V3,
            )
        };
        assert_eq!(read(4).unwrap().data, [0xF0, 10, 0xF2, 11, 0xFF]);
        assert!(read(6).is_err());
    }

    #[test]
    fn damage_is_named_with_its_offset() {
        let volume = [0, 0x12, 0x34, 0, 9, 0, 1];
        let problem = |offset| read_record(&volume, offset, Container::V2).unwrap_err().to_string();
        assert_eq!(problem(0), "no record signature at offset 0");
        assert_eq!(problem(1), "the volume ends inside or before the record at offset 1");
    }
}
