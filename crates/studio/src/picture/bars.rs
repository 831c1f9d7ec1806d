//! The tools, the inks and the ways to show a picture.

use daventry_formats::picture::{HEIGHT, Pen};
use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::{DragValue, Label, PopupCloseBehavior, RichText, Slider, Ui};

use super::PictureEditor;
use super::advice::Layer;
use super::canvas::Showing;
use super::ink::{CONTROLS, colour_name};
use super::tools::{TOOLS, Tool};
use crate::look::{self, Icon};
use crate::page::{PageContext, Request};

const SHOWINGS: [(Showing, &str); 4] = [
    (Showing::One(Layer::Visual), "Visual"),
    (Showing::One(Layer::Priority), "Priority"),
    (Showing::Both, "Both"),
    (Showing::Overlaid, "Overlaid"),
];

fn heading(ui: &mut Ui, text: &str) {
    ui.add_sized([56.0, 22.0], Label::new(RichText::new(text).color(look::FAINT)));
}

impl PictureEditor {
    pub(super) fn bars(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.horizontal_wrapped(|ui| {
            for (tool, icon, name, key) in TOOLS {
                let name = format!("{name} ({})", key.name());
                if (cx.is_editable() || !tool.draws())
                    && icon.toggle(ui, &name, self.tool == tool).clicked()
                {
                    self.choose_tool(tool);
                }
            }
            if cx.is_editable() {
                let solid = ui.toggle_value(&mut self.draws_solids, "Solid");
                solid.on_hover_text(
                    "Boxes, ovals and closed lines are filled, and cover what is beneath (S)",
                );
            }
            ui.separator();
            for (showing, name) in SHOWINGS {
                ui.selectable_value(&mut self.canvas.showing, showing, name);
            }
            ui.separator();
            self.zoom(ui);
            let stays_open =
                MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
            MenuButton::new("Guides").config(stays_open).ui(ui, |ui| self.guides(ui, cx));
            let is_listed = self.lists_commands(ui);
            if ui.selectable_label(is_listed, "List").on_hover_text("The commands").clicked() {
                self.wants_commands = Some(!is_listed);
            }
        });
        if matches!(self.tool, Tool::Walk | Tool::Stage) {
            ui.horizontal_wrapped(|ui| match self.tool {
                Tool::Stage => self.stage.bar(ui, cx),
                _ => self.character(ui),
            });
            // The picture stays where it is when the tool changes.
            ui.horizontal(|ui| heading(ui, ""));
        } else if cx.is_editable() {
            let before = self.ink;
            ui.horizontal_wrapped(|ui| self.colours(ui));
            ui.horizontal_wrapped(|ui| self.priorities(ui));
            if self.ink != before {
                self.open_line = None;
            }
        }
    }

    fn zoom(&mut self, ui: &mut Ui) {
        if Icon::MINUS.button(ui, "Zoom out (Ctrl+wheel)", self.canvas.zoom > 1.0) {
            self.canvas.zoom_by(1.0 / 1.5);
        }
        if Icon::PLUS.button(ui, "Zoom in (Ctrl+wheel)", true) {
            self.canvas.zoom_by(1.5);
        }
        if ui.selectable_label(self.canvas.zoom == 1.0, "Fit").clicked() {
            self.canvas.zoom = 1.0;
        }
        ui.separator();
    }

    fn guides(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        ui.spacing_mut().item_spacing.x = 8.0;
        let rows = 0..=HEIGHT as u8 - 1;
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.canvas.shows_bands, "Priority bands");
            let base = DragValue::new(&mut self.room.bands.base).range(rows.clone());
            ui.add(base.prefix("from row ")).accessible_name("First row of the bands");
        });
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.canvas.shows_horizon, "Horizon");
            let horizon = DragValue::new(&mut self.room.horizon).range(rows);
            ui.add(horizon.prefix("at row ")).accessible_name("Row of the horizon");
        });
        ui.checkbox(&mut self.canvas.shows_wall_gaps, "Gaps in walls");
        ui.add(Slider::new(&mut self.canvas.opacity, 0.1..=1.0).show_value(false).text("Overlay"));
        ui.separator();
        if ui.button("Trace an image…").clicked() {
            cx.requests.push(Request::ChooseTracing);
            ui.close();
        }
        if let Some(tracing) = &mut self.tracing {
            ui.add(Slider::new(&mut tracing.opacity, 0.0..=1.0).show_value(false).text("Tracing"));
            if ui.button("Remove the tracing image").clicked() {
                self.tracing = None;
            }
        }
    }

    fn colours(&mut self, ui: &mut Ui) {
        heading(ui, "Colour");
        for colour in std::iter::once(None).chain((0..16).map(Some)) {
            let name = format!("Colour {}", colour.map_or("off".into(), colour_name));
            if look::swatch(ui, colour, "", &name, self.ink.colour == colour).clicked() {
                self.ink.colour = colour;
            }
        }
        if self.tool == Tool::Brush {
            ui.separator();
            let pen = self.ink.pen;
            let (mut size, mut is_square, mut is_spray) =
                (pen.size(), pen.is_square(), pen.is_spray());
            ui.add(DragValue::new(&mut size).range(0..=7).speed(0.05).prefix("Size "))
                .accessible_name("Brush size");
            ui.toggle_value(&mut is_square, "Square");
            ui.toggle_value(&mut is_spray, "Spray");
            self.ink.pen =
                Pen(size | (u8::from(is_square) * Pen::SQUARE) | (u8::from(is_spray) * Pen::SPRAY));
        }
    }

    fn priorities(&mut self, ui: &mut Ui) {
        heading(ui, "Priority");
        for priority in std::iter::once(None).chain((4..16).map(Some)) {
            let mark = priority.map(|it: u8| it.to_string()).unwrap_or_default();
            let name = format!("Priority {}", if mark.is_empty() { "off" } else { &mark });
            if look::swatch(ui, priority, &mark, &name, self.ink.priority == priority).clicked() {
                self.ink.priority = priority;
            }
        }
        ui.separator();
        for (value, (name, meaning)) in (0..).zip(CONTROLS) {
            let response = ui.selectable_label(self.ink.priority == Some(value), name);
            let stripe = response.rect.shrink2([8.0, 0.0].into());
            ui.painter().hline(stripe.x_range(), stripe.bottom() - 1.0, (2.5, look::colour(value)));
            if response.on_hover_text(meaning).clicked() {
                self.ink.priority = Some(value);
                // A line that steers is seldom meant to show. Water often is.
                self.ink.colour.take_if(|_| daventry_graphics::Control::is_line(value));
            }
        }
    }

    fn character(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 10.0;
        let view = DragValue::new(&mut self.room.ego_view).speed(0.05).prefix("View ");
        ui.add(view).accessible_name("View of the character");
        ui.checkbox(&mut self.room.ignores_blocks, "Passes conditional walls");
        ui.checkbox(&mut self.room.stays_on_land, "Stays on land");
    }
}
