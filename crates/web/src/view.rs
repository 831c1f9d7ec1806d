//! What the page shows beside the picture. `view.ts` has the same shapes.

use daventry_formats::Var;
use daventry_player::{ButtonKind, Command, Session};
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct View<'a> {
    status: Option<String>,
    is_over: bool,
    square_pixels: bool,
    gamepad: bool,
    /// The names of those that are offered, each with its key.
    commands: Vec<(&'static str, String)>,
    buttons: Vec<Button<'a>>,
    line: Option<Line<'a>>,
    panel: Option<Panel<'a>>,
    timeline: Option<Timeline>,
    room: u8,
    score: u8,
    ego: Option<(i16, i16)>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Line<'a> {
    text: &'a str,
    is_command: bool,
    unknown: Vec<String>,
    completions: &'a [String],
    correction: &'a Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Button<'a> {
    text: &'a str,
    key: &'a str,
    kind: &'static str,
    is_highlighted: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Row<'a> {
    text: &'a str,
    detail: &'a str,
    is_choice: bool,
    turns: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Panel<'a> {
    title: &'a str,
    note: &'a str,
    field: &'a Option<String>,
    rows: Vec<Row<'a>>,
    selected: usize,
    is_question: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Timeline {
    start: u32,
    now: u32,
    end: u32,
    rooms: Vec<u32>,
}

impl<'a> View<'a> {
    pub(crate) fn of(session: &'a Session) -> Self {
        let machine = session.machine();
        let offered = Command::all().filter(|&command| session.offers(command));
        Self {
            status: session.status(),
            is_over: session.is_over(),
            square_pixels: session.presentation().square_pixels,
            gamepad: session.presentation().gamepad,
            commands: offered.map(|command| (command.name(), session.key_of(command))).collect(),
            buttons: session.buttons().iter().map(Button::of).collect(),
            line: session.line().map(Line::of),
            panel: session.panel().map(|it| Panel {
                title: &it.title,
                note: &it.note,
                field: &it.field,
                rows: it.rows.iter().map(Row::of).collect(),
                is_question: it.is_question,
                selected: it.selected,
            }),
            timeline: session.timeline().filter(|it| it.is_active).map(|it| Timeline {
                start: it.start,
                now: it.now,
                end: it.end,
                rooms: it.rooms,
            }),
            room: machine.var(Var::ROOM),
            score: machine.var(Var::SCORE),
            ego: machine.position(0),
        }
    }
}

impl<'a> Button<'a> {
    fn of(button: &'a daventry_player::GameButton) -> Self {
        let kind = match button.kind {
            ButtonKind::Story => "story",
            ButtonKind::Housekeeping => "housekeeping",
            ButtonKind::Title => "title",
            ButtonKind::Item => "item",
        };
        Self { text: &button.text, key: &button.key, kind, is_highlighted: button.is_highlighted }
    }
}

impl<'a> Row<'a> {
    fn of(row: &'a daventry_player::Row) -> Self {
        Self { text: &row.text, detail: &row.detail, is_choice: row.is_choice, turns: row.turns }
    }
}

impl<'a> Line<'a> {
    fn of(line: &'a daventry_player::Line) -> Self {
        let words =
            line.unknown.iter().map(|at| line.text.chars().take(at.end).skip(at.start).collect());
        Self {
            text: &line.text,
            is_command: line.is_command,
            unknown: words.collect(),
            completions: &line.completions,
            correction: &line.correction,
        }
    }
}
