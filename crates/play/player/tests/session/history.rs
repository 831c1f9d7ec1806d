use daventry_engine::{Button, Input, Key};
use daventry_fixture::Sources;
use daventry_player::{Command, Player, Record, Script};
use proptest::prelude::*;

use crate::user::{User, orchard};

const KEYS: [&str; 11] =
    ["left", "right", "up", "enter", "escape", "tab", "f5", "f7", "l", "o", "k"];

fn play(player: &mut Player, moves: &[(usize, u32)], mut after_tick: impl FnMut(&Player)) {
    for &(key, ticks) in moves {
        let key = Key::from_name(KEYS[key]).unwrap();
        player.input(Input::Press(key));
        player.input(Input::Release(key));
        for _ in 0..ticks {
            player.tick(&mut ());
            after_tick(player);
        }
    }
}

/// Without the game's Save and Restore, whose slots a rewind does not empty.
fn moves() -> impl Strategy<Value = Vec<(usize, u32)>> {
    let key =
        (0..KEYS.len()).prop_filter("slots", |&key| !["f5", "f7", "escape"].contains(&KEYS[key]));
    prop::collection::vec((key, 1..200_u32), 1..20)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]

    #[test]
    fn rewinding_and_replaying_the_same_input_gives_the_same_state(first in moves(), second in moves(), detour in moves()) {
        let mut player = Player::new(orchard().game_as("2.936"), 7).with_history();
        play(&mut player, &first, |_| {});
        let (fork, at_fork) = (first.iter().map(|it| it.1).sum(), player.state_hash());
        play(&mut player, &second, |_| {});
        let at_end = player.state_hash();

        player.seek(fork);
        prop_assert_eq!(player.state_hash(), at_fork);
        play(&mut player, &detour, |_| {});
        player.seek(fork);
        play(&mut player, &second, |_| {});
        prop_assert_eq!(player.state_hash(), at_end);
        player.seek(0);
        player.seek(u32::MAX);
        prop_assert_eq!(player.state_hash(), at_end);
    }

    #[test]
    fn every_tick_comes_back_even_past_the_games_own_saves(moves in prop::collection::vec((0..8_usize, 1..40_u32), 30)) {
        let mut player = Player::new(orchard().game_as("2.936"), 7).with_history();
        let mut lived = Vec::new();
        play(&mut player, &moves, |player| lived.push(player.machine().clone()));
        for (tick, machine) in lived.iter().enumerate().rev().step_by(37) {
            player.seek(tick as u32 + 1);
            prop_assert!(player.machine().save() == machine.save(), "tick {tick}");
        }
    }
}

#[test]
fn the_start_of_a_long_play_can_still_be_reached() {
    let mut player =
        Player::new(Sources::new("v10 = 200; v40++;").game_as("2.936"), 1).with_history();
    (0..5000).for_each(|_| player.tick(&mut ()));
    let early = player.state_hash();
    (0..300_000).for_each(|_| player.tick(&mut ()));
    assert_eq!((player.seek(5000), player.state_hash()), (5000, early));
}

/// Gives the recording, having checked that `run` would end where the session stands.
#[track_caller]
fn replayed(user: &mut User, sources: Sources) -> String {
    let text = user.file(Command::Recording);
    let (script, game) = (Script::parse(&text).unwrap(), sources.game_as("2.936"));
    let mut record = Record::new(game.code_page);
    let mut player = Player::new(game, script.seed().unwrap_or(99));
    assert_eq!(script.play(&mut player, &mut record), Ok(()));
    assert!(player.machine().save() == user.session.machine().save());
    String::from_utf8(text).unwrap()
}

#[test]
fn a_recording_of_assisted_play_holds_only_keys_and_waits() {
    let mut user = User::new();
    user.click(20, 150).wait(300).write("loo").command(Command::Complete).keys("enter enter");
    user.score_a_point().command(Command::UndoCommand).keys("f5 enter a enter left");
    let recording = replayed(&mut user, orchard());
    let verbs = ["#", "profile 2.936", "seed", "wait", "key", "press", "release"];
    assert!(
        recording.lines().all(|line| verbs.iter().any(|it| line.starts_with(it))),
        "{recording}"
    );
}

