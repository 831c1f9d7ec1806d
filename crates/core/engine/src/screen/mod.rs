//! What the player sees.
//!
//! The original draws sprites into a buffer and copies changed rectangles from there to a display
//! that also holds text. Games rely on that: text lasts until a sprite passes over it, and an old
//! picture stays up until `show.pic`. Here the buffer is a [`Scene`], which is only described, and
//! copying a rectangle makes its pixels live on the [`Canvas`]. Pixels are worked out when a
//! frame is asked for, or just before the scene changes in a way that must not show yet.

mod canvas;
mod scene;

pub(crate) use canvas::{Canvas, PIXEL_COUNT, SCREEN};
pub(crate) use scene::{Drawing, DrawnObject, PlacedCel, Scene};

use daventry_graphics::font::Glyph;
use daventry_graphics::{Image, Palette, Rect, Sprite};
use daventry_loader::Game;
use serde::{Deserialize, Serialize};

use crate::text::{COLUMNS, ROWS};

pub(crate) const BLACK: u8 = 0;
pub(crate) const WHITE: u8 = 15;

/// `shake.screen` swaps between the screen and a copy this many pixels right and down.
const SHAKE_OFFSET: usize = 4;

/// The 320x200 screen.
#[derive(Clone, PartialEq, Eq)]
pub struct Frame {
    /// Palette indexes, row by row.
    pub pixels: Box<[u8; PIXEL_COUNT]>,
    pub palette: Palette,
}

impl Default for Frame {
    fn default() -> Self {
        Self { pixels: Box::new([BLACK; PIXEL_COUNT]), palette: Palette::default() }
    }
}

impl Frame {
    pub const WIDTH: usize = 320;
    pub const HEIGHT: usize = 200;

    pub fn image(&self) -> Image<'_> {
        Image { width: Self::WIDTH, pixels: &*self.pixels, palette: &self.palette }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Screen {
    pub(crate) scene: Scene,
    #[serde(rename = "display", with = "crate::save::canvas")]
    pub(crate) canvas: Canvas,
    /// The text row at which the picture begins.
    #[serde(rename = "picture row")]
    pub(crate) picture_row: u8,
    /// False between `draw.pic` and `show.pic`, when objects stay off the display too.
    #[serde(rename = "picture shown")]
    pub(crate) picture_shown: bool,
    #[serde(rename = "text mode")]
    pub(crate) text_mode: bool,
    /// The AGIPAL file in use.
    pub(crate) palette: Option<u8>,
}

/// The area of the text cells from `row`, `column` that are `height` by `width`.
pub(crate) fn cells(row: u8, column: u8, height: u8, width: u8) -> Rect {
    let [top, left, height, width] = [row, column, height, width].map(i16::from);
    Rect { left: 4 * left, top: 8 * top, right: 4 * (left + width), bottom: 8 * (top + height) }
}

/// Moves an image of the screen, at so many times its size, to where a shake puts it.
pub(crate) fn displace(pixels: &mut [u8], scale: usize) {
    let (width, offset) = (scale * Frame::WIDTH, scale * SHAKE_OFFSET);
    let shift = offset * width + offset;
    pixels.copy_within(..pixels.len() - shift, shift);
    pixels[..shift].fill(BLACK);
    pixels.chunks_exact_mut(width).for_each(|row| row[..offset].fill(BLACK));
}

impl Screen {
    /// Differs whenever the frame may.
    pub(crate) fn version(&self) -> u64 {
        self.canvas.version
    }

    pub(crate) fn touch(&mut self) {
        self.canvas.version += 1;
    }

    /// Makes this screen's version follow on from that of the one it replaces.
    pub(crate) fn succeed(&mut self, earlier: &Self) {
        self.canvas.version = earlier.version() + 1;
    }

    pub(crate) fn picture_top(&self) -> i16 {
        8 * i16::from(self.picture_row)
    }

    /// Where an area of the picture is on the screen.
    pub(crate) fn on_screen(&self, area: Rect) -> Rect {
        let area = area.intersection(Rect::PICTURE);
        Rect {
            top: area.top + self.picture_top(),
            bottom: area.bottom + self.picture_top(),
            ..area
        }
    }

