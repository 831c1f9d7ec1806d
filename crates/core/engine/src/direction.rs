//! Hebrew, which is stored in the order of reading and shown from right to left.
//!
//! A line is at most 40 bytes with no directional marks, so little of Unicode's algorithm applies.

use daventry_formats::Direction;
use daventry_loader::Game;

use crate::Key;
use crate::text::{COLUMNS, Caret};

const BRACKETS: &[u8; 8] = b"()<>[]{}";
/// One of these between digits is part of the number.
const IN_NUMBERS: &[u8] = b".,:/+-";

/// Which way a game's lines run. Columns count from where a line begins.
#[derive(Clone, Copy)]
pub(crate) struct WritingDirection<'a>(pub(crate) &'a Game);

impl WritingDirection<'_> {
    pub(crate) fn caret(self, row: u8, column: u8) -> Caret {
        Caret::at(row, column).mirrored_if(self.0.is_right_to_left)
    }

    /// Text that has not been translated still runs from left to right.
    pub(crate) fn turns(self, text: &[u8]) -> bool {
        self.0.is_right_to_left && text.iter().any(|&byte| self.0.code_page.is_hebrew(byte))
    }

    /// The leftmost column on the screen of so many cells, or the other way round.
    pub(crate) fn left_of(self, column: u8, width: u8) -> u8 {
        if self.0.is_right_to_left {
            COLUMNS.saturating_sub(column.saturating_add(width))
        } else {
            column
        }
    }

    /// What an arrow means in a menu or a list, whose next column may be to the left.
    pub(crate) fn arrow(self, direction: Direction) -> Direction {
        match direction {
            Direction::Left if self.0.is_right_to_left => Direction::Right,
            Direction::Right if self.0.is_right_to_left => Direction::Left,
            _ => direction,
        }
    }

    pub(crate) fn key(self, key: Key) -> Key {
        match key {
            Key::LEFT if self.0.is_right_to_left => Key::RIGHT,
            Key::RIGHT if self.0.is_right_to_left => Key::LEFT,
            _ => key,
        }
    }

    /// Puts one line in the order of the screen.
    pub(crate) fn arrange(self, line: &mut [u8]) {
        if self.0.is_right_to_left {
            reorder(line, |byte| self.0.code_page.is_hebrew(byte));
        }
    }

    /// For text that the game places itself: each line turns within the cells that it would take.
    pub(crate) fn arrange_in_place(self, text: &mut [u8]) {
        if self.turns(text) {
            for line in text.split_mut(|&byte| byte == b'\n') {
                let start = line.len() - line.trim_ascii_start().len();
                let length = line.trim_ascii().len();
                self.arrange(&mut line[start..start + length]);
            }
        }
    }
}

fn reorder(line: &mut [u8], is_hebrew: impl Fn(u8) -> bool) {
    let mut at = 0;
    while at < line.len() {
        let length = left_to_right_run(&line[at..], &is_hebrew);
        line[at..at + length].reverse();
        if length == 0
            && let Some(index) = BRACKETS.iter().position(|&bracket| bracket == line[at])
        {
            line[at] = BRACKETS[index ^ 1];
        }
        at += length.max(1);
    }
    line.reverse();
}

/// The length of the Latin words, or of the number, that a text begins with.
fn left_to_right_run(text: &[u8], is_hebrew: impl Fn(u8) -> bool) -> usize {
    let (mut length, mut has_letter) = (0, false);
    for (at, &byte) in text.iter().enumerate() {
        if byte.is_ascii_alphanumeric() {
            has_letter |= byte.is_ascii_alphabetic();
            length = at + 1;
            continue;
        }
        let is_in_number = at == length
            && IN_NUMBERS.contains(&byte)
            && text.get(at + 1).is_some_and(u8::is_ascii_digit);
        if length == 0 || is_hebrew(byte) || !(has_letter || is_in_number) {
            break;
        }
    }
    length
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `#` and `$` stand for Hebrew letters.
    fn shown(line: &str) -> String {
        let mut line = line.as_bytes().to_vec();
        reorder(&mut line, |byte| b"#$".contains(&byte));
        String::from_utf8(line).unwrap()
    }

    #[test]
    fn numbers_and_latin_words_keep_their_order() {
        assert_eq!(shown("#$: 12 $# 3.50."), ".3.50 #$ 12 :$#");
        assert_eq!(shown("#$ Alt+Z, then F5 $"), "$ Alt+Z, then F5 $#");
        assert_eq!(shown("10 20"), "20 10");
    }

    #[test]
    fn brackets_still_face_what_they_hold() {
        assert_eq!(shown("> # ($#)"), "(#$) # <");
    }
}
