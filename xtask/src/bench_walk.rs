//! Whether `walk` gets wherever the engine's own moves can, in real games' pictures.

use std::collections::{BTreeSet, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use daventry_drive::{Progress, Walker};
use daventry_engine::{Input, Key, Machine, PreparedGame};
use daventry_formats::{Direction, Kind, Point, Var};
use daventry_loader::{MemoryFiles, Picture, fingerprint};

use crate::{corpus, cpu};

/// As wide as most of Sierra's heroes.
const EGO_WIDTH: usize = 7;
const LONGEST_WALK_TICKS: u32 = 20_000;

#[derive(clap::Args)]
pub struct Args {
    /// A folder of games, zipped or not
    games: PathBuf,
    /// How many of them to take, evenly spread
    #[arg(long, default_value_t = 20)]
    count: usize,
    /// Pairs of points for each picture
    #[arg(long, default_value_t = 3)]
    pairs: u64,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let games = corpus::games(&args.games)?;
    let games: Vec<_> =
        games.iter().step_by((games.len() / args.count.max(1)).max(1)).take(args.count).collect();
    let (mut pictures, mut arrivals, mut plans) = (0, 0, Vec::new());
    for (game, number) in
        games.iter().flat_map(|game| game.readable(Kind::Picture).map(move |number| (game, number)))
    {
        let Ok(Picture::Vector(picture)) = game.picture(number) else { continue };
        let seed = fingerprint(picture);
        let start = room(picture, seed)?;
        let places = reachable(&start);
        pictures += usize::from(!places.is_empty());
        for pair in (0..args.pairs).filter(|_| !places.is_empty()) {
            let goal = places[fingerprint(&(seed ^ pair).to_le_bytes()) as usize % places.len()];
            let (arrived, planning) = walk(start.clone(), goal)?;
            if !arrived {
                println!(
                    "{}, picture {number}: no arrival at {goal:?} from {:?}",
                    game.title,
                    start.position(0)
                );
            }
            arrivals += usize::from(arrived);
            plans.push(planning);
        }
    }
    ensure!(!plans.is_empty(), "{} has no picture to walk in", args.games.display());
    println!(
        "{arrivals} of {} walks arrived, in {pictures} pictures of {} games",
        plans.len(),
        games.len()
    );
    println!("planning: {}", cpu::spread(plans)?);
    Ok(())
}

/// A game of that picture alone, with ego standing at a seeded place.
fn room(picture: &[u8], seed: u64) -> anyhow::Result<Machine> {
    let (x, y) = (seed % 150, 40 + (seed >> 16) % 128);
    let logic = format!(
        "if (v0 == 0) {{ new.room(1); }}
        if (f5) {{
          load.pic(v255); draw.pic(v255); show.pic(); load.view(0);
          animate.obj(o0); set.view(o0, 0); position(o0, {x}, {y}); draw(o0);
        }}
        return();"
    );
    let view = format!("loop\n  cel\n    {}\n", "e".repeat(EGO_WIDTH));
    let sources = [
        ("daventry.toml", "format = 1".as_bytes()),
        ("logics/000.lgc", logic.as_bytes()),
        ("logics/001.lgc", b"return();"),
        ("pictures/000.bin", picture),
        ("views/000.view", view.as_bytes()),
    ];
    let sources = MemoryFiles::from(sources.map(|(path, content)| (path.into(), content.into())));
    let game = daventry_workspace::build(&sources, "walk")?.load()?;
    let mut machine = Machine::new(Arc::new(PreparedGame::new(game)), 1);
    (0..5).for_each(|_| machine.tick(&mut ()));
    Ok(machine)
}

/// The other places that keys can bring ego to, found by pressing them on copies of the game.
/// Places on an edge are left out: a walk there is a walk out of the room.
fn reachable(start: &Machine) -> Vec<Point> {
    let mut seen = BTreeSet::from_iter(start.position(0));
    let mut pending = VecDeque::from([start.clone()]);
    while let Some(machine) = pending.pop_front() {
        for direction in (1..=8).map(Direction::from_number) {
            let (dx, dy) = direction.delta();
            if machine.position(0).is_none_or(|(x, y)| seen.contains(&(x + dx, y + dy))) {
                continue;
            }
            let (mut moved, key) = (machine.clone(), Key::towards(direction));
            if moved.var(Var::EGO_DIRECTION) != direction.number() {
                [Input::Press(key), Input::Release(key)]
                    .into_iter()
                    .for_each(|input| moved.input(input));
            }
            moved.tick(&mut ());
            if moved.position(0).is_some_and(|place| seen.insert(place)) {
                pending.push_back(moved);
            }
        }
    }
    seen.into_iter()
        .filter(|&(x, y)| x > 0 && y < 167 && Some((x, y)) != start.position(0))
        .collect()
}

/// Whether ego ends exactly there, and how long the first step took to choose.
fn walk(mut machine: Machine, goal: Point) -> anyhow::Result<(bool, Duration)> {
    let mut walker = Walker::new(&machine, goal.0.try_into()?, goal.1.try_into()?);
    let mut inputs = Vec::new();
    let before = cpu::own_time()?;
    let mut planning = None;
    for _ in 0..LONGEST_WALK_TICKS {
        let progress = walker.steer(&machine, &mut inputs);
        if planning.is_none() {
            planning = Some(cpu::own_time()? - before);
        }
        if progress != Progress::Walking {
            break;
        }
        inputs.drain(..).for_each(|input| machine.input(input));
        machine.tick(&mut ());
    }
    Ok((machine.position(0) == Some(goal), planning.context("no step was taken")?))
}
