//! Does one kind of work, and prints how much of it a CPU second does.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, bail};
use daventry_loader::{Archive, Game, MemoryFiles, load};
use daventry_workload::{Pictures, RandomPlay, cpu};

const PICTURE_ROUNDS: u16 = 3;

fn main() -> anyhow::Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let open = |path: &String| open(Path::new(path)).with_context(|| format!("cannot open {path}"));
    match &arguments[..] {
        // A game that ends within the hour prints nothing.
        [work, game] if work == "cycles" => {
            if let Some(rate) = RandomPlay::new(open(game)?)?.one_hour()? {
                println!("{rate}");
            }
        }
        [work, games @ ..] if work == "pictures" => {
            let games = games.iter().map(open).collect::<anyhow::Result<Vec<_>>>()?;
            println!("{}", cpu::median(Pictures::of(&games).draw(PICTURE_ROUNDS)?)?);
        }
        _ => bail!("the arguments are `cycles GAME` or `pictures GAME...`"),
    }
    Ok(())
}

/// A zip, or a folder of a game's files. The release has no `daventry_host` to do this.
fn open(path: &Path) -> anyhow::Result<Game> {
    if path.is_file() {
        return Ok(load(&mut Archive::new(File::open(path)?)?, "game", None)?);
    }
    let mut files = MemoryFiles::new();
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        if entry.path().is_file() {
            files.insert(entry.file_name().display().to_string(), fs::read(entry.path())?);
        }
    }
    Ok(load(&mut files, "game", None)?)
}
