//! The window's keys as the PC's.

use daventry_engine::{Input, Key};
use daventry_formats::CodePage;
use eframe::egui::{self, Event, Modifiers};

/// What the game makes of an event. Keys that type a character come as text.
pub fn inputs(event: &Event, held: Modifiers, page: CodePage) -> Vec<Input> {
    let tapped = |key| [Input::Press(key), Input::Release(key)];
    match *event {
        Event::Text(_) if held.alt && !held.ctrl => Vec::new(),
        Event::Text(ref text) => text
            .chars()
            .filter_map(|it| page.key_for(it))
            .map(Key::character)
            .flat_map(tapped)
            .collect(),
        Event::Copy => Key::ctrl('c').into_iter().flat_map(tapped).collect(),
        Event::Cut => Key::ctrl('x').into_iter().flat_map(tapped).collect(),
        Event::Key { key, pressed, modifiers, .. } => {
            let input = if pressed { Input::Press } else { Input::Release };
            special(key, modifiers).map(input).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

fn special(key: egui::Key, modifiers: Modifiers) -> Option<Key> {
    let name = key.name().to_ascii_lowercase();
    let prefix = match modifiers {
        Modifiers { ctrl: true, alt: true, .. } => return None,
        Modifiers { ctrl: true, .. } => "ctrl+",
        Modifiers { alt: true, .. } => "alt+",
        _ if name.len() == 1 || key == egui::Key::Space => return None,
        Modifiers { shift: true, .. } => "shift+",
        _ => "",
    };
    Key::from_name(&format!("{prefix}{name}"))
        .or_else(|| Key::from_name(&name).filter(|_| name.len() > 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_that_type_nothing_have_their_codes() {
        assert_eq!(special(egui::Key::ArrowLeft, Modifiers::NONE), Some(Key::LEFT));
        assert_eq!(special(egui::Key::PageUp, Modifiers::SHIFT), Some(Key::PAGE_UP));
        assert_eq!(special(egui::Key::F1, Modifiers::SHIFT), Key::shift_function(1));
        assert_eq!(special(egui::Key::Z, Modifiers::ALT), Key::alt('z'));
        assert_eq!(special(egui::Key::R, Modifiers::CTRL), Key::ctrl('r'));
        assert_eq!(special(egui::Key::R, Modifiers::SHIFT), None);
        assert_eq!(special(egui::Key::Space, Modifiers::NONE), None);
    }
}
