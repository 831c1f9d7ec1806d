//! The image: two screens, the bands between them, and a legend.

use daventry_formats::picture::{HEIGHT, WIDTH};
use daventry_formats::wrapping::wrap_words;
use daventry_graphics::font::glyph_of;
use daventry_graphics::{Rect, Sprite};

use super::stance::Stance;
use super::{CONTROLS, Setting};
use crate::raster::{BLACK, Raster};

/// The size of one of AGI's pixels.
const ACROSS: usize = 4;
const DOWN: usize = 2;
/// The size of a letter, and the distance between lines.
const LETTER: usize = 16;
const LINE: usize = 24;
const MARGIN: usize = 16;
const RULER: usize = 64;
const SCREEN_WIDTH: usize = WIDTH * ACROSS;
const SCREENS_TOP: usize = MARGIN + 2 * LINE + 8;
const LEFTS: [usize; 2] = [MARGIN, MARGIN + SCREEN_WIDTH + RULER];
const TEXT_WIDTH: usize = 2 * SCREEN_WIDTH + RULER;
const LEGEND_TOP: usize = SCREENS_TOP + HEIGHT * DOWN + MARGIN;
const LEGEND_ROWS: usize = 4;

/// Greys from the VGA's palette, so that they differ from all sixteen values.
const PAPER: u8 = 18;
const FAINT: u8 = 26;
const INK: u8 = 30;
const WHITE: u8 = 15;

pub(super) fn draw(
    setting: &Setting,
    stance: Option<&Stance<'_>>,
    title: &str,
    sentences: &[String],
) -> Raster {
    let caption: Vec<String> =
        sentences.iter().flat_map(|text| wrap_words(text, TEXT_WIDTH, |_| LETTER)).collect();
    let caption_top = LEGEND_TOP + LEGEND_ROWS * LINE + 8;
    let height = caption_top + caption.len() * LINE + if caption.is_empty() { 0 } else { MARGIN };
    let mut figure = Figure(Raster::filled(TEXT_WIDTH + 2 * MARGIN, height, PAPER));
    figure.write(MARGIN, MARGIN, title, WHITE);
    for (left, name) in [(LEFTS[0], "visual"), (LEFTS[1] - 56, "band"), (LEFTS[1] + 32, "priority")]
    {
        figure.write(left, SCREENS_TOP - LINE, name, FAINT);
    }
    let mut with_sprite = setting.screens.clone();
    stance.inspect(|stance| stance.sprite.draw(&mut with_sprite));
    figure.screen(LEFTS[0], &with_sprite.visual);
    figure.screen(LEFTS[1], &setting.screens.priority);
    figure.ruler(setting);
    figure.horizon(setting.horizon.into());
    stance.inspect(|stance| figure.sprite(setting, stance.sprite));
    figure.legend(setting);
    for (row, line) in caption.iter().enumerate() {
        figure.write(MARGIN, caption_top + 8 + row * LINE, line, WHITE);
    }
    figure.0
}

struct Figure(Raster);

impl Figure {
    fn block(&mut self, left: usize, top: usize, width: usize, height: usize, colour: u8) {
        for y in top..top + height {
            (left..left + width).for_each(|x| self.0.put(x, y, colour));
        }
    }

    fn write(&mut self, left: usize, top: usize, text: &str, colour: u8) {
        const DOT: usize = LETTER / 8;
        for (left, glyph) in (left..).step_by(LETTER).zip(text.chars().filter_map(glyph_of)) {
            for (y, row) in glyph.into_iter().enumerate() {
                for x in (0..8).filter(|x| row >> x & 1 != 0) {
                    self.block(left + x * DOT, top + y * DOT, DOT, DOT, colour);
                }
            }
        }
    }

    fn screen(&mut self, left: usize, screen: &[u8]) {
        self.block(left - 1, SCREENS_TOP - 1, SCREEN_WIDTH + 2, HEIGHT * DOWN + 2, FAINT);
        for (at, &colour) in Raster::of_screen(screen).pixels.iter().enumerate() {
            let (x, y) = (left + at % WIDTH * ACROSS, SCREENS_TOP + at / WIDTH * DOWN);
            self.block(x, y, ACROSS, DOWN, colour);
        }
    }

