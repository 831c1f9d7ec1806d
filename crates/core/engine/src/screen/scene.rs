//! The room as it would look with nothing written over it: scenery, and sprites in drawing order.

use std::sync::Arc;

use daventry_formats::picture::{BITMAP_LENGTH, HEIGHT, WIDTH};
use daventry_graphics::{Bands, Control, Priority, Rect, Screens, Sprite};
use daventry_loader::{Game, Picture};
use serde::{Deserialize, Serialize};

/// A room that never stops adding drawings has them flattened after this many, so memory stays bounded.
const MOST_DRAWINGS: usize = 512;
const NO_BASE: u8 = 4;

/// A cel at a place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PlacedCel {
    pub(crate) view: u8,
    #[serde(rename = "loop")]
    pub(crate) loop_number: u8,
    pub(crate) cel: u8,
    pub(crate) x: i16,
    pub(crate) y: i16,
    pub(crate) priority: Priority,
}

impl PlacedCel {
    /// `None` if the game has no such cel, which a save from another build can bring about.
    pub(crate) fn sprite(self, game: &Game) -> Option<Sprite<'_>> {
        let cel = game.view(self.view).ok()?.cel(self.loop_number, self.cel)?;
        Some(Sprite { cel, x: self.x, y: self.y, priority: self.priority })
    }

    /// The sprites drawn before it, or none if none of them could hide it.
    fn hiders_among(self, earlier: &[DrawnObject]) -> &[DrawnObject] {
        let any_nearer = earlier.iter().any(|drawn| drawn.placed.priority > self.priority);
        if any_nearer { earlier } else { &[] }
    }
}

/// An object as it was last drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DrawnObject {
    pub(crate) object: u8,
    /// Frozen sprites are drawn first, and are not redrawn in every cycle.
    pub(crate) updating: bool,
    /// The row by which it is sorted.
    pub(crate) rank: i16,
    #[serde(rename = "figure")]
    pub(crate) placed: PlacedCel,
}

/// Something drawn into the scenery.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(tag = "is")]
pub(crate) enum Drawing {
    #[serde(rename = "draw.pic")]
    Picture { number: u8 },
    #[serde(rename = "overlay.pic")]
    Overlay { number: u8 },
    /// `base` is the control value round its foot, if below 4.
    #[serde(rename = "add.to.pic")]
    Cel {
        #[serde(rename = "figure")]
        placed: PlacedCel,
        #[serde(rename = "margin")]
        base: u8,
        #[serde(rename = "priority base")]
        band_base: u8,
    },
}

