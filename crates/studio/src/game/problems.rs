//! The one list of problems: what the latest build, `check` and the game as it ran had to say.

use daventry_debug::SourceLine;
use daventry_workspace::Diagnostic;
use eframe::egui::{Label, Panel, RichText, ScrollArea, Ui};

use super::Live;
use super::controls::place_link;
use crate::look;
use crate::page::PageContext;

/// On one line, without its place.
pub fn describe(Diagnostic { message, help, rule, address, place, .. }: &Diagnostic) -> String {
    let mut text = message.clone();
    if let (Some(address), None) = (address, place) {
        text = format!("{address}: {text}");
    }
    text.extend(help.iter().map(|help| format!("; {help}")));
    text.extend(rule.map(|rule| format!(" [{rule}]")));
    text
}

impl Live {
    /// Errors first.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let played = self.warnings.0.iter().map(|(address, message)| Diagnostic {
            place: address.and_then(|(logic, offset)| self.program()?.place(logic, offset)),
            ..Diagnostic::warning(format!("in play: {message}"))
        });
        let mut all: Vec<_> = self.diagnostics.iter().cloned().chain(played).collect();
        all.sort_by_key(|diagnostic| !diagnostic.is_error());
        all
    }

    /// The bar at the foot of the window, and the list that it opens.
    pub fn problems(&mut self, ui: &mut Ui, diagnostics: &[Diagnostic], cx: &mut PageContext<'_>) {
        let count = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        let (errors, warnings) =
            (look::counted(count, "error"), look::counted(diagnostics.len() - count, "warning"));
        let (summary, colour) = match (count, diagnostics.len() - count) {
            _ if self.has_error => (format!("The game does not build: {errors}"), look::ERROR),
            (0, 0) => ("The game builds".into(), look::GOOD),
            (0, _) => (format!("The game builds, with {warnings}"), look::WARNING),
            (_, 0) => (format!("The game builds, with {errors}"), look::ERROR),
            (_, _) => (format!("The game builds, with {errors} and {warnings}"), look::ERROR),
        };
        let summary = RichText::new(summary).color(colour);
        let frame = look::bar().inner_margin(eframe::egui::Margin::symmetric(6, 2));
        Panel::bottom("build").frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                self.shows_problems ^= ui.selectable_label(false, summary).clicked();
                let origin = &cx.project.origin;
                let name = origin.file_name().unwrap_or_default().to_string_lossy();
                look::at_right(ui, |ui| ui.weak(name).on_hover_text(origin.to_string_lossy()));
            });
        });
        if !self.shows_problems || diagnostics.is_empty() {
            return;
        }
        let height = 16.0 + 27.0 * diagnostics.len().min(5) as f32;
        Panel::bottom("problems").frame(look::bar()).exact_size(height).show(ui, |ui| {
            let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
            list.show_rows(ui, 22.0, diagnostics.len(), |ui, range| {
                diagnostics[range].iter().for_each(|it| _ = ui.horizontal(|ui| row(ui, it, cx)));
            });
        });
    }
}

fn row(ui: &mut Ui, diagnostic: &Diagnostic, cx: &mut PageContext<'_>) {
    let colour = if diagnostic.is_error() { look::ERROR } else { look::WARNING };
    ui.colored_label(colour, diagnostic.severity.to_string());
    if let Some(place) = &diagnostic.place {
        place_link(ui, &SourceLine::of(place), cx);
    }
    ui.add(Label::new(describe(diagnostic)).truncate());
}
