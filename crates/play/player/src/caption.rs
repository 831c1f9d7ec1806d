//! The words on a game's screen, read back from its pixels. Nothing else knows them after a rewind
//! or a load, or once a sprite has walked over some.

use daventry_engine::{Frame, Machine};
use daventry_graphics::font::{Font, Glyph};

const CELL: usize = 8;

/// Those of the open window, or else all but the status line and the input line. Lines that were
/// only wrapped are joined.
pub fn caption(machine: &Machine) -> String {
    let (code_page, mut frame) = (machine.game().code_page, Frame::default());
    machine.render(&mut frame);
    let font = Font::new(code_page);
    let characters = (b'!'..=u8::MAX).filter_map(|byte| {
        let character = code_page.decode(&[byte]).chars().next()?;
        (character.is_ascii_graphic() || character.is_alphabetic())
            .then(|| (font.glyph(byte), character))
    });
    let characters: Vec<(Glyph, char)> = characters.collect();
    let character = |glyph: &Glyph| characters.iter().find(|it| it.0 == *glyph).map(|it| &it.1);

    let (mut rows, mut columns) = (0..Frame::HEIGHT / CELL, 0..Frame::WIDTH / CELL);
    if let Some(window) = machine.window() {
        let cell = |pixels: i16| pixels.max(0) as usize / CELL;
        rows = cell(window.top)..cell(window.bottom).min(rows.end);
        columns = cell(2 * window.left)..cell(2 * window.right).min(columns.end);
    } else if !machine.shows_text_screen() {
        rows.start = usize::from(machine.picture_top()) / CELL;
    }
    let input_row = machine.input_line().filter(|_| machine.window().is_none()).map(|it| it.row);
    let lines = rows.filter(|&row| input_row != Some(row as u8)).map(|row| {
        let read = |column| glyphs(&frame, row, column).iter().find_map(character);
        let line: String = columns.clone().map(|column| read(column).unwrap_or(&' ')).collect();
        line.split_whitespace().collect::<Vec<_>>().join(" ")
    });
    // A piece of a picture may happen to look like a sign.
    join(&lines.filter(|line| line.contains(char::is_alphanumeric)).collect::<Vec<_>>())
}

/// The shape in a text cell, with either its first pixel or the others taken for ink.
fn glyphs(frame: &Frame, row: usize, column: usize) -> [Glyph; 2] {
    let corner = CELL * (row * Frame::WIDTH + column);
    let bits = |line: usize| {
        let pixels = frame.pixels[corner + line * Frame::WIDTH..][..CELL].iter();
        pixels.rfold(0, |bits, &pixel| bits << 1 | u8::from(pixel != frame.pixels[corner]))
    };
    let glyph: Glyph = std::array::from_fn(bits);
    [glyph, glyph.map(|bits| !bits)]
}

/// A line was wrapped if the next one's first word would not have fitted on it.
fn join(lines: &[String]) -> String {
    let length = |text: &str| text.chars().count();
    let width = lines.iter().map(|line| length(line)).max().unwrap_or(0);
    let mut text = lines.first().cloned().unwrap_or_default();
    for pair in lines.windows(2) {
        let word = pair[1].split(' ').next().unwrap_or_default();
        let begins_item = length(word) == 2 && word.ends_with(['.', ')']);
        let was_wrapped = length(&pair[0]) + 1 + length(word) > width && !begins_item;
        text.push(if was_wrapped { ' ' } else { '\n' });
        text += &pair[1];
    }
    text
}
