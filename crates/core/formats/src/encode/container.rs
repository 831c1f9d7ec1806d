//! Records into volumes, and the directories that find them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::{EncodeError, lzw, nibbles, word};
use crate::container::Container;
use crate::logic::Logic;
use crate::{Kind, ResourceId, TextKey};

/// A directory entry has 20 bits for the offset.
const LARGEST_VOLUME: usize = 1 << 20;
/// In version 2, volume 15 marks an absent resource.
const MOST_VOLUMES: usize = 15;
const ABSENT: [u8; 3] = [0xFF; 3];
const PACKED_PICTURE: u8 = 0x80;

/// How a game keeps its resources.
#[derive(Debug, Clone, Copy)]
pub struct Storing<'a> {
    pub container: Container,
    /// What a version 3 game's file names begin with.
    pub prefix: &'a str,
    pub key: TextKey,
}

/// Encrypts or decrypts the messages of a logic, if it is whole enough to have any.
pub fn crypt_messages(logic: &mut [u8], key: TextKey) {
    let start = logic.len() - Logic::message_text(logic).map_or(0, <[u8]>::len);
    key.apply(&mut logic[start..]);
}

/// The directory and volume files, by name. Logics are given with their messages in clear.
pub fn volumes(
    resources: &BTreeMap<ResourceId, Vec<u8>>,
    storing: Storing<'_>,
) -> Result<BTreeMap<String, Vec<u8>>, EncodeError> {
    let mut volumes = vec![Vec::new()];
    let mut tables = Kind::ALL.map(|_| vec![ABSENT]);
    for (&id, data) in resources {
        let mut record = storing.record(id, data)?;
        let has_room = |volume: &Vec<u8>| volume.len() + record.len() <= LARGEST_VOLUME;
        let number = volumes.iter().position(has_room).unwrap_or(volumes.len());
        if number == MOST_VOLUMES {
            return Err(EncodeError(format!("{id} does not fit: a game has 15 volumes of 1 MiB")));
        }
        volumes.resize_with(volumes.len().max(number + 1), Vec::new);
        let [_, entry @ ..] = ((number << 20 | volumes[number].len()) as u32).to_be_bytes();
        let table = &mut tables[id.kind as usize];
        table.resize(usize::from(id.number) + 1, ABSENT);
        table[usize::from(id.number)] = entry;
        record[2] |= number as u8;
        volumes[number].append(&mut record);
    }
    let mut files = storing.directories(tables.map(Vec::into_flattened));
    let prefix = if storing.container == Container::V3 { storing.prefix } else { "" };
    let name = |(number, volume)| (format!("{prefix}VOL.{number}"), volume);
    files.extend(volumes.into_iter().enumerate().map(name));
    Ok(files)
}

impl Storing<'_> {
    /// A record, all but the number of its volume.
    fn record(self, id: ResourceId, data: &[u8]) -> Result<Vec<u8>, EncodeError> {
        let length = word(data.len(), &id.to_string())?;
        let (marker, stored) = self.stored(id.kind, data);
        let mut record = vec![0x12, 0x34, marker];
        record.extend(length.to_le_bytes());
        if self.container == Container::V3 {
            record.extend((stored.len() as u16).to_le_bytes());
        }
        record.extend_from_slice(&stored);
        Ok(record)
    }

    /// Equal lengths say that a record is plain, so LZW must save a byte or more.
    fn stored(self, kind: Kind, data: &[u8]) -> (u8, Cow<'_, [u8]>) {
        let shrunk = match (self.container, kind) {
            (Container::V2, _) => None,
            (Container::V3, Kind::Picture) => nibbles::pack(data).map(|it| (PACKED_PICTURE, it)),
            (Container::V3, _) => Some((0, lzw::compress(data))),
        };
        if let Some((marker, stored)) = shrunk.filter(|(_, stored)| stored.len() < data.len()) {
            return (marker, stored.into());
        }
        let mut plain = Cow::from(data);
        if kind == Kind::Logic {
            crypt_messages(plain.to_mut(), self.key);
        }
        (0, plain)
    }

    fn directories(self, tables: [Vec<u8>; 4]) -> BTreeMap<String, Vec<u8>> {
        if self.container == Container::V2 {
            let names = Kind::ALL.map(|kind| kind.directory_file().to_owned());
            return names.into_iter().zip(tables).collect();
        }
        let mut file = vec![0; 2 * tables.len()];
        for (section, table) in tables.iter().enumerate() {
            let start = file.len();
            super::patch(&mut file, 2 * section, start);
            file.extend(table);
        }
        BTreeMap::from([(format!("{}DIR", self.prefix), file)])
    }
}
