use daventry_engine::{Input, Key};
use daventry_fixture::Sources;
use daventry_formats::Var;
use daventry_player::{Player, Record, Script};

use crate::support::Start;

const LOOK: &str = "if (said(\"look\", \"tree\")) { v3 += 5; get(i1); print(\"An old\\noak.\"); }";

#[test]
fn conditions_see_what_the_steps_before_did() {
    let steps = "wait 1s; type look the tree; expect message OLD OAK; expect score 5; expect has Brass Key;
        key enter; expect not window; key right; until ego 100 0 159 167; key right; expect var 6 0";
    let session = Sources::room("", LOOK).start().play(steps);
    assert_eq!(session.record.transcript.unwrap(), "> look the tree\nAn old\noak.\n");
}

#[test]
fn a_failure_says_what_was_found() {
    let failure = |steps| Sources::room("", LOOK).start().attempt(steps).unwrap_err();
    assert_eq!(
        failure("wait 1s; until room 2 within 1s"),
        "line 2: `until room 2 within 1s` failed: the room is 1"
    );
    assert!(failure("expect not has lamp").ends_with("the game has no item \"lamp\""));
    assert!(
        failure("wait 1s; type look tree; wait 1s; key enter; expect message oak")
            .ends_with("since the last input")
    );
}

#[test]
fn a_game_that_quits_early_does_not_pass() {
    let failure = Sources::room("quit(1);", "").start().attempt("wait 1s; key up; expect score 5");
    assert!(failure.unwrap_err().ends_with("the score is 0, and the game has quit"));
}

#[test]
fn typing_waits_for_a_slow_game() {
    let session = Sources::room("v10 = 40;", LOOK).start();
    session.play("wait 1s; type look the the the the the the tree; expect score 5");
}

/// The game starts a sound of a second, and counts its cycles in v40 and Escapes in v41.
fn played(script: &str) -> Player {
    let game = Sources::room("sound(1, f40);", "v40++; if (v19 == 27) { v41++; }").game_as("coco3");
    let (script, mut record) = (Script::parse(script.as_bytes()).unwrap(), Record::default());
    let mut player = daventry_player::Player::for_script(game, &script);
    script.play(&mut player, &mut record).unwrap();
    player
}

#[test]
fn a_script_names_its_profile_before_its_steps() {
    assert_eq!(played("seed 4\nprofile 2.440\nwait 1t").machine().game().profile.name, "2.440");
    let problem = |text: &str| Script::parse(text.as_bytes()).unwrap_err().to_string();
    assert!(problem("wait 1t\nprofile 2.440").starts_with("line 2: `profile` must come"));
    assert!(problem("profile 2.5").contains("there is no profile \"2.5\""));
}

#[test]
fn a_recording_says_whether_the_game_waited_for_sounds() {
    assert_eq!(played("wait 30t").machine().var(Var(40)), 11);
    let mut player = played("").with_history();
    player.input(Input::WaitForSounds(true));
    (0..30).for_each(|_| player.tick(&mut ()));
    assert_eq!(player.machine().var(Var(40)), 0);
    player.input(Input::WaitForSounds(false));
    (0..30).for_each(|_| player.tick(&mut ()));
    let recording = player.recording().unwrap();
    assert!(recording.contains("profile coco3\nseed 1\nsounds wait\n"), "{recording}");
    assert!(player.machine().var(Var(40)) >= 10);
    assert_eq!(played(&recording).state_hash(), player.state_hash());
}

#[test]
fn a_recording_of_the_first_release_replays_as_it_did() {
    let recording = |profile| {
        let steps = "seed 1\nwait 30t\nkey a\nwait 9t\nkey escape\nkey b\nkey escape\nwait 9t";
        let player =
            played(&format!("# A recording of Moat, with the profile {profile}.\n{steps}"));
        let machine = player.machine();
        (machine.var(Var::COMPUTER), machine.var(Var(41)), machine.typed().to_vec())
    };
    assert_eq!(recording("coco3"), (0, 1, b"b".into()), "the sound took a key");
    assert_eq!(recording("2.936"), (0, 1, b"ab".into()));
}

#[test]
fn only_a_real_escape_stays_in_the_line() {
    let escape = Key::ESCAPE.untyped().name();
    let player = played(&format!("wait 9t\nkey {escape}\nwait 9t\nkey escape\nwait 9t"));
    assert_eq!((player.machine().typed(), player.machine().var(Var(41))), (&b"\x1b"[..], 2));
}
