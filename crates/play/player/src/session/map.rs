//! The map of the rooms seen so far: keeping it, its panel, and walking by it.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use daventry_analysis::{Analysis, ByteSet};
use daventry_assist::map::Map;
use daventry_engine::Machine;
use daventry_formats::Var;

use super::Session;
use super::actions::Action;
use super::panels::{PanelKind, Rows};
use crate::edition::Edition;
use crate::map_folder::MapFolder;
use crate::{Picture, Row};

pub(super) struct RoomMap {
    pub(super) map: Map,
    pub(super) thumbnails: BTreeMap<u8, Picture>,
    pub(super) folder: MapFolder,
    pub(super) analysis: OnceCell<Analysis>,
    /// The rooms of which more is known than is stored.
    unstored: ByteSet,
}

impl RoomMap {
    pub(super) fn new(edition: &Edition) -> Self {
        Self {
            map: Map::default(),
            thumbnails: BTreeMap::new(),
            folder: MapFolder(edition.clone()),
            analysis: OnceCell::new(),
            unstored: ByteSet::NONE,
        }
    }

    pub(super) fn analysis(&self, machine: &Machine) -> &Analysis {
        self.analysis.get_or_init(|| Analysis::of(machine.game()))
    }

    /// Takes in what earlier sittings and other windows have stored.
    pub(super) fn read(&mut self) {
        for (number, (mut stored, thumbnail)) in self.folder.rooms() {
            let room = self.map.rooms.entry(number).or_default();
            stored.merge(room);
            *room = stored;
            self.thumbnails.entry(number).or_insert(thumbnail);
        }
    }

    pub(super) fn seen(&self) -> ByteSet {
        self.map.rooms.keys().copied().collect()
    }

    /// Call it after each tick.
    pub(super) fn note(&mut self, machine: &Machine, stores: bool) {
        let news = self.map.note(machine);
        if news.contains(machine.var(Var::ROOM)) {
            self.thumbnails.insert(machine.var(Var::ROOM), Picture::thumbnail(machine));
        }
        self.unstored |= news;
        if !stores {
            return;
        }
        for number in std::mem::replace(&mut self.unstored, ByteSet::NONE).iter() {
            if let Some((room, thumbnail)) =
                self.map.rooms.get(&number).zip(self.thumbnails.get(&number))
            {
                // The autosave reports a store that fails.
                _ = self.folder.keep(number, room, thumbnail);
            }
        }
    }

    /// The room that ego is in, then the others from near to far.
    fn rows(&self, analysis: &Analysis, here: u8, rows: &mut Rows) {
        let map = self.map.with_ways_back();
        let near = map.routes(here, |_, _| true).into_iter().map(|it| (it.0, Some(it.1)));
        let mut listed = Vec::from_iter([(here, Some(0))].into_iter().chain(near));
        let far = self.seen() - listed.iter().map(|it| it.0).collect();
        listed.extend(far.iter().map(|room| (room, None)));
        for (room, distance) in listed {
            let mut details = vec![match distance {
                Some(0) => "here".into(),
                Some(count) => format!("{count} away"),
                None => "no known way".into(),
            }];
            let untried = Vec::from_iter(map.untried(analysis, room).iter().map(|it| it.name()));
            if !untried.is_empty() {
                details.push(format!("untried: {}", untried.join(", ")));
            }
            let text = match self.folder.note(room) {
                note if note.is_empty() => format!("Room {room}"),
                note => format!("Room {room}: {note}"),
            };
            let thumbnail = self.thumbnails.get(&room).cloned();
            let action = if room == here {
                Action::Open(PanelKind::Note(room))
            } else {
                Action::WalkTo(room)
            };
            rows.add(Row { thumbnail, ..Row::new(text, details.join("; ")) }, action);
        }
    }
}

impl Session {
    pub(super) fn map_panel(&self, rows: &mut Rows) -> String {
        let machine = self.machine();
        self.map.rows(self.map.analysis(machine), machine.var(Var::ROOM), rows);
        "Choose a room to walk there, or the first to write a note on it.".into()
    }

    /// The room of the highlighted row, while the map is open.
    pub(super) fn room_in_view(&self) -> Option<u8> {
        let open = self.panels.last().filter(|open| open.kind == PanelKind::Map)?;
        match open.actions.get(open.panel.selected)? {
            Some(Action::WalkTo(room) | Action::Open(PanelKind::Note(room))) => Some(*room),
            _ => None,
        }
    }

    pub(super) fn walk_to_room(&mut self, room: u8) {
        self.hold_still();
        match self.map.map.walk_to(self.machine(), room) {
            Some(steps) => self.show(&steps),
            None => self.notice("No safe way there is known from here"),
        }
    }

    pub(super) fn write_note(&mut self, room: u8) {
        let note = self.panel().and_then(|panel| panel.field.clone()).unwrap_or_default();
        match self.map.folder.set_note(room, note.trim()) {
            Ok(()) => self.return_to(&[PanelKind::Map]),
            Err(error) => self.notice(format!("The note was not saved: {error}")),
        }
    }
}
