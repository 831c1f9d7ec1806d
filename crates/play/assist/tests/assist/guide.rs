use std::sync::Arc;

use daventry_analysis::{Analysis, ByteSet, Site};
use daventry_assist::{Completer, Guide, Hint, Met, Question};
use daventry_drive::{Drive, Driver};
use daventry_engine::Machine;
use daventry_formats::{Flag, Var};

use crate::{machine, say};

fn hints(machine: &Machine, slice: u64) -> Vec<Hint> {
    let mut guide = Guide::new(&Arc::new(Analysis::of(machine.game())), machine, 20_000);
    while guide.think(Question::WhatNext, slice).is_some() {}
    guide.hints(Met { words: &Completer::new(machine.game()), rooms: ByteSet::NONE }, 3)
}

#[test]
fn a_hint_plays_from_an_open_window_or_a_half_typed_line_to_its_points() {
    let (mut reading, mut typing) = (machine(), Driver::new(machine(), ()));
    say(&mut reading, "look lamp");
    b"loo".iter().for_each(|&letter| typing.key(daventry_engine::Key::character(letter)));
    for start in [reading, typing.machine] {
        let hint = hints(&start, 500).remove(0);
        let mut driver = Driver::new(start, ());
        hint.steps.into_iter().for_each(|step| driver.take(step).unwrap());
        assert!(hint.points > 0 && driver.machine.player_steers());
        assert_eq!(driver.machine.var(Var::SCORE), hint.points);
    }
}

#[test]
fn the_slices_change_nothing() {
    let scripts = |slice| Vec::from_iter(hints(&machine(), slice).iter().map(Hint::script));
    assert_eq!(scripts(1), scripts(7000));
}

#[test]
fn no_hint_uses_a_debug_command() {
    let mut machine = machine();
    say(&mut machine, "wizard mode");
    assert!(machine.flag(Flag(32)));
    let hints = hints(&machine, 500);
    assert!(!hints.is_empty());
    for hint in hints {
        assert!(!hint.script().contains("gimme") && !hint.script().contains("tp"));
    }
}

#[test]
fn debug_commands_are_known_by_what_they_do() {
    let machine = machine();
    let analysis = Analysis::of(machine.game());
    let debug = analysis.debug();
    assert_eq!(debug.logics, ByteSet::one(99));
    assert_eq!((debug.controllers, debug.flags), (ByteSet::from_iter([2, 3]), ByteSet::one(32)));
    let group = |word: &str| machine.game().vocabulary.group_of(word.as_bytes()).unwrap();
    let expected: [&[&str]; 6] = [
        &["wizard mode"],
        &["gimme"],
        &["tp"],
        &["show", "var"],
        &["show", "mem"],
        &["show", "tp"],
    ];
    let expected = expected.map(|words| words.iter().map(|word| group(word)).collect::<Box<[_]>>());
    assert_eq!(debug.phrases, expected);
    assert!(
        debug.covers(Site { logic: 99, index: 0 }) && !debug.covers(Site { logic: 1, index: 0 })
    );
}
