//! What a player does, one step at a time, and how that is written down.

use std::fmt::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use daventry_engine::{Button, Input, Key, TICKS_PER_SECOND};

use crate::{Change, Condition, one_line};

/// As `press` and `release` name them.
pub(crate) const BUTTONS: [(&str, Button); 3] =
    [("mouse1", Button::Left), ("mouse2", Button::Right), ("mouse3", Button::Middle)];

/// A line of a script. `docs/scripts.md` describes each.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    Wait(u32),
    /// Presses a key and lets it go.
    Key(Key),
    Input(Input),
    Type(Box<str>),
    /// Types a line, and closes the windows of the reply.
    Do(Box<str>),
    Set(Change),
    Click {
        x: u16,
        y: u16,
        button: Button,
    },
    Walk {
        x: u8,
        y: u8,
    },
    /// What a click on this pixel of the picture does.
    Approach {
        x: u8,
        y: u8,
    },
    /// A whole save.
    Load(Box<[u8]>),
    Until {
        condition: Box<Condition>,
        limit: u32,
    },
    Expect(Box<Condition>),
    Comment(Box<str>),
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wait(ticks) if ticks % (TICKS_PER_SECOND / 2) == 0 => {
                write!(f, "wait {}s", f64::from(*ticks) / f64::from(TICKS_PER_SECOND))
            }
            Self::Wait(ticks) => write!(f, "wait {ticks}t"),
            Self::Key(key) => write!(f, "key {}", key.name()),
            Self::Input(Input::Press(key)) => write!(f, "press {}", key.name()),
            Self::Input(Input::Release(key)) => write!(f, "release {}", key.name()),
            Self::Input(Input::Pointer { x, y }) => write!(f, "point {x} {y}"),
            Self::Input(Input::Button { button, down }) => {
                let verb = if *down { "press" } else { "release" };
                let mut named = BUTTONS.iter().filter(|named| named.1 == *button);
                named.try_for_each(|(name, _)| write!(f, "{verb} {name}"))
            }
            Self::Input(Input::WaitForSounds(true)) => f.write_str("sounds wait"),
            Self::Input(Input::WaitForSounds(false)) => f.write_str("sounds play"),
            Self::Type(text) => f.write_str(format!("type {text}").trim_end()),
            Self::Do(text) => write!(f, "do {text}"),
            Self::Set(change) => write!(f, "set {change}"),
            Self::Click { x, y, button: Button::Left } => write!(f, "click {x} {y}"),
            Self::Click { x, y, button: Button::Right } => write!(f, "click {x} {y} right"),
            Self::Click { x, y, button: Button::Middle } => write!(f, "click {x} {y} middle"),
            Self::Walk { x, y } => write!(f, "walk {x} {y}"),
            Self::Approach { x, y } => write!(f, "approach {x} {y}"),
            Self::Load(save) => write!(f, "load {}", STANDARD.encode(save)),
            Self::Until { condition, limit } => {
                write!(f, "until {} within {limit}t", condition.text)
            }
            Self::Expect(condition) => write!(f, "expect {}", condition.text),
            // A game's text must not end the comment that holds it.
            Self::Comment(text) => write!(f, "# {}", one_line(text)),
        }
    }
}

/// Writes a script, with waits that follow each other as one.
#[derive(Default)]
pub struct ScriptWriter {
    text: String,
    /// Ticks that no `wait` has been written for yet.
    waiting: u32,
}

impl ScriptWriter {
    /// Begins with a comment, and with what a machine starts from.
    pub fn new(title: &str, profile: Option<&str>, seed: Option<u32>) -> Self {
        let mut writer = Self::default();
        writer.comment(title);
        writer.text.extend(profile.map(|name| format!("profile {name}\n")));
        writer.text.extend(seed.map(|seed| format!("seed {seed}\n")));
        writer
    }

    pub fn step(&mut self, step: &Step) {
        if let Step::Wait(ticks) = step {
            self.waiting += ticks;
        } else {
            self.end_wait();
            _ = writeln!(self.text, "{step}");
        }
    }

    pub fn comment(&mut self, text: &str) {
        self.step(&Step::Comment(text.into()));
    }

    /// All that came between two ticks.
    pub fn inputs(&mut self, mut inputs: &[Input]) {
        use Input::{Button, Pointer, Press, Release};
        while !inputs.is_empty() {
            let (step, length) = match *inputs {
                [Press(key), Release(same), ..] if key == same => (Step::Key(key), 2),
                [
                    Pointer { x, y },
                    Button { button, down: true },
                    Button { button: same, down: false },
                    ..,
                ] if button == same => (Step::Click { x, y, button }, 3),
                _ => (Step::Input(inputs[0]), 1),
            };
            self.step(&step);
            inputs = &inputs[length..];
        }
    }

    fn end_wait(&mut self) {
        if self.waiting > 0 {
            _ = writeln!(self.text, "{}", Step::Wait(std::mem::take(&mut self.waiting)));
        }
    }

    pub fn finish(mut self) -> String {
        self.end_wait();
        self.text
    }
}
