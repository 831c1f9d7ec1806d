//! What the library's panels hold.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use daventry_player::{Panel, Row, time_ago};

use super::card::Card;
use super::{Action, Library, location};

impl Library {
    /// The games, the one played last first.
    pub fn panel(&mut self, now: u64) -> Panel {
        let mut note =
            "Drop a folder, zip or disk here to add it. A right click or F2 renames.".to_owned();
        let mut cards = Vec::new();
        for (key, card) in self.cards() {
            match card {
                Ok(card) => cards.push(self.with_edition(card)),
                Err(error) => note = format!("{key} cannot be read: {error}"),
            }
        }
        cards.sort_by_cached_key(|card| {
            (Reverse(card.last_played), card.shown_name().to_lowercase())
        });
        let home = std::env::home_dir().unwrap_or_else(|| "/".into());
        let mut rows = vec![(Row::new("Add games...", ""), Action::Browse(home))];
        for card in &cards {
            let is_twin =
                |it: &&Card| it.shown_name() == card.shown_name() && it.edition == card.edition;
            let mut edition = card.edition.clone().unwrap_or_default();
            if let Some(place) =
                card.place.as_ref().filter(|_| cards.iter().filter(is_twin).count() > 1)
            {
                edition = format!("{edition}, {}", place.name());
            }
            let played = match card.last_played {
                _ if card.place.as_ref().is_some_and(|it| !it.path.exists()) => {
                    "Moved or deleted".into()
                }
                Some(then) => format!("Played {}", time_ago(then, now)),
                None => "Not played yet".into(),
            };
            let mut row = Row::new(card.shown_name(), format!("{edition}\n{played}").trim());
            row.thumbnail = Some(card.read_cover(&*self.store).unwrap_or_default());
            rows.push((row, Action::Play(card.clone())));
        }
        let mut panel = self.show("Library", note, rows);
        (panel.is_grid, self.shows_covers) = (true, true);
        panel.selected = 1.min(panel.rows.len() - 1);
        panel
    }

    /// The games, with one of them selected.
    pub(super) fn panel_at(&mut self, wanted: &Card, now: u64) -> Panel {
        let mut panel = self.panel(now);
        let is_wanted =
            |it: &Action| matches!(it, Action::Play(card) if card.place == wanted.place);
        panel.selected = self.actions.iter().position(is_wanted).unwrap_or(panel.selected);
        panel
    }

    fn show(&mut self, title: &str, note: String, rows: Vec<(Row, Action)>) -> Panel {
        let (rows, actions) = rows.into_iter().unzip();
        (self.actions, self.shows_covers) = (actions, false);
        Panel::new(title, note, rows)
    }

    pub(super) fn options_panel(&mut self, card: &Card) -> Panel {
        let mut play = Row::new("Play", card.edition.clone().unwrap_or_default());
        play.thumbnail = card.read_cover(&*self.store);
        let rows = vec![
            (Row::new("Rename", ""), Action::AskName(card.clone())),
            (play, Action::Play(card.clone())),
            (Row::new("Take it off the list", ""), Action::Remove(card.clone())),
            (Row::new("Back", "Esc"), Action::Show(card.clone())),
        ];
        let place = card.place.as_ref().map(|place| place.path.to_string_lossy().into_owned());
        self.show(card.shown_name(), place.unwrap_or("Comes with Daventry".into()), rows)
    }

    pub(super) fn name_panel(&mut self, card: &Card) -> Panel {
        let rows = vec![
            (Row::new("Rename", "Enter"), Action::Rename(card.clone())),
            (Row::new("Cancel", "Esc"), Action::Show(card.clone())),
        ];
        let note = format!("With no name, it is {}.", card.title);
        Panel { field: Some(card.shown_name().into()), ..self.show("Name of the game", note, rows) }
    }

    pub(super) fn folder_panel(&mut self, folder: &Path) -> Panel {
        let mut rows = vec![
            (Row::new("Add the games in this folder", ""), Action::Add(folder.into())),
            (Row::new("Back to the library", "Esc"), Action::Back),
        ];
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
        self.show("Add games", folder.to_string_lossy().into(), rows)
    }
}
