//! The byte-sized values that scripts and the interpreter share.

use serde::{Deserialize, Serialize};

/// The screen object that the player steers.
pub const EGO: u8 = 0;
/// The horizon of a room that sets none.
pub const USUAL_HORIZON: u8 = 36;

macro_rules! reserved {
    ($type:ident { $($number:literal $name:ident $meaning:literal,)* }) => {
        impl $type {
            $(#[doc = $meaning] pub const $name: Self = Self($number);)*

            /// What the interpreter itself uses this one for, if anything.
            pub const fn meaning(self) -> Option<&'static str> {
                match self.0 {
                    $($number => Some($meaning),)*
                    _ => None,
                }
            }
        }
    };
}

/// The number of one of the 256 variables.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Var(pub u8);

reserved!(Var {
    0 ROOM "The current room.",
    1 PREVIOUS_ROOM "The room before this one.",
    2 EGO_EDGE "The edge that ego touches: 1 top, 2 right, 3 bottom, 4 left.",
    3 SCORE "The score.",
    4 EDGE_OBJECT "The object, other than ego, that touches an edge.",
    5 OBJECT_EDGE "The edge that it touches.",
    6 EGO_DIRECTION "Ego's direction: 0 still, then 1 to 8 clockwise from up.",
    7 MAX_SCORE "The highest possible score.",
    8 FREE_MEMORY "Free memory, in pages of 256 bytes.",
    9 UNKNOWN_WORD "The place of the first unknown word in the typed line, from 1.",
    10 CYCLE_DELAY "Twentieths of a second between cycles.",
    11 SECONDS "Seconds on the game's clock.",
    12 MINUTES "Minutes on the game's clock.",
    13 HOURS "Hours on the game's clock.",
    14 DAYS "Days on the game's clock.",
    15 DOUBLE_CLICK_DELAY "How long a joystick double click may take.",
    16 EGO_VIEW "Ego's view when the room was entered.",
    17 ERROR_CODE "The last error that the interpreter trapped.",
    18 ERROR_DETAIL "What that error was about.",
    19 KEY_PRESSED "The character typed in this cycle.",
    20 COMPUTER "The kind of computer: 0 is a PC.",
    21 WINDOW_TIMEOUT "Half seconds after which the next message closes by itself.",
    22 VOICES "How many tones can play at once.",
    23 ATTENUATION "How much quieter to play: 0 loudest, 15 silent.",
    24 INPUT_LIMIT "How many characters the input line takes.",
    25 SELECTED_ITEM "The item chosen on the inventory screen; 255 for none.",
    26 MONITOR "The kind of display: 3 is EGA.",
});

/// The number of one of the 256 flags.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Flag(pub u8);

reserved!(Flag {
    0 ON_WATER "All of ego's baseline is on water.",
    1 EGO_HIDDEN "No pixel of ego shows.",
    2 HAVE_INPUT "A line was typed in this cycle.",
    3 ON_SIGNAL "Ego's baseline touches a signal line.",
    4 INPUT_MATCHED "A `said` test has matched the typed line.",
    5 NEW_ROOM "This is the first cycle in the room.",
    6 RESTARTED "This is the first cycle after a restart.",
    7 SCRIPT_PAUSED "Loading and drawing are not recorded for saves.",
    8 DOUBLE_CLICK "Joystick double clicks count.",
    9 SOUND_ON "Sound is on.",
    10 TRACE_ALLOWED "Tracing may be turned on.",
    11 HAS_NOISE "The computer has a noise voice.",
    12 RESTORED "This is the first cycle after a restore.",
    13 SELECT_ITEMS "The inventory screen lets the player choose an item.",
    14 MENU_ALLOWED "The menu may be opened.",
    15 LEAVE_WINDOW "The next message stays open while the game goes on.",
    16 RESTART_AT_ONCE "Restarting does not ask first.",
    20 TURN_MANY_LOOPS "Views of five loops or more turn with their direction (version 3).",
});

/// Where an object is heading.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Direction {
    #[default]
    Still,
    Up,
    UpRight,
    Right,
    DownRight,
    Down,
    DownLeft,
    Left,
    UpLeft,
}

impl Direction {
    /// Numbers above 8 name no direction, and count as standing still.
    pub const fn from_number(number: u8) -> Self {
        match number {
            1 => Self::Up,
            2 => Self::UpRight,
            3 => Self::Right,
            4 => Self::DownRight,
            5 => Self::Down,
            6 => Self::DownLeft,
            7 => Self::Left,
            8 => Self::UpLeft,
            _ => Self::Still,
        }
    }

    pub const fn number(self) -> u8 {
        self as u8
    }

    /// The change of x and y for a step of one pixel.
    pub const fn delta(self) -> (i16, i16) {
        const DELTAS: [(i16, i16); 9] =
            [(0, 0), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        DELTAS[self as usize]
    }

    /// The direction with the signs of `dx` and `dy`.
    pub const fn towards(dx: i16, dy: i16) -> Self {
        const COMPASS: [[u8; 3]; 3] = [[8, 1, 2], [7, 0, 3], [6, 5, 4]];
        Self::from_number(COMPASS[(dy.signum() + 1) as usize][(dx.signum() + 1) as usize])
    }
}
