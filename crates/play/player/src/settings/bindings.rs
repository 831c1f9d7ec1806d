//! What keys and pad buttons stand for: `key.ctrl+q = quick-save` and `pad.west = f6` in a file.

use daventry_engine::Key;

use crate::{Command, PadButton};

const MODIFIERS: [&str; 4] = ["Ctrl", "Alt", "Shift", "Super"];
#[rustfmt::skip]
const NAMED_KEYS: [&str; 18] = [
    "Enter", "Escape", "Tab", "Backspace", "Insert", "Delete", "Up", "Down", "Left", "Right", "Home",
    "End", "PageUp", "PageDown", "Pause", "ScrollLock", "PrintScreen", "ContextMenu",
];
/// These characters have a meaning of their own in a file or a chord.
const SPELT_OUT: [(&str, &str); 6] = [
    (" ", "Space"),
    ("=", "Equals"),
    ("#", "Hash"),
    ("+", "Plus"),
    ("'", "Apostrophe"),
    ("\"", "Quote"),
];
/// Each button that can be bound, with its name in files, its label and what it usually does.
const PAD: [(PadButton, &str, &str, Binding); 8] = [
    (PadButton::South, "bottom", "Pad bottom", Binding::Key(Key::ENTER)),
    (PadButton::East, "right", "Pad right", Binding::Key(Key::ESCAPE)),
    (PadButton::West, "left", "Pad left", Binding::Command(Command::Words)),
    (PadButton::North, "top", "Pad top", Binding::Command(Command::Hints)),
    (PadButton::LeftShoulder, "left-shoulder", "Pad L", Binding::Command(Command::Rewind)),
    (PadButton::RightShoulder, "right-shoulder", "Pad R", Binding::Command(Command::FastForward)),
    (PadButton::Select, "select", "Pad Select", Binding::Key(Key::TAB)),
    (PadButton::Start, "start", "Pad Start", Binding::Command(Command::Menu)),
];

/// What a key or a pad button stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Binding {
    Command(Command),
    /// One of the PC's keys, for the game.
    Key(Key),
}

impl Binding {
    /// What a chord such as `ctrl+shift+s` does until it is rebound.
    pub fn usual(chord: &str) -> Option<Self> {
        Trigger::chord(chord)?.usual()
    }

    /// `none` is no binding.
    pub(super) fn parse(name: &str) -> Result<Option<Self>, String> {
        let known = Command::from_name(name).map(Self::Command);
        let known = known.or_else(|| Key::from_name(name).map(Self::Key));
        if known.is_some() || name == "none" {
            return Ok(known);
        }
        if name.is_empty() {
            return Err("nothing follows the `=`; `none` takes a binding away".into());
        }
        let names: Vec<_> = Command::all().map(Command::name).collect();
        Err(format!("`{name}` is no key of the game's, nor one of none, {}", names.join(", ")))
    }

    pub(super) fn name(self) -> String {
        match self {
            Self::Command(command) => command.name().into(),
            // A file is read in lower case, and without quotes or comments.
            Self::Key(Key(code @ (0x22 | 0x23 | 0x27 | 0x41..=0x5A))) => format!("code+{code}"),
            Self::Key(key) => key.name(),
        }
    }
}

/// A key with its modifiers, or a button of a gamepad.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Trigger {
    /// As it is shown, such as `Ctrl+Shift+S`. Each chord has one spelling.
    Chord(String),
    Pad(PadButton),
}

impl Trigger {
    /// From any spelling. A modifier by itself is no chord.
    pub(crate) fn chord(text: &str) -> Option<Self> {
        let (mut rest, mut held) = (text, [false; MODIFIERS.len()]);
        while let Some((first, after)) = rest.split_once('+').filter(|it| !it.0.is_empty()) {
            held[MODIFIERS.iter().position(|it| it.eq_ignore_ascii_case(first))?] = true;
            rest = after;
        }
        let spelt = SPELT_OUT.iter().find(|it| rest == it.0 || rest.eq_ignore_ascii_case(it.1));
        let named = NAMED_KEYS.iter().find(|it| it.eq_ignore_ascii_case(rest));
        let function = rest.strip_prefix(['f', 'F']).and_then(|number| number.parse::<u8>().ok());
        let is_character =
            rest.parse().is_ok_and(|it: char| it.is_ascii_graphic() || it.is_alphabetic());
        let base = match (spelt, named, function) {
            (Some((_, name)), ..) | (_, Some(name), _) => (*name).to_owned(),
            (.., Some(number @ 1..=24)) => format!("F{number}"),
            _ if is_character => rest.to_lowercase().to_ascii_uppercase(),
            _ => return None,
        };
        // Shift alone only chooses which character a key types.
        if (is_character || spelt.is_some()) && held == [false, false, true, false] {
            return Some(Self::Chord(base));
        }
        let modifiers = MODIFIERS.iter().zip(held).filter(|it| it.1).map(|it| *it.0);
        Some(Self::Chord(modifiers.chain([&base[..]]).collect::<Vec<_>>().join("+")))
    }

