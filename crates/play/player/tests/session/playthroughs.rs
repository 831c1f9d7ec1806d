use std::rc::Rc;

use daventry_engine::{Input, Key};
use daventry_fixture::Sources;
use daventry_player::{Command, Event, Player, Record, Script, Store};
use proptest::prelude::*;

use crate::user::{Disk, User, cliff};

const SECOND: u32 = 60;

fn start() -> User {
    User::with(cliff(), &Rc::default())
}

/// Another window, at the question whether to continue.
fn reopened(user: &User) -> User {
    User::with(cliff(), &user.disk)
}

fn continued(user: &User) -> User {
    let mut later = reopened(user);
    later.choose("Continue");
    later
}

fn listed(user: &User) -> Vec<u8> {
    reopened(user).choose("Playthroughs").scores("Playthrough")
}

fn score(user: &mut User, points: u8) -> &mut User {
    (0..points).for_each(|_| _ = user.score_a_point());
    user
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(10))]

    /// Each sitting is killed between two frames, or in the middle of a write.
    #[test]
    fn a_kill_at_any_moment_costs_at_most_five_seconds(
        sittings in prop::collection::vec((prop::collection::vec((0..7_usize, 1..400_u32), 4..12), 4..40_usize), 3)
    ) {
        let mut user = start();
        user.keys("a").wait(SECOND);
        let mut lived = std::collections::BTreeMap::new();
        for (moves, writes) in sittings {
            user.disk.writes_left.set(Some(writes));
            user.keys("enter");
            for (key, frames) in moves.into_iter().chain([(0, 1)]) {
                let key = Key::from_name(["left", "right", "up", "enter", "tab", "f5", "o"][key]).unwrap();
                for frame in 0..frames {
                    if user.disk.is_dead() {
                        break;
                    }
                    if frame == 0 {
                        user.session.input(Input::Press(key));
                        user.session.input(Input::Release(key));
                    }
                    lived.insert(user.wait(1).now(), user.session.machine().clone());
                }
            }
            let killed_at = user.now();
            user.disk.writes_left.set(None);
            user = reopened(&user);
            user.choose("Playthroughs");
            prop_assert_eq!(user.rows(), ["Playthrough"]);
            user.choose("Playthrough").choose("Continue");
            let resumed_at = user.now();
            prop_assert!(resumed_at + 5 * SECOND >= killed_at, "{resumed_at} of {killed_at}");
            lived.split_off(&(resumed_at + 1));
            for (&tick, machine) in lived.iter().rev().step_by(311) {
                user.session.scrub(tick);
                prop_assert!(user.session.machine().save() == machine.save(), "tick {tick}");
            }
            user.session.scrub(resumed_at);
        }
    }
}

#[test]
fn rewind_and_recordings_reach_back_over_earlier_sittings() {
    let mut user = start();
    for _ in 0..3 {
        user.score_a_point().wait(30 * SECOND).session.autosave();
        user = continued(&user);
    }
    let script = Script::parse(&user.file(Command::Recording)).unwrap();
    let mut player = Player::new(cliff().game_as("2.936"), script.seed().unwrap());
    assert_eq!(script.play(&mut player, &mut Record::default()), Ok(()));
    assert!(player.machine().save() == user.session.machine().save());
    assert_eq!([(); 3].map(|()| user.command(Command::UndoCommand).var(3)), [2, 1, 0]);
    assert_eq!(listed(&user), [3]);
}

#[test]
fn continue_skips_a_fall_and_a_death_and_says_so() {
    for frames in [2 * SECOND, 40 * SECOND] {
        let mut user = start();
        user.score_a_point().wait(SECOND).write("climb").keys("enter").wait(frames);
        (0..3).for_each(|_| user.keys("enter").session.autosave());
        assert!(reopened(&user).session.panel().unwrap().note.contains("before a death"));
        let mut later = continued(&user);
        assert!(later.last_notice().contains("before a death"));
        assert_eq!((later.typed(), later.var(50)), ("", 0));
        later.score_a_point().session.autosave();
        assert_eq!(listed(&user), [2]);
    }
}