    fn ruler(&mut self, setting: &Setting) {
        for value in 0..16 {
            let Some((first, last)) = setting.rows_of(value) else { continue };
            let (top, height) = (first as usize * DOWN, (last + 1 - first) as usize * DOWN);
            let left = LEFTS[1] - RULER + 8;
            self.block(left, SCREENS_TOP + top, RULER - 16, height, value);
            if height >= LETTER {
                let label = value.to_string();
                let left = left + (RULER - 16 - label.len() * LETTER) / 2;
                let ink = if matches!(value, 4..=6 | 8 | 9) { WHITE } else { BLACK };
                self.write(left, SCREENS_TOP + top + (height - LETTER) / 2 + 1, &label, ink);
            }
        }
    }

    /// Dashes of black and white, which show on any colour.
    fn dashes(&mut self, left: usize, top: usize, width: usize, height: usize) {
        for y in top..top + height {
            for x in left..left + width {
                let along = if width > height { x } else { y };
                self.0.put(x, y, if along / 6 % 2 == 0 { WHITE } else { BLACK });
            }
        }
    }

    fn horizon(&mut self, row: usize) {
        if row < HEIGHT {
            let top = SCREENS_TOP + row * DOWN;
            self.dashes(LEFTS[1], top + 1, SCREEN_WIDTH, 1);
            let top = if row * DOWN > LINE { top - LETTER - 4 } else { top + 4 };
            let left = LEFTS[1] + SCREEN_WIDTH - 7 * LETTER - 8;
            self.block(left - 4, top - 2, 7 * LETTER + 8, LETTER + 4, PAPER);
            self.write(left, top, "horizon", INK);
        }
    }

    /// On the priority screen, the hidden pixels are stippled. On both, the sprite is framed.
    fn sprite(&mut self, setting: &Setting, sprite: Sprite<'_>) {
        for (x, y, colour) in sprite.opaque_pixels() {
            let is_hidden = setting.screens.depth_at(x, y) > sprite.priority;
            for dot in (0..ACROSS * DOWN).filter(|dot| !is_hidden || [0, ACROSS + 2].contains(dot))
            {
                let (x, y) = (x * ACROSS + dot % ACROSS, y * DOWN + dot / ACROSS);
                self.0.put(
                    LEFTS[1] + x,
                    SCREENS_TOP + y,
                    if is_hidden { PAPER } else { colour.min(254) },
                );
            }
        }
        let area = sprite.rect().intersection(Rect::PICTURE);
        for left in LEFTS.into_iter().filter(|_| !area.is_empty()) {
            let width = (area.right - area.left) as usize * ACROSS + 4;
            let height = (area.bottom - area.top) as usize * DOWN + 4;
            let left = left + area.left as usize * ACROSS - 2;
            let top = SCREENS_TOP + area.top as usize * DOWN - 2;
            [top, top + height - 1].into_iter().for_each(|top| self.dashes(left, top, width, 1));
            [left, left + width - 1].into_iter().for_each(|left| self.dashes(left, top, 1, height));
        }
    }

    /// The values that this screen lacks are faint.
    fn legend(&mut self, setting: &Setting) {
        for value in 0..16 {
            let index = usize::from(value);
            let left = MARGIN
                + index / LEGEND_ROWS * (TEXT_WIDTH / 4 + LETTER)
                + index.min(4) / 4 * LETTER;
            let top = LEGEND_TOP + index % LEGEND_ROWS * LINE;
            let meaning = match (CONTROLS.get(index), setting.rows_of(value)) {
                (Some(control), _) => (*control).into(),
                (None, Some((first, last))) => format!("rows {first}-{last}"),
                (None, None) => "in front".into(),
            };
            self.block(left, top - 1, LETTER + 2, LETTER + 2, FAINT);
            self.block(left + 1, top, LETTER, LETTER, value);
            let ink = if setting.pixels_of(value) > 0 { INK } else { FAINT };
            self.write(left + LINE, top, &format!("{value:>2} {meaning}"), ink);
        }
    }
}
