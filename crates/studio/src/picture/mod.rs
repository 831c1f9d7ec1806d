//! The picture editor.

mod advice;
mod arrange;
mod bars;
mod canvas;
mod commands;
mod figures;
mod gaps;
mod groups;
mod handles;
mod ink;
mod list;
mod select;
mod shape;
mod status;
#[cfg(test)]
mod tests;
mod tools;
mod tracing;
mod transform;
mod walker;

use daventry_formats::picture::{Brushes, Point};
use daventry_formats::{Kind, USUAL_HORIZON};
use daventry_graphics::{Bands, Screens};
use daventry_inspect::atlas::MappedRoom;
use daventry_loader::{Game, Picture};
use daventry_workspace::{BuildError, text};
use eframe::egui::{Panel, Ui};
pub use ink::colour_name;
pub use tracing::Tracing;

use crate::look;
use crate::page::{Cached, PageContext};
use crate::project::{OpenProject, Version, has_extension};
use crate::stage::Stage;
use canvas::Canvas;
use figures::Figures;
use gaps::Gap;
use groups::Selection;
use ink::Ink;
use list::List;
use select::Hold;
use tools::{Gesture, Tool};
use walker::Walker;

/// What the room's logic would say, if the picture has one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Room {
    horizon: u8,
    bands: Bands,
    ego_view: u8,
    ignores_blocks: bool,
    stays_on_land: bool,
}

type Gaps = Vec<(Gap, Ink)>;

pub struct PictureEditor {
    path: String,
    brushes: Brushes,
    /// Of the text that `list` or `error` is from.
    version: Option<Version>,
    list: List,
    error: Option<BuildError>,
    idle_fills: Vec<usize>,
    /// How many drawings are shown, if not all. New ones go after these.
    step: Option<usize>,
    selection: Selection,
    /// A point of the one selected drawing.
    point: Option<usize>,
    /// The list is to scroll to the selection.
    reveals: bool,
    wants_commands: Option<bool>,
    tool: Tool,
    ink: Ink,
    /// Closed shapes are drawn with their insides.
    draws_solids: bool,
    gesture: Option<Gesture>,
    hold: Option<Hold>,
    /// What the author should know about the last change.
    remark: Option<String>,
    /// The line that the next click goes on with.
    open_line: Option<usize>,
    hovered: Option<Point>,
    canvas: Canvas,
    pub tracing: Option<Tracing>,
    number: Option<u8>,
    room: Room,
    /// As the last build had it, before any change that was made here.
    built_room: Room,
    walker: Walker,
    stage: Stage,
    screens: Cached<(Option<Version>, usize), Box<Screens>>,
    figures: Cached<Option<Version>, Figures>,
    leaks: Cached<(Option<Version>, usize), Gaps>,
    wall_gaps: Cached<(Option<Version>, usize, u8, u8), Gaps>,
    explanation: Cached<(Option<Version>, usize), advice::Explanation>,
}

