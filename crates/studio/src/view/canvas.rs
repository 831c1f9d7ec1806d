//! The chosen cel at a large size, and the tools that paint on it.

use eframe::egui::{Color32, CursorIcon, Key, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use super::ViewEditor;
use super::art::{Art, Point};
use super::selection::Selection;
use crate::look::{self, Grid, Icon, PointerEvent};
use crate::marquee::dashed_rect;
use crate::page::PageContext;
use crate::picture::colour_name;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Tool {
    #[default]
    Pencil,
    Line,
    Box,
    Oval,
    Fill,
    Pick,
    Select,
    Move,
}

const TOOLS: [(Tool, Icon, &str, Key); 8] = [
    (Tool::Pencil, Icon::PENCIL, "Pencil", Key::P),
    (Tool::Line, Icon::LINE, "Line", Key::L),
    (Tool::Box, Icon::BOX, "Box", Key::R),
    (Tool::Oval, Icon::OVAL, "Oval", Key::O),
    (Tool::Fill, Icon::FILL, "Fill", Key::F),
    (Tool::Pick, Icon::PICK, "Pick up ink", Key::I),
    (Tool::Select, Icon::MARQUEE, "Select", Key::M),
    (Tool::Move, Icon::MOVE, "Move the pixels", Key::V),
];

struct Stroke {
    from: Point,
    colour: Option<u8>,
    before: Art,
    /// Where the selection was, if that is what is dragged.
    held: Option<Point>,
}

pub struct Canvas {
    tool: Tool,
    colour: Option<u8>,
    draws_solids: bool,
    shows_previous: bool,
    pub selection: Option<Selection>,
    stroke: Option<Stroke>,
    is_held: bool,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            tool: Tool::Pencil,
            colour: Some(0),
            draws_solids: false,
            shows_previous: false,
            selection: None,
            stroke: None,
            is_held: false,
        }
    }
}

impl Canvas {
    pub fn take_up(&mut self, selection: Selection) {
        (self.tool, self.selection) = (Tool::Select, Some(selection));
    }

    fn follow_pointer(&mut self, event: PointerEvent, grid: Grid, art: &mut Art) {
        let at = match event {
            PointerEvent::Press { at, is_secondary, modifiers } => {
                let (from, colour) = (grid.pixel_at(at), self.colour.filter(|_| !is_secondary));
                if self.tool == Tool::Pick || modifiers.alt {
                    self.colour = art.at(from);
                } else {
                    self.selection.take_if(|it| self.tool != Tool::Move && !it.contains(from));
                    let held = self.selection.as_ref().map(|it| it.at);
                    self.stroke = Some(Stroke { from, colour, before: art.clone(), held });
                }
                from
            }
            PointerEvent::Drag(at) => grid.pixel_at(at),
            PointerEvent::Release => return self.stroke = None,
        };
        let Some(Stroke { from, colour, before, held }) = &mut self.stroke else { return };
        let moved = (at.0 - from.0, at.1 - from.1);
        if let (Some(selection), Some((x, y))) = (&mut self.selection, *held) {
            selection.at = (x + moved.0, y + moved.1);
            return *art = selection.laid();
        } else if self.tool != Tool::Pencil {
            art.clone_from(before);
        }
        match self.tool {
            Tool::Pencil => art.line(std::mem::replace(from, at), at, *colour),
            Tool::Line => art.line(*from, at, *colour),
            Tool::Box => art.rectangle(*from, at, *colour, self.draws_solids),
            Tool::Oval => art.oval(*from, at, *colour, self.draws_solids),
            Tool::Fill => art.fill(*from, *colour),
            Tool::Move => *art = before.shifted(moved),
            Tool::Select if moved != (0, 0) => self.selection = Some(Selection::of(art, *from, at)),
            Tool::Select | Tool::Pick => {}
        }
    }
}

