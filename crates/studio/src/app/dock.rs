//! The bar at the foot of the window, and the lists that open above it.

use daventry_ide::Reference;
use eframe::egui::{Color32, Margin, Panel, RichText, Ui};

use super::tools::Tools;
use crate::look::{self, Icon, counted};
use crate::page::PageContext;
use crate::problems::{self, Kind, Problem};
use crate::search::{self, Search};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Problems,
    Search,
    Uses,
}

#[derive(Default)]
pub struct Dock {
    /// `None` while it is closed.
    pub tab: Option<Tab>,
    pub search: Search,
    pub uses: Vec<Reference>,
    /// Whether the files on disk failed to build, when that was last looked at.
    had_error: bool,
    /// That failure opened the list, so its mending closes it.
    is_open_for_error: bool,
}

fn summary(problems: &[Problem], cx: &PageContext<'_>) -> (String, Color32) {
    let Some(built) = cx.project.diagnostics() else { return ("Building…".into(), look::FAINT) };
    let stoppers = built.iter().filter(|it| it.is_error() && it.rule.is_none()).count();
    if stoppers > 0 {
        return (format!("The game does not build: {}", counted(stoppers, "error")), look::ERROR);
    }
    let kinds = [
        (Kind::Error, "error"),
        (Kind::FailedTest, "failed test"),
        (Kind::DeadEnd, "dead end"),
        (Kind::Warning, "warning"),
    ];
    let counts =
        kinds.map(|(kind, noun)| (problems.iter().filter(|it| it.kind == kind).count(), noun));
    let mut parts: Vec<_> =
        counts.iter().filter(|it| it.0 > 0).map(|&(count, noun)| counted(count, noun)).collect();
    let Some(last) = parts.pop() else { return ("The game builds".into(), look::GOOD) };
    let list = if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) };
    (format!("The game builds, with {list}"), problems[0].kind.colour())
}

impl Dock {
    /// A save that does not build opens the list of problems.
    pub fn follow(&mut self, has_error: bool) {
        match (std::mem::replace(&mut self.had_error, has_error), has_error) {
            (false, true) => self.is_open_for_error = self.tab.replace(Tab::Problems).is_none(),
            (true, false) if self.is_open_for_error => {
                _ = self.tab.take_if(|it| *it == Tab::Problems)
            }
            _ => {}
        }
    }

    pub fn open(&mut self, tab: Tab) {
        (self.tab, self.is_open_for_error) = (Some(tab), false);
    }

    /// `problems` has the worst first, and `shown` is the file in the editor.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        problems: &[Problem],
        tools: &Tools,
        shown: Option<&str>,
        cx: &mut PageContext<'_>,
    ) {
        let (summary, colour) = summary(problems, cx);
        Panel::bottom("build").frame(look::bar().inner_margin(Margin::symmetric(6, 2))).show(
            ui,
            |ui| {
                ui.horizontal(|ui| {
                    if ui.selectable_label(false, RichText::new(summary).color(colour)).clicked()
                        && self.tab.take() != Some(Tab::Problems)
                    {
                        self.open(Tab::Problems);
                    }
                    let origin = &cx.project.origin;
                    let name = origin.file_name().unwrap_or_default().to_string_lossy();
                    look::at_right(ui, |ui| {
                        ui.weak(name).on_hover_text(origin.to_string_lossy());
                        look::at_left(ui, |ui| tools.status(ui));
                    });
                });
            },
        );
        let Some(mut tab) = self.tab else { return };
        let heights = 130.0..=(0.6 * ui.available_height()).max(130.0);
        let panel = Panel::bottom("dock").frame(look::bar()).resizable(true).default_size(190.0);
        panel.size_range(heights).show(ui, |ui| {
            ui.horizontal(|ui| {
                for (each, name) in [
                    (Tab::Problems, "Problems"),
                    (Tab::Search, "Search"),
                    (Tab::Uses, "Where used"),
                ] {
                    ui.selectable_value(&mut tab, each, name);
                }
                let closes =
                    look::at_right(ui, |ui| Icon::CLOSE.button(ui, "Close the list", true));
                self.tab = (!closes).then_some(tab);
            });
            ui.spacing_mut().item_spacing.y = 2.0;
            match tab {
                Tab::Problems => problems::list(ui, problems, cx),
                Tab::Search => self.search.ui(ui, shown, cx),
                Tab::Uses => search::uses(ui, &self.uses, cx),
            }
            ui.take_available_space();
        });
    }
}
