//! The two screens as they are shown, with guides and handles over them.

use daventry_formats::picture::{Command, HEIGHT, Path, WIDTH};
use daventry_graphics::{Painter as Brush, Priority, Screens};
use eframe::egui::{
    Align2, Color32, CursorIcon, Painter, Rect, Response, Role, Sense, Shape, Stroke, Ui, Vec2,
    WidgetInfo,
};

use super::PictureEditor;
use super::advice::Layer;
use super::select::pixel;
use super::tools::Tool;
use crate::look::{self, Grid, Pixels, Texture};
use crate::page::PageContext;

const SIZE: [usize; 2] = [WIDTH, HEIGHT];
/// Round the picture, so that a click just outside it lands on its edge.
const MARGIN: f32 = 12.0;
const LARGEST_ZOOM: f32 = 16.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Showing {
    One(Layer),
    Both,
    Overlaid,
}

pub struct Canvas {
    pub showing: Showing,
    /// Of the priority screen, when it is overlaid.
    pub opacity: f32,
    pub shows_bands: bool,
    pub shows_horizon: bool,
    pub shows_wall_gaps: bool,
    /// 1 fits the picture in its pane.
    pub zoom: f32,
    /// From the picture's middle to the pane's, as a part of the picture's size.
    pan: Vec2,
    textures: [Texture; 2],
    is_held: [bool; 2],
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            showing: Showing::Both,
            opacity: 0.55,
            shows_bands: false,
            shows_horizon: true,
            shows_wall_gaps: true,
            zoom: 1.0,
            pan: Vec2::ZERO,
            textures: Default::default(),
            is_held: [false; 2],
        }
    }
}

impl Canvas {
    pub fn is_overlaid(&self) -> bool {
        self.showing == Showing::Overlaid
    }

    pub fn zoom_by(&mut self, factor: f32) {
        self.zoom = (self.zoom * factor).clamp(1.0, LARGEST_ZOOM);
    }

    /// Two panes lie whichever way leaves them larger.
    fn panes(&self, room: Rect) -> Vec<(Layer, Rect)> {
        let (visual, priority) = match self.showing {
            Showing::One(screen) => return vec![(screen, room)],
            Showing::Overlaid => return vec![(Layer::Visual, room)],
            Showing::Both if room.aspect_ratio() > 2.0 * WIDTH as f32 / HEIGHT as f32 => {
                room.split_left_right_at_fraction(0.5)
            }
            Showing::Both => room.split_top_bottom_at_fraction(0.5),
        };
        vec![(Layer::Visual, visual), (Layer::Priority, priority)]
    }

    fn grid(&mut self, pane: Rect) -> Grid {
        let fitted = Grid::fitting(SIZE, pane.shrink(MARGIN), f32::MAX);
        let size = fitted.rect.size() * self.zoom;
        let slack = ((size - pane.shrink(MARGIN).size()) / size / 2.0).max(Vec2::ZERO);
        self.pan = self.pan.clamp(-slack, slack);
        Grid::new(SIZE, pane.center() - self.pan * size, fitted.pixel.y * self.zoom)
    }

    /// Zooming keeps the pixel under the pointer where it is.
    fn steer(&mut self, response: &Response, grid: Grid) {
        let Some(pointer) = response.hover_pos() else { return };
        let (factor, mut shift) = response.ctx.input(|input| {
            let dragged =
                if input.pointer.middle_down() { input.pointer.delta() } else { Vec2::ZERO };
            (input.zoom_delta(), input.smooth_scroll_delta() + dragged)
        });
        let before = self.zoom;
        self.zoom_by(factor);
        shift -= (pointer - response.rect.center()) * (1.0 - before / self.zoom);
        self.pan -= shift / grid.rect.size();
    }

    fn pixels(&self, screen: Layer, screens: &Screens) -> Pixels {
        let mut pixels = Pixels::of_screen(screen.of(screens));
        if self.is_overlaid() {
            let marked = pixels.colours.iter_mut().zip(screens.priority);
            for (pixel, value) in marked.filter(|(_, value)| *value != Priority::BACKGROUND.0) {
                let is_line = daventry_graphics::Control::is_line(value);
                *pixel = pixel
                    .lerp_to_gamma(look::colour(value), if is_line { 1.0 } else { self.opacity });
            }
        }
        pixels
    }
}

