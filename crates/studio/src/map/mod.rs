//! The rooms, and the ways between them. A drag from one to another makes an exit.

mod exits;
mod joining;

use std::collections::BTreeMap;

use daventry_analysis::Edge;
use daventry_formats::Kind;
use daventry_inspect::atlas::MappedRoom;
use eframe::egui::{
    Align2, FontId, Painter, Panel, PointerButton, Pos2, Rect, Role, ScrollArea, Sense, Stroke,
    StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use crate::look::{self, Icon};
use crate::page::{PageContext, Request};
use crate::project::{Addition, name_in};
use crate::stage::{Survey, Surveyor};
use crate::thumbnails::Thumbnails;
pub use joining::Joining;

type Rooms = BTreeMap<u8, MappedRoom>;

/// A room's picture at the usual zoom, and the distance from it to the next.
const CARD: Vec2 = vec2(160.0, 84.0);
const CELL: Vec2 = vec2(200.0, 132.0);
const ZOOMS: std::ops::RangeInclusive<f32> = 0.3..=2.0;

#[derive(Default)]
pub struct Map {
    chosen: Option<u8>,
    /// `None` fits the rooms in the window.
    zoom: Option<f32>,
    surveyor: Surveyor,
}

pub fn room_name(number: u8, cx: &PageContext<'_>) -> String {
    let path = cx.project.resources.get(&Kind::Logic.id(number));
    format!("Room {number} {}", path.map(|path| name_in(path)).unwrap_or_default()).trim().into()
}

impl Map {
    pub fn ui(&mut self, ui: &mut Ui, thumbnails: &mut Thumbnails, cx: &mut PageContext<'_>) {
        // What is only read has no unsaved edits.
        if cx.is_editable() {
            self.surveyor.follow(cx.project);
        }
        let survey = self.surveyor.survey.take();
        self.show(ui, survey.as_ref(), thumbnails, cx);
        self.surveyor.survey = survey;
    }

    fn show(
        &mut self,
        ui: &mut Ui,
        survey: Option<&Survey>,
        thumbnails: &mut Thumbnails,
        cx: &mut PageContext<'_>,
    ) {
        let rooms = survey.map_or_else(|| cx.game_index.rooms(), Survey::map);
        let cells = rooms.values().map(|room| vec2(room.cell.0 as f32, room.cell.1 as f32));
        let size = (cells.fold(Vec2::ZERO, Vec2::max) + Vec2::splat(1.0)) * CELL;
        let fitting = ((ui.available_size() - vec2(24.0, 104.0)) / size).min_elem();
        let zoom = self.zoom.unwrap_or(fitting).clamp(*ZOOMS.start(), *ZOOMS.end());
        Panel::top("map tools")
            .frame(look::bar())
            .show(ui, |ui| ui.horizontal(|ui| self.tools(ui, zoom, rooms, cx)));
        if let Some(survey) = survey {
            let exits = Panel::bottom("map exits").frame(look::bar());
            exits.show(ui, |ui| ui.horizontal_wrapped(|ui| self.exits(ui, survey, cx)));
        }
        look::well().show(ui, |ui| {
            if rooms.is_empty() {
                ui.centered_and_justified(|ui| {
                    ui.weak("The map shows the rooms of the last build that worked. It has none.")
                });
                return;
            }
            let factor = ui.input(|input| input.zoom_delta());
            if factor != 1.0 && ui.ui_contains_pointer() {
                self.zoom = Some(zoom * factor);
            }
            let whole = (size * zoom).max(ui.available_size());
            let area = ScrollArea::both()
                .scroll_source(eframe::egui::containers::scroll_area::ScrollSource::ALL);
            area.show(ui, |ui| {
                let origin = ui.allocate_space(whole).1.center() - size * zoom / 2.0;
                self.rooms(ui, origin, zoom, rooms, thumbnails, cx);
            });
        });
    }

    fn tools(&mut self, ui: &mut Ui, zoom: f32, rooms: &Rooms, cx: &mut PageContext<'_>) {
        if cx.is_editable() && ui.button("New room…").clicked() {
            cx.requests.push(Request::Add(Addition::Room));
        }
        for (icon, name, factor) in
            [(Icon::MINUS, "Zoom out", 1.0 / 1.3), (Icon::PLUS, "Zoom in", 1.3)]
        {
            if icon.button(ui, name, true) {
                self.zoom = Some(zoom * factor);
            }
        }
        if ui.selectable_label(self.zoom.is_none(), "Fit").clicked() {
            self.zoom = None;
        }
        ui.separator();
        let Some((&number, room)) = self.chosen.and_then(|number| rooms.get_key_value(&number))
        else {
            ui.weak(format!(
                "{}. Click one to choose it, or twice for its picture.",
                look::counted(rooms.len(), "room")
            ));
            return;
        };
        ui.label(room_name(number, cx));
        if let Some(&picture) = room.pictures.first()
            && ui.button("Picture").clicked()
        {
            cx.requests.push(Request::ShowResource(Kind::Picture.id(picture)));
        }
        if let Some(&picture) = room.pictures.first()
            && ui.button("Stage").on_hover_text("Its boxes, doors and objects").clicked()
        {
            cx.requests.push(Request::Stage { room: number, picture });
        }
        if ui.button("Logic").clicked() {
            cx.requests.push(Request::ShowResource(Kind::Logic.id(number)));
        }
        if ui.button("Play here").clicked() {
            cx.requests.push(Request::GoToRoom(number));
        }
    }

    /// Those of the chosen room, each a link to its line.
    fn exits(&self, ui: &mut Ui, survey: &Survey, cx: &mut PageContext<'_>) {
        if let Some(error) = &self.surveyor.error {
            ui.colored_label(
                look::WARNING,
                format!("The map is of the last text that built: {error}"),
            );
            return;
        }
        ui.weak("Drag from a room to another, or to a free place, to make an exit.");
        for exit in self.chosen.into_iter().flat_map(|room| exits::exits(survey, room)) {
            let by = exit.cause.edge.map(|edge| format!(" by the {} edge", exits::side_name(edge)));
            if ui.link(format!("To room {}{}", exit.to, by.unwrap_or_default())).clicked()
                && let Some(place) = survey.place_of(exit.site)
            {
                cx.requests.push(Request::ShowPlace(place));
            }
        }
    }

    fn rooms(
        &mut self,
        ui: &mut Ui,
        origin: Pos2,
        zoom: f32,
        rooms: &Rooms,
        thumbnails: &mut Thumbnails,
        cx: &mut PageContext<'_>,
    ) {
        let card = |room: &MappedRoom| {
            let cell = vec2(room.cell.0 as f32 + 0.5, room.cell.1 as f32 + 0.5);
            Rect::from_center_size(origin + cell * CELL * zoom, CARD * zoom)
        };
        let exits =
            rooms.iter().flat_map(|(&from, room)| room.exits.iter().map(move |&to| (from, to)));
        let (own, others): (Vec<_>, Vec<_>) = exits
            .filter(|(_, to)| rooms.contains_key(to))
            .partition(|it| Some(it.0) == self.chosen);
        for (from, to) in others {
            let (from, to) = (&rooms[&from], &rooms[&to]);
            let is_near = (from.cell.0 - to.cell.0).abs().max((from.cell.1 - to.cell.1).abs()) <= 1;
            arrow(
                ui.painter(),
                card(from),
                card(to),
                Stroke::new(1.5, look::FAINT.gamma_multiply(if is_near { 1.0 } else { 0.25 })),
            );
        }
        let mut dragged = None;
        for (&number, room) in rooms {
            let (rect, name) = (card(room), room_name(number, cx));
            let sense = if cx.is_editable() { Sense::click_and_drag() } else { Sense::click() };
            let response = ui.interact(rect, ui.scope_id().with(number), sense);
            if response.dragged_by(PointerButton::Primary)
                || response.drag_stopped_by(PointerButton::Primary)
            {
                (dragged, self.chosen) = (Some((number, response.drag_stopped())), Some(number));
            }
            response.widget_info(|| {
                WidgetInfo::selected(Role::Button, true, self.chosen == Some(number), &name)
            });
            let picture = room.pictures.first().map(|&picture| Kind::Picture.id(picture));
            if response.double_clicked() {
                cx.requests.push(Request::ShowResource(picture.unwrap_or(Kind::Logic.id(number))));
            } else if response.clicked() {
                self.chosen = Some(number);
            }
            if !ui.is_rect_visible(rect) {
                continue;
            }
            let painter = ui.painter();
            painter.rect_filled(rect, 2, look::RAISED);
            if let Some(texture) =
                picture.and_then(|id| thumbnails.get(id, cx.project, cx.game_index.game()))
            {
                texture.paint(painter, rect, 1.0);
            }
            let text = if zoom < 0.7 { number.to_string() } else { name };
            let label = painter.layout_no_wrap(
                text,
                FontId::proportional(12.5),
                if room.is_first { look::GOOD } else { look::TEXT },
            );
            let plate =
                Align2::LEFT_BOTTOM.anchor_size(rect.left_bottom(), label.size() + vec2(8.0, 2.0));
            painter.rect_filled(plate, 0, look::WELL.gamma_multiply(0.85));
            painter.galley(plate.min + vec2(4.0, 1.0), label, look::TEXT);
            if self.chosen == Some(number) || response.contains_pointer() {
                painter.rect_stroke(rect, 2, (2.0, look::ACCENT), StrokeKind::Outside);
            }
        }
        for (from, to) in own {
            arrow(
                ui.painter(),
                card(&rooms[&from]),
                card(&rooms[&to]),
                Stroke::new(2.0, look::ACCENT),
            );
        }
        let Some(((from, is_dropped), pointer)) = dragged.zip(ui.pointer_interact_pos()) else {
            return;
        };
        let start = card(&rooms[&from]);
        if start.contains(pointer) || !ui.clip_rect().contains(pointer) {
            return;
        }
        let end = Rect::from_center_size(pointer, Vec2::ZERO);
        arrow(ui.painter(), start, end, Stroke::new(2.5, look::WARNING));
        if is_dropped {
            let to = rooms.iter().find(|(_, room)| card(room).contains(pointer)).map(|(&to, _)| to);
            cx.requests.push(Request::Join {
                from,
                to,
                towards: edge_towards((pointer - start.center()) / CELL),
            });
        }
    }
}

fn edge_towards(way: Vec2) -> Edge {
    match way.x.abs() >= way.y.abs() {
        true if way.x > 0.0 => Edge::East,
        true => Edge::West,
        false if way.y > 0.0 => Edge::South,
        false => Edge::North,
    }
}

fn arrow(painter: &Painter, from: Rect, to: Rect, stroke: Stroke) {
    let way = (to.center() - from.center()).normalized();
    let tip = to.expand(3.0).intersects_ray_from_center(-way);
    painter.line_segment([from.expand(3.0).intersects_ray_from_center(way), tip], stroke);
    for side in [way.rot90(), -way.rot90()] {
        painter.line_segment([tip, tip - 6.0 * way + 4.0 * side], stroke);
    }
}
