//! What is drawn on the game's input line: our cursor, unknown words and the likeliest completion.

use std::ops::Range;

use daventry_engine::Frame;
use daventry_graphics::{Palette, Rgb};

use super::typing::Typing;
use crate::Picture;
use crate::picture::OPAQUE;

const UNKNOWN: Rgb = [0xFF, 0x55, 0x55];
const CELL: i32 = 8;

impl Typing {
    pub(super) fn paint(&self, is_right_to_left: bool, picture: &mut Picture) {
        let Some((field, line)) = &self.shown else { return };
        let ink = Palette::default().0[usize::from(field.ink)];
        let pixels_of = |cells: Range<usize>| {
            let [from, to] =
                [cells.start, cells.end].map(|at| CELL * (i32::from(field.column) + at as i32));
            let width = Frame::WIDTH as i32;
            if is_right_to_left { width - to..width - from } else { from..to }
        };
        let top = CELL * i32::from(field.row);
        let underline = (top + CELL).min(Frame::HEIGHT as i32 - 1);
        for word in &line.unknown {
            picture.tint(pixels_of(word.clone()), underline..underline + 1, UNKNOWN, OPAQUE);
        }
        let length = line.text.chars().count();
        if line.cursor < length {
            let cursor = pixels_of(line.cursor..line.cursor + 1);
            picture.tint(cursor, top..top + CELL, ink, OPAQUE * 2 / 5);
        } else if let Some(completion) =
            line.completions.first().filter(|it| it.starts_with(&line.text))
        {
            // Latin letters would run the other way, into what has been typed.
            let fits = |it: &(usize, char)| !(is_right_to_left && it.1.is_ascii_alphanumeric());
            let rest = completion.chars().enumerate().take(line.limit).skip(length);
            for (at, character) in rest.take_while(fits) {
                let left = pixels_of(at..at + 1).start;
                picture.write(left, top, &character.to_string(), ink, OPAQUE * 2 / 5);
            }
        }
    }
}
