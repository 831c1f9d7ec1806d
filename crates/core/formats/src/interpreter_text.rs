//! What the interpreter says by itself, which a game may have in another language.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

macro_rules! texts {
    ($($variant:ident $name:literal $room:expr, $place:literal $english:literal,)*) => {
        /// Games and projects store the names, so none may change.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum InterpreterText {
            $(#[doc = $place] $variant,)*
        }

        impl InterpreterText {
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            pub const fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// With `%` codes, as in a message.
            pub const fn english(self) -> &'static str {
                [$($english),*][self as usize]
            }

            /// Where it is shown, for a translator.
            pub const fn place(self) -> &'static str {
                [$($place),*][self as usize]
            }

            /// The columns and the lines that it may take. `None` for the text of a window, which wraps.
            pub const fn room(self) -> Option<(usize, usize)> {
                [$($room),*][self as usize]
            }
        }
    };
}

texts! {
    Score "score" Some((23, 1)), "the status line" "Score:%v3 of %v7",
    SoundOn "sound-on" Some((14, 1)), "the status line" "Sound:on",
    SoundOff "sound-off" Some((14, 1)), "the status line" "Sound:off",
    Carrying "carrying" Some((40, 1)), "above the inventory" "You are carrying:",
    Nothing "nothing" Some((40, 1)), "an empty inventory" "nothing",
    ChooseItem "choose-item" Some((40, 1)), "below the inventory"
        "Press ENTER to select, ESC to cancel",
    LeaveInventory "leave-inventory" Some((40, 1)), "below the inventory"
        "Press a key to return to the game",
    Paused "paused" None, "pause" "      Game paused.\nPress Enter to continue.",
    Restart "restart" None, "restart.game; a click on the upper half is ENTER"
        "Press ENTER to restart\nthe game.\n\nPress ESC to continue\nthis game.",
    Quit "quit" None, "quit; a click on the upper half is ENTER"
        "Press ENTER to quit.\nPress ESC to keep playing.",
    ChooseSlot "choose-slot" Some((35, 2)), "save.game"
        "Choose a slot with the arrow keys.\nENTER saves there. ESC cancels.",
    NameSave "name-save" Some((35, 1)), "save.game" "What shall this save be called?",
    UnnamedSave "unnamed-save" Some((30, 1)), "the name of a save that is given none" "Room %v0",
    ChooseSave "choose-save" Some((35, 2)), "restore.game"
        "Choose a save with the arrow keys.\nENTER restores it. ESC cancels.",
    NoSaves "no-saves" None, "restore.game" "There are no saved games to restore.",
    OtherBuild "other-build" None, "restore.game"
        "This was saved from another build of the game, and may not play properly.\n\n\
        Press ENTER to restore it, or ESC to cancel.",
}

impl InterpreterText {
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|text| text.name() == name)
    }

    /// Why a wording would be cut. A code such as `%v3` is as long as the longest number.
    pub fn overflow(self, wording: &str) -> Option<String> {
        let (columns, lines) = self.room()?;
        let widest = wording.split('\n').map(|line| line.chars().count()).max()?;
        if wording.split('\n').count() > lines {
            return Some(format!("there is room for only {}", crate::counted(lines, "line")));
        }
        (widest > columns)
            .then(|| format!("a line has {widest} characters, and there is room for {columns}"))
    }
}

/// A game's own wordings, by the names of the texts.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct InterpreterTexts(pub BTreeMap<String, String>);

impl InterpreterTexts {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, text: InterpreterText) -> &str {
        self.0.get(text.name()).map_or(text.english(), String::as_str)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_english_fits_its_room_and_more_does_not() {
        for text in InterpreterText::ALL {
            assert_eq!(text.overflow(text.english()), None, "{text:?}");
        }
        let overflow = InterpreterText::NameSave.overflow("a\nb");
        assert_eq!(overflow.as_deref(), Some("there is room for only 1 line"));
    }
}