#[test]
fn continue_stops_at_a_load_between_two_deaths() {
    let mut user = start();
    user.command(Command::QuickSave).write("climb").keys("enter").wait(60 * SECOND);
    user.command(Command::QuickLoad).score_a_point().write("climb").keys("enter").wait(90 * SECOND);
    assert_eq!(continued(&user).var(3), 1);
}

#[test]
fn continue_passes_over_the_dead_autosaves_of_the_first_release() {
    let mut user = start();
    user.score_a_point().session.set("autosave=off".parse().unwrap());
    user.command(Command::QuickSave).write("climb").keys("enter").wait(SECOND);
    let key = user.disk.key_of("quick-").replace("quick-", "auto-");
    user.disk.write(&key, &user.session.export_save()).unwrap();
    let later = continued(&user);
    assert!(later.last_notice().contains("an earlier save"));
    assert_eq!((later.var(3), later.var(50)), (1, 0));
}

#[test]
fn no_new_game_pushes_out_an_earlier_one() {
    let mut user = start();
    for points in [3, 2, 0, 1] {
        score(&mut user, points).keys("a").session.autosave();
        user = reopened(&user);
        user.choose("New game");
    }
    assert_eq!(listed(&user), [1, 0, 2, 3]);
}

#[test]
fn a_restart_and_a_far_load_leave_the_earlier_play_in_the_list() {
    let mut user = start();
    score(&mut user, 3).wait(3 * SECOND).keys("f9 enter").wait(SECOND).command(Command::QuickSave);
    score(&mut user, 2).session.autosave();
    assert_eq!(listed(&user), [2, 3]);
    user.wait(601 * SECOND).command(Command::QuickLoad).score_a_point().session.autosave();
    assert_eq!(listed(&user), [1, 2, 3]);
}

#[test]
fn a_long_future_that_is_replaced_stays_in_the_list() {
    let mut user = start();
    score(&mut user, 2).command(Command::UndoCommand).keys("a backspace").session.autosave();
    assert_eq!(listed(&user), [1]);
    score(user.wait(121 * SECOND), 2).session.scrub(1);
    user.wait(5 * SECOND).keys("a").session.autosave();
    assert_eq!(listed(&user), [0, 3]);
}

#[test]
fn two_windows_that_go_on_from_one_playthrough_each_keep_their_own() {
    let mut first = start();
    first.score_a_point().session.autosave();
    let [mut stale, mut fresh] = [(); 2].map(|()| continued(&first));
    score(&mut stale, 1);
    score(&mut fresh, 2);
    fresh.session.autosave();
    stale.wait(SECOND).session.autosave();
    assert_eq!(listed(&first), [3, 2]);
    assert_eq!(continued(&first).var(3), 3);
    score(&mut first, 4).session.autosave();
    assert_eq!(listed(&first), [5, 3, 2]);
    let mut later = continued(&first);
    later.command(Command::Saves).choose("Playthroughs").choose("Playthrough").choose("Continue");
    assert_eq!([(); 3].map(|()| later.command(Command::UndoCommand).var(3)), [2, 1, 0]);
}

#[test]
fn continue_takes_the_last_play_even_if_the_clock_was_put_back() {
    let mut user = start();
    user.disk.clock.set(1 << 40);
    score(&mut user, 2).session.autosave();
    user.disk.clock.set(5);
    reopened(&user).choose("New game").score_a_point().session.autosave();
    assert_eq!(continued(&user).var(3), 1);
}

#[test]
fn deleting_a_playthrough_spares_the_others_and_at_last_leaves_nothing() {
    let mut user = start();
    user.score_a_point().session.autosave();
    for (points, mut window) in [1, 2].map(|points| (points, continued(&user))) {
        score(&mut window, points).session.autosave();
    }
    let delete = || _ = reopened(&user).choose("Playthroughs").keys("delete").choose("Delete");
    delete();
    assert_eq!(listed(&user), [2]);
    let mut rest = continued(&user);
    assert_eq!(rest.command(Command::UndoCommand).command(Command::UndoCommand).var(3), 0);
    delete();
    assert_eq!(user.disk.keys("playthroughs/"), [""; 0]);

    // The window that is still playing it writes it anew.
    score(&mut user, 1).session.autosave();
    assert_eq!(
        continued(&user).command(Command::UndoCommand).command(Command::UndoCommand).var(3),
        0
    );
}

