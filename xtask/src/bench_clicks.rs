//! In each room of the walkthroughs, how many clicks kill?

use daventry_drive::survival::{can_live, is_safe, is_safe_after};
use daventry_drive::{Approach, Driver};
use daventry_engine::Machine;
use daventry_formats::Var;
use daventry_loader::fingerprint;

use crate::{cpu, walkthroughs};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    walkthroughs: walkthroughs::Args,
    /// For each room. Every third is on an edge
    #[arg(long, default_value_t = 12)]
    clicks: u8,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (mut times, mut rooms, mut kills, mut direct_kills, mut stops) = (Vec::new(), 0, 0, 0, 0);
    for played in args.walkthroughs.played()? {
        let played = played?;
        for start in played.arrivals.iter().filter(|it| is_safe(it)) {
            let room = start.var(Var::ROOM);
            rooms += 1;
            for (x, y) in (0..args.clicks).map(|number| place(room, number)) {
                let before = cpu::thread_time()?;
                let careful = Approach::careful(start, x, y);
                times.push(cpu::thread_time()? - before);
                stops += usize::from(careful.danger().is_some());
                direct_kills += usize::from(is_fatal(start, Approach::reckless(start, x, y)));
                if is_fatal(start, careful) {
                    println!("{}, room {room}: a click at {x} {y} kills", played.name);
                    kills += 1;
                }
            }
        }
    }
    println!("{kills} of {} clicks in {rooms} rooms kill, and {stops} stop short", times.len());
    println!("{direct_kills} would kill by the shortest way");
    println!("planning: {}", cpu::spread(times)?);
    Ok(())
}

fn place(room: u8, number: u8) -> (u8, u8) {
    let [x, y, edge, ..] = fingerprint(&[room, number]).to_be_bytes();
    let (x, y) = ((u16::from(x) * 160 / 256) as u8, (u16::from(y) * 168 / 256) as u8);
    if number % 3 == 2 {
        [(x, 0), (159, y), (x, 167), (0, y)][usize::from(edge % 4)]
    } else {
        (x, y)
    }
}

/// Where standing still for as long is fatal too, a death is not the click's doing.
fn is_fatal(start: &Machine, mut approach: Approach) -> bool {
    let mut driver = Driver::new(start.clone(), ());
    let mut ticks = 0;
    approach.follow(&mut driver, |_| ticks += 1);
    !can_live(&driver.machine) && is_safe_after(start, ticks)
}