    /// `None` for the name of anything but a binding.
    pub(super) fn parse(name: &str) -> Option<Result<Self, String>> {
        if let Some(chord) = name.strip_prefix("key.") {
            return Some(Self::chord(chord).ok_or_else(|| {
                let spelt = SPELT_OUT.map(|it| it.1.to_lowercase()).join(", ");
                format!("there is no key `{chord}`; write it as `ctrl+shift+q` or `pageup`, and spell out {spelt}")
            }));
        }
        let name = name.strip_prefix("pad.")?;
        let button = PAD.iter().find(|row| row.1 == name).map(|row| Self::Pad(row.0));
        Some(button.ok_or_else(|| {
            format!("a pad has no button `{name}`; it has {}", PAD.map(|row| row.1).join(", "))
        }))
    }

    pub(super) fn name(&self) -> String {
        match self {
            Self::Chord(chord) => format!("key.{}", chord.to_lowercase()),
            Self::Pad(button) => {
                format!("pad.{}", PAD.iter().find(|row| row.0 == *button).map_or("", |row| row.1))
            }
        }
    }

    pub(crate) fn label(&self) -> &str {
        match self {
            Self::Chord(chord) => chord,
            Self::Pad(button) => PAD.iter().find(|row| row.0 == *button).map_or("", |row| row.2),
        }
    }

    /// The game's own key that a chord is, if the PC had it.
    pub(crate) fn game_key(&self) -> Option<Key> {
        let Self::Chord(chord) = self else { return None };
        let character = SPELT_OUT.iter().find(|it| it.1 == chord).map(|it| it.0.as_bytes()[0]);
        character.map(Key::character).or_else(|| Key::from_name(&chord.to_lowercase()))
    }

    /// Without these, a player could lock themselves out of the panel that would undo it.
    pub(crate) fn is_fixed(&self) -> bool {
        matches!(self, Self::Chord(chord) if ["F12", "Enter", "Escape"].contains(&&chord[..]))
    }

    pub(super) fn usual(&self) -> Option<Binding> {
        Self::all_usual().find(|(trigger, _)| trigger == self).map(|(_, binding)| binding)
    }

    /// Keys come first, each command's in the order of its table.
    pub(super) fn all_usual() -> impl Iterator<Item = (Self, Binding)> {
        let keys = Command::all().flat_map(|command| {
            let chords = command.keys().iter().filter_map(|chord| Self::chord(chord));
            chords.map(move |chord| (chord, Binding::Command(command)))
        });
        keys.chain(PAD.iter().map(|row| (Self::Pad(row.0), row.3)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chord_has_one_spelling_which_a_file_keeps() {
        let cases = [
            ("shift+ctrl+s", "Ctrl+Shift+S"),
            ("shift+{", "{"),
            ("ctrl++", "Ctrl+Plus"),
            ("#", "Hash"),
            (" ", "Space"),
            ("alt+pageup", "Alt+PageUp"),
            ("f", "F"),
            ("f13", "F13"),
            ("Ж", "ж"),
        ];
        for (typed, shown) in cases {
            let trigger = Trigger::chord(typed).unwrap();
            assert_eq!(trigger.label(), shown);
            assert_eq!(Trigger::parse(&trigger.name()), Some(Ok(trigger)));
        }
        for text in ["", "shift+Shift", "ctrl+", "Dead", "hyper+a", "f0"] {
            assert_eq!(Trigger::chord(text), None, "{text}");
        }
    }

    #[test]
    fn no_two_commands_share_a_usual_key_and_only_brackets_are_a_games() {
        for (trigger, binding) in Trigger::all_usual() {
            assert_eq!(trigger.usual(), Some(binding), "{trigger:?}");
            assert!(trigger.game_key().is_none() || "[]".contains(trigger.label()), "{trigger:?}");
        }
    }
}
