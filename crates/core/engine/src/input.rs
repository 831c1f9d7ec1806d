//! What a player can do to the machine.

use daventry_formats::Direction;
use serde::{Deserialize, Serialize};

/// A key as the PC's BIOS reports it: a character in the low byte, or else a scan code in the high.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Key(pub u16);

/// No key has this scan code.
const UNTYPED: u16 = 0xFF00;

/// The letters and digits, in rows whose scan codes count up from the given one. With Alt, the
/// digits have codes of their own.
const ALT_ROWS: [(&str, u8); 4] =
    [("qwertyuiop", 16), ("asdfghjkl", 30), ("zxcvbnm", 44), ("1234567890-=", 120)];

/// The keypad's keys, by the number of their direction.
const CLOCKWISE: [Key; 9] = [
    Key::KEYPAD_5,
    Key::UP,
    Key::PAGE_UP,
    Key::RIGHT,
    Key::PAGE_DOWN,
    Key::DOWN,
    Key::END,
    Key::LEFT,
    Key::HOME,
];

const NAMES: [(&str, Key); 17] = [
    ("enter", Key::ENTER),
    ("escape", Key::ESCAPE),
    ("space", Key::character(b' ')),
    ("backspace", Key::BACKSPACE),
    ("tab", Key::TAB),
    ("up", Key::UP),
    ("down", Key::DOWN),
    ("left", Key::LEFT),
    ("right", Key::RIGHT),
    ("home", Key::HOME),
    ("end", Key::END),
    ("pageup", Key::PAGE_UP),
    ("pagedown", Key::PAGE_DOWN),
    ("keypad5", Key::KEYPAD_5),
    ("insert", Key::INSERT),
    ("delete", Key::DELETE),
    ("scrolllock", Key::SCROLL_LOCK),
];

impl Key {
    pub const BACKSPACE: Self = Self::character(8);
    pub const TAB: Self = Self::character(9);
    pub const ENTER: Self = Self::character(13);
    pub const ESCAPE: Self = Self::character(27);
    pub const BACK_TAB: Self = Self::scan(15);
    pub const SCROLL_LOCK: Self = Self::scan(70);
    pub const HOME: Self = Self::scan(71);
    pub const UP: Self = Self::scan(72);
    pub const PAGE_UP: Self = Self::scan(73);
    pub const LEFT: Self = Self::scan(75);
    pub const KEYPAD_5: Self = Self::scan(76);
    pub const RIGHT: Self = Self::scan(77);
    pub const END: Self = Self::scan(79);
    pub const DOWN: Self = Self::scan(80);
    pub const PAGE_DOWN: Self = Self::scan(81);
    pub const INSERT: Self = Self::scan(82);
    pub const DELETE: Self = Self::scan(83);

    /// A character in the game's code page.
    pub const fn character(byte: u8) -> Self {
        Self(byte as u16)
    }

    pub const fn scan(code: u8) -> Self {
        Self((code as u16) << 8)
    }

    /// The same key when a click or a gamepad stands in for it. Windows, menus and scripts take it
    /// for the real one, but it never stays in the input line, as an unmapped Escape or Tab does.
    pub const fn untyped(self) -> Self {
        match self {
            Self::ENTER | Self::BACKSPACE => self,
            Self(1..32) => Self(UNTYPED | self.0),
            _ => self,
        }
    }

    /// Undoes [`Self::untyped`].
    pub const fn plain(self) -> Self {
        if self.0 > UNTYPED { Self::character(self.byte()) } else { self }
    }

    /// Whether it puts its byte in the input line. A line feed would move the line's cursor.
    pub(crate) const fn is_typed(self) -> bool {
        self.0 < UNTYPED && !matches!(self.byte(), 0 | b'\n')
    }

    /// The PC's key for one that a CoCo 3 game maps. That machine has its digits for F1 to F10, and
    /// Alt adds 128 to a character.
    pub(crate) fn for_coco_key(self) -> Option<Self> {
        match u8::try_from(self.0).ok()? {
            b'0' => Self::function(10),
            digit @ b'1'..=b'9' => Self::function(digit - b'0'),
            byte @ 128.. => Self::alt(char::from(byte - 128)),
            _ => None,
        }
    }

    /// Ctrl with a letter.
    pub fn ctrl(letter: char) -> Option<Self> {
        letter.is_ascii_alphabetic().then(|| Self::character(letter as u8 & 0x1F))
    }

    /// Alt with a letter, a digit, `-` or `=`.
    pub fn alt(character: char) -> Option<Self> {
        let code = |&(row, first): &(&str, u8)| {
            Some(first + row.find(character.to_ascii_lowercase())? as u8)
        };
        ALT_ROWS.iter().find_map(code).map(Self::scan)
    }

    /// F1 to F10. AGI's PC had no others.
    pub fn function(number: u8) -> Option<Self> {
        Self::function_from(59, number)
    }

