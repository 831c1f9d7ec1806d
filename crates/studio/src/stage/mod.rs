//! Staging a room: its logic's boxes, doors and objects, shown on its picture and dragged there.

mod arguments;
mod paint;
mod props;
mod survey;

pub use arguments::argument;
use daventry_formats::picture::{HEIGHT, WIDTH};
use daventry_ide::Change;
use eframe::egui::{ComboBox, Context, Id, Label, Pos2, RichText, Ui};
pub use survey::{Survey, Surveyor};

use crate::look::{self, Grid, PointerEvent};
use crate::map::room_name;
use crate::page::{PageContext, Request};
use props::{Prop, Sort, props};

/// How near the pointer must be to a side or a point, in the window's points.
const GRASP: f32 = 6.0;
/// The sorts that are shown or hidden together.
const FILTERS: [(&str, &[Sort]); 4] = [
    ("Boxes", &[Sort::Box, Sort::Block]),
    ("Doors", &[Sort::Door]),
    ("Objects", &[Sort::Object]),
    ("Goals", &[Sort::Goal]),
];

struct Drag {
    from: Pos2,
    /// For each of the prop's numbers, whether it follows the pointer.
    follows: Vec<bool>,
    before: Vec<u8>,
}

#[derive(Default)]
pub struct Stage {
    surveyor: Surveyor,
    /// Those that draw the picture.
    rooms: Vec<u8>,
    room: Option<u8>,
    props: Vec<Prop>,
    is_hidden: [bool; FILTERS.len()],
    chosen: Option<usize>,
    hovered: Option<usize>,
    drag: Option<Drag>,
    refusal: Option<String>,
}

/// The numbers after a move, which stops at the edges of the picture and turns no box inside out.
fn moved(before: &[u8], follows: &[bool], by: (i32, i32)) -> Vec<u8> {
    let is_column = |index: usize| before.len() > 1 && index.is_multiple_of(2);
    let shift = |of_columns: bool| {
        let (by, last) = if of_columns { (by.0, WIDTH - 1) } else { (by.1, HEIGHT - 1) };
        let moving = (0..before.len()).filter(|&it| follows[it] && is_column(it) == of_columns);
        moving.fold(by, |by, index| {
            let own = i32::from(before[index]);
            let facing =
                before.get(index ^ 2).filter(|_| !follows[index ^ 2]).map(|&it| i32::from(it));
            let (least, most) = match facing {
                Some(facing) if index < 2 => (0, facing),
                Some(facing) => (facing, last as i32),
                None => (0, last as i32),
            };
            by.clamp((least - own).min(0), (most - own).max(0))
        })
    };
    let shifts = [shift(false), shift(true)];
    let number = |index: usize| {
        (i32::from(before[index])
            + if follows[index] { shifts[usize::from(is_column(index))] } else { 0 }) as u8
    };
    (0..before.len()).map(number).collect()
}

impl Stage {
    /// The picture's editor may not be made yet, so it finds this when it is next shown.
    pub fn ask_for(context: &Context, room: u8, picture: u8) {
        context.data_mut(|data| data.insert_temp(Id::unique(("stage", picture)), room));
    }

    pub fn is_asked_for(&mut self, ui: &Ui, picture: u8) -> bool {
        let room = ui.data_mut(|data| data.remove_temp::<u8>(Id::unique(("stage", picture))));
        if room.is_some() {
            *self = Self { room, ..Self::default() };
        }
        room.is_some()
    }

    pub fn follow(&mut self, ui: &Ui, picture: Option<u8>, cx: &mut PageContext<'_>) {
        if self.drag.is_some() {
            return;
        }
        if let (Some(at), Some(by)) = (self.chosen, cx.arrow(ui).filter(|_| cx.is_editable())) {
            let before = self.props[at].numbers.clone();
            self.props[at].numbers = moved(&before, &vec![true; before.len()], by);
            self.write(at, &before, cx);
        }
        if !self.surveyor.follow(cx.project) {
            return;
        }
        let (Some(survey), Some(picture)) = (&self.surveyor.survey, picture) else { return };
        let drawing = survey.map().iter().filter(|(_, room)| room.pictures.contains(&picture));
        self.rooms = drawing.map(|(&number, _)| number).collect();
        self.rooms.sort_by_key(|&room| room != picture);
        self.room = self.room.filter(|it| self.rooms.contains(it)).or(self.rooms.first().copied());
        self.find_props();
    }

    /// The choice stays with its line.
    fn find_props(&mut self) {
        let line = |prop: &Prop| (prop.logic, prop.place.line(), prop.name.clone());
        let chosen = self.chosen.map(|at| line(&self.props[at]));
        let room = self.surveyor.survey.as_ref().zip(self.room);
        self.props = room.map(|(survey, room)| props(survey, room)).unwrap_or_default();
        (self.chosen, self.hovered) =
            (self.props.iter().position(|it| Some(line(it)) == chosen), None);
    }

    fn shown(&self) -> impl DoubleEndedIterator<Item = (usize, &Prop)> {
        let is_hidden = |prop: &Prop| {
            FILTERS
                .iter()
                .zip(self.is_hidden)
                .any(|((_, sorts), is_hidden)| is_hidden && sorts.contains(&prop.sort))
        };
        self.props.iter().enumerate().filter(move |(_, prop)| !is_hidden(prop))
    }

