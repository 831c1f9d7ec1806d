//! What the pointer and the keys do to a picture.

use daventry_formats::picture::Point;
use eframe::egui::{Key, Ui};

use super::advice::Layer;
use super::gaps::index;
use super::select::pixel;
use super::shape::{Form, Shape, clamped};
use super::{Ink, PictureEditor};
use crate::look::{Grid, Icon, PointerEvent};
use crate::page::PageContext;

/// How near the pointer must be to a point or a line, in the window's points.
pub const GRASP: f32 = 6.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Select,
    Line,
    Corners,
    Box,
    Oval,
    Pencil,
    Fill,
    Brush,
    Pick,
    Walk,
    Stage,
}

pub const TOOLS: [(Tool, Icon, &str, Key); 11] = [
    (Tool::Select, Icon::SELECT, "Select", Key::V),
    (Tool::Line, Icon::LINE, "Line", Key::L),
    (Tool::Corners, Icon::CORNERS, "Corners", Key::C),
    (Tool::Box, Icon::BOX, "Box", Key::R),
    (Tool::Oval, Icon::OVAL, "Oval", Key::O),
    (Tool::Pencil, Icon::PENCIL, "Pencil", Key::P),
    (Tool::Fill, Icon::FILL, "Fill", Key::F),
    (Tool::Brush, Icon::BRUSH, "Brush", Key::B),
    (Tool::Pick, Icon::PICK, "Pick up ink", Key::I),
    (Tool::Walk, Icon::WALK, "Walk", Key::W),
    (Tool::Stage, Icon::STAGE, "Stage the room", Key::G),
];

impl Tool {
    pub fn draws(self) -> bool {
        !matches!(self, Self::Select | Self::Pick | Self::Walk | Self::Stage)
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Select => {
                "Click an object, and again for a part. Drag it, or a box. Ctrl+click adds a point."
            }
            Self::Line => {
                "Click each point. The first point closes it; a right click or Enter ends it."
            }
            Self::Corners => "Click each corner. A right click or Enter ends it.",
            Self::Box | Self::Oval => "Drag from one corner to the other.",
            Self::Pencil => "Drag to draw.",
            Self::Fill => "Click in a white area or, with the colour off, in one of priority 4.",
            Self::Brush => "Click or drag.",
            Self::Pick => "Click to take the colour and the priority of a pixel.",
            Self::Walk => "Click to put the character down, and hold the arrow keys to walk.",
            Self::Stage => {
                "Drag an object, a box or a box's side. The numbers change in the logic."
            }
        }
    }
}

/// What a drag does to the one selected drawing.
#[derive(Debug, Clone, Copy)]
pub enum Gesture {
    Point(usize),
    Oval(Point),
    Stroke,
}

impl PictureEditor {
    pub(super) fn choose_tool(&mut self, tool: Tool) {
        (self.tool, self.open_line, self.gesture, self.hold) = (tool, None, None, None);
    }

    pub(super) fn take_keys(&mut self, ui: &Ui, cx: &mut PageContext<'_>) {
        for (tool, _, _, key) in TOOLS {
            if cx.pressed(ui, key) && (cx.is_editable() || !tool.draws()) {
                self.choose_tool(tool);
            }
        }
        if cx.pressed(ui, Key::Escape) && self.open_line.take().is_none() {
            self.select([]);
        }
        self.draws_solids ^= cx.pressed(ui, Key::S);
        if self.tool != Tool::Stage {
            self.arrange_keys(ui, cx);
        }
        if cx.pressed(ui, Key::Enter) {
            self.open_line = None;
        }
        let (shown, all) = (self.shown(), self.list.drawings.len());
        let steps = [
            (Key::Comma, shown.saturating_sub(1)),
            (Key::Period, shown + 1),
            (Key::Home, 0),
            (Key::End, all),
        ];
        if let Some(&(_, count)) = steps.iter().find(|(key, _)| cx.pressed(ui, *key)) {
            self.step_to(count);
        }
        if matches!(self.tool, Tool::Walk | Tool::Stage)
            || self.selection.is_empty()
            || !cx.is_editable()
        {
            return;
        }
        if cx.pressed(ui, Key::Delete) || cx.pressed(ui, Key::Backspace) {
            self.delete(cx);
        }
        if let Some((across, down)) = cx.arrow(ui) {
            let Some(point) = self.point else { return self.shift((across, down), cx) };
            self.reshape(cx, |shape| {
                if let Some(&Point { x, y }) = shape.points.get(point) {
                    shape.move_point(point, clamped(i32::from(x) + across, i32::from(y) + down));
                }
            });
        }
    }

    /// Changes the one selected drawing.
    pub(super) fn reshape(&mut self, cx: &mut PageContext<'_>, change: impl FnOnce(&mut Shape)) {
        if let Some(at) = self.chosen() {
            self.edit(cx, |list| list.reshape(at, change));
        }
    }

