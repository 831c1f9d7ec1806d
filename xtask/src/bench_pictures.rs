//! Pictures drawn per CPU second, on both screens, from cleared ones.

use std::hint::black_box;
use std::path::PathBuf;

use anyhow::ensure;
use daventry_formats::Kind;
use daventry_formats::picture::Brushes;
use daventry_graphics::Screens;
use daventry_loader::{Game, Picture};

use crate::{corpus, cpu};

#[derive(clap::Args)]
pub struct Args {
    /// A folder of games, zipped or not
    games: PathBuf,
    /// How often to draw them all
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let games = corpus::games(&args.games)?;
    let pictures: Vec<_> = games.iter().flat_map(vector_pictures).collect();
    ensure!(!pictures.is_empty(), "{} has no game with pictures", args.games.display());
    let mut screens = Screens::default();
    let mut rates = Vec::new();
    for _ in 0..args.rounds {
        let start = cpu::own_time()?;
        for &(data, brushes) in &pictures {
            screens.clear();
            screens.draw_picture(data, brushes);
            black_box(&screens);
        }
        rates.push(pictures.len() as f64 / (cpu::own_time()? - start).as_secs_f64());
    }
    rates.sort_by(f64::total_cmp);
    println!("{} pictures of {} games, {} rounds", pictures.len(), games.len(), rates.len());
    let (slowest, median, fastest) = (rates[0], rates[rates.len() / 2], rates[rates.len() - 1]);
    println!("{median:.0} pictures per CPU second (median; {slowest:.0} to {fastest:.0})");
    Ok(())
}

fn vector_pictures(game: &Game) -> impl Iterator<Item = (&[u8], Brushes)> {
    game.readable(Kind::Picture).filter_map(|number| match game.picture(number) {
        Ok(Picture::Vector(data)) => Some((data, game.profile.brushes)),
        Ok(Picture::Bitmap(_)) | Err(_) => None,
    })
}
