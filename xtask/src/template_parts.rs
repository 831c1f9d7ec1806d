//! Makes `crates/core/loader/src/template_parts.txt`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use daventry_loader::Identity;

/// Two games that share a part may be builds of one. Three were begun from the same template.
const FEWEST_GAMES: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// A folder of games
    games: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut users = BTreeMap::<u64, usize>::new();
    let games = crate::corpus::games(&args.games)?;
    let parts = |game| &Identity::all_art(game) | &Identity::all_logics(game);
    for fingerprint in games.iter().flat_map(parts) {
        *users.entry(fingerprint).or_default() += 1;
    }
    for (fingerprint, _) in users.iter().filter(|&(_, &count)| count >= FEWEST_GAMES) {
        println!("{fingerprint:016x}");
    }
    Ok(())
}
