//! What the page shows beside the picture. `view.ts` has the same shapes.

use daventry_formats::Var;
use daventry_player::Session;
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct View<'a> {
    status: Option<String>,
    square_pixels: bool,
    gamepad: bool,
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
struct Panel<'a> {
    title: &'a str,
    note: &'a str,
    field: &'a Option<String>,
    /// The text, the detail, and whether it can be chosen.
    rows: Vec<(&'a str, &'a str, bool)>,
    selected: usize,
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
        Self {
            status: session.status(),
            square_pixels: session.presentation().square_pixels,
            gamepad: session.presentation().gamepad,
            line: session.line().map(Line::of),
            panel: session.panel().map(|it| Panel {
                title: &it.title,
                note: &it.note,
                field: &it.field,
                rows: it.rows.iter().map(|it| (&*it.text, &*it.detail, it.is_choice)).collect(),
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
