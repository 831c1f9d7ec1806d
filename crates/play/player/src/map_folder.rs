//! A game's map in the store: a file for each room seen and one for each note, so that two windows
//! add to each other's.

use std::io;

use daventry_analysis::Edge;
use daventry_assist::map::{Passage, Room};
use daventry_formats::Point;
use serde::{Deserialize, Serialize};

use crate::container::Container;
use crate::edition::Edition;
use crate::{Picture, SaveError};

const ROOM: Container = Container { signature: b"Daventry room\x1a", format: 1 };

/// The field names are the format's keys. An edge is its number in v2, less one.
#[derive(Serialize, Deserialize)]
struct RoomFile {
    edges: Vec<u8>,
    passages: Vec<PassageRecord>,
    width: usize,
    /// Red, green, blue and 255.
    #[serde(with = "serde_bytes")]
    thumbnail: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct PassageRecord {
    to: u8,
    edge: Option<u8>,
    place: Point,
    command: Option<(Point, String)>,
}

pub(crate) struct MapFolder(pub(crate) Edition);

impl MapFolder {
    /// Beside the playthroughs, which a page reads only for the game that is opened.
    fn rooms_folder(&self) -> String {
        self.0.playthroughs() + "map/"
    }

    fn room_key(&self, number: u8) -> String {
        format!("{}{number:03}.room", self.rooms_folder())
    }

    fn note_key(&self, number: u8) -> String {
        format!("{}notes/{number:03}.txt", self.0.saves())
    }

    /// Each with its thumbnail. One that is damaged is left out, and is made again on the next visit.
    pub(crate) fn rooms(&self) -> Vec<(u8, (Room, Picture))> {
        let keys = self.0.store.list(&self.rooms_folder()).unwrap_or_default();
        let numbers = (0..=u8::MAX).filter(|&number| keys.contains(&self.room_key(number)));
        numbers.filter_map(|number| Some((number, self.room(number).ok()?))).collect()
    }

    fn room(&self, number: u8) -> Result<(Room, Picture), SaveError> {
        let file = self.0.store.read(&self.room_key(number));
        let file: RoomFile =
            ROOM.decode(&file.map_err(|it| SaveError::Unreadable(it.to_string()))?)?;
        let edge = |number: u8| Edge::ALL.get(usize::from(number)).copied();
        let passage = |PassageRecord { to, edge: number, place, command }| Passage {
            to,
            edge: number.and_then(edge),
            place,
            command,
        };
        let room = Room {
            edges: file.edges.into_iter().filter_map(edge).collect(),
            passages: file.passages.into_iter().map(passage).collect(),
        };
        Ok((room, Picture { width: file.width, pixels: file.thumbnail.as_chunks().0.into() }))
    }

    /// Adds to what is stored of it.
    pub(crate) fn keep(&self, number: u8, room: &Room, thumbnail: &Picture) -> io::Result<()> {
        let mut all = match self.room(number) {
            Err(SaveError::Newer(_)) => return Ok(()),
            stored => stored.map(|it| it.0).unwrap_or_default(),
        };
        all.merge(room);
        let record = |Passage { to, edge, place, command }| PassageRecord {
            to,
            edge: edge.map(|it| it as u8),
            place,
            command,
        };
        let file = RoomFile {
            edges: all.edges.iter().map(|&it| it as u8).collect(),
            passages: all.passages.into_iter().map(record).collect(),
            width: thumbnail.width,
            thumbnail: thumbnail.pixels.as_flattened().into(),
        };
        self.0.store.write(&self.room_key(number), &ROOM.encode(&file))
    }

    /// The notes stay.
    pub(crate) fn forget_rooms(&self) -> io::Result<()> {
        let store = &self.0.store;
        store.list(&self.rooms_folder())?.iter().try_for_each(|key| store.remove(key))
    }

    /// Empty if there is none.
    pub(crate) fn note(&self, number: u8) -> String {
        let file = self.0.store.read(&self.note_key(number)).unwrap_or_default();
        daventry_drive::one_line(&String::from_utf8_lossy(&file))
    }

    pub(crate) fn set_note(&self, number: u8, note: &str) -> io::Result<()> {
        self.0.store.write(&self.note_key(number), format!("{note}\n").as_bytes())
    }
}
