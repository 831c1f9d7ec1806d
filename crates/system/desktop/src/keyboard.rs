//! From the window's keys to the PC's, and to our commands.

use daventry_engine::{Input, Key};
use daventry_formats::CodePage;
use daventry_player::{Binding, Command};
use winit::keyboard::{Key as Symbol, KeyCode, ModifiersState, NamedKey, PhysicalKey};

/// A key going down, as the window reports it.
pub(crate) struct Keystroke<'a> {
    pub(crate) place: PhysicalKey,
    pub(crate) symbol: &'a Symbol,
    /// What it types, with any dead key before it.
    pub(crate) text: Option<&'a str>,
    pub(crate) is_repeat: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Meaning {
    Input(Input),
    Command(Command),
    LetGo(Command),
}

pub(crate) struct Keyboard {
    pub(crate) modifiers: ModifiersState,
    pub(crate) code_page: CodePage,
    pub(crate) arrows_repeat: bool,
    /// What each held key's release will mean, whatever the modifiers have done since.
    held: Vec<(PhysicalKey, Option<Meaning>)>,
}

impl Keyboard {
    pub(crate) fn new(code_page: CodePage) -> Self {
        Self {
            modifiers: ModifiersState::empty(),
            code_page,
            arrows_repeat: false,
            held: Vec::new(),
        }
    }

    /// In play only typing repeats: an arrow would stop ego, and Enter dismiss the answer to a command.
    /// `binding` is what the stroke's [chord](Self::chord) stands for, if not itself.
    pub(crate) fn press(
        &mut self,
        stroke: &Keystroke<'_>,
        binding: Option<Binding>,
    ) -> Option<Meaning> {
        let held =
            self.held.iter().find(|held| held.0 == stroke.place).filter(|_| stroke.is_repeat);
        let key = match (held.map(|held| held.1), binding) {
            (Some(None), _) => return None,
            (Some(Some(Meaning::LetGo(command))), _) => {
                return command.repeats().then_some(Meaning::Command(command));
            }
            (_, Some(Binding::Command(command))) if !stroke.is_repeat => {
                self.hold(stroke.place, Some(Meaning::LetGo(command)));
                return Some(Meaning::Command(command));
            }
            (_, Some(Binding::Key(key))) => key.untyped(),
            _ => self.translate(stroke)?,
        };
        let types = key == Key::BACKSPACE || (32..=255).contains(&key.0);
        if stroke.is_repeat && !(types || self.arrows_repeat && key.direction().is_some()) {
            return None;
        }
        self.hold(stroke.place, Some(Meaning::Input(Input::Release(key))));
        Some(Meaning::Input(Input::Press(key)))
    }

    fn hold(&mut self, place: PhysicalKey, release: Option<Meaning>) {
        self.held.retain(|held| held.0 != place);
        self.held.push((place, release));
    }

    /// The key means nothing more until it is pressed anew.
    pub(crate) fn swallow(&mut self, place: PhysicalKey) {
        self.hold(place, None);
    }

    pub(crate) fn release(&mut self, place: PhysicalKey) -> Option<Meaning> {
        let at = self.held.iter().position(|held| held.0 == place)?;
        self.held.remove(at).1
    }

    pub(crate) fn release_all(&mut self) -> Vec<Meaning> {
        self.held.drain(..).filter_map(|held| held.1).collect()
    }

    /// Types what an input method has made, as far as the game's code page has it.
    pub(crate) fn compose(&self, text: &str) -> Vec<Meaning> {
        let keys = text.chars().filter_map(|it| self.code_page.key_for(it)).map(Key::character);
        keys.flat_map(|key| [Input::Press(key), Input::Release(key)].map(Meaning::Input)).collect()
    }