impl PictureEditor {
    pub fn new(path: &str, number: Option<u8>, cx: &PageContext<'_>) -> Self {
        let room = Room::of(number, cx);
        Self {
            path: path.into(),
            brushes: Brushes::default(),
            version: None,
            list: List::default(),
            error: None,
            idle_fills: Vec::new(),
            step: None,
            selection: Selection::new(),
            point: None,
            reveals: false,
            wants_commands: None,
            tool: Tool::Select,
            ink: Ink { colour: Some(0), ..Ink::default() },
            draws_solids: false,
            gesture: None,
            hold: None,
            remark: None,
            open_line: None,
            hovered: None,
            canvas: Canvas::default(),
            tracing: None,
            number,
            room,
            built_room: room,
            walker: Walker::default(),
            stage: Stage::default(),
            screens: Cached::default(),
            figures: Cached::default(),
            leaks: Cached::default(),
            wall_gaps: Cached::default(),
            explanation: Cached::default(),
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        if self.version != Some(cx.project.version(&self.path)) {
            let count = self.list.drawings.len();
            self.load(cx);
            (self.gesture, self.hold, self.remark) = (None, None, None);
            // Undo may have taken back a point of the open line, or the whole of it.
            self.open_line.take_if(|_| self.list.drawings.len() != count);
        }
        if let Some(error) = &self.error {
            return cx.show_broken(ui, &self.path, error);
        }
        let built = Room::of(self.number, cx);
        if std::mem::replace(&mut self.built_room, built) != built {
            self.room = built;
        }
        self.take_keys(ui, cx);
        if self.number.is_some_and(|number| self.stage.is_asked_for(ui, number)) {
            self.choose_tool(Tool::Stage);
        }
        if self.tool == Tool::Stage {
            self.stage.follow(ui, self.number, cx);
        }
        Panel::top("picture tools").frame(look::bar()).show(ui, |ui| self.bars(ui, cx));
        let status = Panel::bottom("picture status").frame(look::bar()).exact_size(66.0);
        status.show(ui, |ui| self.status(ui, cx));
        let commands = Panel::right("picture commands").frame(look::bar()).resizable(false);
        if self.lists_commands(ui) {
            commands.exact_size(228.0).show(ui, |ui| match self.tool {
                Tool::Stage => self.stage.list(ui, cx),
                _ => self.commands(ui, cx),
            });
        }
        look::well().show(ui, |ui| self.canvas(ui, cx));
    }

    /// In a narrow window the list gives way to the picture, unless it is asked for.
    fn lists_commands(&self, ui: &Ui) -> bool {
        self.wants_commands.unwrap_or(ui.max_rect().width() > 560.0)
    }

    fn load(&mut self, cx: &PageContext<'_>) {
        self.version = Some(cx.project.version(&self.path));
        self.brushes = cx.project.profile.brushes;
        (self.list, self.error) = match List::read(&cx.project.source(&self.path)) {
            Ok(list) => (list, None),
            Err(error) => (List::default(), Some(error)),
        };
        self.idle_fills = advice::idle_fills(&self.list, self.brushes);
        let count = self.list.drawings.len();
        self.step.take_if(|step| *step >= count);
        self.select_whole_groups();
    }

    fn select_whole_groups(&mut self) {
        let kept = self.selection.range(..self.list.drawings.len());
        self.selection = kept.flat_map(|&at| self.list.span(at)).collect();
    }

    /// Changes the list, and with it the text. Text that would not build is refused.
    fn edit<T>(&mut self, cx: &mut PageContext<'_>, change: impl FnOnce(&mut List) -> T) -> T {
        let result = change(&mut self.list);
        self.remark = None;
        match self.list.rebuilt() {
            Ok(_) => cx.project.document(&self.path).edit(self.list.text()),
            Err(error) => {
                self.remark =
                    Some(format!("That change was not made: {}.", look::first_error(&error)));
            }
        }
        self.load(cx);
        result
    }

    /// How many drawings are shown.
    fn shown(&self) -> usize {
        self.step.unwrap_or(self.list.drawings.len())
    }

    fn step_to(&mut self, count: usize) {
        let count = count.min(self.list.drawings.len());
        self.step = (count < self.list.drawings.len()).then_some(count);
        self.select(count.checked_sub(1).filter(|&last| self.list.mark(last).is_none()));
    }

    fn select(&mut self, places: impl IntoIterator<Item = usize>) {
        (self.point, self.open_line, self.reveals) = (None, None, true);
        self.selection = places.into_iter().collect();
        self.select_whole_groups();
    }

    /// The selected drawing, if there is just one.
    fn chosen(&self) -> Option<usize> {
        self.selection.first().copied().filter(|_| self.selection.len() == 1)
    }

    fn is_dragging(&self) -> bool {
        self.gesture.is_some() || self.hold.is_some()
    }

    fn screens(&mut self) -> &Screens {
        let shown = self.shown();
        self.screens.get((self.version, shown), || self.list.draw(shown, self.brushes))
    }

    /// The leaks of the selected fill. None are looked for in the middle of a gesture.
    fn leaks(&mut self) -> Gaps {
        let Some(fill) = self.chosen().filter(|_| !self.is_dragging()) else {
            return Gaps::new();
        };
        self.leaks
            .get((self.version, fill), || advice::leaks(&self.list, fill, self.brushes))
            .clone()
    }

    fn wall_gaps(&mut self, cx: &PageContext<'_>) -> Gaps {
        if !self.canvas.shows_wall_gaps
            || self.tool == Tool::Stage
            || self.is_dragging()
            || self.open_line.is_some()
        {
            return Gaps::new();
        }
        let (shown, width, horizon) = (self.shown(), self.room.feet(cx), self.room.horizon);
        let find = || advice::wall_gaps(&self.list.draw(shown, self.brushes), width, horizon);
        self.wall_gaps.get((self.version, shown, width, horizon), find).clone()
    }
}

/// A picture's screens, with its unsaved edits. `None` if it cannot be read.
pub fn screens_of(number: u8, project: &OpenProject, game: Option<&Game>) -> Option<Box<Screens>> {
    let path = project.resources.get(&Kind::Picture.id(number))?;
    let (mut screens, brushes) = (Box::<Screens>::default(), project.profile.brushes);
    if has_extension(path, "pic") {
        screens.draw_picture(&text::read_picture(&project.source(path)).ok()?.0, brushes);
    } else {
        match game?.picture(number).ok()? {
            Picture::Vector(data) => screens.draw_picture(data, brushes),
            Picture::Bitmap(pixels) => screens.visual.copy_from_slice(&pixels[..]),
        }
    }
    Some(screens)
}

/// Those of the room that draws a picture.
pub fn bands_of(picture: u8, cx: &PageContext<'_>) -> Bands {
    Room::of(Some(picture), cx).bands
}

impl Room {
    /// The room of the picture's own number, or else any that draws it.
    fn of(picture: Option<u8>, cx: &PageContext<'_>) -> Self {
        let rooms = cx.game_index.rooms();
        let draws_it = |room: &&MappedRoom| picture.is_some_and(|it| room.pictures.contains(&it));
        let own = picture.and_then(|number| rooms.get(&number)).filter(draws_it);
        let known = own.or_else(|| rooms.values().find(draws_it));
        Self {
            horizon: known.map_or(USUAL_HORIZON, |room| room.horizon),
            bands: known.map(|room| room.bands).unwrap_or_default(),
            ego_view: known
                .into_iter()
                .chain(rooms.values())
                .find_map(|it| it.ego_view)
                .unwrap_or(0),
            ignores_blocks: false,
            stays_on_land: false,
        }
    }

    /// How wide ego stands.
    fn feet(self, cx: &PageContext<'_>) -> u8 {
        const USUAL: u8 = 7;
        let view = cx.game_index.game().and_then(|game| game.view(self.ego_view).ok());
        view.and_then(|view| view.cel(0, 0)).map_or(USUAL, |cel| cel.width)
    }
}
