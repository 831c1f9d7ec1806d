//! Text in the game's own bytes, held without allocating.

use arrayvec::ArrayVec;
use daventry_formats::wrapping::{LineBreak, LineBreaker};

use crate::screen::{BLACK, WHITE};

pub(crate) const COLUMNS: u8 = 40;
pub(crate) const ROWS: u8 = 25;

/// A string slot, or a line that the player types.
pub(crate) type Line = ArrayVec<u8, { COLUMNS as usize }>;
/// An expanded message: twice what the screen can show.
pub(crate) type Text = ArrayVec<u8, 2048>;

/// As much of `text` as fits.
pub(crate) fn fit<const N: usize>(text: &[u8]) -> ArrayVec<u8, N> {
    text.iter().copied().take(N).collect()
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Colours {
    pub(crate) ink: u8,
    pub(crate) paper: u8,
}

impl Colours {
    pub(crate) const PRINTED: Self = Self { ink: BLACK, paper: WHITE };
    pub(crate) const INVERSE: Self = Self { ink: WHITE, paper: BLACK };
}

/// A place for the next character.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Caret {
    pub(crate) row: u8,
    pub(crate) column: u8,
    /// Where a new line begins.
    margin: u8,
    /// Columns count from the right.
    pub(crate) is_mirrored: bool,
    /// Something written has changed the screen.
    pub(crate) changed: bool,
}

impl Caret {
    pub(crate) const fn at(row: u8, column: u8) -> Self {
        Self { row, column, margin: 0, is_mirrored: false, changed: false }
    }

    pub(crate) const fn indented(row: u8, column: u8) -> Self {
        Self { margin: column, ..Self::at(row, column) }
    }

    pub(crate) const fn mirrored_if(self, is_mirrored: bool) -> Self {
        Self { is_mirrored, ..self }
    }

    /// So many rows further down.
    pub(crate) const fn below(self, rows: u8) -> Self {
        Self { row: self.row.saturating_add(rows), ..self }
    }

    /// So many characters further on.
    pub(crate) fn after(mut self, count: usize) -> Self {
        (0..count).for_each(|_| self.advance());
        self
    }

    pub(crate) fn advance(&mut self) {
        if self.column < COLUMNS - 1 { self.column += 1 } else { self.new_line() }
    }

    /// The screen does not scroll: text goes on over the last row.
    pub(crate) fn new_line(&mut self) {
        self.row += u8::from(self.row < ROWS - 1);
        self.column = self.margin;
    }
}

/// Text broken into lines.
pub(crate) struct Wrapped {
    pub(crate) text: Text,
    /// That of the longest line.
    pub(crate) width: usize,
    pub(crate) height: usize,
}

pub(crate) fn wrap(source: &[u8], limit: usize) -> Wrapped {
    let mut text = Text::new();
    let mut breaker = LineBreaker::new(limit);
    for &byte in source {
        if text.remaining_capacity() < 2 {
            break;
        }
        text.push(byte);
        let last = text.len() - 1;
        match breaker.push(byte) {
            Some(LineBreak::InPlace(carried)) => text[last - carried] = b'\n',
            Some(LineBreak::InWord) => text.push(b'\n'),
            None => {}
        }
    }
    let lines = || text.split(|&byte| byte == b'\n');
    Wrapped { width: lines().map(<[u8]>::len).max().unwrap_or(0), height: lines().count(), text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_line_breaks_at_its_last_space() {
        let wrapped = wrap(b"Eleven wide fits, twelve wides", 12);
        assert_eq!(&wrapped.text[..], b"Eleven wide\nfits,\ntwelve\nwides");
        assert_eq!((wrapped.width, wrapped.height), (11, 4));
    }

    #[test]
    fn an_overlong_word_is_cut() {
        assert_eq!(&wrap(b"a b\nabcdefg", 5).text[..], b"a b\nabcde\nfg");
    }
}
