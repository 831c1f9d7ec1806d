//! The games that the player has, and a panel to choose from them. The games stay where they are.

mod card;
mod location;
mod panels;

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use daventry_engine::PreparedGame;
use daventry_player::{Intent, Panel, Picture, Store, check_playable, edition_name};

use card::Card;
pub use location::Location;

const LONGEST_NAME: usize = 80;

/// What came of something done in the library.
#[derive(Debug, PartialEq, Eq)]
pub enum Response {
    Show(Panel),
    /// `None` is the bundled game.
    Play(Option<Location>),
    Leave,
    /// Nothing came of it.
    Stay,
}

#[derive(Clone)]
enum Action {
    Play(Card),
    Options(Card),
    AskName(Card),
    Rename(Card),
    Remove(Card),
    /// Back to the covers, at this one.
    Show(Card),
    Back,
    Browse(PathBuf),
    Add(PathBuf),
}

pub struct Library {
    store: Rc<dyn Store>,
    /// For each row of the panel that was given out last.
    actions: Vec<Action>,
    shows_covers: bool,
}

impl Library {
    pub fn new(store: Rc<dyn Store>) -> Self {
        Self { store, actions: Vec::new(), shows_covers: false }
    }

    /// Adds a game, or brings it up to date. `played` is in milliseconds since 1970.
    pub fn note(
        &self,
        place: Option<Location>,
        game: &Arc<PreparedGame>,
        played: Option<u64>,
    ) -> io::Result<()> {
        let mut card = Card::new(place, &game.game().title);
        let before = Card::read(&*self.store, &card.key("json")).ok();
        card.last_played = played.or(before.as_ref().and_then(|card| card.last_played));
        card.edition = Some(edition_name(game.game()));
        if let Some(named) = before.as_ref().filter(|card| card.name.is_some()) {
            card.name.clone_from(&named.name);
            // A game that is opened from the library has been given its name.
            if named.name.as_ref() == Some(&card.title) {
                card.title.clone_from(&named.title);
            }
        }
        if card.read_cover(&*self.store).is_none() {
            card.write_cover(&*self.store, &Picture::title_screen(game))?;
        }
        if before.as_ref() == Some(&card) { Ok(()) } else { card.write(&*self.store) }
    }

    fn cards(&self) -> Vec<(String, io::Result<Card>)> {
        let mut keys = self.store.list(card::FOLDER).unwrap_or_default();
        keys.retain(|key| key.ends_with(".json"));
        keys.into_iter().map(|key| (key.clone(), Card::read(&*self.store, &key))).collect()
    }

    /// A card of format 1 names no edition, so its game is opened once for that.
    fn with_edition(&self, mut card: Card) -> Card {
        let place = card.place.as_ref().filter(|_| card.edition.is_none());
        if let Some(game) = place.and_then(|place| place.open().ok()) {
            card.edition = Some(edition_name(&game));
            // If it cannot be stored, it is found again the next time.
            _ = card.write(&*self.store);
        }
        card
    }

    /// Whether it has any but the bundled game.
    pub fn holds_games(&self) -> bool {
        self.cards().into_iter().any(|(_, card)| card.is_ok_and(|card| card.place.is_some()))
    }

    /// The name that the player has given a game.
    pub fn name_of(&self, place: Option<Location>) -> Option<String> {
        Card::read(&*self.store, &Card::new(place, "").key("json")).ok()?.name
    }

    /// Adds all the games in a folder or a zip. Gives their places, and what went wrong.
    pub fn add(&self, path: &Path) -> (Vec<Location>, Vec<String>) {
        let (mut added, mut problems) = (Vec::new(), Vec::new());
        Location::at(path).search(&mut |found| {
            let noted = found.map_err(|error| error.to_string()).and_then(|(place, game)| {
                check_playable(&game)
                    .map_err(|why| format!("{} is not added: {why}", place.name()))?;
                let noted =
                    self.note(Some(place.clone()), &Arc::new(PreparedGame::new(game)), None);
                noted.map(|()| place).map_err(|error| error.to_string())
            });
            match noted {
                Ok(place) => added.push(place),
                Err(problem) => problems.push(problem),
            }
        });
        (added, problems)
    }

    /// Adds them, and shows the list with a word on how that went.
    pub fn add_and_show(&mut self, path: &Path, now: u64) -> Panel {
        let (added, problems) = self.add(path);
        let mut panel = match added.first() {
            Some(first) => self.panel_at(&Card::new(Some(first.clone()), ""), now),
            None => Panel { selected: 0, ..self.panel(now) },
        };
        let count = match added.len() {
            1 => "1 game was added.".into(),
            count => format!("{count} games were added."),
        };
        panel.note = [count].into_iter().chain(problems).collect::<Vec<_>>().join("\n");
        panel
    }

    /// For the panel that was given out last. `typed` is what its field holds.
    pub fn act(&mut self, intent: Intent, typed: &str, now: u64) -> io::Result<Response> {
        let action = |row: usize| self.actions.get(row).cloned();
        let card = |row: usize| match action(row) {
            Some(Action::Play(card)) if self.shows_covers => Some(card),
            _ => None,
        };
        let action = match intent {
            Intent::Close | Intent::Dismiss if self.shows_covers => return Ok(Response::Leave),
            Intent::Close | Intent::Dismiss => {
                let mut ways_back = self.actions.iter().filter(|it| matches!(it, Action::Show(_)));
                Some(ways_back.next().cloned().unwrap_or(Action::Back))
            }
            Intent::Choose(row) => action(row),
            Intent::Remove(row) => card(row).map(Action::Remove),
            Intent::Options(row) => card(row).map(Action::Options),
            Intent::Turn { .. } => None,
        };
        action.map_or(Ok(Response::Stay), |action| self.perform(action, typed, now))
    }

    fn perform(&mut self, action: Action, typed: &str, now: u64) -> io::Result<Response> {
        Ok(Response::Show(match action {
            Action::Play(card) => return Ok(Response::Play(card.place)),
            Action::Options(card) => self.options_panel(&card),
            Action::AskName(card) => self.name_panel(&card),
            Action::Rename(mut card) => {
                let name: String = typed.trim().chars().take(LONGEST_NAME).collect();
                card.name = (!name.is_empty() && name != card.title).then_some(name);
                card.write(&*self.store)?;
                self.panel_at(&card, now)
            }
            Action::Remove(card) => {
                let row = self.panel_at(&card, now).selected;
                self.store.remove(&card.key("json"))?;
                _ = self.store.remove(&card.key("png"));
                let mut panel = self.panel(now);
                let name = card.shown_name();
                panel.note =
                    format!("{name} is off the list. Its files and saves are as they were.");
                panel.selected = row.min(panel.rows.len() - 1);
                panel
            }
            Action::Show(card) => self.panel_at(&card, now),
            Action::Back => self.panel(now),
            Action::Browse(folder) => self.folder_panel(&folder),
            Action::Add(path) => self.add_and_show(&path, now),
        }))
    }
}
