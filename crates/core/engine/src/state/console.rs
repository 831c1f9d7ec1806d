use arrayvec::ArrayVec;
use daventry_formats::Var;
use daventry_formats::parser::MOST_WORDS;
use daventry_formats::words::Group;
use daventry_graphics::Rect;
use daventry_loader::{InputLimit, Profile};
use serde::{Deserialize, Serialize};

use super::{Answer, State};
use crate::screen::BLACK;
use crate::text::{COLUMNS, Colours, Line};

const DIALOGUE_COLUMNS: usize = 36;

/// The status line, the input line, the parsed words and the open window.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Console {
    pub(crate) foreground: u8,
    pub(crate) background: u8,
    /// The part of the screen that a window or a menu covers.
    pub(crate) window: Option<Rect>,
    #[serde(rename = "status row")]
    pub(crate) status_row: u8,
    #[serde(rename = "status shown")]
    pub(crate) status_shown: bool,
    /// The score and sound setting when this cycle began; a change redraws the status line.
    #[serde(rename = "noted score")]
    pub(crate) noted_score: u8,
    #[serde(rename = "noted sound")]
    pub(crate) noted_sound: bool,
    #[serde(rename = "input row")]
    pub(crate) input_row: u8,
    #[serde(rename = "input shown")]
    pub(crate) input_shown: bool,
    /// Zero for none.
    pub(crate) cursor: u8,
    /// What is on the input line now.
    pub(crate) line: Line,
    #[serde(rename = "last line")]
    pub(crate) last_line: Line,
    pub(crate) words: ArrayVec<TypedWord, MOST_WORDS>,
    /// Set by `open.dialogue`, which narrows the input line.
    #[serde(rename = "in dialogue")]
    pub(crate) in_dialogue: bool,
    /// The name under which `set.simple` saves and restores; empty to ask.
    #[serde(rename = "simple name")]
    pub(crate) simple_name: Line,
}

impl Default for Console {
    fn default() -> Self {
        Self {
            foreground: 15,
            background: 0,
            status_row: 21,
            status_shown: false,
            noted_score: 0,
            noted_sound: false,
            input_row: 23,
            input_shown: false,
            cursor: 0,
            line: Line::new(),
            last_line: Line::new(),
            words: ArrayVec::new(),
            window: None,
            in_dialogue: false,
            simple_name: Line::new(),
        }
    }
}

impl State {
    /// Over the picture, any background but black gives black on white.
    pub(crate) fn text_colours(&self) -> Colours {
        if self.console.background != BLACK && !self.screen.text_mode {
            return Colours::PRINTED;
        }
        Colours { ink: self.console.foreground, paper: self.console.background }
    }

    pub(crate) fn answer_colours(&self, answer: Answer) -> Colours {
        match answer {
            Answer::SaveName { .. } => Colours::INVERSE,
            Answer::String { .. } | Answer::Number { .. } => self.text_colours(),
        }
    }

    /// How many characters the input line takes.
    pub(crate) fn input_limit(&self, prompt_length: usize, profile: &Profile) -> usize {
        let rest_of_row = usize::from(COLUMNS).saturating_sub(prompt_length);
        match profile.input_limit {
            InputLimit::Fixed(limit) => limit,
            InputLimit::RestOfRow => rest_of_row,
            InputLimit::ByVar => {
                let room = if self.console.in_dialogue { DIALOGUE_COLUMNS } else { rest_of_row };
                let room = room.saturating_sub((self.console.cursor != 0).into());
                room.min(self.memory[Var::INPUT_LIMIT].into())
            }
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct TypedWord {
    pub(crate) text: Line,
    /// An unknown word stands as group 0.
    pub(crate) group: Group,
}

/// The original's single-stepping debugger.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Trace {
    pub(crate) active: bool,
    /// The logic whose messages name the commands.
    #[serde(rename = "logic")]
    pub(crate) names: Option<u8>,
    pub(crate) top: u8,
    pub(crate) height: u8,
    pub(crate) lines: Vec<Line>,
    /// The next action has been shown already, and is now to be carried out.
    pub(crate) announced: bool,
    /// Running freely until the next logic begins.
    pub(crate) skipping: bool,
}

impl Default for Trace {
    fn default() -> Self {
        Self {
            active: false,
            names: None,
            top: 1,
            height: 15,
            lines: Vec::new(),
            announced: false,
            skipping: false,
        }
    }
}
