//! Ten hours of restless play in many sittings: the room that they take, and the time to go on.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::ensure;
use daventry_engine::{Input, Key, Outcome, TICKS_PER_SECOND};
use daventry_formats::Var;
use daventry_player::{MemoryStore, Player, Session, Store};

use crate::bench_rewind::{restless_input, scatter};
use crate::cpu::{own_time, spread};

const SITTINGS: u32 = 40;
const TURN: u32 = TICKS_PER_SECOND / 2;
const TURNS_A_SITTING: u32 = 15 * 60 * TICKS_PER_SECOND / TURN;
const TURNS_A_SAVE: u32 = TURNS_A_SITTING / 3;
/// What a file takes on most disks is a multiple of this.
const BLOCK: usize = 4096;
const MOST_MIB: f64 = 20.0;

#[derive(clap::Args)]
pub struct Args {
    game: PathBuf,
}

fn size(store: &dyn Store, key: &str) -> std::io::Result<usize> {
    if !key.is_empty() && !key.ends_with('/') {
        return Ok(store.read(key)?.len().next_multiple_of(BLOCK));
    }
    store.list(key)?.iter().map(|key| size(store, key)).sum()
}

/// The game's own Save is used every five minutes, and a mouse moves for half of the time.
fn play(session: &mut Session, turn: u32, clock: &mut u64) {
    let mut inputs = restless_input(session.machine(), turn);
    if turn.is_multiple_of(TURNS_A_SAVE) && session.machine().player_steers() {
        inputs = Key::function(5).map(Input::Press).into_iter().collect();
    }
    inputs.into_iter().for_each(|input| session.input(input));
    let has_mouse = session.machine().game().extensions.mouse;
    for frame in turn * TURN..(turn + 1) * TURN {
        if has_mouse && turn.is_multiple_of(2) {
            session
                .input(Input::Pointer { x: (frame % 320) as u16, y: (scatter(turn) % 200) as u16 });
        }
        *clock += 17;
        session.advance(*clock);
    }
    session.take_events();
    if *session.machine().outcome() != Outcome::Running {
        session.resume(*clock);
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (store, mut clock) = (Rc::new(MemoryStore::default()), 1 << 40);
    let (mut rooms, mut times, mut end) = (BTreeSet::new(), Vec::new(), 0);
    for sitting in 0..SITTINGS {
        let player = Player::new(daventry_host::open(&args.game, None)?, 1);
        let mut session = Session::new(player, store.clone());
        // They take time, and no room.
        for setting in ["completion=off", "spelling=off"] {
            session.set(setting.parse().map_err(anyhow::Error::msg)?);
        }
        let start = own_time()?;
        session.resume(clock);
        times.push(own_time()? - start);
        for turn in sitting * TURNS_A_SITTING..(sitting + 1) * TURNS_A_SITTING {
            play(&mut session, turn, &mut clock);
            rooms.insert(session.machine().var(Var::ROOM));
        }
        session.autosave();
        end = session.timeline().map_or(0, |timeline| timeline.end);
    }
    let mib = size(&*store, "")? as f64 / f64::from(1 << 20);
    let hours = f64::from(end) / f64::from(3600 * TICKS_PER_SECOND);
    println!(
        "Ten hours in {} rooms take {mib:.1} MiB; the last timeline has {hours:.1}",
        rooms.len()
    );
    println!("Continue: {}", spread(times)?);
    ensure!(mib <= MOST_MIB, "the limit is {MOST_MIB} MiB");
    Ok(())
}
