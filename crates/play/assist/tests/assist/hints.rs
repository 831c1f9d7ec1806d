use daventry_analysis::{Analysis, ByteSet, Site};
use daventry_assist::{HintLevel, hints};
use daventry_formats::Flag;

use crate::{machine, say};

#[test]
fn nouns_use_the_rooms_own_synonyms_and_keep_the_password() {
    let nouns = hints(&machine(), HintLevel::Nouns);
    assert_eq!(nouns, ["lantern", "painting", "bartholomew", "door", "magic wand", "stone"]);
}

#[test]
fn phrases_are_the_rooms_and_then_those_for_carried_items() {
    let expected = "look lantern, look painting, look bartholomew, open door with magic wand, \
        get stone, get lantern, say swordfish, lift, rub ring";
    assert_eq!(hints(&machine(), HintLevel::Phrases).join(", "), expected);
}

#[test]
fn effective_commands_are_those_that_change_something_now() {
    let mut machine = machine();
    let before = machine.save();
    let expected = ["get lantern", "say swordfish", "open door with magic wand", "lift"];
    assert_eq!(hints(&machine, HintLevel::Effective), expected);
    assert_eq!(machine.save(), before);

    for line in ["get lamp", "open door with magic wand", "look lamp"] {
        say(&mut machine, line);
    }
    assert!(machine.shows_message());
    assert_eq!(hints(&machine, HintLevel::Effective), ["say swordfish", "lift"]);
}

#[test]
fn debug_commands_are_not_offered_even_when_switched_on() {
    let mut machine = machine();
    let levels = [HintLevel::Nouns, HintLevel::Phrases, HintLevel::Effective];
    let before = levels.map(|level| hints(&machine, level));
    say(&mut machine, "wizard mode");
    assert!(machine.flag(Flag(32)));
    assert_eq!(levels.map(|level| hints(&machine, level)), before);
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