    /// Such as `ctrl+shift+s`.
    pub(crate) fn chord(&self, stroke: &Keystroke<'_>) -> Option<String> {
        use KeyCode::*;
        let digits =
            [Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
        let digit = digits.into_iter().zip('0'..).find(|it| stroke.place == it.0).map(|it| it.1);
        let is_typing =
            self.modifiers.control_key() == self.modifiers.alt_key() && !self.modifiers.super_key();
        let name = match stroke.symbol {
            Symbol::Named(name) => format!("{name:?}").replace("Arrow", ""),
            // Some systems report AltGr as both Ctrl and Alt.
            Symbol::Character(symbol) if is_typing => return Some(symbol.to_string()),
            // Shift makes other characters of the digits.
            Symbol::Character(symbol) if digit.is_none() && symbol.is_ascii() => symbol.to_string(),
            _ => digit.or(letter_at(stroke.place))?.into(),
        };
        let modifiers = [
            (self.modifiers.super_key(), "super+"),
            (self.modifiers.control_key(), "ctrl+"),
            (self.modifiers.alt_key(), "alt+"),
            (self.modifiers.shift_key(), "shift+"),
        ];
        let held: String = modifiers.iter().filter(|it| it.0).map(|it| it.1).collect();
        Some(held + &name)
    }

    fn translate(&self, stroke: &Keystroke<'_>) -> Option<Key> {
        match stroke.symbol {
            _ if self.modifiers.super_key() => None,
            Symbol::Character(symbol) => self.character(symbol.chars().next()?, stroke),
            // With Num Lock off, each system has another name for this key.
            _ if stroke.place == KeyCode::Numpad5 => Some(Key::KEYPAD_5),
            Symbol::Named(NamedKey::Space) => self.typed(stroke.text.unwrap_or(" ")),
            Symbol::Named(name) => self.named(*name),
            _ => None,
        }
    }

    fn character(&self, symbol: char, stroke: &Keystroke<'_>) -> Option<Key> {
        let latin = if symbol.is_ascii() { Some(symbol) } else { letter_at(stroke.place) };
        let typed = || self.typed(stroke.text?);
        match (self.modifiers.control_key(), self.modifiers.alt_key()) {
            (true, false) => Key::ctrl(latin?),
            (false, true) => latin.and_then(Key::alt).or_else(typed),
            // Some systems report AltGr as both.
            _ => typed(),
        }
    }

    fn typed(&self, text: &str) -> Option<Key> {
        self.code_page.key_for(text.chars().last()?).map(Key::character)
    }

    fn named(&self, name: NamedKey) -> Option<Key> {
        use NamedKey::*;
        let modifiers = self.modifiers;
        if let Some(at) =
            [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10].iter().position(|&it| it == name)
        {
            let key = match () {
                _ if modifiers.alt_key() => Key::alt_function,
                _ if modifiers.control_key() => Key::ctrl_function,
                _ if modifiers.shift_key() => Key::shift_function,
                _ => Key::function,
            };
            return key(at as u8 + 1);
        }
        Some(match name {
            // Alt+Tab is the desktop's.
            Tab if modifiers.alt_key() => return None,
            Tab if modifiers.shift_key() => Key::BACK_TAB,
            Tab => Key::TAB,
            Enter => Key::ENTER,
            Escape => Key::ESCAPE,
            Backspace => Key::BACKSPACE,
            ArrowUp => Key::UP,
            ArrowDown => Key::DOWN,
            ArrowLeft => Key::LEFT,
            ArrowRight => Key::RIGHT,
            Home => Key::HOME,
            End => Key::END,
            PageUp => Key::PAGE_UP,
            PageDown => Key::PAGE_DOWN,
            Insert => Key::INSERT,
            Delete => Key::DELETE,
            ScrollLock => Key::SCROLL_LOCK,
            _ => return None,
        })
    }
}

/// The letter that an American keyboard has here, so that Ctrl and Alt work in any alphabet.
fn letter_at(place: PhysicalKey) -> Option<char> {
    use KeyCode::*;
    const LETTERS: [KeyCode; 26] = [
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO,
        KeyP, KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
    ];
    LETTERS.into_iter().zip('a'..).find(|&(code, _)| place == code).map(|(_, letter)| letter)
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: ModifiersState = ModifiersState::empty();

    fn press(
        keyboard: &mut Keyboard,
        place: KeyCode,
        symbol: &Symbol,
        is_repeat: bool,
    ) -> Option<Meaning> {
        let stroke = Keystroke { place: place.into(), symbol, text: symbol.to_text(), is_repeat };
        keyboard.press(&stroke, keyboard.chord(&stroke).and_then(|chord| Binding::usual(&chord)))
    }

    fn letter(text: &str) -> Symbol {
        Symbol::Character(text.into())
    }

    #[test]
    fn keys_give_their_bios_codes() {
        let cases = [
            (PLAIN, KeyCode::KeyQ, letter("a"), Some(0x61)),
            (PLAIN, KeyCode::KeyR, letter("к"), Some(0xAA)),
            (PLAIN, KeyCode::Digit2, letter("é"), Some(0x65)),
            (PLAIN, KeyCode::Digit2, letter("字"), None),
            (PLAIN, KeyCode::Space, NamedKey::Space.into(), Some(0x20)),
            (PLAIN, KeyCode::Numpad7, NamedKey::Home.into(), Some(0x4700)),
            (PLAIN, KeyCode::Numpad5, NamedKey::Clear.into(), Some(0x4C00)),
            (PLAIN, KeyCode::Numpad5, letter("5"), Some(0x35)),
            (PLAIN, KeyCode::F10, NamedKey::F10.into(), Some(0x4400)),
            (PLAIN, KeyCode::F13, NamedKey::F13.into(), None),
            (ModifiersState::SHIFT, KeyCode::F1, NamedKey::F1.into(), Some(0x5400)),
            (ModifiersState::CONTROL, KeyCode::KeyQ, letter("A"), Some(1)),
            (ModifiersState::CONTROL, KeyCode::KeyR, letter("к"), Some(18)),
            (ModifiersState::ALT, KeyCode::KeyZ, letter("Ω"), Some(0x2C00)),
            (ModifiersState::ALT, KeyCode::KeyL, letter("@"), Some(0x40)),
            (ModifiersState::ALT, KeyCode::Tab, NamedKey::Tab.into(), None),
            (ModifiersState::SUPER, KeyCode::KeyQ, letter("q"), None),
        ];
        for (modifiers, place, symbol, code) in cases {
            let mut keyboard = Keyboard { modifiers, ..Keyboard::new(CodePage::Dos866) };
            let expected = code.map(|code| Meaning::Input(Input::Press(Key(code))));
            assert_eq!(press(&mut keyboard, place, &symbol, false), expected, "{symbol:?}");
        }
    }

    #[test]
    fn a_held_command_types_nothing_when_its_modifiers_go_first() {
        let modifiers = ModifiersState::CONTROL | ModifiersState::SHIFT;
        let mut keyboard = Keyboard { modifiers, ..Keyboard::new(CodePage::Dos866) };
        let down = press(&mut keyboard, KeyCode::KeyR, &letter("К"), false);
        assert_eq!(down, Some(Meaning::Command(Command::Rewind)));
        keyboard.modifiers = PLAIN;
        assert_eq!(press(&mut keyboard, KeyCode::KeyR, &letter("к"), true), None);
        assert_eq!(keyboard.release(KeyCode::KeyR.into()), Some(Meaning::LetGo(Command::Rewind)));
    }

    #[test]
    fn a_bracket_rewinds_on_any_layout_and_cmd_v_pastes() {
        let alt_gr = ModifiersState::CONTROL | ModifiersState::ALT;
        for (modifiers, place, text, command) in [
            (PLAIN, KeyCode::BracketLeft, "[", Command::Rewind),
            (alt_gr, KeyCode::Digit9, "]", Command::FastForward),
            (ModifiersState::SUPER, KeyCode::KeyV, "v", Command::Paste),
        ] {
            let mut keyboard = Keyboard { modifiers, ..Keyboard::new(CodePage::Dos437) };
            assert_eq!(
                press(&mut keyboard, place, &letter(text), false),
                Some(Meaning::Command(command))
            );
        }
    }

    #[test]
    fn an_input_methods_letters_are_typed_if_the_game_has_them() {
        let key = Key::character(0x82);
        let typed = [Input::Press(key), Input::Release(key)].map(Meaning::Input);
        assert_eq!(Keyboard::new(CodePage::Dos437).compose("字é"), typed);
    }

    #[test]
    fn only_typing_repeats() {
        let mut keyboard = Keyboard::new(CodePage::Dos437);
        let mut repeats = |symbol| press(&mut keyboard, KeyCode::KeyA, &symbol, true).is_some();
        assert!(repeats(letter("a")) && repeats(NamedKey::Backspace.into()));
        assert!(!repeats(NamedKey::ArrowLeft.into()) && !repeats(NamedKey::Enter.into()));
    }

    #[test]
    fn each_key_is_released_once_as_it_was_pressed() {
        let mut keyboard = Keyboard::new(CodePage::Dos437);
        press(&mut keyboard, KeyCode::Numpad4, &NamedKey::ArrowLeft.into(), false);
        press(&mut keyboard, KeyCode::ArrowUp, &NamedKey::ArrowUp.into(), false);
        keyboard.modifiers = ModifiersState::SHIFT;
        let up = |key| Meaning::Input(Input::Release(key));
        assert_eq!(keyboard.release(KeyCode::Numpad4.into()), Some(up(Key::LEFT)));
        assert_eq!(keyboard.release_all(), [up(Key::UP)]);
        assert_eq!(keyboard.release(KeyCode::ArrowUp.into()), None);
    }
}
