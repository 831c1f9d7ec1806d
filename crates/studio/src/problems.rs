//! The one list of problems: what the compiler, `check`, play, the tests and the explorer have found.

use daventry_workspace::Diagnostic;
use eframe::egui::{Color32, Label, RichText, ScrollArea, Ui};

use crate::look::{self, Icon};
use crate::page::{PageContext, Request};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Error,
    FailedTest,
    DeadEnd,
    Warning,
    /// No fault, but worth seeing, such as a way to win.
    Note,
}

/// What shows a problem in the game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Script {
    /// By its path in the project.
    Test(String),
    Text(String),
}

#[derive(Debug, Clone)]
pub struct Problem {
    pub kind: Kind,
    pub diagnostic: Diagnostic,
    pub script: Option<Script>,
}

impl From<Diagnostic> for Problem {
    fn from(diagnostic: Diagnostic) -> Self {
        let kind = if diagnostic.is_error() { Kind::Error } else { Kind::Warning };
        Self { kind, diagnostic, script: None }
    }
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::FailedTest => "test",
            Self::DeadEnd => "dead end",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }

    pub fn colour(self) -> Color32 {
        match self {
            Self::Error | Self::FailedTest => look::ERROR,
            Self::DeadEnd | Self::Warning => look::WARNING,
            Self::Note => look::FAINT,
        }
    }
}

/// On one line, without its place.
pub fn describe(Diagnostic { message, help, rule, address, place, .. }: &Diagnostic) -> String {
    let mut text = message.clone();
    if let (Some(address), None) = (address, place) {
        text = format!("{address}: {text}");
    }
    text.extend(help.iter().map(|help| format!("; {help}")));
    text.extend(rule.map(|rule| format!(" [{rule}]")));
    text.replace('\n', " ")
}

pub fn list(ui: &mut Ui, problems: &[Problem], cx: &mut PageContext<'_>) {
    if problems.is_empty() {
        ui.weak("Nothing is wrong that the compiler or check can see. Tools has the tests and the explorer.");
    }
    let area =
        ScrollArea::vertical().id_salt("problems").auto_shrink(false).min_scrolled_height(0.0);
    area.show_rows(ui, 22.0, problems.len(), |ui, range| {
        problems[range].iter().for_each(|it| _ = ui.horizontal(|ui| row(ui, it, cx)));
    });
}

/// The link goes to the line. The text does so too, and replays the script if there is one.
fn row(ui: &mut Ui, Problem { kind, diagnostic, script }: &Problem, cx: &mut PageContext<'_>) {
    ui.add_sized([62.0, 22.0], Label::new(RichText::new(kind.name()).color(kind.colour())));
    let mut replays = script.is_some() && Icon::PLAY.button(ui, "Replay this in the game", true);
    let mut shows = diagnostic
        .place
        .as_ref()
        .is_some_and(|it| look::place_link(ui, it.source.name(), it.line()));
    if look::rest_of_row(ui, describe(diagnostic)) {
        (shows, replays) = (true, true);
    }
    cx.requests.extend(diagnostic.place.clone().filter(|_| shows).map(Request::ShowPlace));
    cx.requests.extend(script.clone().filter(|_| replays).map(Request::Replay));
}
