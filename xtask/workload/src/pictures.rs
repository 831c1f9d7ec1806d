use std::hint::black_box;

use daventry_formats::Kind;
use daventry_formats::picture::Brushes;
use daventry_graphics::Screens;
use daventry_loader::{Game, Picture};

use crate::cpu;

/// The pictures of some games, but for bitmaps.
pub struct Pictures<'a>(Vec<(&'a [u8], Brushes)>);

impl<'a> Pictures<'a> {
    pub fn of(games: &'a [Game]) -> Self {
        let vectors = |game: &'a Game| {
            game.readable(Kind::Picture).filter_map(|number| match game.picture(number) {
                Ok(Picture::Vector(data)) => Some((data, game.profile.brushes)),
                Ok(Picture::Bitmap(_)) | Err(_) => None,
            })
        };
        Self(games.iter().flat_map(vectors).collect())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Draws each on both screens, from cleared ones, so many times over. Gives the pictures per
    /// CPU second of each round.
    pub fn draw(&self, rounds: u16) -> anyhow::Result<Vec<f64>> {
        anyhow::ensure!(self.count() > 0, "no game has pictures");
        let mut screens = Screens::default();
        let round = |_| {
            let start = cpu::thread_time()?;
            for &(data, brushes) in &self.0 {
                screens.clear();
                screens.draw_picture(data, brushes);
                black_box(&screens);
            }
            Ok(self.count() as f64 / (cpu::thread_time()? - start).as_secs_f64())
        };
        (0..rounds).map(round).collect()
    }
}
