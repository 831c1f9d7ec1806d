//! The 8x8 font: `font8x8`, and the drawings in `glyphs.txt` for what that lacks or draws badly.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use daventry_formats::CodePage;
use font8x8::UnicodeFonts;

/// Eight rows from the top, the leftmost pixel in the lowest bit.
pub type Glyph = [u8; 8];

/// What a PC shows for the bytes below 32, whatever the code page.
const CONTROL_PICTURES: &str = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
/// Each character of the first string is drawn as the one below it in the second.
const LOOKALIKES: [&str; 2] =
    ["АВЕКМНОРСТХаеорсухЁёЇї\u{AD}ЅѕІіЈјĐ―΄׳״׃׀", "ABEKMHOPCTXaeopcyxËëÏï-SsIiJjÐ—´'\":|"];

/// The sheet is bands of glyphs: a line that names them, eight rows of pixels and a blank line.
static DRAWN: LazyLock<BTreeMap<char, Glyph>> = LazyLock::new(|| {
    let lines: Vec<_> = include_str!("glyphs.txt").lines().collect();
    let mut glyphs = BTreeMap::<char, Glyph>::new();
    for band in lines.chunks(10) {
        for (y, row) in band[1..9].iter().enumerate() {
            for (name, pixels) in band[0].chars().filter(|&name| name != ' ').zip(row.split(' ')) {
                glyphs.entry(name).or_default()[y] =
                    pixels.bytes().rfold(0, |bits, pixel| bits << 1 | u8::from(pixel == b'#'));
            }
        }
    }
    glyphs
});

/// The glyph of every byte of a code page.
#[derive(Debug, Clone)]
pub struct Font([Glyph; 256]);

impl Font {
    pub fn new(code_page: CodePage) -> Self {
        Self(std::array::from_fn(|byte| {
            shown_as(code_page, byte as u8).and_then(glyph_of).unwrap_or_default()
        }))
    }

    /// As a PC keeps one: eight rows for each byte, the leftmost pixel in the highest bit.
    pub fn from_rows(rows: &[u8; 256 * 8]) -> Self {
        Self(std::array::from_fn(|byte| rows.as_chunks::<8>().0[byte].map(u8::reverse_bits)))
    }

    pub fn glyph(&self, byte: u8) -> Glyph {
        self.0[usize::from(byte)]
    }
}

fn shown_as(code_page: CodePage, byte: u8) -> Option<char> {
    match byte {
        0..32 => CONTROL_PICTURES.chars().nth(byte.into()),
        127 => Some('⌂'),
        _ if code_page.is_assigned(byte) => Some(code_page.character(byte)),
        _ => Some('□'),
    }
}

pub fn glyph_of(character: char) -> Option<Glyph> {
    let [names, drawings] = LOOKALIKES.map(str::chars);
    let lookalike = names.zip(drawings).find(|&(name, _)| name == character);
    let character = lookalike.map_or(character, |(_, drawing)| drawing);
    (DRAWN.get(&character).copied())
        .or_else(|| font8x8::BASIC_FONTS.get(character))
        .or_else(|| font8x8::LATIN_FONTS.get(character))
        .or_else(|| font8x8::BOX_FONTS.get(character))
        .or_else(|| font8x8::BLOCK_FONTS.get(character))
        .or_else(|| font8x8::GREEK_FONTS.get(character))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use daventry_formats::letters;

    use super::*;

    #[test]
    fn only_spaces_are_blank() {
        for page in CodePage::ALL {
            let font = Font::new(page);
            for byte in 1..=255 {
                let character = page.character(byte);
                let is_unseen = matches!(character, ' ' | '\u{a0}' | '\u{200e}' | '\u{200f}')
                    || letters::is_combining(character);
                assert_eq!(font.glyph(byte) == [0; 8], is_unseen, "{character:?} in {page:?}");
            }
        }
    }

    #[test]
    fn the_letters_of_an_alphabet_all_differ() {
        for alphabet in ['А'..='я', 'א'..='ת', 'À'..='ÿ', '!'..='~'] {
            let mut seen = BTreeSet::new();
            for letter in alphabet {
                assert!(seen.insert(glyph_of(letter)), "{letter} looks like another");
            }
        }
    }

    #[test]
    fn the_accented_letters_of_a_code_page_all_differ() {
        for page in [CodePage::Windows1250, CodePage::Windows1254, CodePage::Windows1257] {
            let (font, mut seen) = (Font::new(page), BTreeSet::new());
            for byte in (0..=255).filter(|&byte| page.character(byte).is_alphabetic()) {
                assert!(seen.insert(font.glyph(byte)), "{}", page.character(byte));
            }
        }
    }

    #[test]
    fn the_sheet_is_read_leftmost_pixel_first() {
        assert_eq!(Font::new(CodePage::Dos866).glyph(0xA3), [0, 0, 0x3F, 3, 3, 3, 3, 0]);
        assert_eq!(Font::new(CodePage::Dos437).glyph(16)[..4], [0x03, 0x0F, 0x3F, 0x7F]);
    }

    #[test]
    fn box_drawing_joins_up() {
        let sides = |character| {
            let glyph = glyph_of(character).unwrap();
            let column = |x: u8| glyph.iter().fold(0, |bits, row| bits << 1 | row >> x & 1);
            [glyph[0], glyph[7], column(0), column(7)]
        };
        let joints = [[0; 4], sides('┼'), sides('╬')];
        for character in CodePage::Dos437.decode(&Vec::from_iter(179..=218)).chars() {
            for (side, pixels) in sides(character).into_iter().enumerate() {
                assert!(joints.iter().any(|joint| joint[side] == pixels), "{character}");
            }
        }
    }
}
