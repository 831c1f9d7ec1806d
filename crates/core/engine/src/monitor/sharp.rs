//! Pictures at a high resolution, under sprites and text at their own.
//!
//! The ordinary frame decides what shows where, so priority is exactly the game's. A redrawn pixel
//! only takes the place of one that shows the picture.

use daventry_formats::picture::{HEIGHT, WIDTH};
use daventry_graphics::{Redrawing, Scale, Screens};
use daventry_loader::{Game, Picture};

use super::sources::{Source, Sources};
use crate::screen::{Drawing, Screen};
use crate::{Frame, Machine};

/// Pixels to one of the frame's, each way.
pub(super) const SCALE: usize = 4;
/// The same for one of AGI's wide pixels, across.
const WIDE: usize = 2 * SCALE;
/// Some games animate by drawing a few pictures by turns.
const MOST_KEPT: usize = 4;

/// A picture and its overlays.
struct Redrawn {
    numbers: Vec<u8>,
    small: Box<Screens>,
    large: Vec<u8>,
}

impl Redrawn {
    fn new(numbers: Vec<u8>, game: &Game) -> Self {
        let (mut small, mut redrawing) = (Box::<Screens>::default(), Redrawing::default());
        for &number in &numbers {
            if let Ok(Picture::Vector(data)) = game.picture(number) {
                small.draw_picture(data, game.profile.brushes);
                redrawing.draw_picture(data, game.profile.brushes);
            }
        }
        Self { numbers, small, large: redrawing.visual(Scale::new(WIDE, SCALE)) }
    }
}

#[derive(Default)]
pub(super) struct Sharp {
    /// The one in use is last.
    kept: Vec<Redrawn>,
    /// For each wide pixel of the screen as last drawn, a bit for its colour if it shows the
    /// picture; and then the frame's two pixels. Rows where these stay the same are not drawn again.
    drawn: Vec<(u16, [u8; 2])>,
    picture_top: usize,
}

impl Sharp {
    fn choose_picture(&mut self, screen: &Screen, game: &Game) {
        // The display still has the picture before, or the drawings have lost theirs.
        if !self.kept.is_empty() && (!screen.picture_shown || screen.scene.flattened.is_some()) {
            return;
        }
        let mut numbers = Vec::new();
        for &drawing in screen.scene.drawings.iter() {
            let (Drawing::Picture { number } | Drawing::Overlay { number }) = drawing else {
                continue;
            };
            if let Ok(Picture::Bitmap(_)) = game.picture(number) {
                numbers.clear();
            } else {
                // A room may lay the same overlays again and again.
                numbers.retain(|&earlier| earlier != number);
                numbers.push(number);
            }
        }
        let found = self.kept.iter().position(|kept| kept.numbers == numbers);
        if found.is_some_and(|at| at + 1 == self.kept.len()) {
            return;
        }
        let chosen = found.map_or_else(|| Redrawn::new(numbers, game), |at| self.kept.remove(at));
        self.kept.drain(..(self.kept.len() + 1).saturating_sub(MOST_KEPT));
        self.kept.push(chosen);
        self.drawn.clear();
    }

    /// `image` must be as the last call left it.
    pub(super) fn draw(
        &mut self,
        machine: &Machine,
        frame: &Frame,
        sources: &Sources,
        image: &mut Vec<u8>,
    ) {
        let screen = &machine.state.screen;
        self.choose_picture(screen, machine.game());
        let Some(picture) = self.kept.last() else { return };
        let top = screen.picture_top() as usize;
        let is_fresh = self.drawn.is_empty() || top != self.picture_top;
        self.picture_top = top;
        self.drawn.resize(WIDTH * Frame::HEIGHT, Default::default());
        image.resize(SCALE * SCALE * frame.pixels.len(), 0);

        let mut changed = [is_fresh; Frame::HEIGHT];
        let pairs = frame.pixels.as_chunks::<2>().0;
        for (y, sources) in sources.rows().enumerate() {
            let own = picture.small.visual.chunks_exact(WIDTH).nth(y.wrapping_sub(top));
            for (x, &source) in sources.iter().enumerate() {
                let pair = pairs[y * WIDTH + x];
                let shows = source == Source::Picture && own.is_some_and(|own| own[x] == pair[0]);
                let now = (if shows { 1 << pair[0] } else { 0 }, pair);
                if std::mem::replace(&mut self.drawn[y * WIDTH + x], now) != now {
                    changed[near(y, Frame::HEIGHT)].fill(true);
                }
            }
        }
        let bands = image.chunks_exact_mut(SCALE * WIDE * WIDTH).enumerate();
        for (y, band) in bands.filter(|&(y, _)| changed[y]) {
            let row = y.wrapping_sub(top).min(HEIGHT - 1);
            self.draw_row(y, &picture.large[row * band.len()..], band);
        }
    }

    fn draw_row(&self, y: usize, redrawn: &[u8], band: &mut [u8]) {
        let (redrawn, band) = (redrawn.as_chunks::<WIDE>().0, band.as_chunks_mut::<WIDE>().0);
        for x in 0..WIDTH {
            let (own, pair) = self.drawn[y * WIDTH + x];
            let blocky = std::array::from_fn(|at| pair[at / SCALE]);
            // A line that is hidden must not reach out from under what hides it.
            let around =
                near(y, Frame::HEIGHT).flat_map(|y| &self.drawn[y * WIDTH..][near(x, WIDTH)]);
            let allowed = if own == 0 { 0 } else { around.fold(0, |all, each| all | each.0) };
            for at in (0..SCALE).map(|line| line * WIDTH + x) {
                band[at] = if allowed == own {
                    blocky
                } else {
                    redrawn[at]
                        .map(|colour| if allowed >> colour & 1 != 0 { colour } else { pair[0] })
                };
            }
        }
    }
}

/// A place and those on either side of it.
fn near(at: usize, end: usize) -> std::ops::Range<usize> {
    at.saturating_sub(1)..end.min(at + 2)
}