    pub fn shift_function(number: u8) -> Option<Self> {
        Self::function_from(84, number)
    }

    pub fn ctrl_function(number: u8) -> Option<Self> {
        Self::function_from(94, number)
    }

    pub fn alt_function(number: u8) -> Option<Self> {
        Self::function_from(104, number)
    }

    fn function_from(first: u8, number: u8) -> Option<Self> {
        (1..=10).contains(&number).then(|| Self::scan(first + number - 1))
    }

    /// Reads a name as scripts write it: `enter`, `pageup`, `f5`, `a`, `ctrl+r`, `alt+z`, `shift+f1`.
    /// Case matters only for a lone character.
    pub fn from_name(name: &str) -> Option<Self> {
        if let &[byte] = name.as_bytes() {
            return byte.is_ascii_graphic().then_some(Self::character(byte));
        }
        let name = name.to_ascii_lowercase();
        if let Some(key) = name.strip_prefix("untyped+").filter(|key| !key.starts_with("untyped")) {
            return Self::from_name(key).map(Self::untyped);
        }
        let (modifier, base) = name.split_once('+').unwrap_or(("", &name));
        let function = base.strip_prefix('f').and_then(|number| number.parse().ok());
        match (modifier, function) {
            ("", Some(number)) => Self::function(number),
            ("shift", Some(number)) => Self::shift_function(number),
            ("ctrl", Some(number)) => Self::ctrl_function(number),
            ("alt", Some(number)) => Self::alt_function(number),
            ("", None) => NAMES.iter().find(|named| named.0 == name).map(|named| named.1),
            ("shift", None) => (base == "tab").then_some(Self::BACK_TAB),
            ("code", None) => base.parse().ok().map(Self),
            ("ctrl", None) => Self::ctrl(base.parse().ok()?),
            ("alt", None) => Self::alt(base.parse().ok()?),
            _ => None,
        }
    }

    /// The name that [`Self::from_name`] reads as this key. One with no better is `code+` and its
    /// BIOS code.
    pub fn name(self) -> String {
        if self != self.plain() && self == self.plain().untyped() {
            return format!("untyped+{}", self.plain().name());
        }
        if let Some((name, _)) = NAMES.iter().find(|named| named.1 == self) {
            return (*name).into();
        }
        if let Some(byte) = u8::try_from(self.0).ok().filter(u8::is_ascii_graphic) {
            return char::from(byte).into();
        }
        let functions = ["", "shift+", "ctrl+", "alt+"]
            .into_iter()
            .flat_map(|modifier| (1..=10).map(move |number| format!("{modifier}f{number}")));
        let chords = ALT_ROWS.iter().flat_map(|row| row.0.chars());
        let chords = chords.flat_map(|base| [format!("ctrl+{base}"), format!("alt+{base}")]);
        let mut names = functions.chain(chords).chain(["shift+tab".into()]);
        let name = names.find(|name| Self::from_name(name) == Some(self));
        name.unwrap_or_else(|| format!("code+{}", self.0))
    }

    /// Zero for a key that has only a scan code.
    pub(crate) const fn byte(self) -> u8 {
        self.0 as u8
    }

    pub const fn towards(direction: Direction) -> Self {
        CLOCKWISE[direction.number() as usize]
    }

    /// The way that a key of the numeric keypad points.
    pub fn direction(self) -> Option<Direction> {
        CLOCKWISE
            .iter()
            .position(|&key| key == self)
            .map(|number| Direction::from_number(number as u8))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Button {
    Left = 1,
    Right = 2,
    Middle = 3,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Input {
    /// A key goes down, or repeats. Repeats of a direction key are ignored until its release.
    Press(Key),
    Release(Key),
    /// The mouse is at this pixel of the 320x200 screen.
    Pointer {
        x: u16,
        y: u16,
    },
    Button {
        button: Button,
        down: bool,
    },
    /// Whether the game stands still during a sound from now on, if its own machine did.
    WaitForSounds(bool),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_has_a_name() {
        for key in (0..=255).flat_map(|byte| [Key::character(byte), Key::scan(byte)]) {
            for key in [key, key.untyped()] {
                assert_eq!(Key::from_name(&key.name()), Some(key));
            }
        }
    }

    #[test]
    fn names_give_bios_codes() {
        let names = [
            "Enter", "A", "+", "f5", "F10", "ctrl+r", "alt+z", "alt+1", "ctrl+f", "shift+f1",
            "pageup",
        ];
        let codes = [13, 65, 43, 0x3F00, 0x4400, 18, 0x2C00, 0x7800, 6, 0x5400, 0x4900];
        assert_eq!(names.map(Key::from_name), codes.map(|code| Some(Key(code))));
        assert_eq!(
            ["f11", "ctrl+", "ctrl+1", "meta+a", "", "+enter"].map(Key::from_name),
            [None; 6]
        );
    }
}
