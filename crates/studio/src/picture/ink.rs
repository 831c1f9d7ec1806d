//! What a drawing is drawn with, and the commands that choose it.

use daventry_formats::picture::{Command, Pen, opcode};
use daventry_workspace::text::picture_text;

pub const WHITE: u8 = 15;
/// The control values, each with what it does.
pub const CONTROLS: [(&str, &str); 4] = [
    ("Wall", "Nothing crosses it"),
    ("Conditional wall", "A wall that ignore.blocks opens"),
    ("Signal", "Sets f3 while ego's feet touch it"),
    ("Water", "Sets f0 while all of ego's feet are on it"),
];

/// `None` leaves that screen alone.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Ink {
    pub colour: Option<u8>,
    pub priority: Option<u8>,
    pub pen: Pen,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Colour(Option<u8>),
    Priority(Option<u8>),
    Pen(Pen),
}

impl Ink {
    pub fn take(&mut self, setting: Setting) {
        match setting {
            Setting::Colour(colour) => self.colour = colour,
            Setting::Priority(priority) => self.priority = priority,
            Setting::Pen(pen) => self.pen = pen,
        }
    }

    pub fn settings(self) -> [Setting; 3] {
        [Setting::Colour(self.colour), Setting::Priority(self.priority), Setting::Pen(self.pen)]
    }

    pub fn has(self, setting: Setting) -> bool {
        self.settings().contains(&setting)
    }
}

impl Setting {
    pub fn of(command: Command<'_>) -> Option<Self> {
        match command {
            Command::Colour(colour) => Some(Self::Colour(colour)),
            Command::Priority(priority) => Some(Self::Priority(priority)),
            Command::Pen(pen) => Some(Self::Pen(pen)),
            _ => None,
        }
    }

    pub fn command(self) -> Command<'static> {
        match self {
            Self::Colour(colour) => Command::Colour(colour),
            Self::Priority(priority) => Command::Priority(priority),
            Self::Pen(pen) => Command::Pen(pen),
        }
    }

    /// As a line of a `.pic` file.
    pub fn text(self) -> String {
        picture_text(&match self {
            Self::Colour(Some(colour)) => vec![opcode::COLOUR, colour, opcode::END],
            Self::Colour(None) => vec![opcode::COLOUR_OFF, opcode::END],
            Self::Priority(Some(priority)) => vec![opcode::PRIORITY, priority, opcode::END],
            Self::Priority(None) => vec![opcode::PRIORITY_OFF, opcode::END],
            Self::Pen(pen) => vec![opcode::PEN, pen.0, opcode::END],
        })
    }
}

pub fn colour_name(colour: u8) -> String {
    Setting::Colour(Some(colour & 15)).text().trim_start_matches("colour").trim().replace('-', " ")
}

pub fn priority_name(value: u8) -> String {
    let control = CONTROLS.get(usize::from(value));
    control.map_or_else(|| format!("priority {value}"), |(name, _)| name.to_lowercase())
}
