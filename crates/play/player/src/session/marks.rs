//! What is drawn on the game's input line: our cursor, unknown words and the likeliest completion.

use daventry_engine::Frame;
use daventry_graphics::{Palette, Rgb};

use super::typing::Typing;
use crate::Picture;
use crate::picture::OPAQUE;

const UNKNOWN: Rgb = [0xFF, 0x55, 0x55];
const CELL: i32 = 8;

impl Typing {
    pub(super) fn paint(&self, picture: &mut Picture) {
        let Some((field, line)) = &self.shown else { return };
        let ink = Palette::default().0[usize::from(field.ink)];
        let left_of = |at: usize| CELL * (i32::from(field.column) + at as i32);
        let top = CELL * i32::from(field.row);
        let underline = (top + CELL).min(Frame::HEIGHT as i32 - 1);
        for word in &line.unknown {
            picture.tint(
                left_of(word.start)..left_of(word.end),
                underline..underline + 1,
                UNKNOWN,
                OPAQUE,
            );
        }
        let length = line.text.chars().count();
        if line.cursor < length {
            let left = left_of(line.cursor);
            picture.tint(left..left + CELL, top..top + CELL, ink, OPAQUE * 2 / 5);
        } else if let Some(completion) =
            line.completions.first().filter(|it| it.starts_with(&line.text))
        {
            let rest: String = completion.chars().take(line.limit).skip(length).collect();
            picture.write(left_of(length), top, &rest, ink, OPAQUE * 2 / 5);
        }
    }
}