#[test]
fn a_full_disk_is_told_and_nothing_is_lost_once_there_is_room() {
    let mut user = start();
    user.score_a_point().wait(5 * SECOND).disk.is_full.set(true);
    user.events.clear();
    user.score_a_point().wait(30 * SECOND).score_a_point();
    let told = Event::Notice("Your play is not being saved: no storage space".into());
    assert_eq!(user.events.iter().filter(|&event| *event == told).count(), 1);
    assert_eq!(listed(&user), [1]);
    user.disk.is_full.set(false);
    assert!(user.wait(5 * SECOND).last_notice().contains("being saved again"));
    assert_eq!(listed(&user), [3]);
    assert_eq!(continued(&user).command(Command::UndoCommand).var(3), 2);
}

#[test]
fn damage_anywhere_costs_only_the_play_around_it() {
    let mut user = start();
    (0..3).for_each(|_| _ = user.score_a_point().wait(25 * SECOND));
    user.session.autosave();
    for key in user.disk.keys("playthroughs/") {
        let file = user.disk.read(&key).unwrap();
        for at in [20, file.len() / 2, file.len() - 1] {
            let disk = Rc::new(Disk { files: user.disk.files.clone(), ..Disk::default() });
            let mut damaged = file.clone();
            damaged[at] ^= 0x10;
            disk.write(&key, &damaged).unwrap();
            let mut later = User::with(cliff(), &disk);
            assert_eq!(later.choose("Continue").var(3), 3, "{key} at {at}");
            later.session.scrub(0);
            assert!(later.var(3) < 2);
        }
    }
}

#[test]
fn a_playthrough_opens_in_a_build_that_replays_it_otherwise() {
    let with_id = |sources: Sources| sources.with("daventry.toml", "format = 1\nid = \"moat\"\n");
    let mut user = User::with(with_id(cliff()), &Rc::default());
    let ticks = [(); 3].map(|()| user.score_a_point().wait(45 * SECOND).now());
    user.score_a_point().session.autosave();

    let mut later = User::with(with_id(cliff()).with("logics/001.lgc", "return();"), &user.disk);
    assert_eq!(later.choose("Continue").var(3), 4);
    assert!(later.last_notice().contains("another build"));
    for (tick, score) in ticks.into_iter().zip(1..) {
        later.session.scrub(tick);
        assert_eq!(later.var(3), score);
    }
}

#[test]
fn a_panic_in_a_tick_leaves_the_history_to_be_written() {
    struct Panicking;
    impl daventry_engine::Observer for Panicking {
        fn room(&mut self, _: u8) {
            panic!("a fault of ours");
        }
    }
    let mut player = Player::new(cliff().game_as("2.936"), 1).with_history();
    let ticks = std::panic::AssertUnwindSafe(|| (0..9).for_each(|_| player.tick(&mut Panicking)));
    assert!(std::panic::catch_unwind(ticks).is_err());
    assert!(player.recording().is_some());

    let mut user = start();
    user.score_a_point().session.autosave_input();
    assert_eq!(continued(&user).now(), user.now());
}

#[test]
fn old_snapshots_thin_out_and_a_long_log_goes_on_in_another() {
    let mut user = User::with(Sources::room("v10 = 60;", "v40++;"), &Rc::default());
    let early = user.keys("up").wait(50 * SECOND).now();
    let state = user.session.machine().save();
    user.wait(3600 * SECOND).session.autosave();
    let count =
        |ending| user.disk.keys("playthroughs/").iter().filter(|it| it.ends_with(ending)).count();
    assert!((80..130).contains(&count(".save")), "{} of 180", count(".save"));

    (0..200).for_each(|_| _ = user.write("abcdefghij"));
    user.session.autosave();
    assert!(user.disk.keys("playthroughs/").iter().filter(|it| it.ends_with(".log")).count() > 1);
    let mut later = User::with(Sources::room("v10 = 60;", "v40++;"), &user.disk);
    later.choose("Playthroughs");
    assert_eq!(later.rows(), ["Playthrough"]);
    later.choose("Playthrough").choose("Continue").session.scrub(early);
    assert!(later.session.machine().save() == state);
}