    pub fn bar(&mut self, ui: &mut Ui, cx: &PageContext<'_>) {
        ui.spacing_mut().item_spacing.x = 10.0;
        let Some(mut room) = self.room else { return };
        let choices = ComboBox::from_id_salt("staged room").selected_text(room_name(room, cx));
        let choices = choices.show_ui(ui, |ui| {
            for &number in &self.rooms {
                ui.selectable_value(&mut room, number, room_name(number, cx));
            }
        });
        choices.response.accessible_name("Staged room");
        if self.room.replace(room) != Some(room) {
            self.find_props();
        }
        for ((name, sorts), is_hidden) in FILTERS.into_iter().zip(&mut self.is_hidden) {
            let mut is_shown = !*is_hidden;
            ui.checkbox(&mut is_shown, RichText::new(name).color(paint::colour(sorts[0])));
            *is_hidden = !is_shown;
        }
    }

    /// The chosen prop first, so that one can be had from under another by way of the list.
    fn prop_at(&self, at: Pos2, grid: Grid) -> Option<usize> {
        let is_there =
            |(_, prop): &(usize, &Prop)| prop.rect(grid).expand(GRASP / 2.0).contains(at);
        let chosen = self.shown().filter(is_there).find(|(index, prop)| {
            Some(*index) == self.chosen
                && (prop.numbers.len() < 4 || prop.sides_near(at, grid).contains(&true))
        });
        let last = || self.shown().rev().find(is_there);
        chosen.or_else(last).map(|(index, _)| index)
    }

    pub fn follow_pointer(&mut self, event: PointerEvent, grid: Grid, cx: &mut PageContext<'_>) {
        match event {
            PointerEvent::Press { is_secondary: true, .. } => {}
            PointerEvent::Press { at, .. } => {
                (self.chosen, self.refusal) = (self.prop_at(at, grid), None);
                let Some(prop) = self.chosen.map(|it| &self.props[it]) else { return };
                let sides = prop.sides_near(at, grid);
                let follows = if sides.contains(&true) {
                    sides.into()
                } else {
                    vec![true; prop.numbers.len()]
                };
                let is_free = cx.is_editable() && self.surveyor.error.is_none();
                self.drag =
                    is_free.then(|| Drag { from: at, follows, before: prop.numbers.clone() });
            }
            PointerEvent::Drag(at) => {
                let (Some(drag), Some(chosen)) = (&self.drag, self.chosen) else { return };
                let ((from_x, from_y), (x, y)) = (grid.pixel_at(drag.from), grid.pixel_at(at));
                let by = if drag.from.distance(at) > GRASP / 2.0 {
                    (x - from_x, y - from_y)
                } else {
                    (0, 0)
                };
                self.props[chosen].numbers = moved(&drag.before, &drag.follows, by);
            }
            PointerEvent::Release => {
                if let (Some(drag), Some(chosen)) = (self.drag.take(), self.chosen) {
                    self.write(chosen, &drag.before, cx);
                }
            }
        }
    }

    /// Gives the source the numbers that a prop has now.
    fn write(&mut self, at: usize, before: &[u8], cx: &mut PageContext<'_>) {
        let (Some(survey), prop) = (&self.surveyor.survey, &mut self.props[at]) else { return };
        let numbers = (prop.first..).zip(prop.numbers.iter().copied());
        let changed: Vec<_> =
            numbers.filter(|&(index, it)| it != before[index - prop.first]).collect();
        let edits = arguments::renumbered(&survey.build, prop.logic, &prop.place, &changed);
        self.refusal = cx.project.apply(&format!("Move {}", prop.name), Change::from(edits)).err();
        if self.refusal.is_some() {
            prop.numbers = before.into();
        }
    }

    pub fn status(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        let warning = match (&self.refusal, &self.surveyor.error) {
            (_, Some(error)) => {
                Some(format!("Nothing can be moved until the game builds: {error}"))
            }
            (Some(refusal), _) => Some(format!("That change was not made: {refusal}.")),
            _ if self.room.is_none() => Some("No room draws this picture.".into()),
            _ => None,
        };
        if let Some(warning) = warning {
            ui.add(Label::new(RichText::new(warning).color(look::WARNING)).truncate());
        } else if let Some(Prop { place, .. }) =
            self.chosen.or(self.hovered).map(|at| &self.props[at])
        {
            let (path, line) = (place.source.name(), place.line());
            if ui.link(format!("{path}:{line}")).clicked() {
                cx.requests.push(Request::ShowPlace(place.clone()));
            }
            let code = place.text().split_whitespace().collect::<Vec<_>>().join(" ");
            ui.add(Label::new(RichText::new(code).monospace()).truncate());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_stops_at_the_edges_and_at_the_facing_side() {
        assert_eq!(moved(&[10, 20, 30, 40], &[true; 4], (-50, 500)), [0, 147, 20, 167]);
        assert_eq!(
            moved(&[10, 20, 30, 40], &[true, false, false, true], (90, -90)),
            [30, 20, 30, 20]
        );
        assert_eq!(moved(&[0, 20, 200, 40], &[true; 4], (5, 5)), [0, 25, 200, 45]);
        assert_eq!(moved(&[36], &[true], (9, 4)), [40]);
    }
}