impl PictureEditor {
    pub(super) fn canvas(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        let was_hovered = self.hovered.take();
        let (mut panes, mut pointed) = (Vec::new(), None);
        for (screen, pane) in self.canvas.panes(ui.max_rect()) {
            let id = ui.scope_id().with(screen as u8);
            let before = self.canvas.grid(pane);
            let name = if screen == Layer::Visual { "Visual screen" } else { "Priority screen" };
            let image = ui.interact(before.rect, id.with("image"), Sense::hover());
            image.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
            let response = ui.interact(pane, id, Sense::CLICK | Sense::DRAG);
            response
                .widget_info(|| WidgetInfo::labeled(Role::Canvas, true, format!("{name} pane")));
            self.canvas.steer(&response, before);
            let grid = self.canvas.grid(pane);
            for event in look::pointer_events(&response, &mut self.canvas.is_held[screen as usize])
            {
                let near =
                    if self.tool == Tool::Select { pane } else { grid.rect.expand(3.0 * MARGIN) };
                match event {
                    look::PointerEvent::Press { at, .. } if !near.contains(at) => self.select([]),
                    _ => self.follow_pointer(event, grid, screen, cx),
                }
                ui.ctx().request_repaint();
            }
            if let Some(pointer) =
                response.hover_pos().filter(|it| grid.rect.expand(MARGIN).contains(*it))
            {
                self.hovered = Some(pixel(grid, pointer));
                pointed = Some((pointer, grid));
                if self.tool.draws() || matches!(self.tool, Tool::Pick | Tool::Walk) {
                    ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
                }
            }
            panes.push((screen, ui.painter_at(pane), grid));
        }
        if self.hovered != was_hovered {
            ui.ctx().request_repaint();
        }
        let mut screens = Box::new(self.screens().clone());
        if self.tool == Tool::Walk {
            self.walk(ui, cx, &mut screens);
        } else if self.tool == Tool::Stage {
            self.stage.hover(ui, pointed);
            self.stage.draw_objects(&mut screens, self.room.bands);
        }
        self.preview(&mut screens);
        let gaps = [self.leaks(), self.wall_gaps(cx)].concat();
        for (screen, painter, grid) in panes {
            let pixels = self.canvas.pixels(screen, &screens);
            let texture = &mut self.canvas.textures[screen as usize];
            texture.set(pixels);
            texture.paint(&painter, grid.rect, 1.0);
            if let Some(tracing) = &mut self.tracing {
                tracing.texture.paint(&painter, grid.rect, tracing.opacity);
            }
            self.paint_guides(&painter, grid);
            self.paint_handles(&painter, grid);
            if self.tool == Tool::Stage {
                self.stage.paint(&painter, grid);
            }
            for (gap, _) in &gaps {
                let ends = [gap.from, gap.to].map(|end| grid.middle(end.x, end.y));
                let (middle, radius) =
                    (ends[0].lerp(ends[1], 0.5), ends[0].distance(ends[1]) / 2.0 + 9.0);
                painter.circle_stroke(middle, radius, Stroke::new(5.0, Color32::BLACK));
                painter.circle_stroke(middle, radius + 1.0, Stroke::new(3.0, look::WARNING));
            }
        }
    }

    /// Draws what a click would, with the very pixels.
    fn preview(&self, screens: &mut Screens) {
        let Some(point) = self.hovered.filter(|_| self.gesture.is_none()) else { return };
        let line =
            self.open_line.and_then(|at| Some((self.list.shape(at)?, self.list.drawings[at].ink)));
        let mut brush = Brush::new(self.brushes);
        let ink = line.map_or(self.ink, |(_, ink)| ink);
        ink.settings().into_iter().for_each(|setting| brush.apply(setting.command(), screens));
        if let Some((shape, &from)) =
            line.and_then(|(shape, _)| Some((shape, shape.points.last()?)))
        {
            let to = shape.next_point(point);
            brush.apply(Command::Path(Path::Lines, &[from.x, from.y, to.x, to.y]), screens);
        } else if self.tool == Tool::Brush {
            let dab = [0, point.x, point.y];
            brush.apply(Command::Plot(&dab[usize::from(!ink.pen.is_spray())..]), screens);
        }
    }

    fn paint_guides(&self, painter: &Painter, grid: Grid) {
        let visible = grid.rect.intersect(painter.clip_rect());
        let guide = |row: f32, colour: Color32, text: String, side: Align2| {
            let y = grid.corner(0.0, row).y;
            let ends = [(visible.left(), y).into(), (visible.right(), y).into()];
            painter.line_segment(ends, Stroke::new(1.0, Color32::from_black_alpha(110)));
            painter.extend(Shape::dashed_line(&ends, Stroke::new(1.0, colour), 5.0, 5.0));
            look::tag(painter, ends[usize::from(side == Align2::RIGHT_BOTTOM)], side, text, colour);
        };
        for priority in (5..15).filter(|_| self.canvas.shows_bands) {
            let top = self.room.bands.top_of(Priority(priority));
            guide(top.into(), Color32::WHITE, priority.to_string(), Align2::LEFT_TOP);
        }
        // Staging shows the horizon itself.
        if self.canvas.shows_horizon && self.tool != Tool::Stage {
            guide(
                f32::from(self.room.horizon) + 1.0,
                look::WARNING,
                "horizon".into(),
                Align2::RIGHT_BOTTOM,
            );
        }
    }
}
