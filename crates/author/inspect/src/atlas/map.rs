//! The atlas's map as data, for programs that draw their own.

use std::collections::{BTreeMap, BTreeSet};

use daventry_analysis::Analysis;
use daventry_graphics::Bands;
use daventry_loader::Game;

use super::layout;
use crate::rooms::rooms;

#[derive(Debug, Clone)]
pub struct MappedRoom {
    /// Its column and row.
    pub cell: (i32, i32),
    /// The game starts here.
    pub is_first: bool,
    /// The pictures that it may draw, the likeliest first.
    pub pictures: Vec<u8>,
    /// The rooms that it may lead to.
    pub exits: BTreeSet<u8>,
    pub horizon: u8,
    pub bands: Bands,
    pub ego_view: Option<u8>,
}

/// The rooms that a game's logics name, by number.
pub fn room_map(game: &Game) -> BTreeMap<u8, MappedRoom> {
    let analysis = Analysis::of(game);
    let (rooms, first) = (rooms(game, &analysis), analysis.rooms().first());
    let cells = layout::place(&rooms).cells;
    let rooms = rooms.iter().map(|(&number, room)| {
        let mapped = MappedRoom {
            cell: cells[&number].into(),
            is_first: first == Some(number),
            pictures: room.scenes.iter().flat_map(|scene| scene.pictures()).collect(),
            exits: room.exits.iter().map(|exit| exit.to).collect(),
            horizon: room.horizon,
            bands: room.bands,
            ego_view: room.ego_view,
        };
        (number, mapped)
    });
    rooms.collect()
}