#[test]
fn a_recording_carries_the_saves_that_it_needs() {
    let mut earlier = User::new();
    earlier.score_a_point().keys("f5 enter a enter").command(Command::QuickSave);
    let mut user = User::with(orchard(), &earlier.disk);
    user.choose("New game").keys("f7 enter right").wait(20).write("fall").keys("enter");
    user.command(Command::QuickLoad).keys("enter").score_a_point();
    assert_eq!(user.var(3), 2);
    assert_eq!(replayed(&mut user, orchard()).matches("\nload ").count(), 3);
}

#[test]
fn a_recording_has_the_mouse_of_a_game_that_reads_it() {
    let sources = Sources::room("", "push.script(); if (v27 > 0) { v40 += v28; } v41 += v29;");
    let mut user = User::with(sources.clone(), &Default::default());
    user.click(10, 20).session.input(Input::Pointer { x: 33, y: 44 });
    user.wait(9).session.input(Input::Button { button: Button::Right, down: true });
    assert!(user.wait(9).var(40) > 5);
    let recording = replayed(&mut user, sources);
    assert!(["click 10 20", "point 33 44", "press mouse2"].iter().all(|it| recording.contains(it)));
}

#[test]
fn the_viewer_of_a_replay_takes_over_with_a_key() {
    let mut user = User::new();
    let script = "type look tree\nwait 1s\nkey enter\nwait 2s\ntype look tree\nwait 1s\nkey enter\nkey f5\nwait 5t\nkey enter\ntype mine\nwait 1s";
    user.session.replay(&Script::parse(script.as_bytes()).unwrap()).unwrap();
    assert_eq!(user.var(3), 0);
    assert_eq!(user.wait(100).var(3), 1);
    assert_eq!(user.keys("up").wait(600).var(3), 1);
    assert!(!user.disk.keys("saves/").iter().any(|it| it.ends_with("01.save")));
}

#[test]
fn one_key_goes_back_before_each_command_and_time_waits_there() {
    let mut user = User::new();
    user.score_a_point().score_a_point().command(Command::UndoCommand);
    assert_eq!((user.var(3), user.typed()), (1, ""));
    let now = user.session.timeline().unwrap().now;
    assert_eq!(user.wait(60).session.timeline().unwrap().now, now);
    assert_eq!(user.command(Command::UndoCommand).var(3), 0);
    assert_eq!(user.command(Command::UndoCommand).last_notice(), "There is no earlier command");
    assert_eq!(user.command(Command::Pause).keys("escape").var(3), 2);
}

#[test]
fn one_key_goes_back_to_before_the_room() {
    let mut user = User::new();
    assert_eq!(user.keys("left").wait(250).var(0), 2);
    assert_eq!(user.command(Command::UndoRoom).var(0), 1);
    assert!(user.session.machine().position(0).unwrap().0 > 20);
}

#[test]
fn held_keys_turn_time_back_and_hurry_it() {
    let mut user = User::new();
    let now = |user: &mut User| user.session.timeline().unwrap().now;
    assert_eq!(now(user.command(Command::FastForward)), 6 + 12 * 8);
    user.session.let_go(Command::FastForward);
    assert_eq!(now(user.command(Command::Rewind).wait(15)), 102 - 12 * 2);
    user.session.let_go(Command::Rewind);
    user.session.set("speed=50".parse().unwrap());
    assert_eq!(now(user.keys("enter").wait(13)), 78 + 10);
}

#[test]
fn a_fault_can_be_backed_out_of() {
    let mut user = User::new();
    user.score_a_point().wait(120).write("fall").keys("enter");
    assert!(user.session.panel().unwrap().note.contains("logic 99"));
    assert_eq!(user.choose("Go back").keys("enter").score_a_point().var(3), 2);
}

#[test]
fn a_clip_moves_and_lasts_ten_seconds() {
    let mut user = User::new();
    let clip = user.wait(700).keys("up").wait(60).file(Command::Clip);
    let frames: Vec<_> =
        gif::Decoder::new(&clip[..]).unwrap().into_iter().map(Result::unwrap).collect();
    assert!(frames.len() > 15 && frames[1].height < 20);
    assert_eq!(frames.iter().map(|frame| frame.delay).sum::<u16>(), 1005);
    let screenshot = user.file(Command::Screenshot);
    let reader = png::Decoder::new(std::io::Cursor::new(screenshot)).read_info().unwrap();
    assert_eq!(reader.info().size(), (1600, 1200));
}
