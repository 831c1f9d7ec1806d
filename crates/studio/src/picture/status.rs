//! The lines under the picture: what is wrong and how to mend it, and what is under the pointer.

use eframe::egui::{Label, RichText, Ui};

use super::figures::Figures;
use super::gaps::{Gap, index};
use super::ink::{colour_name, priority_name};
use super::shape::{Form, Shape};
use super::tools::Tool;
use super::{PictureEditor, advice};
use crate::look;
use crate::page::PageContext;

/// Says whether the cure is asked for.
fn warn(ui: &mut Ui, text: &str, cure: Option<&str>) -> bool {
    let is_asked = cure.is_some_and(|cure| ui.button(cure).clicked());
    ui.add(Label::new(RichText::new(text).color(look::WARNING)).truncate());
    is_asked
}

fn line_across(gap: Gap) -> Shape {
    Shape::new(Form::Line, vec![gap.from, gap.to])
}

impl PictureEditor {
    pub(super) fn status(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        ui.horizontal(|ui| {
            ui.set_min_height(ui.spacing().interact_size.y);
            match self.tool {
                Tool::Stage => self.stage.status(ui, cx),
                _ => self.advise(ui, cx),
            }
        });
        ui.horizontal(|ui| {
            look::at_right(ui, |ui| {
                if let Some(point) = self.hovered {
                    let band = self.room.bands.priority_at(point.y.into()).0;
                    let screens = self.screens();
                    let colour = colour_name(screens.visual[index(point)]);
                    let priority = priority_name(screens.priority[index(point)]);
                    ui.label(format!(
                        "{},{}  ·  {colour}  ·  {priority}  ·  band {band}",
                        point.x, point.y
                    ));
                }
                look::at_left(ui, |ui| {
                    ui.add(Label::new(RichText::new(self.tool.hint()).weak()).truncate());
                });
            });
        });
    }

    /// One thing at a time, and the selection's own first.
    fn advise(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        let offer = |cure| Some(cure).filter(|_| cx.is_editable());
        let close = offer("Close the gap");
        if let Some(remark) = &self.remark {
            warn(ui, remark, None);
        } else if let Some(fill) = self.chosen().filter(|at| self.idle_fills.contains(at)) {
            let figures = self.figures.get(self.version, || Figures::of(&self.list));
            let can_cover =
                cx.is_editable() && !figures.loose_outlines(&self.list, &self.selection).is_empty();
            let covers = can_cover && ui.button("Cover what is beneath").clicked();
            let explain = || advice::explain(&self.list, fill, self.brushes);
            let explanation = self.explanation.get((self.version, fill), explain);
            let cure = explanation.cure.clone();
            let is_asked = warn(ui, &explanation.text, cure.as_ref().and(offer("Draw it earlier")));
            if covers {
                self.group(cx);
            } else if let Some((range, before)) = cure.filter(|_| is_asked) {
                self.select(range);
                self.relocate(cx, before);
            }
        } else if let leaks @ [(gap, ink), ..] = &self.leaks()[..] {
            let others = if leaks.len() > 1 {
                format!(", and {} more", leaks.len() - 1)
            } else {
                String::new()
            };
            let text =
                format!("This fill leaks through a gap at {},{}{others}.", gap.from.x, gap.from.y);
            if warn(ui, &text, close) {
                let fill = self.chosen().unwrap_or_default();
                self.insert(cx, fill, line_across(*gap), *ink);
                self.select(fill + 1..fill + 2);
            }
        } else if self.tool == Tool::Walk {
            ui.add(Label::new(self.walker.report()).truncate());
        } else if let Some(&(gap, ink)) = self.wall_gaps(cx).first() {
            let text = format!(
                "A wall has a gap at {},{} that ego can walk through.",
                gap.from.x, gap.from.y
            );
            if warn(ui, &text, close) {
                self.insert(cx, self.shown(), line_across(gap), ink);
            }
        } else if self.tool.draws() && self.ink.colour.is_none() && self.ink.priority.is_none() {
            warn(ui, "Both the colour and the priority are off, so nothing will be drawn.", None);
        } else if let Some(step) = self.step {
            let all = look::counted(self.list.drawings.len(), "command");
            ui.colored_label(look::ACCENT, format!("Showing {step} of {all}. New ones go here."));
        } else if self.tool.draws() {
            let inks = [self.ink.colour.map(colour_name), self.ink.priority.map(priority_name)];
            let screens = match inks {
                [Some(_), Some(_)] => "both screens",
                [Some(_), None] => "the visual screen",
                _ => "the priority screen",
            };
            ui.label(format!(
                "Drawing {} on {screens}.",
                Vec::from_iter(inks.into_iter().flatten()).join(" and ")
            ));
        }
    }
}
