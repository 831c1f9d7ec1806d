//! A list over the game, described and not drawn: a window paints it, and a page makes elements of it.

use daventry_engine::{Key, TICKS_PER_SECOND};
use daventry_formats::CodePage;

use crate::Picture;

/// How far Page Up and Page Down go.
const PAGE: usize = 8;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Panel {
    pub title: String,
    /// A sentence or two under the title.
    pub note: String,
    /// What has been typed, if the panel asks for a text.
    pub field: Option<String>,
    pub rows: Vec<Row>,
    pub selected: usize,
    /// One of its rows must be chosen: it cannot just be put away.
    pub is_question: bool,
    /// Its rows are thumbnails side by side, with their words under them.
    pub is_grid: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Row {
    pub text: String,
    /// Less prominent: a key, a value or a date.
    pub detail: String,
    pub thumbnail: Option<Picture>,
    /// Otherwise it is only there to be read.
    pub is_choice: bool,
    /// Its detail is a value, which [`Intent::Turn`] changes either way.
    pub turns: bool,
}

/// What someone wants of a panel.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    Choose(usize),
    /// The next value of a setting, or the one before.
    Turn {
        row: usize,
        onward: bool,
    },
    Remove(usize),
    /// What else can be done with a row than choosing it.
    Options(usize),
    Close,
    /// A click beside it, which closes any panel but one that asks something.
    Dismiss,
}

impl Row {
    pub fn new(text: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { text: text.into(), detail: detail.into(), is_choice: true, ..Self::default() }
    }
}

impl Panel {
    pub fn new(title: impl Into<String>, note: impl Into<String>, rows: Vec<Row>) -> Self {
        Self { title: title.into(), note: note.into(), rows, ..Self::default() }
    }

    /// Says whether the key was for the field.
    pub fn type_key(&mut self, key: Key, code_page: CodePage) -> bool {
        let Some(field) = &mut self.field else { return false };
        match u8::try_from(key.0) {
            _ if key == Key::BACKSPACE => _ = field.pop(),
            Ok(byte @ b' '..) => *field += &code_page.decode(&[byte]),
            _ => return false,
        }
        true
    }

    /// As [`Self::steer`], for a grid that is shown with this many columns.
    pub fn steer_grid(&mut self, key: Key, columns: usize) -> Option<Intent> {
        let (row, last) = (self.selected, self.rows.len().saturating_sub(1));
        self.selected = match key {
            _ if Some(key) == Key::function(2) => return Some(Intent::Options(row)),
            Key::LEFT => row.saturating_sub(1),
            Key::RIGHT => (row + 1).min(last),
            Key::UP => row.checked_sub(columns).unwrap_or(row),
            Key::DOWN => (row + columns).min(last),
            _ => return self.steer(key),
        };
        None
    }

    /// Moves the selection, or says what else a key asks for. A letter goes to the next row that
    /// begins with it.
    pub fn steer(&mut self, key: Key) -> Option<Intent> {
        let (row, last) = (self.selected, self.rows.len().saturating_sub(1));
        self.selected = match key {
            Key::ENTER => return Some(Intent::Choose(row)),
            Key::ESCAPE => return Some(Intent::Close),
            Key::DELETE => return Some(Intent::Remove(row)),
            Key::LEFT | Key::RIGHT => return Some(Intent::Turn { row, onward: key == Key::RIGHT }),
            Key::UP | Key::BACK_TAB => row.checked_sub(1).unwrap_or(last),
            Key::DOWN | Key::TAB => (row + 1) % (last + 1),
            Key::PAGE_UP => row.saturating_sub(PAGE),
            Key::PAGE_DOWN => (row + PAGE).min(last),
            Key::HOME => 0,
            Key::END => last,
            _ => {
                let letter = u8::try_from(key.0).ok().filter(u8::is_ascii_alphanumeric)?;
                let begins = |row: &Row| {
                    row.text.bytes().next().is_some_and(|it| it.eq_ignore_ascii_case(&letter))
                };
                (row + 1..=last).chain(0..row).find(|&at| begins(&self.rows[at]))?
            }
        };
        None
    }
}

/// Both times are in milliseconds since 1970.
pub fn time_ago(then: u64, now: u64) -> String {
    const UNITS: [(u64, &str); 4] = [(525_600, "year"), (1440, "day"), (60, "hour"), (1, "minute")];
    let minutes = now.saturating_sub(then) / 60_000;
    match UNITS.iter().find(|unit| minutes >= unit.0).map(|unit| (minutes / unit.0, unit.1)) {
        None => "just now".into(),
        Some((1, unit)) => format!("1 {unit} ago"),
        Some((count, unit)) => format!("{count} {unit}s ago"),
    }
}

/// As `4:05` or `1:04:05`.
pub(crate) fn clock_time(ticks: u64) -> String {
    let seconds = ticks / u64::from(TICKS_PER_SECOND);
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
