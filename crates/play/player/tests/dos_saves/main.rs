//! The saves of Sierra's DOS interpreter.
//!
//! `SG.1` is what its version 2.936 saved of `game/` under DOSBox, and `restored.log` is what the
//! game logged there after restoring that. The folders named for versions have the saves of those,
//! which logged the same.
#![allow(clippy::disallowed_methods, reason = "tests read their samples")]

mod beside;
mod damage;
mod exporting;
mod importing;
#[allow(dead_code)]
#[path = "../play/support.rs"]
mod support;

use std::sync::Arc;

use daventry_engine::{Frame, Machine, Outcome, PreparedGame};
use daventry_fixture::Sources;
use daventry_player::Record;
use support::{Session, Start};

const SIERRAS_SAVE: &[u8] = include_bytes!("SG.1");
const VERSION_3_SAVES: [(&str, &[u8]); 2] = [
    ("3.002.086", include_bytes!("3.002.086/SG.1")),
    ("3.002.102", include_bytes!("3.002.102/SG.1")),
];
const SIERRAS_LOG: &[u8] = include_bytes!("restored.log");

fn source(path: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/dos_saves/game");
    std::fs::read_to_string(format!("{folder}/{path}")).unwrap()
}

fn sources() -> Sources {
    let paths = "daventry.toml items.txt logics/000.lgc logics/001.lgc logics/002.lgc \
        logics/003.lgc pictures/001.pic pictures/002.pic views/001.view views/002.view sounds/001.snd";
    paths.split(' ').fold(Sources::new(""), |sources, path| sources.with(path, source(path)))
}

/// The game with some text in one of its files changed.
fn edited(path: &str, from: &str, to: &str) -> Sources {
    assert!(source(path).contains(from));
    sources().with(path, source(path).replace(from, to))
}

fn prepared(sources: Sources) -> Arc<PreparedGame> {
    Arc::new(PreparedGame::new(sources.game_as("2.936")))
}

/// The game at its `save.game`.
fn at_the_save(sources: Sources, profile: &str) -> Machine {
    Session::new(sources.game_as(profile)).play("until var 100 10").machine().clone()
}

/// Plays to the end, and gives what was logged.
fn log_of(mut machine: Machine) -> String {
    let mut record = Record::new(machine.game().code_page);
    record.log = Some(Vec::new());
    (0..200).for_each(|_| machine.tick(&mut record));
    assert_eq!(machine.outcome(), &Outcome::Quit);
    String::from_utf8(record.log.unwrap()).unwrap()
}

fn frame_of(machine: &Machine) -> Frame {
    let mut frame = Frame::default();
    machine.render(&mut frame);
    frame
}

fn blocks(mut file: &[u8]) -> Vec<&[u8]> {
    file = &file[31..];
    let next = || {
        let (&length, rest) = file.split_first_chunk()?;
        let block;
        (block, file) = rest.split_at(u16::from_le_bytes(length).into());
        Some(block)
    };
    std::iter::from_fn(next).collect()
}
