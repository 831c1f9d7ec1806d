use std::io;

use daventry_fixture::Sources;
use daventry_loader::{BuildMatch, Identity};
use daventry_player::{SaveError, SlotStore};

use crate::support::{Session, Start};

const KEYS: &str = "set.key(0, 63, c1); set.key(0, 65, c2); set.key(0, 59, c3);";
const ANSWERS: &str = "if (controller(c1)) { save.game(); } if (controller(c2)) { restore.game(); }
    if (controller(c3)) { v3++; print(\"Points\"); v41++; } if (f12) { v40++; }";
const SCORE: &str = "key f1; wait 5t; key enter; wait 5t";

fn moat() -> Sources {
    Sources::room(KEYS, ANSWERS)
}

/// One slot that cannot be written.
struct ReadOnly(Vec<u8>);

impl SlotStore for ReadOnly {
    fn read_all(&mut self, _: &Identity) -> io::Result<Vec<(u8, Vec<u8>)>> {
        Ok(vec![(1, self.0.clone())])
    }

    fn write(&mut self, _: &Identity, _: u8, _: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::StorageFull.into())
    }
}

fn with_slot(sources: Sources, file: Vec<u8>) -> Session {
    let session = sources.start();
    Session { player: session.player.with_slots(ReadOnly(file)), ..session }.play("wait 5t")
}

/// Made inside a message, with a score of 1.
fn save_in_message() -> Vec<u8> {
    moat().start().play("wait 5t; key f1; expect window").player.save()
}

#[test]
fn the_games_own_slots_keep_their_moments() {
    moat()
        .start()
        .play("wait 5t; key f7; expect message no saved games; key enter; wait 5t")
        .play("key f5; wait 5t; key enter; type start; wait 5t")
        .play(SCORE)
        .play("key f5; wait 5t; key down; key enter; type later; wait 5t")
        .play(SCORE)
        .play(
            "expect score 2; key f7; wait 5t; key enter; wait 5t; expect score 1; expect var 40 1",
        )
        .play(
            "key f7; wait 5t; key up; key enter; wait 5t; expect score 0; expect ego 80 100 80 100",
        );
}

#[test]
fn the_clock_stands_while_a_slot_is_chosen() {
    moat()
        .start()
        .play("wait 5t; key f5; wait 5s; expect var 11 0; key escape; wait 1s; expect var 11 1");
}

#[test]
fn set_simple_asks_nothing() {
    let session =
        Sources::room(&format!("{KEYS} set.string(s1, \"auto\"); set.simple(1);"), ANSWERS).start();
    session
        .play("wait 5t; key f5; wait 5t")
        .play(SCORE)
        .play("expect score 1; key f7; wait 5t; expect score 0");
}

#[test]
fn slots_in_memory_go_with_a_save() {
    let save = moat()
        .start()
        .play("wait 5t; key f5; wait 5t; key enter; type one; wait 5t")
        .play(SCORE)
        .player
        .save();
    let mut later = moat().start();
    later.player.restore(&save).unwrap();
    later.play("expect score 1; key f7; wait 5t; key enter; wait 5t; expect score 0");
}

#[test]
fn a_failed_save_is_reported_and_play_goes_on() {
    let session = with_slot(moat(), Vec::new());
    session
        .play(
            "key f5; wait 5t; key down; key enter; type x; expect message was not saved; key enter",
        )
        .play(SCORE)
        .play("expect score 1");
}

#[test]
fn another_games_save_is_refused_by_name() {
    let other = moat()
        .with("pictures/000.pic", "colour red\nfill 0,0\n")
        .with("views/001.view", "loop\n  cel\n    1\n");
    assert_eq!(
        other.clone().start().player.restore(&save_in_message()),
        Err(SaveError::OtherGame("Moat".into()))
    );
    with_slot(other, save_in_message())
        .play("key f7; wait 5t; key enter; expect message another game, \"Moat\"; expect score 0");
}

#[test]
fn another_builds_save_is_offered_with_a_warning() {
    let rebuilt = Sources::room(KEYS, &format!("v60 = 1; {ANSWERS}"));
    with_slot(rebuilt, save_in_message())
        .play(
            "key f7; wait 5t; key enter; expect message another build; key escape; expect score 0",
        )
        .play("key f7; wait 5t; key enter; wait 1t; key enter; expect score 1");
}

#[test]
fn a_place_in_a_logic_is_kept_only_while_that_logic_is_the_same() {
    let resume = |sources: Sources| {
        let mut session = sources.start();
        assert_eq!(session.player.restore(&save_in_message()), Ok(BuildMatch::OtherBuild));
        session.play("key enter; wait 1s; expect score 1; expect not window").var(41)
    };
    assert_eq!(resume(moat().with("logics/002.lgc", "v60 = 1; return();")), 1);
    assert_eq!(resume(Sources::room(KEYS, &format!("v60 = 1; {ANSWERS}"))), 0);
}

#[test]
fn another_build_shows_its_own_picture_round_the_window() {
    let mut session = moat().with("pictures/000.pic", "colour red\nfill 0,0\n").start();
    session.player.restore(&save_in_message()).unwrap();
    assert_eq!([session.colour_at(0, 50), session.colour_at(132, 86)], [[0xAA, 0, 0], [255; 3]]);
}

#[test]
fn a_damaged_save_is_refused_and_changes_nothing() {
    let (save, mut session) = (save_in_message(), moat().start().play("wait 1s"));
    let before = session.player.state_hash();
    let changed = |at: usize| [&save[..at], &[save[at] ^ 0x40], &save[at + 1..]].concat();
    assert_eq!(session.player.restore(b"SQ2SG.1"), Err(SaveError::NotASave));
    assert_eq!(session.player.restore(&save[..save.len() - 9]), Err(SaveError::Damaged));
    assert_eq!(session.player.restore(&changed(save.len() / 2)), Err(SaveError::Damaged));
    assert_eq!(session.player.restore(&changed(14)), Err(SaveError::Newer(65)));
    assert_eq!(session.player.state_hash(), before);
}

#[test]
fn scenery_survives_more_additions_than_are_recorded() {
    let painter = Sources::room(
        "v10 = 0; v41 = 1; v45 = 4;",
        "v43 += 7; v44 += 11; v42++; add.to.pic.v(v41, v255, v255, v43, v44, v255, v45);",
    );
    let mut whole = painter.clone().start().play("wait 700t");
    let mut resumed = painter.start();
    resumed.player.restore(&whole.player.save()).unwrap();
    let steps = "key left; wait 2s";
    assert!(resumed.play(steps).frame() == whole.play(steps).frame());
}

/// Each released format has a sample, made with `daventry run conformance/keys-menu/game --save`
/// while the second menu is open.
#[test]
fn released_formats_still_open() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../../conformance/keys-menu/game");
    let mut session = Session::new(daventry_host::open(&folder, None).unwrap());
    assert_eq!(session.player.restore(include_bytes!("format-1.save")), Ok(BuildMatch::SameBuild));
    assert_eq!(format!("{:016x}", session.player.state_hash()), "732df88ab5838e9e");
    let session =
        session.play("expect room 1; expect ego 80 110 80 110; key down; key enter; wait 1s");
    assert_eq!(session.record.log.unwrap(), b"\n\nRoom 1\nInput line: \ncontroller 5");
}
