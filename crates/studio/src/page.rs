//! What every editor is given, and what it may ask of the studio.

use daventry_analysis::Edge;
use daventry_formats::ResourceId;
use daventry_ide::{Reference, Renamable};
use daventry_logic::Place;
use daventry_workspace::BuildError;
use eframe::egui::{self, Key, Modifiers, RichText, Ui};

use crate::app::Tool;
use crate::index::GameIndex;
use crate::look;
use crate::problems::Script;
use crate::project::{Addition, OpenProject};
use crate::resources::Task;
use crate::speaker::Speaker;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Page {
    Map,
    /// By its path in the project.
    File(String),
    /// The same, as plain text though it has an editor of its own.
    Text(String),
}

impl Page {
    pub fn path(&self) -> Option<&str> {
        match self {
            Self::Map => None,
            Self::File(path) | Self::Text(path) => Some(path),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Request {
    Show(Page),
    ShowResource(ResourceId),
    /// Puts the cursor there. The place may be in an earlier text of its file.
    ShowPlace(Place),
    /// The same, but the keys stay where they are.
    MarkPlace(Place),
    /// A line, from 1, of the text that the game runs.
    ShowLine(String, usize),
    /// The source of an offset in a logic.
    ShowCode(u8, u16),
    /// To the page and the place before the last of those.
    Back,
    ShowUses(Vec<Reference>),
    Find {
        in_one_file: bool,
    },
    Rename(Renamable),
    Use(Tool),
    Replay(Script),
    KeepRecording,
    /// In the author's own editor.
    OpenOutside(String),
    GoToRoom(u8),
    Add(Addition),
    ChangeResource(ResourceId, Task),
    /// Asks how to leave one room for another, or for a new one.
    Join {
        from: u8,
        to: Option<u8>,
        towards: Edge,
    },
    /// Shows a room's picture with the Stage tool.
    Stage {
        room: u8,
        picture: u8,
    },
    ChooseTracing,
}

pub struct PageContext<'a> {
    pub project: &'a mut OpenProject,
    pub game_index: &'a GameIndex,
    pub speaker: &'a mut Speaker,
    pub requests: &'a mut Vec<Request>,
    /// No text box, dialog or game is taking the keys.
    pub has_keys: bool,
}

impl PageContext<'_> {
    pub fn is_editable(&self) -> bool {
        self.project.folder().is_some()
    }

    /// Whether a key was pressed with no Ctrl or Alt.
    pub fn pressed(&self, ui: &Ui, key: Key) -> bool {
        self.has_keys
            && ui.input_mut(|input| !input.modifiers.alt && input.consume_key(Modifiers::NONE, key))
    }

    /// The way that an arrow key was pressed, across and down.
    pub fn arrow(&self, ui: &Ui) -> Option<(i32, i32)> {
        let ways = [
            (Key::ArrowLeft, (-1, 0)),
            (Key::ArrowRight, (1, 0)),
            (Key::ArrowUp, (0, -1)),
            (Key::ArrowDown, (0, 1)),
        ];
        ways.into_iter().find(|&(key, _)| self.pressed(ui, key)).map(|(_, way)| way)
    }

    /// In place of an editor whose file cannot be read.
    pub fn show_broken(&mut self, ui: &mut Ui, path: &str, error: &BuildError) {
        look::well().show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(format!("{path} can be edited here again once its text is mended."));
                if ui.button("Edit it as text").clicked() {
                    let place = error.errors().find_map(|it| it.place.clone());
                    self.requests.push(
                        place.map_or(Request::Show(Page::Text(path.into())), Request::ShowPlace),
                    );
                }
            });
            egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
                for error in error.errors() {
                    ui.add_space(8.0);
                    ui.label(RichText::new(error.to_string()).monospace().color(look::ERROR));
                }
            });
        });
    }
}

/// A value that is worked out again only when what it depends on has changed.
pub struct Cached<K, T>(Option<(K, T)>);

impl<K, T> Default for Cached<K, T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, T> Cached<K, T> {
    pub fn get(&mut self, key: K, make: impl FnOnce() -> T) -> &mut T {
        self.0.take_if(|(known, _)| *known != key);
        &mut self.0.get_or_insert_with(|| (key, make())).1
    }
}

/// Turns the time between frames into the game's ticks.
#[derive(Default)]
pub struct Ticker {
    last: Option<f64>,
    owed: f64,
}

impl Ticker {
    /// After a longer delay than this, the time is dropped.
    const MOST_TICKS: f64 = 15.0;

    pub fn ticks(&mut self, context: &egui::Context) -> u32 {
        let now = context.input(|input| input.time);
        let passed = self.last.replace(now).map_or(0.0, |last| now - last);
        self.owed =
            Self::MOST_TICKS.min(self.owed + passed * f64::from(daventry_engine::TICKS_PER_SECOND));
        let ticks = self.owed.floor();
        self.owed -= ticks;
        ticks as u32
    }
}
