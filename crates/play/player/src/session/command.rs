//! What the player can ask of Daventry, and the keys for it.

use crate::settings::Setting;

/// Each has its row in one table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Menu,
    Help,
    Saves,
    QuickSave,
    QuickLoad,
    /// Lasts until [`Session::let_go`](crate::Session::let_go).
    Rewind,
    /// So does this.
    FastForward,
    UndoCommand,
    UndoRoom,
    SafeMoment,
    Pause,
    Hints,
    CanIWin,
    Map,
    Words,
    GameKeys,
    Xray,
    Scrollback,
    Settings,
    Library,
    Screenshot,
    Clip,
    Recording,
    FullScreen,
    Complete,
    Paste,
    CursorLeft,
    CursorRight,
    LineStart,
    LineEnd,
    EarlierLine,
    LaterLine,
    WalkToPointer,
}

/// Each command's name, what it does, and its usual keys. The PC's BIOS had no code of their own for
/// any but the brackets, and a game that maps one of those keeps it.
const TABLE: [(Command, &str, &str, &[&str]); 33] = [
    (Command::Menu, "menu", "Daventry's menu", &["F12"]),
    (Command::Help, "help", "Controls", &["Shift+F12", "Ctrl+Shift+K"]),
    (Command::Saves, "saves", "Saves", &["Ctrl+Shift+O"]),
    (Command::QuickSave, "quick-save", "Quick save", &["Ctrl+Shift+S"]),
    (Command::QuickLoad, "quick-load", "Quick load", &["Ctrl+Shift+L"]),
    (Command::Rewind, "rewind", "Rewind, while held", &["[", "Ctrl+Shift+R"]),
    (Command::FastForward, "fast-forward", "Fast-forward, while held", &["]", "Ctrl+Shift+F"]),
    (Command::UndoCommand, "undo-command", "Undo the last command", &["Ctrl+Shift+Z"]),
    (Command::UndoRoom, "undo-room", "Back to the last room", &["Ctrl+Shift+B"]),
    (Command::SafeMoment, "safe-moment", "Back to the last safe moment", &["Ctrl+Shift+A"]),
    (Command::Pause, "pause", "Pause and timeline", &["Ctrl+Shift+P", "Pause"]),
    (Command::Hints, "hints", "Hints", &["Ctrl+Shift+H"]),
    (Command::CanIWin, "can-i-win", "Can I still win?", &["Ctrl+Shift+U"]),
    (Command::Map, "map", "Map", &["Ctrl+Shift+E"]),
    (Command::Words, "words", "Pick words", &["Ctrl+Shift+D"]),
    (Command::GameKeys, "game-keys", "The game's keys", &["Ctrl+Shift+Y"]),
    (Command::Xray, "xray", "X-ray", &["Ctrl+Shift+X"]),
    (Command::Scrollback, "scrollback", "Scrollback", &["Ctrl+Shift+M"]),
    (Command::Settings, "settings", "Settings", &["Ctrl+F12"]),
    (Command::Library, "library", "Library", &["Ctrl+Shift+G"]),
    (Command::Screenshot, "screenshot", "Screenshot", &["Ctrl+Shift+1"]),
    (Command::Clip, "clip", "Clip of 10 seconds", &["Ctrl+Shift+2"]),
    (Command::Recording, "recording", "Write the recording", &["Ctrl+Shift+3"]),
    (Command::FullScreen, "full-screen", "Full screen", &["F11", "Alt+Enter"]),
    (Command::Complete, "complete", "Complete or correct", &["Ctrl+Space", "Ctrl+Enter"]),
    (Command::Paste, "paste", "Paste", &["Ctrl+Shift+V", "Shift+Insert", "Super+V"]),
    (Command::CursorLeft, "cursor-left", "Cursor left", &["Shift+Left"]),
    (Command::CursorRight, "cursor-right", "Cursor right", &["Shift+Right"]),
    (Command::LineStart, "line-start", "Start of the line", &["Shift+Home"]),
    (Command::LineEnd, "line-end", "End of the line", &["Shift+End"]),
    (Command::EarlierLine, "earlier-line", "Earlier command", &["Shift+Up"]),
    (Command::LaterLine, "later-line", "Later command", &["Shift+Down"]),
    (Command::WalkToPointer, "walk-to-pointer", "Walk, in games with a mouse", &[]),
];

impl Command {
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|row| row.0)
    }

    /// Such as `quick-save`.
    pub fn from_name(name: &str) -> Option<Self> {
        TABLE.iter().find(|row| row.1 == name).map(|row| row.0)
    }

    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    pub fn label(self) -> &'static str {
        TABLE[self as usize].2
    }

    /// Its keys until they are rebound. [`Session::key_of`](crate::Session::key_of) knows them now.
    pub fn keys(self) -> &'static [&'static str] {
        TABLE[self as usize].3
    }

    /// The setting that switches it off.
    pub(crate) fn assist(self) -> Option<Setting> {
        Some(match self {
            Self::Rewind | Self::UndoCommand | Self::UndoRoom | Self::SafeMoment => Setting::Rewind,
            Self::Hints | Self::CanIWin => Setting::Hints,
            Self::Map => Setting::Map,
            Self::Words => Setting::Completion,
            Self::GameKeys => Setting::Buttons,
            Self::Xray => Setting::Xray,
            Self::Scrollback => Setting::Scrollback,
            _ => return None,
        })
    }

    /// Whether a key that is held down asks for it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::CursorLeft | Self::CursorRight | Self::EarlierLine | Self::LaterLine)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_command_has_its_own_row() {
        for (index, command) in Command::all().enumerate() {
            assert_eq!(
                (command as usize, Command::from_name(command.name())),
                (index, Some(command))
            );
        }
    }
}