impl ViewEditor {
    pub(super) fn tools(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            if self.can_paint(cx) {
                self.paints(ui, cx);
            } else if cx.is_editable() {
                ui.weak("A view of 256 colours is painted on its sheet, in another program.");
            }
            let previous = ui.toggle_value(&mut self.canvas.shows_previous, "Onion skin");
            previous.on_hover_text("Shows the cel before this one, faintly");
        });
    }

    fn paints(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        for (tool, icon, name, key) in TOOLS {
            let button =
                icon.toggle(ui, &format!("{name} ({})", key.name()), self.canvas.tool == tool);
            if button.clicked() || cx.pressed(ui, key) {
                self.canvas.tool = tool;
                self.canvas.selection.take_if(|_| !matches!(tool, Tool::Select | Tool::Move));
            }
        }
        let solid = ui.toggle_value(&mut self.canvas.draws_solids, "Solid");
        solid.on_hover_text("Boxes and ovals are filled (S)");
        self.canvas.draws_solids ^= cx.pressed(ui, Key::S);
        ui.separator();
        self.selection_buttons(ui, cx);
        ui.separator();
        for colour in std::iter::once(None).chain((0..16).map(Some)) {
            let name = colour
                .map_or("Clear (right button)".into(), |it| format!("Colour {}", colour_name(it)));
            if look::swatch(ui, colour, "", &name, self.canvas.colour == colour).clicked() {
                self.canvas.colour = colour;
            }
        }
        ui.separator();
    }

    pub(super) fn canvas(&mut self, ui: &mut Ui, pane: Rect, cx: &mut PageContext<'_>) {
        let Some(before) = self.art() else {
            ui.centered_and_justified(|ui| ui.weak("There is no cel here yet. Add one below."));
            return;
        };
        let grid = Grid::fitting([before.width, before.height], pane, 24.0);
        let image = ui.interact(grid.rect, ui.scope_id().with("cel"), Sense::hover());
        image.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Cel"));
        // A selection or a shape may begin outside the cel.
        let response = ui.interact(pane, ui.scope_id().with("canvas"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Cel pane"));
        if self.can_paint(cx) {
            let mut art = before.clone();
            for event in look::pointer_events(&response, &mut self.canvas.is_held) {
                self.canvas.follow_pointer(event, grid, &mut art);
                ui.ctx().request_repaint();
            }
            if art != before {
                self.draw(cx, &art);
            }
        }
        let painter = ui.painter_at(grid.rect);
        look::chequer(&painter, grid.rect, grid.pixel.y.max(8.0));
        let previous = (self.cel + self.cel_count() - 1) % self.cel_count();
        let layers = [(previous, 0.3), (self.cel, 1.0)];
        for &(cel, opacity) in &layers[usize::from(!self.canvas.shows_previous)..] {
            if let Some(texture) = self.texture(self.number, cel) {
                let [width, height] = texture.size().map(|it| it as f32);
                let foot = grid.rect.left_bottom();
                texture.paint(
                    &painter,
                    Rect::from_two_pos(foot, foot + grid.pixel * vec2(width, -height)),
                    opacity,
                );
            }
        }
        if grid.pixel.y >= 6.0 {
            let line = (1.0, Color32::from_black_alpha(50));
            for x in 1..before.width {
                painter.vline(grid.corner(x as f32, 0.0).x, grid.rect.y_range(), line);
            }
            for y in 1..before.height {
                painter.hline(grid.rect.x_range(), grid.corner(0.0, y as f32).y, line);
            }
        }
        if let Some(Selection { art, at: (x, y), .. }) = &self.canvas.selection {
            let size = grid.pixel * vec2(art.width as f32, art.height as f32);
            dashed_rect(
                &ui.painter_at(pane),
                Rect::from_min_size(grid.corner(*x as f32, *y as f32), size),
            );
        }
        if let Some((x, y)) =
            response.hover_pos().filter(|_| self.can_paint(cx)).map(|at| grid.pixel_at(at))
        {
            let pixel = Rect::from_min_size(grid.corner(x as f32, y as f32), grid.pixel);
            painter.rect_stroke(pixel, 0, (1.0, Color32::WHITE), eframe::egui::StrokeKind::Inside);
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
    }
}