impl Drawing {
    pub(crate) fn draw(self, screens: &mut Screens, game: &Game) {
        match self {
            Self::Picture { number } => {
                screens.clear();
                Self::Overlay { number }.draw(screens, game);
            }
            Self::Overlay { number } => match game.picture(number) {
                Ok(Picture::Vector(data)) => screens.draw_picture(data, game.profile.brushes),
                Ok(Picture::Bitmap(pixels)) => screens.visual = *pixels,
                Err(_) => {}
            },
            Self::Cel { placed, base, band_base } => {
                let Some(sprite) = placed.sprite(game) else { return };
                sprite.draw(screens);
                if let Some(control) = Control::from_value(base) {
                    sprite.draw_base(screens, control, Bands { base: band_base });
                }
            }
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Scene {
    /// Sprites are never drawn into it, so that moving one copies nothing.
    #[serde(skip)]
    pub(crate) scenery: Arc<Screens>,
    /// What was drawn since the last `draw.pic`, in order. With `flattened` it gives the scenery.
    #[serde(rename = "drawn", with = "crate::save::drawings")]
    pub(crate) drawings: Arc<Vec<Drawing>>,
    #[serde(rename = "drawn on", with = "crate::save::screens")]
    pub(crate) flattened: Option<Arc<Screens>>,
    #[serde(rename = "sprites")]
    pub(crate) sprites: Vec<DrawnObject>,
}

impl Default for Scene {
    /// Before the first picture the scenery is black.
    fn default() -> Self {
        let scenery = Arc::new(Screens { visual: [0; BITMAP_LENGTH], ..Screens::default() });
        Self { scenery, drawings: Arc::default(), flattened: None, sprites: Vec::new() }
    }
}

impl Scene {
    pub(super) fn add(&mut self, drawing: Drawing, game: &Game) {
        let drawings = Arc::make_mut(&mut self.drawings);
        if matches!(drawing, Drawing::Picture { .. }) {
            drawings.clear();
            self.flattened = None;
        } else if drawings.len() >= MOST_DRAWINGS {
            drawings.clear();
            self.flattened = Some(Arc::clone(&self.scenery));
        }
        drawings.push(drawing);
        drawing.draw(Arc::make_mut(&mut self.scenery), game);
    }

    /// A room's sprites are never erased. They stay as scenery if the next room draws no picture.
    pub(crate) fn abandon_sprites(&mut self, game: &Game) {
        for index in 0..self.sprites.len() {
            self.add(
                Drawing::Cel { placed: self.sprites[index].placed, base: NO_BASE, band_base: 0 },
                game,
            );
        }
        self.sprites.clear();
    }

    /// What the drawings lie on.
    pub(crate) fn foundation(&self) -> Arc<Screens> {
        self.flattened.clone().unwrap_or_else(|| Self::default().scenery)
    }

    /// Works the scenery out again, from this game's pictures and views.
    pub(crate) fn replay(&mut self, game: &Game) {
        self.scenery = self.foundation();
        let scenery = Arc::make_mut(&mut self.scenery);
        self.drawings.iter().take(MOST_DRAWINGS).for_each(|drawing| drawing.draw(scenery, game));
    }

    /// The priority that the original would have at a pixel after drawing `sprites`: each leaves
    /// its own where that is higher, and none touches a wall or a signal line.
    #[inline]
    pub(crate) fn value_at(&self, sprites: &[DrawnObject], x: usize, y: usize, game: &Game) -> u8 {
        let scenery = self.scenery.priority[y * WIDTH + x];
        if Control::is_line(scenery) {
            return scenery;
        }
        sprites.iter().map(|drawn| drawn.placed).fold(scenery, |value, placed| {
            let covers = placed.priority.0 > value
                && placed.sprite(game).is_some_and(|sprite| sprite.is_opaque_at(x, y));
            if covers { placed.priority.0 } else { value }
        })
    }

    /// The pixels that show when a cel is drawn after some sprites, as for
    /// [`Sprite::opaque_pixels`].
    pub(crate) fn visible_pixels(
        &self,
        placed: PlacedCel,
        earlier: &[DrawnObject],
        game: &Game,
    ) -> impl Iterator<Item = (usize, usize, u8)> {
        let nearer = placed.hiders_among(earlier);
        let pixels = placed.sprite(game).into_iter().flat_map(Sprite::opaque_pixels);
        pixels.filter(move |&(x, y, _)| self.depth_at(nearer, x, y, game) <= placed.priority)
    }

    /// Whether there are any [`Self::visible_pixels`].
    pub(crate) fn shows(&self, placed: PlacedCel, earlier: &[DrawnObject], game: &Game) -> bool {
        let nearer = placed.hiders_among(earlier);
        placed.sprite(game).is_some_and(|sprite| {
            sprite
                .opaque_pixels()
                .any(|(x, y, _)| self.depth_at(nearer, x, y, game) <= placed.priority)
        })
    }

    /// As [`Screens::depth_at`] would be after drawing `sprites`.
    #[inline]
    fn depth_at(&self, sprites: &[DrawnObject], x: usize, y: usize, game: &Game) -> Priority {
        let mut below = (y..HEIGHT).map(|y| self.value_at(sprites, x, y, game));
        Priority(below.find(|&value| !Control::is_line(value)).unwrap_or(0))
    }

    /// The colours of the picture. Only those inside `area` are sure to be right.
    pub(super) fn compose(&self, area: Rect, game: &Game) -> [u8; BITMAP_LENGTH] {
        let mut colours = self.scenery.visual;
        for (index, drawn) in self.sprites.iter().enumerate() {
            if drawn.placed.sprite(game).is_some_and(|sprite| sprite.rect().overlaps(area)) {
                self.visible_pixels(drawn.placed, &self.sprites[..index], game)
                    .for_each(|(x, y, colour)| colours[y * WIDTH + x] = colour);
            }
        }
        colours
    }
}
