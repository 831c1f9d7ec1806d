//! Saves. Whatever is restored must play on, and make a save that can be restored in turn.
//!
//! Changed bytes never get past a save's checksum, so most inputs are [edits](crate::edits) to the
//! tree inside a save of the bundled game. The first byte says what the input is, and the second
//! which moment of play it starts from.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock};

use ciborium::Value;
use daventry_engine::{Machine, dos};
use daventry_player::{DEFAULT_SEED, Player, Record, Script};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;

use crate::engine::{USUAL_EVENTS, play};
use crate::{Samples, edits};

const FILE: u8 = 0;
const DOS_FILE: u8 = 1;
const FILE_EDITS: u8 = 2;
const STATE_EDITS: u8 = 3;

/// The signature and the format's number.
const HEADER_LENGTH: usize = 15;

const OPENING: &str = "until room 1\nwait 1s\nkey enter\nwait 2s\n";
/// Each goes on from the one before: a message, walking, typing, the menu, the inventory, the slots
/// and the name of a save.
const MOMENTS: [&str; 8] = [
    "until window",
    "key enter\nuntil window\nkey enter\nuntil control\nkey left\nwait 10t",
    "type pick the rosemary\nuntil window",
    "key enter\nkey l\nkey o\nwait 10t",
    "key escape\nwait 10t",
    "key escape\nwait 10t\nkey tab\nwait 10t",
    "key escape\nwait 10t\nkey f5\nwait 10t",
    "key enter\nkey a\nwait 10t",
];

struct Moment {
    machine: Machine,
    header: Vec<u8>,
    file: Value,
    state_format: u8,
    state: Value,
}

static SAVED: LazyLock<Vec<Moment>> = LazyLock::new(|| {
    let mut player = new_player();
    let mut go_on = |steps: &str| {
        let script = Script::parse(steps.as_bytes()).unwrap();
        script.play(&mut player, &mut Record::default()).unwrap();
        let (file, state) = (player.save(), player.machine().save());
        let (header, packed) = file.split_at(HEADER_LENGTH);
        Moment {
            machine: player.machine().clone(),
            header: header.into(),
            file: ciborium::from_reader(&decompress_to_vec_zlib(packed).unwrap()[..]).unwrap(),
            state_format: state[0],
            state: ciborium::from_reader(&state[1..]).unwrap(),
        }
    };
    go_on(OPENING);
    MOMENTS.map(go_on).into()
});

thread_local! {
    static PLAYER: RefCell<Player> = RefCell::new(new_player());
}

fn new_player() -> Player {
    Player::new(daventry_bundled::game().unwrap(), DEFAULT_SEED)
}

pub fn check(input: &[u8]) {
    let [kind, moment, data @ ..] = input else { return };
    let moment = &SAVED[usize::from(*moment) % SAVED.len()];
    let prepared = || Arc::clone(moment.machine.prepared());
    let edited = |tree: fn(&Moment) -> &Value| {
        let donors: Vec<_> = SAVED.iter().map(tree).collect();
        let mut bytes = Vec::new();
        ciborium::into_writer(&edits::apply(tree(moment), data, &donors), &mut bytes).unwrap();
        bytes
    };
    let restored = match *kind {
        FILE => restore(data),
        DOS_FILE => dos::import(prepared(), data).ok().map(|(_, machine)| machine),
        FILE_EDITS => {
            let packed = compress_to_vec_zlib(&edited(|moment| &moment.file), 0);
            restore(&[&moment.header[..], &packed].concat())
        }
        STATE_EDITS => {
            let state = [vec![moment.state_format], edited(|moment| &moment.state)].concat();
            Machine::restore(prepared(), &state).ok()
        }
        _ => None,
    };
    let Some(mut machine) = restored else { return };
    _ = dos::export(&machine, "");
    // The first event varies, since a window or a menu does not last past it.
    let first = data.last_chunk().copied().unwrap_or_default();
    play(&mut machine, &[&[first], USUAL_EVENTS.as_chunks().0].concat());
    Machine::restore(prepared(), &machine.save()).unwrap();
}

fn restore(file: &[u8]) -> Option<Machine> {
    PLAYER.with_borrow_mut(|player| player.restore(file).ok().map(|_| player.machine().clone()))
}

pub fn seeds(samples: &Samples) -> Vec<Vec<u8>> {
    let files = samples.with_extension("save");
    let mut seeds: Vec<_> = files.map(|file| [&[FILE, 0], file].concat()).collect();
    for (number, moment) in (0..).zip(SAVED.iter()) {
        let exported = dos::export(&moment.machine, "Seed");
        seeds.extend(exported.map(|file| [&[DOS_FILE, number], &file[..]].concat()));
        for branch in 0..16 {
            let edit = [branch; edits::LENGTH];
            seeds.extend(
                [FILE_EDITS, STATE_EDITS].map(|kind| [&[kind, number], &edit[..]].concat()),
            );
        }
    }
    seeds
}
