use crate::support::Start;
use daventry_fixture::Sources;

const COUNT_CLICKS: &str = "push.script(); if (v27 == 1) { v40++; }";

#[test]
fn a_click_is_seen_once_at_its_place() {
    let session = Sources::room("", COUNT_CLICKS).start().play("wait 4t; click 121 90; wait 1s");
    assert_eq!([40, 27, 28, 29].map(|var| session.var(var)), [1, 0, 60, 90]);
}

#[test]
fn a_click_is_not_repeated_in_the_next_room() {
    let leave = format!("{COUNT_CLICKS} if (v27 == 1) {{ new.room(2); }}");
    Sources::room("", &leave)
        .start()
        .play("wait 4t; click 10 10; wait 1s; expect room 2; expect var 40 1");
}

#[test]
fn a_click_closes_a_message_and_goes_no_further() {
    let session = Sources::room("print(\"Hello\");", COUNT_CLICKS).start();
    session
        .play("wait 4t; expect window; click 10 10; wait 1s; expect not window; expect var 40 0");
}

#[test]
fn other_games_keep_their_own_variables() {
    let session =
        Sources::room("v27 = 7; v28 = 8; v29 = 9;", "push.script(); pop.script();").start();
    let session = session.play("wait 4t; click 121 90; wait 1s");
    assert_eq!([27, 28, 29].map(|var| session.var(var)), [7, 8, 9]);
}

#[test]
fn a_palette_is_loaded_if_its_file_is_there() {
    let mut file = vec![0; 192];
    file[6..9].copy_from_slice(&[63, 0, 32]);
    file[66..69].copy_from_slice(&[0, 63, 63]);
    let sources = Sources::room("shake.screen(101);", "v40 = 1;");
    let without = sources.clone().start().play("wait 1t; expect var 40 1");
    assert_eq!(without.colour_at(0, 50), [0, 0xAA, 0]);
    let with = sources.with("files/PAL.101", file).start().play("wait 1t; expect var 40 1");
    assert_eq!([with.colour_at(0, 50), with.colour_at(160, 108)], [[255, 0, 130], [0, 255, 255]]);
}

#[test]
fn a_shake_moves_the_screen_and_holds_the_game() {
    let session = Sources::room("shake.screen(1);", "v40 = 1;").start().play("wait 2t");
    assert_eq!([session.colour_at(0, 50), session.colour_at(4, 50)], [[0, 0, 0], [0, 0xAA, 0]]);
    session.play("wait 30t; expect var 40 0; wait 1t; expect var 40 1");
}

#[test]
fn a_bitmap_replaces_the_colours_but_not_the_priorities() {
    let sources = Sources::room("v40 = 3; set.simple(40); show.pic();", "")
        .with("pictures/000.pic", "priority 15\nfill 0,0\n")
        .with("pictures/003.bin", vec![40; 160 * 168]);
    let session = sources.start().play("wait 5t; expect flag 1");
    assert_eq!(session.colour_at(160, 108), [255, 0, 0]);
}
