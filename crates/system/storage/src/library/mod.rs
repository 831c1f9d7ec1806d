//! The games that the player has, and a panel to choose from them. The games stay where they are.

mod card;
mod location;

use std::cmp::Reverse;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use daventry_engine::Cartridge;
use daventry_player::{Intent, Panel, Picture, Row, Store, time_ago};

use card::Card;
pub use location::Location;

/// What came of something done in the library.
#[derive(Debug, PartialEq, Eq)]
pub enum Response {
    Show(Panel),
    /// `None` is the bundled game.
    Play(Option<Location>),
    Leave,
}

#[derive(Clone)]
enum Action {
    Play(Card),
    Browse(PathBuf),
    Add(PathBuf),
}

pub struct Library {
    store: Rc<dyn Store>,
    /// For each row of the panel that was given out last.
    actions: Vec<Action>,
    is_browsing: bool,
}

impl Library {
    pub fn new(store: Rc<dyn Store>) -> Self {
        Self { store, actions: Vec::new(), is_browsing: false }
    }

    /// Adds a game, or brings it up to date. `played` is in milliseconds since 1970.
    pub fn note(
        &self,
        place: Option<Location>,
        game: &Arc<Cartridge>,
        played: Option<u64>,
    ) -> io::Result<()> {
        let mut card = Card::new(place, &game.game().title);
        let before = Card::read(&*self.store, &card.key("json")).ok();
        card.last_played = played.or(before.as_ref().and_then(|card| card.last_played));
        if card.read_cover(&*self.store).is_none() {
            card.write_cover(&*self.store, &Picture::title_screen(game))?;
        }
        if before.as_ref() == Some(&card) { Ok(()) } else { card.write(&*self.store) }
    }

    /// Adds all the games in a folder or a zip. Gives their places, and what went wrong.
    pub fn add(&self, path: &Path) -> (Vec<Location>, Vec<String>) {
        let (mut added, mut problems) = (Vec::new(), Vec::new());
        Location::at(path).search(&mut |found| {
            let noted = found.map_err(|error| error.to_string()).and_then(|(place, game)| {
                let noted = self.note(Some(place.clone()), &Arc::new(Cartridge::new(game)), None);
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
        let mut panel = self.panel(now);
        let is_new =
            |it: &Action| matches!(it, Action::Play(card) if card.place.as_ref() == added.first());
        panel.selected =
            self.actions.iter().position(is_new).filter(|_| !added.is_empty()).unwrap_or(0);
        let count = match added.len() {
            1 => "1 game was added.".into(),
            count => format!("{count} games were added."),
        };
        panel.note = [count].into_iter().chain(problems).collect::<Vec<_>>().join("\n");
        panel
    }

    /// The games, the one played last first.
    pub fn panel(&mut self, now: u64) -> Panel {
        let mut note =
            "Drop a folder or a zip here to add it. Delete takes a game off the list.".to_owned();
        let mut cards = Vec::new();
        let keys = self.store.list(card::FOLDER).unwrap_or_default();
        for key in keys.iter().filter(|key| key.ends_with(".json")) {
            match Card::read(&*self.store, key) {
                Ok(card) => cards.push(card),
                Err(error) => note = format!("{key} cannot be read: {error}"),
            }
        }
        cards.sort_by_cached_key(|card| (Reverse(card.last_played), card.title.to_lowercase()));
        let home = std::env::home_dir().unwrap_or_else(|| "/".into());
        let mut rows = vec![(Row::new("Add games...", ""), Action::Browse(home))];
        for card in cards {
            let detail = match card.last_played {
                _ if card.place.as_ref().is_some_and(|it| !it.path.exists()) => {
                    "Moved or deleted".into()
                }
                Some(then) => format!("Played {}", time_ago(then, now)),
                None => "Not played yet".into(),
            };
            let mut row = Row::new(&card.title, detail);
            row.thumbnail = Some(card.read_cover(&*self.store).unwrap_or_default());
            rows.push((row, Action::Play(card)));
        }
        let mut panel = self.show("Library", note, rows, false);
        panel.selected = 1.min(panel.rows.len() - 1);
        panel
    }

    fn show(
        &mut self,
        title: &str,
        note: String,
        rows: Vec<(Row, Action)>,
        is_browsing: bool,
    ) -> Panel {
        let (rows, actions) = rows.into_iter().unzip();
        (self.actions, self.is_browsing) = (actions, is_browsing);
        Panel::new(title, note, rows)
    }

    fn browse(&mut self, folder: &Path) -> Panel {
        let mut rows =
            vec![(Row::new("Add the games in this folder", ""), Action::Add(folder.into()))];
        let mut above: Vec<PathBuf> = folder.parent().map(PathBuf::from).into_iter().collect();
        if cfg!(windows) && above.is_empty() {
            above.extend(
                ('A'..='Z').map(|it| PathBuf::from(format!("{it}:\\"))).filter(|it| it.exists()),
            );
        }
        for path in above {
            rows.push((Row::new("..", path.to_string_lossy()), Action::Browse(path)));
        }
        for path in location::children(folder) {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            rows.push(if path.is_dir() {
                (Row::new(name + "/", ""), Action::Browse(path))
            } else {
                (Row::new(name, "Add"), Action::Add(path))
            });
        }
        self.show("Add games", folder.to_string_lossy().into(), rows, true)
    }

    /// For the panel that was given out last.
    pub fn act(&mut self, intent: Intent, now: u64) -> io::Result<Response> {
        let action = |row: usize| self.actions.get(row).cloned();
        Ok(Response::Show(match intent {
            Intent::Close | Intent::Dismiss if !self.is_browsing => return Ok(Response::Leave),
            Intent::Choose(row) => match action(row) {
                Some(Action::Play(card)) => return Ok(Response::Play(card.place)),
                Some(Action::Browse(folder)) => self.browse(&folder),
                Some(Action::Add(path)) => self.add_and_show(&path, now),
                None => self.panel(now),
            },
            Intent::Remove(row) => {
                let Some(Action::Play(card)) = action(row) else {
                    return Ok(Response::Show(self.panel(now)));
                };
                self.store.remove(&card.key("json"))?;
                _ = self.store.remove(&card.key("png"));
                let mut panel = self.panel(now);
                panel.note = format!(
                    "{} is off the list. Its files and saves are as they were.",
                    card.title
                );
                panel.selected = row.min(panel.rows.len() - 1);
                panel
            }
            Intent::Close | Intent::Dismiss | Intent::Turn { .. } | Intent::Options(_) => {
                self.panel(now)
            }
        }))
    }
}