    pub(super) fn insert(&mut self, cx: &mut PageContext<'_>, at: usize, shape: Shape, ink: Ink) {
        self.step = self.step.map(|step| step + usize::from(at <= step));
        self.edit(cx, |list| list.insert(at, shape, ink));
        self.select(at..at + 1);
    }

    pub(super) fn follow_pointer(
        &mut self,
        event: PointerEvent,
        grid: Grid,
        screen: Layer,
        cx: &mut PageContext<'_>,
    ) {
        let pixel = |place| pixel(grid, place);
        match event {
            _ if self.tool == Tool::Stage => self.stage.follow_pointer(event, grid, cx),
            PointerEvent::Press { is_secondary: true, .. } => self.open_line = None,
            PointerEvent::Press { at, modifiers, .. } => match self.tool {
                Tool::Select => self.grasp(at, grid, screen, modifiers, cx),
                Tool::Walk => self.walker.put_at(pixel(at)),
                Tool::Pick => self.pick(pixel(at)),
                _ if modifiers.alt => self.pick(pixel(at)),
                _ => self.press(pixel(at), |it| grid.middle(it.x, it.y).distance(at) <= GRASP, cx),
            },
            PointerEvent::Drag(at) if self.hold.is_some() => self.drag_held(at, grid, cx),
            PointerEvent::Drag(at) => self.drag(pixel(at), cx),
            PointerEvent::Release => {
                self.gesture = None;
                self.let_go();
            }
        }
    }

    fn pick(&mut self, point: Point) {
        let screens = self.screens();
        let (colour, priority) = (screens.visual[index(point)], screens.priority[index(point)]);
        (self.ink.colour, self.ink.priority) = (Some(colour), Some(priority).filter(|&it| it != 4));
    }

    fn press(&mut self, point: Point, is_near: impl Fn(Point) -> bool, cx: &mut PageContext<'_>) {
        if let Some(shape) = self.open_line.and_then(|at| self.list.shape(at)) {
            let is_line = shape.form == Form::Line;
            if is_line && shape.points.len() > 2 && is_near(shape.points[0]) {
                self.open_line = None;
                let is_solid = self.draws_solids;
                return self
                    .reshape(cx, |shape| (shape.form, shape.is_solid) = (Form::Polygon, is_solid));
            }
            if shape.points.last() == Some(&shape.next_point(point)) {
                self.open_line = None;
                return;
            }
            self.gesture = is_line.then_some(Gesture::Point(shape.points.len()));
            return self.reshape(cx, |shape| shape.push(point));
        }
        // Dabs that follow one another share a command, which saves a byte each.
        let last =
            self.chosen().filter(|at| at + 1 == self.shown()).map(|at| &self.list.drawings[at]);
        if self.tool == Tool::Brush
            && last.is_some_and(|it| it.form() == Some(Form::Plot) && it.ink == self.ink)
        {
            self.gesture = Some(Gesture::Stroke);
            return self.reshape(cx, |shape| shape.push(point));
        }
        let (form, gesture) = match self.tool {
            Tool::Corners => (Form::Corners { starts_level: true }, None),
            Tool::Box => (Form::Box, Some(Gesture::Point(1))),
            Tool::Oval => (Form::Polygon, Some(Gesture::Oval(point))),
            Tool::Pencil => (Form::Steps, Some(Gesture::Stroke)),
            Tool::Fill => (Form::Fill, None),
            Tool::Brush => (Form::Plot, Some(Gesture::Stroke)),
            _ => (Form::Line, Some(Gesture::Point(1))),
        };
        let at = self.shown();
        let points = vec![point; if form == Form::Box { 2 } else { 1 }];
        let mut shape = Shape::new(form, points);
        shape.is_solid = self.draws_solids && matches!(form, Form::Box | Form::Polygon);
        self.insert(cx, at, shape, self.ink);
        self.open_line = matches!(self.tool, Tool::Line | Tool::Corners).then_some(at);
        self.gesture = gesture;
    }

    fn drag(&mut self, point: Point, cx: &mut PageContext<'_>) {
        let Some(gesture) = self.gesture else { return };
        let size = i32::from(self.ink.pen.size());
        self.reshape(cx, |shape| match gesture {
            // A hand that shakes as it clicks begins no new point.
            Gesture::Point(at) if at == shape.points.len() => {
                if shape.distance_to(point) > 3 {
                    shape.push(point);
                }
            }
            Gesture::Point(at) => shape.move_point(at, point),
            Gesture::Oval(from) => shape.points = Shape::oval(from, point).points,
            Gesture::Stroke if shape.form == Form::Steps => shape.step_to(point),
            Gesture::Stroke if shape.distance_to(point) > size => shape.push(point),
            Gesture::Stroke => {}
        });
    }
}
