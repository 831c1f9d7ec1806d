//! What a translated message can get wrong.

use std::collections::BTreeSet;

use daventry_formats::commands::Action;
use daventry_formats::message::{Piece, pieces};

use super::Use;

const COLUMNS: usize = 40;

/// Such as `%v3|2`. A `%` that begins no code is listed alone, since the game swallows it.
fn codes(text: &str) -> BTreeSet<String> {
    let spelt = pieces(text.as_bytes()).filter_map(|piece| match piece {
        Piece::Character(_) => None,
        Piece::Stray => Some("%".into()),
        Piece::Code { letter, number, width: 0 } => {
            Some(format!("%{}{number}", char::from(letter)))
        }
        Piece::Code { number, width, .. } => Some(format!("%v{number}|{width}")),
    });
    spelt.collect()
}

pub(super) fn changed_codes(original: &str, translation: &str) -> Option<String> {
    let (before, after) = (codes(original), codes(translation));
    match (before.difference(&after).find(|code| **code != "%"), after.difference(&before).next()) {
        (_, Some(new)) if new == "%" => Some(r"a percent sign is written \\% here".into()),
        (Some(lost), Some(new)) => Some(format!("this has {new} where the original has {lost}")),
        (Some(lost), None) => Some(format!("this lacks the original's {lost}")),
        (None, Some(new)) => Some(format!("the original has no {new}")),
        (None, None) => None,
    }
}

/// Windows wrap their text, but these commands do not.
pub(super) fn too_wide(original: &[u8], translation: &[u8], uses: &[Use]) -> Option<String> {
    let widest = |text: &[u8]| text.split(|&byte| byte == b'\n').map(<[u8]>::len).max();
    let rooms = uses.iter().filter_map(|&(action, operands)| match action {
        Action::Display => Some(COLUMNS.saturating_sub(operands[1].into())),
        Action::SetMenuItem => Some(COLUMNS - 2),
        _ => None,
    });
    let (room, width) = (rooms.min()?.max(widest(original)?), widest(translation)?);
    (width > room).then(|| format!("a line has {width} characters, and there is room for {room}"))
}

/// The names on the menu bar have a space before each.
pub(super) fn overfull_bar(lengths: impl Iterator<Item = usize>) -> Option<usize> {
    lengths.map(|length| length + 1).sum::<usize>().checked_sub(COLUMNS).filter(|&over| over > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_may_move_but_not_change() {
        assert_eq!(changed_codes("%s1 has %v3|2.", r"%v3|2 (9\%) hat %s1."), None);
        assert_eq!(changed_codes("%v3", "%v4").unwrap(), "this has %v4 where the original has %v3");
        assert_eq!(changed_codes("a %w1", "%W1").unwrap(), r"a percent sign is written \\% here");
        assert_eq!(changed_codes("%m2é", "é").unwrap(), "this lacks the original's %m2");
    }

    #[test]
    fn displayed_text_must_fit_its_line() {
        let uses = [(Action::Display, daventry_formats::commands::padded(&[22, 35, 1]))];
        assert_eq!(too_wide(b"Go", b"Allez", &uses), None);
        let expected = "a line has 6 characters, and there is room for 5";
        assert_eq!(too_wide(b"Go", b"Allons", &uses).unwrap(), expected);
    }
}
