//! What the author must be told, across the top of the window.

use eframe::egui::{Color32, Label, Panel, Ui};

use super::dialogs::{Question, destination};
use super::session::Session;
use crate::look::{self, Icon};
use crate::project::OpenProject;

fn banner(ui: &mut Ui, id: &str, tint: Color32, text: &str, buttons: impl FnOnce(&mut Ui)) {
    let frame = look::bar().fill(look::PANEL.lerp_to_gamma(tint, 0.22));
    Panel::top(("banner", id)).frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            look::at_right(ui, |ui| {
                buttons(ui);
                look::at_left(ui, |ui| {
                    ui.add(Label::new(text).wrap());
                });
            });
        });
    });
}

impl Session {
    pub(super) fn banners(&mut self, ui: &mut Ui) -> Option<Question> {
        let mut question = None;
        if self.project.folder().is_none() {
            let text = "This is open for reading only. Unpack it as a project to change it.";
            banner(ui, "read-only", look::ACCENT, text, |ui| {
                if ui.button("Unpack…").clicked() {
                    let OpenProject { origin, title, .. } = &self.project;
                    let is_inside =
                        origin.is_file() && !crate::project::has_extension(origin, "zip");
                    let beside =
                        origin.ancestors().nth(1 + usize::from(is_inside)).unwrap_or(origin);
                    question =
                        Some(Question::Unpack(destination(beside, &format!("{title} source"))));
                }
            });
        }
        for (path, document) in self.project.documents().filter(|(_, it)| it.has_conflict()) {
            let text = format!(
                "{path} was changed on disk while you were editing it. It is not saved until you choose."
            );
            banner(ui, path, look::ERROR, &text, |ui| {
                if ui.button("Keep mine").on_hover_text("The next save replaces the file").clicked()
                {
                    document.keep_mine();
                }
                if ui.button("Take the disk's").on_hover_text("Undo brings yours back").clicked() {
                    document.take_theirs();
                }
            });
        }
        for (path, _) in self.project.documents().filter(|(_, it)| it.is_undecoded()) {
            let text = format!("{path} can be edited here once it is saved as UTF-8.");
            banner(ui, path, look::ERROR, &text, |_| {});
        }
        self.project.notices.retain(|notice| {
            let mut stays = true;
            banner(ui, notice, look::WARNING, notice, |ui| {
                stays = !Icon::CLOSE.button(ui, "Dismiss", true)
            });
            stays
        });
        question
    }
}
