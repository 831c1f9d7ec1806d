//! OBJECT: the items that can be carried, and where each one starts.

use crate::reader::{Reader, text_at};
use crate::{DecodeError, TextKey};

/// The room number of an item that the player carries.
pub const CARRIED: u8 = 255;
/// The length of the header, and of each entry.
const ROW: usize = 3;
const PADDED_ROW: usize = 4;
/// Names have 16-bit offsets, so nothing after this can be reached.
const LARGEST_FILE: usize = 66 << 10;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Item {
    pub name: Vec<u8>,
    pub room: u8,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Inventory {
    /// The highest number of a screen object, which this file holds too.
    pub last_object: u8,
    /// At most 256.
    pub items: Vec<Item>,
    /// Whether the file was encrypted. The interpreter's version does not predict it.
    pub encrypted: bool,
}

impl Inventory {
    /// Reads the PC's layout or the Amiga's.
    pub fn decode(file: &[u8], key: TextKey) -> Result<Self, DecodeError> {
        let [decrypted, clear] = readings(file, key);
        let row_length = if Self::is_padded(file, key) { PADDED_ROW } else { ROW };
        let decode = |file: &[u8], encrypted| Self::decode_clear(file, row_length, encrypted);
        decode(&decrypted, true).or_else(|_| decode(&clear, false))
    }

    /// Whether the file that this was decoded from ends before a name does.
    pub fn is_cut(&self, file: &[u8], key: TextKey) -> bool {
        let row_length = if Self::is_padded(file, key) { PADDED_ROW } else { ROW };
        let file = &readings(file, key)[usize::from(!self.encrypted)];
        let body = file.get(row_length..).unwrap_or_default();
        body.chunks_exact(row_length).take(self.items.len()).any(|entry| {
            let name = usize::from(u16::from_le_bytes([entry[0], entry[1]]));
            !body.get(name..).is_some_and(|rest| rest.contains(&0))
        })
    }

    /// Whether the header and the entries each end with a spare zero, as on the Amiga.
    pub fn is_padded(file: &[u8], key: TextKey) -> bool {
        readings(file, key).iter().any(|file| {
            let Some((&[low, high, _, 0], body)) = file.split_first_chunk() else { return false };
            let table_length = usize::from(u16::from_le_bytes([low, high]));
            let is_entry = |&[low, high, _, spare]: &[u8; PADDED_ROW]| {
                let name = usize::from(u16::from_le_bytes([low, high]));
                spare == 0 && (table_length..body.len()).contains(&name)
            };
            match body.get(..table_length).map(<[u8]>::as_chunks) {
                Some((entries @ [_, ..], [])) => entries.iter().all(is_entry),
                _ => false,
            }
        })
    }

    fn decode_clear(file: &[u8], row_length: usize, encrypted: bool) -> Result<Self, DecodeError> {
        let mut header = Reader::at(file, 0);
        let table_length = usize::from(header.word()?);
        let last_object = header.byte()?;
        let body = &file[row_length..];
        let entries = body.get(..table_length).unwrap_or(&[0]).chunks_exact(row_length);
        if !entries.remainder().is_empty() || entries.len() > 256 {
            return Err(DecodeError::new(0, "an impossible length for the table of items"));
        }
        let item = |entry: &[u8]| Item {
            name: text_at(body, u16::from_le_bytes([entry[0], entry[1]]).into()).to_vec(),
            room: entry[2],
        };
        Ok(Self { last_object, items: entries.map(item).collect(), encrypted })
    }
}

/// The file decrypted, and as it is.
fn readings(file: &[u8], key: TextKey) -> [Vec<u8>; 2] {
    let clear = file[..file.len().min(LARGEST_FILE)].to_vec();
    let mut decrypted = clear.clone();
    key.apply(&mut decrypted);
    [decrypted, clear]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn encrypted_and_clear_files_read_alike() {
        let mut file = *b"\x06\x00\x10\x06\x00\x00\x08\x00\xff?\0key\0";
        let clear = Inventory::decode(&file, TextKey::SIERRA).unwrap();
        assert_eq!(clear.items[1], Item { name: b"key".into(), room: CARRIED });
        assert_eq!((clear.last_object, clear.encrypted), (16, false));
        TextKey::SIERRA.apply(&mut file);
        assert_eq!(
            Inventory::decode(&file, TextKey::SIERRA),
            Ok(Inventory { encrypted: true, ..clear })
        );
    }

    #[test]
    fn a_table_that_fits_both_layouts_is_read_in_its_own() {
        let mut amiga = *b"\x0c\0\x10\0\x0c\0\0\0\x0e\0\xff\0\x0c\0\x07\0?\0key\0";
        let pc = *b"\x0c\0\x10\x0c\0\0\x0e\0\xff\x0c\0\x07\x0c\0\0?\0key\0";
        let items = |file: &[u8]| Inventory::decode(file, TextKey::SIERRA).unwrap().items;
        assert_eq!(items(&amiga), items(&pc)[..3]);
        TextKey::SIERRA.apply(&mut amiga);
        assert_eq!(items(&amiga)[1], Item { name: b"key".into(), room: CARRIED });
        assert_eq!(items(&pc).len(), 4);
    }

    #[test]
    fn a_placeholder_file_is_refused() {
        assert!(Inventory::decode(b"*****\x1a", TextKey::SIERRA).is_err());
    }
}