    /// Fixes the live pixels in an area of the picture as they are now.
    pub(crate) fn freeze(&mut self, area: Rect, game: &Game) {
        let target = self.on_screen(area);
        if self.canvas.any_live(target) {
            let (colours, top) = (self.scene.compose(area, game), self.picture_top() as usize);
            self.canvas.freeze(target, &colours, top);
        }
    }

    /// Whether objects reach the display when they are drawn.
    pub(crate) fn follows_scene(&self) -> bool {
        self.picture_shown && !self.text_mode
    }

    /// Shows an area of the picture as it is, over whatever was written there.
    pub(crate) fn reveal(&mut self, area: Rect) {
        self.uncover(self.on_screen(area));
    }

    /// The same for an area of the screen, as far as the picture lies under it.
    pub(crate) fn uncover(&mut self, area: Rect) {
        if !self.text_mode {
            self.canvas.make_live(area.intersection(self.on_screen(Rect::PICTURE)));
        }
    }

    /// Draws into the scenery. The display does not follow.
    pub(crate) fn add_drawing(&mut self, drawing: Drawing, game: &Game) {
        let area = match drawing {
            Drawing::Cel { placed, .. } => {
                placed.sprite(game).map(Sprite::rect).unwrap_or_default()
            }
            _ => Rect::PICTURE,
        };
        // A cel can change the depth of the control lines above it, and so what hides there.
        self.freeze(Rect { top: 0, ..area }, game);
        self.scene.add(drawing, game);
    }

    /// Replaces the sprites. The display follows only inside `shown`.
    pub(crate) fn set_sprites(&mut self, sprites: &[DrawnObject], shown: &[Rect], game: &Game) {
        let shown = if self.follows_scene() { shown } else { &[] };
        if self.scene.sprites != sprites {
            // This stays empty in an ordinary cycle, and so allocates nothing.
            let mut hidden = Vec::new();
            for (own, other) in [(&self.scene.sprites[..], sprites), (sprites, &self.scene.sprites)]
            {
                for (index, drawn) in own.iter().enumerate() {
                    if other.get(index) != Some(drawn)
                        && let Some(area) = drawn.placed.sprite(game).map(Sprite::rect)
                        && !shown.iter().any(|shown| shown.contains(area))
                        && !other.contains(drawn)
                    {
                        hidden.push(area);
                    }
                }
            }
            hidden.into_iter().for_each(|area| self.freeze(area, game));
            self.scene.sprites.clear();
            self.scene.sprites.extend(sprites);
            self.touch();
        }
        if !self.canvas.is_known_live(self.on_screen(Rect::PICTURE)) {
            for &area in shown {
                if !self.canvas.is_known_live(self.on_screen(area)) {
                    self.reveal(area);
                }
            }
        }
    }

    /// Paints a sprite on the display alone, in front of everything.
    pub(crate) fn show_cel(&mut self, sprite: Sprite<'_>) {
        self.reveal(sprite.rect());
        for (x, y, colour) in sprite.opaque_pixels() {
            self.canvas.fill(self.on_screen(Rect::standing(x as i16, y as i16, 1, 1)), colour);
        }
    }

    pub(crate) fn show_priorities(&mut self, game: &Game) {
        let (area, top, scene) =
            (self.on_screen(Rect::PICTURE), self.picture_top() as usize, &self.scene);
        self.canvas.paint(area, |x, y| scene.value_at(&scene.sprites, x, y - top, game));
    }

    /// Says whether the cell may have shown something else. One off the screen is skipped.
    pub(crate) fn put(&mut self, row: u8, column: u8, glyph: Glyph, ink: u8, paper: u8) -> bool {
        row < ROWS
            && column < COLUMNS
            && self.canvas.glyph(row.into(), column.into(), glyph, ink, paper)
    }

    pub(crate) fn colours(&self, game: &Game) -> Palette {
        let colours = self.palette.and_then(|number| game.palette(number));
        colours.as_ref().map_or_else(Palette::default, Palette::with_vga_colours)
    }

    pub(crate) fn render(&self, game: &Game, pixels: &mut [u8; PIXEL_COUNT]) {
        *pixels = *self.canvas.pixels();
        let area = self.on_screen(Rect::PICTURE).intersection(SCREEN);
        if self.canvas.any_live(area) {
            let colours = self.scene.compose(Rect::PICTURE, game);
            self.canvas.show_live(area, &colours, self.picture_top() as usize, pixels);
        }
    }
}
